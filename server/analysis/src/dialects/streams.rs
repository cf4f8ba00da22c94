//! Kafka Streams: one map, split by prefix among the clients that it makes.

use super::layer::{ADMIN, CONSUMER, Layer, PRODUCER, STREAMS, Slot, Spelling};
use crate::{
    budget::{Deadline, DeadlineKind},
    keys,
    resolve::{Client, Pace, Scene, Stack},
};
use kafka_config_catalog::{Library, Role, Version};

static PLAIN: Layer = Layer::new("", Spelling::Plain, STREAMS);
pub static LAYERS: [&Layer; 1] = [&PLAIN];

/// Its default under exactly-once.
pub const TRANSACTION_TIMEOUT: i64 = 10_000;
const MAIN_CONSUMER_GUARDED_SINCE: Version = Version::new(4, 2);
const DEFAULT: &str = "Kafka Streams' default";
const FORCED: &str = "set by Kafka Streams itself";
const PREFIXES: [(&str, &[Role]); 6] = [
    ("consumer.", CONSUMER),
    ("producer.", PRODUCER),
    ("main.consumer.", CONSUMER),
    ("restore.consumer.", CONSUMER),
    ("global.consumer.", CONSUMER),
    ("admin.", ADMIN),
];

/// A key's client prefix, the rest, and the clients that it is for.
pub fn split_prefix<'a>(layer: &Layer, key: &'a str) -> (&'static str, &'a str, &'static [Role]) {
    let split = prefixes(layer).find_map(|(prefix, roles)| Some((prefix, key.strip_prefix(prefix)?, roles)));
    split.unwrap_or(("", key, layer.roles))
}

/// The most used come first.
pub fn prefixes(layer: &Layer) -> impl Iterator<Item = (&'static str, &'static [Role])> {
    PREFIXES.into_iter().filter(|_| layer.feeds_streams())
}

pub fn plain_clients(scene: &Scene<'_>) -> Vec<Client> {
    let mut stack = scene.stack();
    stack.add(PLAIN.slot());
    clients(stack, &PLAIN.slot())
}

pub fn is_exactly_once(guarantee: Option<&str>) -> bool {
    guarantee.is_some_and(|guarantee| guarantee.starts_with("exactly_once"))
}

/// The application, its main consumer and its producer.
pub fn clients(stack: Stack<'_>, home: &Slot) -> Vec<Client> {
    let exactly_once = is_exactly_once(stack.text("processing.guarantee"));
    let derived = |role: Role, prefixes: &[&str], defaults: &[(&str, &str)]| {
        let mut derived = stack.emptied();
        derived.force(DEFAULT, defaults);
        // Keys that no client knows may be a plug-in's, and go to all of them.
        let is_foreign = |key: &str| Library::Java.key(key).is_none() && split_prefix(&PLAIN, key).0.is_empty();
        derived.take(&stack, |key| (keys::belongs(Library::Java, key, role) || is_foreign(key)).then_some(key));
        for prefix in prefixes {
            derived.take(&stack, |key| key.strip_prefix(prefix));
        }
        derived
    };

    let mut producer = derived(Role::Producer, &["producer."], &[("linger.ms", "100")]);
    let mut consumer =
        derived(Role::Consumer, &["consumer."], &[(keys::RECORDS, "1000"), ("auto.offset.reset", "earliest")]);
    consumer.force(FORCED, &[(keys::AUTO_COMMIT, "false")]);
    if exactly_once {
        producer.fill(
            DEFAULT,
            &[(keys::TRANSACTION_TIMEOUT, &TRANSACTION_TIMEOUT.to_string()), ("delivery.timeout.ms", "2147483647")],
        );
        producer.force(FORCED, &[("enable.idempotence", "true")]);
        consumer.force(FORCED, &[("isolation.level", "read_committed")]);
    }
    consumer.take(&stack, |key| key.strip_prefix("main.consumer."));
    if stack.version() >= MAIN_CONSUMER_GUARDED_SINCE {
        consumer.force(FORCED, &[(keys::AUTO_COMMIT, "false")]);
    }
    consumer.drop_keys(&[keys::GROUP, keys::PROTOCOL, keys::ASSIGNORS]);
    consumer.take(&stack, |key| (key == "application.id").then_some(keys::GROUP));

    let mut deadlines = Vec::new();
    if exactly_once {
        consumer.adopt_option(&producer, keys::TRANSACTION_TIMEOUT);
        deadlines.push(Deadline {
            kind: DeadlineKind::Transaction,
            whole_batch: false,
            home: Some((home.clone(), "producer.")),
        });
    }
    let mut application = stack.clone();
    if exactly_once {
        application.fill("Kafka Streams' default under exactly-once", &[("commit.interval.ms", "100")]);
    }
    let made = [(consumer, Role::Consumer), (producer, Role::Producer), (application, Role::Streams)];
    let client = |(stack, role): (Stack<'_>, Role)| {
        let mut client = stack.client(role, "streams")?;
        client.home = Some(home.clone());
        client.pace = Pace::Streams;
        client.deadlines.clone_from(&deadlines);
        Some(client)
    };
    made.into_iter().filter_map(client).collect()
}
