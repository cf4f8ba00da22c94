use super::{Check, Definition};
use crate::{
    MAX_IMPORT_DEPTH, Severity,
    dialects::{Dialect, own_prefix},
    finding::Draft,
    layout::is_application_file,
    resolve::{MAX_VALUES, Model},
};
use kafka_config_syntax::{ErrorKind, SyntaxError};

pub(super) static RULE: Definition = Definition {
    name: "syntax-error",
    severity: Severity::Error,
    summary: "A file that configures Kafka cannot be read as it stands.",
    page: "\
```yaml
spring.kafka:
  bootstrap-servers: localhost:9092
   client-id: billing
```

The rest of the file is still checked. Build tokens such as `@version@` and `{{ port }}` are unknown values, not \
errors. A repeated YAML key is an error only where Spring reads the file. A file that passes one of our limits gets this \
finding too, with the limit's name.",
    checks: &[Check::Files(check)],
};

fn check(model: &Model) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for (index, file) in model.unit.files.iter().enumerate().filter(|(_, file)| !file.document.errors().is_empty()) {
        let placed = || model.placed.iter().filter(|placed| placed.id.file == index);
        let is_springs = model.dialect == Dialect::Spring
            && (is_application_file(&file.path) || placed().any(|placed| !placed.slot.layer.is(&own_prefix::LAYER)));
        let configures_kafka = placed().next().is_some();
        // Past a limit there may be no entries to tell by.
        let may_configure = model.dialect != Dialect::Foreign
            && ["kafka", "max.poll"].iter().any(|word| file.document.text().contains(word));
        let counts = |error: &&SyntaxError| match error.kind {
            ErrorKind::Malformed => configures_kafka,
            ErrorKind::DuplicateKey => configures_kafka && is_springs,
            ErrorKind::Limit => configures_kafka || may_configure,
        };
        let errors = file.document.errors().iter().filter(counts);
        drafts.extend(errors.map(|error| Draft::at(model.unit.location(index, error.span), &error.message)));
    }
    let too_deep = format!("Imports are nested deeper than the limit of {MAX_IMPORT_DEPTH}, so this one was not read.");
    drafts.extend(model.unit.too_deep.map(|id| Draft::at(model.unit.value_location(id), too_deep)));
    if model.is_too_large {
        let limit = format!(
            "All profiles and clients together have more than the limit of {MAX_VALUES} values, so none was checked."
        );
        drafts.push(Draft::at(model.unit.key_location(model.placed[0].id), limit));
    }
    drafts
}
