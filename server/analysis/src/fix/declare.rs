//! Writing a setting of ours so that it holds for one client.

use super::{Planned, refuse, target::Planner};
use crate::{
    Source,
    resolve::Client,
    settings::directive::{Directive, MARKER},
};
use kafka_config_syntax::{Change, Refusal};

pub fn setting<'a>(
    planner: &Planner<'a>,
    client: &'a Client,
    name: &str,
    value: &str,
    beside: &str,
) -> Result<Planned, Refusal> {
    let model = planner.model;
    let part = planner.scope(client, beside).part;
    // A comment for this one consumer beats a general one in any document.
    let holds_here = |directive: &&Directive| {
        directive.consumer.is_some()
            || model.parts.at(&model.unit, directive.file, directive.comment.span.start) == part
    };
    let comment_of = |name: &str| match client.declared.source(name)? {
        Source::Comment(location) => {
            let directive = model.directive_at(model.unit.file_at(&location.path)?, location.span.start);
            Some((directive.filter(holds_here)?, location.span))
        }
        _ => None,
    };
    if client.declared.source(name) == Some(&Source::Flag) {
        return refuse(format!("--{name} would override the declaration that it needs."));
    }
    if let Some((directive, span)) = comment_of(name) {
        return Ok((directive.file, Change::Splice { span, text: value.to_owned() }));
    }
    if let Some((directive, _)) = comment_of("p99") {
        return Ok((directive.file, directive.appending(&format!("{name}={value}"))));
    }
    let (first, text) = (&model.placed[client.first], format!("{MARKER} {name}={value}"));
    let change = if first.part == part && !first.slot.name.is_empty() {
        Change::CommentAbove { entry: first.id.entry, text }
    } else {
        Change::CommentInSection { section: model.parts.all[part].section, text }
    };
    Ok((model.parts.all[part].file, change))
}
