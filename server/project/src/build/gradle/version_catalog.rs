//! Gradle's `libs.versions.toml`, as the variables that scripts see.

use crate::build::variables::UNREADABLE;
use std::collections::HashMap;
use toml::{Table, Value};

/// Maps `libs.versions.NAME` to a version, `libs.NAME` to `group:artifact:version`, `libs.plugins.NAME` to
/// `id:version`, and `libs.bundles.NAME` to its libraries' variables, separated by spaces.
pub fn parse(text: &str) -> HashMap<String, String> {
    let catalog: Table = text.parse().unwrap_or_default();
    let section = |name: &str| catalog.get(name).and_then(Value::as_table).into_iter().flatten();
    let versions = section("versions").map(|(name, value)| (accessor("libs.versions", name), version(value)));
    let libraries = section("libraries").map(|(name, value)| (accessor("libs", name), coordinates(value)));
    let plugins = section("plugins").map(|(name, value)| (accessor("libs.plugins", name), coordinates(value)));
    let bundles = section("bundles").map(|(name, value)| {
        let members = value.as_array().into_iter().flatten().filter_map(Value::as_str);
        let members: Vec<String> = members.map(|member| format!("${{{}}}", accessor("libs", member))).collect();
        (accessor("libs.bundles", name), members.join(" "))
    });
    versions.chain(libraries).chain(plugins).chain(bundles).collect()
}

fn accessor(section: &str, name: &str) -> String {
    format!("{section}.{}", name.replace(['-', '_'], "."))
}

fn version(value: &Value) -> String {
    let field = |name: &str| value.get(name).and_then(Value::as_str);
    match field("ref") {
        Some(name) => format!("${{{}}}", accessor("libs.versions", name)),
        None => value
            .as_str()
            .or(field("strictly"))
            .or(field("require"))
            .or(field("prefer"))
            .unwrap_or(UNREADABLE)
            .to_owned(),
    }
}

fn coordinates(value: &Value) -> String {
    let names = ["id", "module", "group", "name"].into_iter().filter_map(|name| value.get(name)?.as_str());
    let parts = value.as_str().into_iter().chain(names).map(str::to_owned).chain(value.get("version").map(version));
    parts.collect::<Vec<String>>().join(":")
}
