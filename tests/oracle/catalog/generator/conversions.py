"""Borderline values for Boot's binder, and the record of what it made of them."""

import json
from collections.abc import Iterable

from . import probes

# The kind of key, how YAML typed the value, and its text.
Question = tuple[str, str, str]
Verdicts = dict[Question, str]

TYPED = {
    "Boolean": ["true", "false"],
    "Integer": ["0", "1", "2", "-1", "300000", "3000000000", "9223372036854775807", "9223372036854775808"],
    "Float": ["1000.0", "100.9", "-0.9", "1.1", "3.0E9", "1.0E30", "NaN", "Infinity"],
}
DURATIONS = """
    5s 5S 5ms 5MS 5Ms 1500us -1500us 999999ns 5M 5h 30d +5s -5s 5min 5sec 1m30s 1.5m s 5w 106751991167d 106751991168d
    106751991167301d 9223372036854775807ns
""".split()
SIZES = "1B 1KB 1MB 1GB 1TB 1PB 1kb 1Kb 1K 1MiB 1.5MB -1KB +1KB KB 8388607TB 8388608TB".split()
TEXTS = {
    "boolean": probes.BOOLEANS,
    "class": probes.CLASSES,
    "data-size": [*probes.INTEGERS, *SIZES, "1 KB", " 1 K B "],
    "double": probes.INTEGERS + probes.DECIMALS,
    "duration": [*probes.INTEGERS, *DURATIONS, *probes.ISO_DURATIONS, "5 m", " 5m", "5m ", "5m\n", " PT5M"],
    "integer": probes.INTEGERS,
    "list": probes.LISTS,
    "long": probes.INTEGERS,
    "map": ["x", "a=b"],
    "resource": ["x", "classpath:x", "file:/x y"],
    "string": ["x", " x "],
}


def _texts(kind: str) -> list[str]:
    if kind in TEXTS:
        return TEXTS[kind]
    _, *constants = kind.split()
    loose = [text for it in constants for text in (it.replace("_", ""), it.replace("_", " "), f'"{it}"', f"{it} # x")]
    return ["0", "x", "-", *loose, *(text for constant in constants for text in probes.spellings(constant))]


def questions(kinds: Iterable[str]) -> list[Question]:
    return [
        (kind, written, text)
        for kind in sorted(kinds)
        for written, texts in {"Text": probes.BLANKS + _texts(kind), **TYPED}.items()
        for text in dict.fromkeys(texts)
    ]


def jsonl(releases: list[Verdicts]) -> str:
    """Each text has the distinct verdicts of the releases, oldest first: nearly always one."""
    lines: dict[tuple[str, str], dict[str, list[str]]] = {}
    for verdicts in releases:
        for (kind, written, text), verdict in verdicts.items():
            seen = lines.setdefault((kind, written), {}).setdefault(text, [])
            if verdict not in seen:
                seen.append(verdict)
    return "".join(
        json.dumps({"kind": kind, "written": written, "verdicts": verdicts}) + "\n"
        for (kind, written), verdicts in lines.items()
    )
