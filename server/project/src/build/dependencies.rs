//! What a list of dependencies means, whichever tool declared them.

use super::{Build, Framework, Stated, variables::Written};
use kafka_config_catalog::Version;

pub const BOOT_GROUP: &str = "org.springframework.boot";
pub const KAFKA_GROUP: &str = "org.apache.kafka";

#[derive(Clone)]
pub struct Dependency {
    pub group: String,
    pub artifact: String,
    pub version: Option<Written>,
}

impl Dependency {
    pub fn is_kafka_clients(&self) -> bool {
        self.group == KAFKA_GROUP && self.artifact == "kafka-clients"
    }

    pub fn is_boot_bom(&self) -> bool {
        self.group == BOOT_GROUP
            && matches!(
                &*self.artifact,
                "spring-boot-dependencies" | "spring-boot-starter-parent" | "spring-boot-parent"
            )
    }

    /// A part of Boot that brings the rest along at its own version.
    pub fn is_boot_library(&self) -> bool {
        self.group == BOOT_GROUP
            && (self.artifact.starts_with("spring-boot-starter") || self.artifact == "spring-boot-autoconfigure")
    }

    /// A part of Kafka that brings kafka-clients along at its own version.
    fn is_kafka_library(&self) -> bool {
        self.group == KAFKA_GROUP
            && ["kafka-streams", "kafka_", "connect-"].iter().any(|start| self.artifact.starts_with(start))
    }

    fn framework(&self) -> Option<Framework> {
        match &*self.group {
            BOOT_GROUP | "org.springframework.kafka" | "org.springframework.cloud" => Some(Framework::Spring),
            group if group.starts_with("io.quarkus") => Some(Framework::Quarkus),
            group if group.starts_with("io.micronaut") => Some(Framework::Micronaut),
            _ => None,
        }
    }

    fn binder(&self) -> Option<&str> {
        let starts = ["spring-cloud-stream-binder-", "spring-cloud-starter-stream-", "spring-cloud-starter-bus-"];
        match starts.iter().find_map(|start| self.artifact.strip_prefix(start))? {
            "amqp" => Some("rabbit"),
            name if name.contains("test") || name.ends_with("-core") => None,
            name => Some(name),
        }
    }
}

/// The versions written on those dependencies that pass `test`.
pub fn versions(dependencies: &[Dependency], test: impl Fn(&Dependency) -> bool) -> Vec<Written> {
    dependencies
        .iter()
        .filter(|dependency| test(dependency))
        .filter_map(|dependency| dependency.version.clone())
        .collect()
}

/// `boot` and `kafka` are the versions that the tool's own rules put first. Several must agree to count.
pub fn conclude(used: &[Dependency], boot: &[Written], mut kafka: Vec<Written>) -> Build {
    let frameworks: Vec<Framework> = used.iter().filter_map(Dependency::framework).collect();
    // A framework manages kafka-clients itself, whatever another part of Kafka would bring.
    if kafka.is_empty() && boot.is_empty() && frameworks.is_empty() {
        kafka = versions(used, Dependency::is_kafka_library);
    }
    let mut binders: Vec<String> = used.iter().filter_map(Dependency::binder).map(str::to_owned).collect();
    binders.sort();
    binders.dedup();
    let stated_kafka = agreed(&kafka, kafka_version);
    let framework = frameworks.first().copied().filter(|first| frameworks.iter().all(|other| other == first));
    let other_framework = matches!(framework, Some(Framework::Quarkus | Framework::Micronaut));
    Build {
        boot: agreed(boot, plain_version).filter(|_| !other_framework),
        kafka_unreadable: stated_kafka.is_none() && !kafka.is_empty(),
        kafka: stated_kafka,
        framework,
        binders,
        librdkafka: false,
    }
}

fn agreed(written: &[Written], parse: fn(&str) -> Option<Version>) -> Option<Stated> {
    let (first, others) = written.split_first()?;
    let version = parse(&first.text)?;
    others.iter().all(|other| parse(&other.text) == Some(version)).then(|| Stated { version, path: first.path.clone() })
}

/// None for a range, or for a wildcard that leaves the minor release open.
fn plain_version(text: &str) -> Option<Version> {
    let mut numbers = text.trim().trim_end_matches("!!").split(['.', '-']).map(str::parse);
    Some(Version::new(numbers.next()?.ok()?, numbers.next()?.ok()?))
}

/// Confluent publishes kafka-clients under its platform's numbers.
fn kafka_version(text: &str) -> Option<Version> {
    let version = plain_version(text)?;
    if !text.contains("-ccs") && !text.contains("-ce") {
        return Some(version);
    }
    match version.major {
        5 => Some(Version::new(2, version.minor)),
        6 => Some(Version::new(2, version.minor.checked_add(6)?)),
        7 | 8 => Some(Version::new(version.major - 4, version.minor)),
        _ => None,
    }
}
