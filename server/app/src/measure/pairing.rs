//! Which consumer a timer belongs to, and how many records one of its samples covers. Nothing is guessed.

use std::path::Path;

use anyhow::{Result, bail};
use kafka_config_analysis::ClientReport;
use kafka_config_project::Listener;

use super::export::Identity;
use crate::cli::terminal;
use crate::consumers::{Consumer, is_literal};

/// Spring's id for a listener that has none.
const GENERATED_ID: &str = "org.springframework.kafka.KafkaListenerEndpointContainer#";
const LISTED: usize = 8;

pub struct Pairing<'a> {
    consumers: &'a [Consumer],
    /// Indexes of those that `--consumer` names.
    chosen: Option<Vec<usize>>,
    batch_size: Option<u64>,
    /// The ids are those of Spring's listeners.
    by_id: bool,
}

impl<'a> Pairing<'a> {
    pub fn new(consumers: &'a [Consumer], name: Option<&str>, batch_size: Option<u64>, by_id: bool) -> Result<Self> {
        let mut pairing = Pairing { consumers, chosen: None, batch_size, by_id };
        if let Some(name) = name {
            let chosen: Vec<usize> = pairing.all().filter(|index| answers_to(&consumers[*index], name)).collect();
            if chosen.is_empty() {
                bail!(
                    "no consumer has the group, name or file `{name}`; the project has {}",
                    pairing.list(pairing.all())
                );
            }
            pairing.chosen = Some(chosen);
        }
        Ok(pairing)
    }

    /// The consumer's index, or a sentence that asks for what is missing.
    pub fn consumer_of(&self, timer: &Identity) -> Result<usize, String> {
        if self.consumers.is_empty() {
            return Err("No consumer's configuration was found. Run this in your project, or name it with --project."
                .to_owned());
        }
        let has_id = |consumer: &Consumer| consumer.listeners().any(|listener| listener.id.as_ref() == Some(&timer.id));
        let has_group =
            |consumer: &Consumer| consumer.groups().any(|group| group.is_some() && group == timer.group.as_deref());
        let has_application = |consumer: &Consumer| {
            timer.application.is_some()
                && consumer.variants.iter().any(|variant| variant.application == timer.application)
        };
        let could_be = |consumer: &Consumer| {
            let id_fits = !self.by_id
                || consumer.listeners().next().is_none()
                || consumer.listeners().any(|listener| could_be(listener, timer));
            let group_fits =
                timer.group.is_none() || has_group(consumer) || consumer.groups().any(|group| group.is_none());
            has_id(consumer) || (id_fits && group_fits)
        };
        let possible = || self.all().filter(|index| could_be(&self.consumers[*index])).collect();
        let mut candidates: Vec<usize> = self.chosen.clone().unwrap_or_else(possible);
        for evidence in [&has_application as &dyn Fn(&Consumer) -> bool, &has_id, &has_group] {
            if candidates.iter().any(|index| evidence(&self.consumers[*index])) {
                candidates.retain(|index| evidence(&self.consumers[*index]));
            }
        }
        let doubt = match candidates.as_slice() {
            [only] => return Ok(*only),
            [] => format!("It matches no consumer of this project, which has {}", self.list(self.all())),
            several => format!("It could be any of {}", self.list(several.iter().copied())),
        };
        Err(format!("{doubt}. Say which with --listener and --consumer."))
    }

    /// How many records one sample covers, and whether that is only assumed.
    pub fn records(&self, timer: &Identity, report: &ClientReport) -> Result<(u64, bool), String> {
        if let Some(stated) = self.batch_size {
            return Ok((stated, false));
        }
        let exact = |listener: &&Listener| listener.id.as_ref() == Some(&timer.id);
        let is_known = report.listeners.iter().any(|listener| exact(&listener));
        let candidates = report
            .listeners
            .iter()
            .filter(|listener| if is_known { exact(listener) } else { !self.by_id || could_be(listener, timer) });
        let mut kinds: Vec<bool> = candidates.map(|listener| listener.batch).collect();
        if kinds.is_empty() {
            kinds = report.listeners.iter().map(|listener| listener.batch).chain([report.batch]).collect();
        }
        match &report.budget {
            _ if !kinds.contains(&true) => Ok((1, false)),
            Some(budget) if self.by_id && !kinds.contains(&false) => Ok((budget.records, true)),
            _ => Err(
                "Its time may be for a batch. Give the batch's size with --batch-size, or 1 if it is for one record."
                    .to_owned(),
            ),
        }
    }

    fn all(&self) -> impl Iterator<Item = usize> + use<> {
        0..self.consumers.len()
    }

    fn list(&self, indexes: impl Iterator<Item = usize>) -> String {
        let indexes: Vec<usize> = indexes.collect();
        let mut names: Vec<String> =
            indexes.iter().take(LISTED).map(|index| self.consumers[*index].describe()).collect();
        if indexes.len() > LISTED {
            names.push(terminal::count(indexes.len() - LISTED, "other"));
        }
        if names.is_empty() { "none".to_owned() } else { names.join(", ") }
    }
}

fn could_be(listener: &Listener, timer: &Identity) -> bool {
    match &listener.id {
        Some(id) => *id == timer.id || !is_literal(id),
        None => timer.id.starts_with(GENERATED_ID),
    }
}

fn answers_to(consumer: &Consumer, name: &str) -> bool {
    let file = Path::new(name).canonicalize().ok();
    consumer.first().name.as_deref() == Some(name)
        || consumer.groups().any(|group| group == Some(name))
        || (file.is_some() && consumer.files().any(|path| path.canonicalize().ok() == file))
}
