//! Kafka Connect workers and connectors, and MirrorMaker 2.

use super::{
    detect::value_of,
    layer::{ADMIN, CONSUMER, FrameworkOption, Layer, PRODUCER, Spelling},
};
use crate::{
    keys,
    layout::Unit,
    location::file_name,
    resolve::{Client, Pace, Parts, Scene, Stack, View},
};
use kafka_config_catalog::{Role, SpringKind};
use kafka_config_syntax::{Document, Syntax};
use std::sync::Arc;

pub const POLICY: &str = "connector.client.config.override.policy";

const WORKER_OPTIONS: &[FrameworkOption] = &[
    FrameworkOption::text(
        POLICY,
        "Which `consumer.override.` and `producer.override.` keys a connector may set: `All` (the default from 3.0), \
         `Principal` for the login alone, or `None`. A connector with any other fails.",
    ),
    FrameworkOption::text(
        keys::SERVERS,
        "The brokers that the worker and its tasks connect to first. It is the one bare key that tasks inherit: \
         security settings must be repeated under `consumer.` and `producer.`.",
    ),
    FrameworkOption::text(
        keys::GROUP,
        "The name of this cluster of workers. It is not a task's consumer group, which is `connect-` and the \
         connector's name.",
    ),
    FrameworkOption::typed(
        keys::SESSION,
        SpringKind::String,
        "10000",
        "How long this worker may go without a heartbeat before its tasks move. It governs the workers' own group, not \
         a task's consumer: for that, write `consumer.session.timeout.ms`.",
    ),
    FrameworkOption::typed(
        keys::HEARTBEAT,
        SpringKind::String,
        "3000",
        "How often this worker sends a heartbeat to the workers' own group. A task's consumer takes \
         `consumer.heartbeat.interval.ms`.",
    ),
    FrameworkOption::typed(
        "rebalance.timeout.ms",
        SpringKind::String,
        "60000",
        "How long a worker has to stop its tasks and rejoin when the workers rebalance. It is not a task's poll \
         deadline, which is `consumer.max.poll.interval.ms`.",
    ),
];
const CONNECTOR_OPTIONS: &[FrameworkOption] = &[
    FrameworkOption::text("name", "The connector's name. A sink's consumer group is `connect-` and this name."),
    FrameworkOption::text(
        "connector.class",
        "The plug-in that runs. A sink converts, transforms and writes a whole batch between polls; a source has no \
         poll budget.",
    ),
];

static WORKER: Layer =
    Layer { options: WORKER_OPTIONS, homes: &[&WORKER_CONSUMER], ..Layer::new("", Spelling::Closed, CONSUMER) };
static WORKER_CONSUMER: Layer = Layer::new("consumer", Spelling::Plain, CONSUMER);
static WORKER_PRODUCER: Layer = Layer::new("producer", Spelling::Plain, PRODUCER);
static WORKER_ADMIN: Layer = Layer::new("admin", Spelling::Plain, ADMIN);
static SINK: Layer =
    Layer { options: CONNECTOR_OPTIONS, homes: &[&CONSUMER_OVERRIDE], ..Layer::new("", Spelling::Closed, CONSUMER) };
static SINK_CONSUMER: Layer =
    Layer { homes: &[&CONSUMER_OVERRIDE], ..Layer::new("consumer", Spelling::Closed, CONSUMER) };
static SOURCE: Layer = Layer { options: CONNECTOR_OPTIONS, ..Layer::new("", Spelling::Closed, &[]) };
static CONSUMER_OVERRIDE: Layer = Layer::new("consumer.override", Spelling::Plain, CONSUMER);
static PRODUCER_OVERRIDE: Layer = Layer::new("producer.override", Spelling::Plain, PRODUCER);
static MIRROR_CONSUMER: Layer = Layer::new("consumer", Spelling::Shared, CONSUMER);
static CLUSTER_CONSUMER: Layer = Layer::new("*.consumer", Spelling::Plain, CONSUMER);

static WORKER_LAYERS: [&Layer; 4] = [&WORKER_CONSUMER, &WORKER_PRODUCER, &WORKER_ADMIN, &WORKER];
static SINK_LAYERS: [&Layer; 4] = [&CONSUMER_OVERRIDE, &PRODUCER_OVERRIDE, &SINK_CONSUMER, &SINK];
static SOURCE_LAYERS: [&Layer; 2] = [&PRODUCER_OVERRIDE, &SOURCE];
static MIRROR_LAYERS: [&Layer; 4] = [&PRODUCER_OVERRIDE, &MIRROR_CONSUMER, &CLUSTER_CONSUMER, &SOURCE];

const DEFAULT: &str = "Kafka Connect's default";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Worker,
    Sink,
    Source,
    Mirror,
}

pub fn kind(document: &Document) -> Option<Kind> {
    if document.syntax() != Syntax::Properties {
        return None;
    }
    let has = |key: &str| value_of(document, key).is_some();
    match value_of(document, "connector.class") {
        Some(class) if class.contains("Mirror") => Some(Kind::Mirror),
        Some(class)
            if class.contains("Sink") || (!class.contains("Source") && (has("topics") || has("topics.regex"))) =>
        {
            Some(Kind::Sink)
        }
        Some(_) => Some(Kind::Source),
        None if has("clusters")
            && document.entries().iter().any(|entry| entry.path.ends_with(".bootstrap.servers")) =>
        {
            Some(Kind::Mirror)
        }
        None => ["offset.storage.topic", "offset.storage.file.filename", "key.converter", "value.converter"]
            .into_iter()
            .any(has)
            .then_some(Kind::Worker),
    }
}

pub fn layers(document: &Document) -> &'static [&'static Layer] {
    match kind(document) {
        Some(Kind::Worker) | None => &WORKER_LAYERS,
        Some(Kind::Sink) => &SINK_LAYERS,
        Some(Kind::Source) => &SOURCE_LAYERS,
        Some(Kind::Mirror) => &MIRROR_LAYERS,
    }
}

/// One for each file. A connector lies over its folder's worker, if there is exactly one.
pub fn views(unit: &Unit, parts: &Parts) -> Vec<View> {
    let kinds: Vec<Option<Kind>> = unit.files.iter().map(|file| kind(&file.document)).collect();
    let workers: Vec<usize> = (0..kinds.len()).filter(|file| kinds[*file] == Some(Kind::Worker)).collect();
    let view = |file: usize| {
        let worker = Some(&workers[..])
            .filter(|workers| workers.len() == 1 && matches!(kinds[file], Some(Kind::Sink | Kind::Source)));
        let files = worker.into_iter().flatten().copied().chain([file]);
        View {
            is_default: kinds[file] == Some(Kind::Worker),
            ..View::of(files.flat_map(|file| parts.of_file(unit, file)).collect())
        }
    };
    (0..kinds.len()).map(view).collect()
}

pub fn clients(scene: &Scene<'_>) -> Vec<Client> {
    let file = scene.top_file();
    let kind = kind(&file.document).unwrap_or(Kind::Worker);
    let mut base = scene.stack();
    if kind != Kind::Worker {
        let name = value_of(&file.document, "name").unwrap_or(file_name(&file.path));
        base.name = Some(("connector", name.into()));
    }
    let mut clients = match kind {
        Kind::Worker | Kind::Sink => task_consumer(scene, base.clone(), kind).into_iter().collect(),
        Kind::Source => Vec::new(),
        Kind::Mirror => mirror_consumers(scene),
    };
    if scene.has(if kind == Kind::Worker { &WORKER_PRODUCER } else { &PRODUCER_OVERRIDE }) {
        let mut stack = base.clone();
        stack.force(
            DEFAULT,
            &[
                ("enable.idempotence", "false"),
                ("acks", "all"),
                ("max.in.flight.requests.per.connection", "1"),
                ("delivery.timeout.ms", "2147483647"),
            ],
        );
        stack.add(WORKER_PRODUCER.slot());
        stack.add(PRODUCER_OVERRIDE.slot());
        clients.extend(stack.client(Role::Producer, "connect"));
    }
    if kind == Kind::Worker && scene.has(&WORKER_ADMIN) {
        base.add(WORKER_ADMIN.slot());
        clients.extend(base.client(Role::Admin, "connect"));
    }
    clients
}

fn task_consumer(scene: &Scene<'_>, mut stack: Stack<'_>, kind: Kind) -> Option<Client> {
    stack.force(DEFAULT, &[(keys::AUTO_COMMIT, "false"), ("auto.offset.reset", "earliest")]);
    if let Some((_, name)) = stack.name.clone() {
        stack.force(DEFAULT, &[(keys::GROUP, &format!("connect-{name}"))]);
    }
    let layers: &[&Layer] = if kind == Kind::Sink {
        &[&WORKER, &WORKER_CONSUMER, &SINK, &SINK_CONSUMER, &CONSUMER_OVERRIDE]
    } else {
        &[&WORKER, &WORKER_CONSUMER]
    };
    layers.iter().for_each(|layer| stack.add(layer.slot()));
    // The rest are the worker's own, under the same names as a consumer's keys.
    stack.options.retain(|name, _| name == POLICY);
    let mut client = stack.client(Role::Consumer, "connect")?;
    client.home = Some(if kind == Kind::Sink { &CONSUMER_OVERRIDE } else { &WORKER_CONSUMER }.slot());
    client.has_own_budget = kind == Kind::Sink || !scene.has_connectors();
    if kind == Kind::Sink && scene.file_count() == 1 {
        client.unwritten_from = Some("the worker's file, which we cannot see, leaves");
    }
    Some(client)
}

/// MirrorMaker assigns its partitions itself, so it has no group and no poll deadline.
fn mirror_consumers(scene: &Scene<'_>) -> Vec<Client> {
    let mut clusters = scene.names(&[&CLUSTER_CONSUMER]);
    if clusters.is_empty() && scene.has(&MIRROR_CONSUMER) {
        clusters.push("source".into());
    }
    let consumer = |cluster: Arc<str>| {
        let mut stack = scene.stack();
        if scene.has(&SOURCE) {
            stack.add(MIRROR_CONSUMER.slot());
        }
        stack.add(CLUSTER_CONSUMER.named(&cluster));
        stack.name = Some(("cluster", cluster));
        Some(Client { pace: Pace::Assigned, ..stack.client(Role::Consumer, "connect")? })
    };
    clusters.into_iter().filter_map(consumer).collect()
}
