//! Prometheus text to the timers of each listener.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use prometheus_parse::{Scrape, Value};

use crate::cli::terminal::safe;

/// Spring Kafka's timers and its observations are both exported under this name, with different labels.
const SPRING_METRIC: &str = "spring_kafka_listener_seconds";
/// Its other series are named differently with and without a histogram.
const SPRING_IN_PROGRESS: &str = "spring_kafka_listener_active_seconds_max";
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

    /// An idle quantile is 0 in Micrometer and NaN in other libraries.
    fn time(&self, value: f64) -> Duration {
        Duration::try_from_secs_f64(value.max(0.0) * self.seconds_per_unit).unwrap_or(Duration::MAX)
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

/// The figures for one thread, outcome and instance.
#[derive(Default)]
pub struct Series {
    pub count: Option<f64>,
    /// Zero if the last minutes were idle.
    pub quantile_99: Option<Duration>,
    /// Upper bounds, with the number of samples up to each. `+Inf` is [`Duration::MAX`].
    pub buckets: BTreeMap<Duration, f64>,
}

#[derive(Clone, Copy)]
enum Figure {
    Count,
    Quantile99,
    Bucket(Duration),
}

type Labels = BTreeMap<String, String>;

/// A listener that is observed, but whose timer is not exported, has no series.
pub fn timers(text: &str, metric: &Metric) -> Result<BTreeMap<Identity, Vec<Series>>> {
    let mut timers: BTreeMap<Identity, Vec<Series>> = BTreeMap::new();
    let mut latest: HashMap<Labels, usize> = HashMap::new();
    let header = format!("# TYPE {} ", metric.name);
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (index, line) in lines.map(str::trim).enumerate() {
        let name = line.split(['{', ' ', '\t']).next().unwrap_or_default();
        let suffix = name.strip_prefix(&metric.name).filter(|suffix| ["", "_count", "_bucket"].contains(suffix));
        let sample = || {
            read_sample(line).with_context(|| format!("line {} is not a sample in Prometheus' text format", index + 1))
        };
        if line.starts_with(&header) {
            // Another instance's export begins, and may use the same labels.
            latest.clear();
        } else if metric.is_springs() && name == SPRING_IN_PROGRESS {
            timers.entry(identify(&sample()?.0, metric)).or_default();
        } else if let Some(suffix) = suffix {
            let (mut labels, value) = sample()?;
            let Some(figure) = take_figure(suffix, &mut labels, metric) else { continue };
            if value < 0.0 || (!value.is_finite() && !matches!(figure, Figure::Quantile99)) {
                bail!("line {} holds {value}, which is neither a time nor a count", index + 1);
            }
            let all = timers.entry(identify(&labels, metric)).or_default();
            let open = latest.get(&labels).copied().filter(|open| !all[*open].holds(figure));
            let open = open.unwrap_or_else(|| {
                all.push(Series::default());
                all.len() - 1
            });
            all[open].record(figure, value, metric);
            latest.insert(labels, open);
        }
    }
    // Its slow end would be missing, and the P99 too low.
    if let Some((timer, _)) = timers.iter().find(|(_, all)| all.iter().any(Series::lacks_total)) {
        bail!("the input is cut short: a histogram of `{}` has no +Inf bucket", safe(&timer.id));
    }
    Ok(timers)
}

/// The parser is given one line at a time, as it would pass over a bad one in silence.
fn read_sample(line: &str) -> Option<(Labels, f64)> {
    let parse = |line: &str| Scrape::parse(std::iter::once(Ok(line.to_owned()))).ok()?.samples.pop();
    // OpenMetrics may add an exemplar.
    let sample = parse(line).or_else(|| parse(line.rsplit_once(" # {")?.0))?;
    let Value::Untyped(value) = sample.value else { return None };
    Some((sample.labels.iter().map(|(name, value)| (name.clone(), value.clone())).collect(), value))
}

fn take_figure(suffix: &str, labels: &mut Labels, metric: &Metric) -> Option<Figure> {
    let mut number = |label: &str| labels.remove(label)?.parse::<f64>().ok().filter(|number| *number >= 0.0);
    match suffix {
        "_count" => Some(Figure::Count),
        "_bucket" => number("le").map(|bound| Figure::Bucket(metric.time(bound))),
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
        self.buckets.values().copied().fold(self.count.unwrap_or(0.0), f64::max)
    }

    fn lacks_total(&self) -> bool {
        self.count.is_none() && !self.buckets.is_empty() && !self.buckets.contains_key(&Duration::MAX)
    }

    fn holds(&self, figure: Figure) -> bool {
        match figure {
            Figure::Count => self.count.is_some(),
            Figure::Quantile99 => self.quantile_99.is_some(),
            Figure::Bucket(bound) => self.buckets.contains_key(&bound),
        }
    }

    fn record(&mut self, figure: Figure, value: f64, metric: &Metric) {
        match figure {
            Figure::Count => self.count = Some(value),
            Figure::Quantile99 => self.quantile_99 = Some(metric.time(value)),
            Figure::Bucket(bound) => drop(self.buckets.insert(bound, value)),
        }
    }
}
