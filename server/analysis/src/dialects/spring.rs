//! Spring Boot's `spring.kafka.*`.

use super::{
    layer::{ADMIN, CLIENTS, CONSUMER, Layer, PRODUCER, STREAMS, Spelling},
    listeners, streams,
};
use crate::{
    budget::{Deadline, DeadlineKind},
    keys,
    resolve::{Client, Scene, Stack},
};
use kafka_config_catalog::{Role, Version};

static COMMON: Layer =
    Layer { homes: &[&FOR_CONSUMER, &FOR_PRODUCER], ..Layer::new("spring.kafka", Spelling::Typed, CLIENTS) };
static COMMON_MAP: Layer = Layer::new("spring.kafka.properties", Spelling::Map, STREAMS);
pub static FOR_CONSUMER: Layer = Layer::new("spring.kafka.consumer", Spelling::Typed, CONSUMER);
static CONSUMER_MAP: Layer = Layer::new("spring.kafka.consumer.properties", Spelling::Map, CONSUMER);
static LISTENER: Layer =
    Layer { homes: &[&FOR_CONSUMER], ..Layer::new("spring.kafka.listener", Spelling::Typed, CONSUMER) };
static FOR_PRODUCER: Layer = Layer::new("spring.kafka.producer", Spelling::Typed, PRODUCER);
static PRODUCER_MAP: Layer = Layer::new("spring.kafka.producer.properties", Spelling::Map, PRODUCER);
static FOR_ADMIN: Layer = Layer::new("spring.kafka.admin", Spelling::Typed, ADMIN);
static ADMIN_MAP: Layer = Layer::new("spring.kafka.admin.properties", Spelling::Map, ADMIN);
static FOR_STREAMS: Layer = Layer::new("spring.kafka.streams", Spelling::Typed, STREAMS);
static STREAMS_MAP: Layer = Layer::new("spring.kafka.streams.properties", Spelling::Map, STREAMS);

pub static LAYERS: [&Layer; 11] = [
    &CONSUMER_MAP,
    &FOR_CONSUMER,
    &PRODUCER_MAP,
    &FOR_PRODUCER,
    &ADMIN_MAP,
    &FOR_ADMIN,
    &STREAMS_MAP,
    &FOR_STREAMS,
    &LISTENER,
    &COMMON_MAP,
    &COMMON,
];

const DEFAULT: &str = "Spring Boot's default";
const STRING_DESERIALIZER: &str = "org.apache.kafka.common.serialization.StringDeserializer";
const STRING_SERIALIZER: &str = "org.apache.kafka.common.serialization.StringSerializer";
const CONNECTION_DETAILS_SINCE: Version = Version::new(3, 1);
const TYPED_PROTOCOL_WINS_SINCE: Version = Version::new(3, 5);

fn own_layers(role: Role) -> [&'static Layer; 2] {
    match role {
        Role::Consumer => [&FOR_CONSUMER, &CONSUMER_MAP],
        Role::Producer => [&FOR_PRODUCER, &PRODUCER_MAP],
        Role::Admin => [&FOR_ADMIN, &ADMIN_MAP],
        Role::Streams => [&FOR_STREAMS, &STREAMS_MAP],
    }
}

/// Adds what `KafkaProperties` builds for a client.
pub fn add_properties(stack: &mut Stack<'_>, role: Role) {
    let always_written: &[(&str, &str)] = match role {
        Role::Consumer => &[
            ("key.deserializer", STRING_DESERIALIZER),
            ("value.deserializer", STRING_DESERIALIZER),
            ("isolation.level", "read_uncommitted"),
        ],
        Role::Producer => &[("key.serializer", STRING_SERIALIZER), ("value.serializer", STRING_SERIALIZER)],
        Role::Admin | Role::Streams => &[],
    };
    stack.fill(DEFAULT, &[(keys::SERVERS, "localhost:9092")]);
    stack.add(COMMON.slot());
    stack.add(COMMON_MAP.slot());
    stack.force(DEFAULT, always_written);
    for layer in own_layers(role) {
        stack.add(layer.slot());
    }
}

/// What Boot's own factory beans hand to a client.
pub fn auto_configured<'a>(scene: &'a Scene<'a>, role: Role) -> Stack<'a> {
    let mut stack = scene.stack();
    add_properties(&mut stack, role);
    if scene.boot().is_none_or(|boot| boot >= CONNECTION_DETAILS_SINCE) && scene.factories().next().is_none() {
        let mut typed = scene.stack();
        typed.fill(
            "Spring Boot's default, which from 3.1 beats the properties maps",
            &[(keys::SERVERS, "localhost:9092")],
        );
        typed.add(COMMON.slot());
        typed.add(own_layers(role)[0].slot());
        stack.take(&typed, |key| (key == keys::SERVERS).then_some(key));
        if scene.boot() == Some(TYPED_PROTOCOL_WINS_SINCE) && role == Role::Consumer {
            // This one release applies the common protocol alone to consumers.
            typed = scene.stack();
            typed.add(COMMON.slot());
        }
        if scene.boot().is_none_or(|boot| boot >= TYPED_PROTOCOL_WINS_SINCE) {
            stack.take(&typed, |key| (key == "security.protocol").then_some(key));
        }
    }
    stack
}

/// Boot's clients, after those that Cloud Stream has made from the same settings.
pub fn clients(scene: &Scene<'_>, mut clients: Vec<Client>) -> Vec<Client> {
    let has_own = |role: Role| own_layers(role).into_iter().any(|layer| scene.has(layer));
    let is_made = |clients: &[Client], role: Role| clients.iter().any(|client| client.role == role);
    let bound_consumer = is_made(&clients, Role::Consumer);
    if has_own(Role::Streams) && !is_made(&clients, Role::Streams) {
        clients.extend(streams::clients(auto_configured(scene, Role::Streams), &FOR_STREAMS.slot()));
    }
    let mut common = scene.stack();
    common.add(COMMON.slot());
    common.add(COMMON_MAP.slot());
    let shown = if clients.is_empty() { scene.roles_shown_by(&common) } else { Vec::new() };

    let written_for_listeners = !bound_consumer && (has_own(Role::Consumer) || scene.has(&LISTENER));
    if written_for_listeners
        || scene.listeners().next().is_some()
        || scene.factories().next().is_some()
        || shown.contains(&Role::Consumer)
    {
        let mut boot = auto_configured(scene, Role::Consumer);
        if !has_own(Role::Consumer) {
            boot.add(LISTENER.slot());
        }
        clients.extend(listeners::consumers(scene, &boot).into_iter().map(|consumer| in_container(scene, consumer)));
    }
    for role in [Role::Producer, Role::Admin] {
        if has_own(role) || (shown.contains(&role) && (role != Role::Admin || clients.is_empty())) {
            let client = auto_configured(scene, role).client(role, "spring");
            clients.extend(client.map(|client| Client { home: Some(own_layers(role)[0].slot()), ..client }));
        }
    }
    for client in clients.iter_mut().filter(|client| client.home.is_some() && scene.has_property_source()) {
        client.unwritten_from = Some("the file that @PropertySource loads leaves");
    }
    clients
}

/// What the listener container adds to a consumer.
fn in_container(scene: &Scene<'_>, mut consumer: Client) -> Client {
    // A container factory of the application's own need not read `spring.kafka.listener` or use transactions.
    if !consumer.in_listener_container {
        consumer.options.clear();
        return consumer;
    }
    let is_streams_alone = scene.has(&FOR_STREAMS) && consumer.listeners.is_empty() && !scene.has(&LISTENER);
    if is_streams_alone && consumer.doubt.is_none() {
        consumer.doubt = Some(
            "something besides Kafka Streams, which does not read spring.kafka.consumer, uses these values".to_owned(),
        );
    }
    let mut container = scene.stack();
    container.add(LISTENER.slot());
    consumer.batch |= container.option("type") == Some("batch");
    consumer.slots.push(LISTENER.slot());
    let mut producer = scene.stack();
    add_properties(&mut producer, Role::Producer);
    if producer.options.contains_key("transaction-id-prefix") && consumer.doubt.is_none() {
        container.adopt_option(&producer, keys::TRANSACTION_TIMEOUT);
        let home = Some((FOR_PRODUCER.slot(), ""));
        consumer.deadlines.push(Deadline { kind: DeadlineKind::Transaction, whole_batch: consumer.batch, home });
    }
    consumer.options.append(&mut container.options);
    consumer
}
