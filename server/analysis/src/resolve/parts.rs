//! A unit's documents in loading order, each with the condition under which it counts.

use super::{placeholder, profile_expression::Expression};
use crate::{
    layout::{Tier, Unit},
    location::EntryId,
    names,
};
use std::collections::HashMap;

/// One document of one file.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub file: usize,
    pub section: usize,
    /// Its place among all parts, before profiles reorder them.
    pub order: usize,
    pub tier: Tier,
    pub variant: bool,
    pub file_profile: Option<String>,
    pub source_set: Option<String>,
    pub conditions: Vec<Expression>,
    pub switches: Vec<Switch>,
}

impl Part {
    pub fn is_conditional(&self) -> bool {
        !self.conditions.is_empty()
    }
}

/// An entry that decides which profiles are on.
#[derive(Clone, Debug)]
pub struct Switch {
    pub id: EntryId,
    pub kind: SwitchKind,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SwitchKind {
    OnProfile,
    /// `spring.profiles: prod`, from before Boot 2.4.
    Legacy,
    OnPlatform,
    Active,
    Include,
    Default,
    Group(String),
}

pub struct Parts {
    pub all: Vec<Part>,
    first_of_file: Vec<usize>,
}

impl Parts {
    pub fn new(unit: &Unit, with_profiles: bool) -> Parts {
        let mut parts = Parts { all: Vec::new(), first_of_file: Vec::new() };
        let mut imported: HashMap<usize, Vec<usize>> = HashMap::new();
        for (file, source) in unit.files.iter().enumerate() {
            parts.first_of_file.push(parts.all.len());
            let loading = &source.loading;
            let mut shared = Part { tier: loading.tier, ..Part::default() };
            if let Some(importer) = loading.importer.map(|id| parts.of(unit, id)) {
                shared = parts.all[importer].clone();
                imported.entry(importer).or_default().push(file);
            }
            shared.variant |= loading.variant;
            shared.source_set = loading.source_set.clone().or(shared.source_set);
            if let Some(profile) = loading.profile.as_ref().filter(|_| with_profiles) {
                shared.file_profile = Some(profile.clone());
                shared.conditions.push(Expression::Profile(profile.clone()));
            }
            for section in 0..source.document.sections().len() {
                let switches = if with_profiles { switches(unit, file, section) } else { Vec::new() };
                let mut part = Part { file, section, switches, ..shared.clone() };
                part.conditions.extend(conditions(&part.switches));
                parts.all.push(part);
            }
        }
        let mut order = 0;
        for file in (0..unit.files.len()).filter(|file| unit.files[*file].loading.importer.is_none()) {
            parts.number(unit, file, &imported, &mut order);
        }
        parts
    }

    /// An import ranks just above the document that names it.
    fn number(&mut self, unit: &Unit, file: usize, imported: &HashMap<usize, Vec<usize>>, order: &mut usize) {
        for section in 0..unit.files[file].document.sections().len() {
            let part = self.first_of_file[file] + section;
            self.all[part].order = *order;
            *order += 1;
            for import in imported.get(&part).into_iter().flatten() {
                self.number(unit, *import, imported, order);
            }
        }
    }

    pub fn of(&self, unit: &Unit, id: EntryId) -> usize {
        let sections = unit.files[id.file].document.sections();
        self.first_of_file[id.file]
            + sections.partition_point(|section| section.entries.end <= id.entry).min(sections.len() - 1)
    }

    pub fn of_file(&self, unit: &Unit, file: usize) -> std::ops::Range<usize> {
        self.first_of_file[file]..self.first_of_file[file] + unit.files[file].document.sections().len()
    }

    pub fn at(&self, unit: &Unit, file: usize, offset: usize) -> usize {
        let sections = unit.files[file].document.sections();
        self.first_of_file[file] + sections.partition_point(|section| section.span.start <= offset).saturating_sub(1)
    }
}

/// Stands in for `on-cloud-platform`, so that such a document is judged as a profile of its own.
fn platform(name: &str) -> Expression {
    Expression::Profile(format!("on {}", name.trim()))
}

fn conditions(switches: &[Switch]) -> Vec<Expression> {
    let written = |kinds: &[SwitchKind]| {
        switches
            .iter()
            .filter(|switch| kinds.contains(&switch.kind))
            .map(|switch| switch.text.as_str())
            .collect::<Vec<_>>()
    };
    let mut conditions: Vec<Expression> = written(&[SwitchKind::OnPlatform]).into_iter().map(platform).collect();
    let profiles = written(&[SwitchKind::OnProfile, SwitchKind::Legacy]);
    if !profiles.is_empty() {
        // A malformed expression is reported, and its document never counts.
        conditions.push(Expression::parse(&profiles.join(",")).unwrap_or(Expression::Any(Vec::new())));
    }
    conditions
}

fn switches(unit: &Unit, file: usize, section: usize) -> Vec<Switch> {
    let document = &unit.files[file].document;
    let switch = |entry: usize| {
        let found = &document.entries()[entry];
        let (_, rest) = names::strip(&found.path, "spring")?;
        let rest = names::split_index(rest).map_or(rest, |(stem, _)| stem);
        let kinds = [
            ("config.activate.on-profile", SwitchKind::OnProfile),
            ("config.activate.on-cloud-platform", SwitchKind::OnPlatform),
            ("profiles", SwitchKind::Legacy),
            ("profiles.active", SwitchKind::Active),
            ("profiles.include", SwitchKind::Include),
            ("profiles.default", SwitchKind::Default),
        ];
        let group = || names::strip(rest, "profiles.group").map(|(_, group)| SwitchKind::Group(names::map_key(group)));
        let kind =
            kinds.into_iter().find(|(pattern, _)| names::is(rest, pattern)).map(|(_, kind)| kind).or_else(group)?;
        let text = placeholder::with_defaults(found.scalar()?)?;
        (!text.trim().is_empty()).then_some(Switch { id: EntryId { file, entry }, kind, text })
    };
    document.sections()[section].entries.clone().filter_map(switch).collect()
}
