//! Finding the layer and key of every entry. This does not depend on the profile.

use super::{Binding, Miss, Model, binding, placeholder};
use crate::{
    dialects::{
        Dialect, detect,
        layer::{BINDER_ENVIRONMENT, Layer, Slot},
        own_prefix, streams,
    },
    location::EntryId,
    names,
};
use kafka_config_catalog::{Library, Role};
use kafka_config_syntax::{Entry, Value};
use std::collections::{BTreeSet, HashSet};

pub struct Placed {
    pub id: EntryId,
    pub part: usize,
    pub slot: Slot,
    /// The Kafka key, with any Streams prefix, or the framework's option.
    pub key: String,
    pub binding: Binding,
    /// The profiles in a `%prod.` prefix.
    pub only: Vec<String>,
}

impl Placed {
    pub fn is_kafka_key(&self) -> bool {
        match self.binding {
            Binding::Kafka | Binding::Application => true,
            Binding::Typed(key) => key.kafka.is_some(),
            Binding::Option(_) | Binding::Stray(_) | Binding::Block => false,
        }
    }

    pub fn is_read_by_application(&self) -> bool {
        matches!(self.binding, Binding::Application)
    }

    /// The key without a Streams prefix, and the clients that it is written for.
    pub fn subject(&self) -> (&str, &'static [Role]) {
        let (_, key, roles) = streams::split_prefix(self.slot.layer, &self.key);
        (key, roles)
    }
}

/// The slot that a path lies in, and the rest of the path.
pub fn locate<'a>(layers: &[(&str, &[&'static Layer])], path: &'a str) -> Option<(Slot, &'a str)> {
    let path = detect::without_profile(path);
    let (_, group) = layers.iter().find(|(root, _)| names::strip(path, root).is_some())?;
    if let Some((binder, inner)) = names::strip(path, BINDER_ENVIRONMENT) {
        let (slot, rest) = locate(layers, inner).filter(|(slot, _)| slot.binder.is_empty())?;
        return Some((Slot { binder: binder.into(), ..slot }, rest));
    }
    group.iter().find_map(|layer| names::strip(path, layer.prefix).map(|(name, rest)| (layer.named(name), rest)))
}

pub fn place_all(model: &Model) -> Vec<Placed> {
    let (mut placed, mut own) = (Vec::new(), Vec::new());
    for (file, source) in model.unit.files.iter().enumerate().filter(|_| model.dialect != Dialect::Foreign) {
        let layers = model.dialect.layers(source);
        for (index, entry) in source.document.entries().iter().enumerate() {
            let id = EntryId { file, entry: index };
            let found = place_in_layer(model, &layers, id, entry);
            // In a plain file, a prefixed key is the application's, not the client's.
            let is_unclaimed =
                found.as_ref().is_none_or(|found| found.slot.layer.prefix.is_empty() && model.dialect == Dialect::Java);
            match place_in_own_block(model, id, entry, is_unclaimed)
                .filter(|own| found.is_none() || !own.slot.name.is_empty())
            {
                Some(in_block) => own.push(in_block),
                None => placed.extend(found),
            }
        }
    }
    keep_consumers(model, &placed, &mut own);
    placed.append(&mut own);
    if placed.is_empty() && model.dialect == Dialect::Spring {
        placed = read_by_factories(model);
    }
    placed.sort_by_key(|placed| placed.id);
    placed
}

fn placed(model: &Model, id: EntryId, slot: Slot, key: String, binding: Binding) -> Placed {
    let path = &model.unit.entry(id).path;
    let profiles =
        path.strip_prefix('%').and_then(|rest| rest.split_once('.')).filter(|_| model.dialect == Dialect::Quarkus);
    let only = profiles.map(|(profiles, _)| profiles.split(',').map(str::to_owned).collect()).unwrap_or_default();
    Placed { id, part: model.parts.of(&model.unit, id), slot, key, binding, only }
}

fn place_in_layer(model: &Model, layers: &[(&str, &[&'static Layer])], id: EntryId, entry: &Entry) -> Option<Placed> {
    // A list counts once, at its first item.
    if !matches!(entry.value, Value::Scalar(_)) || names::split_index(&entry.path).is_some_and(|(_, index)| index > 0) {
        return None;
    }
    let (slot, rest) = locate(layers, &entry.path)?;
    let (key, mut binding) = binding::bind(slot.layer, rest, model.dialect.library(), model.boot())?;
    if matches!(binding, Binding::Stray(miss) if miss != Miss::Misspelt && miss != Miss::ListItem)
        && model.is_read_by_code(id)
    {
        binding = Binding::Application;
    }
    let is_read_raw = !model.dialect.is_framework()
        && Library::Java.key(streams::split_prefix(slot.layer, &key).1).is_some()
        && model.dialect != Dialect::Librdkafka;
    let text = model.unit.files[id.file].document.text();
    if is_read_raw && matches!(binding, Binding::Kafka) && text.get(..entry.key.start) == Some("\u{feff}") {
        binding = Binding::Stray(Miss::AfterByteOrderMark);
    }
    Some(placed(model, id, slot, key, binding))
}

fn place_in_own_block(model: &Model, id: EntryId, entry: &Entry, is_unclaimed: bool) -> Option<Placed> {
    entry.scalar().filter(|_| is_unclaimed && model.dialect != Dialect::Connect)?;
    let (slot, key) = own_prefix::split(detect::without_profile(&entry.path))?;
    Some(placed(model, id, slot, key.to_owned(), Binding::Application))
}

/// Drops the blocks that are not a consumer's, and the keys that only hold a value for a consumer that we know.
fn keep_consumers(model: &Model, placed: &[Placed], own: &mut Vec<Placed>) {
    if own.is_empty() {
        return;
    }
    let unit = &model.unit;
    let from_files = placed.iter().filter_map(|placed| unit.scalar(placed.id)).map(|value| &*value.text);
    let referenced: HashSet<String> =
        from_files.flat_map(placeholder::references).map(|(_, name)| names::relaxed(name)).collect();
    let aliasing = placed.iter().chain(own.iter()).filter(|placed| unit.entry(placed.id).alias.is_some());
    let aliased: HashSet<_> = aliasing.map(|placed| unit.value_location(placed.id)).collect();
    own.retain(|candidate| {
        let entry = unit.entry(candidate.id);
        let is_anchor = entry.alias.is_none()
            && aliased.contains(&unit.value_location(candidate.id))
            && !candidate.slot.name.contains("consumer");
        !is_anchor && !referenced.contains(&names::relaxed(&entry.path))
    });
    let telling = own.iter().filter(|candidate| own_prefix::is_telling(&candidate.slot.name, &candidate.key));
    let consumers: BTreeSet<Slot> = telling.map(|candidate| candidate.slot.clone()).collect();
    own.retain(|candidate| consumers.contains(&candidate.slot));
}

/// Keys under any name that code is seen to make a consumer's, for a module whose files show no consumer by themselves.
fn read_by_factories(model: &Model) -> Vec<Placed> {
    let factories =
        model.context.code.iter().flat_map(|code| code.all_factories()).filter(|factory| factory.serves_listeners);
    let mut found: Vec<Placed> = Vec::new();
    for setting in
        factories.flat_map(|factory| &factory.settings).filter(|setting| own_prefix::is_telling("kafka", &setting.key))
    {
        let Some(reference) = setting.value.as_deref().and_then(placeholder::sole) else { continue };
        let block = own_prefix::LAYER.named(names::ancestors(reference.name).nth(1).unwrap_or_default());
        for id in model.entries_named(reference.name) {
            if found.iter().all(|known| known.id != id) {
                found.push(placed(model, id, block.clone(), setting.key.clone(), Binding::Application));
            }
        }
    }
    found
}
