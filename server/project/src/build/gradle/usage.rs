//! Gradle's precedence between the versions that reach a module.

use super::script::Role;
use crate::build::{
    Build,
    dependencies::{BOOT_GROUP, Dependency, conclude, versions},
    variables::Written,
};
use kafka_config_catalog::managed_kafka;

const MANAGEMENT_PLUGIN: &str = "io.spring.dependency-management";

/// The plugins and dependencies that reach a module.
#[derive(Default)]
pub struct Usage {
    used: Vec<Dependency>,
    forced: Vec<Dependency>,
    platforms: Vec<Dependency>,
    boot_plugin: Option<Written>,
    pub uses_plugin_bom: bool,
    /// Spring's plugin manages versions as Maven does, where Gradle itself takes the highest.
    manages_like_maven: bool,
    pub kafka_property: Option<Written>,
}

impl Usage {
    pub fn plugin(&mut self, notation: &Written, applied: bool) {
        let mut parts = notation.text.split(':');
        let id = parts.next().unwrap_or_default();
        if id == BOOT_GROUP && self.boot_plugin.is_none() {
            self.boot_plugin = parts.next_back().map(|version| Written::new(version, &notation.path));
        }
        if applied {
            self.manages_like_maven |= id == MANAGEMENT_PLUGIN;
            // A framework's plugin is named after its group.
            self.used.push(Dependency { group: id.to_owned(), artifact: String::new(), version: None });
        }
    }

    pub fn dependency(&mut self, dependency: Dependency, role: Role, uncertain: bool) {
        match role {
            Role::Classpath if dependency.group == BOOT_GROUP => {
                self.boot_plugin = self.boot_plugin.take().or(dependency.version)
            }
            Role::Classpath => {}
            Role::Platform => self.platforms.push(dependency),
            Role::Forced => self.forced.push(dependency),
            Role::Library if uncertain && !dependency.is_kafka_clients() => {}
            Role::Library => self.used.push(dependency),
        }
    }

    pub fn conclude(self) -> Build {
        let mut boot = versions(&self.platforms, Dependency::is_boot_bom);
        if boot.is_empty() && (self.uses_plugin_bom || self.used.iter().any(|used| used.group == BOOT_GROUP)) {
            boot.extend(self.boot_plugin);
        }
        if boot.is_empty() {
            boot = versions(&self.used, Dependency::is_boot_library);
        }
        let mut kafka = versions(&self.forced, Dependency::is_kafka_clients);
        let may_be_raised = kafka.is_empty() && !self.manages_like_maven;
        if kafka.is_empty() {
            kafka = versions(&self.used, Dependency::is_kafka_clients);
        }
        if kafka.is_empty() && self.manages_like_maven && !boot.is_empty() {
            kafka.extend(self.kafka_property);
        }
        let may_be_raised = may_be_raised && !kafka.iter().any(|version| version.text.ends_with("!!"));
        let mut build = conclude(&self.used, &boot, kafka);
        if may_be_raised && let Some(boot) = &build.boot {
            build.kafka.take_if(|stated| managed_kafka(boot.version).is_some_and(|managed| managed > stated.version));
        }
        build
    }
}
