//! From documents to one effective configuration for each client and profile.

mod allowance;
mod at;
mod binding;
mod client;
mod declarations;
mod near_miss;
mod parts;
pub mod placeholder;
mod placement;
mod profile_expression;
mod provenance;
mod scene;
mod setting;
mod stack;
mod table;
mod version;
mod views;

pub use allowance::MAX_VALUES;
pub use at::At;
pub use binding::{Binding, Miss, bind};
pub use client::{Client, Pace};
pub use parts::{Part, Parts, Switch, SwitchKind};
pub use placement::{Placed, locate};
pub use profile_expression::Expression;
pub use scene::Scene;
pub use setting::State;
pub use setting::{Origin, Refusal, Setting};
pub use stack::Stack;
pub use views::View;

use crate::{
    Context, Settings,
    dialects::{Dialect, connect, detect},
    layout::Unit,
    location::{EntryId, file_name},
    names,
    settings::directive::{self, Directive},
};
use allowance::Allowance;
use kafka_config_catalog::Version;
use std::{collections::HashMap, sync::OnceLock};
use table::Table;

/// Under `spring.cloud`.
const REMOTE_SOURCES: [&str; 5] = ["config", "nacos.config", "consul.config", "vault", "kubernetes.config"];

pub struct Model {
    pub unit: Unit,
    pub context: Context,
    pub dialect: Dialect,
    /// What holds for the unit as a whole, whatever the profile.
    pub declared: Settings,
    pub parts: Parts,
    pub directives: Vec<Directive>,
    /// Sorted by file and entry.
    pub placed: Vec<Placed>,
    pub views: Vec<View>,
    /// One for each view.
    pub tables: Vec<Table>,
    pub clients: Vec<Client>,
    /// It passed [`MAX_VALUES`], and so has no views or clients.
    pub is_too_large: bool,
    remote_source: OnceLock<Option<String>>,
    /// Entries by the hash of their names. There is an index for each last letter, so few names need hashing.
    by_name: [OnceLock<Vec<(u64, EntryId)>>; 32],
    references: OnceLock<HashMap<String, usize>>,
}

impl Model {
    pub fn new(unit: Unit, context: Context) -> Model {
        let directives: Vec<Directive> =
            unit.files.iter().enumerate().flat_map(|(file, source)| directive::read(file, source)).collect();
        let declared = declarations::of_unit(&context, &unit, &directives);
        let detected = detect::dialect(&unit, &context.build);
        let dialect = declarations::dialect(&declared, detected);
        let mut model = Model {
            parts: Parts::new(&unit, dialect.is_framework()),
            unit,
            context,
            dialect,
            declared,
            directives,
            placed: Vec::new(),
            views: Vec::new(),
            tables: Vec::new(),
            clients: Vec::new(),
            is_too_large: false,
            remote_source: OnceLock::new(),
            by_name: Default::default(),
            references: OnceLock::new(),
        };
        model.placed = placement::place_all(&model);
        if model.placed.is_empty() {
            return model;
        }
        declarations::scope_to_consumers(&mut model);
        let allowance = Allowance::default();
        model.views = model.all_views(&allowance);
        (model.tables, model.clients) = scene::resolve_all(&model, &allowance);
        model.is_too_large = allowance.is_spent();
        if model.is_too_large {
            (model.views, model.tables, model.clients) = Default::default();
        }
        model
    }

    fn all_views(&self, allowance: &Allowance) -> Vec<View> {
        match self.dialect {
            Dialect::Connect => connect::views(&self.unit, &self.parts),
            dialect if dialect.is_framework() => {
                let named = self.placed.iter().flat_map(|placed| placed.only.iter().cloned()).collect();
                let extra = views::KeyProfiles { named, default: (dialect == Dialect::Quarkus).then_some("prod") };
                views::all(&self.unit, &self.parts, &extra, self.context.profiles.as_deref(), allowance)
            }
            _ => vec![View::of((0..self.parts.all.len()).collect())],
        }
    }

    /// Whether findings should say which profiles they hold in.
    pub fn has_profiles(&self) -> bool {
        self.dialect.is_framework() && (self.views.len() > 1 || self.context.profiles.is_some())
    }

    pub fn names_profile(&self, name: &str) -> bool {
        let mut named: Vec<&str> = self.placed.iter().flat_map(|placed| &placed.only).map(String::as_str).collect();
        for part in &self.parts.all {
            part.conditions.iter().for_each(|condition| condition.profiles(&mut named));
            for switch in &part.switches {
                named.extend(switch.text.split(',').map(str::trim));
                if let SwitchKind::Group(group) = &switch.kind {
                    named.push(group);
                }
            }
        }
        let listeners = self.context.code.iter().flat_map(|code| code.listeners());
        let of_listeners: Vec<Expression> = listeners.filter_map(Expression::of_listener).collect();
        of_listeners.iter().for_each(|expression| expression.profiles(&mut named));
        name == views::DEFAULT || named.contains(&name)
    }

    pub fn boot(&self) -> Option<Version> {
        self.declared.boot.as_ref().map(|boot| boot.value).or(self.context.build.boot.as_ref().map(|boot| boot.version))
    }

    /// Whether source code that is still being read could change a client.
    pub fn awaits_code(&self) -> bool {
        let has_strays = || self.placed.iter().any(|placed| matches!(placed.binding, Binding::Stray(_)));
        self.dialect.is_framework() && !self.knows_all_reads() && (self.context.code.is_none() || has_strays())
    }

    pub fn knows_all_reads(&self) -> bool {
        self.context.code.as_ref().is_some_and(|code| !code.is_partial())
    }

    pub fn directive_at(&self, file: usize, offset: usize) -> Option<&Directive> {
        self.directives.iter().find(|directive| directive.file == file && directive.comment.span.touches(offset))
    }

    /// Where the files name a source of values that is not in the project, as `application.yml:3`.
    pub fn remote_source(&self) -> Option<&str> {
        let find = || {
            let is_remote = |path: &str| {
                let in_cloud = names::strip(path, "spring.cloud").map(|(_, rest)| rest);
                in_cloud.is_some_and(|rest| REMOTE_SOURCES.iter().any(|source| names::strip(rest, source).is_some()))
            };
            let id = self
                .unit
                .remote_import
                .or_else(|| Some(self.unit.entries().find(|(_, entry)| is_remote(&entry.path))?.0))?;
            let file = &self.unit.files[id.file];
            Some(format!("{}:{}", file_name(&file.path), file.document.line_of(self.unit.entry(id).key.start)))
        };
        self.remote_source.get_or_init(find).as_deref()
    }

    pub fn placed_at(&self, id: EntryId) -> Option<usize> {
        self.placed.binary_search_by_key(&id, |placed| placed.id).ok()
    }

    pub fn is_conditional(&self, placed: &Placed) -> bool {
        let part = &self.parts.all[placed.part];
        part.is_conditional() || part.source_set.is_some() || !placed.only.is_empty()
    }

    /// Every entry that Spring could find under this name, in any profile.
    pub fn entries_named(&self, name: &str) -> impl Iterator<Item = EntryId> {
        let hash = |name: &str| {
            names::significant(name).fold(0_u64, |hash, byte| hash.wrapping_mul(0x100_0000_01b3) ^ u64::from(byte))
        };
        let shelf =
            |name: &str| usize::from(names::significant(name).next_back().unwrap_or_default()) % self.by_name.len();
        let wanted_shelf = shelf(name);
        let index = self.by_name[wanted_shelf].get_or_init(|| {
            let scalars =
                self.unit.entries().filter(|(_, entry)| entry.scalar().is_some() && shelf(&entry.path) == wanted_shelf);
            let mut index: Vec<_> =
                scalars.map(|(id, entry)| (hash(detect::without_profile(&entry.path)), id)).collect();
            index.sort_unstable();
            index
        });
        let (wanted, relaxed) = (hash(name), names::relaxed(name));
        // Only a name in Spring's canonical form finds other spellings.
        let is_canonical = !name.contains(|character: char| character.is_ascii_uppercase() || character == '_');
        let same_hash = index[index.partition_point(|(hash, _)| *hash < wanted)..]
            .iter()
            .take_while(move |(hash, _)| *hash == wanted);
        same_hash.map(|(_, id)| *id).filter(move |id| {
            let path = detect::without_profile(&self.unit.entry(*id).path);
            path == name || (is_canonical && names::relaxed(path) == relaxed)
        })
    }

    /// How many placeholders name this entry.
    pub fn references_to(&self, id: EntryId) -> usize {
        let references = self.references.get_or_init(|| {
            let mut counts = HashMap::new();
            for value in self.unit.entries().filter_map(|(_, entry)| entry.scalar()) {
                placeholder::references(&value.text)
                    .for_each(|(_, name)| *counts.entry(names::relaxed(name)).or_default() += 1);
            }
            counts
        });
        references.get(&names::relaxed(&self.unit.entry(id).path)).copied().unwrap_or_default()
    }

    pub fn is_read_by_code(&self, id: EntryId) -> bool {
        self.context.code.as_ref().is_some_and(|code| code.reads(detect::without_profile(&self.unit.entry(id).path)))
    }

    /// Whether anything but the framework's own binding depends on this entry.
    pub fn is_read(&self, id: EntryId) -> bool {
        self.references_to(id) > 0 || self.is_read_by_code(id)
    }
}
