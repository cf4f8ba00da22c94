//! Runs the rules, and makes one finding of what holds for several profiles and consumers.

pub(crate) mod audience;
mod draft;
pub(crate) mod suppression;
pub(crate) mod versions;

pub(crate) use draft::Draft;

use crate::{Fix, FixKind, Location, Rule, resolve::Model, rules::Check, wording::capitalized};
use audience::Audience;
use std::collections::{BTreeMap, HashSet, btree_map::Entry};
use suppression::Suppressions;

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
    let suppressions = Suppressions::new(model);
    let mut merged = BTreeMap::new();
    for rule in Rule::all().filter(|rule| !model.declared.ignored.contains(rule)) {
        let chosen = model.context.severities.iter().rfind(|(named, _)| *named == rule);
        let Some(severity) = chosen.map_or(Some(rule.severity()), |(_, severity)| *severity) else { continue };
        for draft in drafts(model, rule).into_iter().filter(|draft| !suppressions.cover(rule, &draft.location)) {
            match merged.entry((draft.location.clone(), rule, draft.doubt.is_some(), draft.message.clone())) {
                Entry::Vacant(place) => drop(place.insert((draft, severity))),
                Entry::Occupied(known) => known.into_mut().0.absorb(draft),
            }
        }
    }
    let audience = Audience::new(model);
    let finished =
        merged.into_iter().map(|((_, rule, ..), (draft, severity))| finish(rule, severity, draft, &audience));
    let mut findings: Vec<Finding> = finished.collect();
    leave_symptoms(&mut findings);
    findings
}

/// A fix that builds on a misread value would bury what its author meant.
fn leave_symptoms(findings: &mut [Finding]) {
    let (causes, others): (Vec<_>, Vec<_>) = findings.iter_mut().partition(|finding| finding.rule.hides_others());
    let misread: HashSet<&Location> = causes.iter().map(|cause| &cause.location).collect();
    for finding in others {
        if finding
            .related
            .iter()
            .map(|(place, _)| place)
            .chain([&finding.location])
            .any(|place| misread.contains(place))
        {
            finding.fixes.iter_mut().for_each(|fix| fix.kind = FixKind::Manual);
        }
    }
}

fn finish(rule: Rule, severity: Severity, draft: Draft, audience: &Audience<'_>) -> Finding {
    let Draft { location, mut message, mut related, mut fixes, at_most, clients, views, doubt, .. } = draft;
    related.sort();
    related.dedup();
    let occurrences = clients.len().max(1);
    let only_profiles = audience.only_profiles(&clients);
    for fix in &mut fixes {
        fix.title.extend(
            only_profiles.as_ref().filter(|_| fix.follows_clients()).map(|profiles| format!(", for {profiles}")),
        );
        (fix.mends, fix.clients) = (Some((rule, occurrences)), clients.clone());
    }
    if let Some(whom) = audience.of(&clients) {
        message = format!("{}: {message}", capitalized(&whom));
    }
    message.extend(doubt.map(|doubt| format!("\nThis assumes that {doubt}.")));
    let profiles = match (clients.is_empty(), views.is_empty()) {
        (false, _) => audience.profiles(&clients),
        (true, false) => audience.labels(views.into_iter()),
        (true, true) => audience.profiles_at(&location),
    };
    Finding { rule, severity: severity.min(at_most), location, message, profiles, related, fixes, occurrences }
}

fn drafts(model: &Model, rule: Rule) -> Vec<Draft> {
    let judged = if model.awaits_code() { &[][..] } else { &model.clients[..] };
    let clients = || judged.iter().enumerate().filter(|(_, client)| !client.declared.ignored.contains(&rule));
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
