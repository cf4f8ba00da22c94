//! Spring Cloud Stream's Kafka binder.

mod binders;
mod layers;
mod streams_binder;

pub use layers::LAYERS;

use super::{
    layer::{Layer, folded},
    listeners, spring,
};
use crate::{
    budget::{Deadline, DeadlineKind},
    keys,
    resolve::{Client, Scene, Stack},
};
use binders::Binders;
use kafka_config_catalog::{Library, Role};
use kafka_config_project::Base;
use layers::*;

const DEFAULT: &str = "the Kafka binder's default";

pub fn clients(scene: &Scene<'_>) -> Vec<Client> {
    if !LAYERS.iter().any(|layer| scene.has(layer)) {
        return Vec::new();
    }
    let mut clients = streams_binder::clients(scene);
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
