"""Spring Boot applications: one file, or a whole module."""

import random

from ..cases import Case
from . import writers
from .settings import Drawer
from .spring import ROLES, Speller, without_ties
from .writers import Entries

MAIN = "src/main/resources/"
TEST = "src/test/resources/"
POM = "<project><modelVersion>4.0.0</modelVersion><artifactId>billing</artifactId></project>\n"
PROFILES = ["dev", "prod", "eu"]
EXPRESSIONS = [
    *PROFILES,
    *PROFILES,
    "default",
    "!prod",
    "prod & eu",
    "dev | eu",
    "dev,prod",
    "prod & !eu",
    "(dev | prod) & eu",
]
SWITCHES: list[Entries] = [
    [("spring.profiles.active", "prod")],
    [("spring.profiles.active", "eu, dev")],
    [("spring.profiles.active", ["prod", "eu"])],
    [("spring.profiles.active", "${STAGE:dev}")],
    [("spring.profiles.include", "eu")],
    [("spring.profiles.default", "dev")],
    [("spring.profiles.group.prod", "eu")],
    [("spring.profiles.group.live", ["prod", "eu"])],
    [("spring.profiles.group.live", "eu,prod"), ("spring.profiles.active", "live")],
]
ON_PROFILE = "spring.config.activate.on-profile"


def extension(rng: random.Random) -> str:
    return rng.choice([".yml", ".yml", ".yaml", ".properties", ".properties"])


class Application:
    """Collects documents by file, and writes them once every placeholder has a definition."""

    def __init__(self, drawer: Drawer, root: str) -> None:
        self.drawer, self.rng, self.speller = drawer, drawer.rng, Speller(drawer)
        self.roles = self.rng.choice(ROLES)
        self.files: dict[str, list[Entries]] = {}
        self.base_name = f"{root}application{extension(self.rng)}"
        self.base = self.add(self.base_name, self.speller.anchors(self.roles), most=5)

    def add(self, name: str, entries: Entries | None = None, most: int = 3) -> Entries:
        document = list(entries or [])
        for role in self.roles:
            document += self.speller.entries(role, self.drawer.sound(role, most))
            if self.rng.random() < 0.4:
                document += self.speller.entries(role, self.drawer.sound(role, most))
        self.files.setdefault(name, []).append(document)
        return document

    def add_profile_documents(self, name: str, count: int) -> None:
        for _ in range(count):
            self.add(name, [(ON_PROFILE, self.rng.choice(EXPRESSIONS))] if self.rng.random() < 0.85 else [])

    def add_trial(self) -> None:
        document = self.rng.choice([document for documents in self.files.values() for document in documents])
        role = self.rng.choice(self.roles)
        if role == "consumer" and self.rng.random() < 0.15:
            document += self.speller.listener_trial()
        else:
            document += self.speller.entries(role, self.drawer.trial(role))

    def case(self, name: str, homes: list[Entries], others: dict[str, str]) -> Case:
        """`homes` are the documents that every run loads. A definition may be overridden in any other."""
        documents = [document for documents in self.files.values() for document in documents]
        for key, value in self.speller.definitions:
            for home in homes:
                home.append((key, value))
            if str(value).isdigit() and self.rng.random() < 0.4:
                self.rng.choice(documents).append((key, f"{value}0"))
        texts = {
            file: writers.file(self.rng, file, [without_ties(document) for document in documents])
            for file, documents in self.files.items()
        }
        return Case(name, others | texts, self.roles)


def single_file(drawer: Drawer, name: str) -> Case:
    application = Application(drawer, "")
    application.add_profile_documents(application.base_name, drawer.rng.choice([0, 0, 0, 1, 2]))
    if drawer.rng.random() < 0.7:
        application.add_trial()
    return application.case(name, [application.base], {})


def module(drawer: Drawer, name: str) -> Case:
    rng = drawer.rng
    application = Application(drawer, MAIN)
    homes = [application.base]
    application.add_profile_documents(application.base_name, rng.choice([0, 0, 1, 2]))
    for _ in range(rng.randint(1, 4)):
        folder = rng.choice([MAIN] * 6 + [f"{MAIN}config/"] * 2 + ["config/", ""])
        suffix = rng.choice(["", "", "-default", *(f"-{profile}" for profile in PROFILES * 2)])
        application.add(f"{folder}application{suffix}{extension(rng)}")
    if rng.random() < 0.3:
        add_imports(application)
    if rng.random() < 0.45:
        application.base += rng.choice(SWITCHES)
    if rng.random() < 0.05:
        rng.choice(list(application.files.values()))[-1] += rng.choice([*SWITCHES, [("spring.profiles", "dev")]])
    if rng.random() < 0.2:
        homes.append(
            application.add(f"{TEST}application{extension(rng)}", application.speller.anchors(application.roles))
        )
        if rng.random() < 0.4:
            application.add(f"{TEST}application-{rng.choice(PROFILES)}{extension(rng)}")
    if rng.random() < 0.35:
        application.add_trial()
    return application.case(name, homes, {"pom.xml": POM})


def add_imports(application: Application) -> None:
    rng = application.rng
    importer = rng.choice(
        [document for name, file in application.files.items() if name == application.base_name for document in file]
    )
    locations = []
    for stem in rng.sample(["kafka", "shared/tuning"], rng.randint(1, 2)):
        suffix = extension(rng)
        folder, prefix = rng.choice([(MAIN, "classpath:"), (MAIN, "optional:classpath:/"), (MAIN, ""), ("", "file:./")])
        imported = application.add(folder + stem + suffix)
        locations.append(prefix + stem + suffix)
        if rng.random() < 0.3:
            application.add(f"{folder}{stem}-{rng.choice(PROFILES)}{suffix}")
        if rng.random() < 0.2:
            imported.append(("spring.config.import", f"classpath:nested{suffix}"))
            application.add(f"{MAIN}nested{suffix}")
    if rng.random() < 0.3:
        locations.append("optional:classpath:absent.yml")
    importer.append(("spring.config.import", locations if rng.random() < 0.5 else ",".join(locations)))
