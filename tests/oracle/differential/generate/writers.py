"""Writes names and values as .properties or YAML, in the many ways that people do."""

import json
import random
import re
from typing import Any

Entries = list[tuple[str, str | list[str]]]

COMMENTS = ["# tuned by hand", "# 每批条数", "#max.poll.records=9999", ""]
# What YAML reads as one plain scalar. It may still be a number, a boolean or null.
PLAIN_SCALAR = re.compile(r"(?!.*(: |:$))[\w$+~:-][^\n]*|")
SEGMENT = re.compile(r"\[[^]]*]|[^.[]+")


def line_ends(rng: random.Random, text: str) -> str:
    return text.replace("\n", "\r\n") if rng.random() < 0.1 else text


def properties(rng: random.Random, entries: Entries) -> str:
    separator = rng.choice(["=", "=", "=", " = ", ": ", " "])
    lines = []
    for name, value in entries:
        if lines and rng.random() < 0.08:
            lines.append(rng.choice(COMMENTS))
        if isinstance(value, list):
            lines += [f"{name}[{index}]={item}" for index, item in enumerate(value)]
        elif len(value) > 2 and " " not in value and rng.random() < 0.03:
            lines.append(f"{name}{separator}{value[:2]}\\\n    {value[2:]}")
        else:
            lines.append(f"{name}{separator}{value}")
    return "".join(line + "\n" for line in lines)


def yaml(rng: random.Random, entries: Entries) -> str:
    nests: dict[str, bool] = {}
    likelihood = rng.choice([0.0, 0.6, 0.9, 1.0])
    names = [name for name, _ in entries]
    tree: dict[str, Any] = {}
    for name, value in entries:
        node, start = tree, 0
        for segment in list(SEGMENT.finditer(name))[:-1]:
            prefix, rest = name[: segment.end()], name[segment.end() :]
            if prefix not in names and (nests.setdefault(prefix, rng.random() < likelihood) or rest[0] == "["):
                node = node.setdefault(name[start : segment.end()], {})
                start = segment.end() + (rest[0] == ".")
        node[name[start:]] = value
    return "".join(line + "\n" for line in _block(rng, tree, "", " " * rng.choice([2, 2, 4])))


def _block(rng: random.Random, tree: dict[str, Any], indent: str, step: str) -> list[str]:
    lines = []
    for name, value in tree.items():
        key = json.dumps(name) if name.startswith("[") else name
        if rng.random() < 0.04:
            lines.append(indent + rng.choice(COMMENTS))
        if isinstance(value, dict):
            lines += [f"{indent}{key}:", *_block(rng, value, indent + step, step)]
        elif isinstance(value, list) and rng.random() < 0.5:
            lines += [f"{indent}{key}:", *(f"{indent}{step}- {_scalar(rng, item)}" for item in value)]
        elif isinstance(value, list):
            lines.append(f"{indent}{key}: {json.dumps(value)}")
        else:
            lines.append(f"{indent}{key}: {_scalar(rng, value)}" + (" # note" if rng.random() < 0.05 else ""))
    return lines


def _scalar(rng: random.Random, text: str) -> str:
    if PLAIN_SCALAR.fullmatch(text) and rng.random() < 0.85:
        return text
    return json.dumps(text) if rng.random() < 0.5 else "'" + text.replace("'", "''") + "'"


def file(rng: random.Random, name: str, documents: list[Entries]) -> str:
    if name.endswith(".properties"):
        return line_ends(rng, "#---\n".join(properties(rng, entries) for entries in documents))
    return line_ends(rng, "---\n".join(yaml(rng, entries) for entries in documents))
