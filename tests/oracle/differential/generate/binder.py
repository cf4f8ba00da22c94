"""Spring Cloud Stream applications: consumer settings spread over the Kafka binder's layers."""

from ..cases import Case
from . import writers
from .layouts import ON_PROFILE, extension
from .settings import TIMEOUT_TRIALS, Drawer, borderline, draw_trial
from .spring import Speller, map_entry, relaxed, without_ties

ROOT = "spring.cloud.stream"
BINDINGS = ["pay-in-0", "shipOrder-in-0"]
TRIALS = [*TIMEOUT_TRIALS, "group.protocol=consumer"]


def case(drawer: Drawer, name: str) -> Case:
    rng, speller = drawer.rng, Speller(drawer)
    bindings = BINDINGS[: rng.randint(1, 2)]

    def layer() -> str:
        binding = rng.choice(bindings)
        shared = [
            "binder.configuration",
            f"binder.{relaxed(rng, 'consumer-properties')}",
            "default.consumer.configuration",
        ]
        own = [f"bindings.{binding}.consumer.configuration"] * 2
        # The last two are too shallow, and bind nothing.
        places = [f"{ROOT}.kafka.{place}" for place in (shared + own) * 3 + [f"bindings.{binding}.consumer"]]
        return rng.choice([*places, f"{ROOT}.bindings.{binding}.consumer.configuration"])

    def spread(settings: dict[str, str]) -> writers.Entries:
        if rng.random() < 0.25:
            return speller.entries("consumer", settings)
        # Servers in the binder's maps stop the application, so they are drawn seldom.
        kept = {key: value for key, value in settings.items() if key != "bootstrap.servers" or rng.random() < 0.3}
        return [(map_entry(rng, layer(), key), speller.placeholder(key, value)) for key, value in kept.items()]

    base: writers.Entries = [(f"{ROOT}.kafka.binder.auto-create-topics", "false")]
    base += [(f"{ROOT}.kafka.binder.brokers", "localhost:9094")] * (rng.random() < 0.5)
    for binding in bindings:
        base += [(f"{ROOT}.bindings.{binding}.destination", "orders")]
        base += [(f"{ROOT}.bindings.{binding}.group", "billing")] * (rng.random() < 0.7)
    for _ in range(3):
        base += spread(drawer.sound("consumer"))
    if rng.random() < 0.4:
        base += spread(draw_trial(rng, TRIALS) if rng.random() < 0.6 else {"max.poll.records": borderline(rng, "1")})
    if rng.random() < 0.25:
        base.append((f"{ROOT}.binders.east.type", "kafka"))
        base += [(f"{ROOT}.bindings.{binding}.binder", "east") for binding in bindings]
        for key, value in drawer.sound("consumer").items():
            place = rng.choice([f"{ROOT}.kafka.binder.consumer-properties", "spring.kafka.consumer.properties"])
            base.append((f"{ROOT}.binders.east.environment.{place}.{key}", value))
    profiles = [[(ON_PROFILE, "prod"), *spread(drawer.sound("consumer"))]] if rng.random() < 0.25 else []
    file = f"application{extension(rng)}"
    # Inside a binder a placeholder finds only the exact name; docs/oracle.md lists this difference.
    base += [(key.replace("_", "-"), value) for key, value in speller.definitions]
    documents = [without_ties(document) for document in (base, *profiles)]
    return Case(name, {file: writers.file(rng, file, documents)}, bindings)
