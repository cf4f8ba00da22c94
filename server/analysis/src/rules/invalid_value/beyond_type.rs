//! Values of the right type that a constructor or Spring's listener container still refuses.

use crate::{
    FixKind,
    dialects::connect,
    finding::Draft,
    fix::mend,
    keys,
    resolve::{At, Binding, Client, Model, placeholder},
};
use kafka_config_catalog::Library;

const LONGEST_INSTANCE_ID: usize = 249;

/// A Java client's own value for a key that it has.
pub fn written<'a>(at: At<'a>, key: &str) -> Option<&'a str> {
    at.definition(key).filter(|_| at.client.library == Library::Java && at.client.is_written(key))?;
    at.text(key).filter(|text| !placeholder::is_blank_to_fill(text))
}

pub fn refuse(at: At<'_>, key: &str, fault: &str) -> Draft {
    Draft::about(at.client, &[key], format!("{key} {fault}, or the client will not start."))
}

pub fn negative_clock(at: At<'_>) -> Option<Draft> {
    let is_negative = |key: &&str| written(at, key).is_some_and(|value| value.starts_with('-'));
    let key =
        [keys::SESSION, keys::HEARTBEAT].into_iter().find(is_negative).filter(|_| at.client.uses_classic_group())?;
    Some(refuse(at, key, "must not be negative"))
}

pub fn instance_id(at: At<'_>) -> Option<Draft> {
    let id = written(at, keys::INSTANCE).filter(|_| !at.client.is_share_consumer())?;
    let is_legal = id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    // Kafka Streams appends its thread's number.
    let id = if at.client.dialect == "streams" { &format!("{id}-1") } else { id };
    let is_refused = !is_legal || matches!(id, "" | "." | "..") || id.len() > LONGEST_INSTANCE_ID;
    is_refused.then(|| refuse(at, keys::INSTANCE, "must be 1 to 249 letters, digits, dots, dashes and underscores"))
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
            "The blank beside this value is part of it. Spring's listener container cannot read {key}, and will not \
             start."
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

pub fn override_policy(model: &Model, client: &Client) -> Vec<Draft> {
    let (policy, allowed): (&str, &[&str]) = match client.now().text(connect::POLICY).map(str::trim) {
        Some("None") => ("None", &[]),
        Some("Principal") => ("Principal", &["security.protocol", "sasl.jaas.config", "sasl.mechanism"]),
        _ => return Vec::new(),
    };
    let is_override = |placed: usize| model.placed[placed].slot.layer.prefix.ends_with(".override");
    let refused = client
        .settings
        .iter()
        .filter(|(key, setting)| setting.placed().is_some_and(is_override) && !allowed.contains(&key.as_str()));
    let message = format!(
        "The worker's {} is {policy}, which refuses this override, so the connector will fail.",
        connect::POLICY
    );
    refused.map(|(key, _)| Draft::about(client, &[key, connect::POLICY], &message)).collect()
}
