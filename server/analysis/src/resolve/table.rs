//! The value of every key of every slot in one view: what a framework has before it stacks its layers.

use super::{
    Binding, Model, Origin, Placed, Refusal, Setting, State, View,
    placeholder::{self, Expanded, Failure},
};
use crate::{
    dialects::{
        Dialect,
        layer::{Slot, Spelling},
        own_prefix,
    },
    location::EntryId,
    names,
};
use kafka_config_catalog::{SpringKind, Written};
use kafka_config_syntax::{Scalar, ScalarKind};
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub struct Table {
    pub slots: BTreeMap<Slot, Block>,
    ranks: HashMap<usize, usize>,
    active: Vec<String>,
}

pub struct Block {
    /// Its first placed entry.
    pub first: usize,
    pub settings: BTreeMap<String, Setting>,
    pub options: BTreeMap<String, Setting>,
}

impl Table {
    pub fn new(model: &Model, view: &View, placed_in: &[Vec<usize>]) -> Table {
        let ranks = view.parts.iter().enumerate().map(|(rank, part)| (*part, rank)).collect();
        let mut table = Table { slots: BTreeMap::new(), ranks, active: view.active.clone() };
        let mut entries: Vec<(_, usize)> = view
            .parts
            .iter()
            .flat_map(|part| &placed_in[*part])
            .filter_map(|index| Some((table.rank(model, model.placed[*index].id)?, *index)))
            .collect();
        entries.sort_unstable();
        for (_, index) in entries {
            let placed = &model.placed[index];
            if matches!(placed.binding, Binding::Block) {
                continue;
            }
            let setting = table.evaluate(model, index);
            let block = table.slots.entry(placed.slot.clone()).or_insert_with(|| Block {
                first: index,
                settings: BTreeMap::new(),
                options: BTreeMap::new(),
            });
            if matches!(placed.binding, Binding::Stray(_)) {
                continue;
            }
            let map = if placed.is_kafka_key() { &mut block.settings } else { &mut block.options };
            match (map.remove(&placed.key), setting) {
                (Some(mut earlier), later)
                    if earlier.placed().is_some_and(|earlier| holds_against(model, &model.placed[earlier], placed)) =>
                {
                    later.into_iter().for_each(|later| earlier.beat(later));
                    map.insert(placed.key.clone(), earlier);
                }
                (earlier, Some(mut later)) => {
                    earlier.into_iter().for_each(|earlier| later.beat(earlier));
                    map.insert(placed.key.clone(), later);
                }
                // An empty value masks the sources below it.
                (_, None) => {}
            }
        }
        table
    }

    /// Higher wins. None if the entry does not count in this view.
    pub fn rank(&self, model: &Model, id: EntryId) -> Option<(usize, Option<usize>, usize)> {
        let part = *self.ranks.get(&model.parts.of(&model.unit, id))?;
        let profile = match model.unit.entry(id).path.strip_prefix('%').and_then(|rest| rest.split_once('.')) {
            Some((only, _)) => {
                Some(self.active.iter().rposition(|active| only.split(',').any(|profile| profile == active))?)
            }
            None => None,
        };
        Some((part, profile, id.entry))
    }

    pub fn lookup(&self, model: &Model, name: &str) -> Option<EntryId> {
        model.entries_named(name).filter_map(|id| Some((self.rank(model, id)?, id))).max().map(|(_, id)| id)
    }

    pub fn expand(&self, model: &Model, text: &str) -> Result<Expanded, Failure> {
        if model.dialect.is_framework() {
            return placeholder::expand(text, &|name| {
                self.lookup(model, name).and_then(|id| Some((id, model.unit.scalar(id)?)))
            });
        }
        // Kafka knows only `${provider:key}`. A variable with a default means that the application fills it in first.
        match placeholder::first(text) {
            Some(found) if found.name.contains(char::is_lowercase) => Err(Failure::Unknown),
            _ => placeholder::expand(text, &|_| None),
        }
    }

    /// None where the key counts as unset.
    pub fn evaluate(&self, model: &Model, index: usize) -> Option<Setting> {
        let placed = &model.placed[index];
        let value = model.unit.scalar(placed.id)?;
        let (text, is_template) = with_later_items(model, placed, value);
        let mut setting = Setting::new(State::Written, &text, Origin::Entry(index));
        setting.location = Some(model.unit.value_location(placed.id));
        setting.lenient = placed.is_read_by_application();
        setting.is_typed = matches!(placed.binding, Binding::Typed(_));
        match if is_template { Err(Failure::Unknown) } else { self.expand(model, &text) } {
            Ok(expanded) => (setting.text, setting.via) = (expanded.text, expanded.via),
            Err(Failure::Unknown) => setting.state = State::Unresolved,
            Err(failure) => setting.refuse(Refusal::Placeholder(failure)),
        }
        setting.via_location = setting.via.map(|via| model.unit.value_location(via));
        if model.dialect == Dialect::Micronaut {
            // Back-ticks quote a default that holds a colon.
            setting.text.retain(|character| character != '`');
        }
        if setting.state != State::Written {
            return Some(setting);
        }
        if model.dialect == Dialect::Librdkafka {
            // It has no file format of its own, and the programs that feed it trim their lines.
            setting.text.truncate(setting.text.trim_end().len());
        }
        let kind = match placed.binding {
            Binding::Typed(key) => key.kind,
            Binding::Option(option) => option.kind,
            Binding::Application => return as_application_reads(model, placed, setting),
            // MicroProfile takes an empty value for no value.
            _ => return Some(setting).filter(|setting| model.dialect != Dialect::Quarkus || !setting.text.is_empty()),
        };
        let written = match value.kind {
            ScalarKind::Boolean => Written::Boolean,
            ScalarKind::Integer => Written::Integer,
            ScalarKind::Float => Written::Float,
            ScalarKind::Text | ScalarKind::Null | ScalarKind::Template => Written::Text,
        };
        let converted = match placed.binding {
            Binding::Typed(key) => key.convert(&setting.text, written),
            _ => kind.convert(&setting.text, written),
        };
        match converted {
            Ok(converted) => setting.text = narrowed(converted?, kind, placed),
            Err(expected) => setting.refuse(Refusal::Framework(expected)),
        }
        Some(setting)
    }
}

/// Boot hands durations and sizes on as 32-bit numbers, which wrap.
fn narrowed(converted: String, kind: SpringKind, placed: &Placed) -> String {
    let is_narrowed = matches!(kind, SpringKind::Duration | SpringKind::DataSize)
        && placed.is_kafka_key()
        && placed.key != "buffer.memory";
    converted.parse::<i64>().ok().filter(|_| is_narrowed).map_or(converted, |whole| (whole as i32).to_string())
}

fn as_application_reads(model: &Model, placed: &Placed, mut setting: Setting) -> Option<Setting> {
    if setting.text.trim().is_empty() {
        return None;
    }
    if placed.key.ends_with(".ms") {
        match own_prefix::milliseconds(&model.unit.entry(placed.id).path, &setting.text) {
            Some(milliseconds) => setting.text = milliseconds,
            None => setting.state = State::Unresolved,
        }
    }
    Some(setting)
}

/// The value, joined with the other items if it heads a list, and whether a build fills any of it in.
fn with_later_items(model: &Model, placed: &Placed, first: &Scalar) -> (String, bool) {
    let entries = &model.unit.files[placed.id.file].document.entries()[placed.id.entry..];
    let stem = |index: usize| names::split_index(&entries[index].path).map(|(stem, _)| stem);
    let later = (1..entries.len()).take_while(|index| {
        stem(0).is_some() && stem(*index) == stem(0) && placed.slot.layer.spelling != Spelling::Map
    });
    let items: Vec<&Scalar> = std::iter::once(first).chain(later.filter_map(|index| entries[index].scalar())).collect();
    (
        items.iter().map(|item| &*item.text).collect::<Vec<_>>().join(","),
        items.iter().any(|item| item.kind == ScalarKind::Template),
    )
}

/// Whether an earlier spelling of a key wins over a later one in the same document, as Spring has it.
fn holds_against(model: &Model, earlier: &Placed, later: &Placed) -> bool {
    let (earlier_path, later_path) = (&*model.unit.entry(earlier.id).path, &*model.unit.entry(later.id).path);
    if earlier.part != later.part || earlier_path == later_path {
        return false;
    }
    match earlier.binding {
        Binding::Typed(key) => earlier_path == key.name,
        _ => earlier.slot.layer.spelling == Spelling::Map,
    }
}
