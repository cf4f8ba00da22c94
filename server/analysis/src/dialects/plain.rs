//! A file that is handed to a Java or librdkafka client as it stands.

use super::{
    detect::{name_says, value_of},
    layer::{ADMIN, CLIENTS, CONSUMER, Layer, PRODUCER, Spelling},
};
use crate::{
    keys,
    layout::ConfigFile,
    resolve::{Client, Pace, Scene},
};
use kafka_config_catalog::{Library, Role};
use kafka_config_syntax::{Entry, Syntax};

static ANY: Layer = Layer::new("", Spelling::Plain, CLIENTS);
static FOR_CONSUMER: Layer = Layer::new("", Spelling::Plain, CONSUMER);
static FOR_PRODUCER: Layer = Layer::new("", Spelling::Plain, PRODUCER);
static FOR_ADMIN: Layer = Layer::new("", Spelling::Plain, ADMIN);
static CHOICES: [&Layer; 4] = [&ANY, &FOR_CONSUMER, &FOR_PRODUCER, &FOR_ADMIN];

/// Only a file's name shows that it serves one client alone: many hold the keys of both.
pub fn layers(file: &ConfigFile) -> &'static [&'static Layer] {
    // Only a program's own code reads YAML, so its blocks are judged as own prefixes.
    if file.document.syntax() == Syntax::Yaml {
        return &[];
    }
    let shows = |role: &str, key: &str| name_says(file, role) || value_of(&file.document, key).is_some();
    let is_for_admin = |entry: &Entry| {
        Library::Java.key(&entry.path).is_none() || keys::belongs(Library::Java, &entry.path, Role::Admin)
    };
    match (shows("consumer", "value.deserializer"), shows("producer", "value.serializer")) {
        (true, false) if name_says(file, "consumer") => &CHOICES[1..2],
        (false, true) if name_says(file, "producer") => &CHOICES[2..3],
        (false, false) if name_says(file, "admin") && file.document.entries().iter().all(is_for_admin) => &CHOICES[3..],
        _ => &CHOICES[..1],
    }
}

pub fn clients(scene: &Scene<'_>) -> Vec<Client> {
    let Some(layer) = CHOICES.into_iter().find(|layer| scene.has(layer)) else { return Vec::new() };
    let library = scene.library();
    let mut stack = scene.stack();
    stack.add(layer.slot());
    let roles = if layer.is(&ANY) { scene.roles_shown_by(&stack) } else { layer.roles.to_vec() };
    let client = |role: Role| {
        let mut client = stack.clone().client(role, if library == Library::Java { "java" } else { "librdkafka" })?;
        client.home = Some(layer.slot());
        if library == Library::Librdkafka {
            client.pace = Pace::ChosenByCode;
        }
        Some(client)
    };
    roles.into_iter().filter_map(client).collect()
}
