//! Spring Boot's `spring.kafka.*` keys and releases.

mod convert;

pub use convert::{SpringKind, Written};

use crate::{Version, data};

/// A key of a framework, such as `spring.kafka.consumer.max-poll-records`, in kebab case.
#[derive(Debug)]
pub struct SpringKey {
    pub name: &'static str,
    pub kind: SpringKind,
    /// The Kafka key that Boot writes from it.
    pub kafka: Option<&'static str>,
    pub default: Option<&'static str>,
    /// The first and last Boot versions that bind it; None for every older or newer supported one.
    pub since: Option<Version>,
    pub until: Option<Version>,
    pub deprecated_since: Option<Version>,
    pub replacement: Option<&'static str>,
    /// The field cannot be null, so an empty value stops start-up.
    pub primitive: bool,
    /// Our own words; empty where `kafka` names a key whose page says it all.
    pub page: &'static str,
}

impl SpringKey {
    /// As [`SpringKind::convert`], but also refuses an empty value where the field cannot be null.
    pub fn convert(&self, text: &str, written: Written) -> Result<Option<String>, String> {
        match self.kind.convert(text, written) {
            Ok(None) if self.primitive => Err(self.kind.accepts()),
            verdict => verdict,
        }
    }
}

/// Every `spring.kafka.*` key of every supported Boot version, sorted by name.
pub fn spring_keys() -> &'static [SpringKey] {
    data::SPRING_KEYS
}

/// Finds a key by its relaxed name: dots kept, letters in lower case, everything else but digits dropped.
pub fn spring_key(relaxed: &str) -> Option<&'static SpringKey> {
    let names = data::RELAXED_SPRING_NAMES;
    let found = names.binary_search_by_key(&relaxed, |(name, _)| name).ok()?;
    Some(&data::SPRING_KEYS[names[found].1])
}

/// Every supported Boot minor release, oldest first.
pub fn boot_versions() -> &'static [Version] {
    data::BOOT_VERSIONS
}

/// The kafka-clients version that a Boot version manages, from Boot 2.0 on.
pub fn managed_kafka(boot: Version) -> Option<Version> {
    let found = data::MANAGED_KAFKA.iter().find(|(it, _)| *it == boot);
    found.map(|(_, kafka)| *kafka)
}
