//! Takes an entry out, and keeps the comments around it.

use super::draft::Draft;
use super::readback::Expected;
use super::writing::{line_break, replace, starts_line};
use super::{Proposal, refuse};
use crate::parsed::within;
use crate::{Document, Refusal, Span, TextEdit, lines};

pub(super) const SHARED: &str = "This entry comes from an anchor, which other entries may use too.";

/// The comments that start in `taken_along` go with the entry.
pub(super) fn remove(draft: &mut Draft, index: usize, taken_along: Option<Span>) -> Result<(), Refusal> {
    let document = draft.document.as_ref();
    if document.is_copy(index) {
        return refuse(SHARED);
    }
    let is_only_child = |&child: &usize| {
        let parent = document.entries()[child].parent;
        parent.is_some_and(|parent| {
            !document.layout(parent).has_merge
                && parent + 1 == child
                && document.subtree(parent).end == document.subtree(child).end
        })
    };
    let outermost = document.ancestry(Some(index)).find(|entry| !is_only_child(entry)).unwrap_or(index);
    let taken_along = taken_along.unwrap_or_default();
    let expected = Expected {
        removed: document.subtree(outermost).collect(),
        renumbers: document.layout(outermost).item.is_some(),
        comments: -(within(document.comments(), taken_along, |comment| comment.span.start).len() as isize),
        ..Expected::default()
    };
    let span = document.entries()[outermost].span;
    let proposals = if document.layout(outermost).in_flow {
        from_flow(document.text(), span)
    } else {
        from_block(document, span, taken_along)
    };
    draft.attempt(proposals, &expected)
}

fn from_flow(text: &str, span: Span) -> Vec<Proposal> {
    let after = text.len() - text[span.end..].trim_start().len();
    let before = text[..span.start].trim_end().len();
    let mut cuts = Vec::new();
    if text[after..].starts_with(',') {
        cuts.push(Span::new(span.start, text.len() - text[after + 1..].trim_start().len()));
    } else if text[..before].ends_with(',') {
        cuts.push(Span::new(before - 1, span.end));
    }
    cuts.push(span);
    cuts.into_iter().map(|cut| vec![replace(cut, "")]).collect()
}

fn from_block(document: &Document, span: Span, taken_along: Span) -> Vec<Proposal> {
    let text = document.text();
    if !starts_line(text, span.start) {
        // After a dash: the next key moves up to it, unless a comment is in the way.
        let end = if taken_along.touches(span.end) { taken_along.end } else { span.end };
        let next = text.len() - text[end..].trim_start().len();
        let bare_dash = Span::new(text[..span.start].trim_end().len(), end);
        let moves_up = (!text[next..].starts_with('#')).then(|| Span::new(span.start, next));
        return moves_up.into_iter().chain([bare_dash]).map(|cut| vec![replace(cut, "")]).collect();
    }
    let mut cuts: Vec<Span> = Vec::new();
    let mut line = lines::start(text, span.start);
    while line < span.end {
        let (first, next) = (lines::skip_blanks(text, line), lines::next(text, line));
        let cut = match document
            .comment_after(line)
            .filter(|comment| !(taken_along.start..taken_along.end).contains(&comment.start))
        {
            Some(comment) => Span::new(first, comment.start),
            None if is_foreign(document, first) => Span::empty(first),
            None => Span::new(line, next),
        };
        match cuts.last_mut() {
            Some(last) if last.end == cut.start => last.end = cut.end,
            _ => cuts.push(cut),
        }
        line = next;
    }
    if let Some(last) = cuts.last_mut().filter(|last| last.end == text.len() && !text.ends_with(['\r', '\n'])) {
        last.start = lines::above(text, last.start).map_or(last.start, |above| above.end);
    }
    let cuts = cuts.into_iter().filter(|cut| cut.start < cut.end);
    let deleted: Vec<TextEdit> = cuts.map(|cut| replace(cut, "")).collect();
    // A blank line keeps a comment above from cancelling a `#---` below.
    let mut blanked = deleted.clone();
    if let Some(first) = blanked.first_mut() {
        first.text = line_break(text, span.start).to_owned();
    }
    vec![deleted, blanked]
}

fn is_foreign(document: &Document, offset: usize) -> bool {
    let marks = document.parsed.marks_in(Span::new(offset, offset + 1));
    marks.iter().any(|mark| mark.kind == crate::parsed::MarkKind::Directive)
}
