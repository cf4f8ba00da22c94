//! Spring Cloud Stream's Kafka and Kafka Streams binders.

use super::{
    layer::{CLIENTS, CONSUMER, FrameworkOption, Layer, PRODUCER, STREAMS, Spelling, folded},
    listeners, spring, streams,
};
use crate::{
    budget::{Deadline, DeadlineKind},
    keys,
    resolve::{Client, Scene, Stack},
};
use kafka_config_catalog::{Library, Role, SpringKind};
use kafka_config_project::Base;
use std::sync::Arc;

const CONSUMER_OPTIONS: &[FrameworkOption] = &[
    FrameworkOption::text(
        "retry-template-name",
        "A `RetryTemplate` bean that takes the place of this binding's attempts and back-off.",
    ),
    FrameworkOption::typed(
        "max-attempts",
        SpringKind::Integer,
        "3",
        "How many times the binder tries one record, the first time included. The retries run inside the listener with no poll between them, so their back-off counts against `max.poll.interval.ms`. 1 turns them off.",
    ),
    FrameworkOption::typed(
        "back-off-initial-interval",
        SpringKind::Integer,
        "1000",
        "Milliseconds of sleep before the first retry of a record. The consumer does not poll while it sleeps.",
    ),
    FrameworkOption::typed(
        "back-off-multiplier",
        SpringKind::Double,
        "2.0",
        "Each sleep between retries is this many times the one before, up to `back-off-max-interval`.",
    ),
    FrameworkOption::typed(
        "back-off-max-interval",
        SpringKind::Integer,
        "10000",
        "The longest single sleep between retries, in milliseconds. It does not bound their sum.",
    ),
    FrameworkOption::typed(
        "batch-mode",
        SpringKind::Boolean,
        "false",
        "Hands the function a whole poll at once. The binder's own retries are then off.",
    ),
    FrameworkOption::typed(
        "concurrency",
        SpringKind::Integer,
        "1",
        "The number of consumers for this binding. Each takes a full `max.poll.records`, so it does not shorten a batch.",
    ),
];
const BINDING_OPTIONS: &[FrameworkOption] = &[
    FrameworkOption::text("destination", "The topic, or for a consumer a comma-separated list of topics."),
    FrameworkOption::text(
        "group",
        "The consumer group, which becomes `group.id`. Without one the binding joins a new anonymous group at each start.",
    ),
    FrameworkOption::text("binder", "The name of the binder that serves this binding."),
];
const BINDER_OPTIONS: &[FrameworkOption] = &[
    FrameworkOption::text(
        "brokers",
        "The brokers to connect to first. A host without a port gets `default-broker-port`.",
    ),
    FrameworkOption::text(
        "transaction.transaction-id-prefix",
        "Runs each listener call in a Kafka transaction, which must end within `transaction.timeout.ms`. The binder's own retries are then off.",
    ),
];
const STREAMS_OPTIONS: &[FrameworkOption] =
    &[FrameworkOption::text("application-id", "The Streams `application.id`, which is also its consumer group.")];

const fn closed(
    prefix: &'static str,
    roles: &'static [Role],
    options: &'static [FrameworkOption],
    homes: &'static [&'static Layer],
) -> Layer {
    Layer { prefix, spelling: Spelling::Closed, roles, options, homes }
}

const fn map(prefix: &'static str, roles: &'static [Role]) -> Layer {
    Layer::new(prefix, Spelling::Map, roles)
}

static ROOT: Layer = closed(
    "spring.cloud.stream",
    &[],
    &[FrameworkOption::text("default-binder", "The binder for bindings that name none.")],
    &[],
);
static BINDER_TYPE: Layer = closed(
    "spring.cloud.stream.binders.*",
    &[],
    &[FrameworkOption::text("type", "The kind of binder, such as `kafka` or `rabbit`.")],
    &[],
);
static BINDING: Layer = closed("spring.cloud.stream.bindings.*", &[], BINDING_OPTIONS, &[]);
static BINDING_CONSUMER: Layer =
    closed("spring.cloud.stream.bindings.*.consumer", CONSUMER, CONSUMER_OPTIONS, &[&CONSUMER_MAP]);
static BINDING_PRODUCER: Layer = closed("spring.cloud.stream.bindings.*.producer", PRODUCER, &[], &[&PRODUCER_MAP]);
static DEFAULT_BINDING: Layer = closed("spring.cloud.stream.default", &[], BINDING_OPTIONS, &[]);
static DEFAULT_BINDING_CONSUMER: Layer =
    closed("spring.cloud.stream.default.consumer", CONSUMER, CONSUMER_OPTIONS, &[&DEFAULT_CONSUMER_MAP]);
static BINDER: Layer = closed("spring.cloud.stream.kafka.binder", CLIENTS, BINDER_OPTIONS, &[&BINDER_MAP]);
static BINDER_MAP: Layer = map("spring.cloud.stream.kafka.binder.configuration", CLIENTS);
static BINDER_CONSUMER_MAP: Layer = map("spring.cloud.stream.kafka.binder.consumer-properties", CONSUMER);
static BINDER_PRODUCER_MAP: Layer = map("spring.cloud.stream.kafka.binder.producer-properties", PRODUCER);
static TRANSACTION_MAP: Layer = map("spring.cloud.stream.kafka.binder.transaction.producer.configuration", PRODUCER);
static DEFAULT_CONSUMER: Layer =
    closed("spring.cloud.stream.kafka.default.consumer", CONSUMER, &[], &[&DEFAULT_CONSUMER_MAP]);
static DEFAULT_CONSUMER_MAP: Layer = map("spring.cloud.stream.kafka.default.consumer.configuration", CONSUMER);
static DEFAULT_PRODUCER_MAP: Layer = map("spring.cloud.stream.kafka.default.producer.configuration", PRODUCER);
static KAFKA_BINDING: Layer =
    closed("spring.cloud.stream.kafka.bindings.*", CLIENTS, &[], &[&CONSUMER_MAP, &PRODUCER_MAP]);
static KAFKA_CONSUMER: Layer = closed("spring.cloud.stream.kafka.bindings.*.consumer", CONSUMER, &[], &[&CONSUMER_MAP]);
pub static CONSUMER_MAP: Layer = map("spring.cloud.stream.kafka.bindings.*.consumer.configuration", CONSUMER);
static PRODUCER_MAP: Layer = map("spring.cloud.stream.kafka.bindings.*.producer.configuration", PRODUCER);
static STREAMS_BINDER: Layer = closed("spring.cloud.stream.kafka.streams.binder", &[], STREAMS_OPTIONS, &[]);
static STREAMS_MAP: Layer = map("spring.cloud.stream.kafka.streams.binder.configuration", STREAMS);
static STREAMS_CONSUMER_MAP: Layer = map("spring.cloud.stream.kafka.streams.binder.consumer-properties", CONSUMER);
static FUNCTION_MAP: Layer = map("spring.cloud.stream.kafka.streams.binder.functions.*.configuration", STREAMS);
static STREAMS_BINDING_MAP: Layer = map("spring.cloud.stream.kafka.streams.bindings.*.consumer.configuration", STREAMS);

pub static LAYERS: [&Layer; 24] = [
    &BINDING_CONSUMER,
    &BINDING_PRODUCER,
    &BINDING,
    &CONSUMER_MAP,
    &PRODUCER_MAP,
    &KAFKA_CONSUMER,
    &KAFKA_BINDING,
    &DEFAULT_BINDING_CONSUMER,
    &DEFAULT_BINDING,
    &BINDER_MAP,
    &BINDER_CONSUMER_MAP,
    &BINDER_PRODUCER_MAP,
    &TRANSACTION_MAP,
    &BINDER,
    &DEFAULT_CONSUMER_MAP,
    &DEFAULT_PRODUCER_MAP,
    &DEFAULT_CONSUMER,
    &STREAMS_MAP,
    &STREAMS_CONSUMER_MAP,
    &FUNCTION_MAP,
    &STREAMS_BINDING_MAP,
    &STREAMS_BINDER,
    &BINDER_TYPE,
    &ROOT,
];

const DEFAULT: &str = "the Kafka binder's default";

pub fn clients(scene: &Scene<'_>) -> Vec<Client> {
    if !LAYERS.iter().any(|layer| scene.has(layer)) {
        return Vec::new();
    }
    let mut clients = streams_clients(scene);
    let binders = Binders::new(scene, !clients.is_empty());
    for name in scene.names(&[
        &BINDING,
        &BINDING_CONSUMER,
        &KAFKA_BINDING,
        &KAFKA_CONSUMER,
        &CONSUMER_MAP,
        &PRODUCER_MAP,
        &BINDING_PRODUCER,
    ]) {
        let has = |layers: &[&'static Layer]| layers.iter().any(|layer| scene.has_named(layer, &name));
        let mut stack = scene.stack();
        stack.name = Some(("binding", name.clone()));
        stack.add(DEFAULT_BINDING.slot());
        stack.add(BINDING.named(&name));
        let Some(binder) = binders
            .serving(stack.option("binder"), has(&[&KAFKA_BINDING, &KAFKA_CONSUMER, &CONSUMER_MAP, &PRODUCER_MAP]))
        else {
            continue;
        };
        stack.binder = binder;
        let is_output = name.contains("-out-");
        if !is_output
            && (name.contains("-in-")
                || has(&[&BINDING_CONSUMER, &KAFKA_CONSUMER, &CONSUMER_MAP])
                || folded(&name).eq("input".chars()))
        {
            clients.extend(consumer(scene, stack, &name));
        } else if has(&[&PRODUCER_MAP, &BINDING_PRODUCER]) {
            clients.extend(producer(stack, &name).client(Role::Producer, "cloud-stream"));
        }
    }
    let mut shared = scene.stack();
    shared.add(BINDER_MAP.slot());
    let shown = scene.roles_shown_by(&shared);
    let is_missing = |clients: &[Client], role: Role, layers: &[&'static Layer]| {
        clients.iter().all(|client| client.role != role || client.dialect == "streams")
            && (shown.contains(&role) || layers.iter().any(|layer| scene.has(layer)))
    };
    if is_missing(&clients, Role::Consumer, &[&BINDER_CONSUMER_MAP, &DEFAULT_CONSUMER_MAP, &DEFAULT_CONSUMER]) {
        clients.extend(consumer(scene, scene.stack(), ""));
    }
    if is_missing(&clients, Role::Producer, &[&BINDER_PRODUCER_MAP, &DEFAULT_PRODUCER_MAP])
        || (clients.is_empty() && scene.has(&BINDER_MAP))
    {
        clients.extend(producer(scene.stack(), "").client(Role::Producer, "cloud-stream"));
    }
    clients
}

/// Decides whether a binding is Kafka's.
struct Binders<'a> {
    scene: &'a Scene<'a>,
    default: Option<String>,
    only_kafka: bool,
    kafka_binders: Vec<Arc<str>>,
}

impl<'a> Binders<'a> {
    fn new(scene: &'a Scene<'a>, has_streams: bool) -> Binders<'a> {
        let mut root = scene.stack();
        root.add(ROOT.slot());
        let mut binders = Binders {
            scene,
            default: root.option("default-binder").map(str::to_owned),
            only_kafka: false,
            kafka_binders: Vec::new(),
        };
        let declared = scene.names(&[&BINDER_TYPE]);
        binders.kafka_binders = declared.iter().filter(|name| binders.is_kafka(name)).cloned().collect();
        let built = &scene.build().binders;
        let is_written = LAYERS
            .iter()
            .any(|layer| layer.prefix.contains(".kafka.") && !layer.prefix.contains(".streams.") && scene.has(layer));
        let has_other = has_streams
            || built.iter().any(|binder| binder != "kafka")
            || binders.kafka_binders.len() < declared.len()
            || scene.mentions("spring.cloud.stream.rabbit");
        binders.only_kafka = !has_other
            && (is_written
                || !built.is_empty()
                || !declared.is_empty()
                || scene.mentions("spring.kafka")
                || scene.has_declarations());
        binders
    }

    fn is_kafka(&self, name: &str) -> bool {
        let mut binder = self.scene.stack();
        binder.add(BINDER_TYPE.named(name));
        binder.option("type").unwrap_or(name) == "kafka"
    }

    /// The name of the Kafka binder for a binding, empty for the unnamed one.
    fn serving(&self, named: Option<&str>, has_kafka_keys: bool) -> Option<Arc<str>> {
        match (named.or(self.default.as_deref()), &self.kafka_binders[..]) {
            (Some(name), _) => self.is_kafka(name).then(|| name.into()),
            _ if !self.only_kafka && !has_kafka_keys => None,
            (None, [only]) => Some(only.clone()),
            (None, _) => Some(Arc::default()),
        }
    }
}

/// The binder passes on only the keys that the client knows.
fn add_binder_map(stack: &mut Stack<'_>, role: Role) {
    let mut shared = stack.emptied();
    shared.add(BINDER_MAP.slot());
    stack.take(&shared, |key| {
        (keys::belongs(Library::Java, key, role) || key.starts_with("schema.registry")).then_some(key)
    });
    stack.add(BINDER.slot());
    stack.promote_option("brokers", keys::SERVERS);
}

fn consumer(scene: &Scene<'_>, mut stack: Stack<'_>, name: &str) -> Option<Client> {
    let reset = if stack.options.contains_key("group") { "earliest" } else { "latest" };
    stack.fill(DEFAULT, &[("auto.commit.interval.ms", "100"), ("auto.offset.reset", reset)]);
    spring::add_properties(&mut stack, Role::Consumer);
    for key in ["key.deserializer", "value.deserializer"] {
        if !stack.settings[key].is_written() {
            stack.force(DEFAULT, &[(key, "org.apache.kafka.common.serialization.ByteArrayDeserializer")]);
        }
    }
    add_binder_map(&mut stack, Role::Consumer);
    stack.add(BINDER_CONSUMER_MAP.slot());
    stack.drop_keys(&[keys::GROUP, keys::AUTO_COMMIT]);
    stack.fill(DEFAULT, &[(keys::AUTO_COMMIT, "false")]);
    stack.promote_option("group", keys::GROUP);
    for layer in [&DEFAULT_CONSUMER, &DEFAULT_CONSUMER_MAP, &DEFAULT_BINDING_CONSUMER] {
        stack.add(layer.slot());
    }
    for layer in [&KAFKA_BINDING, &KAFKA_CONSUMER, &CONSUMER_MAP, &BINDING_CONSUMER] {
        stack.add(layer.named(name));
    }
    stack.fill_options("Cloud Stream's default", CONSUMER_OPTIONS);
    let batch = stack.option("batch-mode") == Some("true");
    let transactional = stack.options.contains_key("transaction.transaction-id-prefix");
    if transactional {
        let mut producer = scene.stack();
        producer.binder = stack.binder.clone();
        add_binder_producer(&mut producer);
        producer.add(TRANSACTION_MAP.slot());
        stack.adopt_option(&producer, keys::TRANSACTION_TIMEOUT);
    }
    let mut client = stack.client(Role::Consumer, "cloud-stream")?;
    client.home = Some(if name.is_empty() { BINDER_CONSUMER_MAP.slot() } else { CONSUMER_MAP.named(name) });
    client.batch = batch;
    client.retries_in_listener = !batch && !transactional && !client.options.contains_key("retry-template-name");
    let customizer = scene.other_factories().find(|factory| factory.base == Base::Unknown);
    client.doubt = customizer
        .map(|factory| format!("the code at {} leaves this binding's values alone", listeners::place(&factory.site)));
    client.in_listener_container = true;
    if transactional {
        client.deadlines.push(Deadline {
            kind: DeadlineKind::Transaction,
            whole_batch: batch,
            home: Some((TRANSACTION_MAP.slot(), "")),
        });
    }
    Some(client)
}

fn add_binder_producer(stack: &mut Stack<'_>) {
    spring::add_properties(stack, Role::Producer);
    add_binder_map(stack, Role::Producer);
    stack.add(BINDER_PRODUCER_MAP.slot());
}

fn producer<'a>(mut stack: Stack<'a>, name: &str) -> Stack<'a> {
    add_binder_producer(&mut stack);
    stack.add(DEFAULT_PRODUCER_MAP.slot());
    for layer in [&KAFKA_BINDING, &BINDING_PRODUCER, &PRODUCER_MAP] {
        stack.add(layer.named(name));
    }
    stack
}

fn streams_clients(scene: &Scene<'_>) -> Vec<Client> {
    let bindings = scene.names(&[&STREAMS_BINDING_MAP]);
    let function_of = |binding: &str| binding.split_once("-in-").map_or(binding, |(function, _)| function).to_owned();
    let mut applications: Vec<(String, &str)> =
        bindings.iter().map(|binding| (function_of(binding), &**binding)).collect();
    let unbound = scene
        .names(&[&FUNCTION_MAP])
        .into_iter()
        .filter(|function| applications.iter().all(|(known, _)| *known != **function));
    applications.extend(unbound.map(|function| (function.to_string(), "")).collect::<Vec<_>>());
    let is_only_binder = scene.build().binders == ["kafka-streams"];
    if applications.is_empty()
        && (is_only_binder
            || [&STREAMS_BINDER, &STREAMS_MAP, &STREAMS_CONSUMER_MAP].iter().any(|layer| scene.has(layer)))
    {
        applications.push((String::new(), ""));
    }
    let application = |(function, binding): &(String, &str)| {
        let mut stack = scene.stack();
        spring::add_properties(&mut stack, Role::Streams);
        stack.add(STREAMS_BINDER.slot());
        scene
            .names(&[&BINDING])
            .iter()
            .take(usize::from(is_only_binder))
            .for_each(|name| stack.add(BINDING.named(name)));
        stack.promote_option("application-id", "application.id");
        stack.add(STREAMS_MAP.slot());
        // The binder writes its consumer settings with a prefix, so they beat a function's or binding's bare keys.
        let (mut consumer, mut binder) = (scene.stack(), scene.stack());
        spring::add_properties(&mut consumer, Role::Consumer);
        binder.add(STREAMS_MAP.slot());
        consumer.take(&binder, |key| keys::belongs(Library::Java, key, Role::Consumer).then_some(key));
        consumer.add(STREAMS_CONSUMER_MAP.slot());
        consumer.drop_keys(&[keys::GROUP, keys::AUTO_COMMIT, keys::SERVERS]);
        stack.take_written_with_prefix(&consumer, "consumer.");
        let home = match (function.is_empty(), binding.is_empty()) {
            (true, _) => STREAMS_MAP.slot(),
            (false, true) => FUNCTION_MAP.named(function),
            (false, false) => STREAMS_BINDING_MAP.named(binding),
        };
        stack.add(FUNCTION_MAP.named(function));
        stack.add(STREAMS_BINDING_MAP.named(binding));
        stack.name = (!home.name.is_empty())
            .then(|| (if binding.is_empty() { "function" } else { "binding" }, home.name.clone()));
        streams::clients(stack, &home)
    };
    applications.iter().flat_map(application).collect()
}
