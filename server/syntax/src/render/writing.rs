//! Small edits that keep a file's line ends and indentation.

use crate::{Span, TextEdit, lines};

pub(super) fn replace(span: Span, text: impl Into<String>) -> TextEdit {
    TextEdit { span, text: text.into() }
}

pub(super) fn insert(offset: usize, text: impl Into<String>) -> TextEdit {
    replace(Span::empty(offset), text)
}

/// The break that ends the line at `offset`, or else the line above.
pub(super) fn line_break(text: &str, offset: usize) -> &str {
    let start = lines::start(text, offset);
    match lines::end(text, offset) {
        end if end < text.len() => &text[end..lines::next(text, end)],
        _ => lines::above(text, start).map_or("\n", |above| &text[above.end..start]),
    }
}

pub(super) fn indentation(text: &str, offset: usize) -> &str {
    let start = lines::start(text, offset);
    &text[start..lines::skip_blanks(text, start)]
}

pub(super) fn starts_line(text: &str, offset: usize) -> bool {
    lines::skip_blanks(text, lines::start(text, offset)) == offset
}

/// Adds lines below the one that holds `offset`. A missing final newline stays missing.
pub(super) fn lines_below(text: &str, offset: usize, new: &[String]) -> TextEdit {
    let line_break = line_break(text, offset);
    match lines::end(text, offset) {
        end if end < text.len() => insert(lines::next(text, end), new.join(line_break) + line_break),
        end => insert(end, line_break.to_owned() + &new.join(line_break)),
    }
}

pub(super) fn lines_above(text: &str, offset: usize, new: &[String]) -> TextEdit {
    let line_break = line_break(text, offset);
    insert(lines::start(text, offset), new.join(line_break) + line_break)
}

/// Adds lines after whatever is written in `region`.
pub(super) fn lines_at_end(text: &str, region: Span, new: &[String]) -> TextEdit {
    match region.of(text).trim_end_matches([' ', '\t', '\r', '\n', '\u{feff}']).len() {
        0 => lines_above(text, region.start.max(lines::first(text)), new),
        length => lines_below(text, region.start + length, new),
    }
}

/// The parts of `old` and `new` between what they start and end with alike.
pub(super) fn difference<'n>(old: &str, new: &'n str) -> (Span, &'n str) {
    let width = |(character, _): (char, char)| character.len_utf8();
    let head: usize = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).map(width).sum();
    let ends = old[head..].chars().rev().zip(new[head..].chars().rev());
    let tail: usize = ends.take_while(|(old, new)| old == new).map(width).sum();
    (Span::new(head, old.len() - tail), &new[head..new.len() - tail])
}
