mod bad_input;
mod factories;
mod gradle;
mod libraries;
mod listeners;
mod manifests;
mod maven;
mod reads;

use kafka_config_project::{Code, CodeSetting, read_build, scan_source};
use std::{collections::HashMap, path::Path, sync::Arc};

fn scan(name: &str, text: impl AsRef<[u8]>) -> Code {
    scan_source(&Path::new(name).into(), text.as_ref()).unwrap_or_default()
}

fn settings(settings: &[CodeSetting]) -> Vec<String> {
    settings.iter().map(|setting| format!("{}={}", setting.key, setting.value.as_deref().unwrap_or("?"))).collect()
}

const ROOT: &str = "/repo";

/// Asks about the folder that holds the first file.
fn ask<T>(files: &[(&str, &str)], question: impl Fn(&Path, &dyn Fn(&Path) -> Option<Arc<str>>) -> T) -> T {
    let root = Path::new(ROOT);
    let texts: HashMap<_, Arc<str>> = files.iter().map(|&(name, text)| (root.join(name), text.into())).collect();
    question(root.join(files[0].0).parent().unwrap(), &|path| texts.get(path).cloned())
}

fn build(files: &[(&str, &str)]) -> String {
    let build = ask(files, read_build);
    let versions = [("boot", build.boot), ("kafka", build.kafka)].into_iter().filter_map(|(name, stated)| {
        stated
            .map(|stated| format!("{name} {} in {}", stated.version, stated.path.strip_prefix(ROOT).unwrap().display()))
    });
    let unreadable = build.kafka_unreadable.then(|| "kafka unreadable".to_owned());
    let framework = build.framework.map(|framework| format!("{framework:?}"));
    framework.into_iter().chain(versions).chain(unreadable).chain(build.binders).collect::<Vec<_>>().join(", ")
}
