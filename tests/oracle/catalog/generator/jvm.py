"""Runs the programs in java/ against one release of a library."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote_plus, unquote_plus

from .fetch import Classpath

SOURCES = Path(__file__).parents[1] / "java"

# The temporary directory is part of a default, and must be the same everywhere.
OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Djava.io.tmpdir=/tmp"]


class Program:
    """Compiled once, against the oldest release that it has to run on."""

    def __init__(self, name: str, oldest: Classpath) -> None:
        self.name = name
        self.classes = tempfile.TemporaryDirectory()
        lint = ["-Xlint:all,-classfile,-path", "-Werror", "-proc:none"]
        sources = [SOURCES / f"{name}.java", SOURCES / "Wire.java"]
        subprocess.run(["javac", *lint, "-cp", self._path(oldest), "-d", self.classes.name, *sources], check=True)

    def _path(self, classpath: Classpath) -> str:
        return os.pathsep.join([self.classes.name, *map(str, classpath.jars())])

    def run(self, classpath: Classpath, *arguments: str, rows: Iterable[Sequence[str]] = ()) -> list[list[str]]:
        request = "".join("\t".join(map(quote_plus, row)) + "\n" for row in rows)
        command = ["java", *OPTIONS, "-cp", self._path(classpath), self.name, *arguments]
        result = subprocess.run(command, input=request, capture_output=True, text=True, check=False)
        if result.returncode:
            raise SystemExit(f"{self.name} failed on {classpath}:\n{result.stderr}")
        return [[unquote_plus(cell) for cell in line.split("\t")] for line in result.stdout.splitlines()]
