"""librdkafka's keys, from the tables that the library prints about itself."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace

from . import fetch, probes
from .native import OK, UNKNOWN, Librdkafka
from .releases import LIBRDKAFKA, minor
from .tables import NONE, Definition, Table, flags, hand_kept

ROLES = {"C": ["consumer"], "P": ["producer"], "*": ["consumer", "producer", "admin"]}
KINDS = {"boolean": "boolean", "integer": "int", "float": "double", "CSV flags": "list", "pattern list": "list"}
SECRET = re.compile(r"(password|secret|passphrase|key\.pem|oauthbearer\.config)$")

# What the tables leave out. The recorded verdicts hold these descriptions to the truth.
DESCRIBED = {
    "broker.version.fallback": "broker-version",
    "partitioner": "one-of random consistent consistent_random murmur2 murmur2_random fnv1a fnv1a_random",
    "request.required.acks": "range -1..1000 or all=-1",
    "sasl.mechanisms": "one-word",
}

# The tables have one default for all roles; these are given only in a key's description.
ROLE_DEFAULTS = {("allow.auto.create.topics", "producer"): "true"}

# The verdict on these depends on the build or the machine, so any text passes.
UNPROBED = {"builtin.features", "plugin.library.paths", "ssl.ca.certificate.stores", "topic.blacklist"}


@functools.cache
def _library(release: str) -> Librdkafka:
    return Librdkafka(fetch.librdkafka(release))


def version(release: str) -> str:
    bundled = _library(release).version()
    if minor(bundled) != minor(release):
        raise SystemExit(f"confluent-kafka {release} bundles librdkafka {bundled}")
    return bundled


def _definition(name: str, allowed: str, default: str, kind: str, marks: str) -> Definition:
    words = allowed.replace(",", "")
    rules = {"enum value": f"any-case {words}", "CSV flags": f"flags {words}" if words else ""}
    rule = "range " + allowed.replace(" ", "") if ".." in allowed else rules.get(kind, "")
    kind = "password" if SECRET.search(name) else KINDS.get(kind, "string")
    return Definition(kind, default or NONE, DESCRIBED.get(name, rule), marks)


def _rows(markdown: str) -> Iterator[list[str]]:
    for line in markdown.splitlines():
        cells = [cell.strip() for cell in re.split(r" \|(?= )", line, maxsplit=5)]
        if len(cells) == 6 and cells[1] in ROLES and "see dedicated API" not in cells[5]:
            yield cells


def _section(markdown: str, is_topic: bool, taken: set[str]) -> Table:
    """A topic key that a global key hides can only be set with its `topic.` prefix."""

    def visible(name: str) -> str:
        return f"topic.{name}" if name in taken else name

    rows = list(_rows(markdown))
    definitions, aliases = {}, {}
    for name, _, allowed, default, _, notes in rows:
        if alias := re.search(r"Alias for `(.+?)`", notes):
            aliases[name] = alias[1]
        elif kind := re.search(r"\*Type: (.+?)\*", notes):
            marks = flags(deprecated="**DEPRECATED**" in notes, topic=is_topic)
            definitions[name] = _definition(name, allowed, default, kind[1], marks)
    for name, target in aliases.items():
        definitions[name] = replace(definitions[target], alias_of=visible(target))
    return {(visible(name), role): definitions[name] for name, roles, *_ in rows for role in ROLES[roles]}


def _table(library: Librdkafka) -> Table:
    global_keys, topic_keys = library.properties().split("## Topic configuration properties")
    table = _section(global_keys, False, set())
    table |= _section(topic_keys, True, {name for name, _ in table})
    table |= {subject: replace(table[subject], default=default) for subject, default in ROLE_DEFAULTS.items()}
    for name, allowed, default, kind, marks in hand_kept("unlisted-librdkafka.tsv"):
        if library.set(name, default)[0] != UNKNOWN:
            definition = _definition(name, allowed, default, kind, f"{marks} internal".strip())
            table = {(name, role): definition for role in ROLES["*"]} | table
    return dict(sorted(table.items()))


def _verdict(library: Librdkafka, name: str, definition: Definition, text: str) -> str:
    status, value = library.set(name, text)
    if status != OK:
        return probes.REFUSED
    # Words read back as the first of their synonyms, so only acceptance is recorded.
    return value if definition.kind in ("int", "double", "boolean") else probes.ACCEPTED


def read() -> tuple[dict[str, Table], str]:
    tables, verdicts = {}, probes.Verdicts()
    for release in LIBRDKAFKA:
        library = _library(release)
        table = tables[minor(release)] = _table(library)
        for name, (role, definition) in {name: (role, it) for (name, role), it in table.items()}.items():
            if name not in UNPROBED and not (name.startswith("topic.") and "topic" in definition.flags):
                texts = [text for text in probes.texts(definition) if "\0" not in text]
                answers = {text: _verdict(library, name, definition, text) for text in texts}
                verdicts.add(definition, answers, key=name, role=role, version=library.version())
    return tables, verdicts.jsonl()
