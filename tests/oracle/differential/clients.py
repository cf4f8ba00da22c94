"""Puts one batch of cases before the product and one set of real libraries."""

from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from . import compare, deliberate, fixes, product
from .cases import Case
from .compare import Start
from .runs import Planner, Run
from .stacks import Ask, Stack
from .tally import Tally

# Nearly every consumer gets an unsafe fix, and each costs more real starts.
UNSAFE_FIX_EVERY = 4


@dataclass
class Bench:
    stack: Stack
    plan: Planner
    ask: Ask
    folder: Path
    tally: Tally

    def write(self, name: str, cases: list[Case]) -> Path:
        folder = self.folder / name
        folder.mkdir(parents=True)
        for case in cases:
            case.write(folder)
        return folder

    def start(self, case: Case, run: Run, folder: Path) -> Start:
        return Start(case, run, self.ask(run.request | {"folder": str(folder / case.name / run.request["folder"])}))

    def judge(self, name: str, cases: list[Case], flags: list[str]) -> list[Start]:
        folder = self.write(name, cases)
        opinions = product.opinions(folder, self.stack.flags + flags)
        all_starts = []
        for case in cases:
            if reason := deliberate.in_case(case):
                self.tally.deliberate[reason] += 1
                continue
            starts = [self.start(case, run, folder) for run in self.plan(case, opinions[case.name])]
            # The probes build no client that would call a login server.
            starts = [start for start in starts if not start.refusal or start.refusal["stage"] != "not built"]
            all_starts += starts
            for _, of_subject in groupby(starts, key=lambda start: start.run.subject):
                compare.verdicts(list(of_subject), self.tally)
            for start in starts:
                if not start.refusal and not start.errors:
                    compare.settings(start, self.tally)
                    compare.budget(start, self.tally)
        return all_starts

    def judge_with_no_version(self, starts: list[Start]) -> None:
        """An error must then hold on every version, and so on this one."""
        sound = {start.case.name: start for start in starts if not start.refusal and not start.errors}
        folder = self.write("no-version", [start.case for start in sound.values()])
        for name, opinion in product.opinions(folder, []).items():
            start = sound[name]
            for error in replace(start, run=replace(start.run, ours=opinion)).errors:
                self.tally.disagree(f"false error with no version: {error['rule']}", error["message"], start.case)

    def fix(self, starts: list[Start], is_safe: bool) -> None:
        by_case = [list(group) for _, group in groupby(starts, key=lambda start: start.case.name)]
        sound = [group for group in by_case if not any(start.refusal or start.errors for start in group)]
        chosen = sound if is_safe else sound[::UNSAFE_FIX_EVERY]
        folder = self.write("safe-fixes" if is_safe else "unsafe-fixes", [group[0].case for group in chosen])
        product.ask(folder, "check", "--fix", *([] if is_safe else ["--unsafe-fixes"]), *self.stack.flags)
        for group in chosen:
            fixed = group[0].case.read_back(folder)
            for before in group if fixed.files != group[0].case.files else []:
                fixes.compare(before, self.start(fixed, before.run, folder), is_safe, self.tally)
