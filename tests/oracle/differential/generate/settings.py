"""Draws the Kafka settings of one client: some sound ones, and often one trial that may break it."""

import random
from dataclasses import dataclass
from pathlib import Path

from ..commands import run

Settings = dict[str, str]

CONSUMERS = "org.apache.kafka.clients.consumer."
SERIALIZATION = "org.apache.kafka.common.serialization."
PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule"
SCRAM_LOGIN = 'org.apache.kafka.common.security.scram.ScramLoginModule required username="u" password="p"'
LOGIN = f'{PLAIN} required username="u" password="p"'
SASL = "security.protocol=SASL_PLAINTEXT|sasl.mechanism=PLAIN|sasl.jaas.config="
SSL = "security.protocol=SSL|"
PEM = f"{SSL}ssl.keystore.type=PEM|"
EXACTLY_ONCE = "processing.guarantee=exactly_once_v2|"

COMMON = {
    "bootstrap.servers": [
        "localhost:9092",
        "127.0.0.1:9092,127.0.0.2:9093",
        "[::1]:9092",
        "PLAINTEXT://localhost:19092",
    ],
    "client.id": ["billing", "app-1", "7"],
    "request.timeout.ms": ["10000", "20000", "29000"],
    "retry.backoff.ms": ["50", "500"],
    "metadata.max.age.ms": ["60000", "120000"],
    "security.protocol": ["PLAINTEXT"],
}
CONSUMER = {
    "max.poll.records": ["1", "20", "100", "214", "215", "428", "429", "500", "2000"],
    "max.poll.interval.ms": ["30000", "60000", "300000", "350000", "600000"],
    "session.timeout.ms": ["10000", "30000", "45000", "120000"],
    "heartbeat.interval.ms": ["1000", "3000", "5000"],
    "fetch.min.bytes": ["1", "1024", "1048576"],
    "fetch.max.wait.ms": ["100", "2000"],
    "auto.offset.reset": ["earliest", "latest", "none"],
    "isolation.level": ["read_committed", "read_uncommitted"],
}
PRODUCER = {
    "acks": ["all", "-1"],
    "retries": ["3", "10", "2147483647"],
    "batch.size": ["0", "16384", "65536"],
    "buffer.memory": ["1048576", "67108864"],
    "linger.ms": ["0", "5", "20"],
    "compression.type": ["none", "gzip", "lz4", "zstd"],
    "delivery.timeout.ms": ["60000", "180000"],
}
SOUND = {
    "consumer": CONSUMER
    | {
        "group.id": ["orders", "billing.v2", "1"],
        "enable.auto.commit": ["true", "false"],
        "auto.commit.interval.ms": ["1000", "10000"],
        "value.deserializer": [f"{SERIALIZATION}LongDeserializer", f"{SERIALIZATION}ByteArrayDeserializer"],
    },
    "producer": PRODUCER
    | {
        "enable.idempotence": ["true", "false"],
        "key.serializer": [f"{SERIALIZATION}LongSerializer", f"{SERIALIZATION}ByteArraySerializer"],
    },
    "admin": {"default.api.timeout.ms": ["60000", "90000"], "retries": ["0", "5"]},
    "streams": {
        "application.id": ["counts", "joins-v2"],
        "commit.interval.ms": ["100", "5000"],
        "replication.factor": ["1", "3"],
        "num.stream.threads": ["1", "2"],
    },
    "share": {
        "max.poll.records": ["10", "500"],
        "max.poll.interval.ms": ["60000"],
        "auto.commit.interval.ms": ["1000"],
    },
}
# The key by which a reader can tell which client a file is for.
ANCHORS = {
    "consumer": "group.id",
    "producer": "acks",
    "admin": "default.api.timeout.ms",
    "streams": "application.id",
    "share": "max.poll.records",
}

NUMBERS = [
    "0",
    "1",
    "-1",
    "-2",
    "4999",
    "+500",
    "0500",
    "089",
    "500 ",
    "2147483647",
    "2147483648",
    "9223372036854775808",
]
NUMBERS += [
    "",
    "5_000",
    "5,000",
    "5 000",
    "5e3",
    "5000.0",
    "0x1F40",
    "#1F40",
    "0b11",
    "5:00",
    "5m",
    "30s",
    "5000 # note",
]
NUMBERS += ['"5000"', "60*1000", "5000L", "on", "~"]
BOOLEANS = ["TRUE", "False", "true ", "yes", "no", "on", "off", "y", "0", "1", "", "null", "true # note"]

# In a trial "|" separates settings and " OR " separates the values that one of them may take.
COMMON_TRIALS = [
    "bootstrap.servers= OR localhost OR localhost:9092, OR localhost:1,,localhost:2 OR localhost:1,localhost:1",
    "bootstrap.servers=localhost:1 localhost:2 OR localhost:1;localhost:2 OR localhost:1 , localhost:2 OR :9092",
    'bootstrap.servers="localhost:9092" OR [localhost:9092] OR http://localhost:9092 OR localhost:9092/ OR ::1:9092',
    "bootstrap.servers=localhost:65535 OR localhost:65536 OR localhost:port",
    "bootstrap.servers=localhost:9092 # note OR localhost:1,127.0.0.1",
    "security.protocol=ssl OR plaintext OR TLS OR SASL OR SSL  OR ",
    "client.dns.lookup=default OR use_all_dns_ips OR USE_ALL_DNS_IPS OR resolve_canonical_bootstrap_servers_only",
    "metrics.recording.level=DEBUG OR debug OR TRACE OR WARN",
    "metadata.recovery.strategy=rebootstrap OR NONE OR retry",
    "security.protocol=SASL_PLAINTEXT|sasl.mechanism= OR PLAIN OR SCRAM-SHA-512",
    f"security.protocol=SASL_PLAINTEXT OR SASL_SSL OR PLAINTEXT|sasl.jaas.config={LOGIN};",
    f"security.protocol=SASL_PLAINTEXT|sasl.kerberos.service.name=kafka|sasl.jaas.config={LOGIN};",
    f"security.protocol=SASL_SSL|sasl.mechanism=SCRAM-SHA-256|sasl.jaas.config={SCRAM_LOGIN};",
    f"{SASL}{LOGIN}; OR {LOGIN} OR {LOGIN};; OR {LOGIN}; {LOGIN}; OR  OR '{LOGIN};'",
    f"{SASL}{PLAIN} needed; OR {PLAIN}; OR {PLAIN} REQUIRED;",
    f"{SASL}{PLAIN} required username; OR {PLAIN} required username=;",
    f"{SASL}{PLAIN} required username=u password=p-1; OR {PLAIN} required username='u' password='p';",
    f"{SASL}{PLAIN} required username=u password=123; OR {PLAIN} required username=u password=a/b+c;",
    f"sasl.mechanism=PLAIN|sasl.jaas.config={LOGIN}",
    f"{SSL}ssl.keystore.location=<store>",
    f"{SSL}ssl.keystore.location=<store>|ssl.keystore.password=secret",
    f"{SSL}ssl.truststore.location=<store>",
    f"{SSL}ssl.truststore.password=secret OR ",
    f"{SSL}ssl.key.password=secret",
    "security.protocol=SSL OR PLAINTEXT|ssl.keystore.password=secret",
    f"{SSL}ssl.truststore.certificates=<certificate>|ssl.truststore.type=PEM OR JKS OR pem",
    f"{SSL}ssl.truststore.certificates=<certificate>|ssl.truststore.type=PEM|ssl.truststore.location=<pem>",
    f"{SSL}ssl.truststore.location=<pem>|ssl.truststore.type=PEM|ssl.truststore.password=secret",
    f"{PEM}ssl.keystore.key=<key>",
    f"{PEM}ssl.keystore.certificate.chain=<certificate>",
    f"{PEM}ssl.keystore.key=<key>|ssl.keystore.certificate.chain=<certificate>",
    f"{PEM}ssl.keystore.key=<key>|ssl.keystore.certificate.chain=<certificate>|ssl.keystore.password=secret",
    f"{SSL}ssl.keystore.key=<key>|ssl.keystore.certificate.chain=<certificate>",
    f"{PEM}ssl.keystore.location=<pem>",
    "reconnect.backoff.ms=5000|reconnect.backoff.max.ms=10",
]
TIMEOUT_TRIALS = [
    "session.timeout.ms=2999 OR 3000 OR 3001 OR 5999 OR 1800001|heartbeat.interval.ms=3000",
    "heartbeat.interval.ms=9999 OR 10000 OR 44999 OR 45000 OR 0 OR -1",
    "auto.offset.reset=EARLIEST OR smallest OR ",
    "auto.offset.reset=by_duration:PT1H OR by_duration:P1D OR by_duration:-PT1H OR by_duration:1h",
    "isolation.level=READ_COMMITTED OR read-committed OR committed OR ",
    "group.instance.id=node-1 OR a b OR .. OR  OR a/b OR " + "x" * 249 + " OR " + "x" * 250,
]
IDEMPOTENCE_TRIALS = [
    "acks=0 OR 1 OR ALL OR 2 OR  OR 1.0",
    "retries=0",
    "max.in.flight.requests.per.connection=5 OR 6",
    "compression.type=GZIP OR zip OR snappy OR ",
    "delivery.timeout.ms=29999 OR 30000 OR 30004 OR 30005 OR 30100|request.timeout.ms=30000",
]
TRIALS = {
    "consumer": [
        *TIMEOUT_TRIALS,
        "group.protocol=consumer OR CONSUMER OR classic OR streams",
        "group.protocol=consumer|session.timeout.ms=45000 OR 2000",
        f"group.protocol=consumer|partition.assignment.strategy={CONSUMERS}RangeAssignor OR ",
        "group.protocol=consumer OR classic|group.remote.assignor=uniform OR ",
        "group.protocol=consumer OR classic|group.id=",
        "partition.assignment.strategy=range OR cooperative-sticky",
        f"partition.assignment.strategy={CONSUMERS}StickyAssignor OR {CONSUMERS}RangeAssignor,",
        f"partition.assignment.strategy={CONSUMERS}RangeAssignor,{CONSUMERS}RangeAssignor OR {CONSUMERS}RangeAsignor",
        f"partition.assignment.strategy={CONSUMERS}RangeAssignor, {CONSUMERS}CooperativeStickyAssignor",
        f"key.deserializer={SERIALIZATION}StringSerializer OR {SERIALIZATION}StringDeserialiser",
        f"key.deserializer={SERIALIZATION}LongDeserializer ",
        "request.timeout.ms=1000|fetch.max.wait.ms=2000|default.api.timeout.ms=500",
    ],
    "producer": [
        *IDEMPOTENCE_TRIALS,
        *(f"enable.idempotence=true OR false|{trial}" for trial in IDEMPOTENCE_TRIALS[:3]),
        *(f"transactional.id=tx|{trial}" for trial in IDEMPOTENCE_TRIALS[:3]),
        "acks=1|max.in.flight.requests.per.connection=6",
        "transactional.id=tx OR |enable.idempotence=true OR false",
        "transactional.id=tx|transaction.two.phase.commit.enable=true OR false|transaction.timeout.ms=1000",
        "linger.ms=100000 OR 9999999999",
        "compression.gzip.level=-1 OR 0 OR 9 OR 10",
        "partitioner.class=org.apache.kafka.clients.producer.internals.DefaultPartitioner OR ",
        f"value.serializer={SERIALIZATION}StringDeserializer OR {SERIALIZATION}StringSerialiser",
        "batch.size=2048|buffer.memory=1024",
    ],
    "admin": ["default.api.timeout.ms=29999 OR 30000|request.timeout.ms=30000", "bootstrap.controllers=localhost:9093"],
    "streams": [
        *(prefix + trial for prefix in ("", "consumer.", "main.consumer.") for trial in TIMEOUT_TRIALS[1:]),
        *(prefix + trial for prefix in ("", "producer.", EXACTLY_ONCE) for trial in IDEMPOTENCE_TRIALS[:4]),
        "processing.guarantee=exactly_once OR exactly_once_beta OR exactly_once_v2 OR EXACTLY_ONCE_V2 OR at_least_once",
        f"{EXACTLY_ONCE}commit.interval.ms=10000 OR 10001",
        f"{EXACTLY_ONCE}commit.interval.ms=20000|transaction.timeout.ms=30000",
        f"{EXACTLY_ONCE}commit.interval.ms=20000|producer.transaction.timeout.ms=30000 OR 15000",
        *(f"{prefix}group.protocol=consumer OR classic" for prefix in ("", "consumer.", "main.consumer.")),
        *(f"{prefix}enable.auto.commit=true" for prefix in ("", "consumer.", "main.consumer.")),
        *(f"{prefix}.max.poll.records=0" for prefix in ("main.consumer", "restore.consumer", "consumer")),
        "group.protocol=streams",
        "group.id=other",
        "topic.segment.bytes=1000|producer.batch.size=1000 OR 1001",
    ],
    "share": [
        "share.acknowledgement.mode=implicit OR EXPLICIT OR manual",
        "share.acquire.mode=record_limit OR RECORD_LIMIT OR batch",
        "auto.offset.reset=latest",
        "enable.auto.commit=false",
        "isolation.level=read_committed",
        "session.timeout.ms=45000",
        "group.protocol=classic OR consumer",
        "group.instance.id=node-1",
    ],
}


def key_material(folder: Path) -> Settings:
    """Real stores, so that a missing file is never what a client fails on."""
    folder.mkdir(parents=True, exist_ok=True)
    for made, command in (
        ("certificate", "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -days 36500 -keyout key"),
        ("store", "pkcs12 -export -inkey key -in certificate -passout pass:secret -iter 1"),
    ):
        if not (folder / made).exists():
            run(["openssl", *command.split(), "-out", made], folder)
    key, certificate = ((folder / name).read_text() for name in ("key", "certificate"))
    (folder / "pem").write_text(key + certificate)
    inline = {"<key>": key, "<certificate>": certificate}
    return {name: " ".join(text.split()) for name, text in inline.items()} | {
        "<store>": str(folder / "store"),
        "<pem>": str(folder / "pem"),
    }


def draw_trial(rng: random.Random, trials: list[str]) -> Settings:
    pairs = (setting.partition("=") for setting in rng.choice(trials).split("|"))
    return {key: rng.choice(values.split(" OR ")) for key, _, values in pairs}


def draw_sound(rng: random.Random, table: dict[str, list[str]], most: int) -> Settings:
    return {key: rng.choice(table[key]) for key in rng.sample(sorted(table), rng.randint(1, min(most, len(table))))}


def borderline(rng: random.Random, sound: str) -> str:
    """A value near the edge of the type that `sound` has."""
    if sound in ("true", "false"):
        return rng.choice(BOOLEANS)
    return rng.choice(NUMBERS[:4] if rng.random() < 0.4 else NUMBERS)


def is_typed(value: str | None) -> bool:
    return value is not None and (value in ("true", "false") or value.lstrip("-").replace(".", "", 1).isdigit())


@dataclass
class Drawer:
    rng: random.Random
    # Every key of each real client, with its default.
    defaults: dict[str, dict[str, str | None]]
    material: Settings

    def sound(self, role: str, most: int = 5) -> Settings:
        settings = draw_sound(self.rng, COMMON | SOUND[role], most)
        if role == "streams":
            for client, table in (("consumer.", CONSUMER), ("main.consumer.", CONSUMER), ("producer.", PRODUCER)):
                prefix = self.rng.choice(["", client])
                settings |= {prefix + key: value for key, value in draw_sound(self.rng, table, 2).items()}
        return settings

    def anchor(self, role: str) -> Settings:
        return {ANCHORS[role]: SOUND[role][ANCHORS[role]][0]}

    def trial(self, role: str) -> Settings:
        roll = self.rng.random()
        if roll < 0.4:
            return draw_trial(self.rng, TRIALS[role])
        if roll < 0.6:
            return {key: self.material.get(value, value) for key, value in draw_trial(self.rng, COMMON_TRIALS).items()}
        usual = {key: values[0] for key, values in SOUND[role].items()}
        # So many threads would be built, not refused.
        pool = {k: v for k, v in (usual if roll < 0.8 else self.defaults[role]).items() if k != "num.stream.threads"}
        key = self.rng.choice(sorted(key for key, value in pool.items() if is_typed(value)))
        return {key: borderline(self.rng, str(pool[key]))}

    def client(self, role: str) -> Settings:
        return self.anchor(role) | self.sound(role) | (self.trial(role) if self.rng.random() < 0.7 else {})
