# 100 records x 1.2 s = 120 s, which fits twice in Kafka's default interval of 300 s.
# kafka-config: p99=1.2s
spring:
  application:
    name: shipping
  kafka:
    bootstrap-servers: localhost:9092
    consumer:
      group-id: shipping
      max-poll-records: 100
