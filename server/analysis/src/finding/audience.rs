//! Says which profiles and consumers something holds for.

use crate::{Location, resolve::Model, wording::listed};
use kafka_config_catalog::Role;
use std::{
    cell::OnceCell,
    collections::{BTreeSet, HashMap, HashSet},
};

pub struct Audience<'a> {
    model: &'a Model,
    main_views: usize,
    /// How many differently named clients each role has.
    counts: OnceCell<HashMap<Role, usize>>,
    views_of_part: OnceCell<Vec<Vec<usize>>>,
}

impl<'a> Audience<'a> {
    pub fn new(model: &'a Model) -> Audience<'a> {
        let main_views = model.views.iter().filter(|view| !view.is_test).count();
        Audience { model, main_views, counts: OnceCell::new(), views_of_part: OnceCell::new() }
    }

    /// `profile prod, binding pay-in-0`. None if it holds in every profile and there is no other client to mistake.
    pub fn of(&self, clients: &[usize]) -> Option<String> {
        let model = self.model;
        let views = self.shown(clients.iter().map(|client| model.clients[*client].view));
        let is_everywhere = views.len() == self.main_views && views.iter().all(|view| !model.views[*view].is_test);
        let labels: Vec<&str> = views.iter().map(|view| model.views[*view].label.as_str()).collect();
        let is_named = !labels.is_empty() && (!is_everywhere || model.context.profiles.is_some());
        let profiles = is_named.then(|| listed("profile", &labels));

        let among_others =
            clients.iter().map(|client| &model.clients[*client]).filter(|client| self.count(client.role) > 1);
        let named: BTreeSet<(&str, &str)> =
            among_others.filter_map(|client| client.name.as_ref()).map(|(noun, name)| (*noun, &**name)).collect();
        // Listeners' names are long, and say nothing when the finding is for every one of them.
        let is_every_listener =
            named.len() == self.count(Role::Consumer) && named.iter().all(|(noun, _)| *noun == "listener");
        let named: Vec<(&str, &str)> = named.into_iter().filter(|_| !is_every_listener).collect();
        let names = named
            .chunk_by(|left, right| left.0 == right.0)
            .map(|kind| listed(kind[0].0, &kind.iter().map(|(_, name)| *name).collect::<Vec<_>>()));
        Some(profiles.into_iter().chain(names).collect::<Vec<_>>().join(", ")).filter(|whom| !whom.is_empty())
    }

    /// `profile prod`, unless the default is among them.
    pub fn only_profiles(&self, clients: &[usize]) -> Option<String> {
        let (views, labels) = (&self.model.views, self.profiles(clients));
        let spares_default = clients.iter().all(|client| !views[self.model.clients[*client].view].is_default);
        (spares_default && !labels.is_empty())
            .then(|| listed("profile", &labels.iter().map(String::as_str).collect::<Vec<_>>()))
    }

    pub fn profiles(&self, clients: &[usize]) -> Vec<String> {
        self.labels(clients.iter().map(|client| self.model.clients[*client].view))
    }

    /// The profiles that load the document at a place.
    pub fn profiles_at(&self, location: &Location) -> Vec<String> {
        let model = self.model;
        let Some(file) = model.unit.file_at(&location.path).filter(|_| model.has_profiles()) else { return Vec::new() };
        let views_of_part = self.views_of_part.get_or_init(|| {
            let mut views = vec![Vec::new(); model.parts.all.len()];
            for (index, view) in model.views.iter().enumerate() {
                view.parts.iter().for_each(|part| views[*part].push(index));
            }
            views
        });
        self.labels(views_of_part[model.parts.at(&model.unit, file, location.span.start)].iter().copied())
    }

    pub fn labels(&self, views: impl Iterator<Item = usize>) -> Vec<String> {
        self.shown(views).into_iter().map(|view| self.model.views[view].label.clone()).collect()
    }

    /// Tests are named only for what the application itself does not have.
    fn shown(&self, views: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let views = views.filter(|_| self.model.has_profiles());
        let (tests, main): (BTreeSet<usize>, BTreeSet<usize>) = views.partition(|view| self.model.views[*view].is_test);
        if main.is_empty() { tests } else { main }
    }

    fn count(&self, role: Role) -> usize {
        let counts = self.counts.get_or_init(|| {
            let distinct: HashSet<_> = self.model.clients.iter().map(|client| (client.role, &client.name)).collect();
            let mut counts = HashMap::new();
            distinct.into_iter().for_each(|(role, _)| *counts.entry(role).or_default() += 1);
            counts
        });
        counts.get(&role).copied().unwrap_or_default()
    }
}
