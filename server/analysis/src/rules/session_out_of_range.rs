use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity,
    finding::Draft,
    fix::Intent,
    keys::{HEARTBEAT, SESSION},
    resolve::Client,
    wording::{joined, seconds},
};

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

**Fix.** Use the nearest value that is allowed and has room for three heartbeats. A value from 10 to 60 is \
taken to be seconds.",
    checks: &[Check::Client(check)],
};

pub(super) const SHORTEST: i64 = 6_000;
const LONGEST: i64 = 1_800_000;
const PLAUSIBLE_SECONDS: std::ops::RangeInclusive<i64> = 10..=60;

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
    Some(Draft::about(client, &[SESSION], message).with(client.can_set(SESSION).then(|| fix(client, session, limit))))
}

fn fix(client: &Client, session: i64, limit: i64) -> Fix {
    let heartbeat = client.now().number(HEARTBEAT).unwrap_or_default();
    if !PLAUSIBLE_SECONDS.contains(&session) {
        return Fix::set(SESSION, heartbeat.saturating_mul(3).clamp(limit, LONGEST));
    }
    let clocks = [(SESSION, session), (HEARTBEAT, heartbeat)].into_iter();
    let meant: Vec<(&str, i64)> = clocks.filter(|(_, value)| (1..=session).contains(value)).collect();
    let names = joined(&meant.iter().map(|(key, _)| *key).collect::<Vec<_>>());
    let intents = meant.iter().map(|(key, seconds)| Intent::set(key, seconds * 1000));
    Fix::new(FixKind::Unsafe, format!("Convert {names} from seconds"), intents)
}
