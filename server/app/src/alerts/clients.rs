//! Which series are a consumer's. Kafka's metrics carry no group, only a client id, so that is what the rules match.

use std::collections::{BTreeMap, BTreeSet};

use kafka_config_analysis::{ClientReport, SettingReport, State, seconds};

use crate::consumers::{Consumer, groups};

/// The clients that share one pair of rules.
#[derive(Default)]
pub struct Watched {
    /// Regular expressions.
    pub client_ids: BTreeSet<String>,
    /// Every interval that they may have. Empty if none is known.
    pub intervals_ms: BTreeSet<u64>,
}

/// By group, or by client id where that is set. The key None stands for the clients whose ids cannot be told.
pub type Watchlist = BTreeMap<Option<String>, Watched>;

/// `is_narrowed`: labels pick out the application, so rules for "all its other clients" are safe.
pub fn watch(consumers: &[Consumer], is_narrowed: bool) -> (Watchlist, BTreeSet<String>) {
    let mut watchlist = Watchlist::new();
    let mut warnings = BTreeSet::new();
    for consumer in consumers {
        let mut warn = |problem: &str| warnings.insert(format!("{}: {problem}", consumer.describe()));
        for report in &consumer.variants {
            if report.dialect == "librdkafka" {
                warn("no rules, as librdkafka does not export the Java client's metrics");
                continue;
            }
            if report.listeners.len() > 1 && setting(report, "client.id").is_some() {
                warn("its listeners share one client id, so only the first one's metrics are exported; remove the client id");
            }
            let interval = setting(report, "max.poll.interval.ms").and_then(known).and_then(|value| value.parse::<u64>().ok());
            for client in client_ids(report) {
                if client.is_none() && !is_narrowed {
                    warn("the project does not give its client ids; pick out its series with --label, as in --label job=orders");
                    continue;
                }
                if interval.is_none() {
                    warn("no rule for its polls, as the project does not settle max.poll.interval.ms");
                }
                let (name, pattern) = client.unzip();
                let watched = watchlist.entry(name).or_default();
                watched.client_ids.extend(pattern);
                watched.intervals_ms.extend(interval);
            }
        }
    }
    for (name, Watched { intervals_ms, .. }) in watchlist.iter().filter(|(_, watched)| watched.intervals_ms.len() > 1) {
        let intervals: Vec<String> = intervals_ms.iter().map(|interval| seconds(*interval)).collect();
        warnings.insert(format!(
            "{}: max.poll.interval.ms may be {}, and the rule takes the shortest; choose with --profile or a narrower path",
            name.as_deref().unwrap_or("the other consumers"),
            intervals.join(" or "),
        ));
    }
    (watchlist, warnings)
}

/// A name and a pattern for each kind of client that a configuration starts, or None where they cannot be told.
fn client_ids(report: &ClientReport) -> Vec<Option<(String, String)>> {
    // Spring appends the thread's number.
    const THREAD: &str = "(-[0-9]+)?";
    const STREAM_THREAD: &str = "-StreamThread-[0-9]+-consumer";
    let is_streams = match report.dialect {
        "java" | "spring" | "cloud-stream" | "own-prefix" => false,
        "streams" => true,
        _ => return vec![None],
    };
    if let Some(id) = setting(report, "client.id") {
        let ending = if is_streams { STREAM_THREAD } else { THREAD };
        return vec![known(id).map(|id| (id.to_owned(), literal(id) + ending))];
    }
    let pattern = |group: &str| match setting(report, "group.instance.id") {
        _ if is_streams => format!("{}-[0-9a-f-]{{36}}{STREAM_THREAD}", literal(group)),
        None => format!("consumer-{}-[0-9]+", literal(group)),
        // Each instance has an id of its own, whatever the file's default is.
        Some(_) => format!("consumer-{}-.+", literal(group)),
    };
    groups(report).into_iter().map(|group| group.map(|group| (group.to_owned(), pattern(group)))).collect()
}

/// One that is set to something.
fn setting<'a>(report: &'a ClientReport, key: &str) -> Option<&'a SettingReport> {
    report.settings.iter().find(|setting| setting.key == key && known(setting) != Some(""))
}

fn known(setting: &SettingReport) -> Option<&str> {
    setting.value.as_deref().filter(|_| matches!(setting.state, State::Written | State::Defaulted)).map(str::trim)
}

/// An RE2 expression that matches only this text.
fn literal(text: &str) -> String {
    let escape = |character: char| r"\.+*?()|[]{}^$".contains(character).then_some('\\').into_iter().chain([character]);
    text.chars().flat_map(escape).collect()
}
