//! Reads the value of an open entry, and recovers when it is broken.

use super::block::{Place, Reader};
use super::faults;
use super::outline::State;
use super::scanner::{Body, Node, Scanner, is_indicator};
use crate::{ErrorKind, Span, SyntaxError, lines, template};

impl<'t> Scanner<'t> {
    /// Reads a value outside brackets, whose further lines are indented by at least `indent`.
    pub(super) fn value(&mut self, indent: usize) -> Result<Node<'t>, SyntaxError> {
        let before = self.at;
        let properties = self.properties();
        let start = self.at;
        if matches!(self.peek(), Some(b'|' | b'>')) {
            let body = Body::Text(self.block_scalar(indent)?);
            return Ok(Node { span: Span::new(start, self.at), properties, body });
        }
        let mut node = self.node(properties)?;
        if !self.at_line_end() {
            let rest = lines::rest(self.text, lines::skip_blanks(self.text, self.at));
            return Err(if is_indicator(self.text, rest.start, b':') {
                SyntaxError::malformed(Span::new(rest.start, rest.start + 1), faults::COLON_IN_VALUE)
            } else {
                SyntaxError::malformed(rest, faults::TRAILING_TEXT)
            });
        }
        match node.body {
            Body::Empty => node.span = properties.gap_after(self.text, before),
            Body::Plain(_) => {
                node.body = self.continue_plain(start, indent);
                node.span.end = self.at;
            }
            _ => {}
        }
        Ok(node)
    }
}

impl<'t> Reader<'t> {
    /// Reads what follows the colon or dash of the entry just opened.
    pub fn read_value(&mut self) {
        // A `? key` may have no colon.
        if self.text[..self.at].ends_with([':', '-']) {
            self.refuse_tab(self.at);
        }
        if self.compact_line.is_some() {
            let first = lines::skip_blanks(self.text, self.at);
            let nested = [b'-', b'?'].iter().any(|&indicator| is_indicator(self.text, first, indicator));
            if nested || Scanner::key_at(self.text, first).is_some() {
                self.outline.last_end = self.at;
                return;
            }
            self.compact_line = None;
        }
        let mut scanner = Scanner::new(self.text, self.at);
        let value = scanner.value(self.inner_indent(self.outline.stack.len()));
        self.accept(scanner, value);
    }

    /// The least indentation of a line inside the `depth` outermost open entries.
    fn inner_indent(&self, depth: usize) -> usize {
        self.outline.stack[..depth].last().map_or(0, |frame| {
            let layout = &self.outline.parsed.layouts[frame.entry];
            layout.column.max(layout.own_column) as usize + 1
        })
    }

    fn accept(&mut self, scanner: Scanner<'t>, value: Result<Node<'t>, SyntaxError>) {
        match value {
            Ok(node) => {
                self.outline.parsed.comments.extend(scanner.comments);
                self.outline.fill(&node);
                self.at = scanner.at;
                if let Some(anchor) = node.properties.anchor {
                    self.refuse_tab(anchor.end);
                }
                if !matches!(node.body, Body::Plain(_)) {
                    self.refuse_tab(self.at);
                }
                self.finish_line(true);
            }
            Err(fault) => self.recover(fault, scanner.at),
        }
    }

    /// Gives the entry an unknown value, so that no default is assumed for it, and goes on below.
    fn recover(&mut self, fault: SyntaxError, reached: usize) {
        let text = self.text;
        let mut scanner = Scanner::new(text, self.at);
        let properties = scanner.properties();
        let mut span = lines::rest(text, scanner.at);
        let mut looked = reached;
        let mut excused = template::has_tag(span.of(text));
        if text[span.start..].starts_with(['[', '{']) {
            // If the brackets do close further down, all the lines in them are this one fault.
            let end = self.block_end(span.start, self.inner_indent(self.outline.stack.len()) as u32);
            let closer = self.next_content(end).filter(|next| text[next.offset..].starts_with([']', '}']));
            let end = closer.map_or(end, |closer| lines::rest(text, closer.offset).end);
            if closer.is_some() || text[..end].ends_with([']', '}']) {
                span.end = end;
                excused = template::has_tag(span.of(text));
            }
            looked = looked.max(end);
        }
        self.looked_ahead(span.start, looked);
        // A fault below the lines that are passed over would be out of place among those lines' own.
        let fault =
            if fault.span.start < span.end { fault } else { SyntaxError { span, ..unclosed(text, span, fault) } };
        self.outline.fill(&Node { span, properties, body: Body::Unknown });
        if !excused || fault.kind == ErrorKind::Limit {
            self.outline.report(fault);
        }
        self.at = lines::next(text, span.end);
    }

    /// Reads a line with no key: the value of the entry above it, or else a fault.
    pub fn read_keyless(&mut self, place: Place) {
        let (text, start) = (self.text, place.offset);
        // SnakeYAML lets a block scalar's header stand level with its key.
        let depth = self.depth_at(place.column + u32::from(text[start..].starts_with(['|', '>'])), false);
        let indent = self.inner_indent(depth);
        let innermost =
            self.outline.stack.last().map(|frame| frame.state).filter(|_| depth == self.outline.stack.len());
        let mut scanner = Scanner::new(text, start);
        self.at = start;
        if innermost == Some(State::Broken) {
            self.at = lines::next(text, start);
            return;
        }
        let mut end = lines::rest(text, start).end;
        let mut fault = None;
        if innermost.is_some() || self.outline.stack.is_empty() {
            let value = scanner.value(indent);
            let last = if value.is_ok() { scanner.at } else { end };
            let is_alone =
                self.next_content(last).is_none_or(|next| (next.column as usize) < indent && !self.is_level_item(next));
            let only_properties = matches!(value, Ok(Node { body: Body::Empty, .. }));
            self.looked_ahead(start, scanner.at);
            match value {
                Ok(_) if place.tabbed => {
                    fault = Some(SyntaxError::malformed(Span::new(start, end), faults::TAB));
                    end = end.max(last);
                }
                _ if is_alone || only_properties => return self.accept(scanner, value),
                Ok(_) => end = last,
                Err(limit) if limit.kind == ErrorKind::Limit => fault = Some(limit),
                Err(_) => {}
            }
        }
        self.reject_keyless(place, Span::new(start, end), fault);
    }

    fn is_level_item(&self, next: Place) -> bool {
        is_indicator(self.text, next.offset, b'-') && self.depth_at(next.column, true) == self.outline.stack.len()
    }

    fn reject_keyless(&mut self, place: Place, span: Span, fault: Option<SyntaxError>) {
        let text = self.text;
        let line = lines::rest(text, span.start);
        self.looked_ahead(span.start, span.end);
        let fault = fault.unwrap_or_else(|| match Scanner::new(line_only(text, line), line.start).value(0) {
            Err(fault) if fault.message != faults::COLON_IN_VALUE => fault,
            _ if line.of(text).split(':').next().is_some_and(|key| key.contains('=')) => {
                SyntaxError::malformed(line, faults::EQUALS_SIGN)
            }
            _ => SyntaxError::malformed(line, faults::MISSING_COLON),
        });
        if !template::has_tag(line.of(text)) {
            self.outline.report(fault);
        }
        // A key that lacks only its colon still holds the lines below it.
        let is_word = line == span && !line.of(text).contains([' ', '\t', ':', '=']);
        let deepest = self.inner_indent(self.outline.stack.len()).saturating_sub(1) as u32;
        let holds_lines = self.next_content(span.end).is_some_and(|next| {
            let continues_open_block = next.column <= deepest && self.starts_sibling_of_open_entry(next);
            next.column > place.column && !continues_open_block
        });
        let key = Node::bare(line, Body::Plain(line.of(text).into()));
        let faults = self.outline.parsed.faults.len();
        if is_word && holds_lines && !place.tabbed && !self.outline.parsed.halted() {
            let opened = self.open(Place { starts_line: false, ..place }, Some(&key), line.end);
            self.outline.parsed.faults.truncate(faults + usize::from(self.outline.parsed.halted()));
            if !opened {
                return;
            }
        }
        self.at = lines::next(text, span.end);
    }

    fn starts_sibling_of_open_entry(&self, next: Place) -> bool {
        let layouts = &self.outline.parsed.layouts;
        self.outline.stack.iter().any(|frame| layouts[frame.entry].column == next.column)
    }
}

fn line_only(text: &str, line: Span) -> &str {
    &text[..line.end]
}

fn unclosed(text: &str, value: Span, fault: SyntaxError) -> SyntaxError {
    let message = match text.as_bytes()[value.start] {
        _ if fault.kind == ErrorKind::Limit => return fault,
        b'[' => faults::unclosed_flow('[', ']'),
        b'{' => faults::unclosed_flow('{', '}'),
        _ => faults::UNCLOSED_QUOTE.to_owned(),
    };
    SyntaxError { message, ..fault }
}
