//! Any build files are read to an end, and a version is only ever credited to a file that exists.
#![no_main]

use std::path::Path;
use std::sync::Arc;

use kafka_config_fuzz::parts;
use kafka_config_project::read_build;

const MAVEN: &[&str] = &["/repo/app/pom.xml", "/root/pom.xml"];
const GRADLE: &[&str] = &[
    "/repo/app/build.gradle",
    "/repo/gradle/libs.versions.toml",
    "/repo/gradle.properties",
    "/repo/build.gradle.kts",
    "/repo/settings.gradle",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let names = if input.starts_with(b"<") { MAVEN } else { GRADLE };
    let read = |path: &Path| -> Option<Arc<str>> {
        let (_, text) = names.iter().zip(parts(input)).find(|(name, _)| Path::new(name) == path)?;
        Some(String::from_utf8_lossy(text).into())
    };
    let build = read_build(Path::new("/repo/app"), &read);
    for stated in [build.boot, build.kafka].into_iter().flatten() {
        assert!(read(&stated.path).is_some(), "{stated:?}");
    }
});
