//! A document part-way through a list of changes, which all refer to the original.

use std::borrow::Cow;
use std::ops::Range;

use super::readback::Expected;
use super::{Proposal, refuse};
use crate::parsed::within;
use crate::{Document, Entry, Refusal, Span, TextEdit};

/// The text between two separators. Unlike a section, it keeps its number when the parts before it are emptied.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Part(usize);

impl Part {
    pub fn at(document: &Document, offset: usize) -> Part {
        Part(document.separators.partition_point(|separator| separator.start <= offset))
    }

    pub fn number(self) -> usize {
        self.0
    }

    pub fn span(self, document: &Document) -> Span {
        let start_of = |index: usize| document.separators.get(index).map(|separator| separator.start);
        Span::new(
            self.0.checked_sub(1).and_then(start_of).unwrap_or(0),
            start_of(self.0).unwrap_or(document.text().len()),
        )
    }

    pub fn entries(self, document: &Document) -> Range<usize> {
        within(document.entries(), self.span(document), Entry::position)
    }
}

pub(super) struct Draft<'d> {
    original: &'d Document,
    pub document: Cow<'d, Document>,
    /// Every edit so far, each against the text that the one before it left: its span and its new length.
    history: Vec<(Span, usize)>,
}

impl<'d> Draft<'d> {
    pub fn new(original: &'d Document) -> Draft<'d> {
        Draft { original, document: Cow::Borrowed(original), history: Vec::new() }
    }

    /// A point in the history, for [`Draft::follow`].
    pub fn now(&self) -> usize {
        self.history.len()
    }

    /// Where the character that was at `offset` at the time `since` is now, unless it was deleted.
    pub fn follow(&self, offset: usize, since: usize) -> Option<usize> {
        self.history[since..].iter().try_fold(offset, |offset, &(span, length)| match offset {
            _ if offset >= span.end => Some(offset - span.end + span.start + length),
            _ if offset < span.start || (offset == span.start && length > 0) => Some(offset),
            _ => None,
        })
    }

    /// The present index of an entry of the original.
    pub fn entry(&self, index: usize) -> Result<usize, Refusal> {
        let Some(was) = self.original.entries().get(index) else {
            return refuse("The entry is not in this file.");
        };
        if self.history.is_empty() {
            return Ok(index);
        }
        let key = self.follow(was.key.start, 0);
        let entries = self.document.entries();
        let was_copy = self.original.is_copy(index);
        let alike = (0..entries.len())
            .filter(|&now| Some(entries[now].key.start) == key && self.document.is_copy(now) == was_copy);
        let best = alike.min_by_key(|&now| {
            (
                entries[now].path != was.path,
                entries[now].key.of(self.document.text()).is_empty() != was.key.of(self.original.text()).is_empty(),
            )
        });
        best.map_or_else(|| refuse("An earlier change has removed or moved this entry."), Ok)
    }

    pub fn part(&self, section: usize) -> Result<Part, Refusal> {
        let sections = self.original.sections();
        let Some(found) = sections.get(section) else {
            return refuse("The document is not in this file.");
        };
        let part = Part::at(self.original, found.span.end.saturating_sub(1));
        if part.0 > self.document.separators.len() {
            return refuse("An earlier change has removed this document.");
        }
        Ok(part)
    }

    /// Makes the first proposal that reads back as expected, or gives the reason against the first of them.
    pub fn attempt(&mut self, proposals: Vec<Proposal>, expected: &Expected) -> Result<(), Refusal> {
        let mut refusal = None;
        for proposal in proposals {
            let mut result = self.document.as_ref().clone();
            for edit in proposal.iter().rev() {
                result.edit(edit.span, &edit.text);
            }
            match expected.check(&self.document, &result) {
                Ok(()) => {
                    self.history.extend(proposal.iter().rev().map(|edit| (edit.span, edit.text.len())));
                    self.document = Cow::Owned(result);
                    return Ok(());
                }
                Err(reason) => refusal = refusal.or(Some(reason)),
            }
        }
        refusal.map_or_else(|| refuse("There is no place in this document where the change can be written."), Err)
    }

    pub fn splice(&mut self, span: Span, text: &str) -> Result<(), Refusal> {
        let Some(replaced) = self.original.text().get(span.start..span.end) else {
            return refuse("The text to replace is not in this file.");
        };
        let moved = self.follow(span.start, 0).map(|start| Span::new(start, start + replaced.len()));
        let Some(span) = moved.filter(|span| self.document.text().get(span.start..span.end) == Some(replaced)) else {
            return refuse("An earlier change has altered the same text.");
        };
        self.document.to_mut().edit(span, text);
        self.history.push((span, text.len()));
        Ok(())
    }

    /// Joins the history into edits against the original.
    pub fn into_edits(self) -> Vec<TextEdit> {
        // Each changed stretch, as its span in the original and in the text so far.
        let mut changed: Vec<(Span, Span)> = Vec::new();
        for &(span, length) in &self.history {
            let first = changed.partition_point(|(_, now)| now.end < span.start);
            let last = changed.partition_point(|(_, now)| now.start <= span.end);
            let original = |offset: usize, after: usize| {
                changed[..after].last().map_or(offset, |(was, now)| offset - now.end + was.end)
            };
            let touched = changed[first..last].iter();
            let now = touched.fold(span, |all, (_, now)| Span::new(all.start.min(now.start), all.end.max(now.end)));
            let was = Span::new(original(now.start, first), original(now.end, last));
            let shift = |offset: usize| offset - span.end + span.start + length;
            for (_, later) in &mut changed[last..] {
                *later = Span::new(shift(later.start), shift(later.end));
            }
            changed.splice(first..last, [(was, Span::new(now.start, shift(now.end)))]);
        }
        let (before, after) = (self.original.text(), self.document.text());
        let edits = changed.into_iter().filter(|(was, now)| was.of(before) != now.of(after));
        edits.map(|(span, now)| TextEdit { span, text: now.of(after).to_owned() }).collect()
    }
}
