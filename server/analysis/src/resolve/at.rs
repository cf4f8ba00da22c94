//! A client as one version of its library would see it.

use super::Client;
use crate::keys;
use kafka_config_catalog::{Definition, Role, Version};

#[derive(Clone, Copy)]
pub struct At<'a> {
    pub client: &'a Client,
    pub version: Version,
}

impl<'a> At<'a> {
    pub fn definition(self, key: &str) -> Option<&'static Definition> {
        // The restore consumer has no report of its own, but is made at start-up all the same.
        let restoring = key.strip_prefix("restore.consumer.").filter(|_| self.client.role == Role::Streams);
        let (key, role) = restoring.map_or((key, self.client.role), |key| (key, Role::Consumer));
        self.client.library.key(key)?.definition(role, self.version)
    }

    /// The effective value. None if it is null, unresolved or invalid.
    pub fn text(self, key: &str) -> Option<&'a str> {
        match self.client.setting(key) {
            Some(setting) => setting.value(),
            None => self.definition(key)?.default,
        }
    }

    pub fn number(self, key: &str) -> Option<i64> {
        self.text(key)?.trim().parse().ok()
    }

    pub fn is(self, key: &str, value: &str) -> bool {
        self.text(key).is_some_and(|text| text.eq_ignore_ascii_case(value))
    }

    /// Written with a value that is known and not blank.
    pub fn has(self, key: &str) -> bool {
        self.client.is_written(key) && self.text(key).is_some_and(|text| !text.is_empty())
    }

    /// The session timeout and the heartbeat interval, where the consumer's own ones count.
    pub fn group_clocks(self) -> Option<(u64, u64)> {
        let milliseconds = |key: &str| u64::try_from(self.number(key)?).ok();
        self.client.uses_classic_group().then(|| milliseconds(keys::SESSION).zip(milliseconds(keys::HEARTBEAT)))?
    }

    pub fn since(self, major: u16, minor: u16) -> bool {
        self.version >= Version::new(major, minor)
    }
}
