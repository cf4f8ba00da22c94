"""Our server beside yaml-language-server, on the same files with the same messages."""

import json
import os
from pathlib import Path

from buffer import opened, start_seconds, typical
from inputs import LARGEST_BATCH, POSITIONS, spring_yaml, write
from session import OURS, Server
from tables import judged, mb, ms, table, times

SIZES = (100, 2_000, 20_000)
# Name, format, and how many times better than the peer we aim to be at each size.
MEASURES = (
    ("Start to first diagnostics", ms, (50, 50, 25)),
    ("Edit to diagnostics", ms, (100, 100, 50)),
    ("Edit, then hover", ms, (5, 30, 50)),
    ("Peak memory", mb, (8, 10, 10)),
)


def schema():
    """The Kafka block's keys, with a limit that the batch size breaks, so that the peer reports the same line."""

    def mapping(members):
        return {"type": "object", "properties": members}

    def scalars(*names):
        return {name: {"type": ["string", "integer", "boolean"], "description": f"Sets {name}."} for name in names}

    consumer = {
        **scalars("group-id", "auto-offset-reset", "enable-auto-commit"),
        "max-poll-records": {"type": "integer", "maximum": LARGEST_BATCH, "description": "Records in one poll."},
        "properties": mapping(scalars("max.poll.interval.ms", "session.timeout.ms", "heartbeat.interval.ms")),
    }
    kafka = {
        **scalars("bootstrap-servers"),
        "consumer": mapping(consumer),
        "producer": mapping(scalars("acks", "compression-type")),
        "listener": mapping(scalars("ack-mode")),
    }
    return mapping({"spring": mapping({"kafka": mapping(kafka)})})


def measure(server, path, starts, edits):
    """One figure for each of MEASURES."""
    start = start_seconds(server, path.parent, path, starts)
    with opened(server, path.parent, path) as buffer:
        edit = typical(buffer.edit_to_diagnostics, edits)
        hover = typical(buffer.edit_then_hover, edits)
        return start, edit, hover, buffer.session.memory("VmHWM")


def compare(folder):
    package = Path(os.environ["PEER_PACKAGE"])
    version = json.loads((package / "package.json").read_text())["version"]
    settings = {
        "schemas": {write(folder / "schema.json", json.dumps(schema())).as_uri(): "application.yml"},
        "schemaStore": {"enable": False},
        "kubernetesCRDStore": {"enable": False},
        "validate": True,
        "hover": True,
    }
    peer = Server([os.environ["PEER_NODE"], str(package / "bin/yaml-language-server"), "--stdio"], {"yaml": settings})

    results = {}
    for lines in SIZES:
        for where in POSITIONS:
            path = write(folder / f"{lines}-{where}/application.yml", spring_yaml(lines, where))
            # The peer gets fewer runs only because each takes so long.
            ours, theirs = measure(OURS, path, starts=11, edits=21), measure(peer, path, starts=3, edits=5)
            for (name, _, _), *pair in zip(MEASURES, ours, theirs, strict=True):
                results.setdefault((name, lines), []).append(pair)

    ratios, figures = [], []
    for name, show, targets in MEASURES:
        worst = [min(results[name, lines], key=lambda pair: pair[1] / pair[0]) for lines in SIZES]
        cells = [
            judged(f"{times(theirs / ours)} (target {target})", theirs / ours >= target)
            for (ours, theirs), target in zip(worst, targets, strict=True)
        ]
        ratios.append([name, *cells])
        figures.append([name, *(f"{show(ours)} / {show(theirs)}" for ours, theirs in worst)])

    sizes = [f"{lines:,} lines" for lines in SIZES]
    table(f"Times better than yaml-language-server {version}", ["Worst of top, middle and end", *sizes], ratios)
    print("The peer waits 200 ms on purpose before it validates, and its edit to diagnostics includes that wait.\n")
    table("The figures behind those ratios", ["Ours / the peer's", *sizes], figures)
