//! Decides which declarations `--write` changes, and to what.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use kafka_config_analysis::{ClientReport, Location, P99, Source};

use super::Reading;
use super::percentile::Gap;
use super::settings_edit::is_in_override;
use crate::consumers::{Consumer, place};
use crate::workspace::layout;

const WHICH_PROFILE: &str = "Say which one was running with --profile";

#[derive(PartialEq)]
pub enum Target {
    /// The value of a comment or of a setting.
    Existing(Location),
    /// A `p99` for the whole project.
    TopLevel,
    /// A new override, by files and group.
    Override,
}

pub struct Step {
    pub target: Target,
    pub p99: P99,
    pub was: Option<P99>,
    /// Indexes of the consumers that it holds for. Never empty.
    pub consumers: Vec<usize>,
    /// Why a higher declaration stays.
    pub kept_because: Option<&'static str>,
}

/// `scanned` are the folders all of whose consumers are in `consumers`.
pub fn plan(readings: &[Reading], consumers: &[Consumer], scanned: &[PathBuf], allow_lower: bool) -> Result<Vec<Step>> {
    let slowest = slowest_listeners(readings)?;
    let mut steps: Vec<Step> = Vec::new();
    for (&index, &p99) in &slowest {
        let consumer = &consumers[index];
        let declared = declaration(consumer)?;
        let sees_all = scanned.iter().any(|folder| layout::folder_of(&consumer.settings_file).starts_with(folder));
        let sharers = |source: &Source| -> Vec<usize> {
            let uses_it = |variant: &ClientReport| p99_of(variant).is_some_and(|(_, other)| other == source);
            (0..consumers.len()).filter(|other| consumers[*other].variants.iter().any(uses_it)).collect()
        };
        let mut twins = twins(consumer, consumers);
        // One with a block of its own can take a comment, and so need not be given another's time.
        twins.retain(|twin| slowest.contains_key(twin) || consumers[*twin].listeners().next().is_some());
        let (target, holds_for) = match declared.map(|(_, source)| source) {
            Some(Source::Flag | Source::Editor) => bail!("--p99 hides the declaration that --write would update"),
            // Nothing in the settings file can outrank a comment, so a shared one takes the slowest time.
            Some(source @ Source::Comment(location)) => (Target::Existing(location.clone()), sharers(source)),
            Some(source @ Source::File(location))
                if sharers(source) == twins && (sees_all || is_in_override(location)) =>
            {
                (Target::Existing(location.clone()), twins)
            }
            None if sees_all && consumers.len() == 1 => (Target::TopLevel, twins),
            _ if !consumer.is_alone && consumer.groups().any(|group| group != consumer.first().group.as_deref()) => {
                bail!("the group of {} depends on the profile. {WHICH_PROFILE}", consumer.describe())
            }
            _ => (Target::Override, twins),
        };
        if steps.iter().any(|step| step.consumers.contains(&index) && step.target == target) {
            continue;
        }
        let p99 = holds_for.iter().filter_map(|other| slowest.get(other)).fold(p99, |a, b| a.max(*b));
        let was = declared.map(|(p99, _)| *p99);
        let is_idle = |reading: &Reading| {
            reading.time.is_err() && reading.consumer.as_ref().is_ok_and(|of| holds_for.contains(of))
        };
        let kept_because = match was {
            None => None,
            Some(was) if p99 > was => None,
            Some(was) if p99 == was => Some("it is what was measured"),
            _ if !allow_lower => Some("a calm hour is not the worst case; pass --allow-lower to lower it"),
            _ if holds_for.iter().any(|other| !slowest.contains_key(other)) => {
                Some("it also holds for a consumer that was not measured")
            }
            _ if readings.iter().any(is_idle) => {
                Some("it also holds for an idle listener; leave that out with --listener")
            }
            _ => None,
        };
        steps.push(Step { target, p99, was, consumers: holds_for, kept_because });
    }
    Ok(steps)
}

/// The consumers that no override can tell from this one, itself included.
fn twins(consumer: &Consumer, consumers: &[Consumer]) -> Vec<usize> {
    let is_twin = |other: &Consumer| {
        other.first().group == consumer.first().group
            && other.files().any(|file| consumer.files().any(|own| own == file))
            && p99_of(other.first()) == p99_of(consumer.first())
    };
    (0..consumers.len()).filter(|other| is_twin(&consumers[*other])).collect()
}

pub fn p99_of(report: &ClientReport) -> Option<&(P99, Source)> {
    report.budget.as_ref()?.p99.as_ref()
}

/// For each consumer that was measured. Fails on any listener that may be slower than we can tell.
fn slowest_listeners(readings: &[Reading]) -> Result<BTreeMap<usize, P99>> {
    let mut slowest: BTreeMap<usize, P99> = BTreeMap::new();
    for reading in readings {
        let id = &reading.timer.id;
        match reading.time {
            Ok(_) => {}
            Err(Gap::NoSamples | Gap::Expired) => continue,
            Err(_) => bail!(
                "`{id}` has no P99, and may be the slowest listener. To leave it out, name the others with --listener"
            ),
        }
        let ask = |question: &String| anyhow!("`{id}`: {question}");
        let index = *reading.consumer.as_ref().map_err(ask)?;
        let rates = reading.rates.as_ref().map_err(ask)?;
        if rates.iter().any(|rate| rate.records != rates[0].records) {
            bail!("the batch size of `{id}` depends on the profile. {WHICH_PROFILE}");
        }
        slowest.entry(index).and_modify(|known| *known = rates[0].p99.max(*known)).or_insert(rates[0].p99);
    }
    Ok(slowest)
}

fn declaration(consumer: &Consumer) -> Result<Option<&(P99, Source)>> {
    let mut with_budget = consumer.variants.iter().filter(|variant| variant.budget.is_some()).map(p99_of);
    let Some(first) = with_budget.next() else {
        bail!(
            "the project does not settle the poll budget of the consumer at {}, so a P99 would not be used",
            place(&consumer.first().location)
        );
    };
    if with_budget.any(|other| other != first) {
        bail!("the declared P99 of {} depends on the profile. {WHICH_PROFILE}", consumer.describe());
    }
    Ok(first)
}
