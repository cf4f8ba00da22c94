"""Asks the product about a folder of cases, through its command line."""

import json
import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from .commands import run
from .stacks import Json

# The generators draw batch sizes on both sides of this budget's limits.
P99_MS = 700
SAFETY_FACTOR = 2
BUDGET = ["--p99", f"{P99_MS}ms", "--safety-factor", str(SAFETY_FACTOR), "--overhead", "0s"]


@dataclass
class Opinion:
    """Paths in it are relative to its case."""

    findings: list[Json] = field(default_factory=list)
    clients: list[Json] = field(default_factory=list)
    # Whether it was asked about one combination of profiles, rather than left to find them.
    is_told_profiles: bool = False


def ask(folder: Path, *arguments: str) -> Json:
    command = [os.environ["KAFKA_CONFIG_LSP"], *arguments, "--format", "json", *BUDGET, "."]
    return json.loads(run(command, folder, statuses=(0, 1)))


def opinions(folder: Path, flags: list[str]) -> dict[str, Opinion]:
    by_case: dict[str, Opinion] = defaultdict(lambda: Opinion(is_told_profiles="--profile" in flags))
    for command, kind in (("check", "findings"), ("explain", "clients")):
        for item in ask(folder, command, *flags)[kind]:
            case, _, path = item["path"].partition("/")
            getattr(by_case[case], kind).append(item | {"path": path})
    return by_case
