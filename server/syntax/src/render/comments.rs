//! Writes comment lines.

use super::draft::{Draft, Part};
use super::readback::Expected;
use super::refuse;
use super::writing::{indentation, lines_above, lines_at_end, lines_below};
use crate::Refusal;

pub(super) fn above(draft: &mut Draft, index: usize, comment: &str) -> Result<(), Refusal> {
    let document = draft.document.as_ref();
    let (text, entry) = (document.text(), &document.entries()[index]);
    let offset = if document.is_copy(index) { entry.position() } else { entry.key.start };
    let proposals = vec![vec![lines_above(text, offset, &[line(indentation(text, offset), comment)?])]];
    draft.attempt(proposals, &one_more())
}

pub(super) fn in_part(draft: &mut Draft, part: Part, comment: &str) -> Result<(), Refusal> {
    let document = draft.document.as_ref();
    let text = document.text();
    let edits = match document.entries()[part.entries(document)].first() {
        None => vec![lines_at_end(text, part.span(document), &[line("", comment)?])],
        Some(first) => {
            let offset = first.position();
            // The blank line is for a `#---` that follows at once.
            let lines = [line(indentation(text, offset), comment)?, String::new()];
            let below = |count| lines_below(text, first.span.end.max(offset), &lines[..count]);
            vec![lines_above(text, offset, &lines[..1]), below(1), below(2)]
        }
    };
    draft.attempt(edits.into_iter().map(|edit| vec![edit]).collect(), &one_more())
}

fn line(indentation: &str, comment: &str) -> Result<String, Refusal> {
    if comment.contains(|character: char| character.is_control() || matches!(character, '\u{2028}' | '\u{2029}')) {
        return refuse("A comment must be one line of printable text.");
    }
    Ok(format!("{indentation}# {comment}"))
}

fn one_more() -> Expected<'static> {
    Expected { comments: 1, ..Expected::default() }
}
