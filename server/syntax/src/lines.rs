//! Lines, which end at LF, CRLF or CR.

use memchr::{memchr2, memchr2_iter, memrchr2};

use crate::Span;
use crate::parsed::Replaced;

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

/// The start of each line that follows a break in `region`.
pub(crate) fn starts(text: &str, region: Span) -> impl Iterator<Item = usize> {
    let bytes = &text.as_bytes()[region.start..];
    let breaks = memchr2_iter(b'\n', b'\r', &bytes[..region.end - region.start]);
    breaks.filter(|&at| !bytes[at..].starts_with(b"\r\n")).map(move |at| region.start + at + 1)
}

/// Brings a whole text's [`starts`] up to date.
pub(crate) fn update_starts(known: &mut Vec<usize>, text: &str, edit: Replaced) {
    // The byte before the edit may be half of a CRLF.
    let region = Span::new(edit.old.start.saturating_sub(1), edit.new_end());
    let [first, after] = [region.start, edit.old.end].map(|offset| known.partition_point(|&start| start <= offset));
    for start in &mut known[after..] {
        *start = edit.forward(*start);
    }
    known.splice(first..after, starts(text, region));
}
