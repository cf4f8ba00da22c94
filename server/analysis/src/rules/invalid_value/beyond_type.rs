//! Values of the right type that a constructor or Spring's listener container still refuses.

use crate::{
    Fix, FixKind,
    finding::Draft,
    fix::mend,
    keys, names,
    resolve::{At, Binding, Client, Model, placeholder},
};
use kafka_config_catalog::{Library, Role, Version};

const ASSIGNORS: &str = "partition.assignment.strategy";
const LONGEST_INSTANCE_ID: usize = 249;

/// A Java client's own value for a key that it has.
fn written<'a>(at: At<'a>, key: &str) -> Option<&'a str> {
    at.definition(key).filter(|_| at.client.library == Library::Java && at.client.is_written(key))?;
    at.text(key).filter(|text| !placeholder::is_blank_to_fill(text))
}

fn refuse(at: At<'_>, key: &str, fault: &str) -> Draft {
    Draft::about(at.client, &[key], format!("{key} {fault}, or the client will not start."))
}

pub fn heartbeat(at: At<'_>) -> Option<Draft> {
    let is_negative = written(at, keys::HEARTBEAT)?.starts_with('-') && at.client.uses_classic_group();
    is_negative.then(|| refuse(at, keys::HEARTBEAT, "must not be negative"))
}

pub fn instance_id(at: At<'_>) -> Option<Draft> {
    let id = written(at, keys::INSTANCE).filter(|_| !at.client.is_share_consumer())?;
    let is_legal = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    let is_refused = !is_legal || matches!(id, "" | "." | "..") || id.len() > LONGEST_INSTANCE_ID;
    is_refused.then(|| refuse(at, keys::INSTANCE, "must be 1 to 249 letters, digits, dots, dashes and underscores"))
}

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
    keys.into_iter().filter(|_| matches!(client.dialect, "java" | "spring" | "quarkus")).find_map(|key| {
        let stem = written(client.now(), key)?.strip_suffix(wrong)?;
        stem.starts_with("org.apache.kafka.common.serialization.").then(|| {
            let fault = format!("must name a {wanted}, not a {wrong}");
            refuse(client.now(), key, &fault).with([Fix::set(key, format!("{stem}{wanted}"))])
        })
    })
}

pub fn container_counts(client: &Client) -> Option<Draft> {
    let counts = ["concurrency", "ack-count", "ack-time"]
        .into_iter()
        .filter(|_| client.in_listener_container && client.dialect == "spring");
    let key = counts.into_iter().find(|key| client.now().number(key).is_some_and(|count| count <= 0))?;
    Some(Draft::about(client, &[key], format!("{key} must be above zero, or the listener container will not start.")))
}

/// The container parses these itself, and unlike Kafka does not trim them.
pub fn container_blanks(model: &Model, client: &Client) -> Vec<Draft> {
    let judge = |key: &str| {
        let setting =
            client.setting(key).filter(|setting| setting.value().is_some() && setting.text != setting.text.trim())?;
        let is_raw = matches!(model.placed[setting.placed()?].binding, Binding::Kafka);
        let message = format!(
            "The blank beside this value is part of it. Spring's listener container cannot read {key}, and will not start."
        );
        let fix = mend::fix(model, setting, (setting.text.trim().to_owned(), FixKind::Safe));
        is_raw.then(|| Draft::about(client, &[key], message).with(fix))
    };
    [keys::INTERVAL, "default.api.timeout.ms"]
        .into_iter()
        .filter(|_| client.in_listener_container)
        .filter_map(judge)
        .collect()
}
