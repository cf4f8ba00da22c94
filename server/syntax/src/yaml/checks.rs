//! Errors that depend on entries far apart.

use rustc_hash::FxHashMap;

use super::faults;
use super::layout::{Origin, name_of};
use crate::limits::MAX_FAULTS;
use crate::parsed::{MarkKind, Parsed};
use crate::{Document, ErrorKind, SyntaxError};

pub(crate) enum Mappings {
    All,
    /// Sorted entries, with `None` for the documents themselves.
    Only(Vec<Option<usize>>),
}

impl Mappings {
    fn has(&self, mapping: Option<usize>) -> bool {
        match self {
            Mappings::All => true,
            Mappings::Only(mappings) => mappings.binary_search(&mapping).is_ok(),
        }
    }
}

pub(crate) fn duplicates(document: &Document, among: &Mappings) -> Vec<SyntaxError> {
    let expected_keys = match among {
        Mappings::Only(mappings) if mappings.is_empty() => return Vec::new(),
        Mappings::Only(_) => 0,
        Mappings::All => usize::MAX,
    };
    let Parsed { entries, layouts, marks, .. } = &document.parsed;
    let directives: Vec<usize> =
        marks.iter().filter(|mark| mark.kind == MarkKind::Directive).map(|mark| mark.span.start).collect();
    // The two sides of a template's `else` never meet.
    let branch = |index: usize| directives.partition_point(|&at| at < entries[index].key.start);
    let mut errors = Vec::new();
    for section in document.sections() {
        let mut seen =
            FxHashMap::with_capacity_and_hasher(section.entries.len().min(expected_keys), Default::default());
        for index in section.entries.clone().filter(|&index| among.has(entries[index].parent)) {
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
    let mut markers = parsed.marks.iter().filter(|mark| mark.kind.is_document_marker()).peekable();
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
