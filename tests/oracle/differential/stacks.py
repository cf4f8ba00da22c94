"""The real libraries: installs each set, starts a probe on it and asks it questions."""

import hashlib
import json
import os
import select
import subprocess
import sys
import tempfile
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE
from typing import IO, Any

from .commands import PATIENCE_SECONDS, run
from .environment import VALUE, VARIABLE

PROBES = Path(__file__).resolve().parent.parent / "probes"
CACHE = Path(os.environ["ORACLE_CACHE"])
# Short runs on few cores are fastest with the simple compiler and collector.
JVM_FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx2g"]

Json = dict[str, Any]
Ask = Callable[[Json], Json]

_installing = threading.Lock()


def minor(version: str) -> str:
    return ".".join(version.split(".")[:2])


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _exchange(probe: "subprocess.Popen[str]", log: IO[str], request: Json) -> Json:
    assert probe.stdin and probe.stdout
    print(json.dumps(request), file=probe.stdin, flush=True)
    if select.select([probe.stdout], [], [], PATIENCE_SECONDS)[0] and (answer := probe.stdout.readline()):
        return json.loads(answer)
    probe.kill()
    log.seek(0)
    raise RuntimeError(f"the probe gave no answer to {request}:\n{log.read()[-4000:]}")


def _install_once(folder: Path, command: list[str | Path]) -> None:
    if not (folder / "installed").exists():
        folder.mkdir(parents=True, exist_ok=True)
        run(command)
        (folder / "installed").touch()


class Stack(ABC):
    """A probe and the versions that it runs on."""

    @property
    @abstractmethod
    def flags(self) -> list[str]:
        """Tells the product these versions."""

    @abstractmethod
    def command(self, scratch: Path) -> list[str]:
        """Installs the libraries, and gives the command that starts the probe."""

    @contextmanager
    def probe(self) -> Iterator[Ask]:
        with tempfile.TemporaryDirectory() as scratch, Path(scratch, "log").open("w+") as log:
            with _installing:
                command = self.command(Path(scratch))
            # Spring would read settings from any other variable.
            variables = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
            variables |= {VARIABLE: VALUE, "LC_ALL": "C.UTF-8"}
            streams = {"stdin": PIPE, "stdout": PIPE, "stderr": log}
            with subprocess.Popen(command, cwd=scratch, env=variables, encoding="utf-8", **streams) as probe:
                yield lambda request: _exchange(probe, log, request)


@dataclass(frozen=True)
class Jvm(Stack):
    main: str
    # Those of probes/pom.xml.
    profiles: str
    kafka: str
    boot: str | None = None
    binder: str | None = None

    def __str__(self) -> str:
        parts = (("Cloud Stream", self.binder), ("Boot", self.boot), ("Kafka", self.kafka))
        return ", ".join(f"{name} {version}" for name, version in parts if version)

    @property
    def flags(self) -> list[str]:
        return ["--kafka", minor(self.kafka), *(["--boot", minor(self.boot)] if self.boot else [])]

    def command(self, scratch: Path) -> list[str]:
        # With a hosts file of its own, Java never asks a name server.
        (scratch / "hosts").write_text("127.0.0.1 localhost\n")
        places = [f"-Djdk.net.hosts.file={scratch}/hosts", f"-Djava.io.tmpdir={scratch}"]
        return ["java", *JVM_FLAGS, *places, "-cp", self._compile(self._libraries()), f"oracle.{self.main}"]

    def _libraries(self) -> str:
        versions = {"kafka": self.kafka, "boot": self.boot, "binder": self.binder}
        options = [f"-P{self.profiles}", *(f"-D{name}.version={value}" for name, value in versions.items() if value)]
        pom = PROBES / "pom.xml"
        listing = CACHE / f"{digest([pom.read_bytes(), *map(str.encode, options)])}.classpath"
        if not listing.exists() or not all(Path(jar).exists() for jar in listing.read_text().split(os.pathsep)):
            run(["mvn", "-q", "-B", "-f", pom, *options, "dependency:build-classpath", f"-Dmdep.outputFile={listing}"])
        return listing.read_text()

    def _compile(self, libraries: str) -> str:
        sources = [source.read_bytes() for source in sorted(PROBES.glob("oracle/*.java"))]
        classes = CACHE / digest([libraries.encode(), self.main.encode(), *sources])
        # "path" and "classfile" are about the libraries' own manifests and optional annotations.
        javac = ["javac", "-J-XX:TieredStopAtLevel=1", "-Xlint:all,-path,-classfile", "-Werror", "-proc:none"]
        main = PROBES / "oracle" / f"{self.main}.java"
        _install_once(classes, [*javac, "-cp", libraries, "-sourcepath", PROBES, "-d", classes, main])
        return f"{classes}{os.pathsep}{libraries}"


@dataclass(frozen=True)
class Librdkafka(Stack):
    # Of confluent-kafka, which bundles the librdkafka of the same minor.
    version: str

    def __str__(self) -> str:
        return f"confluent-kafka {self.version}"

    @property
    def flags(self) -> list[str]:
        return ["--kafka", minor(self.version)]

    def command(self, scratch: Path) -> list[str]:
        packages = CACHE / f"confluent-kafka-{self.version}-{sys.implementation.cache_tag}"
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--upgrade"]
        _install_once(packages, [*pip, "--target", packages, f"confluent-kafka=={self.version}"])
        return ["env", f"PYTHONPATH={packages}", sys.executable, str(PROBES / "librdkafka.py")]


def plain(kafka: str) -> Jvm:
    return Jvm("PlainProbe", "streams", kafka)


def spring(main: str, profile: str, boot: str, kafka: str, binder: str | None = None) -> Jvm:
    profiles = ["boot", profile] if boot.startswith("3.") else ["boot", "boot-kafka", profile]
    return Jvm(main, ",".join(profiles), kafka, boot, binder)
