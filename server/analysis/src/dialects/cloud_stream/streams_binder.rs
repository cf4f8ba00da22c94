//! The Kafka Streams binder: one application for each function.

use super::layers::{BINDING, FUNCTION_MAP, STREAMS_BINDER, STREAMS_BINDING_MAP, STREAMS_CONSUMER_MAP, STREAMS_MAP};
use crate::{
    dialects::{spring, streams},
    keys,
    resolve::{Client, Scene},
};
use kafka_config_catalog::{Library, Role};

pub fn clients(scene: &Scene<'_>) -> Vec<Client> {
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
