//! What an editor asks for besides findings.

mod actions;
mod completion;
mod definition;
mod hints;
mod hover;
mod page;

pub(crate) use actions::actions;
pub use completion::Completion;
pub(crate) use completion::completions;
pub(crate) use definition::definition;
pub use hints::Hint;
pub(crate) use hints::hints;
pub use hover::Hover;
pub(crate) use hover::hover;
pub use page::{key_page, similar_topic};

use crate::{
    location::EntryId,
    resolve::{Model, Placed},
};
use std::collections::HashSet;

/// The entry whose own key or value is at `offset`. Of those that share an anchor's text, one that Kafka gets.
fn entry_at(model: &Model, file: usize, offset: usize) -> Option<EntryId> {
    let entries = model.unit.files[file].document.entries().iter().enumerate();
    let touched = entries.filter(|(_, entry)| {
        let value = entry.scalar().map(|value| value.span);
        [Some(entry.key), value, entry.alias.and(value).and(entry.alias)]
            .into_iter()
            .flatten()
            .any(|span| span.touches(offset))
    });
    touched
        .map(|(entry, _)| EntryId { file, entry })
        .min_by_key(|id| (model.placed_at(*id).is_none(), model.unit.scalar(*id).is_none()))
}

/// Indexes of the clients that an entry is written for, in the profiles that load it.
fn clients_for(model: &Model, placed: &Placed) -> Vec<usize> {
    let loading = |view: &usize| model.tables[*view].rank(model, placed.id).is_some();
    let views: HashSet<usize> = (0..model.views.len()).filter(loading).collect();
    let clients = model.clients.iter().enumerate().filter(|(_, client)| views.contains(&client.view));
    clients.filter(|(_, client)| client.slots.contains(&placed.slot)).map(|(index, _)| index).collect()
}
