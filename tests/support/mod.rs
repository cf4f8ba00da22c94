//! Throwaway projects for the tests that run the built program.

#![allow(dead_code, unused_imports, reason = "each test program uses its own part")]

mod outcome;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub use outcome::Outcome;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_kafka-config-lsp");

/// 500 records of 1.2 s overrun the default interval, and 125 fit.
pub const SLOW: &str = "# kafka-config: p99=1.2s\ngroup.id=billing\nmax.poll.records=500\n";
pub const SLOW_YAML: &str = "# kafka-config: p99=1.2s\nspring:\n  kafka:\n    consumer:\n      max-poll-records: 500\n";
pub const UNDECLARED: &str = "group.id=billing\nmax.poll.records=500\n";
pub const EXCEEDED: &str = "poll-budget-exceeded";
pub const SETTINGS_FILE: &str = ".kafka-config-lsp.yml";
pub const POM: &str = "<project><modelVersion>4.0.0</modelVersion><artifactId>billing</artifactId></project>";
pub const SMALL_BATCH_LISTENER: &str =
    r#"class A { @KafkaListener(topics = "a", properties = "max.poll.records:50") void on(String a) {} }"#;
pub const NONE: [&str; 0] = [];

pub fn mended(text: &str) -> String {
    text.replace("500", "125")
}

/// Its folder's name has a space and Chinese in it, so every test meets such a path.
pub struct Project {
    outside: TempDir,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Project {
        let project = Project { outside: TempDir::with_prefix("kafka-config-test").unwrap() };
        fs::create_dir(project.root()).unwrap();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn root(&self) -> PathBuf {
        self.outside.path().join("my 项目")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs in the project, with a cache folder of its own and no colour forced on it.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.root()).env("XDG_CACHE_HOME", self.outside.path().join("cache"));
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }
}
