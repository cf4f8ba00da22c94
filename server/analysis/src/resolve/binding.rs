//! What a framework makes of a key in one of its layers.

use super::near_miss;
use crate::{
    dialects::{
        layer::{FrameworkOption, Layer, Spelling},
        streams,
    },
    keys, names,
};
use kafka_config_catalog::{Library, SpringKey, Version, spring_key};

#[derive(Clone, Copy, Debug)]
pub enum Binding {
    /// Handed to the client as text.
    Kafka,
    /// One of Boot's own keys, which may feed a Kafka key.
    Typed(&'static SpringKey),
    Option(&'static FrameworkOption),
    /// Read by the application, which converts it as it sees fit.
    Application,
    /// Meant as a Kafka setting, which it never becomes.
    Stray(Miss),
    /// The layer itself, not a key in it.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Miss {
    /// The right words, in a spelling or place that does not bind.
    Misplaced,
    Misspelt,
    /// An item of a list, where Kafka wants one comma-separated value.
    ListItem,
    /// The first key of a file that Kafka reads as Latin-1.
    AfterByteOrderMark,
    BootTooOld(Version),
    BootTooNew(Version),
}

/// The key that `rest` is, or was meant to be. None for a key that is no concern of ours.
pub fn bind(layer: &'static Layer, rest: &str, library: Library, boot: Option<Version>) -> Option<(String, Binding)> {
    if rest.is_empty() {
        return Some((String::new(), Binding::Block));
    }
    if let Some(option) = layer.options.iter().find(|option| names::is(rest, option.name)) {
        return Some((option.name.to_owned(), Binding::Option(option)));
    }
    let unindexed = names::split_index(rest).map_or(rest, |(stem, _)| stem);
    let dotted = |separators: &[char]| unindexed.to_ascii_lowercase().replace(separators, ".");
    let known = |key: String| library.key(&key).map(|_| (key, Binding::Kafka));
    match layer.spelling {
        Spelling::Typed => typed(layer, unindexed, boot).or_else(|| stray(layer, unindexed, library)),
        Spelling::Map => Some(native(layer, names::map_key(rest), library)),
        Spelling::Plain => Some(native(layer, unindexed.to_owned(), library)),
        Spelling::Channel if rest.contains('_') || !rest.contains(char::is_lowercase) => {
            Some(native(layer, dotted(&['_']), library))
        }
        Spelling::Channel => Some(native(layer, unindexed.to_owned(), library)),
        Spelling::Shared => known(unindexed.to_owned()),
        Spelling::Loose => known(dotted(&['-', '_'])),
        // Among a worker's or connector's own keys, only these two can be meant for nothing but a task's consumer.
        Spelling::Closed if layer.prefix.is_empty() => {
            stray(layer, rest, library).filter(|(key, _)| [keys::RECORDS, keys::INTERVAL].contains(&key.as_str()))
        }
        Spelling::Closed => stray(layer, rest, library),
        Spelling::Own => None,
    }
}

fn typed(layer: &Layer, rest: &str, boot: Option<Version>) -> Option<(String, Binding)> {
    if names::segments(rest).any(|segment| segment.exact && !segment.text.chars().all(char::is_alphanumeric)) {
        return None;
    }
    let key = spring_key(&format!("{}.{}", layer.prefix, names::relaxed(rest).trim_start_matches('.')))?;
    // These feed admin clients of their own, not the client of this layer.
    if key.name.contains(".listener.admin.") || key.name.contains(".template.admin.") {
        return None;
    }
    let too_old = key.since.filter(|since| boot.is_some_and(|boot| boot < *since)).map(Miss::BootTooOld);
    let too_new = key.until.filter(|until| boot.is_some_and(|boot| boot > *until)).map(Miss::BootTooNew);
    match too_old.or(too_new) {
        Some(miss) => Some((key.kafka?.to_owned(), Binding::Stray(miss))),
        None => Some((key.kafka.unwrap_or(&key.name[layer.prefix.len() + 1..]).to_owned(), Binding::Typed(key))),
    }
}

fn stray(layer: &Layer, rest: &str, library: Library) -> Option<(String, Binding)> {
    let (key, miss) =
        near_miss::meant(&names::map_key(rest), library, layer.feeds_streams()).filter(|_| !layer.roles.is_empty())?;
    // The binders have options of their own under names like Kafka's.
    let is_clear = layer.spelling != Spelling::Closed
        || layer.homes.iter().all(|home| home.spelling != Spelling::Map)
        || key.matches('.').count() > 1;
    is_clear.then(|| (key.to_owned(), Binding::Stray(miss)))
}

fn native(layer: &Layer, key: String, library: Library) -> (String, Binding) {
    let (prefix, bare, _) = streams::split_prefix(layer, &key);
    let is_known = library.key(bare).is_some() || (library == Library::Librdkafka && bare.starts_with("topic."));
    match if is_known { None } else { near_miss::meant(bare, library, layer.feeds_streams()) } {
        Some((meant, miss)) => (format!("{prefix}{meant}"), Binding::Stray(miss)),
        None => (key, Binding::Kafka),
    }
}
