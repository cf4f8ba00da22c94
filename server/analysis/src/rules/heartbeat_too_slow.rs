use super::{Check, Definition, session_out_of_range::SHORTEST};
use crate::{
    Fix, FixKind, Severity,
    finding::Draft,
    keys::{HEARTBEAT, SESSION},
    resolve::Client,
};
use kafka_config_catalog::Library;

pub(super) static RULE: Definition = Definition {
    name: "heartbeat-too-slow",
    severity: Severity::Warning,
    summary: "Fewer than three heartbeats fit in the session timeout.",
    page: "\
With so few, one late or lost heartbeat ends the session and starts a rebalance. Heartbeats also carry the news of a \
rebalance, so slow ones prolong it. librdkafka starts even with a heartbeat longer than the session, and gets this \
warning for that too.

```properties
session.timeout.ms=30000
heartbeat.interval.ms=20000
```

**Fix.** Set the heartbeat to a third of the session.",
    checks: &[Check::Client(check)],
};

fn check(client: &Client) -> Option<Draft> {
    let (session, heartbeat) = client.now().group_clocks()?;
    let starts = heartbeat < session || client.library == Library::Librdkafka;
    let consequence = "Fewer than three heartbeats fit, so a late one can end the session and start a rebalance.";
    (starts && 3 * heartbeat > session).then(|| draft(client, session, consequence))?
}

pub(super) fn draft(client: &Client, session: u64, consequence: &str) -> Option<Draft> {
    let message = format!("{} and {}.\n{consequence}", client.stated(HEARTBEAT)?, client.stated(SESSION)?);
    // A session that brokers refuse is the likelier mistake.
    let kind = if session >= SHORTEST.unsigned_abs() { FixKind::Unsafe } else { FixKind::Manual };
    let fix = (session >= 3 && client.can_set(HEARTBEAT)).then(|| Fix::set(HEARTBEAT, session / 3).of_kind(kind));
    Some(Draft::about(client, &[SESSION, HEARTBEAT], message).with(fix))
}
