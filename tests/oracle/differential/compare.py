"""Sets what the product says of one run against what the real libraries did."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from . import deliberate
from .cases import Case
from .environment import VALUE
from .product import P99_MS
from .runs import Run, is_test
from .stacks import Json
from .tally import Tally

RECORDS, INTERVAL = "max.poll.records", "max.poll.interval.ms"
# The product says where these are set, and never what to.
SECRET = re.compile(r"password|jaas|secret|token|credential|certificate|user\.info|\.key$")
SUPPLIED = ("bootstrap.servers", "sasl.jaas.config")
STAND_INS = ("task", "anonymous")
# These errors are about our own settings, or about a client that starts and fails later.
NOT_ABOUT_START = ("poll-budget-exceeded", "invalid-directive")


@dataclass
class Start:
    """A run, and how it really went."""

    case: Case
    run: Run
    real: Json

    @property
    def refusal(self) -> Json | None:
        refusals = [self.real["refusal"], *(client["refusal"] for client in self.real["clients"])]
        return next(filter(None, refusals), None)

    @property
    def errors(self) -> list[Json]:
        return start_errors(self.run.ours.findings)

    def pairs(self) -> Iterator[tuple[Json | None, Json]]:
        """Each real client, with ours."""
        for real in self.real["clients"]:
            yield next((ours for ours in self.run.ours.clients if is_same_client(ours, real)), None), real


def start_errors(findings: list[Json]) -> list[Json]:
    return [each for each in findings if each["severity"] == "error" and each["rule"] not in NOT_ABOUT_START]


def is_over_budget(findings: list[Json]) -> bool:
    return any(finding["rule"] == "poll-budget-exceeded" for finding in findings)


def is_same_client(ours: Json, real: Json) -> bool:
    if ours["role"] != real["role"].replace("share", "consumer"):
        return False
    if ours["dialect"] == "streams":
        return "streams" in (real["role"], real["name"])
    if ours["dialect"] == "cloud-stream":
        return real["name"] is not None and ours["name"] in (None, real["name"])
    if ours["dialect"] == "connect":
        return ours["name"] is not None
    return real["name"] is None and ours["dialect"] in ("java", "spring", "librdkafka")


def cause(refusal: Json) -> str:
    """The innermost message without its particulars, to group by."""
    causes = [line for line in refusal["message"].split("\n") if re.match(r"[\w.$]+(Exception|Error)\b", line)]
    words = (causes or [refusal["message"]])[-1].split(": ", 1)[-1].partition("[[")[0].partition("\n")[0].strip()
    return re.sub(r"""Invalid value .* for configuration [\w.]+|'[^']*'|"[^"]*"|-?\d+""", "_", words)[:90]


def verdicts(starts: list[Start], tally: Tally) -> None:
    """An error must mean a refusal, and a refusal an error. `starts` are all the runs of one subject."""
    any_refused = any(start.refusal for start in starts)
    for start in starts:
        refusal, where = start.refusal, f"profile {start.run.label}"
        tally.counts["starts"] += 1
        tally.counts["refused starts"] += refusal is not None
        if refusal and not start.errors and not start_errors(start.run.inherited):
            if reason := deliberate.in_silence(start.case, start.run, refusal):
                tally.deliberate[reason] += 1
            else:
                ours = [f"{each['severity']} {each['rule']}" for each in start.run.ours.findings]
                detail = f"{where}, we say {ours}\n{refusal['message'][-600:]}"
                tally.disagree(f"missed: {cause(refusal)}", detail, start.case)
        for error in [] if refusal else start.errors:
            # An error that names no profile is about a file, which not every run loads.
            if (any_refused or start.run.ours.is_told_profiles) and not error["profiles"]:
                continue
            if reason := deliberate.in_error(error, start.run):
                tally.deliberate[reason] += 1
            else:
                tally.disagree(f"false error: {error['rule']}", f"{where}\n{error['message']}", start.case)


def settings(start: Start, tally: Tally) -> None:
    for ours, real in start.pairs():
        if ours is None:
            # A client that tests share with the application is listed once.
            if not is_test(start.run.label):
                tally.disagree(f"no {real['role']} seen", f"profile {start.run.label}", start.case)
            continue
        for key in sorted(ours["settings"].keys() | (real["given"].keys() & real["values"].keys())):
            setting, given, value = ours["settings"].get(key), real["given"].get(key), real["values"].get(key)
            if is_from_probe(key, setting, ours, real):
                continue
            if setting and is_same_value(key, setting, given, value):
                tally.counts["values"] += 1
                if key in real["values"] and (denial := denial_of(setting, start)):
                    tally.disagree(f"false warning: {denial['rule']}", f"{key}: {denial['message']}", start.case)
            elif reason := deliberate.in_setting(start.case, ours["dialect"], key, setting, given):
                tally.deliberate[reason] += 1
            else:
                detail = f"profile {start.run.label}, {real['role']} {real['name'] or ''}\nours: {setting}\n"
                detail += f"real: given {given!r}, read as {value!r}"
                tally.disagree(f"value: {ours['dialect']} {key}", detail, start.case)


def denial_of(setting: Json, start: Start) -> Json | None:
    """A finding which says that this value reaches no client."""
    denials = (each for each in start.run.ours.findings if each["rule"] in ("ignored-key", "shadowed-setting"))
    # librdkafka 2.15 takes this key from any consumer, and only share consumers read it.
    denials = (each for each in denials if "only share consumers read it" not in each["message"])
    place = (setting["path"], setting["line"])
    return next((each for each in denials if (f"{start.case.name}/{each['path']}", each["line"]) == place), None)


def is_from_probe(key: str, setting: Json | None, ours: Json, real: Json) -> bool:
    """Whether the probe has no true answer: it stood in for code, or cannot read the value back."""
    if real["given"].get(key) == "from-code" and (setting is None or setting["state"] == "unresolved"):
        return True
    if real["name"] == "streams":
        # A consumer's transaction deadline is the producer's setting, and is compared there.
        is_borrowed = key == "transaction.timeout.ms" and real["role"] == "consumer"
        return is_borrowed or key == "client.id" or (setting is None and key in SUPPLIED)
    if ours["dialect"] == "librdkafka":
        return key not in real["values"]
    return setting is None and real["given"][key] in STAND_INS


def is_same_value(key: str, setting: Json, given: str | None, value: str | None) -> bool:
    if setting["value"] is None and SECRET.search(key):
        return given is not None
    if setting["state"] == "unresolved":
        return VALUE in (given or "") or bool(deliberate.TOKEN.search(given or ""))
    if given is None:
        return setting["value"] == value
    text = (setting["value"] or "").strip()
    return setting["value"] in (given, value) or text == given or text.lower() == value


def load(real: Json) -> tuple[int, int]:
    """The cost of a batch, and the time allowed."""
    return int(real["values"][RECORDS]) * P99_MS, int(real["values"][INTERVAL])


def budgeted(start: Start) -> list[Json]:
    """The real consumers, if the poll interval is the one deadline of each, and the files give its inputs."""
    consumers = [(ours, real) for ours, real in start.pairs() if real["role"] == "consumer"]
    ours_by_now = [client for client in start.run.ours.clients if client["role"] == "consumer"]

    def is_plain(ours: Json | None) -> bool:
        budget = ours and ours["dialect"] not in ("streams", "librdkafka") and ours["budget"]
        return bool(budget and budget["deadline_key"] == INTERVAL and budget["cost_ms"] and budget["deadline_ms"])

    is_known = len(consumers) == len(ours_by_now) and all(is_plain(ours) for ours, _ in consumers)
    return [real for _, real in consumers] if is_known else []


def budget(start: Start, tally: Tally) -> None:
    for ours, real in start.pairs():
        if ours and ours["budget"] and ours["budget"]["deadline_key"] == INTERVAL:
            inputs = {INTERVAL: ours["budget"]["deadline_ms"], RECORDS: ours["budget"]["records"]}
            # librdkafka reports only what was set, and its batch is the code's choice.
            keys = real["values"].keys() & ({INTERVAL} if ours["dialect"] == "librdkafka" else inputs.keys())
            for key in sorted(key for key in keys if str(inputs[key]) != real["values"][key]):
                detail = f"profile {start.run.label}: ours {inputs[key]}, real {real['values'][key]}"
                tally.disagree(f"budget input: {ours['dialect']} {key}", detail, start.case)
    if loads := [load(real) for real in budgeted(start)]:
        tally.counts["budgets"] += 1
        reported, is_over = is_over_budget(start.run.ours.findings), any(cost > allowed for cost, allowed in loads)
        if reported != is_over and (reported or not is_over_budget(start.run.inherited)):
            kind = "false budget error" if reported else "missed budget error"
            tally.disagree(kind, f"profile {start.run.label}: real cost and interval {loads}", start.case)
