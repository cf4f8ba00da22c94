"""Spells Kafka settings as Spring Boot properties, in any layer, rightly or wrongly."""

import itertools
import random
import re
from dataclasses import dataclass, field

from ..environment import VARIABLE
from .settings import Drawer, Settings, draw_trial
from .writers import Entries

ROLES = [["consumer"]] * 10 + [["producer"]] * 4 + [["consumer", "producer"]] * 3 + [["streams"]] * 2 + [["admin"]]

SHARED_KEYS = {
    "bootstrap.servers": "bootstrap-servers",
    "client.id": "client-id",
    "security.protocol": "security.protocol",
    "ssl.key.password": "ssl.key-password",
    "ssl.keystore.certificate.chain": "ssl.key-store-certificate-chain",
    "ssl.keystore.key": "ssl.key-store-key",
    "ssl.keystore.location": "ssl.key-store-location",
    "ssl.keystore.password": "ssl.key-store-password",
    "ssl.keystore.type": "ssl.key-store-type",
    "ssl.truststore.certificates": "ssl.trust-store-certificates",
    "ssl.truststore.location": "ssl.trust-store-location",
    "ssl.truststore.password": "ssl.trust-store-password",
    "ssl.truststore.type": "ssl.trust-store-type",
}
DASHED = {
    "consumer": "group.id max.poll.records auto.offset.reset enable.auto.commit isolation.level"
    " key.deserializer value.deserializer",
    "producer": "acks retries compression.type key.serializer value.serializer batch.size buffer.memory",
    "streams": "application.id replication.factor",
    "admin": "",
}
DURATIONS = {
    "max.poll.interval.ms": "max-poll-interval",
    "heartbeat.interval.ms": "heartbeat-interval",
    "auto.commit.interval.ms": "auto-commit-interval",
    "fetch.max.wait.ms": "fetch-max-wait",
}
SIZES = ("fetch.min.bytes", "batch.size", "buffer.memory")
TYPED_KEYS = {role: SHARED_KEYS | {key: key.replace(".", "-") for key in keys.split()} for role, keys in DASHED.items()}
TYPED_KEYS["consumer"] |= DURATIONS | {"fetch.min.bytes": "fetch-min-size"}
TYPED_KEYS["producer"] |= {"transactional.id": "transaction-id-prefix"}

ODD_DURATIONS = ["5M", "PT5M", "pt1m30.5s", "5min", "5 m", "1m30s", "1.5m", "30d", "50d", "1500us", "+4s", "4s "]
ODD_SIZES = ["1 KB", "1kb", "1K", "1MiB", "1.5KB", "3GB", "512B", "-1"]
LISTENER_TRIALS = [
    "listener.ack-mode=manual OR MANUAL_IMMEDIATE OR manual-immediate OR record OR batch"
    "|consumer.enable-auto-commit=true OR false",
    "listener.ack-mode=manual OR auto OR count_time",
    "listener.ack-mode=record OR manual|listener.type=batch OR single OR record",
    "listener.async-acks=true|consumer.enable-auto-commit=true OR false",
    "listener.concurrency=0 OR 3 OR many",
    "listener.poll-timeout=3s OR 3000 OR 3 s",
    "consumer.properties=max.poll.records=1 OR ",
    "producer= OR acks",
]
# A value from the environment is known only for keys that it cannot put in conflict with another.
HARMLESS = ("max.poll.records", "client.id", "fetch.min.bytes", "batch.size", "retry.backoff.ms")


def comparable(name: str) -> str:
    return re.sub(r"[^a-z0-9.]", "", name.lower().replace(".[", ".").replace("[", "."))


def map_entry(rng: random.Random, prefix: str, key: str) -> str:
    return rng.choice([f"{prefix}.{key}"] * 4 + [f"{prefix}[{key}]", f"{prefix}.[{key}]"])


def relaxed(rng: random.Random, name: str) -> str:
    camel = re.sub(r"-(.)", lambda dash: dash[1].upper(), name)
    return rng.choice([name] * 8 + [camel, camel, name.replace("-", "_"), name.replace("-", "").upper()])


@dataclass
class Speller:
    drawer: Drawer
    # The properties that placeholders refer to, for the caller to put in some document.
    definitions: Entries = field(default_factory=list)
    numbers: "itertools.count[int]" = field(default_factory=itertools.count)

    def anchors(self, roles: list[str]) -> Entries:
        """One entry in each client's own block."""
        return [(f"spring.kafka.{role}.client-id", role) for role in roles]

    def entries(self, role: str, settings: Settings) -> Entries:
        return [self._entry(role, key, value) for key, value in settings.items()]

    def listener_trial(self) -> Entries:
        return [(f"spring.kafka.{key}", value) for key, value in draw_trial(self.drawer.rng, LISTENER_TRIALS).items()]

    def _entry(self, role: str, key: str, value: str) -> tuple[str, str | list[str]]:
        rng = self.drawer.rng
        roll = rng.random()
        block = f"spring.kafka.{role}"
        if roll < 0.07:
            dashed = key.replace(".", "-")
            wrong = [f"{block}.{key}", f"{block}.{dashed}", f"{block}.properties.{dashed}", f"spring.kafka.{dashed}"]
            return rng.choice(wrong), value
        if roll < 0.7 and key in TYPED_KEYS[role]:
            block = "spring.kafka" if key in SHARED_KEYS and rng.random() < 0.6 else block
            name = f"{block}.{relaxed(rng, TYPED_KEYS[role][key])}"
            if key == "bootstrap.servers" and rng.random() < 0.3:
                return name, value.split(",")
            return name, self.placeholder(key, self._typed(key, value))
        prefix = rng.choice([block, block, "spring.kafka"]) + ".properties"
        return map_entry(rng, prefix, key), self.placeholder(key, value)

    def _typed(self, key: str, value: str) -> str:
        rng = self.drawer.rng
        if key.endswith(".location"):
            return f"file:{value}"
        if not value.isdigit() or rng.random() < 0.4:
            return value
        number = int(value)
        if key in DURATIONS:
            exact = [f"{number}ms"] + [f"{number // 1000}s", f"PT{number // 1000}S"] * (number % 1000 == 0)
            return rng.choice(ODD_DURATIONS if rng.random() < 0.15 else exact)
        if key in SIZES:
            return rng.choice(ODD_SIZES if rng.random() < 0.15 else [f"{number}B", f"{number // 1024}KB"])
        return value

    def placeholder(self, key: str, value: str) -> str:
        rng = self.drawer.rng
        roll = rng.random()
        if roll > 0.16:
            return value
        if roll < 0.06:
            return rng.choice([f"${{UNSET:{value}}}"] * 3 + [f"${{UNSET:${{app.unset:{value}}}}}"])
        if roll < 0.09:
            return f"${{{VARIABLE}}}" if key in HARMLESS else value
        name = f"app.knob-{next(self.numbers)}"
        suffix = "000" if value.endswith("000") and rng.random() < 0.3 else ""
        self.definitions.append((rng.choice([name, name.replace("-", "_")]), value.removesuffix(suffix)))
        return rng.choice([f"${{{name}}}", f"${{{name}:7}}"]) + suffix


def without_ties(entries: Entries) -> Entries:
    """Keeps one entry of each name, as between two relaxed spellings Boot's choice follows hash order.

    The exact spelling always wins, so it may stay beside one other.
    """
    kept = {}
    for name, value in entries:
        exact = name == name.lower() and "_" not in name and "-" in name and not isinstance(value, list)
        kept[comparable(name), exact] = (name, value)
    return list(kept.values())
