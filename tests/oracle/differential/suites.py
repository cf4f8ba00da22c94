"""Which cases meet which libraries."""

import functools
import random
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from . import readers, runs
from .cases import Case, fixtures
from .clients import Bench
from .generate import binder, connect, layouts, librdkafka
from .generate import plain as plain_files
from .generate.settings import SOUND, Drawer, Settings
from .stacks import Jvm, Librdkafka, Stack, plain, spring
from .tally import Tally

OLDER_KAFKAS = ["2.8.2", "3.0.2", "3.3.2", "3.6.2", "3.7.2", "3.8.1", "4.0.2", "4.1.2", "4.2.2"]
# Boot, kafka-clients and Cloud Stream.
NEWEST = [("3.5.16", "3.9.2", "4.3.0"), ("4.2.0", "4.4.0", "5.1.0")]
OLDER_BOOT = ("3.2.12", "3.6.2")
# Besides each profile alone, every few modules are started with these together.
COMBINATIONS = ["prod,eu", "eu,dev,prod"]
COMBINATION_EVERY = 5


@dataclass(frozen=True)
class Options:
    seed: int
    scale: float
    material: Settings


@functools.cache
def defaults(kafka: str) -> dict[str, dict[str, str | None]]:
    """Every key of each client in this version, by building each from an empty file."""
    with tempfile.TemporaryDirectory() as folder, plain(kafka).probe() as ask:
        Path(folder, "empty").touch()
        clients = ask(runs.request(["empty"], list(SOUND), folder))["clients"]
    # Share consumers exist in 4.0 too, but have no key of their own by which a file shows one.
    has_share = any("share.acknowledgement.mode" in client["values"] for client in clients)
    return {
        each["role"]: each["values"] for each in clients if not each["name"] and (each["role"] != "share" or has_share)
    }


@dataclass(frozen=True)
class ReaderSuite:
    stack: Stack
    count: int
    name: str = "readers"

    def run(self, options: Options, folder: Path) -> Tally:
        rng = random.Random(f"{options.seed} {self.stack}")
        return readers.compare(self.stack, readers.inputs(rng, round(self.count * options.scale)), folder)


@dataclass(frozen=True)
class ClientSuite:
    name: str
    stack: Stack
    plan: runs.Planner
    generate: Callable[[Drawer, str], Case]
    count: int
    takes_fixtures: bool = True

    def run(self, options: Options, folder: Path) -> Tally:
        tally = Tally(self.name, str(self.stack))
        known = defaults(self.stack.kafka) if isinstance(self.stack, Jvm) else {}
        cases = []
        for index in range(max(1, round(self.count * options.scale))):
            # A seed for each case, so that a change to one generator rule moves few of them.
            rng = random.Random(f"{options.seed} {self.name} {self.stack} {index}")
            cases.append(self.generate(Drawer(rng, known, options.material), f"case-{index}"))
        tally.counts["generated configs"] = len(cases)
        with self.stack.probe() as ask:
            bench = Bench(self.stack, self.plan, ask, folder, tally)
            starts = bench.judge("generated", cases, [])
            if self.name == "modules":
                for index, profiles in enumerate(COMBINATIONS):
                    bench.judge(f"combination-{index}", cases[index::COMBINATION_EVERY], ["--profile", profiles])
            if self.name in ("plain", "librdkafka"):
                bench.judge_with_no_version(starts)
            if self.takes_fixtures:
                of_fixtures = bench.judge("fixtures", [fixture.files_alone() for fixture in fixtures()], [])
                tally.fixtures = {start.case.name for start in of_fixtures}
            bench.fix(starts, is_safe=True)
            bench.fix(starts, is_safe=False)
        return tally


def all_suites() -> list[ReaderSuite | ClientSuite]:
    """The slowest first, so that the cores finish together."""
    java, boot = runs.each_file("java", "streams"), runs.each_profile(runs.boot_roles)
    boots = [(spring("BootProbe", "streams", *versions[:2]), 400) for versions in NEWEST]
    boots.append((spring("BootProbe", "streams", *OLDER_BOOT), 120))
    binders = [spring("BinderProbe", "binder", *versions) for versions in NEWEST]
    kafkas = [(kafka, 1000, True) for _, kafka, _ in NEWEST] + [(kafka, 150, False) for kafka in OLDER_KAFKAS]
    natives = [Librdkafka(version) for version in ("2.3.0", "2.16.2")]
    return [
        *(ClientSuite("modules", stack, boot, layouts.module, count * 3 // 4, False) for stack, count in boots),
        *(ClientSuite("boot", stack, boot, layouts.single_file, count * 3 // 2) for stack, count in boots),
        *(ClientSuite("binder", stack, runs.each_profile(runs.bindings), binder.case, 100) for stack in binders),
        *(ClientSuite("plain", plain(kafka), java, plain_files.case, *rest) for kafka, *rest in kafkas),
        *(ClientSuite("librdkafka", stack, runs.each_file("librdkafka"), librdkafka.case, 300) for stack in natives),
        ClientSuite("connect", Jvm("ConnectProbe", "connect", NEWEST[-1][1]), runs.each_sink, connect.case, 200),
        *(ReaderSuite(spring("ReaderProbe", "streams", *versions[:2]), 2500) for versions in NEWEST),
    ]
