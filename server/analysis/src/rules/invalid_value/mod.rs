mod beyond_type;
mod classes;
mod framework;

use super::{Check, Definition};
use crate::{
    Severity,
    finding::{Draft, versions},
    fix::mend,
    resolve::{At, Client, Model, Refusal, Setting},
};
use kafka_config_catalog::{Kind, Library};

pub(super) static RULE: Definition = Definition {
    name: "invalid-value",
    severity: Severity::Error,
    summary: "Kafka or the framework would refuse the value, and fail to start.",
    page: "\
Each value is read as the real library reads it, in your version.

```properties
max.poll.records=100 # small batches
max.poll.interval.ms=5m
```

In a .properties file `#` starts a comment only at the start of a line, and quotes are part of the value. Kafka takes \
no units, also not in Spring's `properties` maps; only Boot's own duration keys do. A placeholder's default is judged \
as written. A value that comes from somewhere we cannot see is never a finding.

**Fix.** Where the value has one sensible reading, write that: `300000` for `5m`, `earliest` for `EARLIEST`. These \
fixes are safe. A guess at a misspelt word is not.",
    checks: &[
        Check::Files(framework::values),
        Check::Files(framework::blocks),
        Check::Files(framework::profiles),
        Check::Settings(refused),
        Check::Version(beyond_type::negative_clock),
        Check::Version(beyond_type::instance_id),
        Check::Version(classes::assignors),
        Check::Client(classes::librdkafka_assignors),
        Check::Version(classes::partitioner),
        Check::Client(classes::misspelt),
        Check::Client(classes::serializers),
        Check::Settings(beyond_type::override_policy),
        Check::Client(beyond_type::container_counts),
        Check::Settings(beyond_type::container_blanks),
    ],
};

fn refused(model: &Model, client: &Client) -> Vec<Draft> {
    let judge = |(key, setting): (&String, &Setting)| match setting.refusal {
        Some(Refusal::Client) => versions::judge(client, |at| by_client(model, at, key, setting)),
        None if client.library == Library::Librdkafka => unknown_to_librdkafka(client, key),
        _ => None,
    };
    client.settings.iter().filter_map(judge).collect()
}

fn by_client(model: &Model, at: At<'_>, key: &str, setting: &Setting) -> Option<Draft> {
    let definition = at.definition(key)?;
    let expected = definition.parse(&setting.text).err()?;
    let written = setting.placed().and_then(|placed| model.unit.scalar(model.placed[placed].id));
    let shell_default =
        setting.text.strip_prefix('-').filter(|_| written.is_some_and(|written| written.text.contains(":-")));
    let accepts = |value: &str| definition.parse(value).is_ok();
    let reading = mend::reading(shell_default.unwrap_or(&setting.text), key, definition.choices(), accepts);
    let is_number = matches!(definition.kind, Kind::Short | Kind::Int | Kind::Long);
    let cause = match hint(&setting.text) {
        "" if shell_default.is_some() => "\nUnlike in a shell, the minus in :- is part of the default.",
        "" if setting.is_typed
            && is_number
            && written.is_some_and(|written| written.text.ends_with(char::is_alphabetic)) =>
        {
            "\nSpring Boot hands it on as a 32-bit number of milliseconds or bytes, and it does not fit."
        }
        "" if is_number && reading.is_some() && setting.text.trim_end().ends_with(char::is_alphabetic) => {
            "\nKafka takes no units."
        }
        cause => cause,
    };
    let message = format!("{key} must be {expected}, or the client will not start.{cause}");
    Some(Draft::about(at.client, &[key], message).with(reading.and_then(|reading| mend::fix(model, setting, reading))))
}

fn unknown_to_librdkafka(client: &Client, key: &str) -> Option<Draft> {
    let known = client.library.key(key).filter(|_| client.version_from.is_some())?;
    let is_lacking = known.definitions.iter().all(|other| known.definition(other.role, client.version).is_none());
    let message = || format!("librdkafka {} has no {key}, and refuses keys that it does not know.", client.version);
    is_lacking.then(|| Draft::about(client, &[key], message()))
}

/// The usual causes, which are hard to see.
fn hint(text: &str) -> &'static str {
    let bare = text.trim();
    if mend::split_comment(text).1.is_some() {
        "\nThe comment is part of the value here."
    } else if bare.starts_with(['"', '\'']) {
        "\nThe quotes are part of the value here."
    } else if bare.is_empty() {
        "\nAn empty value does not mean the default."
    } else if bare.contains(|character: char| character.is_whitespace() && !character.is_ascii()) {
        "\nIt holds a space that is not an ordinary one."
    } else {
        ""
    }
}
