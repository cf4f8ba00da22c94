//! Which series are a consumer's. Kafka's metrics carry no group, only a client id, so that is what the rules match.

use std::collections::{BTreeMap, BTreeSet};

use kafka_config_analysis::{ClientReport, SettingReport, State, seconds};
use kafka_config_project::Listener;

use crate::consumers::{Consumer, is_literal};

/// The clients that share one pair of rules.
#[derive(Default)]
pub struct Watched {
    /// Regular expressions.
    pub client_ids: BTreeSet<String>,
    /// One of them ends in a wildcard, and so also matches a group with a longer name.
    pub is_open_ended: bool,
    /// Every interval that they may have. Empty if none is known.
    pub intervals_ms: BTreeSet<u64>,
}

/// By group, or by client id where that is set. The key None stands for the clients whose ids cannot be told.
pub type Watchlist = BTreeMap<Option<String>, Watched>;

struct ClientIds {
    name: String,
    pattern: String,
    /// By the user, rather than by Kafka, which would keep them apart.
    are_chosen: bool,
}

const ANY_INSTANCE: &str = ".+";

/// `is_narrowed`: labels pick out the application, so rules for "all its other clients" are safe.
pub fn watch(consumers: &[Consumer], is_narrowed: bool) -> (Watchlist, BTreeSet<String>) {
    let mut watchlist = Watchlist::new();
    let mut warnings = BTreeSet::new();
    let mut first_users = BTreeMap::new();
    for consumer in consumers {
        let mut warn = |problem: &str| warnings.insert(format!("{}: {problem}", consumer.describe()));
        for report in &consumer.variants {
            if let Some(kind) = with_other_metrics(report) {
                warn(&format!("no rules, as {kind} does not export the Java consumer's metrics"));
                continue;
            }
            let interval =
                setting(report, "max.poll.interval.ms").and_then(known).and_then(|value| value.parse::<u64>().ok());
            for listener in report.listeners.iter().map(Some).chain(report.listeners.is_empty().then_some(None)) {
                let ids = client_ids(report, listener);
                if ids.is_none() && !is_narrowed {
                    warn(
                        "no rules, as the project does not give its client ids; \
                         pick out its series with --label, as in --label job=orders",
                    );
                    continue;
                }
                if interval.is_none() {
                    warn("no rule for its polls, as the project does not settle max.poll.interval.ms");
                }
                let watched = watchlist.entry(ids.as_ref().map(|ids| ids.name.clone())).or_default();
                watched.intervals_ms.extend(interval);
                let Some(ClientIds { name, pattern, are_chosen }) = ids else { continue };
                watched.is_open_ended |= pattern.ends_with(ANY_INSTANCE);
                watched.client_ids.insert(pattern);
                let Some(listener) = listener.filter(|_| are_chosen) else { continue };
                let first = *first_users.entry((&report.location.path, name)).or_insert(listener);
                if first != listener {
                    warn(&format!(
                        "{} has the same client id as {}, so the metrics of one hide the other's; \
                         give each a clientIdPrefix",
                        listener.name, first.name
                    ));
                }
            }
        }
    }
    for (name, Watched { intervals_ms, .. }) in watchlist.iter().filter(|(_, watched)| watched.intervals_ms.len() > 1) {
        let intervals: Vec<String> = intervals_ms.iter().map(|interval| seconds(*interval)).collect();
        warnings.insert(format!(
            "{}: max.poll.interval.ms may be {}, and the rule takes the shortest; \
             choose with --profile or a narrower path",
            name.as_deref().unwrap_or("the other consumers"),
            intervals.join(" or "),
        ));
    }
    (watchlist, warnings)
}

fn with_other_metrics(report: &ClientReport) -> Option<&'static str> {
    if report.dialect == "librdkafka" {
        return Some("librdkafka");
    }
    report.settings.iter().any(|setting| setting.key.starts_with("share.")).then_some("a share consumer")
}

/// None where they cannot be told.
fn client_ids(report: &ClientReport, listener: Option<&Listener>) -> Option<ClientIds> {
    // Spring appends the thread's number.
    const THREAD: &str = "(-[0-9]+)?";
    const STREAM_THREAD: &str = "-StreamThread-[0-9]+-consumer";
    let is_streams = match report.dialect {
        "java" | "spring" | "cloud-stream" | "own-prefix" => false,
        "streams" => true,
        _ => return None,
    };
    let prefix = listener.and_then(|listener| listener.client_id_prefix.as_deref()).filter(|prefix| !prefix.is_empty());
    if let Some(id) = prefix.map(Some).or_else(|| setting(report, "client.id").map(known)) {
        let id = id.filter(|id| is_literal(id))?;
        let pattern = literal(id) + if is_streams { STREAM_THREAD } else { THREAD };
        return Some(ClientIds { name: id.to_owned(), pattern, are_chosen: true });
    }
    let group = report.group.as_deref()?;
    let pattern = match setting(report, "group.instance.id") {
        _ if is_streams => format!("{}-[0-9a-f-]{{36}}{STREAM_THREAD}", literal(group)),
        None => format!("consumer-{}-[0-9]+", literal(group)),
        // Each instance has an id of its own, whatever the file's default is.
        Some(_) => format!("consumer-{}-{ANY_INSTANCE}", literal(group)),
    };
    Some(ClientIds { name: group.to_owned(), pattern, are_chosen: false })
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
