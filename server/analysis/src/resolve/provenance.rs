//! Says in words where a client's values come from.

use super::{Client, Origin};
use crate::{budget::DeadlineKind, dialects::code_place, wording::seconds};
use kafka_config_catalog::Library;

impl Client {
    /// ` (Kafka's default)`, or nothing for a value that is written in a file.
    pub fn aside(&self, key: &str) -> String {
        let is_in_a_file = self.setting(key).is_some_and(|setting| setting.location.is_some());
        self.provenance(key).filter(|_| !is_in_a_file).map(|source| format!(" ({source})")).unwrap_or_default()
    }

    /// `max.poll.interval.ms is 300 s (Kafka's default)`.
    pub fn stated(&self, key: &str) -> Option<String> {
        let milliseconds = self.now().number(key)?;
        let sign = if milliseconds < 0 { "-" } else { "" };
        Some(format!("{key} is {sign}{}{}", seconds(milliseconds.unsigned_abs()), self.aside(key)))
    }

    /// Where a value comes from, unless it is plainly written in a file.
    pub fn provenance(&self, key: &str) -> Option<String> {
        match self.setting(key).map(|setting| &setting.origin) {
            Some(Origin::Entry(_)) => None,
            Some(Origin::Code(site)) => Some(format!("set at {}", code_place(site))),
            Some(Origin::Default(whose)) => Some((*whose).to_owned()),
            None if key == DeadlineKind::RecordLock.key() => Some("the brokers' default".to_owned()),
            None if self.library == Library::Librdkafka => Some("librdkafka's default".to_owned()),
            None => Some("Kafka's default".to_owned()),
        }
    }

    pub fn library_name(&self) -> &'static str {
        if self.library == Library::Java { "Kafka" } else { "librdkafka" }
    }
}
