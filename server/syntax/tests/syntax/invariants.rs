//! What must hold for any input. The fuzz targets use this file too.

use kafka_config_syntax::{Change, Document, Span, Syntax, apply};

/// Parses, and checks that every span, parent and section is in its place.
#[track_caller]
pub fn parse(syntax: Syntax, text: &str) -> Document {
    let document = Document::parse(syntax, text.to_owned());
    let is_valid = |span: Span| text.get(span.start..span.end).is_some();
    for (index, entry) in document.entries().iter().enumerate() {
        let spans = [Some(entry.key), Some(entry.span), entry.alias, entry.scalar().map(|scalar| scalar.span)];
        assert!(spans.into_iter().flatten().all(is_valid), "{text:?}: {entry:?}");
        assert!(entry.span.start == entry.key.start && entry.key.end <= entry.span.end, "{text:?}: {entry:?}");
        assert!(entry.parent < Some(index), "{text:?}: {entry:?}");
    }
    for comment in document.comments() {
        assert!(text[comment.span.start..comment.span.end].starts_with(['#', '!']), "{text:?}");
    }
    assert!(document.comments().is_sorted_by(|a, b| a.span.end < b.span.start), "{text:?}");
    assert!(document.errors().iter().all(|error| is_valid(error.span)), "{text:?}");
    let (mut offset, mut entry) = (0, 0);
    for section in document.sections() {
        assert_eq!((section.span.start, section.entries.start), (offset, entry), "{text:?}");
        (offset, entry) = (section.span.end, section.entries.end);
    }
    assert_eq!((offset, entry), (text.len(), document.entries().len()), "{text:?}");
    document
}

/// Asks for the cursor everywhere.
pub fn check_cursors(document: &Document) {
    use kafka_config_syntax::Cursor::{Key, Value};
    let text = document.text();
    for offset in 0..=text.len() + 1 {
        if let Some(Key { word, .. } | Value { word, .. }) = document.cursor(offset) {
            assert!(text.get(word.start..word.end).is_some(), "{text:?} at {offset}");
        }
    }
}

/// Makes each edit, given as a position, a length and a text, and compares with a fresh parse.
pub fn check_edits(syntax: Syntax, text: &str, edits: &[(usize, usize, &str)]) {
    let mut document = parse(syntax, text);
    for &(position, length, replacement) in edits {
        let before = document.text().to_owned();
        let start = position % (before.len() + 1);
        document.edit(Span::new(start, start + length), replacement);
        let fresh = parse(syntax, document.text());
        let context = format_args!("{before:?} to {:?} at {start}", fresh.text());
        assert_eq!(document.entries(), fresh.entries(), "{context}");
        assert_eq!(document.comments(), fresh.comments(), "{context}");
        assert_eq!(document.errors(), fresh.errors(), "{context}");
        assert_eq!(document.sections(), fresh.sections(), "{context}");
        assert_eq!(document.cursor(start), fresh.cursor(start), "{context}");
        assert_eq!(document.line_of(usize::MAX), fresh.line_of(usize::MAX), "{context}");
        assert_eq!(document.line_of(start + 1), fresh.line_of(start + 1), "{context}");
    }
}

/// One of each kind of change that is read back, chosen by `kind`.
pub fn change(document: &Document, kind: u8, index: usize, path: &[&str], value: &str) -> Change {
    let entry = index % document.entries().len().max(1);
    let section = index % document.sections().len();
    let (path, value) = (path.iter().map(|&name| name.to_owned()).collect(), value.to_owned());
    match kind % 7 {
        0 => Change::Rewrite { entry, value },
        1 => Change::Set { section, path, value },
        2 => Change::Remove { entry },
        3 => Change::Move { entry, path, value: None },
        4 => Change::Move { entry, path, value: Some(value) },
        5 => Change::CommentAbove { entry, text: value },
        _ => Change::CommentInSection { section, text: value },
    }
}

/// Renders the changes and, unless they are refused, checks that the edits are in order and break nothing.
pub fn check_render(document: &Document, changes: &[Change]) -> Option<Document> {
    let edits = document.render(changes).ok()?;
    let context = format_args!("{:?} with {changes:?}", document.text());
    assert!(edits.is_sorted_by(|a, b| a.span.end < b.span.start), "{context}");
    let result = parse(document.syntax(), &apply(document.text(), &edits));
    assert!(result.errors().len() <= document.errors().len(), "{context}");
    assert!(result.comments().len() >= document.comments().len(), "{context}");
    if let [Change::Set { path, .. } | Change::Move { path, .. }] = changes {
        let letters = |path: &str| path.replace(['.', '[', ']', '-', '_'], "").to_ascii_lowercase();
        let wanted = letters(&path.concat());
        assert!(result.entries().iter().any(|entry| letters(&entry.path) == wanted), "{context}");
    }
    Some(result)
}
