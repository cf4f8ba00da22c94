//! From a key or placeholder to the value that wins.

use super::{clients_for, entry_at};
use crate::{
    Location,
    location::EntryId,
    resolve::{Model, placeholder},
};
use std::collections::BTreeSet;

pub fn definition(model: &Model, file: usize, offset: usize) -> Vec<Location> {
    let Some(id) = entry_at(model, file, offset) else { return Vec::new() };
    let found = of_placeholder(model, id, offset).filter(|found| !found.is_empty()).or_else(|| of_key(model, id));
    found.into_iter().flatten().collect()
}

fn of_placeholder(model: &Model, id: EntryId, offset: usize) -> Option<BTreeSet<Location>> {
    let span = model.unit.scalar(id).map(|value| value.span).filter(|span| span.touches(offset))?;
    let written = &model.unit.files[id.file].document.text()[span.start..span.end];
    let (_, name) =
        placeholder::references(written).take_while(|(start, _)| span.start + start <= offset + "${".len()).last()?;
    let loading = model.tables.iter().filter(|table| table.rank(model, id).is_some());
    Some(
        loading.filter_map(|table| table.lookup(model, name)).map(|winner| model.unit.value_location(winner)).collect(),
    )
}

fn of_key(model: &Model, id: EntryId) -> Option<BTreeSet<Location>> {
    let placed = &model.placed[model.placed_at(id)?];
    let settings =
        clients_for(model, placed).into_iter().filter_map(|client| model.clients[client].setting(placed.subject().0));
    Some(settings.filter_map(|setting| setting.anywhere()).collect())
}
