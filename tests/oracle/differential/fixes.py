"""What the real libraries make of files that the product has fixed."""

from .compare import Start, budgeted, load
from .product import SAFETY_FACTOR
from .tally import Tally


def effective(start: Start) -> list[dict[str, str]]:
    # The probes pick a port for a client with no servers, and Kafka numbers clients that have no id.
    drawn = ("bootstrap.servers", "client.id")
    return [
        {key: value for key, value in client["values"].items() if key in client["given"] or key not in drawn}
        for client in start.real["clients"]
    ]


def compare(before: Start, after: Start, is_safe: bool, tally: Tally) -> None:
    def disagree(kind: str, detail: object) -> None:
        tally.disagree(kind, f"profile {before.run.label}: {detail}\nafter:\n{after.case}before:", before.case)

    tally.counts["starts after a fix"] += 1
    if after.refusal:
        disagree("a fix stops the application", after.refusal["message"][-600:])
    elif is_safe:
        pairs = zip(effective(before), effective(after), strict=True)
        if changed := [sorted(set(old.items()) ^ set(new.items()), key=str) for old, new in pairs if old != new]:
            disagree("a safe fix changes a value", changed)
    elif budgeted(before):
        loads = [load(client) for client in after.real["clients"] if client["role"] == "consumer"]
        if any(cost * SAFETY_FACTOR > allowed for cost, allowed in loads):
            disagree("a fix leaves the budget broken", f"real cost and interval {loads}")
