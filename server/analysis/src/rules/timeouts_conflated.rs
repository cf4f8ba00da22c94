use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity,
    budget::{DeadlineKind, Verdict},
    finding::Draft,
    fix::Intent,
    keys::{HEARTBEAT, INTERVAL, SESSION},
    resolve::Client,
    wording::seconds,
};
use kafka_config_catalog::Library;

pub(super) static RULE: Definition = Definition {
    name: "timeouts-conflated",
    severity: Severity::Warning,
    summary: "The session timeout is set as if it limited processing time.",
    page: "\
A consumer has two independent clocks. `session.timeout.ms` runs between heartbeats, which a background thread keeps \
sending however slow the work is. `max.poll.interval.ms` runs between polls. Raising the first gives a batch no more \
time; it only makes the group wait longer for a consumer that has crashed.

```properties
session.timeout.ms=120000
```

It fires when the session is over 60 s and the interval is unwritten, overrun or no larger, or when both are written \
and equal. It never fires for a static member, which needs a long session to restart in, for a session of up to \
twice the declared `gc-pause`, nor for equal values under librdkafka.

**Fix.** Remove the raised session, and write its value as the interval if that is larger. Where the session was not \
raised, raise the interval. No fix lowers the interval.",
    checks: &[Check::Client(check)],
};

const LONG_SESSION: i64 = 60_000;
const USUAL_SESSION: i64 = 45_000;
const USUAL_INTERVAL: i64 = 300_000;

fn check(client: &Client) -> Option<Draft> {
    let now = Some(client.now()).filter(|_| client.uses_classic_group() && !client.is_static_member())?;
    let (session, interval) = (now.number(SESSION).filter(|session| *session > 0)?, now.number(INTERVAL)?);
    if client.library == Library::Librdkafka && interval <= session {
        return None;
    }
    let is_overrun = client
        .budget
        .as_ref()
        .is_some_and(|budget| budget.verdict() == Some(Verdict::Exceeded) && budget.sum().kind == DeadlineKind::Poll);
    let pause = client.declared.gc_pause.as_ref().map_or(0, |pause| pause.value.as_millis());
    let is_for_pauses = u128::from(session.unsigned_abs()) <= 2 * pause;
    let is_raised =
        session > LONG_SESSION && !is_for_pauses && (!client.is_written(INTERVAL) || is_overrun || interval <= session);
    let is_equal = session == interval && client.is_written(SESSION) && client.is_written(INTERVAL);
    let time = seconds(session.unsigned_abs());
    let message = if is_equal {
        format!(
            "{SESSION} and {INTERVAL} are both {time}, but they are separate clocks.\n\
             The session is how long a crash goes unnoticed, and should be short. \
             The interval is how long a batch may take."
        )
    } else if is_raised {
        format!(
            "A session of {time} gives a batch no more time: {}.\n\
             Heartbeats go on during slow work, so {SESSION} only makes a crash go unnoticed for {time}.",
            client.stated(INTERVAL)?
        )
    } else {
        return None;
    };
    Some(Draft::about(client, &[SESSION, INTERVAL], message).with(fix(client, session, interval)))
}

fn fix(client: &Client, session: i64, interval: i64) -> Option<Fix> {
    if session <= USUAL_SESSION {
        return client.can_set(INTERVAL).then(|| Fix::set(INTERVAL, USUAL_INTERVAL));
    }
    let now = client.now();
    let mut title = format!("Put {SESSION} back to its default");
    let mut intents = vec![Intent::Reset { key: SESSION }];
    let default: i64 = now.definition(SESSION)?.default?.parse().ok()?;
    if now.number(HEARTBEAT).is_some_and(|heartbeat| heartbeat * 3 > default) {
        title = format!("Put {SESSION} and {HEARTBEAT} back to their defaults");
        intents.push(Intent::Reset { key: HEARTBEAT });
    }
    if session > interval && client.can_set(INTERVAL) {
        title += &format!(", and set {INTERVAL} to {session}");
        intents.insert(0, Intent::set(INTERVAL, session));
    }
    // An unknown heartbeat may have been raised to match.
    let kind = if now.number(HEARTBEAT).is_some() { FixKind::Unsafe } else { FixKind::Manual };
    client.can_set(SESSION).then(|| Fix::new(kind, title, intents))
}
