//! Lines, which end at LF, CRLF or CR.

use memchr::{memchr2, memchr2_iter, memrchr2};

use crate::Span;

pub(crate) const BLANKS: [char; 2] = [' ', '\t'];

/// Where the text begins, after any byte-order mark.
pub(crate) fn first(text: &str) -> usize {
    if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 }
}

pub(crate) fn start(text: &str, offset: usize) -> usize {
    memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(first(text).min(offset), |at| at + 1)
}

/// The offset of the line's break, or the end of the text.
pub(crate) fn end(text: &str, offset: usize) -> usize {
    memchr2(b'\n', b'\r', &text.as_bytes()[offset..]).map_or(text.len(), |at| offset + at)
}

/// The start of the following line, or the end of the text.
pub(crate) fn next(text: &str, offset: usize) -> usize {
    let end = end(text, offset);
    let width = if text[end..].starts_with("\r\n") { 2 } else { 1 };
    text.len().min(end + width)
}

/// The line above the one that starts at `line_start`.
pub(crate) fn above(text: &str, line_start: usize) -> Option<Span> {
    let before = &text[..line_start];
    let end = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(['\n', '\r']))?.len();
    Some(Span::new(start(text, end), end))
}

pub(crate) fn skip_blanks(text: &str, offset: usize) -> usize {
    let rest = text.as_bytes()[offset..].iter();
    offset + rest.take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

/// From `offset` to the last thing written on its line.
pub(crate) fn rest(text: &str, offset: usize) -> Span {
    let written = text[offset..end(text, offset)].trim_end_matches(BLANKS);
    Span::new(offset, offset + written.len())
}

/// The start of every line but the first.
pub(crate) fn starts(text: &str) -> Vec<usize> {
    let bytes = text.as_bytes();
    memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(|at| at + 1).collect()
}
