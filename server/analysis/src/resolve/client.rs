//! The effective configuration of one client in one view. This is all that most rules read.

use super::{Model, Origin, Refusal, Setting, State};
use crate::{
    Location, Settings,
    budget::{Budget, Deadline},
    dialects::layer::Slot,
    keys,
    location::file_name,
    wording::one_line,
};
use kafka_config_catalog::{Definition, Library, Role, Version, boot_versions, managed_kafka};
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
    pub batch: bool,
    pub retries_in_listener: bool,
    pub in_listener_container: bool,
    pub listeners: Vec<Listener>,
    /// Completes "This assumes that ...", where the client as a whole is a guess.
    pub doubt: Option<String>,
    /// Completes "This assumes that ... KEY as shown", where keys outside its own block are a guess.
    pub unwritten_from: Option<&'static str>,
}

impl Client {
    pub(super) fn new(model: &Model, role: Role, dialect: &'static str, declared: Settings, view: usize, first: usize) -> Client {
        let library = model.dialect.library();
        let known = known_version(model, &declared);
        Client {
            role,
            dialect,
            library,
            name: None,
            view,
            version: known.as_ref().map_or(library.versions()[library.versions().len() - 1], |(version, _)| *version),
            version_from: known.map(|(_, reason)| reason),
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
            batch: false,
            retries_in_listener: false,
            in_listener_container: false,
            listeners: Vec::new(),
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
                Some(Err(_)) if key == keys::SERVERS && setting.text.trim().is_empty() => setting.state = State::Unresolved,
                Some(Err(expected)) => setting.refuse(Refusal::Client(expected)),
                None => {}
            }
        }
        self.settings = settings;
    }

    pub(super) fn with_budget(mut self) -> Client {
        self.budget = Budget::of(&self);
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
        let main_name = |key: &str| self.library.key(key).map(|key| key.alias_of.unwrap_or(key.name));
        let aliased = || {
            let wanted = main_name(key).filter(|_| self.library == Library::Librdkafka)?;
            self.settings.iter().find(|(other, _)| main_name(other) == Some(wanted)).map(|(_, setting)| setting)
        };
        let own = self.settings.get(key).filter(|_| key != keys::TRANSACTION_TIMEOUT || self.role != Role::Consumer);
        own.or_else(|| self.options.get(key)).or_else(aliased)
    }

    pub fn is_written(&self, key: &str) -> bool {
        self.setting(key).is_some_and(Setting::is_written)
    }

    pub fn location_of(&self, key: &str) -> Option<&Location> {
        self.setting(key)?.location.as_ref()
    }

    /// Where a value comes from, unless it is plainly written in a file.
    pub fn provenance(&self, key: &str) -> Option<String> {
        match self.setting(key).map(|setting| &setting.origin) {
            Some(Origin::Entry(_)) => None,
            Some(Origin::Code(site)) => Some(format!("set at {}", crate::dialects::code_place(site))),
            Some(Origin::Default(whose)) => Some((*whose).to_owned()),
            None if self.library == Library::Librdkafka => Some("librdkafka's default".to_owned()),
            None => Some("Kafka's default".to_owned()),
        }
    }

    pub fn library_name(&self) -> &'static str {
        if self.library == Library::Java { "Kafka" } else { "librdkafka" }
    }

    pub fn is_share_consumer(&self) -> bool {
        self.role == Role::Consumer && ["share.acknowledgement.mode", "share.acquire.mode"].iter().any(|key| self.is_written(key) && self.now().definition(key).is_some())
    }

    /// Whether it is known to send its own session and heartbeat settings to a group.
    pub fn uses_classic_group(&self) -> bool {
        let now = self.now();
        self.role == Role::Consumer
            && !self.is_share_consumer()
            && (now.definition(keys::PROTOCOL).is_none() || now.is(keys::PROTOCOL, "classic"))
    }
}

/// A client as one version of its library would see it.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub client: &'a Client,
    pub version: Version,
}

impl<'a> At<'a> {
    pub fn definition(self, key: &str) -> Option<&'static Definition> {
        self.client.library.key(key)?.definition(self.client.role, self.version)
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

    pub fn since(self, major: u16, minor: u16) -> bool {
        self.version >= Version::new(major, minor)
    }
}

fn known_version(model: &Model, declared: &Settings) -> Option<(Version, String)> {
    if let Some(kafka) = &declared.kafka {
        return Some((kafka.value, "as declared".to_owned()));
    }
    let build = Some(&model.context.build).filter(|_| model.dialect.library() == Library::Java)?;
    if let Some(kafka) = &build.kafka {
        return Some((kafka.version, format!("from {}", one_line(file_name(&kafka.path)))));
    }
    let stated = build.boot.as_ref().map(|boot| (boot.version, format!("in {}", one_line(file_name(&boot.path)))));
    let (boot, source) = declared.boot.as_ref().map(|boot| (boot.value, "as declared".to_owned())).or(stated)?;
    let oldest = || (boot < boot_versions()[0]).then(|| Library::Java.versions()[0]);
    Some((managed_kafka(boot).or_else(oldest)?, format!("which goes with Spring Boot {boot} {source}")))
}
