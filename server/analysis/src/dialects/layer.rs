//! A layer is one place where a framework takes Kafka settings from; a slot is a layer with its names filled in.

use crate::names;
use kafka_config_catalog::{Role, SpringKey, SpringKind, spring_keys};
use std::{cmp::Ordering, sync::Arc};

pub const CONSUMER: &[Role] = &[Role::Consumer];
pub const PRODUCER: &[Role] = &[Role::Producer];
pub const ADMIN: &[Role] = &[Role::Admin];
pub const CLIENTS: &[Role] = &[Role::Consumer, Role::Producer, Role::Admin];
/// A layer with these roles also takes the `consumer.` and `producer.` prefixes of Kafka Streams.
pub const STREAMS: &[Role] = &[Role::Consumer, Role::Producer, Role::Admin, Role::Streams];

/// How the keys of a layer are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Boot's own keys, with relaxed names and typed values.
    Typed,
    /// Kafka's names in a Spring map.
    Map,
    /// Kafka's names, exactly.
    Plain,
    /// Kafka's names among keys of the application's own, about which we say nothing.
    Shared,
    /// Kafka's names, or the same in capitals or with underscores.
    Channel,
    /// Kafka's names with any punctuation, among keys of the application's own.
    Loose,
    /// Whatever the application chose.
    Own,
    /// No Kafka key gets through here.
    Closed,
}

/// A setting of the framework itself that bears on a client.
#[derive(Debug)]
pub struct FrameworkOption {
    pub name: &'static str,
    pub kind: SpringKind,
    pub default: Option<&'static str>,
    pub page: &'static str,
}

impl FrameworkOption {
    pub const fn text(name: &'static str, page: &'static str) -> FrameworkOption {
        FrameworkOption { name, kind: SpringKind::String, default: None, page }
    }

    pub const fn typed(
        name: &'static str,
        kind: SpringKind,
        default: &'static str,
        page: &'static str,
    ) -> FrameworkOption {
        FrameworkOption { name, kind, default: Some(default), page }
    }
}

pub struct Layer {
    /// Dotted; `*` stands for a name.
    pub prefix: &'static str,
    pub spelling: Spelling,
    /// The clients that it can reach.
    pub roles: &'static [Role],
    pub options: &'static [FrameworkOption],
    /// Where a Kafka key that does not bind here belongs.
    pub homes: &'static [&'static Layer],
}

impl Layer {
    pub const fn new(prefix: &'static str, spelling: Spelling, roles: &'static [Role]) -> Layer {
        Layer { prefix, spelling, roles, options: &[], homes: &[] }
    }

    pub fn slot(&'static self) -> Slot {
        self.named("")
    }

    pub fn named(&'static self, name: &str) -> Slot {
        Slot { layer: self, name: name.into(), binder: Arc::default() }
    }

    pub fn is(&self, other: &Layer) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn feeds_streams(&self) -> bool {
        self.roles.contains(&Role::Streams)
    }

    /// Boot's keys in this layer, each with its name below the prefix.
    pub fn typed_keys(&self) -> impl Iterator<Item = (&'static str, &'static SpringKey)> {
        spring_keys().iter().filter_map(|key| Some((key.name.strip_prefix(self.prefix)?.strip_prefix('.')?, key)))
    }
}

#[derive(Clone)]
pub struct Slot {
    pub layer: &'static Layer,
    /// The binding, channel, group or prefix; empty if the layer has none.
    pub name: Arc<str>,
    /// The Cloud Stream binder in whose environment it is written; empty for none.
    pub binder: Arc<str>,
}

pub const BINDER_ENVIRONMENT: &str = "spring.cloud.stream.binders.*.environment";

impl Slot {
    pub fn in_layer(&self, layer: &'static Layer) -> Slot {
        Slot {
            layer,
            name: if layer.prefix.contains('*') { self.name.clone() } else { Arc::default() },
            binder: self.binder.clone(),
        }
    }

    /// The names under which `key` is written here, outermost first.
    pub fn path(&self, key: &str) -> Vec<String> {
        let filled = |pattern: &'static str, name: &str| -> Vec<String> {
            pattern.split_terminator('.').map(|part| if part == "*" { name } else { part }.to_owned()).collect()
        };
        let mut path = if self.binder.is_empty() { Vec::new() } else { filled(BINDER_ENVIRONMENT, &self.binder) };
        path.extend(filled(self.layer.prefix, &self.name));
        if self.layer.spelling != Spelling::Typed {
            path.push(key.to_owned());
            return path;
        }
        // The map works in every Boot version, so a typed key is used only if it does too.
        let lasting = |typed: &SpringKey| typed.kafka == Some(key) && typed.since.is_none() && typed.until.is_none();
        let direct =
            |name: &str| !name.contains('.') || names::strip(name, "ssl").or(names::strip(name, "security")).is_some();
        match self.layer.typed_keys().find(|(name, typed)| lasting(typed) && direct(name)) {
            Some((name, _)) => path.extend(name.split('.').map(str::to_owned)),
            None => path.extend(["properties".to_owned(), key.to_owned()]),
        }
        path
    }
}

/// Binding and group names match whatever their case and dashes.
pub fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|character| !matches!(character, '-' | '_' | '"'))
        .map(|character| character.to_ascii_lowercase())
}

impl Ord for Slot {
    fn cmp(&self, other: &Slot) -> Ordering {
        (std::ptr::from_ref(self.layer).cmp(&std::ptr::from_ref(other.layer)))
            .then_with(|| folded(&self.name).cmp(folded(&other.name)))
            .then_with(|| self.binder.cmp(&other.binder))
    }
}

impl PartialOrd for Slot {
    fn partial_cmp(&self, other: &Slot) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Slot {
    fn eq(&self, other: &Slot) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Slot {}
