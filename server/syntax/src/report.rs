//! The sections and errors that only the file as a whole decides.

use crate::limits::{Limit, MAX_FAULTS};
use crate::parsed::{MarkKind, Parsed};
use crate::{Entry, ErrorKind, Section, Span, Syntax, SyntaxError};

const CONFLICT: &str = "This file has Git conflict markers (<<<<<<<, =======, >>>>>>>). \
    Resolve the conflict and remove them.";

/// Cuts the text at each separator. One with no entry before it only opens the first section.
pub(crate) fn sections(entries: &[Entry], separators: &[Span], length: usize) -> Vec<Section> {
    let mut sections = Vec::new();
    let (mut start, mut first) = (0, 0);
    for separator in separators {
        let next = entries.partition_point(|entry| entry.position() < separator.start);
        if next > 0 {
            sections.push(Section { span: Span::new(start, separator.start), entries: first..next });
            (start, first) = (separator.start, next);
        }
    }
    sections.push(Section { span: Span::new(start, length), entries: first..entries.len() });
    sections
}

/// Joins the parser's faults with `others`. A conflict explains every other fault, so it stands alone.
pub(crate) fn errors(syntax: Syntax, parsed: &Parsed, others: Vec<SyntaxError>) -> Vec<SyntaxError> {
    let first = |kind| parsed.marks.iter().find(|mark| mark.kind == kind);
    // In .properties, a row of equals signs is legal on its own.
    let divider = first(MarkKind::ConflictDivider).filter(|_| syntax == Syntax::Yaml);
    let (mut limits, mut errors): (Vec<_>, Vec<_>) =
        parsed.faults.iter().cloned().partition(|fault| fault.kind == ErrorKind::Limit);
    match first(MarkKind::ConflictEdge).or(divider) {
        Some(marker) => errors = vec![SyntaxError::malformed(marker.span, CONFLICT)],
        None => errors.extend(others),
    }
    errors.sort_by_key(|error| error.span.start);
    if errors.len() > MAX_FAULTS {
        if limits.is_empty() {
            limits.push(Limit::Faults.passed_at(errors[MAX_FAULTS].span));
        }
        errors.truncate(MAX_FAULTS);
    }
    errors.extend(limits);
    errors
}
