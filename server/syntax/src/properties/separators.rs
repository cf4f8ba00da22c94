//! Spring's `#---` document separators, and the comments that cancel them.

use crate::parsed::{Parsed, within};
use crate::{Comment, Entry, Span, lines};

/// The effective separators and, if any line looks like one, the comments that are left.
pub(crate) fn separate(parsed: &Parsed, text: &str) -> (Vec<Span>, Option<Vec<Comment>>) {
    if !parsed.comments.iter().any(|comment| looks_like_separator(text, comment.span)) {
        return (Vec::new(), None);
    }
    let no_entry_in = |start, end| within(&parsed.entries, Span::new(start, end), Entry::position).is_empty();
    let mut separators: Vec<Span> = Vec::new();
    let mut comments: Vec<Comment> = Vec::new();
    // Spring remembers the last comment's marker until a key or a blank line, even across a separator.
    let mut last_marker = None;
    let mut following_line = 0;
    for comment in &parsed.comments {
        let span = comment.span;
        let marker = Some(text.as_bytes()[span.start]);
        if lines::start(text, span.start) != following_line {
            last_marker = None;
        }
        following_line = lines::next(text, span.end);
        // Spring loses count of the column after a separator with trailing blanks.
        let at_margin = separators
            .last()
            .is_none_or(|last| last.of(text).ends_with('-') || lines::next(text, last.end) != span.start);
        if at_margin && looks_like_separator(text, span) {
            if marker != last_marker {
                separators.push(span);
                continue;
            }
            if let Some(above) = comments.last_mut() {
                above.cancels.get_or_insert(span);
            }
        }
        let mut cancels = None;
        while let Some(open) = separators.pop_if(|open| no_entry_in(open.start, span.start)) {
            comments.push(Comment { span: open, trailing: false, cancels: None });
            // With no entry above it, the separator had nothing to separate.
            cancels = cancels.or(Some(open).filter(|_| !no_entry_in(0, open.start)));
        }
        comments.push(Comment { cancels, ..*comment });
        last_marker = marker;
    }
    comments.sort_by_key(|comment| comment.span.start);
    (separators, Some(comments))
}

fn looks_like_separator(text: &str, comment: Span) -> bool {
    let after_dashes = comment.of(text)[1..].strip_prefix("---");
    after_dashes.is_some_and(|rest| rest.trim_matches([' ', '\t', '\x0c']).is_empty())
        && lines::start(text, comment.start) == comment.start
}
