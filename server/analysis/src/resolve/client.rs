//! The effective configuration of one client in one view. This is all that most rules read.

use super::{At, Model, Refusal, Setting, State};
use crate::{
    Location, Settings,
    budget::{Budget, Deadline},
    dialects::layer::Slot,
    keys,
};
use kafka_config_catalog::{Library, Role, Version};
use kafka_config_project::Listener;
use std::{collections::BTreeMap, sync::Arc};

/// How records get from a poll to the application.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The whole batch is handled before the next poll.
    Batches,
    /// Kafka Streams polls again at half the interval, so a whole batch is only a bound.
    Streams,
    /// librdkafka: the code says how many records a poll takes.
    ChosenByCode,
    /// Another thread polls, and never waits for the work.
    Queued,
    /// The consumer joins no group.
    Assigned,
}

pub struct Client {
    pub role: Role,
    pub dialect: &'static str,
    pub library: Library,
    pub name: Option<(&'static str, Arc<str>)>,
    pub view: usize,
    /// The newest, where none is known.
    pub version: Version,
    /// How the version is known.
    pub version_from: Option<String>,
    pub in_framework: bool,
    pub declared: Settings,
    pub settings: BTreeMap<String, Setting>,
    pub options: BTreeMap<String, Setting>,
    pub slots: Vec<Slot>,
    /// Where a new key for this client alone goes; None if nothing would read one.
    pub home: Option<Slot>,
    /// Its first placed entry, and that entry's key.
    pub first: usize,
    pub location: Location,
    pub pace: Pace,
    /// Deadlines besides the poll interval.
    pub deadlines: Vec<Deadline>,
    pub budget: Option<Budget>,
    /// False where its budget would only repeat another consumer's.
    pub has_own_budget: bool,
    pub batch: bool,
    pub retries_in_listener: bool,
    pub in_listener_container: bool,
    pub listeners: Vec<Listener>,
    /// The code that builds it from an empty map, as `Wiring.java:12`.
    pub built_at: Option<String>,
    /// Completes "This assumes that ...", where the client as a whole is a guess.
    pub doubt: Option<String>,
    /// Completes "This assumes that ... KEY as shown", where keys outside its own block are a guess.
    pub unwritten_from: Option<&'static str>,
}

impl Client {
    pub(super) fn new(
        model: &Model,
        role: Role,
        dialect: &'static str,
        declared: Settings,
        view: usize,
        first: usize,
    ) -> Client {
        let library = model.dialect.library();
        let (version, version_from) = model.version_for(&declared);
        Client {
            role,
            dialect,
            library,
            name: None,
            view,
            version,
            version_from,
            in_framework: model.dialect.is_framework(),
            declared,
            settings: BTreeMap::new(),
            options: BTreeMap::new(),
            slots: Vec::new(),
            home: None,
            first,
            location: model.unit.key_location(model.placed[first].id),
            pace: Pace::Batches,
            deadlines: Vec::new(),
            budget: None,
            has_own_budget: true,
            batch: false,
            retries_in_listener: false,
            in_listener_container: false,
            listeners: Vec::new(),
            built_at: None,
            doubt: None,
            unwritten_from: None,
        }
    }

    /// Parses the settings as the library would.
    pub(super) fn accept(&mut self, mut settings: BTreeMap<String, Setting>) {
        for (key, setting) in settings.iter_mut().filter(|(_, setting)| setting.state == State::Written) {
            match self.now().definition(key).map(|definition| definition.parse(&setting.text)) {
                Some(Ok(parsed)) => setting.parsed = Some(parsed).filter(|parsed| *parsed != setting.text),
                // A blank list of servers is there to be filled in by code.
                Some(Err(_)) if key == keys::SERVERS && setting.text.trim().is_empty() => {
                    setting.state = State::Unresolved
                }
                // Kafka Streams appends its thread's number first.
                Some(Err(_)) if key == keys::INSTANCE && self.dialect == "streams" => {}
                Some(Err(_)) => setting.refuse(Refusal::Client),
                None => {}
            }
        }
        self.settings = settings;
    }

    pub(super) fn with_budget(mut self) -> Client {
        self.budget = Budget::of(&self).filter(|_| self.has_own_budget);
        self
    }

    pub fn at(&self, version: Version) -> At<'_> {
        At { client: self, version }
    }

    pub fn now(&self) -> At<'_> {
        self.at(self.version)
    }

    /// A Kafka key under any of its aliases, or an option.
    pub fn setting(&self, key: &str) -> Option<&Setting> {
        if self.library == Library::Librdkafka {
            let main_name = |key: &str| self.library.key(key).map(|key| key.alias_of.unwrap_or(key.name));
            let wanted = main_name(key);
            let spellings = self
                .settings
                .iter()
                .filter(|(other, _)| *other == key || (wanted.is_some() && main_name(other) == wanted));
            return spellings.map(|(_, setting)| setting).max_by_key(|setting| setting.placed());
        }
        let own = self.settings.get(key).filter(|_| key != keys::TRANSACTION_TIMEOUT || self.role != Role::Consumer);
        own.or_else(|| self.options.get(key))
    }

    pub fn is_written(&self, key: &str) -> bool {
        self.setting(key).is_some_and(Setting::is_written)
    }

    /// Whether the value is only what the key would be if nothing that we cannot see sets it.
    pub fn is_guess(&self, key: &str) -> bool {
        let is_own = |setting: &Setting| if self.home.is_some() { setting.is_written() } else { setting.lenient };
        self.unwritten_from.is_some() && !self.setting(key).is_some_and(is_own)
    }

    pub fn own_location(&self, key: &str) -> Option<&Location> {
        self.setting(key).filter(|_| !self.is_guess(key))?.location.as_ref()
    }

    /// Where `key` goes if it is new, and the prefix that it takes there.
    pub fn home_of(&self, key: &str) -> Option<(&Slot, &'static str)> {
        match self.deadlines.iter().find(|deadline| deadline.kind.key() == key && self.is_consumer()) {
            Some(deadline) => deadline.home.as_ref().map(|(slot, prefix)| (slot, *prefix)),
            None => self.home.as_ref().map(|slot| (slot, "")),
        }
    }

    /// Whether an edit to the files can change this key.
    pub fn can_set(&self, key: &str) -> bool {
        match self.setting(key).filter(|_| !self.is_guess(key)) {
            Some(setting) if setting.is_written() => setting.location.is_some(),
            _ => self.home_of(key).is_some(),
        }
    }

    pub fn plain_name(&self) -> Option<&str> {
        self.name.as_ref().map(|(_, name)| &**name)
    }

    pub fn is_consumer(&self) -> bool {
        self.role == Role::Consumer
    }

    /// It is here only to have keys checked that show no client in particular.
    pub fn is_stand_in(&self) -> bool {
        self.role == Role::Admin && self.slots.iter().all(|slot| slot.layer.roles != [Role::Admin])
    }

    pub fn is_static_member(&self) -> bool {
        self.is_written(keys::INSTANCE) && self.now().text(keys::INSTANCE) != Some("")
    }

    /// The key that shows it to be a share consumer.
    pub fn share_key(&self) -> Option<&'static str> {
        let mut keys = ["share.acknowledgement.mode", "share.acquire.mode"].into_iter();
        keys.find(|key| self.settings.contains_key(*key) && self.now().definition(key).is_some())
    }

    pub fn is_share_consumer(&self) -> bool {
        self.share_key().is_some()
    }

    /// Whether it is known to send its own session and heartbeat settings to a group.
    pub fn uses_classic_group(&self) -> bool {
        let now = self.now();
        self.is_consumer()
            && self.pace != Pace::Assigned
            && !self.is_share_consumer()
            && (now.definition(keys::PROTOCOL).is_none() || now.is(keys::PROTOCOL, "classic"))
    }
}
