"""Runs the benchmark's sections, each in a folder of its own. Start it through ./run, which installs what it needs."""

import argparse
import gc
import os
import re
import tempfile
from pathlib import Path

import command_line
import editing
import large_inputs
import peer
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


def main():
    parser = argparse.ArgumentParser(prog="tests/bench/run")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; all by default")
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"no section {unknown[0]}; choose from {', '.join(SECTIONS)}")

    # A collection in the driver would be counted against the server.
    gc.disable()
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(
        f"{model[1] if model else os.uname().machine}, {len(os.sched_getaffinity(0))} cores, "
        f"load {os.getloadavg()[0]:.1f} at the start. The driver adds {ms(driver_floor())} to each reply.\n"
    )
    for name in names:
        with tempfile.TemporaryDirectory(prefix="kafka-config-bench-") as folder:
            SECTIONS[name](Path(folder))


if __name__ == "__main__":
    main()
