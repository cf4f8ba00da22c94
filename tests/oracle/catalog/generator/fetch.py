"""Brings the libraries into the tool cache, through Maven and pip."""

import hashlib
import os
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ["CATALOG_CACHE"])
DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"

# Large, and not touched while configuration classes load.
UNUSED = ["org.rocksdb", "org.xerial.snappy", "io.netty"]


@dataclass(frozen=True)
class Classpath:
    """Artifacts as `group:artifact:version`; the version may be left to the Boot release."""

    artifacts: tuple[str, ...]
    boot: str | None = None

    @property
    def directory(self) -> Path:
        digest = hashlib.sha256(repr((self, UNUSED)).encode()).hexdigest()[:16]
        return CACHE / "maven" / digest

    def jars(self) -> list[Path]:
        listing = self.directory / "classpath"
        text = listing.read_text() if listing.exists() else ""
        return [Path(jar) for jar in text.split(os.pathsep) if jar]

    def is_resolved(self) -> bool:
        jars = self.jars()
        return bool(jars) and all(jar.exists() for jar in jars)

    def pom(self) -> str:
        body = f"<dependencies>{''.join(map(_dependency, self.artifacts))}</dependencies>"
        if self.boot:
            body += (
                "<dependencyManagement><dependencies><dependency>"
                "<groupId>org.springframework.boot</groupId>"
                f"<artifactId>spring-boot-dependencies</artifactId><version>{self.boot}</version>"
                "<type>pom</type><scope>import</scope>"
                "</dependency></dependencies></dependencyManagement>"
            )
        return _pom(self.directory.name, body)


def _dependency(artifact: str) -> str:
    tags = zip(["groupId", "artifactId", "version"], artifact.split(":"), strict=False)
    exclusions = "".join(
        f"<exclusion><groupId>{group}</groupId><artifactId>*</artifactId></exclusion>" for group in UNUSED
    )
    coordinates = "".join(f"<{tag}>{text}</{tag}>" for tag, text in tags)
    return f"<dependency>{coordinates}<exclusions>{exclusions}</exclusions></dependency>"


def _pom(name: str, body: str) -> str:
    return (
        "<project><modelVersion>4.0.0</modelVersion><groupId>catalog</groupId>"
        f"<artifactId>m{name}</artifactId><version>0</version><packaging>pom</packaging>"
        f"{body}</project>"
    )


def resolve(classpaths: list[Classpath]) -> None:
    """Resolves all that are missing in one Maven run, as the modules of one build."""
    missing = [classpath for classpath in classpaths if not classpath.is_resolved()]
    if not missing:
        return
    for classpath in missing:
        classpath.directory.mkdir(parents=True, exist_ok=True)
        (classpath.directory / "pom.xml").write_text(classpath.pom())
    modules = "".join(f"<module>{classpath.directory.name}</module>" for classpath in missing)
    root = CACHE / "maven" / "pom.xml"
    root.write_text(_pom("all", f"<modules>{modules}</modules>"))
    goal = f"{DEPENDENCY_PLUGIN}:build-classpath"
    subprocess.run(["mvn", "-B", "-q", "-f", root, goal, "-Dmdep.outputFile=classpath"], check=True)


def librdkafka(release: str) -> Path:
    """The shared library inside a confluent-kafka wheel."""
    directory = CACHE / "librdkafka" / release
    if not directory.exists():
        directory.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=directory.parent) as scratch:
            # The wheel is only unpacked, so it need not suit the Python that is running.
            options = "--quiet --no-deps --only-binary=:all: --python-version=3.11".split()
            pip = [sys.executable, "-m", "pip", "download", *options, "--dest", scratch]
            subprocess.run([*pip, f"confluent-kafka=={release}"], check=True)
            unpacked = Path(scratch) / "unpacked"
            with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
                wheel.extractall(unpacked)
            unpacked.rename(directory)
    return next(directory.glob("**/librdkafka*.so*"))
