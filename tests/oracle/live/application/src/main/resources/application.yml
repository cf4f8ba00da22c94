spring:
  application:
    name: shop
  kafka:
    consumer:
      group-id: ${shop}
      auto-offset-reset: earliest
      max-poll-records: 100
      properties:
        max.poll.interval.ms: 20000
    listener:
      poll-timeout: 500ms
management:
  endpoints:
    web:
      exposure:
        include: prometheus
