"""The names that only a broker's configuration has."""

from .fetch import Classpath
from .jvm import Program
from .releases import SERVERS

CLASSPATHS = [
    Classpath((f"org.apache.kafka:kafka_2.13:{release}", f"org.apache.kafka:connect-runtime:{release}"))
    for release in SERVERS
]

# Any application might have these, so they are no evidence of a broker.
COMMONPLACE = {"port", "host.name"}


def read(client_keys: set[str]) -> list[str]:
    program = Program("Servers", CLASSPATHS[0])
    names: dict[str, set[str]] = {"broker": set(), "worker": set()}
    for classpath in CLASSPATHS:
        for owner, name in program.run(classpath):
            names[owner].add(name)
    return sorted(names["broker"] - names["worker"] - client_keys - COMMONPLACE)
