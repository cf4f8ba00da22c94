//! What stops the framework before any client is made.

use super::{hint, with_source};
use crate::{
    dialects::{Dialect, layer::Spelling},
    finding::{Draft, versions},
    fix::mend,
    names,
    resolve::{
        Binding, Expression, Model, Placed, Refusal, Setting, SwitchKind,
        placeholder::{Failure, MAX_EXPANDED_BYTES, MAX_EXPANSIONS},
    },
};
use kafka_config_catalog::{SpringKind, Version, Written};

pub fn values(model: &Model) -> Vec<Draft> {
    let blocks = model.tables.iter().flat_map(|table| table.slots.values());
    let settings = blocks.flat_map(|block| block.settings.values().chain(block.options.values()));
    settings.filter_map(|setting| value(model, setting)).collect()
}

fn value(model: &Model, setting: &Setting) -> Option<Draft> {
    let (refusal, placed) = (setting.refusal.as_ref()?, &model.placed[setting.placed()?]);
    let (location, reader) = (setting.location.clone()?, model.dialect.reader());
    let expected = match refusal {
        Refusal::Framework(expected) => expected,
        Refusal::Placeholder(Failure::Cycle) => {
            return Some(Draft::at(
                location,
                format!("This placeholder leads back to itself, so {reader} will not start."),
            ));
        }
        Refusal::Placeholder(_) => {
            let limits = format!("{MAX_EXPANSIONS} placeholders or {MAX_EXPANDED_BYTES} bytes");
            return Some(
                Draft::at(location, "This value was not checked.")
                    .uncertain(&format!("It expands to more than the limit of {limits}.")),
            );
        }
        Refusal::Client => return None,
    };
    let (kind, since) = match placed.binding {
        Binding::Typed(key) => (key.kind, key.since),
        Binding::Option(option) => (option.kind, None),
        _ => return None,
    };
    let has_blank = setting.text.ends_with([' ', '\t']) && kind.convert(setting.text.trim(), Written::Text).is_ok();
    let cause = if has_blank { "\nThe blank after it is part of the value." } else { hint(&setting.text) };
    let draft = Draft::at(location, format!("This must be {expected}, or {reader} will not start.{cause}"));
    let choices = match kind {
        SpringKind::Enum(constants) => constants,
        SpringKind::Boolean => &["true", "false"],
        _ => &[],
    };
    let accepts = |value: &str| kind.convert(value, Written::Text).is_ok();
    let reading = mend::reading(&setting.text, &placed.key, choices, accepts).filter(|_| kind != SpringKind::Map);
    let draft = with_source(model, setting, draft).with(reading.and_then(|reading| mend::fix(model, setting, reading)));
    Some(match since.filter(|_| model.boot().is_none()) {
        Some(since) => draft.uncertain(&versions::holds_for(&format!("Spring Boot {since} and later"), "boot")),
        None => draft,
    })
}

/// Boot took an empty map from 4.0.
const EMPTY_MAP_SINCE: Version = Version::new(4, 0);

/// A block with a value, or with nothing at all, where Boot wants keys.
pub fn blocks(model: &Model) -> Vec<Draft> {
    let judge = |placed: &Placed| {
        let layer = placed.slot.layer;
        let is_boots = model.dialect == Dialect::Spring
            && layer.prefix.starts_with("spring.kafka.")
            && placed.slot.binder.is_empty();
        let text = &model.unit.scalar(placed.id).filter(|_| is_boots && matches!(placed.binding, Binding::Block))?.text;
        let is_child = |path: &str| names::strip(path, layer.prefix).is_some_and(|(_, rest)| !rest.is_empty());
        let is_template = model.unit.scalar(placed.id)?.kind == kafka_config_syntax::ScalarKind::Template;
        if is_template || model.unit.entries().any(|(_, entry)| is_child(&entry.path)) {
            return None;
        }
        let fault = if text.is_empty() { "has nothing under it" } else { "has a value, where it needs keys under it" };
        let advice = if text.is_empty() { "Remove it, or give it a key." } else { "In YAML, write each as key: value" };
        let draft = Draft::at(
            model.unit.key_location(placed.id),
            format!("{} {fault}, so Spring will not start.\n{advice}", layer.prefix),
        );
        match model.boot() {
            _ if layer.spelling != Spelling::Map || !text.is_empty() => Some(draft),
            Some(boot) => (boot < EMPTY_MAP_SINCE).then_some(draft),
            None => Some(draft.uncertain(&versions::holds_for("Spring Boot before 4.0", "boot"))),
        }
    };
    model.placed.iter().filter_map(judge).collect()
}

pub fn profile_expressions(model: &Model) -> Vec<Draft> {
    let switches = model.parts.all.iter().flat_map(|part| &part.switches).filter(|_| !model.placed.is_empty());
    let malformed =
        switches.filter(|switch| switch.kind == SwitchKind::OnProfile && Expression::parse(&switch.text).is_none());
    let message = "This is not a profile expression, so Spring will not start. Mixing & and | needs parentheses.";
    malformed.map(|switch| Draft::at(model.unit.value_location(switch.id), message)).collect()
}
