//! How each framework arrives at a client's configuration: a table of layers, and the order to stack them in.

mod cloud_stream;
pub mod connect;
pub mod detect;
pub mod layer;
mod listeners;
mod micronaut;
pub mod own_prefix;
mod plain;
pub mod quarkus;
mod spring;
pub mod streams;

use crate::{
    layout::ConfigFile,
    resolve::{Client, Scene},
};
use kafka_config_catalog::Library;
use layer::Layer;
pub use listeners::place as code_place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Java,
    Librdkafka,
    Streams,
    Connect,
    /// Also any file that keeps Kafka settings only under prefixes of its own.
    Spring,
    Quarkus,
    Micronaut,
    /// A broker's file or a deployment manifest.
    Foreign,
}

impl Dialect {
    pub const NAMES: [&str; 7] = ["java", "librdkafka", "streams", "connect", "spring", "quarkus", "micronaut"];

    pub fn parse(name: &str) -> Result<Dialect, String> {
        use Dialect::{Connect, Java, Librdkafka, Micronaut, Quarkus, Spring, Streams};
        let mut named = Dialect::NAMES.iter().zip([Java, Librdkafka, Streams, Connect, Spring, Quarkus, Micronaut]);
        let found = named.find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, dialect)| dialect).ok_or_else(|| format!("must be one of {}", Dialect::NAMES.join(", ")))
    }

    pub fn library(self) -> Library {
        if self == Dialect::Librdkafka { Library::Librdkafka } else { Library::Java }
    }

    /// A framework has profiles and placeholders; the others hand a file to Kafka as it stands.
    pub fn is_framework(self) -> bool {
        matches!(self, Dialect::Spring | Dialect::Quarkus | Dialect::Micronaut)
    }

    /// What reads the file, for messages.
    pub fn reader(self) -> &'static str {
        match self {
            Dialect::Java | Dialect::Foreign => "Kafka",
            Dialect::Librdkafka => "librdkafka",
            Dialect::Streams => "Kafka Streams",
            Dialect::Connect => "Kafka Connect",
            Dialect::Spring => "Spring",
            Dialect::Quarkus => "Quarkus",
            Dialect::Micronaut => "Micronaut",
        }
    }

    /// Groups of layers under a common prefix, the most specific layer first.
    pub fn layers(self, file: &ConfigFile) -> Vec<(&'static str, &'static [&'static Layer])> {
        match self {
            Dialect::Java | Dialect::Librdkafka => vec![("", plain::layers(file))],
            Dialect::Streams => vec![("", &streams::LAYERS)],
            Dialect::Connect => vec![("", connect::layers(&file.document))],
            _ => self.framework_layers(),
        }
    }

    /// Those that do not depend on the file.
    pub fn framework_layers(self) -> Vec<(&'static str, &'static [&'static Layer])> {
        match self {
            Dialect::Spring => vec![("spring.kafka", &spring::LAYERS), ("spring.cloud.stream", &cloud_stream::LAYERS)],
            Dialect::Quarkus => vec![("", &quarkus::LAYERS)],
            Dialect::Micronaut => vec![("kafka", &micronaut::LAYERS)],
            _ => Vec::new(),
        }
    }

    pub fn clients(self, scene: &Scene<'_>) -> Vec<Client> {
        let mut clients = match self {
            Dialect::Java | Dialect::Librdkafka => plain::clients(scene),
            Dialect::Streams => streams::plain_clients(scene),
            Dialect::Connect => connect::clients(scene),
            Dialect::Spring => spring::clients(scene, cloud_stream::clients(scene)),
            Dialect::Quarkus => quarkus::clients(scene),
            Dialect::Micronaut => micronaut::clients(scene),
            Dialect::Foreign => Vec::new(),
        };
        clients.extend(own_prefix::clients(scene, &clients));
        clients
    }
}
