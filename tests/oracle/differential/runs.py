"""Turns a case into runs: starts of a real application, each paired with what the product says of that start."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from .cases import Case
from .product import Opinion
from .stacks import Json

DEFAULT = "default"
FRAMEWORK_KEY = re.compile(r"^\W*(spring|quarkus|kafka|kafka-streams|mp|micronaut)\.", re.MULTILINE)
STREAMS_BINDER = re.compile(r"cloud\W+stream\b.*(\bstreams\b|kstream)|binder-kafka-streams", re.DOTALL)
LABEL = re.compile(r"(?P<profiles>.*?)(?: \((?P<source_set>\S+) resources\))?")


@dataclass
class Run:
    # The module or file that is started.
    subject: str
    # The product's name for the active profiles.
    label: str
    # A request of probes/oracle/Probe.java, with the folder relative to the case.
    request: Json
    ours: Opinion
    # For test resources: the product does not repeat these findings, so each may or may not hold here.
    inherited: list[Json] = field(default_factory=list)


Planner = Callable[[Case, Opinion], Iterator[Run]]


def request(files: list[str], roles: list[str], folder: str = "", profiles: list[str] | None = None) -> Json:
    wanted = sorted(set(roles))
    return {"folder": folder, "files": files, "roles": wanted, "profiles": profiles or []}


def select(opinion: Opinion, keep: Callable[[Json], bool]) -> Opinion:
    return Opinion(list(filter(keep, opinion.findings)), list(filter(keep, opinion.clients)), opinion.is_told_profiles)


def role_to_build(client: Json) -> str:
    if client["dialect"] == "streams":
        return "streams"
    is_share = any(key.startswith("share.") and value["line"] for key, value in client["settings"].items())
    return "share" if is_share and client["dialect"] == "java" and client["role"] == "consumer" else client["role"]


def each_file(*dialects: str) -> Planner:
    def plan(case: Case, opinion: Opinion) -> Iterator[Run]:
        for name, text in case.files.items():
            ours = select(opinion, lambda item, name=name: item["path"] == name)
            roles = case.roles + [role_to_build(client) for client in ours.clients if client["dialect"] in dialects]
            if roles and not name.endswith((".yml", ".yaml")) and not FRAMEWORK_KEY.search(text):
                yield Run(name, DEFAULT, request([name], roles), ours)

    return plan


def is_test(label: str) -> bool:
    return label.endswith(" resources)")


def module_of(path: str) -> str:
    module, sources, _ = f"/{path}".partition("/src/")
    return module[1:] if sources else str(PurePosixPath(path).parent).removesuffix("config").strip("./")


def each_profile(roles_of: Callable[[Json], list[str]]) -> Planner:
    def plan(case: Case, opinion: Opinion) -> Iterator[Run]:
        names = {name: PurePosixPath(name).name for name in case.files}
        # No probe has Spring Cloud's bootstrap phase, or the binder for Kafka Streams.
        if any(name.startswith("bootstrap") for name in names.values()) or STREAMS_BINDER.search(str(case)):
            return
        loaded = [
            path for path, name in names.items() if name.startswith("application") and "spring" in case.files[path]
        ]
        modules = sorted({module_of(path) for path in loaded})
        for module in modules:
            whole = select(opinion, lambda item, module=module: len(modules) == 1 or module_of(item["path"]) == module)
            labels = [label for item in whole.clients + whole.findings for label in item["profiles"]]
            is_only_tests = whole.clients and all("src/test/" in client["path"] for client in whole.clients)
            labels = labels or [f"{DEFAULT} (test resources)" if is_only_tests else DEFAULT]
            for label in dict.fromkeys(labels):
                ours = select(whole, lambda item, label=label: not item["profiles"] or label in item["profiles"])
                # The product lists first what runs when nobody picks a profile, unless that has no client.
                is_unpicked = label == labels[0] and (label == DEFAULT or not case.is_fixture)
                is_unpicked |= label.startswith(f"{DEFAULT} (")
                if roles := case.roles + [role for client in ours.clients for role in roles_of(client)]:
                    picks = opinion.is_told_profiles or not is_unpicked
                    inherited = [
                        each for each in whole.findings if is_test(label) and not any(map(is_test, each["profiles"]))
                    ]
                    yield Run(module, label, boot_request(case, module, label, roles, picks), ours, inherited)

    return plan


def boot_request(case: Case, module: str, label: str, roles: list[str], picks_profiles: bool) -> Json:
    parts = LABEL.fullmatch(label)
    assert parts
    has_sources = any(name.startswith(f"{module}/src/".lstrip("/")) for name in case.files)
    roots = [f"src/{name}/resources" for name in (parts["source_set"], "main") if name] if has_sources else [""]
    return request(roots, roles, module, parts["profiles"].split(",") if picks_profiles else [])


def boot_roles(client: Json) -> list[str]:
    return [role_to_build(client)] if client["dialect"] in ("spring", "streams") else []


def bindings(client: Json) -> list[str]:
    is_binding = client["dialect"] == "cloud-stream" and client["role"] == "consumer"
    return [client["name"] or "any-in-0"] if is_binding else []


def each_sink(case: Case, opinion: Opinion) -> Iterator[Run]:
    workers = [name for name, text in case.files.items() if "key.converter" in text and "connector.class" not in text]
    sinks = [name for name, text in case.files.items() if "SinkConnector" in text]
    for sink in sinks:
        for worker in workers if len(workers) == 1 else []:
            ours = select(opinion, lambda item, files=(worker, sink): item["path"] in files)
            yield Run(sink, DEFAULT, request([worker, sink], ["consumer"]), ours)
