//! The Kafka keys that the budget and the timeout rules turn on.

use kafka_config_catalog::{Library, Role};

pub const RECORDS: &str = "max.poll.records";
pub const INTERVAL: &str = "max.poll.interval.ms";
pub const SESSION: &str = "session.timeout.ms";
pub const HEARTBEAT: &str = "heartbeat.interval.ms";
pub const GROUP: &str = "group.id";
pub const INSTANCE: &str = "group.instance.id";
pub const ASSIGNORS: &str = "partition.assignment.strategy";
pub const PROTOCOL: &str = "group.protocol";
pub const AUTO_COMMIT: &str = "enable.auto.commit";
pub const TRANSACTION_TIMEOUT: &str = "transaction.timeout.ms";
pub const SERVERS: &str = "bootstrap.servers";

/// Whether any supported version gives this client the key.
pub fn belongs(library: Library, key: &str, role: Role) -> bool {
    library.key(key).is_some_and(|key| key.definitions.iter().any(|definition| definition.role == role))
}

/// The one client that has this key, leaving Streams aside as it takes the others' keys too.
pub fn sole_owner(library: Library, key: &str) -> Option<Role> {
    let mut owners =
        [Role::Consumer, Role::Producer, Role::Admin].into_iter().filter(|role| belongs(library, key, *role));
    owners.next().filter(|_| owners.next().is_none())
}

pub fn role_name(role: Role) -> &'static str {
    match role {
        Role::Consumer => "consumer",
        Role::Producer => "producer",
        Role::Admin => "admin client",
        Role::Streams => "Streams application",
    }
}
