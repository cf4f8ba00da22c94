//! With no known version, a failure is certain only if every supported version has it.

use super::Draft;
use crate::resolve::{At, Client};
use kafka_config_catalog::Version;

pub fn judge(client: &Client, check: impl Fn(At<'_>) -> Option<Draft>) -> Option<Draft> {
    let draft = check(client.now())?;
    if client.version_from.is_some() {
        return Some(draft);
    }
    let supported = client.library.versions();
    let affected: Vec<bool> = supported.iter().map(|version| check(client.at(*version)).is_some()).collect();
    if !affected.contains(&false) {
        return Some(draft);
    }
    let versions = runs(supported, &affected);
    Some(draft.uncertain(&holds_for(&format!("{} {versions}", client.library_name()), "kafka")))
}

pub fn holds_for(versions: &str, setting: &str) -> String {
    format!("This holds for {versions}. Your version is not known: declare it with # kafka-config: {setting}=X.Y")
}

/// `3.1 to 3.8, 4.0 and later`.
fn runs(supported: &[Version], affected: &[bool]) -> String {
    let marked: Vec<(Version, bool)> = supported.iter().copied().zip(affected.iter().copied()).collect();
    let runs = marked.chunk_by(|left, right| left.1 == right.1).filter(|run| run[0].1);
    let words = runs.map(|run| match (run[0].0, run[run.len() - 1].0) {
        (first, last) if Some(&last) == supported.last() => format!("{first} and later"),
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    });
    words.collect::<Vec<_>>().join(", ")
}
