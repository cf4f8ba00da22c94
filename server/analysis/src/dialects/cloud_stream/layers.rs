//! Every place under `spring.cloud.stream` that bears on a Kafka client.

use crate::dialects::layer::{CLIENTS, CONSUMER, FrameworkOption, Layer, PRODUCER, STREAMS, Spelling};
use kafka_config_catalog::{Role, SpringKind};

pub const CONSUMER_OPTIONS: &[FrameworkOption] = &[
    FrameworkOption::text(
        "retry-template-name",
        "A `RetryTemplate` bean that takes the place of this binding's attempts and back-off.",
    ),
    FrameworkOption::typed(
        "max-attempts",
        SpringKind::Integer,
        "3",
        "How many times the binder tries one record, the first time included. The retries run inside the listener with \
         no poll between them, so their back-off counts against `max.poll.interval.ms`. 1 turns them off.",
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
        "The number of consumers for this binding. Each takes a full `max.poll.records`, so it does not shorten a \
         batch.",
    ),
];
const BINDING_OPTIONS: &[FrameworkOption] = &[
    FrameworkOption::text("destination", "The topic, or for a consumer a comma-separated list of topics."),
    FrameworkOption::text(
        "group",
        "The consumer group, which becomes `group.id`. Without one the binding joins a new anonymous group at each \
         start.",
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
        "Runs each listener call in a Kafka transaction, which must end within `transaction.timeout.ms`. The binder's \
         own retries are then off.",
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

pub static ROOT: Layer = closed(
    "spring.cloud.stream",
    &[],
    &[FrameworkOption::text("default-binder", "The binder for bindings that name none.")],
    &[],
);
pub static BINDER_TYPE: Layer = closed(
    "spring.cloud.stream.binders.*",
    &[],
    &[FrameworkOption::text("type", "The kind of binder, such as `kafka` or `rabbit`.")],
    &[],
);
pub static BINDING: Layer = closed("spring.cloud.stream.bindings.*", &[], BINDING_OPTIONS, &[]);
pub static BINDING_CONSUMER: Layer =
    closed("spring.cloud.stream.bindings.*.consumer", CONSUMER, CONSUMER_OPTIONS, &[&CONSUMER_MAP]);
pub static BINDING_PRODUCER: Layer = closed("spring.cloud.stream.bindings.*.producer", PRODUCER, &[], &[&PRODUCER_MAP]);
pub static DEFAULT_BINDING: Layer = closed("spring.cloud.stream.default", &[], BINDING_OPTIONS, &[]);
pub static DEFAULT_BINDING_CONSUMER: Layer =
    closed("spring.cloud.stream.default.consumer", CONSUMER, CONSUMER_OPTIONS, &[&DEFAULT_CONSUMER_MAP]);
pub static BINDER: Layer = closed("spring.cloud.stream.kafka.binder", CLIENTS, BINDER_OPTIONS, &[&BINDER_MAP]);
pub static BINDER_MAP: Layer = map("spring.cloud.stream.kafka.binder.configuration", CLIENTS);
pub static BINDER_CONSUMER_MAP: Layer = map("spring.cloud.stream.kafka.binder.consumer-properties", CONSUMER);
pub static BINDER_PRODUCER_MAP: Layer = map("spring.cloud.stream.kafka.binder.producer-properties", PRODUCER);
pub static TRANSACTION_MAP: Layer =
    map("spring.cloud.stream.kafka.binder.transaction.producer.configuration", PRODUCER);
pub static DEFAULT_CONSUMER: Layer =
    closed("spring.cloud.stream.kafka.default.consumer", CONSUMER, &[], &[&DEFAULT_CONSUMER_MAP]);
pub static DEFAULT_CONSUMER_MAP: Layer = map("spring.cloud.stream.kafka.default.consumer.configuration", CONSUMER);
pub static DEFAULT_PRODUCER_MAP: Layer = map("spring.cloud.stream.kafka.default.producer.configuration", PRODUCER);
pub static KAFKA_BINDING: Layer =
    closed("spring.cloud.stream.kafka.bindings.*", CLIENTS, &[], &[&CONSUMER_MAP, &PRODUCER_MAP]);
pub static KAFKA_CONSUMER: Layer =
    closed("spring.cloud.stream.kafka.bindings.*.consumer", CONSUMER, &[], &[&CONSUMER_MAP]);
pub static CONSUMER_MAP: Layer = map("spring.cloud.stream.kafka.bindings.*.consumer.configuration", CONSUMER);
pub static PRODUCER_MAP: Layer = map("spring.cloud.stream.kafka.bindings.*.producer.configuration", PRODUCER);
pub static STREAMS_BINDER: Layer = closed("spring.cloud.stream.kafka.streams.binder", &[], STREAMS_OPTIONS, &[]);
pub static STREAMS_MAP: Layer = map("spring.cloud.stream.kafka.streams.binder.configuration", STREAMS);
pub static STREAMS_CONSUMER_MAP: Layer = map("spring.cloud.stream.kafka.streams.binder.consumer-properties", CONSUMER);
pub static FUNCTION_MAP: Layer = map("spring.cloud.stream.kafka.streams.binder.functions.*.configuration", STREAMS);
pub static STREAMS_BINDING_MAP: Layer =
    map("spring.cloud.stream.kafka.streams.bindings.*.consumer.configuration", STREAMS);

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
