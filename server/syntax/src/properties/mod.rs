//! .properties files, read with the tree-sitter grammar in `grammars/`.
//!
//! A logical line means the same wherever it stands, so an edit re-parses only its own lines and no tree is kept.

mod escapes;
mod grammar;
mod separators;

pub(crate) use escapes::{escape_key, escape_value};
pub(crate) use separators::separate;

use crate::limits::{Limit, MAX_FAULTS};
use crate::parsed::{Parsed, Replaced, within};
use crate::{Comment, Entry, Scalar, ScalarKind, Span, SyntaxError, Value, lines, template};
use grammar::Line;

/// Parsing a batch at a time bounds the size of the tree.
const BATCH_BYTES: usize = 8 * 1024;

const BAD_ESCAPE: &str = "Malformed \\u escape: Java expects four hexadecimal digits after \\u. \
    Write \\\\ for a backslash, or use / in a path.";

pub(crate) fn parse(text: &str) -> Parsed {
    read(text, Span::new(lines::first(text), text.len()))
}

pub(crate) fn update(parsed: &mut Parsed, text: &str, edit: Replaced) -> Option<()> {
    // The byte before the edit may be half of a CRLF.
    let start = boundary_before(text, text.floor_char_boundary(edit.old.start.saturating_sub(1)));
    // What the edited line used to end with is no longer known, so the next one is read too.
    let end = boundary_after(text, lines::next(text, edit.new_end()));
    let fresh = read(text, Span::new(start.max(lines::first(text)), end));
    if fresh.halted() {
        return None;
    }
    let region = Span::new(start, if end == text.len() { usize::MAX } else { edit.backward(end) });
    let stale = within(&parsed.entries, region, Entry::position);
    parsed.splice(edit, region, stale, fresh, |parent| parent);
    Some(())
}

/// A line start at or before `offset` that no backslash can continue into.
fn boundary_before(text: &str, offset: usize) -> usize {
    let mut start = lines::start(text, text[..offset].trim_end_matches('\r').len());
    while let Some(above) = lines::above(text, start).filter(|line| line.of(text).ends_with('\\')) {
        start = above.start;
    }
    if start == lines::first(text) { 0 } else { start }
}

/// A line start after `offset` that no backslash can continue into.
fn boundary_after(text: &str, mut offset: usize) -> usize {
    loop {
        let line = &text[..lines::end(text, offset)];
        // The offset may be in the middle of a CRLF.
        let continues = line.ends_with('\\') || line.ends_with("\\\r");
        offset = lines::next(text, offset);
        if !continues || offset == text.len() {
            return offset;
        }
    }
}

fn read(text: &str, region: Span) -> Parsed {
    let mut parsed = Parsed::default();
    let mut start = region.start;
    while start < region.end && !parsed.halted() {
        let end = boundary_after(text, text.floor_char_boundary(start + BATCH_BYTES));
        let batch = Span::new(start, end.min(region.end));
        grammar::read(text, batch, |line| add(&mut parsed, text, line));
        start = batch.end;
    }
    parsed
}

fn add(parsed: &mut Parsed, text: &str, line: Line) {
    match line {
        _ if parsed.halted() => {}
        Line::Comment(span) => parsed.comments.push(Comment { span, trailing: false, cancels: None }),
        Line::Property { key, value } => match template::foreign_line(text, key.start) {
            Some(kind) => parsed.mark(kind, lines::rest(text, key.start)),
            None => add_property(parsed, text, key, value),
        },
    }
}

fn add_property(parsed: &mut Parsed, text: &str, key: Span, value: Span) {
    let span = Span::new(key.start, value.end);
    let (path, bad_key) = escapes::decode(text, key);
    let (decoded, bad_value) = escapes::decode(text, value);
    let unknown = bad_value.is_some() || template::is_template(value.of(text));
    let kind = if unknown { ScalarKind::Template } else { ScalarKind::Text };
    let value = Value::Scalar(Scalar { text: decoded, kind, span: value });
    if let Some(escape) = bad_key.or(bad_value) {
        parsed.faults.push(SyntaxError::malformed(escape, BAD_ESCAPE));
        if parsed.faults.len() > MAX_FAULTS {
            parsed.halt(Limit::Faults, escape);
        }
    }
    parsed.entries.push(Entry { path, key, span, value, parent: None, alias: None });
    parsed.weigh(parsed.entries.len() - 1);
}
