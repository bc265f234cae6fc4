precisions:
  w4a16:
    components:
      Chat:
        performance_metrics:
          Phone:
            genie:
              llm_metrics:
              - context_length: 4096
                tokens_per_second: 12.5
                time_to_first_token_range_milliseconds: {min: 100, max: 3200}
