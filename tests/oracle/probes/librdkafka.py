"""Hands a file to librdkafka through confluent-kafka. Speaks the protocol of oracle/Probe.java."""

import json
import logging
import sys
from logging.handlers import BufferingHandler
from pathlib import Path

from confluent_kafka import Consumer, KafkaException, Producer

SERVERS = ("bootstrap.servers", "metadata.broker.list")


def load(path: Path) -> dict[str, str]:
    """librdkafka reads no files. This is how kcat and most programs do it."""
    lines = (line.strip() for line in path.read_text(encoding="utf-8").splitlines())
    pairs = (line.partition("=") for line in lines if line and not line.startswith("#"))
    return {key.strip(): value.strip() for key, _, value in pairs}


def needs_login_server(config: dict[str, str]) -> bool:
    mechanism = config.get("sasl.mechanism") or config.get("sasl.mechanisms") or "GSSAPI"
    uses_kerberos = "sasl" in config.get("security.protocol", "").lower() and mechanism.upper() == "GSSAPI"
    return uses_kerberos or any(key.startswith("sasl.oauthbearer.") for key in config)


def construct(role: str, config: dict[str, str]) -> dict[str, str]:
    """Gives the settings that the client says it was made with."""
    log, logger = BufferingHandler(capacity=10_000), logging.Logger("client")
    logger.addHandler(log)
    client = (Consumer if role == "consumer" else Producer)(config | {"debug": "conf", "log_level": 7}, logger=logger)
    client.poll(0)
    if role == "consumer":
        client.close()
    lines = (record.getMessage().partition("]:   ")[2] for record in log.buffer)
    return {key: value for key, equals, value in (line.partition(" = ") for line in lines) if equals}


def build(role: str, given: dict[str, str]) -> dict[str, object]:
    # With no servers the client connects to nothing; librdkafka only logs a bad list.
    config = {key: value for key, value in given.items() if key not in SERVERS}
    if role == "consumer":
        config.setdefault("group.id", "from-code")
    if "sasl" in config.get("security.protocol", "").lower():
        config = {"sasl.username": "u", "sasl.password": "p"} | config
    client = {"role": role, "name": None, "given": given, "values": None, "refusal": None}
    if needs_login_server(config):
        return client | {"refusal": {"stage": "not built", "message": "needs a login server"}}
    try:
        return client | {"values": construct(role, config)}
    except KafkaException as refusal:
        return client | {"refusal": {"stage": "constructor", "message": refusal.args[0].str()}}


for request in map(json.loads, sys.stdin):
    settings = load(Path(request["folder"], request["files"][0]))
    print(json.dumps({"refusal": None, "clients": [build(role, settings) for role in request["roles"]]}), flush=True)
