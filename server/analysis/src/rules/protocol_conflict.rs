use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity,
    finding::Draft,
    fix::Intent,
    keys::{ASSIGNORS, AUTO_COMMIT, HEARTBEAT, INSTANCE, PROTOCOL, SESSION},
    resolve::{At, Client},
    wording::joined,
};
use kafka_config_catalog::{Library, Role};

pub(super) static RULE: Definition = Definition {
    name: "protocol-conflict",
    severity: Severity::Error,
    summary: "A key belongs to a different group protocol than the one in use.",
    page: "\
Under `group.protocol=consumer` the broker sets the session, the heartbeat and the assignor. From Kafka 4.0 and \
librdkafka 2.10 the consumer refuses to start if they are written, even with their default values.

```properties
# kafka-config: kafka=4.0
group.protocol=consumer
session.timeout.ms=30000
```

Also found: `group.remote.assignor` under the classic protocol, keys that a share consumer refuses, a protocol that \
your Kafka Streams lacks, and eager and cooperative assignors together under librdkafka.

**Fix.** Remove the keys of the other protocol.",
    checks: &[
        Check::Version(classic_keys),
        Check::Version(remote_assignor),
        Check::Client(share_keys),
        Check::Client(mixed_assignors),
        Check::Version(streams),
    ],
};

const REMOTE_ASSIGNOR: &str = "group.remote.assignor";
const NOT_SHARED: [&str; 10] = [
    "auto.offset.reset",
    AUTO_COMMIT,
    INSTANCE,
    "isolation.level",
    ASSIGNORS,
    "interceptor.classes",
    SESSION,
    HEARTBEAT,
    PROTOCOL,
    REMOTE_ASSIGNOR,
];

fn refused(client: &Client, written: Vec<&'static str>, cause: &'static str, reason: &str) -> Option<Draft> {
    let names = joined(Some(&written).filter(|written| !written.is_empty())?);
    let fix = Fix::new(FixKind::Unsafe, format!("Remove {names}"), written.iter().map(|key| Intent::Remove { key }));
    let message = format!("{names} cannot be set {reason}, so the consumer will not start.");
    Some(Draft::about(client, &[&written[..], &[cause]].concat(), message).with([fix]))
}

fn classic_keys(at: At<'_>) -> Option<Draft> {
    let refuses = if at.client.library == Library::Java { at.since(4, 0) } else { at.since(2, 10) };
    let client = Some(at.client).filter(|client| {
        client.is_consumer() && !client.is_share_consumer() && refuses && at.is(PROTOCOL, "consumer")
    })?;
    let is_set = |key: &&str| at.definition(key).is_some() && client.is_written(key) && at.text(key) != Some("");
    let written = [SESSION, HEARTBEAT, ASSIGNORS, "group.protocol.type"].into_iter().filter(is_set).collect();
    refused(client, written, PROTOCOL, "with group.protocol=consumer, where the broker decides")
}

fn remote_assignor(at: At<'_>) -> Option<Draft> {
    let is_refused = at.client.library == Library::Java
        && at.since(3, 9)
        && at.has(REMOTE_ASSIGNOR)
        && at.client.uses_classic_group();
    refused(at.client, is_refused.then(|| vec![REMOTE_ASSIGNOR])?, PROTOCOL, "without group.protocol=consumer")
}

fn share_keys(client: &Client) -> Option<Draft> {
    let cause = client.share_key().filter(|_| client.library == Library::Java)?;
    refused(
        client,
        NOT_SHARED.into_iter().filter(|key| client.is_written(key)).collect(),
        cause,
        "for a share consumer",
    )
}

fn mixed_assignors(client: &Client) -> Option<Draft> {
    let list = client
        .now()
        .text(ASSIGNORS)
        .filter(|_| client.library == Library::Librdkafka && client.uses_classic_group())?;
    let is_mixed = list.contains("cooperative-sticky") && (list.contains("range") || list.contains("roundrobin"));
    let message = "librdkafka cannot mix cooperative-sticky with an eager assignor, and will not create the consumer.";
    is_mixed.then(|| Draft::about(client, &[ASSIGNORS], message))
}

fn streams(at: At<'_>) -> Option<Draft> {
    let client = Some(at.client).filter(|client| client.role == Role::Streams)?;
    let main = "main.consumer.group.protocol";
    let (keys, fault): (&[&str], _) = match (at.since(3, 7), at.since(4, 0), at.since(4, 1)) {
        (true, false, _) if at.is(PROTOCOL, "streams") => (&[PROTOCOL], "has no streams protocol"),
        (_, _, true) if !at.since(4, 3) && at.is(PROTOCOL, "streams") && at.has(INSTANCE) => {
            (&[INSTANCE, PROTOCOL], "has no static members under the streams protocol")
        }
        (_, true, _) if !at.since(4, 2) && at.is(main, "consumer") => (&[main], "cannot use the consumer protocol"),
        _ => return None,
    };
    Some(Draft::about(client, keys, format!("Kafka Streams {} {fault}, and will not start.", at.version)))
}
