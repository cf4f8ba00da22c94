//! The Kafka key that an unknown name was meant to be. Any other unknown name may be a plug-in's.

use super::Miss;
use crate::names;
use kafka_config_catalog::{Key, Library, Role, spring_keys};
use std::sync::LazyLock;

/// Segments that people put in front of a key when they nest it one level wrong.
const WRONG_PARENTS: [&str; 10] = [
    "properties",
    "property",
    "props",
    "configuration",
    "config",
    "override",
    "consumer",
    "consumers",
    "producer",
    "0",
];
/// librdkafka's names for what Java calls otherwise, and the reverse.
const RENAMED: [(&str, &str); 2] = [("fetchwaitmaxms", "fetch.max.wait.ms"), ("fetchmaxwaitms", "fetch.wait.max.ms")];

struct Spelt {
    letters: String,
    key: &'static Key,
}

fn spellings(library: Library) -> Vec<Spelt> {
    let own = library.keys().iter().map(|key| (names::letters(key.name), key.name));
    let typed = spring_keys().iter().filter(|_| library == Library::Java).filter_map(|key| {
        let (_, name) =
            names::strip(key.name, "spring.kafka.consumer").or(names::strip(key.name, "spring.kafka.producer"))?;
        Some((names::letters(name), key.kafka?))
    });
    let renamed = RENAMED.into_iter().map(|(letters, key)| (letters.to_owned(), key));
    let unitless = library.keys().iter().filter_map(|key| {
        Some((names::letters(key.name.strip_suffix(".ms").filter(|stem| stem.contains('.'))?), key.name))
    });
    own.chain(typed)
        .chain(renamed)
        .chain(unitless)
        .filter_map(|(letters, key)| Some(Spelt { letters, key: library.key(key)? }))
        .collect()
}

pub fn meant(name: &str, library: Library, with_streams: bool) -> Option<(&'static str, Miss)> {
    static JAVA: LazyLock<Vec<Spelt>> = LazyLock::new(|| spellings(Library::Java));
    static LIBRDKAFKA: LazyLock<Vec<Spelt>> = LazyLock::new(|| spellings(Library::Librdkafka));
    let all = if library == Library::Java { &*JAVA } else { &*LIBRDKAFKA };
    let applies = |spelt: &&Spelt| {
        with_streams || spelt.key.definitions.iter().any(|definition| definition.role != Role::Streams)
    };
    let exactly = |name: &str| {
        let letters = names::letters(name);
        all.iter().filter(|spelt| spelt.letters == letters).find(applies).map(|spelt| spelt.key.name)
    };
    if let Some((stem, _)) = name.rsplit_once('.').filter(|(_, index)| index.parse::<usize>().is_ok()) {
        return exactly(stem).map(|key| (key, Miss::ListItem));
    }
    let nested = || {
        name.split_once('.').filter(|(parent, _)| WRONG_PARENTS.contains(parent)).and_then(|(_, rest)| exactly(rest))
    };
    if let Some(key) = exactly(name).or_else(nested) {
        return Some((key, Miss::Misplaced));
    }
    let letters = names::letters(name);
    let close = all
        .iter()
        .filter_map(|spelt| Some((slips(&letters, &spelt.letters)?, spelt)))
        .filter(|(_, spelt)| applies(spelt));
    close.min_by_key(|(distance, _)| *distance).map(|(_, spelt)| (spelt.key.name, Miss::Misspelt))
}

/// Short names are too near each other, and to other people's names, for a slip to be told from a different word.
fn slips(written: &str, known: &str) -> Option<usize> {
    let allowed = match known.len() {
        ..11 => 0,
        11..18 => 1,
        _ => 2,
    };
    let is_plausible = allowed > 0
        && written.len().abs_diff(known.len()) <= allowed
        && written.as_bytes().first() == known.as_bytes().first();
    // `servers2` is a second value, not a slip.
    let distance = (is_plausible && !written.ends_with(|last: char| last.is_ascii_digit()))
        .then(|| strsim::osa_distance(written, known));
    distance.filter(|distance| *distance <= allowed).or((written == "ack" && known == "acks").then_some(1))
}
