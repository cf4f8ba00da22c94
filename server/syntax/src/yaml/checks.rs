//! Errors that depend on entries far apart.

use rustc_hash::FxHashMap;

use super::faults;
use super::layout::{Origin, name_of};
use crate::limits::MAX_FAULTS;
use crate::parsed::{MarkKind, Parsed};
use crate::{Document, ErrorKind, SyntaxError};

pub(crate) fn duplicates(document: &Document) -> Vec<SyntaxError> {
    let Parsed { entries, layouts, marks, .. } = &document.parsed;
    let directives: Vec<usize> =
        marks.iter().filter(|mark| mark.kind == MarkKind::Directive).map(|mark| mark.span.start).collect();
    // The two sides of a template's `else` never meet.
    let branch = |index: usize| directives.partition_point(|&at| at < entries[index].key.start);
    let mut errors = Vec::new();
    for section in document.sections() {
        let mut seen = FxHashMap::with_capacity_and_hasher(section.entries.len(), Default::default());
        for index in section.entries.clone() {
            let layout = &layouts[index];
            if layout.item.is_some() || layout.merged || layout.origin == Origin::Copied {
                continue;
            }
            let earlier = seen.insert((entries[index].parent, name_of(entries, index)), index);
            if let Some(earlier) = earlier.filter(|&earlier| branch(earlier) == branch(index)) {
                let message = faults::duplicate(document.line_of(entries[earlier].key.start));
                errors.push(SyntaxError { span: entries[index].key, message, kind: ErrorKind::DuplicateKey });
                if errors.len() > MAX_FAULTS {
                    return errors;
                }
            }
        }
    }
    errors
}

/// Entries that follow `...` with no `---` between.
pub(crate) fn entries_after_end(parsed: &Parsed) -> Vec<SyntaxError> {
    let is_marker = |kind| matches!(kind, MarkKind::DocumentStart | MarkKind::DocumentEnd);
    let mut markers = parsed.marks.iter().filter(|mark| is_marker(mark.kind)).peekable();
    let mut errors = Vec::new();
    while let Some(marker) = markers.next() {
        if marker.kind == MarkKind::DocumentEnd {
            let next = parsed.entries.partition_point(|entry| entry.position() < marker.span.start);
            let limit = markers.peek().map_or(usize::MAX, |next| next.span.start);
            if let Some(entry) = parsed.entries.get(next).filter(|entry| entry.position() < limit) {
                errors.push(SyntaxError::malformed(entry.key, faults::AFTER_END));
            }
        }
    }
    errors
}
