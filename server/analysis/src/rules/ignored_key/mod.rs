mod stray;

use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity,
    dialects::layer::{Spelling, folded},
    finding::{Draft, versions},
    fix::Intent,
    keys,
    resolve::{Binding, Client, Miss, Model, Placed},
};
use kafka_config_catalog::{Library, Role};
use std::{cell::LazyCell, collections::HashMap};

pub(super) static RULE: Definition = Definition {
    name: "ignored-key",
    severity: Severity::Warning,
    summary: "A Kafka setting never reaches the client.",
    page: "\
Neither Kafka nor Spring rejects a key that it does not know, so the default stays in force and nothing says so.

```properties
spring.kafka.consumer.session-timeout-ms=30000
```

It fires for a near miss, for a spelling or place that does not bind, for a key of the other client, for one that \
your version lacks, and for a first key that a byte-order mark hides from Kafka. It stays silent on a key that is \
merely unknown, which may be a plug-in's, and on one that a placeholder or your code reads.

**Fixes.** Move the value to where it binds, which puts it into effect, or remove it. The move is not offered where it \
would lower `max.poll.interval.ms` or cause an error.",
    checks: &[Check::Files(check)],
};

fn check(model: &Model) -> Vec<Draft> {
    if !model.knows_all_reads() {
        return Vec::new();
    }
    let mut by_name: HashMap<String, &Client> = HashMap::new();
    for client in &model.clients {
        by_name.entry(folded(client.plain_name().unwrap_or_default()).collect()).or_insert(client);
    }
    let bound = model.placed.iter().filter(|placed| placed.is_kafka_key());
    let taken = LazyCell::new(|| bound.map(|placed| stray::Place::new(placed, &placed.slot)).collect());
    let judge = |placed: &Placed| {
        // A name that no client has is a binding or channel of another broker.
        let client = match &*placed.slot.name {
            "" => model.clients.first(),
            name => by_name.get(&folded(name).collect::<String>()).copied(),
        }?;
        let draft = match placed.binding {
            Binding::Stray(miss) => stray::draft(model, placed, miss, &taken),
            Binding::Kafka => Some(Draft::at(model.unit.key_location(placed.id), unread(placed, client)?)),
            _ => None,
        };
        let is_whole = !matches!(placed.binding, Binding::Stray(Miss::ListItem | Miss::AfterByteOrderMark));
        let remove = Fix::new(FixKind::Manual, "Remove the key", [Intent::remove(placed.id)]);
        Some(draft.filter(|_| !model.is_read(placed.id))?.with(is_whole.then_some(remove)))
    };
    model.placed.iter().filter_map(judge).collect()
}

/// Why a key that the library knows has no effect here.
fn unread(placed: &Placed, client: &Client) -> Option<String> {
    let (library, (name, roles)) = (client.library, placed.subject());
    if library == Library::Librdkafka {
        return unread_by_librdkafka(name, roles, client);
    }
    let key = library.key(name)?;
    if !roles.iter().any(|role| keys::belongs(library, name, *role)) {
        // A channel also hands its keys to the producer of its dead letters.
        return of_other_client(library, name, roles).filter(|_| placed.slot.layer.spelling != Spelling::Channel);
    }
    if roles.iter().any(|role| key.definition(*role, client.version).is_some()) {
        return None;
    }
    let definitions = || key.definitions.iter().filter(|definition| roles.contains(&definition.role));
    let since = definitions().map(|definition| definition.since).min()?;
    let last = definitions().filter_map(|definition| definition.until).max();
    let fact = match last {
        _ if client.version < since => format!("{name} is new in Kafka {since}"),
        last => format!("{name} was removed after Kafka {}", last?),
    };
    Some(match &client.version_from {
        Some(reason) => format!("{fact}, so it has no effect on {} ({reason}).", client.version),
        None => format!("{fact}, so it has no effect.\n{}", versions::holds_for("every later version", "kafka")),
    })
}

fn unread_by_librdkafka(name: &str, roles: &[Role], client: &Client) -> Option<String> {
    if name == keys::RECORDS {
        let refuses = "Up to 2.14 it refuses the key; from 2.15 only share consumers read it.";
        let is_refused = client.now().definition(name).is_none() && client.version_from.is_some();
        return (!is_refused)
            .then(|| format!("Under librdkafka your code chooses the batch size, not {name}.\n{refuses}"));
    }
    match Library::Librdkafka.key(name) {
        Some(_) if roles.iter().any(|role| keys::belongs(client.library, name, *role)) => None,
        Some(_) => of_other_client(client.library, name, roles),
        // Some bindings take serializers out before librdkafka sees them.
        None => Library::Java
            .key(name)
            .filter(|_| !name.ends_with("serializer"))
            .map(|_| format!("{name} is a key of the Java client, and librdkafka refuses keys that it does not know.")),
    }
}

fn of_other_client(library: Library, key: &str, roles: &[Role]) -> Option<String> {
    let owner = [Role::Consumer, Role::Producer].into_iter().find(|role| keys::belongs(library, key, *role))?;
    let reader = keys::role_name(*roles.first()?);
    Some(format!("{key} is a {} setting, so it has no effect on this {reader}.", keys::role_name(owner)))
}
