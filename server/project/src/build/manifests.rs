//! The dependency lists of languages whose Kafka clients wrap librdkafka.

use std::path::Path;

const NAMES: [&str; 8] =
    ["go.mod", "pyproject.toml", "Pipfile", "setup.py", "Cargo.toml", "package.json", "Gemfile", "composer.json"];
const CLIENTS: [&str; 5] =
    ["rdkafka", "confluent-kafka", "confluent_kafka", "confluent.kafka", "@confluentinc/kafka-javascript"];

pub fn is_manifest(path: &Path) -> bool {
    path.file_name().and_then(|name| name.to_str()).is_some_and(|name| {
        NAMES.contains(&name)
            || name.starts_with("requirements") && name.ends_with(".txt")
            || name.ends_with(".csproj")
            || name.ends_with(".fsproj")
    })
}

pub fn names_librdkafka(manifest: &str) -> bool {
    let is_comment = |line: &str| ["#", "//", "<!--"].iter().any(|start| line.trim_start().starts_with(start));
    let mut lines = manifest.lines().filter(|line| !is_comment(line)).map(str::to_lowercase);
    lines.any(|line| CLIENTS.iter().any(|client| line.contains(client)))
}
