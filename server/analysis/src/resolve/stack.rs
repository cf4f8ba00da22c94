//! Layers laid over one another, on their way to becoming a client.

use super::{Client, Origin, Scene, Setting, State};
use crate::{
    dialects::layer::{FrameworkOption, Slot, Spelling},
    keys,
};
use kafka_config_catalog::{Role, Version};
use kafka_config_project::{CodeSetting, Site};
use std::{collections::BTreeMap, sync::Arc};

pub struct Stack<'a> {
    scene: &'a Scene<'a>,
    /// What kind of thing the client is, and its name.
    pub name: Option<(&'static str, Arc<str>)>,
    /// The Cloud Stream binder whose environment lies over every layer.
    pub binder: Arc<str>,
    pub settings: BTreeMap<String, Setting>,
    pub options: BTreeMap<String, Setting>,
    pub(super) slots: Vec<Slot>,
}

impl Clone for Stack<'_> {
    fn clone(&self) -> Self {
        let is_affordable = self.scene.allowance.spend(self.settings.len());
        let settings = if is_affordable { self.settings.clone() } else { BTreeMap::new() };
        Stack { settings, options: self.options.clone(), ..self.emptied() }
    }
}

fn put(map: &mut BTreeMap<String, Setting>, key: &str, mut setting: Setting) {
    if let Some(lower) = map.remove(key) {
        setting.beat(lower);
    }
    map.insert(key.to_owned(), setting);
}

impl<'a> Stack<'a> {
    pub(super) fn new(scene: &'a Scene<'a>) -> Stack<'a> {
        Stack {
            scene,
            name: None,
            binder: Arc::default(),
            settings: BTreeMap::new(),
            options: BTreeMap::new(),
            slots: Vec::new(),
        }
    }

    /// The same client with no values.
    pub fn emptied(&self) -> Stack<'a> {
        Stack {
            name: self.name.clone(),
            binder: self.binder.clone(),
            slots: self.slots.clone(),
            ..Stack::new(self.scene)
        }
    }

    pub fn add(&mut self, slot: Slot) {
        let in_binder = (!self.binder.is_empty()).then(|| Slot { binder: self.binder.clone(), ..slot.clone() });
        for (slot, block) in
            std::iter::once(slot).chain(in_binder).filter_map(|slot| self.scene.table.slots.get_key_value(&slot))
        {
            if !self.scene.allowance.spend(block.settings.len()) {
                return;
            }
            block.settings.iter().for_each(|(key, setting)| put(&mut self.settings, key, setting.clone()));
            block.options.iter().for_each(|(key, option)| put(&mut self.options, key, option.clone()));
            self.slots.push(slot.clone());
        }
    }

    /// Lays some of another stack's settings on top, under the names that `pick` gives.
    pub fn take(&mut self, other: &Stack<'_>, pick: impl Fn(&str) -> Option<&str>) {
        for (key, setting) in &other.settings {
            if let Some(key) = pick(key) {
                put(&mut self.settings, key, setting.clone());
            }
        }
        let new: Vec<Slot> = other.slots.iter().filter(|slot| !self.slots.contains(slot)).cloned().collect();
        self.slots.extend(new);
    }

    pub fn take_written_with_prefix(&mut self, other: &Stack<'_>, prefix: &str) {
        for (key, setting) in other.settings.iter().filter(|(_, setting)| setting.is_written()) {
            put(&mut self.settings, &format!("{prefix}{key}"), setting.clone());
        }
        self.take(other, |_| None);
    }

    /// Values that beat whatever is below.
    pub fn force(&mut self, whose: &'static str, values: &[(&str, &str)]) {
        for (key, value) in values {
            put(&mut self.settings, key, Setting::new(State::Defaulted, value, Origin::Default(whose)));
        }
    }

    /// Values for the keys that have none.
    pub fn fill(&mut self, whose: &'static str, values: &[(&str, &str)]) {
        for (key, value) in values {
            self.settings
                .entry((*key).to_owned())
                .or_insert_with(|| Setting::new(State::Defaulted, value, Origin::Default(whose)));
        }
    }

    pub fn fill_options(&mut self, whose: &'static str, options: &[FrameworkOption]) {
        for (name, default) in options.iter().filter_map(|option| Some((option.name, option.default?))) {
            self.options
                .entry(name.to_owned())
                .or_insert_with(|| Setting::new(State::Defaulted, default, Origin::Default(whose)));
        }
    }

    pub fn drop_keys(&mut self, keys: &[&str]) {
        self.settings.retain(|key, _| !keys.contains(&key.as_str()));
    }

    /// Makes a Kafka key of a framework's option.
    pub fn promote_option(&mut self, option: &str, key: &str) {
        if let Some(setting) = self.options.get(option) {
            put(&mut self.settings, key, setting.clone());
        }
    }

    /// Keeps a producer's setting that bears on this consumer.
    pub fn adopt_option(&mut self, producer: &Stack<'_>, key: &str) {
        self.options.extend(producer.settings.get(key).map(|setting| (key.to_owned(), setting.clone())));
    }

    pub fn add_code(&mut self, settings: &[CodeSetting]) {
        settings.iter().for_each(|setting| self.set_from_code(&setting.key, setting.value.as_deref(), &setting.site));
    }

    pub fn set_from_code(&mut self, key: &str, value: Option<&str>, site: &Site) {
        let model = self.scene.model;
        let mut setting = Setting::new(State::Unresolved, value.unwrap_or_default(), Origin::Code(site.clone()));
        setting.lenient = true;
        if let Some(Ok(expanded)) =
            value.filter(|value| !value.contains("#{")).map(|value| self.scene.table.expand(model, value))
        {
            setting.location = expanded.via.map(|id| model.unit.value_location(id));
            let source = expanded.via.and_then(|id| model.placed_at(id)).map(|placed| &model.placed[placed].slot);
            self.slots.extend(source.filter(|slot| self.scene.table.slots.contains_key(slot)).cloned());
            (setting.state, setting.text, setting.via) = (State::Written, expanded.text, expanded.via);
        }
        put(&mut self.settings, key, setting);
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.settings.get(key)?.value()
    }

    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.get(name)?.value()
    }

    pub fn version(&self) -> Version {
        self.scene.model.version_for(&self.scene.model.declared).0
    }

    pub fn has_known_key(&self) -> bool {
        self.settings.keys().any(|key| self.scene.library().key(key).is_some())
    }

    /// None if no file has a key for it.
    pub fn client(self, role: Role, dialect: &'static str) -> Option<Client> {
        let Scene { model, table, view, .. } = self.scene;
        let specific = |slot: &&Slot| {
            (!slot.name.is_empty(), slot.layer.roles == [role] || (dialect == "streams" && slot.layer.feeds_streams()))
        };
        let most_specific = self.slots.iter().map(|slot| specific(&slot)).max()?;
        let first = self
            .slots
            .iter()
            .filter(|slot| specific(slot) == most_specific)
            .map(|slot| table.slots[slot].first)
            .min()?;
        let blocks = self.slots.iter().filter(|slot| slot.layer.spelling == Spelling::Own).map(|slot| &*slot.name);
        let names: Vec<&str> = blocks.chain(self.name.as_ref().map(|(_, name)| &**name)).collect();
        let declared = self.scene.declared(&names, self.text(keys::GROUP));
        let mut client = Client::new(model, role, dialect, declared, *view, first);
        (client.name, client.slots, client.options) = (self.name, self.slots, self.options);
        client.accept(self.settings);
        Some(client)
    }
}
