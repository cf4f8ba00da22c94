spring:
  kafka:
    consumer:
      group-id: billing
      # kafka-config: p99=400ms
      max-poll-records: 500
