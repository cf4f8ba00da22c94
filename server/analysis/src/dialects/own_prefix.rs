//! Consumer settings under a prefix that the application reads itself, such as `billing.kafka.consumer.*`.

use super::{
    layer::{CONSUMER, Layer, Slot, Spelling},
    spring,
};
use crate::{
    keys, names,
    resolve::{Client, Pace, Scene},
};
use kafka_config_catalog::{Library, Role, SpringKind, Written};
use std::sync::Arc;

pub static LAYER: Layer = Layer::new("*", Spelling::Own, CONSUMER);

/// A name that people use, in any spelling, and the Kafka key that it stands for.
const NAMES: [(&str, &str); 22] = [
    ("maxpollrecords", keys::RECORDS),
    ("maxpollintervalms", keys::INTERVAL),
    ("maxpollinterval", keys::INTERVAL),
    ("sessiontimeoutms", keys::SESSION),
    ("sessiontimeout", keys::SESSION),
    ("heartbeatintervalms", keys::HEARTBEAT),
    ("heartbeatinterval", keys::HEARTBEAT),
    ("maxpollintervalseconds", keys::INTERVAL),
    ("sessiontimeoutseconds", keys::SESSION),
    ("heartbeatintervalseconds", keys::HEARTBEAT),
    ("groupid", keys::GROUP),
    ("groupinstanceid", keys::INSTANCE),
    ("groupprotocol", keys::PROTOCOL),
    ("enableautocommit", keys::AUTO_COMMIT),
    ("autocommitintervalms", "auto.commit.interval.ms"),
    ("autooffsetreset", "auto.offset.reset"),
    ("fetchminbytes", "fetch.min.bytes"),
    ("fetchmaxbytes", "fetch.max.bytes"),
    ("fetchmaxwaitms", "fetch.max.wait.ms"),
    ("maxpartitionfetchbytes", "max.partition.fetch.bytes"),
    ("isolationlevel", "isolation.level"),
    ("partitionassignmentstrategy", "partition.assignment.strategy"),
];
/// A map of raw keys inside a block belongs to the block.
const MAP_NAMES: [&str; 6] = ["properties", "property", "props", "config", "configuration", "configs"];
const OTHER_SYSTEMS: [&str; 14] = [
    "zookeeper",
    "zk",
    "curator",
    "http",
    "servlet",
    "sqs",
    "kinesis",
    "rabbit",
    "rocketmq",
    "pulsar",
    "redis",
    "jms",
    "mqtt",
    "producer",
];

/// The block and the Kafka key that a path seems to name.
pub fn split(path: &str) -> Option<(Slot, &'static str)> {
    let mut letters = names::significant(path).rev();
    let (third, second, first) = (letters.next()?, letters.next()?, letters.next()?);
    let mut candidates = NAMES.iter().filter(|(name, _)| name.as_bytes().last_chunk() == Some(&[first, second, third]));
    let (prefix, key) = candidates.find_map(|(name, key)| Some((names::strip_tail(path, name)?, *key)))?;
    let block = MAP_NAMES.iter().find_map(|name| names::strip_tail(prefix, name)).filter(|block| !block.is_empty());
    Some((LAYER.named(block.unwrap_or(prefix)), key))
}

/// Whether this key shows its block to be a Kafka consumer's.
pub fn is_telling(block: &str, key: &str) -> bool {
    let block = block.to_ascii_lowercase();
    let after_kafka = block.rsplit_once("kafka").map(|(_, rest)| rest);
    let words = || after_kafka.unwrap_or(&block).split(|character: char| !character.is_ascii_alphanumeric());
    let is_other_system = words().any(|word| OTHER_SYSTEMS.iter().any(|system| word.starts_with(system)));
    match key {
        _ if is_other_system => false,
        keys::RECORDS | keys::INTERVAL => true,
        keys::SESSION | keys::HEARTBEAT => after_kafka.is_some_and(|rest| rest.is_empty() || rest.contains("consumer")),
        _ => false,
    }
}

pub fn counts_seconds(path: &str) -> bool {
    names::letters(path).ends_with("seconds")
}

/// A time in milliseconds, or None where its unit is the application's secret.
pub fn milliseconds(path: &str, text: &str) -> Option<String> {
    let text = if counts_seconds(path) { &format!("{}s", text.trim()) } else { text };
    let value = SpringKind::Duration.convert(text.trim(), Written::Text).ok()??;
    let has_unit = names::letters(path).ends_with("ms") || text.contains(char::is_alphabetic);
    (has_unit || value.len() >= 4).then_some(value)
}

/// A block that code is seen to hand to one of the `others` is part of that client.
pub fn clients(scene: &Scene<'_>, others: &[Client]) -> Vec<Client> {
    let mut blocks = scene.names(&[&LAYER]);
    blocks.retain(|block| others.iter().all(|client| !client.slots.contains(&LAYER.named(block))));
    if blocks.is_empty() {
        return Vec::new();
    }
    let mut boot = scene.stack();
    spring::add_properties(&mut boot, Role::Consumer);
    let consumer = |block: Arc<str>| {
        let mut stack = scene.stack();
        stack.take(&boot, |key| {
            [keys::RECORDS, keys::INTERVAL, keys::SESSION, keys::HEARTBEAT].contains(&key).then_some(key)
        });
        stack.add(LAYER.named(&block));
        stack.name = Some(("block", block));
        let mut client = stack.client(Role::Consumer, "own-prefix")?;
        client.unwritten_from = Some("the application's code leaves");
        if client.library == Library::Librdkafka {
            client.pace = Pace::ChosenByCode;
        }
        let is_all_guessed = client.is_guess(keys::RECORDS) && client.is_guess(keys::INTERVAL);
        client.has_own_budget = !is_all_guessed || !others.iter().any(Client::is_consumer);
        Some(client)
    };
    blocks.into_iter().filter_map(consumer).collect()
}
