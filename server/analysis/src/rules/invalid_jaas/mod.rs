mod grammar;

use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity,
    finding::Draft,
    fix::Intent,
    resolve::{At, Client, Model, placeholder},
};
use grammar::Fault;
use kafka_config_catalog::Library;
use kafka_config_syntax::{Change, Span, Syntax};

pub(super) static RULE: Definition = Definition {
    name: "invalid-jaas",
    severity: Severity::Error,
    summary: "The SASL login is written in a way that stops the client from starting.",
    page: "\
`sasl.jaas.config` holds exactly one login module: its class, a control flag, options as `name=\"value\"`, and a \
closing semicolon. A value needs quotes unless it is one plain word.

```properties
security.protocol=SASL_SSL
sasl.mechanism=PLAIN
sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"app\"
```

With no `sasl.mechanism` the client uses Kerberos, which fails beside a PLAIN, SCRAM or OAuth module. Nothing is \
judged unless `security.protocol` is a SASL one, and a missing login is never a finding: code or the JVM can supply \
it. Messages never quote the value.

**Fixes.** Add the semicolon, or the mechanism that the module is for.",
    checks: &[Check::Settings(login), Check::Version(mechanism)],
};

const JAAS: &str = "sasl.jaas.config";
const MECHANISM: &str = "sasl.mechanism";

fn uses_sasl(at: At<'_>) -> bool {
    at.client.library == Library::Java
        && ["SASL_SSL", "SASL_PLAINTEXT"].iter().any(|sasl| at.is("security.protocol", sasl))
}

fn login(model: &Model, client: &Client) -> Vec<Draft> {
    let now = client.now();
    let text = now.text(JAAS).filter(|_| now.definition(JAAS).is_some() && uses_sasl(now));
    let draft = text.and_then(|text| {
        let fault = grammar::module(text).err()?;
        let is_unfinished = fault != Fault::NoSemicolon && placeholder::is_blank_to_fill(text);
        let draft =
            Draft::about(client, &[JAAS], format!("{JAAS} {}, so the client will not start.", fault.in_words()));
        (!is_unfinished).then(|| draft.with(semicolon(model, client).filter(|_| fault == Fault::NoSemicolon)))
    });
    draft.into_iter().collect()
}

/// Inserts the one character, so that the secret itself is never rewritten.
fn semicolon(model: &Model, client: &Client) -> Option<Fix> {
    let setting = client.setting(JAAS)?;
    let id = setting.via.or(setting.placed().map(|placed| model.placed[placed].id))?;
    let (document, span) = (&model.unit.files[id.file].document, model.unit.scalar(id)?.span);
    let raw = document.text()[span.start..span.end].trim_end();
    let is_quoted = document.syntax() == Syntax::Yaml && raw.starts_with(['"', '\'']);
    let end = span.start + raw.len() - usize::from(is_quoted);
    let change = Change::Splice { span: Span::new(end, end), text: ";".to_owned() };
    Some(Fix::new(FixKind::Safe, "Add the closing semicolon", [Intent::Edit { file: id.file, change }]))
}

fn mechanism(at: At<'_>) -> Option<Draft> {
    let client = Some(at.client).filter(|_| at.definition(MECHANISM).is_some() && uses_sasl(at))?;
    if client.is_written(MECHANISM) {
        let message = || format!("{MECHANISM} must not be empty under SASL, or the client will not start.");
        return at.text(MECHANISM)?.is_empty().then(|| Draft::about(client, &[MECHANISM], message()));
    }
    let text = at
        .text(JAAS)
        .filter(|text| !client.is_written("sasl.kerberos.service.name") && !text.contains("serviceName"))?;
    let meant = match grammar::module(text).ok()?.strip_prefix("org.apache.kafka.common.security.")? {
        "plain.PlainLoginModule" => Some("PLAIN"),
        "oauthbearer.OAuthBearerLoginModule" => Some("OAUTHBEARER"),
        "scram.ScramLoginModule" => None,
        _ => return None,
    };
    let message = format!(
        "{MECHANISM} is not set, so the client tries Kerberos with this login module and will not start.\nSet it to \
         {}.",
        meant.unwrap_or("SCRAM-SHA-256 or SCRAM-SHA-512"),
    );
    let fix = meant.filter(|_| client.can_set(MECHANISM)).map(|meant| Fix::set(MECHANISM, meant));
    Some(Draft::about(client, &["security.protocol", JAAS], message).with(fix).unless_supplied(client))
}
