"""The releases that the catalog is read from: the last patch of each minor, oldest first."""

KAFKA = """
    2.8.2 3.0.2 3.1.2 3.2.3 3.3.2 3.4.1 3.5.2 3.6.2 3.7.2 3.8.1 3.9.2
    4.0.2 4.1.2 4.2.2 4.3.2 4.4.0
""".split()

# Brokers and Connect workers are read for key names only: the first, the last with ZooKeeper, the newest.
SERVERS = [KAFKA[0], "3.9.2", KAFKA[-1]]

BOOT = """
    2.5.15 2.6.15 2.7.18 3.0.13 3.1.12 3.2.12 3.3.13 3.4.13 3.5.16 4.0.10 4.1.3 4.2.0
""".split()

# Read only for the Kafka version that they manage.
OLD_BOOT = "2.0.9.RELEASE 2.1.18.RELEASE 2.2.13.RELEASE 2.3.12.RELEASE 2.4.13".split()

# Wheels of confluent-kafka, each of which bundles the librdkafka of the same minor.
# librdkafka has no 2.7 or 2.9.
LIBRDKAFKA = """
    2.0.2 2.1.1 2.2.0 2.3.0 2.4.0 2.5.3 2.6.1 2.8.2 2.10.1 2.11.1 2.12.2
    2.13.2 2.14.2 2.15.1 2.16.2
""".split()


def minor(release: str) -> str:
    return ".".join(release.split(".")[:2])


def numbers(release: str) -> tuple[int, ...]:
    return tuple(int(part) for part in release.split(".") if part.isdigit())
