"""A case is a folder of files. It is generated, or read from tests/fixtures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[3]
SILENCER = re.compile(r"\bignore(-file)?=\S+")


@dataclass
class Case:
    name: str
    files: dict[str, str]
    # The clients that the files are known to configure. The product may report more.
    roles: list[str] = field(default_factory=list)

    @property
    def is_fixture(self) -> bool:
        return not self.roles

    def write(self, parent: Path) -> None:
        for name, text in self.files.items():
            path = parent / self.name / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())

    def read_back(self, parent: Path) -> "Case":
        folder = parent / self.name
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        return Case(
            self.name, {str(path.relative_to(folder)): path.read_bytes().decode() for path in paths}, self.roles
        )

    def files_alone(self) -> "Case":
        """Without the code, which the probes do not run, and with no finding silenced."""
        kept = {name: text for name, text in self.files.items() if not name.endswith((".java", ".kt"))}
        return Case(self.name, {name: SILENCER.sub("overhead=0s", text) for name, text in kept.items()}, self.roles)

    def __str__(self) -> str:
        return "".join(f">>> {name}\n{text}" for name, text in self.files.items())


def fixtures() -> Iterator[Case]:
    for path in sorted((REPOSITORY / "tests/fixtures").glob("*.txt")):
        content = path.read_bytes().decode().replace("<BOM>", "\ufeff").replace("␣", " ")
        for block in ("\n" + content.removesuffix("\n")).split("\n=== ")[1:]:
            head, *files = block.split("\n>>> ")
            name = re.sub(r"\W+", "-", path.stem + " " + head.partition("\n")[0])
            yield Case(name, {file: text for file, _, text in ((part + "\n").partition("\n") for part in files)})
