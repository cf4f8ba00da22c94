//! `ignore` and `ignore-file` comments: honouring them, and writing one.

use crate::{Finding, Fix, FixKind, Location, Rule, fix::Intent, resolve::Model, settings::directive::MARKER};
use kafka_config_syntax::{Change, Span};
use std::{collections::HashMap, path::Path};

pub(super) struct Suppressions<'a>(HashMap<(&'a Path, Rule), Vec<Span>>);

impl<'a> Suppressions<'a> {
    pub fn new(model: &'a Model) -> Suppressions<'a> {
        let mut spans: HashMap<(&Path, Rule), Vec<Span>> = HashMap::new();
        for directive in &model.directives {
            let file = &model.unit.files[directive.file];
            for rule in &directive.ignored_in_file {
                spans.entry((&file.path, *rule)).or_default().push(Span::new(0, usize::MAX));
            }
            let entry = directive.entry.map(|entry| &file.document.entries()[entry]);
            // A value that comes by alias is written in its anchor, outside the entry.
            let value = entry.and_then(|entry| entry.scalar()).map(|value| value.span);
            let covered = [Some(directive.comment.span), entry.map(|entry| entry.span), value];
            for rule in &directive.ignored_here {
                spans.entry((&file.path, *rule)).or_default().extend(covered.into_iter().flatten());
            }
        }
        Suppressions(spans)
    }

    pub fn cover(&self, rule: Rule, location: &Location) -> bool {
        let spans = self.0.get(&(&*location.path, rule));
        spans.is_some_and(|spans| spans.iter().any(|span| span.touches(location.span.start)))
    }
}

/// None for a fault in the text itself, which is better mended than hidden.
pub fn fix(model: &Model, finding: &Finding) -> Option<Fix> {
    let (rule, offset) = (finding.rule.name(), finding.location.span.start);
    let file = model.unit.file_at(&finding.location.path).filter(|_| !finding.rule.is_about_text())?;
    let entries = model.unit.files[file].document.entries();
    let change = match model.directive_at(file, offset) {
        Some(directive) => directive.appending(&format!("ignore={rule}")),
        None => {
            let entry = entries.iter().rposition(|entry| entry.alias.is_none() && entry.span.touches(offset));
            let aliasing = || entries.iter().position(|entry| entry.key.touches(offset));
            Change::CommentAbove { entry: entry.or_else(aliasing)?, text: format!("{MARKER} ignore={rule}") }
        }
    };
    let mut fix = Fix::new(FixKind::Manual, format!("Ignore {rule} here"), [Intent::Edit { file, change }]);
    fix.mends = Some((finding.rule, finding.occurrences));
    Some(fix)
}
