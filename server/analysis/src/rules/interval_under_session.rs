use super::{Check, Definition};
use crate::{
    Fix, Severity,
    finding::Draft,
    keys::{INTERVAL, SESSION},
    resolve::Client,
};
use kafka_config_catalog::Library;

pub(super) static RULE: Definition = Definition {
    name: "interval-under-session",
    severity: Severity::Error,
    summary: "Under librdkafka, the poll interval is shorter than the session timeout.",
    page: "\
librdkafka refuses to create such a consumer; the Java client allows it. Defaults count: any interval under 45 s needs \
a shorter session too.

```properties
# kafka-config: dialect=librdkafka
max.poll.interval.ms=20000
```

**Fix.** Raise the interval to the session timeout.",
    checks: &[Check::Client(check)],
};

fn check(client: &Client) -> Option<Draft> {
    let now = Some(client.now()).filter(|_| client.library == Library::Librdkafka && client.uses_classic_group())?;
    let session =
        now.number(SESSION).filter(|session| now.number(INTERVAL).is_some_and(|interval| interval < *session))?;
    let message = format!(
        "{}, but {}.\nlibrdkafka needs an interval at least as long as the session, and will not create the consumer.",
        client.stated(INTERVAL)?,
        client.stated(SESSION)?,
    );
    Some(Draft::about(client, &[INTERVAL, SESSION], message).with([Fix::set(INTERVAL, session)]))
}
