"""Runs the benchmark's sections, each in a folder of its own. Start it through ./run, which installs what it needs."""

import argparse
import gc
import os
import re
import sys
import tempfile
import traceback
from contextlib import nullcontext
from pathlib import Path
from time import monotonic

import command_line
import editing
import large_inputs
import peer
from manual import recording
from session import driver_floor
from tables import ms

SECTIONS = {
    "peer": peer.compare,
    "shapes": editing.shapes,
    "requests": editing.requests,
    "commands": command_line.commands,
    "monorepo": large_inputs.monorepo,
    "scaling": large_inputs.scaling,
    "endurance": editing.endurance,
}


def describe_machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(
        f"Measured on {model[1] if model else os.uname().machine} with {len(os.sched_getaffinity(0))} cores and Linux. "
        f"The driver adds {ms(driver_floor())} to each reply. A missed target is in bold.\n"
    )


def main():
    parser = argparse.ArgumentParser(prog="tests/bench/run")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; all by default")
    parser.add_argument("--write", action="store_true", help="also replace their tables in docs/performance.md")
    arguments = parser.parse_args()
    names = arguments.sections or list(SECTIONS)
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]}; choose from {', '.join(SECTIONS)}")
    output = recording if arguments.write else nullcontext

    if "monorepo" in names:
        large_inputs.baseline()
    # A collection in the driver would be counted against the server.
    gc.disable()
    with output("machine"):
        describe_machine()
    failed = []
    for name in names:
        started = monotonic()
        try:
            with tempfile.TemporaryDirectory(prefix="kafka-config-bench-") as folder, output(name):
                SECTIONS[name](Path(folder))
        except (AssertionError, EOFError, OSError):
            traceback.print_exc()
            failed.append(name)
        print(f"{name} took {monotonic() - started:.0f} s; load average {os.getloadavg()[0]:.1f}\n", file=sys.stderr)
    if failed:
        sys.exit(f"error: these sections failed: {' '.join(failed)}")


if __name__ == "__main__":
    main()
