"""A monorepo, and how cost grows with size."""

import json
import os
import shutil
import subprocess
from functools import cache

import inputs
from buffer import opened, typical
from command_line import check_cost, cost
from monorepo import generate
from session import OURS
from tables import figure, judged, mb, ms, table, times

MODULES = 1_000
TIME_TARGET = 2
MEMORY_TARGET = 200e6
# "About ten", with room for noise.
GROWTH_TARGET = 12


@cache
def baseline():
    """Builds the program that `check` is compared with."""
    command = "cargo build --quiet --release --locked --package kafka-config-syntax --example read_and_parse"
    command += " --message-format json-render-diagnostics"
    messages = subprocess.run(command.split(), stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return next(path for message in messages if (path := json.loads(message).get("executable")))


def monorepo(folder):
    root = folder / "repository"
    path = generate(root, MODULES)
    # Or the kernel writes the new files out while the clock runs.
    os.sync()
    reading = cost([baseline(), "."], root, 0, f"{MODULES * 5} parsed", runs=5)
    check = check_cost(root, runs=5)
    ratio = check.seconds / reading.seconds
    table(
        f"`check` on {MODULES:,} modules: {MODULES * 5:,} configuration files and {MODULES * 50:,} Java files",
        ["", "Time", "Cores busy", "Peak memory"],
        [
            ["Only reading them and parsing the configuration", ms(reading.seconds), figure(reading.cores), ""],
            ["`check`", ms(check.seconds), figure(check.cores), judged(mb(check.memory), check.memory < MEMORY_TARGET)],
            [f"Ratio (target: at most {TIME_TARGET})", judged(times(ratio), ratio <= TIME_TARGET), "", ""],
        ],
    )

    def editing(label, root, path):
        with opened(OURS, root, path) as buffer:
            early = typical(buffer.edit_to_diagnostics)
            buffer.session.await_idle()
            timings = buffer.start_seconds, early, typical(buffer.edit_to_diagnostics), typical(buffer.edit_then_hover)
            return [label, *map(ms, timings), mb(buffer.session.memory("VmHWM"))]

    alone = inputs.write(folder / "alone/application.yml", path.read_text())
    module = folder / "module"
    table(
        "Editing one of its files (target: as fast as the file alone)",
        ["", "Start", "First edits to diagnostics", "Later edits", "Edit, then hover", "Peak memory"],
        [
            editing("The file alone", alone.parent, alone),
            editing("In its module, with two profile files", module, generate(module, 1)),
            editing("In the monorepo", root, path),
        ],
    )


def one_file(generate_text):
    return lambda root, size: inputs.write(root / "application.yml", generate_text(size))


def scaling(folder):
    # The small sizes are large enough that start-up does not hide the growth.
    dimensions = (
        ("Lines", 5_000, one_file(inputs.spring_yaml)),
        ("Profiles", 50, one_file(inputs.with_profiles)),
        ("Bindings", 100, one_file(inputs.with_bindings)),
        ("Modules", MODULES // 10, generate),
    )

    def measure(create, size):
        root = folder / "project"
        path = create(root, size)
        os.sync()
        check = check_cost(root, runs=5)
        with opened(OURS, root, path) as buffer:
            buffer.session.await_idle()
            edit = typical(buffer.edit_to_diagnostics, runs=11)
            memory = buffer.session.memory("VmHWM")
        shutil.rmtree(root)
        return check.seconds, check.memory, edit, memory

    def growth(show, small, large):
        return judged(f"{show(small)} to {show(large)} ({times(large / small)})", large / small <= GROWTH_TARGET)

    def rows():
        for name, size, create in dimensions:
            cells = map(growth, (ms, mb, ms, mb), measure(create, size), measure(create, size * 10))
            yield [f"{name}, {size:,} to {size * 10:,}", *cells]

    header = ["", "`check` time", "`check` memory", "Edit to diagnostics", "Server memory"]
    table(f"Ten times the input (target: at most {GROWTH_TARGET} times the cost)", header, rows())
