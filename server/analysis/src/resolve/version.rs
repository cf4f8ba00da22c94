//! Which version of its library a client is judged by.

use super::Model;
use crate::{Settings, location::file_name, wording::one_line};
use kafka_config_catalog::{Library, Version, boot_versions, managed_kafka};

impl Model {
    /// The version and how it is known, or the newest and None.
    pub fn version_for(&self, declared: &Settings) -> (Version, Option<String>) {
        let supported = self.dialect.library().versions();
        known(self, declared)
            .map_or((supported[supported.len() - 1], None), |(version, reason)| (version, Some(reason)))
    }
}

fn known(model: &Model, declared: &Settings) -> Option<(Version, String)> {
    if let Some(kafka) = &declared.kafka {
        return Some((kafka.value, "as declared".to_owned()));
    }
    let build = Some(&model.context.build).filter(|_| model.dialect.library() == Library::Java)?;
    if let Some(kafka) = &build.kafka {
        return Some((kafka.version, format!("from {}", one_line(file_name(&kafka.path)))));
    }
    let stated = build.boot.as_ref().map(|boot| (boot.version, format!("in {}", one_line(file_name(&boot.path)))));
    let declared = declared.boot.as_ref().map(|boot| (boot.value, "as declared".to_owned()));
    let (boot, source) = declared.or(stated).filter(|_| !build.kafka_unreadable)?;
    let oldest = || (boot < boot_versions()[0]).then(|| Library::Java.versions()[0]);
    Some((managed_kafka(boot).or_else(oldest)?, format!("which goes with Spring Boot {boot} {source}")))
}
