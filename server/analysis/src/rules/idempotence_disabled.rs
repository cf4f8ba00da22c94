use super::{
    Check, Definition,
    idempotence_conflict::{ACKS, IDEMPOTENCE, IN_FLIGHT, RETRIES, transaction_key},
};
use crate::{Fix, FixKind, Severity, finding::Draft, resolve::At};
use kafka_config_catalog::Library;

pub(super) static RULE: Definition = Definition {
    name: "idempotence-disabled",
    severity: Severity::Info,
    summary: "Another setting silently switches the producer's idempotence off.",
    page: "\
From Kafka 3.0 producers are idempotent by default. Unless you write `enable.idempotence=true`, a setting that \
conflicts turns that off with one log line, and a retry can then repeat or reorder records.

```properties
acks=1
```

**Fixes.** Change the setting, or write `enable.idempotence=false` to say that you mean it. `--fix` does neither.",
    checks: &[Check::Version(check)],
};

fn check(at: At<'_>) -> Option<Draft> {
    let client = at.client;
    let is_by_default = client.library == Library::Java && at.since(3, 0) && client.setting(IDEMPOTENCE).is_none();
    // From 4.0 too many requests in flight stop the producer instead.
    let starts = transaction_key(at).is_none() && !(at.since(4, 0) && IN_FLIGHT.is_broken(at));
    let need = [ACKS, RETRIES, IN_FLIGHT].into_iter().find(|need| is_by_default && starts && need.is_broken(at))?;
    let message = format!("Idempotence needs {}, so this silently switches it off.", need.in_words);
    let fixes = [(need.key, need.mended), (IDEMPOTENCE, "false")].into_iter().filter(|(key, _)| client.can_set(key));
    Some(
        Draft::about(client, &[need.key], message)
            .with(fixes.map(|(key, value)| Fix::set(key, value).of_kind(FixKind::Manual))),
    )
}
