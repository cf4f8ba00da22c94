//! Versions, framework and binders, from Maven and Gradle files.

mod dependencies;
mod gradle;
mod libraries;
mod manifests;
mod maven;
mod memo;
mod variables;

use kafka_config_catalog::Version;
pub use libraries::libraries;
pub use manifests::{is_manifest, names_librdkafka};
use std::{path::Path, sync::Arc};

/// A folder that holds one of these is a module.
pub const BUILD_FILES: [&str; 3] = ["pom.xml", "build.gradle", "build.gradle.kts"];

type ReadFile<'a> = &'a dyn Fn(&Path) -> Option<Arc<str>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Build {
    pub boot: Option<Stated>,
    /// Only where the build itself picks kafka-clients; what Boot manages is derived by the caller.
    pub kafka: Option<Stated>,
    /// The build picks kafka-clients in a way that cannot be read, so Boot's version says nothing about it.
    pub kafka_unreadable: bool,
    pub framework: Option<Framework>,
    /// Spring Cloud Stream binders among the dependencies, such as `kafka`, `kafka-streams`, `rabbit`.
    pub binders: Vec<String>,
    /// There is no JVM build, and another language's manifest [`names_librdkafka`]. Set by the caller, who lists folders.
    pub librdkafka: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stated {
    pub version: Version,
    /// The file in which the number is written.
    pub path: Arc<Path>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framework {
    Spring,
    Quarkus,
    Micronaut,
}

/// Whether a change to this file can change the result of [`read_build`].
pub fn is_build_input(path: &Path) -> bool {
    path.file_name().and_then(|name| name.to_str()).is_some_and(|name| {
        ["pom.xml", "gradle.properties", "libs.versions.toml"].contains(&name)
            || name.ends_with(".gradle")
            || name.ends_with(".gradle.kts")
    })
}

/// `read` gives the text of a file inside the project, or None.
pub fn read_build(module: &Path, read: &dyn Fn(&Path) -> Option<Arc<str>>) -> Build {
    maven::read(module, read).or_else(|| gradle::read(module, read)).unwrap_or_default()
}

/// Joins without leaving `..` behind, so that a file has one name and its folder's ancestors are real.
fn join(folder: &Path, relative: &str) -> std::path::PathBuf {
    let mut path = folder.to_path_buf();
    for part in relative.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}
