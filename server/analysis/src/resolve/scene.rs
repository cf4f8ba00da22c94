//! One view, as a dialect sees it while it makes clients.

use super::{Allowance, Client, Expression, Model, Stack, View, declarations, table::Table};
use crate::{
    Settings, Source,
    dialects::layer::{Layer, Slot, folded},
    keys,
    layout::ConfigFile,
    names,
    settings::directive::Directive,
};
use kafka_config_catalog::{Library, Role, Version};
use kafka_config_project::{Build, Factory, Listener};
use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

pub struct Scene<'a> {
    pub(super) model: &'a Model,
    pub(super) view: usize,
    pub(super) table: &'a Table,
    pub(super) allowance: &'a Allowance,
    /// The view's comments, lowest first, by the consumer that they are for.
    comments: HashMap<Option<&'a str>, Vec<&'a Directive>>,
    mentioned: &'a RefCell<HashMap<&'static str, bool>>,
}

pub fn resolve_all(model: &Model, allowance: &Allowance) -> (Vec<Table>, Vec<Client>) {
    let mut placed_in = vec![Vec::new(); model.parts.all.len()];
    model.placed.iter().enumerate().for_each(|(index, placed)| placed_in[placed.part].push(index));
    let mut comments_in = vec![Vec::new(); model.parts.all.len()];
    for directive in &model.directives {
        comments_in[model.parts.at(&model.unit, directive.file, directive.comment.span.start)].push(directive);
    }
    let is_affordable = |view: &&View| allowance.spend(view.parts.iter().map(|part| placed_in[*part].len()).sum());
    let tables: Vec<Table> =
        model.views.iter().take_while(is_affordable).map(|view| Table::new(model, view, &placed_in)).collect();
    let mentioned = RefCell::default();
    let mut clients = Vec::new();
    for (view, table) in tables.iter().enumerate().filter(|(_, table)| !table.slots.is_empty() && !allowance.is_spent())
    {
        let mut scene = Scene { model, view, table, allowance, comments: HashMap::new(), mentioned: &mentioned };
        for directive in model.views[view].parts.iter().flat_map(|part| &comments_in[*part]) {
            scene.comments.entry(directive.consumer.as_deref()).or_default().push(directive);
        }
        clients.extend(model.dialect.clients(&scene).into_iter().map(Client::with_budget));
    }
    (tables, clients)
}

impl Scene<'_> {
    pub fn stack(&self) -> Stack<'_> {
        Stack::new(self)
    }

    fn slots_from(&self, start: Slot) -> impl Iterator<Item = &Slot> {
        let layer = start.layer;
        self.table.slots.range(start..).map(|(slot, _)| slot).take_while(|slot| slot.layer.is(layer))
    }

    pub fn has(&self, layer: &'static Layer) -> bool {
        self.slots_from(layer.slot()).next().is_some()
    }

    pub fn has_named(&self, layer: &'static Layer, name: &str) -> bool {
        self.slots_from(layer.named(name)).next().is_some_and(|slot| folded(&slot.name).eq(folded(name)))
    }

    /// The distinct names written in any of these layers.
    pub fn names(&self, layers: &[&'static Layer]) -> Vec<Arc<str>> {
        let mut distinct = BTreeSet::new();
        let slots = layers.iter().flat_map(|layer| self.slots_from(layer.slot()));
        slots.filter(|slot| distinct.insert(layers[0].named(&slot.name))).map(|slot| slot.name.clone()).collect()
    }

    /// Whether any file has a key under this prefix.
    pub fn mentions(&self, prefix: &'static str) -> bool {
        *self
            .mentioned
            .borrow_mut()
            .entry(prefix)
            .or_insert_with(|| self.model.unit.entries().any(|(_, entry)| names::strip(&entry.path, prefix).is_some()))
    }

    /// The clients that a shared set of keys is evidently for. An admin client stands in where it shows none.
    pub fn roles_shown_by(&self, stack: &Stack<'_>) -> Vec<Role> {
        let written = stack
            .slots
            .iter()
            .flat_map(|slot| self.table.slots.get(slot))
            .map(|block| &self.model.placed[block.first].key);
        let mut roles: BTreeSet<Role> =
            stack.settings.keys().chain(written).filter_map(|key| keys::sole_owner(self.library(), key)).collect();
        let has_p99 = self.declared(&[], None).p99.is_some_and(|p99| matches!(p99.source, Source::Comment(_)));
        if roles.is_empty() && !stack.slots.is_empty() {
            roles.insert(match self.library() {
                _ if has_p99 => Role::Consumer,
                Library::Java => Role::Admin,
                Library::Librdkafka => Role::Producer,
            });
        }
        roles.into_iter().collect()
    }

    pub fn library(&self) -> Library {
        self.model.dialect.library()
    }

    pub fn boot(&self) -> Option<Version> {
        self.model.boot()
    }

    pub fn build(&self) -> &Build {
        &self.model.context.build
    }

    pub fn listeners(&self) -> impl Iterator<Item = &Listener> {
        self.model.context.code.iter().flat_map(|code| code.listeners())
    }

    /// None if that cannot be known, or if it needs a profile that no view has, which may come on top of this one.
    pub fn runs(&self, listener: &Listener) -> Option<bool> {
        let profiles = Expression::of_listener(listener)?;
        let holds = |view: &View| profiles.holds(&view.active);
        let is_settled = self.model.context.profiles.is_some() || self.model.views.iter().any(holds);
        is_settled.then(|| holds(&self.model.views[self.view]))
    }

    pub fn factories(&self) -> impl Iterator<Item = &Factory> {
        self.model.context.code.iter().flat_map(|code| code.all_factories()).filter(|factory| factory.serves_listeners)
    }

    /// Consumers that code makes by other means than a listener container.
    pub fn other_factories(&self) -> impl Iterator<Item = &Factory> {
        self.model.context.code.iter().flat_map(|code| code.all_factories()).filter(|factory| !factory.serves_listeners)
    }

    /// A comment of ours says that these files are Kafka's.
    pub fn has_declarations(&self) -> bool {
        !self.comments.is_empty()
    }

    pub fn has_property_source(&self) -> bool {
        self.model.context.code.as_ref().is_some_and(|code| code.has_property_source())
    }

    pub fn has_connectors(&self) -> bool {
        self.model.views.iter().any(|view| !view.is_default)
    }

    fn files(&self) -> impl Iterator<Item = usize> {
        self.model.views[self.view].parts.iter().map(|part| self.model.parts.all[*part].file)
    }

    pub fn top_file(&self) -> &ConfigFile {
        &self.model.unit.files[self.files().last().unwrap_or_default()]
    }

    pub fn file_count(&self) -> usize {
        self.files().collect::<BTreeSet<_>>().len()
    }

    /// What holds for one consumer: editor and settings file, then comments, then flags.
    pub(super) fn declared(&self, names: &[&str], group: Option<&str>) -> Settings {
        let context = &self.model.context;
        let mut settings = context.settings.clone();
        for rule in &context.overrides {
            let is_for_group =
                rule.group.as_deref().is_none_or(|wanted| Some(wanted) == group || names.contains(&wanted));
            if is_for_group && declarations::applies(rule, self.files().map(|file| &*self.model.unit.files[file].path))
            {
                settings.overlay(&rule.settings);
            }
        }
        let names: Vec<String> = names.iter().map(|name| folded(name).collect()).collect();
        let general = self.comments.get(&None);
        let own = names.iter().filter_map(|name| self.comments.get(&Some(name.as_str())));
        general.into_iter().chain(own).flatten().for_each(|directive| settings.overlay(&directive.settings));
        settings.overlay(&context.flags);
        settings
    }
}
