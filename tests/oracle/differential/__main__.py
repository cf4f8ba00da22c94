"""Runs the differential suites, and fails on any disagreement that is not deliberate."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .cases import fixtures
from .generate.settings import key_material
from .stacks import CACHE
from .suites import ClientSuite, Options, ReaderSuite, all_suites
from .tally import Tally, examples

FEWEST_FIXTURES = 0.75


def main() -> int:
    suites = all_suites()
    names = sorted({suite.name for suite in suites})
    parser = argparse.ArgumentParser(prog="tests/oracle/run differential", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(names)} (default: all)")
    parser.add_argument("--seed", type=int, default=1, help="draws other cases")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the number of cases")
    parser.add_argument("--jobs", type=int, default=min(4, os.cpu_count() or 1), help="suites to run at once")
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(names):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    options = Options(arguments.seed, arguments.scale, key_material(CACHE / "keys"))

    def run(suite: ReaderSuite | ClientSuite) -> Tally:
        with tempfile.TemporaryDirectory() as folder:
            tally = suite.run(options, Path(folder))
        print(tally, flush=True)
        return tally

    with ThreadPoolExecutor(arguments.jobs) as pool:
        tallies = list(pool.map(run, [suite for suite in suites if suite.name in (arguments.suites or names)]))
    print("", *examples(tallies), sep="\n")
    for reason, count in sum((tally.deliberate for tally in tallies), Counter[str]()).most_common():
        print(f"deliberate, {count} times: {reason}")
    total = Tally("all", f"seed {arguments.seed}", sum((tally.counts for tally in tallies), Counter[str]()))
    total.disagreements = [disagreement for tally in tallies for disagreement in tally.disagreements]
    started = {name for tally in tallies for name in tally.fixtures}
    fixture_count = len(list(fixtures()))
    print(f"{len(started)} of {fixture_count} fixtures hold a client that a probe can start\n{total}")
    # The product says which fixtures hold a client, so one that saw none would otherwise pass.
    too_few = not arguments.suites and len(started) < FEWEST_FIXTURES * fixture_count
    if too_few:
        print(f"error: under {FEWEST_FIXTURES:.0%} of the fixtures were started")
    return 1 if total.disagreements or too_few else 0


if __name__ == "__main__":
    sys.exit(main())
