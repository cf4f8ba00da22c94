use super::{Check, Definition};
use crate::{
    Fix, Severity,
    finding::Draft,
    keys::{HEARTBEAT, SESSION},
    resolve::Client,
    wording::{in_seconds, seconds},
};

pub(super) static RULE: Definition = Definition {
    name: "session-too-short",
    severity: Severity::Warning,
    summary: "The declared pause of the process can outlast the session.",
    page: "\
A pause stops the heartbeat thread too, and may begin just before a heartbeat is due. So the longest pause that is \
always survived is the session less one heartbeat interval.

```properties
# kafka-config: gc-pause=8s
session.timeout.ms=10000
```

**Fix.** Raise `session.timeout.ms` to the pause plus two heartbeats.",
    checks: &[Check::Client(check)],
};

fn check(client: &Client) -> Option<Draft> {
    let pause = client.declared.gc_pause.as_ref()?;
    let (session, heartbeat) = client.now().group_clocks().filter(|(session, heartbeat)| session > heartbeat)?;
    let pause_ms =
        u64::try_from(pause.value.as_micros().div_ceil(1000)).ok().filter(|pause| session - heartbeat <= *pause)?;
    let message = format!(
        "A session of {}{} less a heartbeat of {} leaves {}, but the process may pause for {}.\n\
         The broker would then drop the consumer, and its batch would be delivered again.",
        seconds(session),
        client.aside(SESSION),
        seconds(heartbeat),
        seconds(session - heartbeat),
        in_seconds(pause.value),
    );
    let fix = client.can_set(SESSION).then(|| Fix::set(SESSION, pause_ms + 2 * heartbeat));
    Some(Draft::about(client, &[SESSION, HEARTBEAT], message).resting_on("gc-pause", Some(&pause.source)).with(fix))
}
