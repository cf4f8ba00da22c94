"""Every disagreement that is meant, with its reason. docs/oracle.md repeats the list."""

import re

from .cases import Case
from .runs import Run
from .stacks import Json

TOKEN = re.compile(r"\$\{.*}|@[\w.-]+@|\{\{.*}}")

ENCODING = "raw UTF-8 in .properties is read as the editor shows it; Java reads ISO-8859-1"
TRIMMED_KEY = "Spring trims escaped blanks off a key and drops an empty key; we follow Java"
BUILD_TOKEN = "a build token such as @name@ is read, since the build replaces it before Spring sees the file"
FROM_ELSEWHERE = (
    "a missing Kerberos service name or key store password is a warning, as it may come from outside the file"
)
# By a pattern in the file.
ODD_TEXT = {
    r"(?m)(^|\r)[#!]--- +(\r\n?|\n)([#!]---|[ \t])": "Boot versions differ on what follows `#--- ` with a blank",
    r"(?m)(^|\r)[ \t]*\\(\r|$)": "Java and Spring differ on a line that holds only a backslash; we follow Java",
    r"\\(\r\n?|\n){2}#.*\\": "Boot 3.5 continues a comment that follows an empty continuation; we follow Java",
    r"(?m)(^|\r) *\? ": "a YAML key that is itself a collection keeps its own text as its name",
    r"!!bool (?!yes\s)": "`!!bool` before a word that is no boolean gives the word, not null",
}
# By a pattern in SnakeYAML's or Spring's message.
REFUSED_TEXT = {
    r"cannot be cast to class java.lang.String": "only Spring refuses a key that is no string below a list item",
    r"Global tag is not allowed|while scanning a tag|!\S* \|": "an unknown `!!` tag, or a block's tag, is passed over",
    r"tag:yaml.org,2002:merge": "`<<` as a value is read as text",
    r"while scanning an (anchor|alias)": "SnakeYAML versions differ on the characters of an anchor's name",
    r"while scanning a directive": "a first key that starts with `%` is read as a key",
}
SWITCH = re.compile(r"profiles(\.|:\s+)(active|default|group|include)")
BLANK_SERVERS_OR_GROUP = (
    r"group.id should not be an empty|No group.id found"
    r"|No resolvable bootstrap urls|You must set either bootstrap|'bootstrap.servers' (values )?must not be empty"
)
NUMBERED = {"group.instance.id": "-1", "transactional.id": "0"}
UNLISTED = {
    "streams": (
        "allow.auto.create.topics",
        "bootstrap.resolve.timeout.ms",
        "group.protocol",
        "internal.leave.group.on.close",
        "internal.throw.on.fetch.stable.offset.unsupported",
    ),
    "spring": ("transactional.id", "enable.idempotence"),
    "connect": ("bootstrap.resolve.timeout.ms", "bootstrap.servers", "key.deserializer", "value.deserializer"),
}


def first_match(reasons: dict[str, str], text: str) -> str | None:
    return next((reason for pattern, reason in reasons.items() if re.search(pattern, text)), None)


def in_text(text: str) -> str | None:
    return first_match(ODD_TEXT, text)


def in_refused_file(refusal: str, has_token: bool) -> str | None:
    return BUILD_TOKEN if has_token else first_match(REFUSED_TEXT, refusal)


def is_blank(run: Run, *keys: str) -> bool:
    settings = [client["settings"][key] for client in run.ours.clients for key in keys if key in client["settings"]]
    return any(setting["line"] and not setting["value"] for setting in settings)


def line_of(case: Case, setting: Json) -> str:
    return case.files[setting["path"].partition("/")[2]].splitlines()[setting["line"] - 1] if setting["path"] else ""


def in_case(case: Case) -> str | None:
    """Why a case is not compared at all."""
    documents = [document for text in case.files.values() for document in re.split(r"(?m)^#?---\s*$", text)]
    if any("on-profile" in document and SWITCH.search(document) for document in documents):
        return "a profile switch in an `on-profile` document is passed over; Boot refuses it, or obeys it in every run"
    if any(re.match(r"\ufeffpartition.assignment.strategy\W+(range|cooperative)", text) for text in documents):
        return "an assignor's short name makes a file librdkafka's even where a byte-order mark hides it from Java"
    return None


def in_silence(case: Case, run: Run, refusal: Json) -> str | None:
    """Why a refused start gets no error."""
    message = refusal["message"]
    warned = {each["rule"] for each in run.ours.findings + run.inherited if each["severity"] == "warning"}
    is_librdkafka = any(client["dialect"] == "librdkafka" for client in run.ours.clients)
    if case.is_fixture and (TOKEN.search(message) or "'@' that cannot start" in message):
        return "the value is a placeholder or build token, to be filled in where we cannot see"
    if re.search(BLANK_SERVERS_OR_GROUP, message) and is_blank(run, "bootstrap.servers", "group.id"):
        return "a blank server list or group id is taken to be filled in by code"
    if re.search(r"boot.kafka.autoconfigure.KafkaProperties\n.*No setter found", message):
        return "Boot 4.2 alone refuses an empty `spring.kafka.producer` beside keys below it"
    if re.search("Set binder bootstrap servers|at the binding level", message) and "invalid-server-list" in warned:
        return "`bootstrap.servers` in a binder's or binding's map is a warning, as the binder's version is not known"
    if re.search(r"IllegalStateException: java.lang.ClassNotFoundException: \S+ \n", message):
        return "Boot 3.5's container refuses a blank after a deserializer's name, which Kafka itself trims"
    if re.search(r"'spring.profiles' imported from location '[^']*application-\w+\.", message):
        return "the old `spring.profiles` key in a profile's own file stops Boot 3 and later, and is not reported"
    if "in either JAAS or Kafka config" in message and "invalid-jaas" in warned:
        return FROM_ELSEWHERE
    if "key store password is not specified" in message and "ssl-conflict" in warned:
        return FROM_ELSEWHERE
    if is_librdkafka and re.search(r"Invalid value smallest|Exception: (range|cooperative-sticky)$", message):
        return "a file with no Java-only key and a value that only librdkafka takes is judged as librdkafka's"
    if "No such configuration property" in message and ("ignored-key" in warned or '"acme.' in message):
        return "a key that librdkafka lacks is at most a warning, as the program may take it out first"
    return None


def in_error(error: Json, run: Run) -> str | None:
    """Why a start that succeeds gets an error."""
    if error["rule"] == "limits-conflict" and "buffer.memory is" in error["message"]:
        return "a producer whose `buffer.memory` is under `batch.size` is built, and then fails every send"
    is_first_share = "share" in run.request["roles"] and "Assumes Kafka 4.1," in str(run.ours.clients)
    if is_first_share and error["rule"] in ("ssl-conflict", "invalid-jaas"):
        return "the share consumer of Kafka 4.1 meets bad SSL or JAAS settings on its own thread, after the constructor"
    return None


def in_setting(case: Case, dialect: str, key: str, setting: Json | None, given: str | None) -> str | None:
    """Why `explain` lacks a value or gives another."""
    if setting is None and key in UNLISTED.get(dialect, ()):
        return "what Spring, Streams or Connect set for their own use is not listed"
    if key.endswith(".location") and setting and setting["value"] == f"file:{given}":
        return "Boot turns a store's `file:` address into a path; we show what is written"
    if key == "bootstrap.servers" and dialect == "cloud-stream" and setting:
        if given == f"{setting['value']}:9092":
            return "the binder adds its default port to `brokers`; we show what is written"
        if re.search(r"(bootstrap\.|^ *)servers", line_of(case, setting)):
            return "the binder passes over `bootstrap.servers` in a map; we show the map's"
    if dialect == "streams" and key in ("application.id", "group.id") and given == "from-code":
        return "under `@EnableKafkaStreams` the application's name beats a map's `application.id`; we show the map's"
    if setting and key in NUMBERED and given == f"{setting['value']}{NUMBERED[key]}":
        return "Streams numbers `group.instance.id`, and Spring `transactional.id`; we show what is written"
    return None
