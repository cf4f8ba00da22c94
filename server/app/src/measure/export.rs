//! Prometheus text to the timers of each listener.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail};
use prometheus_parse::{Scrape, Value};

use crate::workspace::text::BOM;

/// Spring Kafka's timers and its observations are both exported under this name, with different labels.
const SPRING_METRIC: &str = "spring_kafka_listener_seconds";
const SPRING_IN_PROGRESS: &str = "spring_kafka_listener_active_seconds_count";
const TIMER_ID: &str = "name";
const OBSERVATION_ID: &str = "spring_kafka_listener_id";
const OBSERVATION_GROUP: &str = "messaging_kafka_consumer_group";
const UNITS: [(&str, f64); 3] = [("_seconds", 1.0), ("_milliseconds", 0.001), ("_ms", 0.001)];

pub struct Metric {
    pub name: String,
    /// The name without its unit, as Micrometer's properties spell it.
    pub dotted: String,
    seconds_per_unit: f64,
}

impl Metric {
    /// `name` may be Micrometer's, or Prometheus' with or without a series' suffix. With no unit it is in seconds.
    pub fn new(name: Option<&str>) -> Metric {
        let name = name.unwrap_or(SPRING_METRIC).replace(['.', '-'], "_");
        let name = ["_bucket", "_count", "_sum"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(&name);
        let stated = UNITS.iter().find_map(|unit| Some((name.strip_suffix(unit.0)?, *unit)));
        let (stem, (unit, seconds_per_unit)) = stated.unwrap_or((name, UNITS[0]));
        Metric { name: format!("{stem}{unit}"), dotted: stem.replace('_', "."), seconds_per_unit }
    }

    pub fn is_springs(&self) -> bool {
        self.name == SPRING_METRIC
    }
}

/// What an export says of whose time it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    /// The listener's id. For another metric, its `name` label or else the metric's own name.
    pub id: String,
    pub group: Option<String>,
    pub application: Option<String>,
}

/// The figures for one thread, outcome and instance. Times are in seconds.
#[derive(Default)]
pub struct Series {
    pub count: Option<f64>,
    pub quantile_99: Option<f64>,
    /// Upper bounds, with the number of samples up to each.
    pub buckets: Vec<(f64, f64)>,
}

#[derive(Clone, Copy)]
enum Figure {
    Count,
    Quantile99,
    Bucket(f64),
}

type Labels = BTreeMap<String, String>;

/// A listener that is observed, but whose timer is not exported, has no series.
pub fn timers(text: &str, metric: &Metric) -> Result<BTreeMap<Identity, Vec<Series>>> {
    let mut timers: BTreeMap<Identity, Vec<Series>> = BTreeMap::new();
    let mut latest: HashMap<Labels, usize> = HashMap::new();
    let header = format!("# TYPE {} ", metric.name);
    let text = text.trim_start_matches(BOM).replace("\r\n", "\n");
    for (index, line) in text.split(['\n', '\r']).map(str::trim).enumerate() {
        let name = line.split(['{', ' ', '\t']).next().unwrap_or_default();
        let suffix = name.strip_prefix(&metric.name).filter(|suffix| ["", "_count", "_bucket"].contains(suffix));
        let sample = || read_sample(line).with_context(|| format!("line {} is not a sample in Prometheus' text format", index + 1));
        if line.starts_with(&header) {
            // Another instance's export begins, and may use the same labels.
            latest.clear();
        } else if metric.is_springs() && name == SPRING_IN_PROGRESS {
            timers.entry(identify(&sample()?.0, metric)).or_default();
        } else if let Some(suffix) = suffix {
            let (mut labels, value) = sample()?;
            let Some(figure) = take_figure(suffix, &mut labels) else { continue };
            if value < 0.0 || (!value.is_finite() && !matches!(figure, Figure::Quantile99)) {
                bail!("line {} holds {value}, which is neither a time nor a count", index + 1);
            }
            let all = timers.entry(identify(&labels, metric)).or_default();
            let open = latest.get(&labels).copied().filter(|open| !all[*open].holds(figure, metric));
            let open = open.unwrap_or_else(|| {
                all.push(Series::default());
                all.len() - 1
            });
            all[open].record(figure, value, metric);
            latest.insert(labels, open);
        }
    }
    Ok(timers)
}

/// The parser is given one line at a time, as it would pass over a bad one in silence.
fn read_sample(line: &str) -> Option<(Labels, f64)> {
    let sample = Scrape::parse(std::iter::once(Ok(line.to_owned()))).ok()?.samples.pop()?;
    let Value::Untyped(value) = sample.value else { return None };
    Some((sample.labels.iter().map(|(name, value)| (name.clone(), value.clone())).collect(), value))
}

fn take_figure(suffix: &str, labels: &mut Labels) -> Option<Figure> {
    let mut number = |label: &str| labels.remove(label)?.parse::<f64>().ok().filter(|number| *number >= 0.0);
    match suffix {
        "_count" => Some(Figure::Count),
        "_bucket" => number("le").map(Figure::Bucket),
        _ => (number("quantile")? == 0.99).then_some(Figure::Quantile99),
    }
}

fn identify(labels: &Labels, metric: &Metric) -> Identity {
    let id = labels.get(OBSERVATION_ID).or(labels.get(TIMER_ID)).unwrap_or(&metric.name);
    // Spring numbers a listener's threads: orders-0, orders-1.
    let unnumbered = id.rsplit_once('-').filter(|(_, thread)| metric.is_springs() && thread.parse::<u32>().is_ok());
    Identity {
        id: unnumbered.map_or(id.as_str(), |(id, _)| id).to_owned(),
        group: labels.get(OBSERVATION_GROUP).cloned(),
        application: labels.get("application").cloned(),
    }
}

impl Series {
    pub fn samples(&self) -> f64 {
        self.buckets.iter().map(|(_, count)| *count).fold(self.count.unwrap_or(0.0), f64::max)
    }

    fn holds(&self, figure: Figure, metric: &Metric) -> bool {
        match figure {
            Figure::Count => self.count.is_some(),
            Figure::Quantile99 => self.quantile_99.is_some(),
            Figure::Bucket(bound) => self.buckets.iter().any(|(known, _)| *known == bound * metric.seconds_per_unit),
        }
    }

    fn record(&mut self, figure: Figure, value: f64, metric: &Metric) {
        match figure {
            Figure::Count => self.count = Some(value),
            Figure::Quantile99 => self.quantile_99 = Some(value * metric.seconds_per_unit),
            Figure::Bucket(bound) => self.buckets.push((bound * metric.seconds_per_unit, value)),
        }
    }
}
