//! What each Kafka, librdkafka and Spring key is, accepts and does. All static: nothing is built at start-up.
//!
//! The facts are in `data/`, which `tests/oracle/catalog/generate` reads from the real libraries.
//! The prose is in `pages/`.

mod data;
mod definition;
mod key;
mod parse;
mod spring;
mod version;
mod wording;

pub use definition::{Definition, Kind};
pub use key::{Key, Library, Role, is_broker_key};
pub use spring::{SpringKey, SpringKind, Written, boot_versions, managed_kafka, spring_key, spring_keys};
pub use version::Version;
