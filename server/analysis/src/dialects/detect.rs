//! Telling from its content what reads a file.

use super::{Dialect, connect};
use crate::{
    keys,
    layout::{ConfigFile, Unit, is_application_file},
    location::file_name,
    names,
    settings::directive::MARKER,
};
use aho_corasick::AhoCorasick;
use kafka_config_catalog::{Library, Role, is_broker_key};
use kafka_config_project::{Build, Framework};
use kafka_config_syntax::{Document, Entry, Syntax};
use memchr::memmem;
use std::{path::Path, sync::LazyLock};

/// Starts of names that nothing but a Kafka client has. `client.id` or `retries` could be anyone's.
const TELLING: [&str; 25] = [
    "acks",
    "auto.commit.interval.ms",
    "auto.offset.reset",
    "bootstrap.server",
    "bootstrap.controllers",
    "delivery.timeout.ms",
    "enable.auto.",
    "enable.idempotence",
    "fetch.m",
    "group.instance.id",
    "group.protocol",
    "key.deserializer",
    "key.serializer",
    "linger.ms",
    "max.in.flight",
    "max.partition.fetch",
    "max.poll.",
    "metadata.broker.list",
    "partition.assignment.",
    "processing.guarantee",
    "sasl.",
    "share.ac",
    "transactional.id",
    "value.deserializer",
    "value.serializer",
];
/// Two of these together are as telling.
const SUGGESTIVE: [&str; 5] = [keys::GROUP, keys::SESSION, keys::HEARTBEAT, "security.protocol", "client.id"];
const MICRONAUT_BLOCKS: [&str; 4] =
    ["kafka.consumers.default", "kafka.producers.default", "kafka.streams.default", "test-resources.containers"];
const NAME_HINTS: [&str; 5] = ["consumer", "producer", "kafka", "kcat", "streams"];
const LIBRDKAFKA_VALUES: [(&str, &[&str]); 2] = [
    ("partition.assignment.strategy", &["range", "roundrobin", "range,roundrobin", "cooperative-sticky"]),
    ("auto.offset.reset", &["smallest", "beginning", "largest", "end", "error"]),
];
/// librdkafka's names that Kafka's Scala clients, Flink and brokers' tools also used.
const AMBIGUOUS: [&str; 5] =
    ["auto.commit.enable", "debug", "offset.store.path", "socket.timeout.ms", "request.required.acks"];

/// False means that a file, taken alone, is not worth parsing. Application files are always judged with their siblings.
pub fn may_configure_kafka(path: &Path, text: &str) -> bool {
    static ANY_WORD: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let words = [
            "AFKA",
            "poll",
            "Poll",
            "POLL",
            "messaging",
            "stream",
            "consumer",
            "connector.class",
            ".converter",
            "offset.storage",
        ];
        AhoCorasick::new(words.iter().chain(&TELLING).chain(&SUGGESTIVE)).expect("a few short words fit any automaton")
    });
    let name = file_name(path).to_ascii_lowercase();
    // This runs at each keystroke, and one word is found many times faster than any of forty.
    let has_usual_word = memmem::find(text.as_bytes(), b"afka").is_some();
    NAME_HINTS.iter().any(|hint| name.contains(hint)) || has_usual_word || ANY_WORD.is_match(text)
}

pub fn dialect(unit: &Unit, build: &Build) -> Dialect {
    let Some(first) = unit.files.first() else { return Dialect::Foreign };
    let alone = unit.files.len() == 1;
    let is_application = is_application_file(&first.path);
    if !is_application && connect::kind(&first.document).is_some() {
        return Dialect::Connect;
    }
    if alone && !is_application && (is_manifest(first) || is_broker(&first.document) || is_hocon(&first.document)) {
        return Dialect::Foreign;
    }
    let written = |roots: &[&str]| {
        unit.entries()
            .any(|(_, entry)| roots.iter().any(|root| names::strip(without_profile(&entry.path), root).is_some()))
    };
    let built_with = build.framework.filter(|_| is_application);
    if written(&["spring.kafka", "spring.cloud.stream"]) {
        Dialect::Spring
    } else if built_with == Some(Framework::Quarkus) || written(&["mp.messaging", "quarkus"]) {
        Dialect::Quarkus
    } else if built_with == Some(Framework::Micronaut) || written(&["micronaut"]) {
        Dialect::Micronaut
    } else if alone && built_with.is_none() && is_plain(first) && !written(&["spring"]) {
        plain_dialect(first, build)
    } else if written(&["kafka-streams.consumer", "kafka-streams.commit"]) {
        Dialect::Quarkus
    } else if alone && !is_application && is_librdkafka_yaml(&first.document, build) {
        Dialect::Librdkafka
    } else if built_with.is_none() && !written(&["spring"]) && written(&MICRONAUT_BLOCKS) {
        Dialect::Micronaut
    } else {
        Dialect::Spring
    }
}

/// Drops MicroProfile's `%prod.`.
pub fn without_profile(path: &str) -> &str {
    path.strip_prefix('%').and_then(|rest| rest.split_once('.')).map_or(path, |(_, rest)| rest)
}

pub fn value_of<'a>(document: &'a Document, key: &str) -> Option<&'a str> {
    document
        .entries()
        .iter()
        .rev()
        .find(|entry| &*entry.path == key)
        .and_then(|entry| entry.scalar())
        .map(|value| value.text.trim())
}

pub fn name_says(file: &ConfigFile, word: &str) -> bool {
    file_name(&file.path).to_ascii_lowercase().contains(word)
}

fn is_manifest(file: &ConfigFile) -> bool {
    let document = &file.document;
    let has = |key: &str| document.entries().iter().any(|entry| &*entry.path == key);
    let service =
        |path: &str| names::strip(path, "services.*").is_some_and(|(_, rest)| matches!(rest, "image" | "build"));
    document.syntax() == Syntax::Yaml
        && (name_says(file, "values")
            || name_says(file, "compose.")
            || (has("apiVersion") && has("kind"))
            || document.entries().iter().any(|entry| service(&entry.path) || entry.path.ends_with("image.repository")))
}

fn is_librdkafka_yaml(document: &Document, build: &Build) -> bool {
    let telling = [
        "enable.auto.offset.store",
        "enable.partition.eof",
        "ssl.ca.location",
        "sasl.mechanisms",
        "queued.max.messages.kbytes",
    ];
    let is_telling = |entry: &Entry| telling.iter().any(|key| entry.path.ends_with(key));
    document.syntax() == Syntax::Yaml && (build.librdkafka || document.entries().iter().any(is_telling))
}

/// Nested blocks read as .properties, but their keys are not what they seem.
fn is_hocon(document: &Document) -> bool {
    let opens_block = |entry: &Entry| entry.scalar().is_some_and(|value| value.text.trim() == "{");
    value_of(document, "}").is_some() && document.entries().iter().any(opens_block)
}

fn is_broker(document: &Document) -> bool {
    let has = |key: &str| value_of(document, key).is_some();
    let count =
        |is_counted: fn(&str) -> bool| document.entries().iter().filter(|entry| is_counted(&entry.path)).count();
    // Clients' files borrow names such as `min.insync.replicas`, so one of them proves nothing.
    let could_be = document.syntax() == Syntax::Properties && !has(keys::SERVERS) && !has(keys::GROUP);
    let of_brokers =
        if could_be { count(|key| is_broker_key(key) && Library::Librdkafka.key(key).is_none()) } else { 0 };
    of_brokers > 0
        && of_brokers > count(|key| keys::sole_owner(Library::Java, key).is_some() && key != "compression.type")
}

fn is_plain(file: &ConfigFile) -> bool {
    let document = &file.document;
    if document.syntax() != Syntax::Properties {
        return false;
    }
    let paths = || document.entries().iter().map(|entry| &*entry.path);
    let hinted = NAME_HINTS.iter().any(|hint| name_says(file, hint));
    let declared = || document.text().contains(MARKER);
    let is_known = |path: &str| Library::Java.key(path).or(Library::Librdkafka.key(path)).is_some();
    let is_unfinished =
        |path: &str| !path.contains('.') || Library::Java.keys().iter().any(|key| key.name.starts_with(path));
    let known = || paths().filter(|path| is_known(path)).count();
    paths().any(|path| TELLING.iter().any(|start| path.starts_with(start)))
        || paths().filter(|path| SUGGESTIVE.contains(path)).count() >= 2
        || (declared() && known() > 0)
        || (hinted && known() * 4 >= paths().count())
        || (paths().any(|path| path == keys::GROUP) && known() >= 2 && known() * 2 > paths().count())
        // A file that is just being started.
        || (hinted && paths().all(is_unfinished))
}

fn plain_dialect(file: &ConfigFile, build: &Build) -> Dialect {
    let document = &file.document;
    let paths = || document.entries().iter().map(|entry| &*entry.path);
    let only_in = |library: Library, other: Library| {
        paths()
            .filter(|path| library.key(path).is_some() && other.key(path).is_none() && !AMBIGUOUS.contains(path))
            .count()
    };
    let telling_values = LIBRDKAFKA_VALUES
        .iter()
        .filter(|(key, values)| value_of(document, key).is_some_and(|value| values.contains(&value)));
    let named = ["rdkafka", "kcat", "kafkacat"].iter().any(|hint| name_says(file, hint));
    let librdkafka = only_in(Library::Librdkafka, Library::Java)
        + telling_values.count()
        + usize::from(named)
        + 2 * usize::from(build.librdkafka);
    // Newer librdkafka knows the name too, but only for share consumers.
    let java =
        only_in(Library::Java, Library::Librdkafka) + paths().filter(|path| path.starts_with("max.poll.rec")).count();
    let is_streams_key = |path: &str| {
        Library::Java
            .key(path)
            .is_some_and(|key| key.definitions.iter().all(|definition| definition.role == Role::Streams))
    };
    if value_of(document, "zookeeper.connect").is_some() && value_of(document, keys::SERVERS).is_none() {
        // The Scala clients, removed in Kafka 2.0.
        Dialect::Foreign
    } else if librdkafka > java {
        Dialect::Librdkafka
    } else if paths().any(|path| is_streams_key(path) && path != "replication.factor")
        && !paths().any(|path| path == "value.deserializer" || path == "value.serializer")
    {
        Dialect::Streams
    } else {
        Dialect::Java
    }
}
