//! Runs the rules, and makes one finding of what holds for several profiles and consumers.

pub(crate) mod audience;
mod draft;
pub(crate) mod suppression;
pub(crate) mod versions;

pub(crate) use draft::Draft;

use crate::{Fix, Location, Rule, resolve::Model, rules::Check, wording::capitalized};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Info,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Info => "info",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Rule,
    pub severity: Severity,
    pub location: Location,
    /// Plain text, in a few lines.
    pub message: String,
    /// Empty where the files have no profiles.
    pub profiles: Vec<String>,
    pub related: Vec<(Location, String)>,
    /// Best first.
    pub fixes: Vec<Fix>,
    /// For how many clients it holds, or 1 if it is about an entry.
    pub(crate) occurrences: usize,
}

pub(crate) fn all(model: &Model) -> Vec<Finding> {
    let suppressions = suppression::Suppressions::new(model);
    let audience = audience::Audience::new(model);
    let mut merged: BTreeMap<(Location, Rule, String), (Draft, Severity)> = BTreeMap::new();
    for rule in Rule::all().filter(|rule| !model.declared.ignored.contains(rule)) {
        let chosen = model.context.severities.iter().rfind(|(named, _)| *named == rule);
        let Some(severity) = chosen.map_or(Some(rule.severity()), |(_, severity)| *severity) else { continue };
        for mut draft in drafts(model, rule).into_iter().filter(|draft| !suppressions.cover(rule, &draft.location)) {
            match merged.entry((draft.location.clone(), rule, std::mem::take(&mut draft.message))) {
                std::collections::btree_map::Entry::Occupied(known) => known.into_mut().0.absorb(draft),
                vacant => drop(vacant.or_insert((draft, severity))),
            }
        }
    }
    let finding =
        |((location, rule, message), (mut draft, severity)): ((Location, Rule, String), (Draft, Severity))| {
            draft.related.sort();
            draft.related.dedup();
            let occurrences = draft.clients.len().max(1);
            for fix in &mut draft.fixes {
                (fix.mends, fix.clients) = (Some((rule, occurrences)), draft.clients.clone());
            }
            let (profiles, message) = match audience.of(&draft.clients) {
                _ if draft.clients.is_empty() => (audience.profiles_at(&location), message),
                Some(whom) => (audience.profiles(&draft.clients), format!("{}: {message}", capitalized(&whom))),
                None => (audience.profiles(&draft.clients), message),
            };
            let Draft { related, fixes, at_most, .. } = draft;
            Finding { rule, severity: severity.min(at_most), location, message, profiles, related, fixes, occurrences }
        };
    merged.into_iter().map(finding).collect()
}

fn drafts(model: &Model, rule: Rule) -> Vec<Draft> {
    let clients = || {
        let judged = model.clients.iter().enumerate().filter(|_| !model.awaits_code());
        judged.filter(move |(_, client)| !client.declared.ignored.contains(&rule))
    };
    let mut drafts = Vec::new();
    for check in rule.checks() {
        match check {
            Check::Files(check) => drafts.extend(check(model)),
            Check::Client(check) => {
                drafts.extend(clients().filter_map(|(index, client)| check(client)?.for_client(index, client)));
            }
            Check::Version(check) => {
                let judged = clients().map(|(index, client)| versions::judge(client, check)?.for_client(index, client));
                drafts.extend(judged.flatten());
            }
            Check::Settings(check) => {
                for (index, client) in clients() {
                    drafts.extend(check(model, client).into_iter().filter_map(|draft| draft.for_client(index, client)));
                }
            }
        }
    }
    drafts
}
