//! What is being typed at a caret.

use crate::lines::{self, BLANKS};
use crate::yaml::{Origin, Scanner, is_indicator};
use crate::{Document, Entry, Span, Syntax, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Cursor {
    /// `parent` is the path of the enclosing mapping (empty at the top and in .properties), `word` the key so far.
    /// `separator` is what must follow a completed key (`=`, `: `), or empty if it is already there.
    Key {
        parent: String,
        word: Span,
        separator: &'static str,
    },
    Value {
        path: String,
        word: Span,
    },
}

pub(crate) fn at(document: &Document, offset: usize) -> Option<Cursor> {
    let text = document.text();
    if !text.is_char_boundary(offset) {
        return None;
    }
    let offset = offset.max(lines::first(text));
    let comments = &document.parsed.comments;
    let comment = comments[..comments.partition_point(|comment| comment.span.start < offset)].last();
    if comment.is_some_and(|comment| offset <= comment.span.end) {
        return None;
    }
    match document.syntax() {
        Syntax::Properties => in_properties(document, offset),
        Syntax::Yaml => in_yaml(document, offset),
    }
}

fn in_properties(document: &Document, offset: usize) -> Option<Cursor> {
    let (text, entries) = (document.text(), document.entries());
    let first = lines::skip_blanks(text, lines::start(text, offset));
    let entry = entries[..entries.partition_point(|entry| entry.key.start <= offset.max(first))].last();
    let key = |word, separator| Cursor::Key { parent: String::new(), word, separator };
    let Some(entry) = entry.filter(|entry| offset <= entry.span.end) else {
        return (first == lines::end(text, offset)).then(|| key(Span::empty(offset), "="));
    };
    if offset <= entry.key.end {
        let has_separator = text[entry.key.end..entry.span.end].contains(|next| !BLANKS.contains(&next));
        return (offset >= entry.key.start).then(|| key(entry.key, if has_separator { "" } else { "=" }));
    }
    value_of(text, entry, offset)
}

fn value_of(text: &str, entry: &Entry, offset: usize) -> Option<Cursor> {
    let span = entry.scalar()?.span;
    let word = if span.touches(offset) { span } else { Span::empty(offset) };
    let follows_value = offset > span.end && !span.of(text).is_empty();
    (!follows_value).then(|| Cursor::Value { path: entry.path.to_string(), word })
}

fn in_yaml(document: &Document, offset: usize) -> Option<Cursor> {
    let (text, entries, layouts) = (document.text(), document.entries(), &document.parsed.layouts);
    let line = lines::start(text, offset);
    let first = lines::skip_blanks(text, line);
    if text[first..].starts_with('#') || text[line..].starts_with("---") {
        return None;
    }
    let path_of = |parent: Option<usize>| parent.map_or(String::new(), |parent| entries[parent].path.to_string());
    let last = last_written(document, offset);
    if let Some(index) = last {
        let entry = &entries[index];
        let is_key = entry.key.start < entry.key.end;
        if is_key && entry.key.touches(offset) {
            let has_colon = text[lines::skip_blanks(text, entry.key.end)..].starts_with(':');
            let separator = if has_colon { "" } else { ": " };
            return Some(Cursor::Key { parent: path_of(entry.parent), word: entry.key, separator });
        }
        if let Some(mapping) = open_braces(document, index, offset) {
            return Some(Cursor::Key { parent: path_of(Some(mapping)), word: Span::empty(offset), separator: ": " });
        }
        let is_document = !is_key && layouts[index].item.is_none();
        // A bare word on its own line reads as a value, but is far more often the start of a key.
        let in_block_text = entry.scalar().is_some_and(|scalar| {
            scalar.span.start < line
                && offset <= scalar.span.end
                && text[scalar.span.start..].starts_with(['|', '>', '"', '\''])
        });
        if !is_document && (entry.key.start >= line || in_block_text) {
            return value_of(text, entry, offset).filter(|_| entry.alias.is_none());
        }
    }
    let start = first.min(offset);
    let (word, separator) = match Scanner::key_at(text, first) {
        Some((key, _)) => (key.span, ""),
        None if first == lines::end(text, first) => (Span::empty(offset), ": "),
        None => {
            let length = lines::rest(text, first).of(text).find([' ', '\t', ':', '=']);
            let end = length.map_or(lines::rest(text, first).end, |length| first + length);
            (Span::new(first, end), if text[end..].starts_with(':') { "" } else { ": " })
        }
    };
    let holds = |&index: &usize| (layouts[index].column as usize) < start - line && !layouts[index].in_flow;
    let parent = std::iter::successors(last, |&index| entries[index].parent).find(holds);
    (word.touches(offset) && !is_indicator(text, first, b'-')).then(|| Cursor::Key {
        parent: path_of(parent),
        word,
        separator,
    })
}

/// The last entry of the section whose own key starts at or before `offset`.
fn last_written(document: &Document, offset: usize) -> Option<usize> {
    let sections = document.sections();
    let section = &sections[sections.partition_point(|section| section.span.start <= offset) - 1];
    let (entries, layouts) = (document.entries(), &document.parsed.layouts);
    let end = entries.partition_point(|entry| entry.position() <= lines::end(document.text(), offset));
    (section.entries.start..end)
        .rev()
        .find(|&index| layouts[index].origin == Origin::Written && entries[index].key.start <= offset)
}

/// The `{}` mapping in which a new key would start at `offset`.
fn open_braces(document: &Document, last: usize, offset: usize) -> Option<usize> {
    let (text, entries) = (document.text(), document.entries());
    if !text[..offset].trim_end().ends_with(['{', ',']) {
        return None;
    }
    let innermost = std::iter::successors(Some(last), |&index| entries[index].parent)
        .find(|&index| offset < entries[index].span.end)?;
    let entry = &entries[innermost];
    (entry.value == Value::Mapping && text[..entry.span.end].ends_with('}')).then_some(innermost)
}
