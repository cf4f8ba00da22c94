"""The server alone: awkward files, each kind of request, and a long session."""

from statistics import median, quantiles
from time import sleep

import inputs
from buffer import opened, position, start_seconds, typical
from session import OURS
from tables import judged, mb, ms, table

SHAPES = (
    ("YAML", "application.yml", inputs.spring_yaml),
    (".properties", "application.properties", inputs.spring_properties),
    ("One huge block", "application.yml", inputs.one_block),
    ("Aliases and merge keys", "application.yml", inputs.with_aliases),
    ("Four syntax errors", "application.yml", inputs.broken),
)
REQUEST_P99_TARGET = 0.005
IDLE_SECONDS = 5


def shapes(folder):
    def rows():
        for number, (shape, name, generate) in enumerate(SHAPES):
            for lines in (2_000, 20_000):
                path = inputs.write(folder / f"{number}-{lines}" / name, generate(lines))
                start = start_seconds(OURS, path.parent, path, runs=5)
                with opened(OURS, path.parent, path) as buffer:
                    actions = buffer.edit_to_diagnostics, buffer.edit_then_hover, buffer.new_line_then_hover
                    timings = [ms(typical(action)) for action in actions]
                    yield [shape, f"{lines:,}", ms(start), *timings, mb(buffer.session.memory("VmHWM"))]

    header = [
        "File",
        "Lines",
        "Start",
        "Edit to diagnostics",
        "Edit, then hover",
        "New line, then hover",
        "Peak memory",
    ]
    table("Other kinds of file", header, rows())


def request_params(buffer):
    """Each request's name, method and parameters."""
    finding = buffer.findings()[0]
    whole_file = {"start": position(0, 0), "end": position(buffer.lines, 0)}
    return (
        ("Hover", "hover", {"position": buffer.on_key()}),
        ("Completion", "completion", {"position": buffer.on_key()}),
        ("Code actions", "codeAction", {"range": finding["range"], "context": {"diagnostics": [finding]}}),
        ("Inlay hints", "inlayHint", {"range": whole_file}),
    )


def requests(folder):
    sizes = (100, 2_000)
    rows = {}
    for lines in sizes:
        path = inputs.write(folder / f"{lines}/application.yml", inputs.spring_yaml(lines))
        with opened(OURS, path.parent, path) as buffer:
            samples = {
                name: [buffer.ask(method, buffer.over_budget(), **params) for _ in range(1000)]
                for name, method, params in request_params(buffer)
            }
            samples["Diagnostics"] = [buffer.edit_to_diagnostics() for _ in range(1000)]
        for name, seconds in samples.items():
            p99 = quantiles(seconds, n=100)[-1]
            rows.setdefault(name, [name]).extend([ms(median(seconds)), judged(ms(p99), p99 <= REQUEST_P99_TARGET)])

    header = ["After an edit", *(f"{lines:,} lines, {statistic}" for lines in sizes for statistic in ("median", "p99"))]
    table(f"Requests (target: no p99 over {REQUEST_P99_TARGET * 1000:g} ms)", header, rows.values())


def endurance(folder):
    path = inputs.write(folder / "application.yml", inputs.spring_yaml(100))

    def rows(buffer):
        for edits in range(1, 100_001):
            buffer.edit_to_diagnostics()
            if edits in (1_000, 10_000, 50_000, 100_000):
                yield [f"Resident memory after {edits:,} edits", mb(buffer.session.memory("VmRSS"))]
        sleep(1)
        yield [f"CPU time in {IDLE_SECONDS} idle seconds", ms(buffer.session.cpu_used_in(IDLE_SECONDS))]

    with opened(OURS, folder, path) as buffer:
        table("A long session (target: flat memory, and no CPU when idle)", ["100 lines", "Measured"], rows(buffer))
