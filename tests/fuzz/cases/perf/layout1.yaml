models:
- name: Net
  performance_metrics:
  - torchscript_onnx_qnn:
      inference_time: 1500.0
      estimated_peak_memory_range: {min: 1024, max: 4096}
      precision: int8
      layer_info: {layers_on_npu: 9, layers_on_gpu: 0, layers_on_cpu: 1, total_layers: 10}
      job_id: jdemo0001
      job_status: Passed
    torchscript_onnx_tflite:
      inference_time: 'null'
      job_id: jdemo0002
      job_status: Failed
    reference_device_info: {name: Samsung Galaxy S23, os: '13', os_name: Android, chipset: Gen 2}
    timestamp: '2024-05-01T10:00:00.5Z'
