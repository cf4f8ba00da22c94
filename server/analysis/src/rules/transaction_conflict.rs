use super::{Check, Definition, idempotence_conflict::transaction_key};
use crate::{
    Fix, FixKind, Severity, budget::DeadlineKind, dialects::streams, finding::Draft, fix::Intent,
    keys::TRANSACTION_TIMEOUT, resolve::At, wording::seconds,
};
use kafka_config_catalog::{Library, Role};

pub(super) static RULE: Definition = Definition {
    name: "transaction-conflict",
    severity: Severity::Error,
    summary: "The transaction timeout does not go with another setting.",
    page: "\
```properties
application.id=totals
processing.guarantee=exactly_once_v2
commit.interval.ms=30000
```

- Under exactly-once, Kafka Streams needs a transaction timeout of at least `commit.interval.ms`. Its check reads only \
`producer.transaction.timeout.ms`, and otherwise assumes 10 s.
- Two-phase commit takes no `transaction.timeout.ms`.
- librdkafka needs a written `message.timeout.ms` to fit in the transaction timeout.
- Brokers refuse a timeout over `transaction.max.timeout.ms`, 15 min by default. Yours may differ, so that is a warning.

**Fix.** Raise the transaction timeout, or under two-phase commit remove it.",
    checks: &[
        Check::Version(exactly_once),
        Check::Version(two_phase),
        Check::Version(message_timeout),
        Check::Version(too_long),
    ],
};

fn exactly_once(at: At<'_>) -> Option<Draft> {
    let (client, commit, timeout) = (at.client, "commit.interval.ms", "producer.transaction.timeout.ms");
    let applies =
        client.role == Role::Streams && at.since(3, 0) && streams::is_exactly_once(at.text("processing.guarantee"));
    let allowed = if client.is_written(timeout) { at.number(timeout)? } else { streams::TRANSACTION_TIMEOUT };
    let interval = at.number(commit).filter(|interval| applies && *interval > allowed)?;
    let message = format!(
        "{}, but {timeout} allows {}.\nUnder exactly-once a transaction stays open until the commit, so Kafka Streams \
         will not start.",
        client.stated(commit)?,
        seconds(allowed.unsigned_abs()),
    );
    Some(Draft::about(client, &[commit, timeout], message).with([Fix::set(timeout, interval.saturating_mul(2))]))
}

fn two_phase(at: At<'_>) -> Option<Draft> {
    let key = "transaction.two.phase.commit.enable";
    let is_refused = at.definition(key).is_some() && at.is(key, "true") && at.client.is_written(TRANSACTION_TIMEOUT);
    is_refused.then(|| {
        let message =
            format!("{TRANSACTION_TIMEOUT} cannot be set with two-phase commit, so the producer will not start.");
        let fix = Fix::new(
            FixKind::Unsafe,
            format!("Remove {TRANSACTION_TIMEOUT}"),
            [Intent::Remove { key: TRANSACTION_TIMEOUT }],
        );
        Draft::about(at.client, &[TRANSACTION_TIMEOUT, key], message).with([fix])
    })
}

fn message_timeout(at: At<'_>) -> Option<Draft> {
    let (client, key) = (at.client, "message.timeout.ms");
    transaction_key(at).filter(|_| client.library == Library::Librdkafka && client.is_written(key))?;
    let timeout =
        at.number(key).filter(|timeout| at.number(TRANSACTION_TIMEOUT).is_some_and(|allowed| *timeout > allowed))?;
    let message = format!(
        "{}, but {}.\nlibrdkafka will not create the producer.",
        client.stated(key)?,
        client.stated(TRANSACTION_TIMEOUT)?
    );
    Some(Draft::about(client, &[key, TRANSACTION_TIMEOUT], message).with([Fix::set(TRANSACTION_TIMEOUT, timeout)]))
}

fn too_long(at: At<'_>) -> Option<Draft> {
    let longest = DeadlineKind::Transaction.longest();
    transaction_key(at)
        .and(at.number(TRANSACTION_TIMEOUT))
        .filter(|timeout| u128::try_from(*timeout).is_ok_and(|timeout| timeout > longest))?;
    let message = format!("{}, over the 900 s that brokers allow by default.", at.client.stated(TRANSACTION_TIMEOUT)?);
    let draft = Draft::about(at.client, &[TRANSACTION_TIMEOUT], message);
    Some(draft.uncertain("Unless yours raise transaction.max.timeout.ms, no transaction can begin."))
}
