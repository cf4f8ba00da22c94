"""Text for the readers: sound files in every style, and the same with small slips."""

import json
import random

KEY_PIECES = [
    "a",
    "b",
    "max.poll",
    ".",
    "-",
    "_",
    "[0]",
    "[x.y]",
    "\\ ",
    "\\=",
    "\\:",
    "\\\\",
    "\\u0041",
    "\\t",
    "#",
    "!",
]
VALUE_PIECES = ["1", "500", "x y", " ", "\t", "=", ":", "#", "!", '"', ",", "${A:1}", "\\n", "\\t", "\\f", "\\r", "\\z"]
VALUE_PIECES += ["\\\\", "\\ ", "\\u00e9", "\\u6bcf", "\\\n", "\\\n   ", "\\\n\n", "\\\n#", "\\\r\n\t"]
SEPARATORS = ["=", "=", " = ", ":", " : ", " ", "\t", "\f", "==", "= =", " \\\n  = ", ""]
OTHER_LINES = [
    "",
    "  ",
    "# note",
    "! note",
    "  # 每批条数",
    "# note \\",
    "#---",
    "#---",
    "!---",
    "#--- ",
    " #---",
    "#----",
    "#",
]
SLIPS = ["\\u12", "\\uZZZZ", "\\"]

SCALARS = """a|x y|1|-1|+1|0|010|089|0x1F|0o17|0b11|1_000|5:00|5:00:00|1:60
|1e3|3e5|1.0|1.10|100.9|.5|1.|1e-7|1e21|6.02e+23|.inf|-.INF|.nan
|12345678901|123456789012345678901|1_0.5|190:20:30.15|-0|0.0
|true|False|TRUE|tRue|yes|No|on|OFF|y|n|~|null|Null|NULL||2001-01-01
|2001-01-01T10:00:00Z|5m|localhost:9092|a:b|a#b|http://localhost/x|${A:1}|${A:${B}}
|a,b|a=b|a;b|-a|?a|:a|it's|say "x"|每批|a\\nb|<<|="""
SCALAR_LIST = SCALARS.replace("\n", "").split("|")
TAGGED = ["!!str 010", "!!int '5'", "!!float 1", "!!bool yes", "!!str", "!!null ''"]
ESCAPED = ['"a\\tb"', '"\\u0041\\x41"', '"a\\\\b"', '"a\\"b"', "'a''b'", '"\\q"', '"a\\/b"', '"\\e\\0"']
KEYS = [
    "a",
    "b",
    "c",
    "d",
    "e",
    "a.b",
    "max.poll",
    "x-y",
    "x y",
    '"[a.b]"',
    "'q'",
    '"a"',
    "1",
    "010",
    "on",
    "1.5",
    "[k.l]",
]
MUTATIONS = [
    " ",
    "\t",
    ":",
    ": ",
    "- ",
    "#",
    " #",
    '"',
    "'",
    "[",
    "]",
    "{",
    "}",
    ",",
    "&",
    "*",
    "|",
    ">",
    "\n",
    "%",
    "?",
    "!",
    "`",
]


def properties(rng: random.Random) -> str:
    lines = []
    for _ in range(rng.randint(1, 7)):
        if rng.random() < 0.3:
            lines.append(rng.choice(OTHER_LINES))
            continue
        key = "k" + "".join(rng.choices(KEY_PIECES, k=rng.randint(0, 3))) + ("z" if rng.random() < 0.9 else "")
        value = "".join(rng.choices(VALUE_PIECES, k=rng.randint(0, 4))) + (
            rng.choice(SLIPS) if rng.random() < 0.02 else ""
        )
        lines.append(rng.choice(["", "", "", " ", "\t"]) + key + rng.choice(SEPARATORS) + value)
    text = "\n".join(lines) + rng.choice(["\n", "\n", ""])
    return (
        text.replace("\r\n", "\n").replace("\n", rng.choice(["\n"] * 6 + ["\r\n", "\r"]))
        if rng.random() < 0.8
        else text
    )


class Yaml:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.scalars: list[str] = []
        self.mappings: list[str] = []

    def document(self) -> list[str]:
        self.scalars, self.mappings = [], []
        return self.mapping("", 0)

    def mapping(self, indent: str, depth: int) -> list[str]:
        lines = []
        if self.mappings and self.rng.random() < 0.3:
            aliases = [f"*{name}" for name in self.rng.choices(self.mappings, k=self.rng.randint(1, 2))]
            lines.append(f"{indent}<<: " + (aliases[0] if len(aliases) == 1 else f"[{', '.join(aliases)}]"))
        for key in self.rng.sample(KEYS if self.rng.random() < 0.3 else KEYS[:8], self.rng.randint(1, 3)):
            if self.rng.random() < 0.08:
                lines.append(self.rng.choice(["", "# note", f"{indent}  # 每批条数"]))
            first, *rest = self.value(indent, depth)
            lines += [f"{indent}{key}: {first}".rstrip(" "), *rest]
        return lines

    def value(self, indent: str, depth: int) -> list[str]:
        """The rest of the key's line, then the lines below it."""
        rng, roll = self.rng, self.rng.random()
        inner = indent + " " * rng.choice([1, 2, 2, 4])
        anchor = f"n{rng.randrange(10**6)}" if rng.random() < 0.25 else ""
        if roll < 0.3 and depth < 3:
            lines = self.mapping(inner, depth + 1)
            self.mappings += [anchor] * bool(anchor)
            return [anchor and f"&{anchor}", *lines]
        if roll < 0.38 and depth < 3:
            return ["", *self.sequence(rng.choice([indent, inner]), depth + 1)]
        if roll < 0.46:
            return [self.flow(0)]
        if roll < 0.51:
            return [
                rng.choice(["|", ">", "|-", ">-", "|+"]),
                f"{inner}one",
                *rng.choice([[], [""], [f"{inner}  more"]]),
                f"{inner}two",
            ]
        if roll < 0.56:
            quote, end = rng.choice([("", ""), ("'", ""), ('"', ""), ('"', " \\")])
            return [
                f"{quote}one{end}",
                *rng.choice([[], [""]]),
                f"{rng.choice([inner, indent]) if quote else inner}two{quote}",
            ]
        if roll < 0.62 and self.scalars + self.mappings:
            return [f"*{rng.choice(self.scalars + self.mappings)}"]
        self.scalars += [anchor] * bool(anchor)
        return [(anchor and f"&{anchor} ") + self.scalar() + rng.choice([""] * 8 + [" # note", "  "])]

    def sequence(self, indent: str, depth: int) -> list[str]:
        lines = []
        for _ in range(self.rng.randint(1, 3)):
            if self.rng.random() < 0.3:
                first, *rest = self.mapping(indent + "  ", depth + 1)
                lines += [f"{indent}- {first.lstrip()}", *rest]
            else:
                lines.append(f"{indent}- {self.scalar()}")
        return lines

    def flow(self, depth: int) -> str:
        rng = self.rng
        items = [self.flow(1) if not depth and rng.random() < 0.2 else self.scalar() for _ in range(rng.randint(0, 3))]
        if rng.random() < 0.5:
            return "[" + ", ".join(items) + "]"
        return "{" + ", ".join(f"{key}: {item}" for key, item in zip(KEYS, items, strict=False)) + "}"

    def scalar(self) -> str:
        roll, text = self.rng.random(), self.rng.choice(SCALAR_LIST)
        if roll < 0.06:
            return self.rng.choice(TAGGED + ESCAPED)
        if roll < 0.2:
            return self.rng.choice([json.dumps(text, ensure_ascii=False), "'" + text.replace("'", "''") + "'"])
        return text


def yaml(rng: random.Random) -> str:
    writer = Yaml(rng)
    documents = ["\n".join(writer.document()) + "\n" for _ in range(rng.choice([1, 1, 1, 2]))]
    text = rng.choice([""] * 8 + ["---\n", "\ufeff"]) + rng.choice(["---\n", "--- # next\n", "...\n---\n"]).join(
        documents
    )
    if rng.random() < 0.25:
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice([*MUTATIONS, ""]) + text[at + rng.randint(0, 1) :]
    return text.replace("\n", rng.choice(["\n"] * 10 + ["\r\n", "\r"]))
