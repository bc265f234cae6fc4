# Invented figures, in the layout of ai-hub-models.
precisions:
  float:
    components:
      DemoSegmenter:
        performance_metrics:
          Samsung Galaxy S24:
            tflite:
              job_id: jdemo0011
              job_status: Passed
              inference_time_milliseconds: 8.200
              estimated_peak_memory_range_mb:
                min: 1
                max: 60
              primary_compute_unit: NPU
              layer_counts:
                total: 140
                npu: 140
            qnn_dlc:
              job_id: jdemo0012
              job_status: Passed
              inference_time_milliseconds: 7.216
              estimated_peak_memory_range_mb:
                min: 1
                max: 60
              primary_compute_unit: NPU
              layer_counts:
                total: 140
                npu: 140
          QCS6490 (Proxy):
            tflite:
              job_id: jdemo0013
              job_status: Passed
              inference_time_milliseconds: 31.500
              estimated_peak_memory_range_mb:
                min: 1
                max: 60
              primary_compute_unit: NPU
              layer_counts:
                total: 140
                npu: 140
            qnn_dlc:
              job_id: jdemo0014
              job_status: Passed
              inference_time_milliseconds: 38.115
              estimated_peak_memory_range_mb:
                min: 1
                max: 60
              primary_compute_unit: NPU
              layer_counts:
                total: 140
                npu: 140
  w8a8:
    components:
      DemoSegmenter:
        performance_metrics:
          Samsung Galaxy S24:
            tflite:
              job_id: jdemo0015
              job_status: Passed
              inference_time_milliseconds: 3.690
              estimated_peak_memory_range_mb:
                min: 1
                max: 27
              primary_compute_unit: NPU
              layer_counts:
                total: 140
                npu: 140
            qnn_dlc:
              job_id: jdemo0016
              job_status: Passed
              inference_time_milliseconds: 3.247
              estimated_peak_memory_range_mb:
                min: 1
                max: 27
              primary_compute_unit: NPU
              layer_counts:
                total: 140
                npu: 140
          QCS6490 (Proxy):
            tflite:
              job_id: jdemo0017
              job_status: Passed
              inference_time_milliseconds: 14.175
              estimated_peak_memory_range_mb:
                min: 1
                max: 27
              primary_compute_unit: NPU
              layer_counts:
                total: 140
                npu: 140
            qnn_dlc:
              job_id: jdemo0018
              job_status: Passed
              inference_time_milliseconds: 17.152
              estimated_peak_memory_range_mb:
                min: 1
                max: 27
              primary_compute_unit: NPU
              layer_counts:
                total: 140
                npu: 140
