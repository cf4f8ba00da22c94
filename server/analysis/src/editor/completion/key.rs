//! The keys of the layer that the caret is in, and the ways into the layers below it.

use super::{Completion, definition, is_yaml, version};
use crate::{
    dialects::{
        detect,
        layer::{FrameworkOption, Layer, Slot, Spelling},
        streams,
    },
    keys, names,
    resolve::{Model, locate},
};
use kafka_config_catalog::{Definition, Key, Library, SpringKey, SpringKind};
use kafka_config_syntax::Span;
use std::collections::HashSet;

/// What people come for, in this order; the rest follow by name.
const FIRST: [&str; 6] = [keys::RECORDS, keys::INTERVAL, keys::SESSION, keys::HEARTBEAT, keys::GROUP, keys::SERVERS];

pub struct Caret {
    pub parent: String,
    pub word: Span,
    pub separator: &'static str,
    pub offset: usize,
}

/// A name below a layer's prefix.
struct Offer {
    name: String,
    /// The Kafka key or option that it sets; None for a block.
    key: Option<String>,
    detail: String,
    documentation: &'static str,
}

impl Offer {
    fn block(name: &str) -> Offer {
        Offer { name: name.to_owned(), key: None, detail: String::new(), documentation: "" }
    }
}

pub fn completions(model: &Model, file: usize, caret: &Caret) -> Vec<Completion> {
    let source = &model.unit.files[file];
    let typed = source.document.text().get(caret.word.start..caret.offset).unwrap_or_default();
    // The whole segments before the caret say where we are. The last, unfinished one is the editor's to filter by.
    let (lead, opening) = match typed.rfind('[') {
        Some(bracket) => (typed[..bracket].trim_start_matches(['"', '\'']), &typed[..=bracket]),
        None => (typed.rfind('.').map_or("", |dot| &typed[..=dot]), ""),
    };
    let path = if caret.parent.is_empty() { lead.to_owned() } else { format!("{}.{lead}", caret.parent) };
    let layers = model.dialect.layers(source);
    let closing = match opening.chars().next() {
        Some(quote @ ('"' | '\'')) => format!("]{quote}"),
        Some(_) => "]".to_owned(),
        None => String::new(),
    };
    let mut offers: Vec<Offer> = Vec::new();
    if let Some((slot, rest)) = locate(&layers, &path) {
        let part = model.parts.at(&model.unit, file, caret.offset);
        let is_other = |id| !model.unit.entry(id).key.touches(caret.offset);
        let written =
            model.placed.iter().filter(|placed| placed.part == part && placed.slot == slot && is_other(placed.id));
        let written: HashSet<&str> =
            written.filter(|placed| placed.is_kafka_key()).map(|placed| placed.key.as_str()).collect();
        let unwritten = of_layer(model, &slot)
            .into_iter()
            .filter(|offer| offer.key.as_deref().is_none_or(|key| !written.contains(key)));
        offers.extend(
            unwritten.filter_map(|offer| Some(Offer { name: names::strip(&offer.name, rest)?.1.to_owned(), ..offer })),
        );
    }
    let below = layers
        .iter()
        .flat_map(|(_, layers)| *layers)
        .filter_map(|layer| way_into(layer, detect::without_profile(&path)));
    offers.extend(below.filter(|_| opening.is_empty()).map(Offer::block));

    let in_yaml = is_yaml(source);
    let is_typed_layer = locate(&layers, &path).is_some_and(|(slot, _)| slot.layer.spelling == Spelling::Typed);
    for offer in offers.iter_mut().filter(|offer| in_yaml && is_typed_layer && !offer.name.starts_with("properties.")) {
        // In YAML, Boot's own keys are written a level at a time.
        if let Some((block, _)) = offer.name.split_once('.') {
            *offer = Offer::block(block);
        }
    }
    let mut seen = HashSet::new();
    offers.retain(|offer| !offer.name.is_empty() && seen.insert(offer.name.clone()));
    offers.sort_by_cached_key(|offer| {
        (
            FIRST.iter().position(|first| offer.key.as_deref() == Some(first)).unwrap_or(FIRST.len()),
            offer.name.starts_with("properties."),
            offer.name.clone(),
        )
    });
    let complete = |offer: Offer| {
        let label = format!("{lead}{}", offer.name);
        let ending = match offer.key {
            Some(_) => caret.separator,
            None if in_yaml => caret.separator.trim_end(),
            None => ".",
        };
        let insert = if opening.is_empty() {
            format!("{label}{ending}")
        } else {
            format!("{opening}{}{closing}{ending}", offer.name)
        };
        let label = if opening.is_empty() { label } else { offer.name };
        Completion {
            label,
            span: caret.word,
            insert,
            detail: offer.detail,
            documentation: offer.documentation,
            is_key: true,
        }
    };
    offers.into_iter().map(complete).collect()
}

/// The next name on the way from `path` to a layer, unless that is one the user chooses.
fn way_into(layer: &Layer, path: &str) -> Option<&'static str> {
    let mut pattern = layer.prefix.split_terminator('.');
    let is_on_the_way = names::segments(path)
        .all(|segment| pattern.next().is_some_and(|wanted| wanted == "*" || names::same_letters(wanted, segment.text)));
    pattern.next().filter(|next| is_on_the_way && *next != "*")
}

fn of_layer(model: &Model, slot: &Slot) -> Vec<Offer> {
    let (layer, library, version) = (slot.layer, model.dialect.library(), version(model));
    let detail = |default: Option<&str>| {
        default.filter(|default| !default.is_empty()).map(|default| format!("default {default}")).unwrap_or_default()
    };
    let native = |prefix: &str, roles| {
        let current = library.keys().iter().filter_map(move |key| Some((key, definition(key, roles, version)?)));
        // librdkafka has that name for share consumers alone.
        let current = current.filter(|(key, _)| library == Library::Java || key.name != keys::RECORDS);
        let useful = current.filter(|(_, definition)| !definition.internal && !definition.deprecated);
        let offer = |(key, definition): (&'static Key, &Definition)| {
            let name = format!("{prefix}{}", key.name);
            Offer {
                key: Some(name.clone()),
                name,
                detail: detail(definition.default),
                documentation: key.page(definition.role),
            }
        };
        useful.map(offer).collect::<Vec<Offer>>()
    };
    let option = |option: &'static FrameworkOption| Offer {
        name: option.name.to_owned(),
        key: Some(option.name.to_owned()),
        detail: detail(option.default),
        documentation: option.page,
    };
    let mut offers: Vec<Offer> = layer.options.iter().map(option).collect();
    match layer.spelling {
        Spelling::Closed | Spelling::Own => {}
        Spelling::Typed => {
            let typed = of_boot(model, layer);
            // The keys that Boot has no name for are the ones that people get wrong.
            let has_map = layer.typed_keys().any(|(name, _)| name == "properties") && layer.roles.len() == 1;
            let untyped = native("", layer.roles)
                .into_iter()
                .filter(|offer| has_map && typed.iter().all(|known| known.key != offer.key));
            offers.extend(
                untyped.map(|offer| Offer { name: format!("properties.{}", offer.name), ..offer }).collect::<Vec<_>>(),
            );
            offers.extend(typed);
        }
        _ => {
            offers.extend(native("", layer.roles));
            offers.extend(streams::prefixes(layer).flat_map(|(prefix, roles)| native(prefix, roles)));
        }
    }
    offers
}

fn of_boot(model: &Model, layer: &Layer) -> Vec<Offer> {
    let boot = model.boot();
    let bound = layer.typed_keys().filter(|(_, key)| match boot {
        Some(boot) => key.since.is_none_or(|since| since <= boot) && key.until.is_none_or(|until| boot <= until),
        None => key.until.is_none(),
    });
    let offer = |(name, key): (&str, &'static SpringKey)| {
        let kafka = key.kafka.and_then(|name| model.dialect.library().key(name));
        let role = layer.roles[0];
        Offer {
            name: name.to_owned(),
            key: Some(key.kafka.unwrap_or(name).to_owned()).filter(|_| key.kind != SpringKind::Map),
            detail: key.kafka.unwrap_or_default().to_owned(),
            documentation: kafka.map_or(key.page, |kafka| kafka.page(role)),
        }
    };
    bound.map(offer).collect()
}
