//! Which of the users' declarations hold for which consumer.

use super::{Model, locate};
use crate::{
    Context, Override, Settings,
    dialects::{Dialect, layer::folded, own_prefix},
    layout::Unit,
    names,
    settings::directive::{Directive, neighbours},
};
use kafka_config_syntax::Document;
use std::{collections::HashSet, path::Path};

pub fn applies<'a>(rule: &Override, mut files: impl Iterator<Item = &'a Path>) -> bool {
    rule.paths.as_ref().is_none_or(|paths| files.any(|file| paths.iter().any(|path| **path == *file)))
}

pub fn of_unit(context: &Context, unit: &Unit, directives: &[Directive]) -> Settings {
    let mut settings = context.settings.clone();
    let overrides =
        context.overrides.iter().filter(|rule| rule.group.is_none() && applies(rule, unit.paths().map(AsRef::as_ref)));
    overrides.for_each(|rule| settings.overlay(&rule.settings));
    directives.iter().for_each(|directive| settings.overlay(&directive.settings));
    settings.overlay(&context.flags);
    settings
}

/// A comment speaks of its own file. A wider setting only settles what content leaves open: which library reads a plain
/// file.
pub fn dialect(declared: &Settings, detected: Dialect) -> Dialect {
    let is_plain = |dialect: Dialect| matches!(dialect, Dialect::Java | Dialect::Librdkafka | Dialect::Streams);
    match &declared.dialect {
        Some(chosen) if matches!(chosen.source, crate::Source::Comment(_)) => chosen.value,
        Some(chosen) if is_plain(chosen.value) && is_plain(detected) => chosen.value,
        Some(chosen) if chosen.value.is_framework() && detected.is_framework() => chosen.value,
        _ => detected,
    }
}

pub fn scope_to_consumers(model: &mut Model) {
    if model.directives.is_empty() {
        return;
    }
    let own = model.placed.iter().filter(|placed| placed.slot.layer.is(&own_prefix::LAYER));
    let blocks: HashSet<&str> = own.map(|placed| &*placed.slot.name).collect();
    let scope = |directive: &Directive| {
        let file = &model.unit.files[directive.file];
        let layers = model.dialect.layers(file);
        let consumer_of = |entry: usize| {
            let path = &*file.document.entries()[entry].path;
            let in_layer = locate(&layers, path)
                .filter(|(slot, _)| !slot.name.is_empty() && !slot.layer.prefix.contains(".binders."));
            let name = in_layer
                .map(|(slot, _)| slot.name.to_string())
                .or_else(|| names::ancestors(path).find(|start| blocks.contains(start)).map(str::to_owned));
            name.map(|name| folded(&name).collect::<String>())
        };
        let part = &model.parts.all[model.parts.at(&model.unit, directive.file, directive.comment.span.start)];
        enclosing_consumer(&file.document, directive, part.section, consumer_of)
    };
    let scopes: Vec<Option<String>> = model.directives.iter().map(scope).collect();
    for (directive, consumer) in model.directives.iter_mut().zip(scopes) {
        directive.consumer = consumer;
    }
}

fn enclosing_consumer(
    document: &Document,
    directive: &Directive,
    section: usize,
    consumer_of: impl Fn(usize) -> Option<String>,
) -> Option<String> {
    let (text, entries, comment) = (document.text(), document.entries(), directive.comment.span);
    let within = |entry: &usize| document.sections()[section].entries.contains(entry);
    let (previous, next) = neighbours(document, comment.start);
    let (previous, next) = (previous.filter(within)?, next.filter(within));
    if directive.comment.trailing {
        return consumer_of(previous);
    }
    let column = |offset: usize| offset - text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let indent = column(comment.start);
    if let Some(next) = next.filter(|next| column(entries[*next].key.start) >= indent) {
        let between = text.get(comment.end..entries[next].key.start).unwrap_or_default();
        let lines = document.line_of(entries[next].key.start).saturating_sub(document.line_of(comment.end));
        let is_directly_above = lines <= 1 + between.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).count();
        return consumer_of(next).filter(|name| is_directly_above || consumer_of(previous).as_ref() == Some(name));
    }
    let mut around = std::iter::successors(Some(previous), |entry| entries[*entry].parent);
    around.find(|entry| column(entries[*entry].key.start) < indent).and_then(consumer_of)
}
