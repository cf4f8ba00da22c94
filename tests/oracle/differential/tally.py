"""Counts what was compared, and keeps what disagreed."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from .cases import Case


@dataclass
class Disagreement:
    kind: str
    detail: str
    case: Case


@dataclass
class Tally:
    suite: str
    libraries: str
    counts: Counter[str] = field(default_factory=Counter)
    deliberate: Counter[str] = field(default_factory=Counter)
    disagreements: list[Disagreement] = field(default_factory=list)
    # The names of those that were started.
    fixtures: set[str] = field(default_factory=set)

    def disagree(self, kind: str, detail: str, case: Case) -> None:
        self.disagreements.append(Disagreement(kind, detail, case))

    def __str__(self) -> str:
        counts = ", ".join(f"{count} {name}" for name, count in self.counts.items())
        return f"{self.suite} ({self.libraries}): {counts}; {len(self.disagreements)} disagreements"


def examples(tallies: list[Tally]) -> list[str]:
    """The shortest case of each kind of disagreement."""
    kinds = defaultdict(list)
    for tally in tallies:
        for disagreement in tally.disagreements:
            kinds[disagreement.kind].append((tally, disagreement))
    reports = []
    for kind, found in sorted(kinds.items()):
        tally, shortest = min(found, key=lambda pair: len(str(pair[1].case)))
        place = f"{tally.suite} ({tally.libraries}), {shortest.case.name}"
        reports.append(f"=== {kind}: {len(found)} times, such as {place}\n{shortest.detail}\n{shortest.case}")
    return reports
