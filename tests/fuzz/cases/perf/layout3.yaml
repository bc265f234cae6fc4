performance_metrics:
- component: encoder
  device: Phone
  metrics:
    inference_time_milliseconds: 1.5
    layer_counts: {npu: 3, cpu: 1, total: 4}
  precision: PRECISION_W8A8
  profile_job: {id: jdemo0001, status: Passed}
  runtime: RUNTIME_QNN_DLC
  tool_versions: {qairt: 2.40.0.1}
