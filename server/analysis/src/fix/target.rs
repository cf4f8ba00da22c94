//! Where a value must be written to win for the clients at fault, and as far as possible for them alone.

use super::{Planned, refuse, value};
use crate::{
    dialects::{Dialect, code_place, layer::Slot},
    location::EntryId,
    resolve::{Client, Model, Origin, Setting},
};
use kafka_config_syntax::{Change, Refusal};
use std::collections::HashSet;

pub struct Planner<'a> {
    pub model: &'a Model,
    at_fault: Vec<&'a Client>,
    /// Those of them that run when nobody picks a profile.
    of_default: Vec<&'a Client>,
    indexes: HashSet<usize>,
    /// Otherwise the winning entry is rewritten, whoever else uses it.
    narrow: bool,
}

/// A document and, where keys carry their profile, that profile.
#[derive(Clone, Copy, PartialEq)]
pub struct Scope<'a> {
    pub part: usize,
    profile: Option<&'a str>,
}

impl<'a> Planner<'a> {
    pub fn new(model: &'a Model, clients: &[usize], narrow: bool) -> Planner<'a> {
        let at_fault: Vec<&Client> = clients.iter().map(|client| &model.clients[*client]).collect();
        let of_default = at_fault.iter().copied().filter(|client| model.views[client.view].is_main()).collect();
        Planner { model, at_fault, of_default, indexes: clients.iter().copied().collect(), narrow }
    }

    /// Plans for each client at fault, but for those that will inherit the change from the default profile.
    pub fn for_each(
        &self,
        key: &str,
        plan: impl Fn(&'a Client) -> Result<Vec<Planned>, Refusal>,
    ) -> Result<Vec<Planned>, Refusal> {
        let identity = |client: &'a Client| (client.role, &client.name, self.holder(client, key));
        let by_default: HashSet<_> = self.of_default.iter().map(|client| identity(client)).collect();
        let own =
            self.at_fault.iter().filter(|client| self.is_default(client) || !by_default.contains(&identity(client)));
        Ok(own.map(|client| plan(client)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub fn set(&self, client: &'a Client, key: &str, text: &str) -> Result<Planned, Refusal> {
        let model = self.model;
        let setting = client.setting(key).filter(|_| !client.is_guess(key));
        let Some(placed) = setting.and_then(Setting::placed) else {
            return match setting.map(|setting| (&setting.origin, setting.via)) {
                Some((Origin::Code(_), Some(via))) => Ok(match self.scope(client, key) {
                    scope if scope == self.scope_of(via) => value::rewrite_entry(model, via, text),
                    scope => self.write(scope, value::written_path(model, via), &value::overriding(model, via, text)),
                }),
                Some((Origin::Code(site), None)) => refuse(format!("{key} is set in code, at {}.", code_place(site))),
                _ => match client.home_of(key) {
                    Some((home, prefix)) => {
                        Ok(self.write(self.scope(client, key), home.path(&format!("{prefix}{key}")), text))
                    }
                    None => {
                        refuse(format!("{key} is not written for this consumer, and nothing would read a new key."))
                    }
                },
            };
        };
        let (winner, scope) = (&model.placed[placed], self.scope(client, key));
        let is_apart = |(home, _): &(&Slot, &str)| **home != winner.slot && self.spares_another(client, key);
        let overriding = value::overriding(model, setting.and_then(|setting| setting.via).unwrap_or(winner.id), text);
        Ok(match client.home_of(key).filter(is_apart) {
            Some((home, prefix)) => self.write(scope, home.path(&format!("{prefix}{key}")), text),
            None if self.holder(client, key).is_some_and(|holder| self.scope_of(holder) == scope) => {
                value::rewrite(model, placed, setting.and_then(|setting| setting.via), text)
            }
            None => self.write(scope, value::path_of(model, winner), &overriding),
        })
    }

    pub fn reset(&self, client: &'a Client, key: &str) -> Result<Vec<Planned>, Refusal> {
        let (holder, scope) = (self.holder(client, key), self.scope(client, key));
        let is_in_place = holder.is_some_and(|holder| self.scope_of(holder) == scope);
        let needs_it = |other: &Client| other.is_static_member() || other.declared.gc_pause.is_some();
        if is_in_place && self.others().any(|other| self.holder(other, key) == holder && needs_it(other)) {
            return refuse(format!("Another profile or consumer needs this {key}."));
        }
        let winner = client.setting(key).and_then(Setting::placed).filter(|_| self.narrow && is_in_place);
        if let Some(removal) = winner.and_then(|placed| self.removal(placed).filter(|_| !self.has_placeholder(placed)))
        {
            return Ok(vec![removal]);
        }
        match client.now().definition(key).and_then(|definition| definition.default) {
            Some(default) => Ok(vec![self.set(client, key, default)?]),
            None => self.remove(client, key),
        }
    }

    pub fn remove(&self, client: &Client, key: &str) -> Result<Vec<Planned>, Refusal> {
        let Some(setting) = client.setting(key) else { return Ok(Vec::new()) };
        if let Origin::Code(site) = &setting.origin {
            return refuse(format!("{key} is set in code, at {}.", code_place(site)));
        }
        let entries = setting.placed().into_iter().chain(setting.overrides.iter().map(|(placed, _)| *placed));
        let removals: Option<Vec<Planned>> = entries.map(|placed| self.removal(placed)).collect();
        removals.map_or_else(|| refuse(format!("The application reads {key} itself, and would miss it.")), Ok)
    }

    /// The document in which a change to `key` belongs.
    pub fn scope(&self, client: &'a Client, key: &str) -> Scope<'a> {
        let model = self.model;
        let holder = self.holder(client, key);
        let shared = self.scope_of(holder.unwrap_or(model.placed[client.first].id));
        let is_for_all = !self.narrow || self.of_default.iter().any(|other| self.holder(other, key) == holder);
        match self.own_scope(client) {
            _ if holder.is_some() && is_for_all => shared,
            Some(own) if holder.is_none() || shared.profile.is_none() && self.is_in_default(shared.part) => own,
            _ => shared,
        }
    }

    /// What the client's profile loads and the default does not, preferring a document that already configures Kafka.
    fn own_scope(&self, client: &'a Client) -> Option<Scope<'a>> {
        let (model, view) = (self.model, &self.model.views[client.view]);
        let own = view.parts.iter().copied().filter(|part| !self.is_default(client) && !self.is_in_default(*part));
        let with_kafka = own.clone().rfind(|part| model.placed.iter().any(|placed| placed.part == *part));
        let by_key = || {
            let profile = view.active.last().filter(|_| model.dialect == Dialect::Quarkus && !view.is_default)?;
            Some(Scope { part: model.placed[client.first].part, profile: Some(profile) })
        };
        with_kafka.or(own.clone().next_back()).map(|part| Scope { part, profile: None }).or_else(by_key)
    }

    fn scope_of(&self, id: EntryId) -> Scope<'a> {
        let prefixed = self.model.unit.entry(id).path.strip_prefix('%').and_then(|rest| rest.split_once('.'));
        Scope { part: self.model.parts.of(&self.model.unit, id), profile: prefixed.map(|(profile, _)| profile) }
    }

    /// The entry that a rewrite of the winning value would change.
    fn holder(&self, client: &Client, key: &str) -> Option<EntryId> {
        let setting = client.setting(key).filter(|_| !client.is_guess(key))?;
        setting.placed().map(|placed| value::holder(self.model, placed, setting.via)).or(setting.via)
    }

    /// Whether a healthy consumer of another name takes its value from the same entry.
    fn spares_another(&self, client: &Client, key: &str) -> bool {
        let winner = |client: &Client| client.setting(key).and_then(Setting::placed).filter(|_| !client.is_guess(key));
        let is_at_fault = |other: &Client| self.at_fault.iter().any(|faulty| faulty.name == other.name);
        let mut sharers = self.others().filter(|other| other.role == client.role && winner(other) == winner(client));
        self.narrow && client.name.is_some() && sharers.any(|other| !is_at_fault(other))
    }

    fn others(&self) -> impl Iterator<Item = &'a Client> {
        self.model
            .clients
            .iter()
            .enumerate()
            .filter(|(index, _)| !self.indexes.contains(index))
            .map(|(_, client)| client)
    }

    fn is_default(&self, client: &Client) -> bool {
        self.model.views[client.view].is_main()
    }

    fn is_in_default(&self, part: usize) -> bool {
        self.model.views.iter().find(|view| view.is_main()).is_some_and(|view| view.parts.contains(&part))
    }

    fn has_placeholder(&self, placed: usize) -> bool {
        self.model.unit.scalar(self.model.placed[placed].id).is_some_and(|value| value.text.contains("${"))
    }

    fn removal(&self, placed: usize) -> Option<Planned> {
        let placed = &self.model.placed[placed];
        let is_needed = placed.is_read_by_application() || self.model.is_read(placed.id);
        (!is_needed).then_some((placed.id.file, Change::Remove { entry: placed.id.entry }))
    }

    fn write(&self, scope: Scope<'_>, path: Vec<String>, text: &str) -> Planned {
        let part = &self.model.parts.all[scope.part];
        let path = scope.profile.map(|profile| format!("%{profile}")).into_iter().chain(path).collect();
        (part.file, Change::Set { section: part.section, path, value: text.to_owned() })
    }
}
