//! Between paths and byte spans on our side, and URIs and ranges on the protocol's.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use kafka_config_analysis::{FileEdit, Finding, Severity};
use kafka_config_syntax::Span;
use tower_lsp_server::ls_types::*;

use super::state::State;
use crate::pages::Page;
use crate::workspace::{Columns, Home, Lines, layout};

/// None unless the URI names a file.
pub fn path(uri: &Uri) -> Option<PathBuf> {
    let is_file = uri.scheme().as_str().eq_ignore_ascii_case("file");
    uri.to_file_path().filter(|path| is_file && path.is_absolute()).map(|path| layout::normalize(&path))
}

pub fn offset(position: Position, lines: &Lines, columns: Columns) -> usize {
    lines.offset(position.line as usize, position.character as usize, columns)
}

pub fn span(range: Range, lines: &Lines, columns: Columns) -> Span {
    let (start, end) = (offset(range.start, lines, columns), offset(range.end, lines, columns));
    Span::new(start.min(end), start.max(end))
}

pub fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// A diagnostic that is not a rule's finding.
pub fn complaint(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        source: Some("kafka-config".to_owned()),
        message,
        ..Default::default()
    }
}

/// Converts places in the files of one home, open or not.
#[derive(Clone, Copy)]
pub struct Converter<'a> {
    pub state: &'a State,
    pub home: &'a Home,
}

impl Converter<'_> {
    pub fn position(self, path: &Path, offset: usize) -> Position {
        let (line, column) = match self.state.buffers.get(path) {
            Some(buffer) => buffer.lines.position(offset, self.state.client.columns),
            None => self.home.disk.lines(path).position(offset, self.state.client.columns),
        };
        Position::new(line as u32, column as u32)
    }

    pub fn range(self, path: &Path, span: Span) -> Range {
        Range::new(self.position(path, span.start), self.position(path, span.end))
    }

    pub fn location(self, location: &kafka_config_analysis::Location) -> Option<Location> {
        Some(Location::new(self.state.uri_of(&location.path)?, self.range(&location.path, location.span)))
    }

    pub fn diagnostic(self, finding: &Finding) -> Diagnostic {
        let severity = match finding.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Info => DiagnosticSeverity::INFORMATION,
        };
        let related = finding.related.iter().filter_map(|(location, message)| {
            Some(DiagnosticRelatedInformation { location: self.location(location)?, message: message.clone() })
        });
        Diagnostic {
            code: Some(NumberOrString::String(finding.rule.name().to_owned())),
            code_description: self.state.pages.uri(Page::Rule(finding.rule)).map(|href| CodeDescription { href }),
            related_information: Some(related.collect::<Vec<_>>()).filter(|related| !related.is_empty()),
            ..complaint(self.range(&finding.location.path, finding.location.span), severity, finding.message.clone())
        }
    }

    pub fn workspace_edit(self, files: Vec<FileEdit>) -> WorkspaceEdit {
        let files = files.into_iter().filter_map(|FileEdit { path, edits }| {
            let edits = edits.into_iter().map(|edit| TextEdit::new(self.range(&path, edit.span), edit.text));
            let version = self.state.buffers.get(&*path).map(|buffer| buffer.version);
            Some((self.state.uri_of(&path)?, version, edits.collect::<Vec<_>>()))
        });
        if !self.state.client.take_versioned_edits {
            return WorkspaceEdit::new(files.map(|(uri, _, edits)| (uri, edits)).collect::<HashMap<_, _>>());
        }
        let versioned = files.map(|(uri, version, edits)| TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
            edits: edits.into_iter().map(OneOf::Left).collect(),
        });
        WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(versioned.collect())), ..Default::default() }
    }
}
