use super::{Check, Definition};
use crate::{Fix, Severity, finding::Draft, keys::SESSION, resolve::Client, wording::seconds};

pub(super) static RULE: Definition = Definition {
    name: "session-out-of-range",
    severity: Severity::Warning,
    summary: "The session timeout is outside the 6 s to 30 min that brokers allow by default.",
    page: "\
A broker refuses a member whose session is outside `group.min.session.timeout.ms` to `group.max.session.timeout.ms`. \
It does not clamp the value: the first poll throws. Your brokers may allow more, so this is a warning.

```properties
session.timeout.ms=5000
heartbeat.interval.ms=1000
```

**Fix.** Use the nearest value that is allowed and has room for three heartbeats.",
    checks: &[Check::Client(check)],
};

const SHORTEST: i64 = 6_000;
const LONGEST: i64 = 1_800_000;

fn check(client: &Client) -> Option<Draft> {
    let session = client.now().number(SESSION).filter(|_| client.uses_classic_group())?;
    let (side, limit, setting) = match session {
        ..SHORTEST => ("under", SHORTEST, "min"),
        SHORTEST..=LONGEST => return None,
        _ => ("over", LONGEST, "max"),
    };
    let message = format!(
        "{}, {side} the {} that brokers allow by default.\n\
         Unless yours change group.{setting}.session.timeout.ms, the consumer cannot join its group.",
        client.stated(SESSION)?,
        seconds(limit.unsigned_abs()),
    );
    let three_heartbeats = client.now().number(crate::keys::HEARTBEAT).unwrap_or_default().saturating_mul(3);
    let fix = client.can_set(SESSION).then(|| Fix::set(SESSION, three_heartbeats.clamp(limit, LONGEST)));
    Some(Draft::about(client, &[SESSION], message).with(fix))
}
