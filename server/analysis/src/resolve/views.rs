//! The combinations of profiles that are judged: the default, and each profile once.

use super::{Allowance, Part, Parts, SwitchKind};
use crate::{
    layout::{ConfigFile, Unit, imports_of},
    location::file_name,
};
use std::collections::{BTreeSet, HashMap, HashSet};

pub const DEFAULT: &str = "default";

/// The documents that count in one run of the application.
#[derive(Debug, Default)]
pub struct View {
    pub label: String,
    pub active: Vec<String>,
    /// Lowest first.
    pub parts: Vec<usize>,
    /// What runs when nobody picks a profile.
    pub is_default: bool,
    pub is_test: bool,
}

impl View {
    /// The application itself, with no profile picked.
    pub fn is_main(&self) -> bool {
        self.is_default && !self.is_test
    }

    pub fn of(parts: Vec<usize>) -> View {
        View { label: DEFAULT.to_owned(), parts, is_default: true, ..View::default() }
    }
}

/// Profiles that a dialect knows of by other means than documents.
#[derive(Default)]
pub struct KeyProfiles {
    pub named: BTreeSet<String>,
    pub default: Option<&'static str>,
}

pub fn all(
    unit: &Unit,
    parts: &Parts,
    extra: &KeyProfiles,
    chosen: Option<&[String]>,
    allowance: &Allowance,
) -> Vec<View> {
    let sets: BTreeSet<Option<&str>> = parts.all.iter().map(|part| part.source_set.as_deref()).collect();
    sets.into_iter().flat_map(|set| Classpath::new(unit, &parts.all, set, allowance).views(extra, chosen)).collect()
}

/// The parts that one source set can load.
struct Classpath<'a> {
    parts: &'a [Part],
    set: Option<&'a str>,
    allowance: &'a Allowance,
    visible: Vec<usize>,
    /// Parts that hold with no profile on, and so must be tried in every view.
    general: Vec<usize>,
    by_profile: HashMap<&'a str, Vec<usize>>,
    switches: Switches,
}

#[derive(Default)]
struct Switches {
    active: Vec<String>,
    include: Vec<String>,
    default: Vec<String>,
    groups: HashMap<String, Vec<String>>,
}

impl Switches {
    fn take(&mut self, part: &Part) {
        let mut lists: Vec<(&SwitchKind, Vec<String>)> = Vec::new();
        for switch in &part.switches {
            let names = switch.text.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
            match lists.last_mut().filter(|(kind, _)| **kind == switch.kind) {
                Some((_, list)) => list.extend(names),
                None => lists.push((&switch.kind, names.collect())),
            }
        }
        for (kind, list) in lists {
            match kind {
                SwitchKind::Active => self.active = list,
                SwitchKind::Default => self.default = list,
                SwitchKind::Include => drop(self.include.splice(0..0, list)),
                SwitchKind::Group(name) => drop(self.groups.insert(name.clone(), list)),
                SwitchKind::OnProfile | SwitchKind::Legacy | SwitchKind::OnPlatform => {}
            }
        }
    }

    /// Included profiles come first, and a group's members follow it.
    fn expand(&self, chosen: &[String]) -> Vec<String> {
        let mut waiting: Vec<&String> = self.include.iter().chain(chosen).rev().collect();
        if waiting.is_empty() {
            waiting.extend(self.default.iter().rev());
        }
        let mut active: Vec<String> = Vec::new();
        while let Some(profile) = waiting.pop() {
            if !active.contains(profile) {
                active.push(profile.clone());
                waiting.extend(self.groups.get(profile).into_iter().flatten().rev());
            }
        }
        active
    }
}

impl<'a> Classpath<'a> {
    fn new(unit: &Unit, parts: &'a [Part], set: Option<&'a str>, allowance: &'a Allowance) -> Classpath<'a> {
        let own = unit.files.iter().filter(|file| set.is_some() && file.loading.source_set.as_deref() == set);
        let hiding: HashSet<_> = own.clone().filter_map(|file| file.loading.resource.as_ref()).collect();
        let is_visible = |part: &Part| {
            let is_replaced = |file: &ConfigFile| {
                file.loading.source_set.is_none()
                    && file.loading.resource.as_ref().is_some_and(|resource| hiding.contains(resource))
            };
            // An import goes with its importer, unless the set's own files name it too.
            let importer = |file: &&ConfigFile| {
                let is_named =
                    own.clone().flat_map(imports_of).any(|(_, location)| location.ends_with(file_name(&file.path)));
                file.loading.importer.filter(|_| !is_named).map(|id| &unit.files[id.file])
            };
            let hidden = std::iter::successors(Some(&unit.files[part.file]), importer).any(is_replaced);
            !hidden && part.source_set.as_deref().is_none_or(|own| Some(own) == set)
        };
        let mut visible: Vec<usize> = (0..parts.len()).filter(|part| is_visible(&parts[*part])).collect();
        visible.sort_by_key(|part| (parts[*part].tier, parts[*part].order));
        let switches = Switches { default: vec![DEFAULT.to_owned()], ..Switches::default() };
        let mut classpath = Classpath {
            parts,
            set,
            allowance,
            visible: visible.clone(),
            general: Vec::new(),
            by_profile: HashMap::new(),
            switches,
        };
        for index in visible {
            let part = &parts[index];
            if !part.is_conditional() {
                classpath.switches.take(part);
            }
            if part.conditions.iter().all(|condition| condition.holds(&[])) {
                classpath.general.push(index);
            }
            let mut mentioned = Vec::new();
            part.conditions.iter().for_each(|condition| condition.profiles(&mut mentioned));
            mentioned.into_iter().for_each(|profile| classpath.by_profile.entry(profile).or_default().push(index));
        }
        classpath
    }

    fn views(mut self, extra: &KeyProfiles, chosen: Option<&[String]>) -> Vec<View> {
        if let Some(chosen) = chosen {
            return vec![View { is_default: true, ..self.view(chosen) }];
        }
        if let Some(default) = extra.default {
            self.switches.default = vec![default.to_owned()];
        }
        let default = View { is_default: true, ..self.view(&self.switches.active) };
        // A member of a group is a fragment, and is judged only with its group.
        let mut covered: HashSet<&str> =
            self.switches.groups.values().flatten().chain(&default.active).map(String::as_str).collect();
        covered.insert(DEFAULT);
        let belongs_here = |part: &usize| self.parts[*part].source_set.as_deref() == self.set;
        let from_documents =
            self.by_profile.iter().filter(|(_, parts)| parts.iter().any(belongs_here)).map(|(profile, _)| *profile);
        let named = self.switches.groups.keys().chain(&extra.named).filter(|_| self.set.is_none()).map(String::as_str);
        let profiles: BTreeSet<&str> =
            from_documents.chain(named).filter(|profile| !covered.contains(profile)).collect();
        let others: Vec<View> = profiles.into_iter().map(|profile| self.view(&[profile.to_owned()])).collect();
        let mut views: Vec<View> = std::iter::once(default).chain(others).collect();

        let mut judged: HashSet<usize> = views.iter().flat_map(|view| view.parts.iter().copied()).collect();
        for part in self.visible.iter().filter(|part| belongs_here(part)) {
            if !judged.contains(part) {
                let mut witness = Vec::new();
                self.parts[*part].conditions.iter().for_each(|condition| condition.witness(&mut witness));
                let view = self.view(&witness);
                if view.parts.contains(part) {
                    judged.extend(&view.parts);
                    views.push(view);
                }
            }
        }
        views
    }

    fn view(&self, chosen: &[String]) -> View {
        if self.allowance.is_spent() {
            return View::default();
        }
        let active = self.switches.expand(chosen);
        let mentioned = active.iter().filter_map(|profile| self.by_profile.get(profile.as_str())).flatten();
        let holds = |part: &usize| self.parts[*part].conditions.iter().all(|condition| condition.holds(&active));
        let mut parts: Vec<usize> = self.general.iter().chain(mentioned).copied().filter(holds).collect();
        self.allowance.spend(parts.len() + active.len());
        parts.sort_by_key(|index| {
            let part = &self.parts[*index];
            (
                part.tier,
                part.variant,
                active.iter().position(|profile| Some(profile) == part.file_profile.as_ref()),
                part.order,
            )
        });
        parts.dedup();
        let shown = if chosen.is_empty() { &self.switches.default } else { chosen };
        let label = match self.set {
            Some(set) => format!("{} ({set} resources)", shown.join(",")),
            None => shown.join(","),
        };
        View { label, active, parts, is_default: false, is_test: self.set.is_some() }
    }
}
