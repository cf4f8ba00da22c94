//! Open buffers: their names, and edits to their text.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kafka_config_syntax::{Document, MAX_FILE_BYTES, Syntax};
use tower_lsp_server::ls_types::{TextDocumentContentChangeEvent, TextDocumentItem, Uri};

use super::convert;
use crate::panics;
use crate::workspace::text::{self, Unreadable};
use crate::workspace::{Columns, Lines, layout};

pub struct Buffer {
    pub uri: Uri,
    pub version: i32,
    pub lines: Lines,
    /// Why the text is not parsed. Its document is then empty.
    pub unparsed: Option<String>,
    /// The labels of the inlay hints that the client holds for this version.
    pub hints_given: Option<Vec<String>>,
    syntax: Syntax,
}

impl Buffer {
    /// Also gives the path under which it is judged. None for a document that is not configuration.
    pub fn open(item: TextDocumentItem) -> Option<(PathBuf, Buffer, Arc<Document>)> {
        let name = Path::new(item.uri.path().as_str());
        let syntax = text::syntax_by_name(name).or_else(|| syntax_of_language(&item.language_id))?;
        let path = convert::path(&item.uri).unwrap_or_else(|| stand_in_path(&item.uri, syntax));
        let lines = Lines::of_buffer(&item.text);
        let mut buffer =
            Buffer { uri: item.uri, version: item.version, lines, unparsed: None, hints_given: None, syntax };
        let document = buffer.parse(item.text);
        Some((path, buffer, document))
    }

    pub fn change(&mut self, change: TextDocumentContentChangeEvent, columns: Columns, document: &mut Arc<Document>) {
        self.hints_given = None;
        let Some(range) = change.range else {
            self.lines = Lines::of_buffer(&change.text);
            *document = self.parse(change.text);
            return;
        };
        let span = convert::span(range, &self.lines, columns);
        self.lines.replace(span, &change.text);
        let in_step = self.unparsed.is_none() && self.lines.byte_count() <= MAX_FILE_BYTES;
        // The lines hold the true text, so a document that could not follow the edit is made again from them.
        if !in_step || panics::catch(|| Arc::make_mut(document).edit(span, &change.text)).is_none() {
            *document = self.parse(self.lines.text());
        }
    }

    fn parse(&mut self, text: String) -> Arc<Document> {
        let parsed = if text.len() > MAX_FILE_BYTES {
            Err(Unreadable::TooLarge(MAX_FILE_BYTES).to_string())
        } else {
            panics::catch(|| Document::parse(self.syntax, text)).ok_or_else(|| format!("met an {}", panics::MESSAGE))
        };
        self.unparsed = parsed.as_ref().err().cloned();
        Arc::new(parsed.unwrap_or_else(|_| Document::parse(self.syntax, String::new())))
    }
}

/// Extensions for Spring and Quarkus have ids of their own, such as `spring-boot-properties-yaml`.
fn syntax_of_language(id: &str) -> Option<Syntax> {
    if id.contains("yaml") {
        Some(Syntax::Yaml)
    } else {
        (id.contains("properties") || id == "ini").then_some(Syntax::Properties)
    }
}

/// A buffer with no file is judged alone, in a folder that does not exist.
fn stand_in_path(uri: &Uri, syntax: Syntax) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    uri.hash(&mut hasher);
    let temporary = std::env::temp_dir();
    let root = temporary.ancestors().last().unwrap_or(&temporary);
    let folder = root.join(format!("unsaved-buffer-{:x}", hasher.finish()));
    let name = Path::new(uri.path().as_str()).file_name().map_or(Path::new("untitled"), Path::new);
    let path = layout::normalize(&folder.join(name));
    match syntax {
        _ if text::syntax_by_name(&path) == Some(syntax) => path,
        Syntax::Yaml => path.with_extension("yml"),
        Syntax::Properties => path.with_extension("properties"),
    }
}
