use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity, dialects::Dialect, finding::Draft, fix::Intent, resolve::Model,
    settings::directive::Directive,
};
use kafka_config_syntax::{Change, Span};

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
and merges two profiles. Put ours below the document's first key.

**Fixes.** Add the unit, or move the comment.",
    checks: &[Check::Files(check)],
};

const CANCELS: &str = "This comment cancels the #--- beside it, so Spring reads two documents as one.\n\
                       Move it below the first key of its document.";

fn check(model: &Model) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for directive in model.directives.iter().filter(|_| !model.placed.is_empty()) {
        let at = |span| model.unit.location(directive.file, span);
        let text = model.unit.files[directive.file].document.text();
        for (span, problem) in &directive.problems {
            let has_no_unit = problem.contains("needs a unit") && !text[span.start..span.end].contains('/');
            let add = |unit: &str| {
                splices(
                    directive,
                    FixKind::Manual,
                    &format!("Add the unit {unit}"),
                    [(Span::new(span.end, span.end), unit)],
                )
            };
            drafts.push(Draft::at(at(*span), problem).with(["ms", "s"].into_iter().filter(|_| has_no_unit).map(add)));
        }
        if let Some(separator) = directive.comment.cancels.filter(|_| model.dialect == Dialect::Spring) {
            let mut draft = Draft::at(at(directive.comment.span), CANCELS).with(away_from(model, directive, separator));
            draft.related.push((at(separator), "This is now an ordinary comment".to_owned()));
            drafts.push(draft);
        }
    }
    drafts
}

/// Above a separator, a blank line is enough. Below one, the comment changes places with the first entry.
fn away_from(model: &Model, directive: &Directive, separator: Span) -> Option<Fix> {
    let (document, comment) = (&model.unit.files[directive.file].document, directive.comment.span);
    let (text, title) = (document.text(), "Move the comment away from the separator");
    let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| text[comment.end..].starts_with(end))?;
    if comment.start < separator.start {
        return Some(splices(directive, FixKind::Unsafe, title, [(Span::new(comment.end, comment.end), line_end)]));
    }
    let after = document.entries()[directive.entry?].span.end;
    let moved = format!("{line_end}{}", &text[comment.start..comment.end]);
    let steps =
        [(Span::new(after, after), moved.as_str()), (Span::new(comment.start, comment.end + line_end.len()), "")];
    Some(splices(directive, FixKind::Unsafe, title, steps))
}

fn splices<const N: usize>(directive: &Directive, kind: FixKind, title: &str, steps: [(Span, &str); N]) -> Fix {
    let intent = |(span, text): (Span, &str)| Intent::Edit {
        file: directive.file,
        change: Change::Splice { span, text: text.to_owned() },
    };
    Fix::new(kind, title, steps.map(intent))
}
