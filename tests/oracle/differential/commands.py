"""Runs other programs."""

import subprocess
from collections.abc import Container, Sequence
from pathlib import Path

PATIENCE_SECONDS = 900


def run(command: Sequence[str | Path], folder: Path | None = None, statuses: Container[int] = (0,)) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=PATIENCE_SECONDS)
    if done.returncode not in statuses:
        output = done.stdout[-2000:] + done.stderr[-2000:]
        raise RuntimeError(f"{command[0]} failed with status {done.returncode}:\n{output}")
    return done.stdout
