//! Kafka's key names, and the constants that stand for them.

use super::model::{CodeSetting, Site};
use kafka_config_catalog::{Kind, Library, Role};

/// `MAX_POLL_RECORDS_CONFIG` is `max.poll.records`. A few constants drop a unit or add a word.
pub fn key_of_constant(constant: &str) -> Option<&'static str> {
    if constant.contains(|c: char| c.is_lowercase()) {
        return None;
    }
    let whole = constant.to_lowercase().replace('_', ".");
    let stem = whole.strip_suffix(".config").unwrap_or(&whole);
    let spellings = [
        whole.clone(),
        stem.to_owned(),
        format!("{stem}.ms"),
        format!("{stem}.bytes"),
        stem.replace(".classes", "s"),
        stem.replace(".class", ""),
    ];
    spellings.iter().find_map(|name| Library::Java.key(name)).map(|key| key.name)
}

/// Whether a constant that is not Kafka's belongs to a serializer or another plug-in, and so can be left out.
pub fn is_plugin_constant(owner: &str, constant: &str) -> bool {
    let owners = ["erializer", "erializerConfig", "SerDeConfig", "SerdeConfig", "Configs", "ClientConfig"];
    constant.ends_with("_CONFIG") || owners.iter().any(|ending| owner.ends_with(ending))
}

/// Whether these are a consumer's keys, and not a producer's, an admin client's or a Streams application's.
pub fn configure_consumer(settings: &[CodeSetting]) -> bool {
    let keys = || settings.iter().filter_map(|setting| Library::Java.key(&setting.key));
    let has =
        |key: &kafka_config_catalog::Key, role: Role| key.definitions.iter().any(|definition| definition.role == role);
    keys().all(|key| has(key, Role::Consumer)) && keys().any(|key| !has(key, Role::Producer) && !has(key, Role::Admin))
}

/// Keeps a value only if it is known not to be a secret.
pub fn setting(key: &str, value: Option<String>, site: Site) -> CodeSetting {
    let is_public = Library::Java
        .key(key)
        .is_some_and(|key| key.definitions.iter().all(|definition| definition.kind != Kind::Password));
    CodeSetting { key: key.to_owned(), value: value.filter(|_| is_public), site }
}
