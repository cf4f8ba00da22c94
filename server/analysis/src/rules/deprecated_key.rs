use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity,
    finding::Draft,
    fix::Intent,
    resolve::{Binding, Model, Placed},
};
use kafka_config_catalog::SpringKey;
use kafka_config_syntax::Change;

pub(super) static RULE: Definition = Definition {
    name: "deprecated-key",
    severity: Severity::Info,
    summary: "The key works in this version, but is on its way out.",
    page: "\
```properties
application.id=totals
cache.max.bytes.buffering=0
```

The key's own page, in the hover or from `explain KEY`, says what takes its place. Once a version has removed it, it \
becomes an `ignored-key`.

**Fix.** Where Spring Boot names a replacement, move the value there.",
    checks: &[Check::Files(check)],
};

fn check(model: &Model) -> Vec<Draft> {
    let judge = |placed: &Placed| match placed.binding {
        Binding::Typed(key) => of_spring(model, placed, key),
        Binding::Kafka => of_library(model, placed),
        _ => None,
    };
    model.placed.iter().filter_map(judge).collect()
}

fn of_library(model: &Model, placed: &Placed) -> Option<Draft> {
    let (client, (name, roles)) = (model.clients.first()?, placed.subject());
    let key = client.library.key(name)?;
    let mut definitions = roles.iter().filter_map(|role| key.definition(*role, client.version)).peekable();
    let is_deprecated = definitions.peek().is_some() && definitions.all(|definition| definition.deprecated);
    let since =
        key.definitions.iter().filter(|definition| definition.deprecated).map(|definition| definition.since).min();
    let message =
        format!("{name} is deprecated in {} {} and later.", client.library_name(), since.filter(|_| is_deprecated)?);
    Some(Draft::at(model.unit.key_location(placed.id), message))
}

fn of_spring(model: &Model, placed: &Placed, key: &SpringKey) -> Option<Draft> {
    let since = key.deprecated_since.filter(|since| model.boot().is_none_or(|boot| boot >= *since))?;
    let until = key.until.map(|until| format!(", and ignores it after {until}")).unwrap_or_default();
    let replacement = key.replacement.map(|replacement| format!(" Use {replacement}")).unwrap_or_default();
    let message = format!("Spring Boot deprecates this key from {since}{until}.{replacement}");
    // With no known version, the replacement may not exist yet.
    let fix = key.replacement.filter(|_| model.boot().is_some() && !model.is_read(placed.id)).map(|replacement| {
        let path = replacement.split('.').map(str::to_owned).collect();
        let change = Change::Move { entry: placed.id.entry, path, value: None };
        Fix::new(FixKind::Unsafe, format!("Move it to {replacement}"), [Intent::Edit { file: placed.id.file, change }])
    });
    Some(Draft::at(model.unit.key_location(placed.id), message).with(fix.filter(|_| placed.slot.binder.is_empty())))
}
