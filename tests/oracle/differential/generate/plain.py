"""Files that are handed to a client as they are."""

from ..cases import Case
from . import writers
from .settings import Drawer

ROLES = ["consumer"] * 9 + ["producer"] * 6 + ["streams"] * 3 + ["admin"] * 2
STRAYS = ["max-poll-records", "MAX.POLL.RECORDS", "max.poll.record", "max.poll.interval", "lingerms", "acme.tenant"]


def case(drawer: Drawer, name: str) -> Case:
    rng = drawer.rng
    role = "share" if "share" in drawer.defaults and rng.random() < 0.06 else rng.choice(ROLES)
    marks = {"group.id": "jobs", "share.acknowledgement.mode": "explicit"} if role == "share" else {}
    entries: writers.Entries = list(({"bootstrap.servers": "localhost:9092"} | marks | drawer.client(role)).items())
    rng.shuffle(entries)
    if rng.random() < 0.15:
        entries.insert(rng.randrange(len(entries)), next(iter(drawer.sound(role, 1).items())))
    if rng.random() < 0.15:
        entries.append((rng.choice(STRAYS), "25"))
    text = writers.file(rng, "client.properties", [entries])
    mark = "\ufeff" if rng.random() < 0.03 else ""
    return Case(name, {f"{role}.properties": mark + text}, [role])
