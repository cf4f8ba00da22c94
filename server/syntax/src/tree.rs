//! Finds one's way among a document's entries.

use std::ops::Range;

use crate::yaml::{Layout, Origin};
use crate::{Document, Span, lines};

impl Document {
    /// In .properties, that of a key at the top.
    pub(crate) fn layout(&self, index: usize) -> Layout {
        self.parsed.layouts.get(index).copied().unwrap_or_default()
    }

    pub(crate) fn is_copy(&self, index: usize) -> bool {
        self.layout(index).origin == Origin::Copied
    }

    /// `first`, its parent, and so on.
    pub(crate) fn ancestry(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |&index| self.entries()[index].parent)
    }

    pub(crate) fn subtree(&self, index: usize) -> Range<usize> {
        self.parsed.subtree(index)
    }

    pub(crate) fn path_of(&self, index: Option<usize>) -> &str {
        index.map_or("", |index| &self.entries()[index].path)
    }

    /// The comment at the end of the line that holds `offset`, if it starts there or later.
    pub(crate) fn comment_after(&self, offset: usize) -> Option<Span> {
        let comments = &self.parsed.comments;
        let next = comments.get(comments.partition_point(|comment| comment.span.start < offset))?;
        (next.span.start < lines::end(self.text(), offset)).then_some(next.span)
    }
}
