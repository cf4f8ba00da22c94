//! The changes that put a P99 into a comment or the settings file.

use std::collections::BTreeSet;
use std::path::Path;

use kafka_config_analysis::{Location, P99};
use kafka_config_syntax::{Change, Document, Entry, Span, Syntax, Value};

use crate::consumers::Consumer;
use crate::workspace::{layout, text};

/// `span` is a value in a comment, or in the settings file.
pub fn rewrite(document: &Document, span: Span, p99: P99) -> Change {
    let is_in_comment = document.comments().iter().any(|comment| comment.span.touches(span.start));
    match entry_at(document, span).filter(|_| !is_in_comment) {
        Some(entry) => Change::Rewrite { entry, value: p99.to_string() },
        None => Change::Splice { span, text: p99.to_string() },
    }
}

pub fn is_in_override(location: &Location) -> bool {
    let Ok(text) = text::read(&location.path) else { return false };
    let document = Document::parse(Syntax::Yaml, text.content);
    entry_at(&document, location.span).is_some_and(|entry| document.entries()[entry].parent.is_some())
}

fn entry_at(document: &Document, span: Span) -> Option<usize> {
    document
        .entries()
        .iter()
        .position(|entry| matches!(&entry.value, Value::Scalar(value) if value.span.touches(span.start)))
}

/// Goes last in `overrides`, where it wins, in the style of the list that is there.
pub fn add_override(document: &Document, consumer: &Consumer, p99: P99) -> Change {
    let text = document.text();
    let entries = document.entries();
    let fields = fields(consumer, p99);
    let insert = |at: usize, text: String| Change::Splice { span: Span::new(at, at), text };
    let newline = ["\r\n", "\n", "\r"].into_iter().find(|ending| text.contains(ending)).unwrap_or("\n");
    let block_item = |indent: &str| format!("{newline}{indent}- {}", fields.join(&format!("{newline}{indent}  ")));
    let margin = entries.first().map_or("", |entry| indentation(text, entry.key.start));

    let Some(index) = entries.iter().position(|entry| &*entry.path == "overrides") else {
        let is_on_fresh_line = text.trim_start_matches(text::BOM).is_empty() || text.ends_with(['\n', '\r']);
        let opening = if is_on_fresh_line { "" } else { newline };
        return insert(
            text.len(),
            format!("{opening}{margin}overrides:{}{newline}", block_item(&format!("{margin}  "))),
        );
    };
    let list = &entries[index];
    let last: Option<&Entry> = entries.iter().rfind(|entry| entry.parent == Some(index));
    let is_flow = text[list.key.end..list.span.end].trim_start_matches([':', ' ', '\t', '\r', '\n']).starts_with('[');
    let flow_item = format!("{{{}}}", fields.join(", "));
    match last {
        Some(last) if is_flow => insert(last.span.end, format!(", {flow_item}")),
        None if is_flow => insert(list.span.end - "]".len(), flow_item),
        Some(last) => {
            let dash = text[..last.span.start].rfind('-').unwrap_or(last.span.start);
            insert(line_end(text, list.span.end), block_item(indentation(text, dash)))
        }
        None => insert(line_end(text, list.key.end), block_item(&format!("{margin}  "))),
    }
}

/// The files alone pick out a consumer that has them to itself, whatever its group is called in each profile.
fn fields(consumer: &Consumer, p99: P99) -> Vec<String> {
    let folder = layout::folder_of(&consumer.settings_file);
    let globs: BTreeSet<String> =
        consumer.files().filter_map(|path| path.strip_prefix(folder).ok()).map(glob).collect();
    let globs: Vec<String> = globs.iter().map(|glob| quoted(glob)).collect();
    let paths = (!globs.is_empty()).then(|| format!("paths: [{}]", globs.join(", ")));
    let group =
        consumer.first().group.as_ref().filter(|_| !consumer.is_alone).map(|group| format!("group: {}", quoted(group)));
    [paths, group, Some(format!("p99: {p99}"))].into_iter().flatten().collect()
}

/// A pattern that matches this file only.
fn glob(path: &Path) -> String {
    let escape = |character: char| r"\*?[]{}".contains(character).then_some('\\').into_iter().chain([character]);
    path.iter().fold(".".to_owned(), |glob, name| {
        format!("{glob}/{}", String::from_iter(name.to_string_lossy().chars().flat_map(escape)))
    })
}

/// A JSON string is a YAML string that stays on one line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn indentation(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
    &line[..line.len() - line.trim_start_matches(' ').len()]
}

fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(['\n', '\r']).map_or(text.len(), |end| offset + end)
}
