use super::{Check, Definition};
use crate::{Severity, dialects::Dialect, finding::Draft, resolve::Model};

pub(super) static RULE: Definition = Definition {
    name: "invalid-directive",
    severity: Severity::Error,
    summary: "A kafka-config comment cannot be read, or cancels a document separator.",
    page: "\
```properties
# kafka-config: p99=1200
max.poll.records=100
```

Each setting is `name=value`, and a time needs its unit. A setting that cannot be read does not count, so the budget \
would go unchecked.

In Spring's .properties files, a comment directly above `#---`, or between it and the next key, cancels the separator \
and merges two profiles. Put ours below the document's first key.",
    checks: &[Check::Files(check)],
};

const CANCELS: &str = "This comment cancels the #--- beside it, so Spring reads two documents as one.\n\
                       Move it below the first key of its document.";

fn check(model: &Model) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for directive in model.directives.iter().filter(|_| !model.placed.is_empty()) {
        let at = |span| model.unit.location(directive.file, span);
        drafts.extend(directive.problems.iter().map(|(span, problem)| Draft::at(at(*span), problem)));
        if let Some(separator) = directive.comment.cancels.filter(|_| model.dialect == Dialect::Spring) {
            let mut draft = Draft::at(at(directive.comment.span), CANCELS);
            draft.related.push((at(separator), "This is now an ordinary comment".to_owned()));
            drafts.push(draft);
        }
    }
    drafts
}
