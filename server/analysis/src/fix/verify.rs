//! Judges the changed files again, so that no fix is offered on trust.

use super::{FileEdit, Fix, refuse};
use crate::{Analysis, Rule, Severity, analyze, keys, resolve::Client, wording::seconds};
use kafka_config_syntax::{Document, Refusal};
use std::{collections::HashMap, sync::Arc};

pub fn check(before: &Analysis, fix: &Fix, edits: &[FileEdit]) -> Result<(), Refusal> {
    let Some((rule, occurrences)) = fix.mends else { return Ok(()) };
    let mut unit = before.model.unit.clone();
    for FileEdit { path, edits } in edits {
        for file in unit.files.iter_mut().filter(|file| file.path == *path) {
            let mut document = Document::clone(&file.document);
            edits.iter().rev().for_each(|edit| document.edit(edit.span, &edit.text));
            file.document = Arc::new(document);
        }
    }
    let after = analyze(unit, &before.model.context);
    let like_it = |analysis: &Analysis| count(analysis, |other, _| other.is_like(rule));
    if like_it(&after) + occurrences > like_it(before) {
        return refuse("It would not clear the finding.");
    }
    let errors = |analysis: &Analysis, rule: Rule| {
        count(analysis, |other, severity| other == rule && severity == Severity::Error)
    };
    // A value that could not be read was hiding whatever it leads to.
    let worse = Rule::all().filter(|_| !rule.hides_others()).find(|rule| errors(&after, *rule) > errors(before, *rule));
    if let Some(worse) = worse {
        return refuse(format!("It would cause {}.", worse.name()));
    }
    let (old, new) = (intervals(before), intervals(&after));
    match old.iter().filter_map(|(client, old)| Some((*old, *new.get(client)?))).filter(|(old, new)| new < old).min() {
        Some((old, new)) => {
            refuse(format!("It would lower {} from {} to {}.", keys::INTERVAL, seconds(old), seconds(new)))
        }
        None => Ok(()),
    }
}

fn count(analysis: &Analysis, counts: impl Fn(Rule, Severity) -> bool) -> usize {
    let counted = analysis.findings().iter().filter(|finding| counts(finding.rule, finding.severity));
    counted.map(|finding| finding.occurrences).sum()
}

/// By view, dialect and name.
fn intervals(analysis: &Analysis) -> HashMap<(usize, &str, Option<&str>), u64> {
    let interval = |client: &'_ Client| u64::try_from(client.now().number(keys::INTERVAL)?).ok();
    let consumers = analysis.model.clients.iter().filter(|client| client.is_consumer());
    consumers
        .filter_map(|client| Some(((client.view, client.dialect, client.plain_name()), interval(client)?)))
        .collect()
}
