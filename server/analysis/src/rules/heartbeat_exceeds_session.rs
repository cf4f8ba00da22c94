use super::{Check, Definition, heartbeat_too_slow::draft};
use crate::{Severity, finding::Draft, resolve::At};
use kafka_config_catalog::Library;

pub(super) static RULE: Definition = Definition {
    name: "heartbeat-exceeds-session",
    severity: Severity::Error,
    summary: "The heartbeat interval is not shorter than the session timeout.",
    page: "\
The session would end before each heartbeat, so the Java consumer's constructor throws. Defaults count: a session of \
3 s or less fails by itself.

```properties
session.timeout.ms=30000
heartbeat.interval.ms=30000
```

**Fix.** Set the heartbeat to a third of the session.",
    checks: &[Check::Version(check)],
};

fn check(at: At<'_>) -> Option<Draft> {
    let (session, heartbeat) = at.group_clocks().filter(|_| at.client.library == Library::Java)?;
    let consequence = "The heartbeat must be the shorter, so the consumer will not start.";
    (heartbeat >= session).then(|| draft(at.client, session, consequence))?
}
