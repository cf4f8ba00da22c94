"""Borderline texts to try on the real libraries, and the record of what they said."""

import json
import re

from .tables import Definition

REFUSED = "(refused)"
ACCEPTED = "(accepted)"

BLANKS = ["", " ", "\t", "\u00a0"]
INTEGERS = [
    *"0 1 -1 -0 5 +5 ++5 +-5 - + 007 010 089 08 100 5000 60000 300000 300_000 300,000 300s 5m 1.0 1.5 3e5".split(),
    *"0x10 0X1f -0x10 +0x10 0x 0x-1 0xg #10 -#10 0b1 0o17 10L all ALL true x5 \u0665 \uff15\uff10 \U0001d7d3".split(),
    *(str(sign * 2**bits + step) for bits in (15, 31, 32, 63) for sign in (1, -1) for step in (-1, 0, 1)),
    *("0x7fffffff", "0x80000000", "-0x80000000", "4294972296", "9" * 30, "-" + "9" * 30, "9" * 50, "0" * 50 + "7"),
    *(
        " 5",
        "5 ",
        " +05 ",
        "\t5\r\n",
        "\x005",
        "\x0b5",
        "\u00a05",
        "5\u2003",
        "3 000",
        "- 5",
        "5 # note",
        '"5"',
        " all",
    ),
]
DECIMALS = [
    *"0.1 .2 0. . 0.75 0.8f 0.8D 0.8ff 1e-1 1E-1 1e 1e+ e1 8e-1d 0,8 1e400 -1e400 1e-400 0.5ms 1_0.0".split(),
    *"NaN nan -NaN NaNd nan(1) Infinity -Infinity infinity inf Infinityf".split(),
    *"0x1p-1 0x.8p0 0x1.8 0x1p 0x1P+0f 0x.p1".split(),
]
BOOLEANS = [
    *"true false TRUE False t F 1 0 01 2 yes No on OFF y n truee fal\u017fe".split(),
    *(" true", "false ", "true # note", '"true"'),
]
LISTS = ["a", "a,b", " a , b ", "a,,b", "a,", ",a", ",", "a, ,b", "a,a", "a,b,a", "a b", "a;b", "[a]", "a\x01,\x0bb"]
LISTS += ["a,b,c,d,e", "a,b,c,d,e,f", "a,a,a,a,a,a"]
CLASSES = ["java.lang.String", " java.util.Map$Entry ", "java.lang.String.class", '"java.lang.String"', "java.lang."]
CLASSES += [
    "java..String",
    "java/lang/String",
    "java.lang.String # note",
    "java.lang.String;",
    "class java.lang.String",
]
CLASSES += ["java.lang.String,java.lang.Long", "5"]
ISO_DURATIONS = """
    PT5M pt1m30.5s P1D P1DT1H P1DT PT P PT0S -PT0S -PT1S +PT1S PT-1S -PT-1S PT1H-30M PT+1M PT1,5S PT1.S PT.5S
    PT1.123456789S PT1.1234567891S PT-0.5S PT-0.0005S PT-1.0005S PT1.5M P1W P1M P1Y PT1S1M PT1M1M P1H PT1D PT1 1D
    P106751991167300D P106751991167301D PT9223372036854775807S PT9223372036854775808S P1Dt pt P-1DT25H PT\u0665S
""".split()
ENDPOINTS = "host:80 host :80 host: host:x host:99999 host:2147483648 http://host:80 ://h:1 [::1]:80 ::1:80".split()
ENDPOINTS += ["[]:80", "[h:80", "a b:80", "h:80/", "h:80,i:81", "h_1%x:0", "h:-1", "a://b://c:1", "\u2003", "h]]:1"]

BY_KIND = {
    "boolean": BOOLEANS,
    "short": INTEGERS,
    "int": INTEGERS,
    "long": INTEGERS,
    "double": INTEGERS + DECIMALS,
    "list": LISTS,
    "class": CLASSES,
    "string": ["x", " x ", "x y", "x,y"],
    "password": ["x", " x "],
}
BY_RULE = {
    "offset-reset": ["by_duration", "by_duration:", "BY_DURATION:PT1S", "by_duration: PT1S", "by_duration:5m"]
    + [f"by_duration:{duration}" for duration in ISO_DURATIONS],
    "endpoint": ENDPOINTS,
    "broker-version": ["0.10.0", "0.9.0.1", "0.7.2", " 0.6.1", "0.7", "3.9"],
}


def spellings(word: str) -> list[str]:
    return [word, word.upper(), word.lower(), f" {word}", f"{word} ", word.replace("_", "-"), word[:-1]]


def texts(definition: Definition) -> list[str]:
    """Texts that suit a type, and those at the edges of a rule."""
    rule, *words = definition.valid.split() or [""]
    found = BLANKS + BY_KIND[definition.kind] + BY_RULE.get(rule, [])
    if rule == "range":
        bounds = re.findall(r"-?\d+(?:\.\d+)?", definition.valid)
        found += [str(json.loads(bound) + step) for bound in bounds for step in (-1, 0, 1)]
    elif words and definition.kind != "list" or rule == "flags":
        found += words + spellings(words[0]) + spellings(words[-1])
        for a, b in [(words[0], words[-1]), (words[-2 % len(words)], words[-1]), (words[0], words[0])]:
            found += [f"{a},{b}", f"{a}, {b}", f"{a} ,{b}", f"{a},,{b}", f"{a},", f",{a}", f"+{a},-{b}", ",", "+"]
    return list(dict.fromkeys(found))


class Verdicts:
    """Keeps one example of each type and rule, and stops if two keys that share them behave differently."""

    def __init__(self) -> None:
        self.examples: dict[tuple[str, str], tuple[dict[str, str], dict[str, str]]] = {}

    def add(self, definition: Definition, verdicts: dict[str, str], **origin: str) -> None:
        first, expected = self.examples.setdefault((definition.kind, definition.valid), (origin, verdicts))
        differing = [text for text in verdicts if verdicts[text] != expected[text]]
        if differing:
            raise SystemExit(f"{origin} and {first} share the rule {definition.valid!r} but differ on {differing}")

    def jsonl(self) -> str:
        return "".join(
            json.dumps({**origin, "verdicts": verdicts}) + "\n"
            for _, (origin, verdicts) in sorted(self.examples.items())
        )
