"""Generated projects. Each holds a consumer whose batch size breaks its budget."""

import re


OVER_BUDGET = 500
WITHIN_BUDGET = 100
LARGEST_BATCH = 125
DECLARATION = "# kafka-config: p99=1.2s"
POSITIONS = {"top": 0, "middle": 0.5, "end": 1}

KAFKA_BLOCK = f"""\
spring:
  application:
    name: billing
  kafka:
    bootstrap-servers: localhost:9092
    consumer:
      group-id: billing
      auto-offset-reset: earliest
      enable-auto-commit: false
      {DECLARATION}
      max-poll-records: {OVER_BUDGET}
      properties:
        max.poll.interval.ms: ${{billing.poll-interval:300000}}
        session.timeout.ms: 45000
        heartbeat.interval.ms: 3000
    producer:
      acks: all
      compression-type: zstd
    listener:
      ack-mode: batch
"""

SERVICE = """\
service-{n}:
  # How to reach service {n}.
  url: "https://service-{n}.example.com/api"
  timeout: ${{SERVICE_{n}_TIMEOUT:5s}}
  retry:
    attempts: 3
    back-off: 250ms
  regions:
    - eu-west
    - us-east
"""

ALIASED_SERVICE = """\
service-{n}:
  <<: *defaults
  url: "https://service-{n}.example.com/api"
  retry: *retry
  enabled: true
"""

ANCHORS = """\
defaults: &defaults
  timeout: 5s
  pool-size: 8
retry: &retry {attempts: 3, back-off: 250ms}
version: 1
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def locate_batch_size(text):
    """The line and column of the first batch size that is over budget."""
    offset = re.search(rf"records(?:: |=)({OVER_BUDGET})$", text, re.MULTILINE).start(1)
    return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1


def padded(block, lines, template=SERVICE, where="middle"):
    """`block` among copies of `template`, in all about `lines` lines."""
    copies = (lines - block.count("\n")) // template.count("\n")
    filler = [template.format(n=n) for n in range(copies)]
    filler.insert(int(copies * POSITIONS[where]), block)
    return "".join(filler)


def spring_yaml(lines, where="middle"):
    return padded(KAFKA_BLOCK, lines, where=where)


def spring_properties(lines):
    block = f"""\
spring.kafka.bootstrap-servers=localhost:9092
spring.kafka.consumer.group-id=billing
{DECLARATION}
spring.kafka.consumer.max-poll-records={OVER_BUDGET}
spring.kafka.consumer.properties.session.timeout.ms=45000
"""
    service = """\
# How to reach service {n}.
service-{n}.url=https://service-{n}.example.com/api
service-{n}.timeout=${{SERVICE_{n}_TIMEOUT:5s}}
service-{n}.retry.attempts=3
service-{n}.regions=eu-west,us-east
"""
    return padded(block, lines, service)


def one_block(lines):
    """Everything under one top-level key."""
    head, body = KAFKA_BLOCK.split("\n", 1)
    return f"{head}\n" + padded(body, lines - 1, re.sub(r"(?m)^(?=.)", "  ", SERVICE))


def with_aliases(lines):
    return ANCHORS + padded(KAFKA_BLOCK, lines - ANCHORS.count("\n"), ALIASED_SERVICE)


def broken(lines):
    """An open quote, an open bracket and a tab above the Kafka block, and a bad indent below it."""
    faults = 'a:\n  url: "half typed\nb:\n  list: [one, two\nc:\n\tkey: value\n'
    return faults + spring_yaml(lines - 10) + "d:\n    one: 1\n  two: 2\n   three: 3\n"


def with_profiles(profiles):
    profile = """\
---
spring.config.activate.on-profile: region-{n}
spring.kafka.consumer:
  group-id: billing-{n}
  max-poll-records: {records}
"""
    return KAFKA_BLOCK + "".join(profile.format(n=n, records=1 + n % WITHIN_BUDGET) for n in range(profiles))


def with_bindings(bindings):
    names = [f"step{n}-in-0" for n in range(bindings)]
    topics = "".join(f"    {name}:\n      destination: {name}\n      group: {name}\n" for name in names)
    sizes = [OVER_BUDGET] + [WITHIN_BUDGET] * (bindings - 1)
    consumers = "".join(
        f"    {name}:\n      consumer.configuration:\n        max.poll.records: {size}\n"
        for name, size in zip(names, sizes, strict=True)
    )
    return f"{DECLARATION}\nspring.cloud.stream:\n  bindings:\n{topics}  kafka.bindings:\n{consumers}"


def metrics(listeners, other_series):
    """A Spring Boot application's Prometheus page."""
    timer = "spring_kafka_listener_seconds"
    lines = [f"# TYPE {timer} histogram"]
    for listener in range(listeners):
        labels = f'exception="none",name="listener{listener}-0",result="success"'
        lines += [f'{timer}_bucket{{{labels},le="{n / 50}"}} {n * 100}' for n in range(1, 70)]
        lines += [f'{timer}_bucket{{{labels},le="+Inf"}} 6900', f"{timer}_count{{{labels}}} 6900"]
        lines += [f"{timer}_sum{{{labels}}} 4761.0"]
    lines += ["# TYPE http_requests_total counter"]
    lines += [f'http_requests_total{{method="GET",status="200",uri="/orders/{n}"}} {n}' for n in range(other_series)]
    return "\n".join(lines) + "\n"
