//! A key that was meant as a Kafka setting and does not bind: why not, and where it would.

use crate::{
    Fix, FixKind,
    dialects::{
        Dialect, detect,
        layer::{CLIENTS, Slot, Spelling, folded},
    },
    finding::Draft,
    fix::{Intent, mend},
    keys,
    resolve::{Miss, Model, Placed, placeholder},
    wording::one_line,
};
use kafka_config_catalog::Library;
use kafka_config_syntax::{Change, Span};
use std::{collections::HashSet, sync::Arc};

/// A key in a block of a document. Boot's typed keys and the map beside them are one block.
#[derive(PartialEq, Eq, Hash)]
pub struct Place<'a>(usize, &'a str, &'static str, String, Arc<str>);

impl<'a> Place<'a> {
    pub fn new(placed: &'a Placed, slot: &Slot) -> Place<'a> {
        let block = slot.layer.prefix.trim_end_matches(".properties");
        Place(placed.part, &placed.key, block, folded(&slot.name).collect(), slot.binder.clone())
    }
}

/// `taken` holds the places of the keys that do bind.
pub fn draft(model: &Model, placed: &Placed, miss: Miss, taken: &HashSet<Place<'_>>) -> Option<Draft> {
    let (location, library, (key, _)) = (model.unit.key_location(placed.id), model.dialect.library(), placed.subject());
    let edit = |change: Change| [Intent::Edit { file: placed.id.file, change }];
    if miss == Miss::AfterByteOrderMark {
        let message = format!("Kafka reads this file's byte-order mark as part of its first key, so {key} is not set.");
        let removal = Change::Splice { span: Span::new(0, '\u{feff}'.len_utf8()), text: String::new() };
        return Some(Draft::at(location, message).with([Fix::new(
            FixKind::Unsafe,
            "Remove the byte-order mark",
            edit(removal),
        )]));
    }
    let home = home(placed, library);
    let is_taken = home.as_ref().is_some_and(|home| taken.contains(&Place::new(placed, home)));
    if (miss == Miss::Misspelt && is_taken) || (!model.dialect.is_framework() && !could_take(model, placed)) {
        return None;
    }
    let cause = cause(model, placed, miss);
    let Some(home) = home else {
        let other = super::of_other_client(library, key, placed.slot.layer.roles)?;
        return Some(Draft::at(location, format!("{cause}\n{other}")));
    };
    let path = home.path(&placed.key);
    let spelt = one_line(&path.join("."));
    let advice = match miss {
        Miss::ListItem => format!("Write {key} as one value, with commas between the items."),
        _ if is_taken => format!("Another entry of this document already sets {key}."),
        _ if miss == Miss::Misspelt || spelt == key => format!("Did you mean {spelt}?"),
        _ => format!("To set it, write {spelt}"),
    };
    let entry = model.unit.entry(placed.id);
    let profile = entry.path.strip_suffix(detect::without_profile(&entry.path)).filter(|profile| !profile.is_empty());
    let path = profile.map(|profile| profile.trim_end_matches('.').to_owned()).into_iter().chain(path).collect();
    let change = Change::Move { entry: placed.id.entry, path, value: converted(model, placed) };
    let is_blank = entry.scalar().and_then(placeholder::with_defaults).is_some_and(|value| value.trim().is_empty());
    let verb = if home == placed.slot && home.layer.spelling != Spelling::Typed { "Rename" } else { "Move" };
    let fix = Fix::new(FixKind::Unsafe, format!("{verb} it to {spelt}"), edit(change));
    Some(
        Draft::at(location, format!("{cause}\n{advice}"))
            .with(Some(fix).filter(|_| !is_taken && !is_blank && miss != Miss::ListItem)),
    )
}

fn cause(model: &Model, placed: &Placed, miss: Miss) -> String {
    let (key, reader) = (placed.subject().0, model.dialect.reader());
    let boot = model.boot().map(|boot| boot.to_string()).unwrap_or_default();
    match (miss, placed.slot.layer.spelling) {
        (Miss::BootTooOld(since), _) => {
            format!("Spring Boot binds this key from {since}, and this is {boot}, so it does not set {key}.")
        }
        (Miss::BootTooNew(until), _) => {
            format!("Spring Boot bound this key up to {until}, and this is {boot}, so it does not set {key}.")
        }
        (_, Spelling::Typed) => format!("Spring Boot has no such key and ignores it, so it does not set {key}."),
        (_, Spelling::Closed) => format!("{reader} does not pass this key on from here, so it does not set {key}."),
        (Miss::ListItem, _) => {
            format!("Each item of this list becomes a key of its own, {key}.0 and so on, which Kafka does not know.")
        }
        _ if model.dialect == Dialect::Librdkafka => {
            "librdkafka has no such key, and refuses keys that it does not know.".to_owned()
        }
        (Miss::Misplaced, Spelling::Map) => {
            format!("Keys in this map go to Kafka exactly as written, and this one is not {key}.")
        }
        _ => "Kafka has no such key, and ignores it.".to_owned(),
    }
}

/// None if no client that the entry could reach has the key.
fn home(placed: &Placed, library: Library) -> Option<Slot> {
    let (layer, (key, roles)) = (placed.slot.layer, placed.subject());
    let owner = keys::sole_owner(library, key);
    let by_owner = layer.homes.iter().find(|home| owner.is_some_and(|owner| home.roles.contains(&owner)));
    let is_common = layer.spelling == Spelling::Typed && layer.roles == CLIENTS;
    let home = by_owner.or(layer.homes.first().filter(|_| !is_common)).copied().unwrap_or(layer);
    let is_for_it = roles.iter().any(|role| keys::belongs(library, key, *role));
    (is_for_it && home.spelling != Spelling::Closed).then(|| placed.slot.in_layer(home))
}

/// A plain file may hold the application's own keys too, and one with a value of another kind is likely to be such.
fn could_take(model: &Model, placed: &Placed) -> bool {
    let (key, text) = (placed.subject().0, model.unit.scalar(placed.id).map_or("", |value| &value.text));
    let definitions = model.dialect.library().key(key).map_or(&[][..], |key| key.definitions);
    let accepts = |value: &str| definitions.iter().any(|definition| definition.parse(value).is_ok());
    text.contains("${") || accepts(text) || mend::reading(text, key, &[], accepts).is_some()
}

/// A value with a unit, as the plain number that every spelling takes.
fn converted(model: &Model, placed: &Placed) -> Option<String> {
    let (text, key) = (&model.unit.scalar(placed.id)?.text, placed.subject().0);
    let has_unit = text.trim_end().ends_with(char::is_alphabetic) && !text.contains('#');
    let is_number = |value: &str| value.parse::<i64>().is_ok();
    mend::reading(text, key, &[], is_number).filter(|_| has_unit).map(|(value, _)| value)
}
