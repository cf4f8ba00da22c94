"""Whole commands, from start to exit."""

import resource
import subprocess
import tempfile
from dataclasses import dataclass
from statistics import median
from time import perf_counter

import inputs
from session import BINARY
from tables import mb, ms, table


@dataclass
class Cost:
    seconds: float
    cores: float
    memory: int


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost(command, folder, status, prints, runs, prepare=lambda: None):
    """A first run warms the file cache, gives the peak memory and shows that the command did its job."""
    prepare()
    with tempfile.NamedTemporaryFile("r") as report:
        # A child's peak includes its parent's, so the parent must be small: GNU time, not Python.
        measured = ["/usr/bin/time", "--quiet", "--format=%M", f"--output={report.name}", *command]
        first = subprocess.run(measured, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        memory = int(report.read()) * 1024
    assert first.returncode == status and prints in first.stdout, f"{command} went wrong:\n{first.stdout[-2000:]}"

    samples = []
    cpu = children_cpu_seconds()
    for _ in range(runs):
        prepare()
        started = perf_counter()
        returned = subprocess.call(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        samples.append(perf_counter() - started)
        assert returned == status, f"{command} exited with {returned}"
    return Cost(median(samples), (children_cpu_seconds() - cpu) / sum(samples), memory)


def check_cost(folder, runs):
    return cost([BINARY, "check"], folder, 1, "poll-budget-exceeded", runs)


def commands(folder):
    text = inputs.spring_yaml(2_000)
    inputs.write(folder / "metrics.txt", inputs.metrics(listeners=10, other_series=10_000))
    cases = (
        ("check application.yml", 1, "poll-budget-exceeded"),
        ("check --fix --unsafe-fixes application.yml", 0, ""),
        ("explain application.yml", 0, "max.poll.records"),
        ("explain max.poll.records", 0, "max.poll.records"),
        ("alerts application.yml", 0, "alert:"),
        ("measure metrics.txt", 0, "listener9"),
    )

    def restore():
        inputs.write(folder / "application.yml", text)

    def rows():
        for arguments, status, prints in cases:
            spent = cost([BINARY, *arguments.split()], folder, status, prints, runs=21, prepare=restore)
            yield [f"`{arguments}`", ms(spent.seconds), mb(spent.memory)]

    table("Commands, on 2,000 lines of YAML or 10,000 metric series", ["Command", "Time", "Peak memory"], rows())
