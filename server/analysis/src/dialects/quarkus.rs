//! Quarkus and SmallRye Reactive Messaging.

use super::{
    layer::{CLIENTS, CONSUMER, FrameworkOption, Layer, PRODUCER, STREAMS, Spelling},
    streams,
};
use crate::{
    budget::{Deadline, DeadlineKind},
    keys,
    resolve::{Client, Pace, Scene, Stack},
};
use kafka_config_catalog::{Role, SpringKind};
use std::sync::Arc;

pub const MAX_AGE: &str = "throttled.unprocessed-record-max-age.ms";
const KAFKA_CONNECTOR: &str = "smallrye-kafka";

const INCOMING_OPTIONS: &[FrameworkOption] = &[
    FrameworkOption::typed("enabled", SpringKind::Boolean, "true", "Whether the channel runs at all."),
    FrameworkOption::text(
        "kafka-configuration",
        "The name of a map bean whose Kafka settings lie under this channel's own.",
    ),
    FrameworkOption::text("connector", "The connector that serves this channel: `smallrye-kafka` for Kafka."),
    FrameworkOption::text("topic", "The topic. The default is the channel's name."),
    FrameworkOption::typed(
        MAX_AGE,
        SpringKind::Integer,
        "60000",
        "How long a record may stay unacknowledged before the channel fails and closes its consumer; 0 turns the check \
         off. **This is the channel's real deadline**: SmallRye polls on a thread of its own, so slow work never \
         overruns `max.poll.interval.ms`. Time spent waiting in later buffers counts too.",
    ),
    FrameworkOption::text(
        "commit-strategy",
        "When offsets are committed. Only `throttled`, the default without auto-commit, limits how long a record may \
         stay unacknowledged.",
    ),
    FrameworkOption::typed(
        "batch",
        SpringKind::Boolean,
        "false",
        "Hands the method a whole poll at once, so that the age limit must hold `max.poll.records` records.",
    ),
];

static COMMON: Layer = Layer::new("kafka", Spelling::Loose, CLIENTS);
static CONNECTOR: Layer = Layer {
    options: INCOMING_OPTIONS,
    ..Layer::new("mp.messaging.connector.smallrye-kafka", Spelling::Channel, CLIENTS)
};
static INCOMING: Layer =
    Layer { options: INCOMING_OPTIONS, ..Layer::new("mp.messaging.incoming.*", Spelling::Channel, CONSUMER) };
static OUTGOING: Layer = Layer {
    options: INCOMING_OPTIONS.split_at(4).0,
    ..Layer::new("mp.messaging.outgoing.*", Spelling::Channel, PRODUCER)
};
static STREAMS_MAP: Layer = Layer::new("kafka-streams", Spelling::Plain, STREAMS);
static STREAMS_OPTIONS: Layer = Layer {
    options: &[FrameworkOption::text(
        "application-id",
        "The Streams `application.id`, which is also its consumer group.",
    )],
    ..Layer::new("quarkus.kafka-streams", Spelling::Closed, &[])
};

pub static LAYERS: [&Layer; 6] = [&INCOMING, &OUTGOING, &CONNECTOR, &STREAMS_MAP, &STREAMS_OPTIONS, &COMMON];

pub fn clients(scene: &Scene<'_>) -> Vec<Client> {
    let channel = |layer: &'static Layer, name: Arc<str>| {
        let mut stack = scene.stack();
        stack.add(COMMON.slot());
        stack.add(CONNECTOR.slot());
        stack.add(layer.named(&name));
        stack.name = Some(("channel", name));
        // Quarkus lets the connector go unnamed where there is only one.
        let is_kafka = stack
            .option("connector")
            .map_or(stack.has_known_key() || scene.mentions("quarkus.kafka"), |connector| connector == KAFKA_CONNECTOR);
        (is_kafka && stack.option("enabled") != Some("false")).then_some(stack)
    };
    let mut clients: Vec<Client> = Vec::new();
    for name in scene.names(&[&INCOMING]) {
        clients.extend(channel(&INCOMING, name.clone()).and_then(|stack| consumer(stack, &name)));
    }
    for name in scene.names(&[&OUTGOING]) {
        let producer = channel(&OUTGOING, name).and_then(|mut stack| {
            stack.fill("SmallRye's default", &[("acks", "1")]);
            stack.client(Role::Producer, "quarkus")
        });
        clients.extend(producer);
    }
    if scene.has(&STREAMS_MAP) || scene.has(&STREAMS_OPTIONS) {
        let mut stack = scene.stack();
        stack.add(STREAMS_MAP.slot());
        stack.add(STREAMS_OPTIONS.slot());
        stack.promote_option("application-id", "application.id");
        clients.extend(streams::clients(stack, &STREAMS_MAP.slot()));
    }
    if clients.is_empty() {
        let mut stack = scene.stack();
        stack.add(COMMON.slot());
        clients.extend(stack.client(Role::Admin, "quarkus"));
    }
    clients
}

fn consumer(mut stack: Stack<'_>, name: &str) -> Option<Client> {
    stack.fill("SmallRye's default", &[(keys::AUTO_COMMIT, "false")]);
    stack.fill_options("SmallRye's default", INCOMING_OPTIONS);
    let throttled = match stack.options.get("commit-strategy") {
        Some(_) => stack.option("commit-strategy") == Some("throttled"),
        None => stack.text(keys::AUTO_COMMIT).is_some_and(|commit| commit.trim().eq_ignore_ascii_case("false")),
    };
    let batch = stack.option("batch") == Some("true");
    let mut client = stack.client(Role::Consumer, "quarkus")?;
    client.home = Some(INCOMING.named(name));
    client.pace = Pace::Queued;
    client.batch = batch;
    if client.options.contains_key("kafka-configuration") {
        client.unwritten_from = Some("the map bean that kafka-configuration names leaves");
    }
    if throttled {
        client.deadlines.push(Deadline {
            kind: DeadlineKind::RecordAge,
            whole_batch: batch,
            home: Some((INCOMING.named(name), "")),
        });
    }
    Some(client)
}
