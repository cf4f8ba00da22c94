//! What stops the framework before any client is made.

use super::hint;
use crate::{
    dialects::{Dialect, layer::Spelling},
    finding::{Draft, versions},
    fix::mend,
    layout::Tier,
    location::EntryId,
    names,
    resolve::{
        Binding, Expression, Model, Part, Placed, Refusal, Setting, Switch, SwitchKind,
        placeholder::{Failure, MAX_EXPANDED_BYTES, MAX_EXPANSIONS},
    },
};
use kafka_config_catalog::{SpringKind, Version, Written};
use kafka_config_syntax::ScalarKind;
use std::collections::HashMap;

pub fn values(model: &Model) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for (view, table) in model.tables.iter().enumerate() {
        let settings = table.slots.values().flat_map(|block| block.settings.values().chain(block.options.values()));
        drafts.extend(settings.filter_map(|setting| Some(value(model, setting)?.in_views([view]))));
    }
    drafts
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
    let mut draft = Draft::at(location, format!("This must be {expected}, or {reader} will not start.{cause}"));
    let choices = match kind {
        SpringKind::Enum(constants) => constants,
        SpringKind::Boolean => &["true", "false"],
        _ => &[],
    };
    let accepts = |value: &str| kind.convert(value, Written::Text).is_ok();
    let reading = mend::reading(&setting.text, &placed.key, choices, accepts).filter(|_| kind != SpringKind::Map);
    draft.related.extend(setting.via_location.clone().map(|source| (source, "It takes this value".to_owned())));
    let draft = draft.with(reading.and_then(|reading| mend::fix(model, setting, reading)));
    Some(match since.filter(|_| model.boot().is_none()) {
        Some(since) => draft.uncertain(&versions::holds_for(&format!("Spring Boot {since} and later"), "boot")),
        None => draft,
    })
}

/// Boot took an empty map from 4.0.
const EMPTY_MAP_SINCE: Version = Version::new(4, 0);

/// A block with a value, or with nothing at all, where Boot wants keys.
pub fn blocks(model: &Model) -> Vec<Draft> {
    let mut children_of: HashMap<&str, Vec<EntryId>> = HashMap::new();
    let judge = |placed: &Placed| {
        let layer = placed.slot.layer;
        let is_boots = model.dialect == Dialect::Spring
            && layer.prefix.starts_with("spring.kafka.")
            && placed.slot.binder.is_empty();
        let text = &model.unit.scalar(placed.id).filter(|_| is_boots && matches!(placed.binding, Binding::Block))?.text;
        let is_child = |path: &str| names::strip(path, layer.prefix).is_some_and(|(_, rest)| !rest.is_empty());
        let children = children_of.entry(layer.prefix).or_insert_with(|| {
            model.unit.entries().filter(|(_, entry)| is_child(&entry.path)).map(|(id, _)| id).collect()
        });
        let is_loaded = |view: &usize, id: EntryId| model.tables[*view].rank(model, id).is_some();
        let is_bare =
            |view: &usize| is_loaded(view, placed.id) && !children.iter().any(|child| is_loaded(view, *child));
        let views: Vec<usize> = (0..model.views.len()).filter(is_bare).collect();
        if views.is_empty() || model.unit.scalar(placed.id)?.kind == ScalarKind::Template {
            return None;
        }
        let fault = if text.is_empty() { "has nothing under it" } else { "has a value, where it needs keys under it" };
        let advice = if text.is_empty() { "Remove it, or give it a key." } else { "In YAML, write each as key: value" };
        let draft = Draft::at(
            model.unit.key_location(placed.id),
            format!("{} {fault}, so Spring will not start.\n{advice}", layer.prefix),
        );
        let draft = draft.in_views(views);
        match model.boot() {
            _ if layer.spelling != Spelling::Map || !text.is_empty() => Some(draft),
            Some(boot) => (boot < EMPTY_MAP_SINCE).then_some(draft),
            None => Some(draft.uncertain(&versions::holds_for("Spring Boot before 4.0", "boot"))),
        }
    };
    model.placed.iter().filter_map(judge).collect()
}

/// Older ones have a legacy mode that takes more.
const STRICT_PROFILES_SINCE: Version = Version::new(3, 0);

pub fn profiles(model: &Model) -> Vec<Draft> {
    let is_strict = model.boot().is_some_and(|boot| boot >= STRICT_PROFILES_SINCE);
    let fault = |part: &Part, switch: &Switch| match switch.kind {
        SwitchKind::OnProfile if Expression::parse(&switch.text).is_none() => {
            Some("This is not a profile expression (mixing & and | needs parentheses)")
        }
        _ if !is_strict || part.tier == Tier::Bootstrap => None,
        SwitchKind::Legacy => Some("Since Boot 3 this key is spring.config.activate.on-profile"),
        SwitchKind::Active | SwitchKind::Include | SwitchKind::Default if part.file_profile.is_some() => {
            Some("A profile's own file cannot switch profiles on")
        }
        _ => None,
    };
    let parts = model.parts.all.iter().filter(|_| model.dialect == Dialect::Spring && !model.placed.is_empty());
    let switches = parts.flat_map(|part| part.switches.iter().map(move |switch| (part, switch)));
    let draft = |(part, switch): (&Part, &Switch)| {
        let message = format!("{}, so Spring will not start.", fault(part, switch)?);
        Some(Draft::at(model.unit.value_location(switch.id), message))
    };
    switches.filter_map(draft).collect()
}
