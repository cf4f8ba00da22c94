use super::{Check, Definition};
use crate::{Fix, Severity, finding::Draft, resolve::At};
use kafka_config_catalog::{Library, Role};

pub(super) static RULE: Definition = Definition {
    name: "limits-conflict",
    severity: Severity::Error,
    summary: "One limit is smaller than another that it must hold.",
    page: "\
```properties
batch.size=2000000
buffer.memory=1000000
```

| Client | Must be at least | |
|---|---|---|
| Java producer | `buffer.memory` | `batch.size`, or every send fails |
| Java admin client | a written `default.api.timeout.ms` | `request.timeout.ms` |
| Kafka Streams | `topic.segment.bytes` | a written `producer.batch.size` |
| librdkafka | `reconnect.backoff.max.ms` | `reconnect.backoff.ms` |
| librdkafka consumer | a written `fetch.max.bytes` | `message.max.bytes` |
| librdkafka consumer | a written `receive.message.max.bytes` | `fetch.max.bytes` + 512 |

**Fix.** Raise the smaller limit.",
    checks: &[
        Check::Version(|at| check(at, &BUFFER)),
        Check::Version(|at| check(at, &API_TIMEOUT)),
        Check::Version(|at| check(at, &SEGMENT)),
        Check::Version(|at| check(at, &BACK_OFF)),
        Check::Version(|at| check(at, &FETCH)),
        Check::Version(|at| check(at, &RECEIVE)),
    ],
};

struct Order {
    library: Library,
    /// None for every role.
    role: Option<Role>,
    outer: &'static str,
    inner: &'static str,
    room: i64,
    /// Otherwise the library adjusts its default to fit.
    counts_default: bool,
}

const BUFFER: Order = Order { counts_default: true, ..java(Role::Producer, "buffer.memory", "batch.size") };
const API_TIMEOUT: Order = java(Role::Admin, "default.api.timeout.ms", "request.timeout.ms");
const SEGMENT: Order = java(Role::Streams, "topic.segment.bytes", "producer.batch.size");
const BACK_OFF: Order =
    Order { role: None, counts_default: true, ..librdkafka("reconnect.backoff.max.ms", "reconnect.backoff.ms") };
const FETCH: Order = librdkafka("fetch.max.bytes", "message.max.bytes");
const RECEIVE: Order = Order { room: 512, ..librdkafka("receive.message.max.bytes", "fetch.max.bytes") };

const fn java(role: Role, outer: &'static str, inner: &'static str) -> Order {
    Order { library: Library::Java, role: Some(role), outer, inner, room: 0, counts_default: false }
}

const fn librdkafka(outer: &'static str, inner: &'static str) -> Order {
    Order { library: Library::Librdkafka, ..java(Role::Consumer, outer, inner) }
}

fn check(at: At<'_>, order: &Order) -> Option<Draft> {
    let (client, Order { outer, inner, room, .. }) = (at.client, order);
    // An admin client that only stands in for shared keys may never be made.
    let applies =
        client.library == order.library && order.role.is_none_or(|role| role == client.role) && !client.is_stand_in();
    let value = at.number(outer).filter(|_| applies && (order.counts_default || client.is_written(outer)))?;
    let least = Some(at.number(inner)?.saturating_add(*room)).filter(|least| value < *least)?;
    let room = if *room > 0 { format!(" + {room}") } else { String::new() };
    let consequence = if *outer == BUFFER.outer { "every send will fail" } else { "the client will not start" };
    let (outer_aside, inner_aside) = (client.aside(outer), client.aside(inner));
    let message =
        format!("{outer} is {value}{outer_aside}, under {inner}{room} = {least}{inner_aside}, so {consequence}.");
    Some(Draft::about(client, &[outer, inner], message).with(client.can_set(outer).then(|| Fix::set(outer, least))))
}
