//! The rule file. Users' text passes through PromQL, Go templates and YAML, and is escaped for each.

use std::collections::BTreeMap;

use anyhow::Result;
use kafka_config_analysis::seconds;
use serde::Serialize;

use super::Label;
use super::clients::Watchlist;
use crate::cli::terminal::safe;

/// As Micrometer's Prometheus registry names the Java client's metrics.
const LAST_POLL: &str = "kafka_consumer_last_poll_seconds_ago";
const REBALANCES: &str = "kafka_consumer_coordinator_rebalance_total";
const WARN_AT_PERCENT: u64 = 70;

#[derive(Serialize)]
struct File {
    groups: [Group; 1],
}

#[derive(Serialize)]
struct Group {
    name: &'static str,
    rules: Vec<Rule>,
}

#[derive(Serialize)]
struct Rule {
    alert: &'static str,
    expr: String,
    labels: BTreeMap<&'static str, String>,
    annotations: Annotations,
}

#[derive(Serialize)]
struct Annotations {
    summary: String,
    description: String,
}

pub fn file(watchlist: &Watchlist, labels: &[Label]) -> Result<String> {
    let mut rules = Vec::new();
    for (name, watched) in watchlist {
        let could_match = |other: &Option<String>| match (name, other) {
            (Some(name), Some(other)) => watched.is_open_ended && other.starts_with(&format!("{name}-")),
            _ => name.is_none(),
        };
        let others = watchlist.iter().filter(|(other, _)| could_match(other)).flat_map(|(_, other)| &other.client_ids);
        let client_ids =
            client_matcher("=~", watched.client_ids.iter()).into_iter().chain(client_matcher("!~", others));
        let matchers = labels.iter().map(|Label { name, value }| format!("{name}={}", promql_string(value)));
        let selector = format!("{{{}}}", matchers.chain(client_ids).collect::<Vec<_>>().join(", "));
        let mut labels = BTreeMap::from([("severity", "warning".to_owned())]);
        labels.extend(name.as_ref().map(|name| ("consumer", template_text(name))));
        rules.extend(watched.intervals_ms.first().map(|interval| poll_rule(&selector, *interval, labels.clone())));
        rules.push(rebalance_rule(&selector, labels));
    }
    let file = File { groups: [Group { name: "kafka-consumers", rules }] };
    // An expression stays on one line, to be copied into a query.
    let yaml = serde_saphyr::to_string_with_options(&file, serde_saphyr::ser_options! { prefer_block_scalars: false })?;
    Ok(format!("# Written by `{} alerts`. Run it again when a consumer's settings change.\n{yaml}", crate::NAME))
}

fn poll_rule(selector: &str, interval_ms: u64, labels: BTreeMap<&'static str, String>) -> Rule {
    let threshold = (interval_ms * WARN_AT_PERCENT) as f64 / 100_000.0;
    let annotations = Annotations {
        summary: "{{ $labels.client_id }} has not polled for {{ $value }} s".to_owned(),
        description: format!(
            "That is over {WARN_AT_PERCENT}% of max.poll.interval.ms. At {} it leaves its group, \
             and its batch is delivered again.",
            seconds(interval_ms)
        ),
    };
    Rule {
        alert: "KafkaConsumerPollOverdue",
        expr: format!("{LAST_POLL}{selector} > {threshold}"),
        labels,
        annotations,
    }
}

fn rebalance_rule(selector: &str, labels: BTreeMap<&'static str, String>) -> Rule {
    let annotations = Annotations {
        summary: "{{ $labels.client_id }} has rebalanced {{ $value }} times in ten minutes".to_owned(),
        description:
            "Unless this is a deployment, look for \"poll timeout has expired\" in the logs of the group's members."
                .to_owned(),
    };
    // Not increase(): it extrapolates, and so counts one rebalance as a little more than one.
    let expr = format!("{REBALANCES}{selector} - min_over_time({REBALANCES}{selector}[10m]) > 1");
    Rule { alert: "KafkaConsumerRebalancing", expr, labels, annotations }
}

fn client_matcher<'a>(operator: &str, patterns: impl Iterator<Item = &'a String>) -> Option<String> {
    let patterns: Vec<&str> = patterns.map(String::as_str).collect();
    (!patterns.is_empty()).then(|| format!("client_id{operator}{}", promql_string(&patterns.join("|"))))
}

/// What a terminal would act on is spelt out too, as the rules go to standard output.
fn promql_string(text: &str) -> String {
    let escape = |character: char| match character.to_string() {
        plain if character == '"' || character == '\\' => format!("\\{plain}"),
        plain if character != '\t' && safe(&plain) == plain => plain,
        _ => format!("\\u{:04x}", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Prometheus runs label values as templates.
fn template_text(text: &str) -> String {
    safe(text).replace('{', "{{ `{` }}")
}
