//! What users declare: in comments, the settings file, the editor and flags.

pub(crate) mod directive;
mod quantity;

pub use quantity::P99;
pub(crate) use quantity::{Factor, declared_duration, parse_duration};

use crate::{Location, Rule, dialects::Dialect, names, wording::one_line};
use kafka_config_catalog::Version;
use std::time::Duration;

pub struct SettingInfo {
    pub name: &'static str,
    pub help: &'static str,
    pub examples: &'static [&'static str],
}

pub const SETTINGS: &[SettingInfo] = &[
    SettingInfo {
        name: "p99",
        help: "The time that one record takes (`1.2s`), or a batch of a stated size (`270s/500`). The budget models a \
               sustained slowdown, so declare the P99 of your worst known incident.",
        examples: &["40ms", "1.2s", "270s/500"],
    },
    SettingInfo {
        name: "overhead",
        help: "Fixed time for each poll, such as a commit, a bulk write or one back-off. The default is `0s`.",
        examples: &["0s", "5s"],
    },
    SettingInfo {
        name: "safety-factor",
        help: "How many times over a batch must fit in its deadline. At least 1; fractions are allowed. The default is \
               2.",
        examples: &["2", "1.5", "3"],
    },
    SettingInfo {
        name: "ceiling",
        help: "The most that a batch may take with its margin, however large `max.poll.interval.ms` is, or `off`. The \
               default of `300s` is our policy, not Kafka's: a larger interval is honoured, but a hung consumer holds \
               its partitions that long.",
        examples: &["300s", "20m", "off"],
    },
    SettingInfo {
        name: "gc-pause",
        help: "The longest pause of the whole process that the session must survive.",
        examples: &["8s"],
    },
    SettingInfo {
        name: "kafka",
        help: "The version of kafka-clients or librdkafka. The default comes from the build file.",
        examples: &["3.9", "4.1"],
    },
    SettingInfo {
        name: "boot",
        help: "The version of Spring Boot. The default comes from the build file.",
        examples: &["3.5", "4.1"],
    },
    SettingInfo {
        name: "dialect",
        help: "What reads the file. The default is detected from its keys, and is `java` without evidence.",
        examples: &Dialect::NAMES,
    },
    SettingInfo {
        name: "ignore",
        help: "Rules to silence, comma-separated. In a comment it holds for the next entry, or in YAML for the entry \
               on its own line.",
        examples: &["timeouts-conflated"],
    },
    SettingInfo {
        name: "ignore-file",
        help: "Rules to silence in the whole file, comma-separated.",
        examples: &["poll-allowance-low"],
    },
];

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Editor,
    File(Location),
    Comment(Location),
    Flag,
}

impl Source {
    pub fn location(&self) -> Option<&Location> {
        match self {
            Source::File(location) | Source::Comment(location) => Some(location),
            Source::Editor | Source::Flag => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Declared<T> {
    pub value: T,
    pub source: Source,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub(crate) p99: Option<Declared<P99>>,
    pub(crate) overhead: Option<Declared<Duration>>,
    pub(crate) factor: Option<Declared<Factor>>,
    /// The inner None is `off`.
    pub(crate) ceiling: Option<Declared<Option<Duration>>>,
    pub(crate) gc_pause: Option<Declared<Duration>>,
    pub(crate) kafka: Option<Declared<Version>>,
    pub(crate) boot: Option<Declared<Version>>,
    pub(crate) dialect: Option<Declared<Dialect>>,
    pub(crate) ignored: Vec<Rule>,
}

impl Settings {
    /// The error is a sentence for the user.
    pub fn set(&mut self, name: &str, value: &str, source: Source) -> Result<(), String> {
        fn store<T>(field: &mut Option<Declared<T>>, parsed: Result<T, String>, source: Source) -> Result<(), String> {
            parsed.map(|value| *field = Some(Declared { value, source }))
        }
        let value = value.trim();
        let version = || value.parse().map_err(|_| "must be a version such as 3.9".to_owned());
        let stored = match name {
            "p99" => store(&mut self.p99, P99::parse(value), source),
            "overhead" => store(&mut self.overhead, parse_duration(value), source),
            "safety-factor" => store(&mut self.factor, Factor::parse(value), source),
            "ceiling" => store(&mut self.ceiling, parse_ceiling(value), source),
            "gc-pause" => store(&mut self.gc_pause, parse_duration(value), source),
            "kafka" => store(&mut self.kafka, version(), source),
            "boot" => store(&mut self.boot, version(), source),
            "dialect" => store(&mut self.dialect, Dialect::parse(value), source),
            "ignore" | "ignore-file" => parse_rules(value).map(|rules| self.ignored.extend(rules)),
            _ => return Err(format!("{}.", unknown("setting", name, SETTINGS.iter().map(|setting| setting.name)))),
        };
        stored.map_err(|problem| format!("{name} {problem}."))
    }

    pub(crate) fn source(&self, name: &str) -> Option<&Source> {
        match name {
            "p99" => self.p99.as_ref().map(|declared| &declared.source),
            "overhead" => self.overhead.as_ref().map(|declared| &declared.source),
            "safety-factor" => self.factor.as_ref().map(|declared| &declared.source),
            "ceiling" => self.ceiling.as_ref().map(|declared| &declared.source),
            _ => None,
        }
    }

    pub fn overlay(&mut self, higher: &Settings) {
        fn prefer<T: Clone>(field: &mut Option<T>, higher: Option<&T>) {
            if let Some(higher) = higher {
                *field = Some(higher.clone());
            }
        }
        prefer(&mut self.p99, higher.p99.as_ref());
        prefer(&mut self.overhead, higher.overhead.as_ref());
        prefer(&mut self.factor, higher.factor.as_ref());
        prefer(&mut self.ceiling, higher.ceiling.as_ref());
        prefer(&mut self.gc_pause, higher.gc_pause.as_ref());
        prefer(&mut self.kafka, higher.kafka.as_ref());
        prefer(&mut self.boot, higher.boot.as_ref());
        prefer(&mut self.dialect, higher.dialect.as_ref());
        self.ignored.extend(&higher.ignored);
    }
}

fn parse_ceiling(value: &str) -> Result<Option<Duration>, String> {
    match parse_duration(value) {
        _ if value.eq_ignore_ascii_case("off") => Ok(None),
        Ok(Duration::ZERO) => Err("must be above zero, or off".to_owned()),
        parsed => parsed.map(Some).map_err(|problem| format!("{problem}, or off")),
    }
}

fn parse_rules(value: &str) -> Result<Vec<Rule>, String> {
    let named = |name: &str| {
        Rule::named(name)
            .ok_or_else(|| format!("takes rule names. {}", unknown("rule", name, Rule::all().map(Rule::name))))
    };
    value.split(',').map(str::trim).filter(|name| !name.is_empty()).map(named).collect()
}

fn unknown<'a>(noun: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    match names::nearest(name, known.iter().copied()) {
        Some(near) => format!("There is no {noun} \"{}\"; the nearest is {near}", one_line(name)),
        None => format!("There is no {noun} \"{}\"; choose from {}", one_line(name), known.join(", ")),
    }
}
