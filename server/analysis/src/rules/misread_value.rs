use super::{Check, Definition};
use crate::{
    FixKind, Severity, State,
    finding::Draft,
    fix::mend,
    resolve::{Client, Model, Setting},
    secrets,
};
use kafka_config_catalog::{Kind, Library};
use kafka_config_syntax::{ScalarKind, Syntax};

pub(super) static RULE: Definition = Definition {
    name: "misread-value",
    severity: Severity::Warning,
    summary: "The value is accepted, but not as what it looks like.",
    page: "\
```properties
group.id=billing # the old group
```

- In a .properties file a comment after a value is part of it. This group's name holds the `#` and all that follows.
- librdkafka reads a number up to the first character that is no digit: `300s` and `300_000` both mean 300.
- YAML, as Spring reads it, takes `0300000` for octal and `5:00` for base 60: 98304 and 300.

**Fix.** Write what was meant. That changes the value in force, so the fix is unsafe.",
    checks: &[Check::Settings(check)],
};

fn check(model: &Model, client: &Client) -> Vec<Draft> {
    let written = client.settings.iter().filter(|(_, setting)| setting.state == State::Written && !setting.lenient);
    written.filter_map(|(key, setting)| judge(model, client, key, setting)).collect()
}

fn judge(model: &Model, client: &Client, key: &str, setting: &Setting) -> Option<Draft> {
    let id = setting.via.or(setting.placed().map(|placed| model.placed[placed].id))?;
    let (document, scalar) = (&model.unit.files[id.file].document, model.unit.scalar(id)?);
    let raw = document.text()[scalar.span.start..scalar.span.end].trim();
    let looks_odd =
        raw.contains('#') || raw.starts_with(|first: char| first.is_ascii_digit()) && raw != setting.value()?;
    let kind = client.library.key(key).filter(|_| looks_odd)?.definition(client.role, client.version)?.kind;
    let is_number = matches!(kind, Kind::Short | Kind::Int | Kind::Long);
    let (message, meant) = if is_number && client.library == Library::Librdkafka {
        let (meant, _) = mend::reading(raw, key, &[], |value| value.parse::<i64>().is_ok())?;
        let meant = meant.parse::<i64>().ok()?.to_string();
        (
            format!(
                "librdkafka reads this as {}: it takes no units or separators, and a leading 0 means octal.",
                setting.value()?
            ),
            Some(meant),
        )
    } else if is_number && scalar.kind == ScalarKind::Integer && raw.contains(':') {
        (format!("YAML reads this in base 60, as {}.", scalar.text), None)
    } else if is_number && scalar.kind == ScalarKind::Integer && raw.starts_with('0') {
        let meant = raw.replace('_', "").parse::<i64>().ok()?.to_string();
        (format!("YAML reads a number with a leading 0 as octal, so this is {}.", scalar.text), Some(meant))
    } else if kind == Kind::String && document.syntax() == Syntax::Properties && !secrets::is_secret_name(key) {
        let (before, _) = setting.text.split_once(" #").or(setting.text.split_once("\t#"))?;
        (
            format!("The comment is part of {key}: here # starts a comment only at the start of a line."),
            Some(before.trim().to_owned()),
        )
    } else {
        return None;
    };
    if meant.as_deref() == setting.value() {
        return None;
    }
    Some(
        Draft::about(client, &[key], message)
            .with(meant.and_then(|meant| mend::fix(model, setting, (meant, FixKind::Unsafe)))),
    )
}
