use super::{Check, Definition};
use crate::{Fix, Severity, finding::Draft, resolve::At, wording::seconds};
use kafka_config_catalog::{Library, Role};

pub(super) static RULE: Definition = Definition {
    name: "delivery-timeout-too-short",
    severity: Severity::Error,
    summary: "The delivery timeout leaves no time for even one attempt.",
    page: "\
The Java producer refuses a written `delivery.timeout.ms` under `linger.ms` + `request.timeout.ms`. Defaults count, \
and Kafka 4.0 raised the default linger from 0 to 5 ms, so this starts on 3.9 and fails on 4.0:

```properties
# kafka-config: kafka=4.0
delivery.timeout.ms=30000
```

librdkafka refuses a timeout that is not above a written linger.

**Fix.** Raise the delivery timeout to the least that is allowed.",
    checks: &[Check::Version(java), Check::Version(librdkafka)],
};

const DELIVERY: &str = "delivery.timeout.ms";
const LINGER: &str = "linger.ms";
const REQUEST: &str = "request.timeout.ms";

fn java(at: At<'_>) -> Option<Draft> {
    let client = Some(at.client).filter(|client| client.role == Role::Producer && client.library == Library::Java)?;
    let milliseconds = |key: &str| u64::try_from(at.number(key)?).ok();
    let (linger, request) = (milliseconds(LINGER)?, milliseconds(REQUEST)?);
    let least = linger.saturating_add(request).min(i32::MAX as u64);
    let delivery = milliseconds(DELIVERY).filter(|delivery| client.is_written(DELIVERY) && *delivery < least)?;
    let message = format!(
        "{DELIVERY} is {}, under {LINGER} + {REQUEST} = {}{} + {}{}.\nThe producer will not start.",
        seconds(delivery),
        seconds(linger),
        client.aside(LINGER),
        seconds(request),
        client.aside(REQUEST),
    );
    Some(
        Draft::about(client, &[DELIVERY, LINGER, REQUEST], message)
            .with(client.can_set(DELIVERY).then(|| Fix::set(DELIVERY, least))),
    )
}

fn librdkafka(at: At<'_>) -> Option<Draft> {
    let client =
        Some(at.client).filter(|client| client.role == Role::Producer && client.library == Library::Librdkafka)?;
    let linger: f64 = at.text(LINGER).filter(|_| client.is_written(LINGER))?.parse().ok()?;
    at.number(DELIVERY)
        .filter(|delivery| *delivery != 0 && *delivery as f64 <= linger && client.is_written(DELIVERY))?;
    let message = format!(
        "{}, which is not above {LINGER}, so librdkafka will not create the producer.",
        client.stated(DELIVERY)?
    );
    Some(Draft::about(client, &[DELIVERY, LINGER], message).with([Fix::set(DELIVERY, linger as i64 + 1)]))
}
