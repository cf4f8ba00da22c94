# Each invoice waits for a slow tax service. The interval was raised to stop the rebalances.
# kafka-config: p99=1.2s
spring:
  application:
    name: billing
  kafka:
    bootstrap-servers: localhost:9092
    consumer:
      group-id: billing
      max-poll-records: 500
      properties:
        max.poll.interval.ms: 1200000
