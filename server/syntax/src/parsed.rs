//! A parser's output, and replacing part of it after an edit.

use std::ops::Range;

use crate::limits::{Limit, MAX_FLATTENED_BYTES};
use crate::yaml::Layout;
use crate::{Comment, Entry, ErrorKind, Span, SyntaxError, Value};

/// Every list is in the order of the text.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Parsed {
    pub entries: Vec<Entry>,
    /// One for each entry in YAML; none in .properties.
    pub layouts: Vec<Layout>,
    pub comments: Vec<Comment>,
    pub faults: Vec<SyntaxError>,
    pub marks: Vec<Mark>,
    /// The sum of the entries' [`weight`].
    pub weight: usize,
    /// At least the number of entries that aliases added: an edit adds to it and takes nothing off.
    pub aliased: usize,
}

/// A stretch of text that is neither an entry nor a comment, but matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub span: Span,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MarkKind {
    /// `---`
    DocumentStart,
    /// `...`
    DocumentEnd,
    /// A whole line such as `{% if x %}`.
    Directive,
    /// `<<<<<<<` or `>>>>>>>`
    ConflictEdge,
    /// `=======` or `|||||||`
    ConflictDivider,
    /// `&name`
    Anchor,
    /// An alias or a merge key.
    Reference,
    /// A merge key that belongs to no entry, but to the document itself.
    TopMerge,
    /// Text that was examined before a construct at its start was given up as broken.
    Lookahead,
}

impl MarkKind {
    pub fn is_document_marker(self) -> bool {
        matches!(self, MarkKind::DocumentStart | MarkKind::DocumentEnd)
    }
}

/// An edit: the bytes in `old` became `length` others.
#[derive(Clone, Copy)]
pub(crate) struct Replaced {
    pub old: Span,
    pub length: usize,
}

impl Replaced {
    pub fn new_end(self) -> usize {
        self.old.start + self.length
    }

    /// Where an offset after the edit is now.
    pub fn forward(self, offset: usize) -> usize {
        offset - self.old.end + self.new_end()
    }

    /// Where an offset after the edit used to be.
    pub fn backward(self, offset: usize) -> usize {
        offset - self.new_end() + self.old.end
    }
}

pub(crate) fn weight(entry: &Entry) -> usize {
    size_of::<Entry>() + entry.path.len() + entry.scalar().map_or(0, |scalar| scalar.text.len())
}

/// The items that start in `region`.
pub(crate) fn within<T>(items: &[T], region: Span, start: impl Fn(&T) -> usize) -> Range<usize> {
    items.partition_point(|item| start(item) < region.start)..items.partition_point(|item| start(item) < region.end)
}

impl Parsed {
    pub fn mark(&mut self, kind: MarkKind, span: Span) {
        self.marks.push(Mark { span, kind });
    }

    pub fn marks_in(&self, region: Span) -> &[Mark] {
        &self.marks[within(&self.marks, region, |mark| mark.span.start)]
    }

    /// An entry and its descendants.
    pub fn subtree(&self, index: usize) -> Range<usize> {
        let below = self.entries[index + 1..].iter().take_while(|entry| entry.parent >= Some(index));
        index..index + 1 + below.count()
    }

    /// Whether reading stopped at a limit.
    pub fn halted(&self) -> bool {
        self.faults.last().is_some_and(|fault| fault.kind == ErrorKind::Limit)
    }

    pub fn halt(&mut self, limit: Limit, span: Span) {
        if !self.halted() {
            self.faults.push(limit.passed_at(span));
        }
    }

    pub fn weigh(&mut self, index: usize) {
        self.weight += weight(&self.entries[index]);
        if self.weight > MAX_FLATTENED_BYTES {
            self.halt(Limit::Flattened, self.entries[index].key);
        }
    }

    /// Puts `fresh` in place of the `stale` entries and of all else in `region` of the old text, and moves what follows.
    /// The parents in `fresh` must be final. `reparent` maps the parents of later entries.
    pub fn splice(
        &mut self,
        edit: Replaced,
        region: Span,
        stale: Range<usize>,
        fresh: Parsed,
        reparent: impl Fn(usize) -> usize,
    ) {
        let shift = |span: &mut Span| {
            for offset in [&mut span.start, &mut span.end] {
                if *offset >= region.end {
                    *offset = edit.forward(*offset);
                }
            }
        };
        for entry in &mut self.entries[stale.end..] {
            shift(&mut entry.key);
            shift(&mut entry.span);
            if let Some(alias) = &mut entry.alias {
                shift(alias);
            }
            if let Value::Scalar(scalar) = &mut entry.value {
                shift(&mut scalar.span);
            }
            entry.parent = entry.parent.map(&reparent);
        }
        self.weight -= self.entries[stale.clone()].iter().map(weight).sum::<usize>();
        self.weight += fresh.entries.iter().map(weight).sum::<usize>();
        self.aliased += fresh.aliased;
        if !(self.layouts.is_empty() && fresh.layouts.is_empty()) {
            self.layouts.splice(stale.clone(), fresh.layouts);
        }
        self.entries.splice(stale, fresh.entries);
        splice(&mut self.comments, region, fresh.comments, |comment| &mut comment.span, shift);
        splice(&mut self.faults, region, fresh.faults, |fault| &mut fault.span, shift);
        splice(&mut self.marks, region, fresh.marks, |mark| &mut mark.span, shift);
    }
}

fn splice<T>(
    items: &mut Vec<T>,
    region: Span,
    fresh: Vec<T>,
    span_of: impl Fn(&mut T) -> &mut Span,
    shift: impl Fn(&mut Span),
) {
    let mut stale = items.len()..items.len();
    for (index, item) in items.iter_mut().enumerate().rev() {
        let span = span_of(item);
        if span.start < region.start {
            break;
        }
        stale.start = index;
        if span.start >= region.end {
            stale.end = index;
            shift(span);
        }
    }
    items.splice(stale, fresh);
}
