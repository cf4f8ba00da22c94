//! Names of classes and assignors that cannot be loaded. Only Kafka's own can be judged: others may be on the
//! classpath.

use super::beyond_type::{refuse, written};
use crate::{
    Fix, FixKind,
    finding::Draft,
    keys::ASSIGNORS,
    names,
    resolve::{At, Client},
};
use kafka_config_catalog::{Library, Role, Version};

pub fn assignors(at: At<'_>) -> Option<Draft> {
    let list = written(at, ASSIGNORS).filter(|list| !list.is_empty() && at.client.uses_classic_group())?;
    let items: Vec<&str> = list.split(',').map(str::trim).collect();
    if items.iter().all(|item| item.contains('.')) {
        let is_repeated = items.iter().enumerate().any(|(index, item)| items[..index].contains(item));
        let refuses = at.since(3, 1) && at.version < Version::new(4, 2);
        return (is_repeated && refuses).then(|| refuse(at, ASSIGNORS, "must not name an assignor twice"));
    }
    let class = |item: &&str| {
        let short_name = |class: &&'static str| class.rsplit('.').next().unwrap_or(class);
        let is_meant = |class: &&'static str| {
            [short_name(class), short_name(class).trim_end_matches("Assignor")]
                .iter()
                .any(|name| names::same_letters(name, item))
        };
        if item.contains('.') {
            Some((*item).to_owned())
        } else {
            at.definition(ASSIGNORS)?.choices().iter().copied().find(is_meant).map(str::to_owned)
        }
    };
    let classes: Option<Vec<String>> = items.iter().map(class).collect();
    let fix = classes.map(|classes| Fix::set(ASSIGNORS, classes.join(",")).of_kind(FixKind::Safe));
    Some(refuse(at, ASSIGNORS, "must list class names with their packages").with(fix))
}

pub fn partitioner(at: At<'_>) -> Option<Draft> {
    let class = written(at, "partitioner.class").filter(|_| at.since(4, 0))?;
    let removed = ["internals.DefaultPartitioner", "UniformStickyPartitioner"];
    let is_removed =
        class.strip_prefix("org.apache.kafka.clients.producer.").is_some_and(|name| removed.contains(&name));
    is_removed.then(|| refuse(at, "partitioner.class", "must not name a class that Kafka 4.0 removed"))
}

/// Code can pass instances, which take the place of these classes.
pub fn serializers(client: &Client) -> Option<Draft> {
    let (keys, wanted, wrong) = match client.role {
        Role::Consumer => (["key.deserializer", "value.deserializer"], "Deserializer", "Serializer"),
        Role::Producer => (["key.serializer", "value.serializer"], "Serializer", "Deserializer"),
        Role::Admin | Role::Streams => return None,
    };
    keys.into_iter().filter(|_| loads_classes(client)).find_map(|key| {
        let stem = written(client.now(), key)?.strip_suffix(wrong)?;
        stem.starts_with("org.apache.kafka.common.serialization.").then(|| {
            let fault = format!("must name a {wanted}, not a {wrong}");
            refuse(client.now(), key, &fault).with([Fix::set(key, format!("{stem}{wanted}"))])
        })
    })
}

/// The others pass instances of their own.
fn loads_classes(client: &Client) -> bool {
    !matches!(client.dialect, "streams" | "micronaut" | "own-prefix")
}

pub fn misspelt(client: &Client) -> Option<Draft> {
    let now = Some(client.now()).filter(|_| loads_classes(client))?;
    let naming_kafka = client
        .settings
        .iter()
        .filter(|(_, setting)| setting.is_written() && setting.text.contains("org.apache.kafka."));
    naming_kafka.map(|(key, _)| key).find_map(|key| {
        let list = written(now, key)?;
        let known = now.definition(key)?.choices();
        let meant = |item: &str| {
            known.iter().find(|class| strsim::osa_distance(class, item) <= 2).filter(|_| !known.contains(&item))
        };
        let (item, meant) = list.split(',').map(str::trim).find_map(|item| Some((item, meant(item)?)))?;
        Some(refuse(now, key, "must name a class that exists").with([Fix::set(key, list.replace(item, meant))]))
    })
}

pub fn librdkafka_assignors(client: &Client) -> Option<Draft> {
    let list = client
        .now()
        .text(ASSIGNORS)
        .filter(|_| client.library == Library::Librdkafka && client.uses_classic_group())?;
    let is_unknown = |item: &str| !["", "range", "roundrobin", "cooperative-sticky"].contains(&item.trim());
    list.split(',')
        .any(is_unknown)
        .then(|| refuse(client.now(), ASSIGNORS, "must list range, roundrobin or cooperative-sticky"))
}
