//! Rewriting one value in place, without changing it for anything else that uses it.

use super::Planned;
use crate::{
    dialects::{detect, layer::Spelling, own_prefix},
    location::EntryId,
    names,
    resolve::{Binding, Model, Placed, placeholder},
};
use kafka_config_catalog::{SpringKind, Written};
use kafka_config_syntax::Change;

/// The entry to change for a placed one: what its placeholder names, if nothing else uses that.
pub fn holder(model: &Model, placed: usize, via: Option<EntryId>) -> EntryId {
    let id = model.placed[placed].id;
    let is_direct = |via: &EntryId| {
        let reference = model.unit.scalar(id).and_then(|value| placeholder::sole(&value.text));
        reference.is_some_and(|reference| model.entries_named(reference.name).any(|named| named == *via))
    };
    let is_own = |via: &EntryId| {
        model.references_to(*via) == 1 && !model.is_read_by_code(*via) && model.placed_at(*via).is_none()
    };
    via.filter(is_direct).filter(is_own).unwrap_or(id)
}

pub fn rewrite(model: &Model, placed: usize, via: Option<EntryId>, text: &str) -> Planned {
    let holder = holder(model, placed, via);
    let placed = &model.placed[placed];
    let takes_units = match placed.binding {
        Binding::Typed(key) => key.kind == SpringKind::Duration,
        binding => matches!(binding, Binding::Application) && placed.key.ends_with(".ms"),
    };
    let written = model.unit.scalar(via.unwrap_or(holder)).and_then(placeholder::with_defaults).unwrap_or_default();
    let has_unit = written.trim_end().ends_with(char::is_alphabetic)
        && SpringKind::Duration.convert(written.trim(), Written::Text).is_ok();
    let text = text.parse().ok().filter(|_| takes_units && has_unit).map_or(text.to_owned(), with_unit);
    if via.is_some() && holder == placed.id {
        return write(model, holder, overriding(model, holder, &text));
    }
    rewrite_entry(model, holder, &text)
}

pub fn rewrite_entry(model: &Model, id: EntryId, text: &str) -> Planned {
    write(model, id, as_default(model, id, text, |_| true))
}

/// A new value that an environment variable still beats. A default behind a key of the files would never be used.
pub fn overriding(model: &Model, id: EntryId, text: &str) -> String {
    as_default(model, id, text, |name| model.entries_named(name).next().is_none())
}

/// Keeps `${NAME:` and `}` around a new default.
fn as_default(model: &Model, id: EntryId, text: &str, keeps: impl Fn(&str) -> bool) -> String {
    let written = model.unit.scalar(id).map_or("", |value| &value.text);
    let in_seconds = text.parse::<u64>().ok().filter(|_| own_prefix::counts_seconds(&model.unit.entry(id).path));
    let text = in_seconds.map_or(text.to_owned(), |milliseconds| milliseconds.div_ceil(1000).to_string());
    let (mut inner, mut opening, mut depth) = (written, String::new(), 0);
    while let Some((name, default)) =
        placeholder::sole(inner).filter(|found| keeps(found.name)).and_then(|found| Some((found.name, found.default?)))
    {
        opening += &format!("${{{name}:");
        (inner, depth) = (default, depth + 1);
    }
    format!("{opening}{text}{}", "}".repeat(depth))
}

fn with_unit(milliseconds: u64) -> String {
    let unit = [(60_000, "m"), (1_000, "s")].into_iter().find(|(size, _)| milliseconds.is_multiple_of(*size));
    let (size, unit) = unit.unwrap_or((1, "ms"));
    format!("{}{unit}", milliseconds / size)
}

fn write(model: &Model, id: EntryId, value: String) -> Planned {
    let span = model.unit.scalar(id).map(|scalar| scalar.span);
    let entries = model.unit.files[id.file].document.entries().iter().enumerate();
    let mut same_text =
        entries.filter(|(entry, found)| *entry != id.entry && found.scalar().map(|value| value.span) == span);
    let is_shared = same_text.any(|(entry, found)| {
        let other = EntryId { file: id.file, entry };
        found.alias.is_some() || model.placed_at(other).is_some() || model.is_read(other)
    });
    let change = if is_shared {
        let section = model.parts.all[model.parts.of(&model.unit, id)].section;
        Change::Set { section, path: names_of(&model.unit.entry(id).path), value }
    } else {
        Change::Rewrite { entry: id.entry, value }
    };
    (id.file, change)
}

/// The path at which another document overrides this entry.
pub fn path_of(model: &Model, placed: &Placed) -> Vec<String> {
    if placed.is_read_by_application() || matches!(placed.slot.layer.spelling, Spelling::Typed | Spelling::Loose) {
        return written_path(model, placed.id);
    }
    placed.slot.path(&placed.key)
}

pub fn written_path(model: &Model, id: EntryId) -> Vec<String> {
    names_of(detect::without_profile(&model.unit.entry(id).path))
}

fn names_of(path: &str) -> Vec<String> {
    names::segments(path).map(|segment| segment.text.to_owned()).collect()
}
