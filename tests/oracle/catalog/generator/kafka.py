"""The Java clients' keys, from their ConfigDefs."""

from concurrent.futures import ThreadPoolExecutor

from . import probes
from .fetch import Classpath
from .jvm import Program
from .releases import KAFKA, minor, numbers
from .tables import NONE, ROLES, Definition, Table, flags, hand_kept

CLASSPATHS = {
    release: Classpath((f"org.apache.kafka:kafka-clients:{release}", f"org.apache.kafka:kafka-streams:{release}"))
    for release in KAFKA
}

# Validators that are code rather than data. The recorded verdicts hold these descriptions to the truth.
DESCRIBED = {
    "application.server": "endpoint",
    "auto.offset.reset": "offset-reset latest earliest none",
    "compression.gzip.level": "range 1..9 or -1",
    "share.acknowledgement.mode": "one-of implicit explicit",
    "share.acquire.mode": "any-case batch_optimized record_limit",
    "topology.optimization": "optimizations none all reuse.ktable.source.topics merge.repartition.topics "
    "single.store.self.join",
}

# Where there is no validator yet, the client's constructor applies these.
CHECKED_LATER = {
    "compression.type": "one-of none gzip snappy lz4 zstd",
    "security.protocol": "any-case PLAINTEXT SASL_PLAINTEXT SASL_SSL SSL",
}


def _rule(name: str, default: str, validator: str = "", *settings: str) -> str:
    fields = dict(setting.split("=", 1) for setting in settings)
    words = [word for word in fields.get("validStrings", "").split(",") if word != NONE]
    match validator.removeprefix("org.apache.kafka.common.config.ConfigDef$"):
        case "":
            return CHECKED_LATER.get(name, "")
        case "NonNullValidator":
            return ""
        case "NonEmptyString":
            return "non-empty"
        case "Range":
            return f"range {fields['min']}..{fields['max']}".replace(NONE, "")
        case "ValidString":
            return " ".join(["one-of", *words])
        case "CaseInsensitiveValidString":
            # Kafka keeps these in upper case; the default shows how people write them.
            return " ".join(["any-case", *sorted(word.lower() if default.islower() else word for word in words)])
        case "ValidList" if fields["validString"] == "[]":
            return "distinct-items " + ("0" if fields["isEmptyAllowed"] == "true" else "1")
        case "ListSize":
            return f"max-items {fields['maxSize']}"
    if name not in DESCRIBED:
        raise SystemExit(f"{name} has a validator that needs a description: {validator}")
    return DESCRIBED[name]


def _read_release(program: Program, release: str) -> tuple[Table, list[dict[str, str]]]:
    table: Table = {}
    for role, name, kind, default, deprecated, internal, *validator in program.run(CLASSPATHS[release], "describe"):
        marks = flags(deprecated=deprecated == "true", internal=internal == "true")
        table[name, role] = Definition(kind.lower(), default, _rule(name, default, *validator), marks)
    table = dict(sorted(table.items()))
    questions = [(role, name, text) for (name, role), it in table.items() for text in probes.texts(it)]
    answers = iter(program.run(CLASSPATHS[release], "probe", rows=questions))
    return table, [{text: next(answers)[0] for text in probes.texts(it)} for it in table.values()]


def _add_unlisted(table: Table, release: str) -> None:
    for name, until, kind, marks in hand_kept("unlisted-java.tsv"):
        if not until or numbers(release)[:2] <= numbers(until):
            table.update({(name, role): Definition(kind, NONE, flags=marks) for role in ROLES})


def read() -> tuple[dict[str, Table], str]:
    program = Program("Clients", CLASSPATHS[KAFKA[0]])
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda release: _read_release(program, release), KAFKA))
    tables, verdicts = {}, probes.Verdicts()
    for release, (table, answers) in zip(KAFKA, results, strict=True):
        for ((name, role), definition), answer in zip(table.items(), answers, strict=True):
            verdicts.add(definition, answer, key=name, role=role, version=release)
        _add_unlisted(table, release)
        tables[minor(release)] = table
    return tables, verdicts.jsonl()
