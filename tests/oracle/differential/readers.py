"""Our readers against Java's Properties and Spring's two loaders."""

import json
import random
from collections.abc import Callable
from pathlib import Path

from . import deliberate
from .cases import REPOSITORY, Case, fixtures
from .commands import run
from .generate import text
from .stacks import Json, Stack
from .tally import Tally

# By the Java class of the value. Null and empty text are one thing to Boot 3.
KINDS = {"Integer": "Integer", "Long": "Integer", "BigInteger": "Integer", "Double": "Float", "Boolean": "Boolean"}

Documents = list[dict[str, tuple[str, str]]]


def inputs(rng: random.Random, count: int) -> list[Case]:
    cases = [Case(f"properties-{index}", {"a.properties": text.properties(rng)}) for index in range(count)]
    cases += [Case(f"yaml-{index}", {"a.yml": text.yaml(rng)}) for index in range(count)]
    for fixture in fixtures():
        for index, (name, content) in enumerate(fixture.files.items()):
            if name.endswith((".properties", ".yml", ".yaml")):
                cases.append(Case(f"{fixture.name}-{index}", {f"a{Path(name).suffix}": content}))
    return cases


def ours(folder: Path) -> dict[str, Json]:
    command = ["cargo", "run", "--quiet", "--package", "kafka-config-syntax", "--example", "entries", "--", str(folder)]
    readings = map(json.loads, run(command, REPOSITORY).rstrip("\n").split("\n"))
    return {Path(reading["file"]).parent.name: reading for reading in readings}


def our_documents(reading: Json) -> Documents | None:
    if reading["errors"]:
        return None
    plain = {"Null": "Text", "Template": "Text", "Sequence": "Text"}
    return [
        {entry["path"]: (entry["text"], plain.get(entry["kind"], entry["kind"])) for entry in section}
        for section in reading["sections"]
    ]


def real_documents(reading: Json) -> Documents | None:
    if reading["refusal"]:
        return None
    return [
        {
            name: ("" if value["type"] == "null" else value["text"], KINDS.get(value["type"], "Text"))
            for name, value in document.items()
        }
        for document in reading["documents"]
    ]


def same(mine: Documents | None, real: Documents | None) -> bool:
    if mine is None or real is None:
        return mine is real
    # An empty mapping is no value, and each Boot version has its own way of saying so.
    hollow = {name for document in mine for name, (_, kind) in document.items() if kind == "Mapping"}

    def values(documents: Documents) -> Documents:
        kept = (
            {k: v for k, v in document.items() if k not in hollow or v[0] not in ("", "{}")} for document in documents
        )
        return [document for document in kept if document]

    return values(mine) == values(real)


def merged(documents: Documents | None) -> Documents | None:
    """Java's reader knows no documents."""
    return documents and [{name: value for document in documents for name, value in document.items()}]


def rewritten(documents: Documents | None, name_of: Callable[[str], str], text_of: Callable[[str], str]) -> Documents:
    return [
        {name_of(name): (text_of(text), kind) for name, (text, kind) in document.items() if name_of(name)}
        for document in documents or []
    ]


def ascii_only(text: str) -> str:
    return text.encode("ascii", "ignore").decode()


def excuse(text: str, reading: Json, java: Documents | None, spring: Documents | None, refusal: str) -> str | None:
    """The reason for a difference that is meant. All else in the file must still agree."""
    mine = our_documents(reading)
    if mine is None:
        return None
    if spring is None:
        has_token = any(entry["kind"] == "Template" for section in reading["sections"] for entry in section)
        return deliberate.in_refused_file(refusal, has_token)
    if not same(merged(mine), java):
        agrees = same(rewritten(merged(mine), ascii_only, ascii_only), rewritten(java, ascii_only, ascii_only))
        return deliberate.ENCODING if agrees else None
    if same(rewritten(mine, str.strip, str), spring):
        return deliberate.TRIMMED_KEY
    return deliberate.in_text(text)


def compare(stack: Stack, cases: list[Case], folder: Path) -> Tally:
    tally = Tally("readers", str(stack))
    for case in cases:
        case.write(folder)
    readings = ours(folder)
    with stack.probe() as ask:
        for case in cases:
            [name] = case.files
            syntax = ".properties" if name.endswith(".properties") else "YAML"
            request = {"folder": str(folder / case.name), "files": [name]}
            answer = ask(request | {"roles": ["spring"]})
            mine, spring = our_documents(readings[case.name]), real_documents(answer)
            java = real_documents(ask(request | {"roles": ["java"]})) if syntax == ".properties" else None
            tally.counts[f"{syntax} files"] += 1
            tally.counts["unreadable files"] += spring is None
            reference = java if syntax == ".properties" else merged(mine)
            if same(mine, spring) and same(merged(mine), reference):
                continue
            refusal = answer["refusal"]["message"][:300] if answer["refusal"] else ""
            if reason := excuse(case.files[name], readings[case.name], reference, spring, refusal):
                tally.deliberate[reason] += 1
                continue
            kind = "we refuse it" if mine is None else "we accept it" if spring is None else "other entries"
            detail = f"ours:   {mine or readings[case.name]['errors']}\nSpring: {spring or refusal}\nJava:   {java}"
            tally.disagree(f"{syntax}: {kind}", detail, case)
    return tally
