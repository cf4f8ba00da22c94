"""Files for librdkafka."""

from ..cases import Case
from .settings import CONSUMERS, Drawer, borderline, draw_sound, draw_trial, is_typed

# Each has a key that Java lacks, by which the file can be told.
MARKS = {
    "consumer": {"group.id": "events", "enable.partition.eof": "false", "queued.min.messages": "1000"},
    "producer": {"queue.buffering.max.messages": "1000", "batch.num.messages": "100"},
}
SOUND = {
    "consumer": {
        "max.poll.interval.ms": ["60000", "300000", "86400000"],
        "session.timeout.ms": ["10000", "45000", "60000"],
        "heartbeat.interval.ms": ["1000", "3000"],
        "fetch.wait.max.ms": ["100", "500"],
        "fetch.min.bytes": ["1", "1024"],
        "enable.auto.commit": ["true", "false"],
        "enable.auto.offset.store": ["true", "false"],
        "auto.offset.reset": ["earliest", "smallest", "end", "error"],
        "partition.assignment.strategy": ["range", "range,roundrobin", "cooperative-sticky"],
    },
    "producer": {
        "acks": ["all", "-1"],
        "linger.ms": ["0", "5", "0.5"],
        "retries": ["3", "2147483647"],
        "message.timeout.ms": ["30000", "60000"],
        "compression.codec": ["none", "lz4", "zstd"],
        "enable.idempotence": ["true", "false"],
    },
}
COMMON_TRIALS = [
    "reconnect.backoff.ms=5000 OR 10000 OR 10001",
    "reconnect.backoff.ms=500|reconnect.backoff.max.ms=499 OR 500",
    "security.protocol=ssl OR PLAINTEXT OR TLS",
    "security.protocol=SASL_PLAINTEXT|sasl.mechanisms=PLAIN OR SCRAM-SHA-256",
    "acme.tenant=blue",
    "request.timeout=5000",
]
IDEMPOTENCE = [
    "acks=0 OR 1 OR ALL OR 2",
    "retries=0 OR 1",
    "max.in.flight=5 OR 6",
    "max.in.flight.requests.per.connection=6",
]
TRIALS = {
    "consumer": [
        "max.poll.interval.ms=44999 OR 45000 OR 300s OR 300_000 OR 86400001|session.timeout.ms=45000",
        "session.timeout.ms=2000 OR 300000 OR 300001 OR 3600001",
        "max.poll.records=100",
        "fetch.max.wait.ms=100",
        "auto.offset.reset=EARLIEST OR none OR ",
        "isolation.level=READ_UNCOMMITTED OR committed",
        f"partition.assignment.strategy=range,cooperative-sticky OR sticky OR {CONSUMERS}RangeAssignor",
        "group.protocol=consumer OR classic",
        "fetch.max.bytes=999999 OR 1000000",
        "fetch.max.bytes=2000000|receive.message.max.bytes=2000511 OR 2000512",
        "linger.ms=5",
    ],
    "producer": [
        *(
            f"{switch}|{trial}"
            for switch in ("enable.idempotence=true", "transactional.id=tx")
            for trial in IDEMPOTENCE
        ),
        *IDEMPOTENCE,
        "transactional.id=tx|enable.idempotence=false",
        "transactional.id=tx|message.timeout.ms=60000 OR 60001 OR 0",
        "transactional.id=tx|transaction.timeout.ms=999 OR 1000 OR 20000",
        "linger.ms=1000|message.timeout.ms=0 OR 1000 OR 1001",
        "queue.buffering.max.ms=1000|delivery.timeout.ms=1000 OR 1001",
        "compression.type=GZIP OR zip",
        "buffer.memory=1024",
    ],
}


def case(drawer: Drawer, name: str) -> Case:
    rng, roll = drawer.rng, drawer.rng.random()
    role = rng.choice(["consumer", "consumer", "producer"])
    settings = {"bootstrap.servers": "localhost:9092"} | MARKS[role] | draw_sound(rng, SOUND[role], 4)
    if roll < 0.5:
        settings |= draw_trial(rng, TRIALS[role] + COMMON_TRIALS)
    elif roll < 0.8:
        key = rng.choice([key for key, values in SOUND[role].items() if is_typed(values[0])])
        settings[key] = borderline(rng, SOUND[role][key][0])
    return Case(name, {f"{role}.properties": "".join(f"{key}={value}\n" for key, value in settings.items())}, [role])
