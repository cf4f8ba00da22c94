"""Regenerates the catalog's data and recorded verdicts from the real libraries."""

import argparse
import difflib
import sys
from pathlib import Path

from . import broker, fetch, kafka, librdkafka, releases, spring
from .tables import definitions_tsv, tsv

CATALOG = Path(__file__).parents[4] / "server" / "catalog"


def generate() -> dict[str, str]:
    fetch.resolve([*kafka.CLASSPATHS.values(), *broker.CLASSPATHS, *spring.CLASSPATHS.values()])
    java, java_verdicts = kafka.read()
    native, native_verdicts = librdkafka.read()
    clients = {name for table in [*java.values(), *native.values()] for name, _ in table}
    release_rows = [
        *(["java", release, ""] for release in releases.KAFKA),
        *(["librdkafka", librdkafka.version(release), ""] for release in releases.LIBRDKAFKA),
        *(["old-boot", release, spring.managed_kafka(release)] for release in releases.OLD_BOOT),
        *(["boot", release, spring.managed_kafka(release)] for release in releases.BOOT),
    ]
    spring_keys, spring_verdicts = spring.read()
    return {
        "data/releases.tsv": tsv(["library", "release", "kafka"], release_rows),
        "data/java.tsv": definitions_tsv(java),
        "data/librdkafka.tsv": definitions_tsv(native),
        "data/spring.tsv": spring_keys,
        "data/broker.tsv": tsv(["key"], ([name] for name in broker.read(clients))),
        "tests/verdicts/java.jsonl": java_verdicts,
        "tests/verdicts/librdkafka.jsonl": native_verdicts,
        "tests/verdicts/spring.jsonl": spring_verdicts,
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    check = parser.parse_args().check
    files = generate()
    stale = 0
    for name, text in files.items():
        path = CATALOG / name
        committed = path.read_text() if path.exists() else ""
        if committed == text:
            continue
        if check:
            stale += 1
            diff = difflib.unified_diff(committed.splitlines(), text.splitlines(), name, "generated", n=0, lineterm="")
            print("\n".join(diff))
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
            print(f"wrote {name}")
    if stale:
        print("The catalog is stale: run tests/oracle/catalog/generate")
    if check:
        print(f"catalog: {len(files) - stale} passed, {stale} failed")
    return 1 if stale else 0


sys.exit(main())
