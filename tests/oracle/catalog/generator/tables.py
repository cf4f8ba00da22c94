"""The shape that Java and librdkafka definitions share, and how it is written."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

ROLES = ["consumer", "producer", "admin", "streams"]
NONE = "(none)"


@dataclass(frozen=True)
class Definition:
    kind: str
    default: str
    valid: str = ""
    flags: str = ""
    alias_of: str = ""


# One release's definitions, by key and role.
Table = dict[tuple[str, str], Definition]


def flags(**named: bool) -> str:
    return " ".join(name for name, holds in named.items() if holds)


def tsv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["# Written by tests/oracle/catalog/generate. Do not edit.", "\t".join(header)]
    return "".join(line.rstrip("\t") + "\n" for line in [*lines, *map("\t".join, rows)])


def hand_kept(name: str) -> list[list[str]]:
    """The rows of a TSV file beside the generator, padded to the width of its header."""
    lines = (Path(__file__).parents[1] / name).read_text().splitlines()
    header, *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [row + [""] * (len(header) - len(row)) for row in rows]


def definitions_tsv(tables: dict[str, Table]) -> str:
    """One row for each run of minors in which a definition held, shared by the roles that agree."""
    names = sorted({name for table in tables.values() for name, _ in table})
    header = ["key", "roles", "since", "until", "type", "default", "valid", "flags", "alias of"]
    return tsv(header, (row for name in names for row in _rows(name, tables)))


def _rows(name: str, tables: dict[str, Table]) -> Iterator[list[str]]:
    newest = list(tables)[-1]
    runs: dict[tuple[str, str, Definition], list[str]] = {}
    for role in ROLES:
        history = [(minor, table.get((name, role))) for minor, table in tables.items()]
        for definition, group in itertools.groupby(history, key=lambda step: step[1]):
            minors = [minor for minor, _ in group]
            if definition:
                runs.setdefault((minors[0], "" if minors[-1] == newest else minors[-1], definition), []).append(role)
    for (since, until, it), roles in runs.items():
        yield [name, " ".join(roles), since, until, it.kind, it.default, it.valid, it.flags, it.alias_of]
