//! Hover, completion, inlay hints and go to definition.

use std::path::Path;

use kafka_config_analysis::{Analysis, Completion, home};
use kafka_config_syntax::Span;
use tower_lsp_server::ls_types::*;

use super::buffers::Buffer;
use super::convert::{self, Converter};
use super::state::State;

/// An open buffer, with the analysis that answers requests about it.
pub struct Subject<'a> {
    pub path: &'a Path,
    pub buffer: &'a Buffer,
    pub analysis: &'a Analysis,
    pub convert: Converter<'a>,
}

/// Unlike the other features, this one also serves a file that does not configure Kafka yet.
pub fn completions(state: &State, path: &Path, position: Position) -> Option<Vec<CompletionItem>> {
    if let Some(subject) = Subject::at(state, path) {
        return Some(subject.completions(position));
    }
    let home = &state.homes.get(&home(path))?.home;
    let analysis = &home.analyze_blank(path, &state.workspace)?;
    Some(
        Subject { path, buffer: state.buffers.get(path)?, analysis, convert: Converter { state, home } }
            .completions(position),
    )
}

impl<'a> Subject<'a> {
    /// None for a buffer that has nothing to do with Kafka.
    pub fn at(state: &'a State, path: &'a Path) -> Option<Subject<'a>> {
        let buffer = state.buffers.get(path)?;
        let own = state.homes.get(&home(path)).filter(|own| !own.home.excludes(path, &state.workspace))?;
        // An imported file has its full meaning only beside the file that imports it.
        let importers =
            state.homes.values().filter(|open| !std::ptr::eq(*open, own) && open.home.disk.depends_on(path));
        importers.chain([own]).find_map(|open| {
            let analysis = state.analyses(open)?.iter().find(|analysis| analysis.document(path).is_some())?;
            Some(Subject { path, buffer, analysis, convert: Converter { state, home: &open.home } })
        })
    }

    pub fn span(&self, range: Range) -> Span {
        convert::span(range, &self.buffer.lines, self.convert.state.client.columns)
    }

    fn offset(&self, position: Position) -> usize {
        convert::offset(position, &self.buffer.lines, self.convert.state.client.columns)
    }

    /// The Markdown, and what it is about.
    pub fn hover(&self, position: Position) -> Option<(String, Range)> {
        let hover = self.analysis.hover(self.path, self.offset(position))?;
        Some((hover.markdown, self.convert.range(self.path, hover.span)))
    }

    fn completions(&self, position: Position) -> Vec<CompletionItem> {
        let mut last_range: Option<(Span, Range)> = None;
        let item = |(rank, completion): (usize, Completion)| {
            let Completion { label, span, insert, detail, documentation, is_key } = completion;
            let known = last_range.filter(|(last, _)| *last == span);
            let (_, range) = *last_range.insert(known.unwrap_or_else(|| (span, self.convert.range(self.path, span))));
            CompletionItem {
                kind: Some(if is_key { CompletionItemKind::PROPERTY } else { CompletionItemKind::VALUE }),
                detail: Some(detail).filter(|detail| !detail.is_empty()),
                documentation: (!documentation.is_empty())
                    .then(|| Documentation::MarkupContent(convert::markdown(documentation.to_owned()))),
                sort_text: Some(format!("{rank:04}")),
                // What is typed so far may include a quote or a bracket that the label lacks.
                filter_text: insert
                    .find(&label)
                    .filter(|&start| start > 0)
                    .map(|start| insert[..start + label.len()].to_owned()),
                insert_text_mode: insert.contains('\n').then_some(InsertTextMode::AS_IS),
                text_edit: Some(TextEdit::new(range, insert).into()),
                label,
                ..Default::default()
            }
        };
        self.analysis.completions(self.path, self.offset(position)).into_iter().enumerate().map(item).collect()
    }

    pub fn hints(&self, range: Range) -> Vec<InlayHint> {
        let span = self.span(range);
        let hints = self.analysis.hints(self.path).into_iter().filter(|hint| span.touches(hint.offset));
        let convert = |hint: kafka_config_analysis::Hint| InlayHint {
            position: self.convert.position(self.path, hint.offset),
            label: InlayHintLabel::String(hint.label),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        };
        hints.map(convert).collect()
    }

    pub fn hint_labels(&self) -> Vec<String> {
        self.analysis.hints(self.path).into_iter().map(|hint| hint.label).collect()
    }

    pub fn definition(&self, position: Position) -> Vec<Location> {
        let locations = self.analysis.definition(self.path, self.offset(position));
        locations.iter().filter_map(|location| self.convert.location(location)).collect()
    }
}
