//! Micronaut Kafka. A named block does not inherit from `default`.

use super::{
    layer::{CLIENTS, CONSUMER, Layer, PRODUCER, STREAMS, Spelling, folded},
    listeners, streams,
};
use crate::resolve::{Client, Scene, Stack};
use kafka_config_catalog::Role;
use kafka_config_project::Listener;
use std::sync::Arc;

static COMMON: Layer = Layer::new("kafka", Spelling::Shared, CLIENTS);
static CONSUMERS: Layer = Layer::new("kafka.consumers.*", Spelling::Plain, CONSUMER);
static PRODUCERS: Layer = Layer::new("kafka.producers.*", Spelling::Plain, PRODUCER);
static STREAM: Layer = Layer::new("kafka.streams.*", Spelling::Plain, STREAMS);

pub static LAYERS: [&Layer; 4] = [&CONSUMERS, &PRODUCERS, &STREAM, &COMMON];

const DEFAULT_BLOCK: &str = "default";

pub fn clients(scene: &Scene<'_>) -> Vec<Client> {
    let mut common = scene.stack();
    common.add(COMMON.slot());
    let shown = scene.roles_shown_by(&common);
    let blocks = |layer: &'static Layer, role: Role| {
        let mut names = scene.names(&[layer]);
        let has_block =
            |listener: &Listener| listener.group.as_deref().is_some_and(|group| scene.has_named(layer, group));
        let is_listened =
            role == Role::Consumer && !scene.listeners().all(has_block) && !scene.has_named(layer, DEFAULT_BLOCK);
        if is_listened || (names.is_empty() && shown.contains(&role) && !scene.has(&STREAM)) {
            names.push(DEFAULT_BLOCK.into());
        }
        let block = |name: Arc<str>| {
            let mut stack = common.clone();
            stack.add(layer.named(&name));
            stack.name = Some((if role == Role::Consumer { "group" } else { "block" }, name.clone()));
            (name, stack)
        };
        names.into_iter().map(block).collect::<Vec<_>>()
    };
    let mut clients = Vec::new();
    for (name, stack) in blocks(&CONSUMERS, Role::Consumer) {
        clients.extend(consumers(scene, &name, &stack));
    }
    for (_, stack) in blocks(&PRODUCERS, Role::Producer) {
        clients.extend(stack.client(Role::Producer, "micronaut"));
    }
    for (name, stack) in blocks(&STREAM, Role::Streams) {
        clients.extend(streams::clients(stack, &STREAM.named(&name)));
    }
    if clients.is_empty() {
        clients.extend(common.client(Role::Admin, "micronaut"));
    }
    clients
}

/// The block itself, unless every listener that uses it overrides something, and each of those.
fn consumers(scene: &Scene<'_>, block: &str, stack: &Stack<'_>) -> Vec<Client> {
    let uses_block =
        |listener: &&Listener| match listener.group.as_deref().filter(|group| scene.has_named(&CONSUMERS, group)) {
            Some(group) => folded(group).eq(folded(block)),
            None => block == DEFAULT_BLOCK,
        };
    let (overriding, plain): (Vec<&Listener>, Vec<&Listener>) =
        scene.listeners().filter(uses_block).partition(|listener| !listener.settings.is_empty());
    let mut stacks = Vec::new();
    if overriding.is_empty() || !plain.is_empty() {
        stacks.push(stack.clone());
    }
    for listener in overriding {
        let mut stack = stack.clone();
        listeners::apply(&mut stack, listener);
        stack.name = Some(("listener", listener.name.as_str().into()));
        stacks.push(stack);
    }
    let consumer = |stack: Stack<'_>| {
        Some(Client { home: Some(CONSUMERS.named(block)), ..stack.client(Role::Consumer, "micronaut")? })
    };
    stacks.into_iter().filter_map(consumer).collect()
}
