//! Reads lines, and decides from their indentation which entry each belongs to.

use super::faults;
use super::layout::Layout;
use super::outline::{Name, Outline, State};
use super::scanner::{Body, Node, Scanner, is_document_marker, is_indicator};
use crate::parsed::MarkKind;
use crate::{Comment, Scalar, ScalarKind, Span, Value, lines, template};

/// A guess, used only to place a line that is already reported.
const TAB_WIDTH: usize = 4;

pub(super) struct Reader<'t> {
    pub text: &'t str,
    pub outline: Outline<'t>,
    pub at: usize,
    /// The start of the current line, while another key or dash may follow on it, as in `- key: value`.
    pub compact_line: Option<usize>,
}

/// Where a key or dash stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub offset: usize,
    pub column: u32,
    pub tabbed: bool,
    pub starts_line: bool,
}

impl Place {
    fn on_line(text: &str, line: usize, offset: usize, starts_line: bool) -> Place {
        let indent = &text.as_bytes()[line..offset];
        let tabs = if starts_line { indent.iter().filter(|&&byte| byte == b'\t').count() } else { 0 };
        let column = (indent.len() + tabs * (TAB_WIDTH - 1)) as u32;
        Place { offset, column, tabbed: tabs > 0, starts_line }
    }
}

impl<'t> Reader<'t> {
    pub fn new(text: &'t str, at: usize) -> Reader<'t> {
        Reader { text, outline: Outline::new(text), at, compact_line: None }
    }

    /// Reads on to just after the next key's colon or item's dash, and returns that entry.
    pub fn open_next(&mut self) -> Option<usize> {
        while self.at < self.text.len() && !self.outline.parsed.halted() {
            let continued = self.compact_line.take();
            let line = continued.unwrap_or(self.at);
            let first = lines::skip_blanks(self.text, self.at);
            let place = Place::on_line(self.text, line, first, continued.is_none());
            if (continued.is_some() || !self.read_other_line(line, first)) && self.open_at(place, line) {
                return self.outline.stack.last().map(|frame| frame.entry);
            }
        }
        None
    }

    /// Reads a line that holds no entry, if it is one.
    fn read_other_line(&mut self, line: usize, first: usize) -> bool {
        let text = self.text;
        self.at = first;
        match text.as_bytes().get(first) {
            None | Some(b'#' | b'\r' | b'\n') => {
                self.refuse_tab(line);
                self.finish_line(false);
            }
            Some(b'%') if first == line => match &text[first..] {
                rest if rest.starts_with("%YAML") || rest.starts_with("%TAG") || self.outline.stack.is_empty() => {
                    self.at = lines::next(text, first);
                }
                _ => return false,
            },
            _ if is_document_marker(text, line) => {
                let kind = if text[line..].starts_with('-') { MarkKind::DocumentStart } else { MarkKind::DocumentEnd };
                self.outline.close_to(0);
                self.outline.anchors.clear();
                self.outline.parsed.mark(kind, Span::new(line, line + 3));
                self.at = lines::skip_blanks(text, line + 3);
                if Scanner::new(text, self.at).at_line_end() {
                    self.finish_line(false);
                } else {
                    self.read_keyless(Place::on_line(text, line, self.at, false));
                }
            }
            _ => {
                let Some(kind) = template::foreign_line(text, first) else {
                    return false;
                };
                let span = lines::rest(text, first);
                self.outline.parsed.mark(kind, span);
                if kind == MarkKind::Directive {
                    self.fill_with_directive(span);
                }
                self.at = lines::next(text, first);
            }
        }
        true
    }

    /// A directive below a key with no value may well produce that value.
    fn fill_with_directive(&mut self, span: Span) {
        if let Some(frame) = self.outline.stack.last().copied().filter(|frame| frame.state == State::Open) {
            let scalar = Scalar { text: span.of(self.text).into(), kind: ScalarKind::Template, span };
            self.outline.assign(frame.entry, Value::Scalar(scalar));
            self.outline.last_end = span.end;
        }
    }

    /// Reports a tab among the blanks at `offset`. SnakeYAML takes tabs only inside a scalar or after a bare one.
    pub fn refuse_tab(&mut self, offset: usize) {
        let tab = offset + self.text[offset..].bytes().take_while(|&byte| byte == b' ').count();
        if self.text[tab..].starts_with('\t') {
            self.outline.fault(Span::new(tab, tab + 1), faults::STRAY_TAB);
        }
    }

    /// Keeps the comment at the reader, if there is one, and moves to the next line.
    pub fn finish_line(&mut self, trailing: bool) {
        let start = lines::skip_blanks(self.text, self.at);
        if self.text[start..].starts_with('#') {
            let span = Span::new(start, lines::end(self.text, start));
            self.outline.parsed.comments.push(Comment { span, trailing, cancels: None });
        }
        self.at = lines::next(self.text, start);
    }

    /// Whether an entry was opened; if not, the line has been dealt with.
    fn open_at(&mut self, place: Place, line: usize) -> bool {
        let Place { offset, .. } = place;
        if is_indicator(self.text, offset, b'-') {
            let opened = self.open(place, None, offset + 1);
            self.compact_line = opened.then_some(line);
            opened
        } else if is_indicator(self.text, offset, b'?') {
            self.open_explicit(place)
        } else if let Some((key, colon)) = Scanner::key_at(self.text, offset) {
            if key.start() == colon {
                self.outline.fault(Span::new(colon, colon + 1), faults::EMPTY_KEY);
                self.at = lines::next(self.text, colon);
                return false;
            }
            self.open(place, Some(&key), colon + 1)
        } else {
            self.read_keyless(place);
            false
        }
    }

    /// How many of the open entries hold a line at `column`.
    pub fn depth_at(&self, column: u32, is_item: bool) -> usize {
        let Outline { stack, parsed, .. } = &self.outline;
        let mut child: Option<&Layout> = None;
        for (depth, frame) in stack.iter().enumerate().rev() {
            let layout = &parsed.layouts[frame.entry];
            // A list may stand level with its key.
            let level_list = is_item && layout.item.is_none() && child.is_none_or(|child| child.item.is_some());
            let below_misindented = column > layout.own_column && child.is_none_or(|child| column >= child.column);
            let holds = column > layout.column || (column == layout.column && level_list) || below_misindented;
            if holds && frame.state != State::Closed {
                return depth + 1;
            }
            child = Some(layout);
        }
        0
    }

    /// Opens a key, or else a list item, whose indicator ends at `end`. A misindented one joins the nearest block.
    pub fn open(&mut self, place: Place, key: Option<&Node<'t>>, end: usize) -> bool {
        let depth = self.depth_at(place.column, key.is_none());
        let previous = self.outline.stack.get(depth).map(|frame| self.outline.parsed.layouts[frame.entry]);
        let span = Span::new(place.offset, end);
        if previous.is_some_and(|previous| previous.item.is_some() != key.is_none()) {
            self.outline.fault(span, if key.is_none() { faults::ITEM_AMONG_KEYS } else { faults::KEY_AMONG_ITEMS });
            self.skip_block(place);
            return false;
        }
        let faults_before = self.outline.parsed.faults.len();
        let previous_sound = previous.filter(|previous| !previous.tabbed);
        let column = previous_sound.map_or(place.column, |previous| previous.column);
        if place.tabbed {
            self.outline.fault(span, faults::TAB);
            if self.is_lone_tabbed_line(end) {
                self.at = lines::next(self.text, end);
                return false;
            }
        } else if column != place.column && previous.is_some_and(|previous| previous.own_column != place.column) {
            self.outline.fault(span, faults::misindented(place.column, column));
        }
        self.outline.close_to(depth);
        let (name, key_span) = match key {
            Some(key) => (self.outline.name(key), Span::new(place.offset, key.span.end)),
            None => {
                let index = previous.and_then(|previous| previous.item).map_or(0, |index| index + 1);
                (Name::Item(index), Span::empty(place.offset))
            }
        };
        let checkpoint = place.starts_line
            && column == place.column
            && self.outline.parsed.faults.len() == faults_before
            && key_span.end + 1 == end
            && key.is_none_or(|_| is_simple_key(key_span.of(self.text)));
        let layout = Layout { column, own_column: place.column, tabbed: place.tabbed, checkpoint, ..Layout::default() };
        self.outline.open(&name, key_span, layout);
        self.at = end;
        true
    }

    /// Whether a line with a value is tabbed among lines that are not. Its depth is then anyone's guess.
    fn is_lone_tabbed_line(&self, end: usize) -> bool {
        let Outline { stack, parsed, .. } = &self.outline;
        let among_spaces =
            stack.last().map(|frame| &parsed.layouts[frame.entry]).is_some_and(|last| !last.tabbed && last.column > 0);
        among_spaces && !Scanner::new(self.text, end).at_line_end()
    }

    /// Skips a line that fits nowhere, and the lines below that could only be its own.
    fn skip_block(&mut self, place: Place) {
        let Outline { stack, parsed, .. } = &self.outline;
        let deepest = stack.last().map_or(0, |frame| parsed.layouts[frame.entry].column);
        let end = self.block_end(place.offset, deepest.max(place.column) + 1);
        self.at = lines::next(self.text, end);
        self.looked_ahead(place.offset, end);
    }

    /// The end of the line at `offset`, or of the last one after it that is indented by at least `least`.
    pub fn block_end(&self, offset: usize, least: u32) -> usize {
        let mut end = lines::rest(self.text, offset).end;
        while let Some(next) = self.next_content(end).filter(|next| next.column >= least) {
            end = lines::rest(self.text, next.offset).end;
        }
        end
    }

    /// The first line after `offset`'s that is not blank, a comment or foreign, unless the document ends first.
    pub fn next_content(&self, offset: usize) -> Option<Place> {
        let first = self.next_written(offset);
        let line = lines::start(self.text, first);
        (first < self.text.len() && !is_document_marker(self.text, line))
            .then(|| Place::on_line(self.text, line, first, true))
    }

    fn next_written(&self, mut offset: usize) -> usize {
        loop {
            offset = lines::skip_blanks(self.text, lines::next(self.text, offset));
            let skipped = self.text[offset..].starts_with(['#', '\r', '\n'])
                || template::foreign_line(self.text, offset).is_some();
            if !skipped {
                return offset;
            }
        }
    }

    /// Notes that the text at `start` was judged by all up to the first line with content after `offset`.
    pub fn looked_ahead(&mut self, start: usize, offset: usize) {
        let end = lines::next(self.text, self.next_written(offset));
        self.outline.parsed.mark(MarkKind::Lookahead, Span::new(start, end));
    }

    /// Reads `? key` and the `: value` line after it.
    fn open_explicit(&mut self, place: Place) -> bool {
        let text = self.text;
        let end = self.block_end(place.offset, place.column + 1);
        self.looked_ahead(place.offset, end);
        let mut scanner = Scanner::new(&text[..lines::next(text, end)], place.offset + 1);
        scanner.skip_flow_space();
        let written = Span::new(scanner.at.min(end), end);
        // A block collection as a key is legal, but names no setting.
        let key = scanner.value(place.column as usize + 1).ok().filter(|_| lines::end(text, scanner.at) >= end);
        let mut key = key.unwrap_or(Node::bare(written, Body::Unknown));
        key.span = Span::new(key.span.start.min(end), key.span.end.min(end));
        let colon =
            self.next_content(end).filter(|next| next.column == place.column && is_indicator(text, next.offset, b':'));
        let opened =
            self.open(Place { starts_line: false, ..place }, Some(&key), colon.map_or(end, |colon| colon.offset + 1));
        if opened {
            self.compact_line = colon.map(|colon| lines::start(text, colon.offset));
        }
        opened
    }
}

/// Whether a line that starts with this key and a colon is that entry, whatever follows.
fn is_simple_key(key: &str) -> bool {
    key.starts_with(|first: char| first.is_alphanumeric() || matches!(first, '_' | '"' | '\''))
        && !key.bytes().any(|byte| matches!(byte, b'{' | b'<' | b'\\'))
}
