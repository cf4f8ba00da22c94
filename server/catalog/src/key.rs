//! The keys of the client libraries, and how to find them.

use crate::{Definition, Version, data};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Library {
    Java,
    Librdkafka,
}

impl Library {
    /// Every supported minor release, oldest first: Java from 2.8, librdkafka from 2.0.
    pub fn versions(self) -> &'static [Version] {
        match self {
            Library::Java => data::JAVA_VERSIONS,
            Library::Librdkafka => data::LIBRDKAFKA_VERSIONS,
        }
    }

    /// The supported release that stands for a version: itself, else the one before it, else the oldest.
    pub fn nearest(self, version: Version) -> Version {
        let versions = self.versions();
        versions[versions.partition_point(|it| *it <= version).saturating_sub(1)]
    }

    /// Sorted by name. librdkafka's aliases are keys of their own.
    pub fn keys(self) -> &'static [Key] {
        match self {
            Library::Java => data::JAVA_KEYS,
            Library::Librdkafka => data::LIBRDKAFKA_KEYS,
        }
    }

    /// librdkafka's topic keys are also found under their optional `topic.` prefix.
    pub fn key(self, name: &str) -> Option<&'static Key> {
        // Asked for every setting of every client at each keystroke, where a binary search took 40% of the time.
        static BY_NAME: [OnceLock<FxHashMap<&str, &Key>>; 2] = [OnceLock::new(), OnceLock::new()];
        let keys = BY_NAME[self as usize].get_or_init(|| self.keys().iter().map(|key| (key.name, key)).collect());
        let find = |name: &str| keys.get(name).copied();
        find(name).or_else(|| {
            let bare = name.strip_prefix("topic.")?;
            find(bare).filter(|key| key.per_topic && !bare.starts_with("topic."))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Role {
    Consumer,
    Producer,
    Admin,
    /// Only the keys of Kafka Streams itself, not those that it hands on to its clients.
    Streams,
}

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    /// One for each role and run of versions in which nothing changed. A role's are in order of age.
    pub definitions: &'static [Definition],
    /// The name that this one stands for (librdkafka).
    pub alias_of: Option<&'static str>,
    pub(crate) library: Library,
    pub(crate) per_topic: bool,
    pub(crate) general_page: &'static str,
    pub(crate) role_pages: &'static [(Role, &'static str)],
}

impl Key {
    /// None if that role or version lacks the key. A version outside the supported ones counts as the nearest.
    pub fn definition(&self, role: Role, version: Version) -> Option<&'static Definition> {
        let version = self.library.nearest(version);
        self.definitions
            .iter()
            .find(|it| it.role == role && it.since <= version && it.until.is_none_or(|last| version <= last))
    }

    /// Markdown in our own words: what it does, when to change it, what it interacts with. No default, type or link.
    pub fn page(&self, role: Role) -> &'static str {
        let role = self.documented_role(role);
        let own = self.role_pages.iter().find(|(it, _)| *it == role);
        own.map_or(self.general_page, |(_, page)| page)
    }

    /// The key's entry in the library's own reference.
    pub fn link(&self, role: Role) -> String {
        if self.library == Library::Librdkafka {
            let section = if self.per_topic { "topic" } else { "global" };
            let file = "https://github.com/confluentinc/librdkafka/blob/master/CONFIGURATION.md";
            return format!("{file}#{section}-configuration-properties");
        }
        let role = self.documented_role(role);
        let section = match role {
            Role::Consumer => "consumerconfigs",
            Role::Producer => "producerconfigs",
            Role::Admin => "adminclientconfigs",
            Role::Streams => "streamsconfigs",
        };
        // A key that is gone is only in the reference of the last release that had it.
        let newest = self.definitions.iter().rfind(|it| it.role == role);
        let release = match newest.and_then(|it| it.until) {
            Some(Version { major, minor }) => format!("{major}{minor}/"),
            None => String::new(),
        };
        let name = self.name;
        format!("https://kafka.apache.org/{release}documentation/#{section}_{name}")
    }

    /// A role that lacks the key is shown what the key means to one that has it.
    fn documented_role(&self, role: Role) -> Role {
        let roles = self.definitions.iter().map(|it| it.role);
        roles.min_by_key(|it| (*it != role, *it)).unwrap_or(role)
    }
}

/// Whether a name is a setting of brokers that no client has, such as `log.dirs`.
pub fn is_broker_key(name: &str) -> bool {
    data::BROKER_KEYS.binary_search(&name).is_ok()
}
