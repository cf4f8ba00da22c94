//! What `measure` prints.

use std::time::Duration;

use kafka_config_analysis::{P99, Source};

use super::export::Metric;
use super::percentile::{Basis, Gap};
use super::{Rate, Reading};
use crate::cli::terminal::{self, BOLD, DIM, count, paint, safe};
use crate::consumers::{Consumer, place};

/// Under this many samples, the P99 is simply the slowest one.
const ENOUGH_SAMPLES: u64 = 100;
/// The largest batch where no deadline counts the records of a poll.
const UNLIMITED: u64 = i32::MAX as u64;
const PROPERTIES: &str = "management.metrics.distribution";
const LABEL_WIDTH: usize = 10;

pub fn readings(readings: &[Reading], consumers: &[Consumer], metric: &Metric) -> String {
    let blocks: Vec<String> = readings.iter().map(|reading| block(reading, consumers, metric)).collect();
    blocks.join("\n")
}

pub fn missing_metric(export: &str, metric: &Metric) -> String {
    let start = export.trim_start_matches(|character: char| !character.is_ascii_graphic());
    if start.is_empty() {
        "the input is empty".to_owned()
    } else if start.starts_with(['<', '{', '[']) {
        "the input is HTML or JSON, not Prometheus text. Spring Boot serves that at /actuator/prometheus, given \
         micrometer-registry-prometheus and management.endpoints.web.exposure.include=prometheus"
            .to_owned()
    } else if metric.is_springs() {
        format!(
            "the input has no {}, which Spring Kafka's listeners export. Name another timer with --metric",
            metric.name
        )
    } else {
        format!("the input has no timer {}. Its name must end in _seconds, _milliseconds or _ms", safe(&metric.name))
    }
}

fn block(reading: &Reading, consumers: &[Consumer], metric: &Metric) -> String {
    let mut rows: Vec<(&str, String)> = Vec::new();
    let rates = reading.rates.as_deref().unwrap_or_default();
    match reading.time {
        Ok((time, basis)) => rows.push(("P99", format!("{}{} ({})", shown(time), unit(rates), origin(basis)))),
        Err(gap) => rows.push(("P99", explain(gap, metric))),
    }
    if !matches!(reading.time, Err(Gap::NoSamples | Gap::NoTimer)) {
        let few = reading.time.is_ok() && reading.samples < ENOUGH_SAMPLES;
        let caution = if few {
            format!(" (few: with under {ENOUGH_SAMPLES}, the P99 is just the slowest)")
        } else {
            String::new()
        };
        rows.push(("Samples", format!("{}{caution}", reading.samples)));
    }
    match &reading.consumer {
        Ok(index) => rows.push(("Consumer", consumers[*index].describe())),
        Err(question) if reading.time.is_ok() => rows.push(("Consumer", format!("unknown. {question}"))),
        Err(_) => {}
    }
    rows.extend(reading.rates.as_ref().err().map(|question| ("Fits", format!("unknown. {question}"))));
    rows.extend(by_profile(rates, |rate| Some(fit(rate))).map(|text| ("Fits", text)));
    rows.extend(by_profile(rates, declared).map(|text| ("Declared", text)));
    if rates.iter().any(|rate| rate.is_assumed) {
        let note = "The batches are taken to be full, as under a backlog. If they were smaller, fewer records \
                    fit: give their size with --batch-size.";
        rows.push(("Assumed", note.to_owned()));
    }

    let timer = &reading.timer;
    let known = [("group", &timer.group), ("application", &timer.application)];
    let details: String =
        known.iter().filter_map(|(what, value)| Some(format!(", {what} {}", value.as_ref()?))).collect();
    let rows: String = rows.iter().map(|(label, text)| row(label, text)).collect();
    format!("{}{}\n{rows}", paint(BOLD, safe(&timer.id)), safe(&details))
}

fn row(label: &str, text: &str) -> String {
    let indent = " ".repeat(LABEL_WIDTH + 2);
    let text =
        textwrap::wrap(&safe(text), terminal::wrapping(terminal::width() - indent.len())).join(&format!("\n{indent}"));
    format!("  {}{text}\n", paint(DIM, format_args!("{label:LABEL_WIDTH$}")))
}

/// Profiles are named only where they differ.
fn by_profile(rates: &[Rate], text_of: impl Fn(&Rate) -> Option<String>) -> impl Iterator<Item = String> {
    let mut texts: Vec<(Option<String>, Vec<&str>)> = Vec::new();
    for rate in rates {
        let text = text_of(rate);
        let profiles = rate.report.profiles.iter().map(String::as_str);
        match texts.iter_mut().find(|(known, _)| *known == text) {
            Some((_, known)) => known.extend(profiles),
            None => texts.push((text, profiles.collect())),
        }
    }
    let differ = texts.len() > 1;
    let line = |(text, profiles): (Option<String>, Vec<&str>)| {
        if differ { Some(format!("{} [{}]", text?, profiles.join(", "))) } else { text }
    };
    texts.into_iter().filter_map(line).collect::<Vec<_>>().into_iter()
}

/// As a declaration would spell it.
fn shown(time: Duration) -> String {
    P99::new(time, 1).map(|p99| p99.to_string()).unwrap_or_default()
}

fn unit(rates: &[Rate]) -> String {
    match rates {
        [] => String::new(),
        [first, ..] if rates.iter().any(|rate| rate.records != first.records) => " a batch".to_owned(),
        [Rate { records: 1, .. }, ..] => " a record".to_owned(),
        [Rate { records, .. }, ..] => format!(" a batch of {records}"),
    }
}

fn origin(basis: Basis) -> String {
    match basis {
        Basis::Histogram => "upper bound of its histogram bucket".to_owned(),
        Basis::Quantiles(1) => "published quantile".to_owned(),
        Basis::Quantiles(number) => format!("highest of {number} published quantiles"),
    }
}

fn fit(rate: &Rate) -> String {
    let Some(budget) = &rate.report.budget else {
        return "unknown, as the project does not settle this consumer's poll budget".to_owned();
    };
    let (largest, records) = (budget.largest_batch_at(rate.p99), budget.records);
    match largest {
        0 => format!("not even one record with the safety margin: raise {}", budget.deadline_key),
        UNLIMITED if records == 1 => {
            format!("one record, within {}; max.poll.records plays no part", budget.deadline_key)
        }
        _ if largest < records => {
            format!("{}, but a poll may bring {records}: too many", count(largest as usize, "record"))
        }
        _ => format!("{}, and a poll brings at most {records}", count(largest as usize, "record")),
    }
}

fn declared(rate: &Rate) -> Option<String> {
    match rate.report.budget.as_ref()?.p99.as_ref()? {
        (p99, Source::Comment(location) | Source::File(location)) => Some(format!("p99={p99} ({})", place(location))),
        (_, Source::Editor | Source::Flag) => None,
    }
}

fn explain(gap: Gap, metric: &Metric) -> String {
    let histogram = format!("{PROPERTIES}.percentiles-histogram.{}=true", metric.dotted);
    match gap {
        Gap::NoSamples => "none: it has handled nothing yet".to_owned(),
        Gap::NoTimer => "unknown: it is observed, but the export lacks its timer. Either it has finished no record \
             yet, or a batch listener's timer has taken the metric's name: then set \
             spring.kafka.listener.observation-enabled=false"
            .to_owned(),
        Gap::OnlyMean => format!("unknown: the export gives only a mean, which hides the slow ones. Set {histogram}"),
        Gap::Expired => format!(
            "unknown: its published quantile covers the last few minutes, which were idle. \
             Measure under load, or set {histogram}"
        ),
        Gap::Beyond(bound) => format!(
            "over {}s: it falls in the +Inf bucket, which has no upper bound. \
             Raise {PROPERTIES}.maximum-expected-value.{}",
            bound.as_secs_f64(),
            metric.dotted
        ),
    }
}
