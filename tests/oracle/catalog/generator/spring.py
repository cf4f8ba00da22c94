"""The `spring.kafka.*` keys: named by Boot's metadata, then bound one by one to see what each does."""

import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from . import conversions
from .fetch import Classpath
from .jvm import Program
from .releases import BOOT, OLD_BOOT, minor, numbers
from .tables import NONE, flags, tsv

PREFIX = "spring.kafka."
METADATA = "META-INF/spring-configuration-metadata.json"

# A Java type's name in the catalog, and a value that is not the default of any key.
KINDS = {
    "java.lang.Boolean": ("boolean", "true"),
    "java.lang.Class": ("class", "java.lang.Object"),
    "java.lang.Double": ("double", "7"),
    "java.lang.Float": ("double", "7"),
    "java.lang.Integer": ("integer", "7"),
    "java.lang.Long": ("long", "7"),
    "java.lang.String": ("string", "x"),
    "java.time.Duration": ("duration", "7"),
    "java.util.List": ("list", "x"),
    "java.util.Map": ("map", "x"),
    "org.springframework.core.io.Resource": ("resource", "file:x"),
    "org.springframework.util.unit.DataSize": ("data-size", "7"),
}


def _is_modular(release: str) -> bool:
    return numbers(release) >= (4,)


def _classpath(release: str) -> Classpath:
    if release in OLD_BOOT:
        return Classpath(("org.apache.kafka:kafka-clients",), release)
    module = "kafka" if _is_modular(release) else "autoconfigure"
    return Classpath(
        (f"org.springframework.boot:spring-boot-{module}", "org.springframework.kafka:spring-kafka"), release
    )


CLASSPATHS = {release: _classpath(release) for release in OLD_BOOT + BOOT}


@dataclass(frozen=True)
class Key:
    """What one release does with a key."""

    java_type: str
    kind: str
    bound: bool
    kafka: str
    default: str
    refuses_empty: bool
    deprecation: dict[str, str] | None


def managed_kafka(release: str) -> str:
    return next(jar.parent.name for jar in CLASSPATHS[release].jars() if jar.name.startswith("kafka-clients-"))


def _metadata(release: str) -> list[dict[str, Any]]:
    found = []
    for jar in CLASSPATHS[release].jars():
        with zipfile.ZipFile(jar) as archive:
            if METADATA in archive.namelist():
                found += json.loads(archive.read(METADATA))["properties"]
    return [entry for entry in found if entry["name"].startswith(PREFIX)]


def _default(entry: dict[str, Any], kind: str, initial: str) -> str:
    """The metadata spells defaults as people do, but has none for classes and lists."""
    if "defaultValue" not in entry:
        return initial if kind in ("class", "list") else NONE
    value = entry["defaultValue"]
    text = value if isinstance(value, str) else json.dumps(value)
    return text.replace("-", "_") if kind.startswith("enum") else text


def _read_release(program: Program, release: str) -> tuple[dict[str, Key], conversions.Verdicts]:
    package = "kafka.autoconfigure" if _is_modular(release) else "autoconfigure.kafka"
    properties = f"org.springframework.boot.{package}.KafkaProperties"
    entries = _metadata(release)
    types = [entry["type"].split("<")[0] for entry in entries]
    rows = [(entry["name"], it, KINDS[it][1] if it in KINDS else "") for entry, it in zip(entries, types, strict=True)]
    answers = program.run(CLASSPATHS[release], "describe", properties, rows=rows)
    keys = {}
    for entry, java_type, (bound, kafka, constants, initial, refuses) in zip(entries, types, answers, strict=True):
        kind = "enum " + constants.lower().replace(",", " ") if constants else KINDS[java_type][0]
        default = _default(entry, kind, initial)
        keys[entry["name"]] = Key(
            java_type, kind, bound == "true", kafka, default, refuses == "true", entry.get("deprecation")
        )
    kinds = {kind: java_type for java_type, (kind, _) in reversed(KINDS.items())}
    kinds |= {key.kind: key.java_type for key in keys.values() if key.kind.startswith("enum")}
    questions = conversions.questions(kinds)
    answers = program.run(CLASSPATHS[release], "probe", properties, rows=[(kinds[it[0]], *it[1:]) for it in questions])
    return keys, {question: answer[0] for question, answer in zip(questions, answers, strict=True)}


def _row(name: str, releases: dict[str, dict[str, Key]]) -> list[str]:
    history = {release: keys[name] for release, keys in releases.items() if name in keys}
    bound = [release for release, key in history.items() if key.bound]
    deprecation = list(history.values())[-1].deprecation or {}
    deprecated = [release for release in bound if history[release].deprecation is not None]
    if bound:
        since = "" if bound[0] == BOOT[0] else minor(bound[0])
        until = "" if bound[-1] == BOOT[-1] else minor(bound[-1])
    else:
        # Gone before the oldest release that is run; the metadata names the one that dropped it.
        since, until = "", minor([it for it in OLD_BOOT if numbers(it) < numbers(deprecation["since"])][-1])
    source = bound[-1] if bound else list(history)[-1]
    key = history[source]
    # The admin clients of the listener and the template are built like the shared one, out of reach of a bind.
    kafka = releases[source][re.sub(r"\.(listener|template)\.admin\.", ".admin.", name)].kafka
    deprecated_since = minor(deprecated[0]) if deprecated else ""
    marks = flags(primitive=key.refuses_empty)
    return [
        name,
        key.kind,
        kafka,
        key.default,
        since,
        until,
        deprecated_since,
        deprecation.get("replacement", ""),
        marks,
    ]


def read() -> tuple[str, str]:
    program = Program("Boot", CLASSPATHS[BOOT[0]])
    with ThreadPoolExecutor(2) as pool:
        results = dict(zip(BOOT, pool.map(lambda release: _read_release(program, release), BOOT), strict=True))
    releases = {release: keys for release, (keys, _) in results.items()}
    # The metadata calls `ssl.keystore-location` removed, but names are relaxed: it still sets `key-store-location`.
    names = sorted({name for keys in releases.values() for name, key in keys.items() if key.bound or not key.kafka})
    header = ["key", "type", "kafka", "default", "since", "until", "deprecated", "replacement", "flags"]
    verdicts = conversions.jsonl([verdicts for _, verdicts in results.values()])
    return tsv(header, (_row(name, releases) for name in names)), verdicts
