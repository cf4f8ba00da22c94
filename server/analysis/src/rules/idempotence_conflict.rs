use super::{Check, Definition};
use crate::{Fix, Severity, finding::Draft, resolve::At};
use kafka_config_catalog::{Library, Role};

pub(super) static RULE: Definition = Definition {
    name: "idempotence-conflict",
    severity: Severity::Error,
    summary: "The producer must be idempotent, and another setting rules that out.",
    page: "\
Idempotence needs `acks=all`, at least one retry, and at most 5 requests in flight. Transactions and exactly-once \
processing need idempotence.

```properties
enable.idempotence=true
acks=1
```

From Kafka 4.0, more than 5 requests in flight fail even when `enable.idempotence` is left at its default.

**Fix.** Change the setting that conflicts.",
    checks: &[
        Check::Version(|at| check(at, &ACKS)),
        Check::Version(|at| check(at, &RETRIES)),
        Check::Version(|at| check(at, &IN_FLIGHT)),
        Check::Version(switched_off),
    ],
};

pub(super) const IDEMPOTENCE: &str = "enable.idempotence";

/// What idempotence asks of another key.
pub(super) struct Need {
    pub key: &'static str,
    pub in_words: &'static str,
    pub mended: &'static str,
    is_broken_by: fn(i64) -> bool,
}

pub(super) const ACKS: Need =
    Need { key: "acks", in_words: "acks=all", mended: "all", is_broken_by: |acks| acks != -1 };
pub(super) const RETRIES: Need =
    Need { key: "retries", in_words: "retries above 0", mended: "2147483647", is_broken_by: |retries| retries == 0 };
pub(super) const IN_FLIGHT: Need = Need {
    key: "max.in.flight.requests.per.connection",
    in_words: "max.in.flight.requests.per.connection of at most 5",
    mended: "5",
    is_broken_by: |requests| requests > 5,
};

impl Need {
    pub fn is_broken(&self, at: At<'_>) -> bool {
        at.client.role == Role::Producer
            && at.client.is_written(self.key)
            && at.number(self.key).is_some_and(self.is_broken_by)
    }
}

/// The key that makes the producer transactional.
pub(super) fn transaction_key(at: At<'_>) -> Option<&'static str> {
    let prefix = Some("transaction-id-prefix").filter(|prefix| at.text(prefix).is_some());
    Some("transactional.id").filter(|id| at.has(id)).or(prefix).filter(|_| at.client.role == Role::Producer)
}

fn check(at: At<'_>, need: &Need) -> Option<Draft> {
    let client = Some(at.client).filter(|_| need.is_broken(at))?;
    let is_stated = client.setting(IDEMPOTENCE).is_some();
    let (cause, subject) = match transaction_key(at) {
        _ if is_stated && !at.is(IDEMPOTENCE, "true") => return None,
        _ if client.is_written(IDEMPOTENCE) => (IDEMPOTENCE, "enable.idempotence=true"),
        _ if is_stated => (IDEMPOTENCE, "Exactly-once processing"),
        Some(key) => (key, "A transactional producer"),
        None if need.key == IN_FLIGHT.key && client.library == Library::Java && at.since(4, 0) => {
            (IDEMPOTENCE, "Idempotence, which is on by default,")
        }
        None => return None,
    };
    let message = format!("{subject} needs {}, so the producer will not start.", need.in_words);
    Some(
        Draft::about(client, &[need.key, cause], message)
            .with(client.can_set(need.key).then(|| Fix::set(need.key, need.mended))),
    )
}

fn switched_off(at: At<'_>) -> Option<Draft> {
    let cause = transaction_key(at).filter(|_| at.client.is_written(IDEMPOTENCE) && at.is(IDEMPOTENCE, "false"))?;
    let message = "A transactional producer needs enable.idempotence=true, so this one will not start.";
    Some(Draft::about(at.client, &[IDEMPOTENCE, cause], message).with([Fix::set(IDEMPOTENCE, true)]))
}
