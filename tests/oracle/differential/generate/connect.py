"""A Connect worker with one sink connector."""

from ..cases import Case
from . import writers
from .settings import Drawer

CONVERTER = "org.apache.kafka.connect.storage.StringConverter"
WORKER = {"bootstrap.servers": "localhost:9092", "key.converter": CONVERTER, "value.converter": CONVERTER}
STANDALONE = {"offset.storage.file.filename": "offsets"}
DISTRIBUTED = {"group.id": "workers"} | {f"{store}.storage.topic": store for store in ("offset", "config", "status")}
SINK = {"name": "tickets", "connector.class": "org.apache.kafka.connect.tools.MockSinkConnector", "topics": "tickets"}


def case(drawer: Drawer, name: str) -> Case:
    rng = drawer.rng
    worker, sink = WORKER | rng.choice([STANDALONE, DISTRIBUTED]), dict(SINK)

    def put(file: dict[str, str], prefix: str, settings: dict[str, str]) -> None:
        file.update({prefix + key: value for key, value in settings.items()})

    put(worker, "consumer.", drawer.sound("consumer"))
    if rng.random() < 0.8:
        put(sink, "consumer.override.", drawer.sound("consumer"))
    for file, prefix in ((worker, ""), (worker, "consumer.override."), (sink, ""), (sink, "consumer.")):
        if rng.random() < 0.15:
            put(file, prefix, {"max.poll.records": "7"})
    if rng.random() < 0.2:
        worker["session.timeout.ms"] = "20000"
    if rng.random() < 0.2:
        worker["connector.client.config.override.policy"] = rng.choice(["All", "None", "Principal"])
    if rng.random() < 0.5:
        put(sink, "consumer.override.", drawer.trial("consumer"))
    files = {"worker.properties": worker, "tickets.properties": sink}
    return Case(name, {file: writers.properties(rng, list(keys.items())) for file, keys in files.items()}, ["consumer"])
