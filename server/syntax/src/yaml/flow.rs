//! Collections in brackets. As in SnakeYAML, indentation means nothing inside them.

use super::faults;
use super::scanner::{Body, Node, Scanner, is_document_marker};
use crate::limits::{Limit, MAX_DEPTH, MAX_FLATTENED_BYTES};
use crate::{Entry, Span, SyntaxError, lines};

impl<'t> Scanner<'t> {
    pub(super) fn collection(&mut self) -> Result<Body<'t>, SyntaxError> {
        let opener = Span::new(self.at, self.at + 1);
        if self.depth == MAX_DEPTH {
            return Err(Limit::Depth.passed_at(opener));
        }
        self.depth += 1;
        let body = self.items(opener);
        self.depth -= 1;
        body
    }

    fn items(&mut self, opener: Span) -> Result<Body<'t>, SyntaxError> {
        let is_mapping = self.peek() == Some(b'{');
        let (open, close) = if is_mapping { (b'{', b'}') } else { (b'[', b']') };
        let unclosed = || SyntaxError::malformed(opener, faults::unclosed_flow(open.into(), close.into()));
        let (mut pairs, mut items) = (Vec::new(), Vec::new());
        self.at += 1;
        while !self.take(close) {
            self.items += 1;
            if self.items > MAX_FLATTENED_BYTES / size_of::<Entry>() {
                return Err(Limit::Flattened.passed_at(opener));
            }
            let start = self.at;
            let explicit = self.take(b'?');
            let first = self.flow_node()?;
            if self.at == start {
                return Err(unclosed());
            }
            let value = if self.take(b':') {
                Some(self.flow_node()?)
            } else {
                (is_mapping || explicit).then(|| Node::bare(Span::empty(first.span.end), Body::Empty))
            };
            match value {
                Some(value) if is_mapping => pairs.push((first, value)),
                Some(value) => {
                    let span = Span::new(first.start(), value.span.end);
                    items.push(Node::bare(span, Body::Mapping(vec![(first, value)])));
                }
                None => items.push(first),
            }
            if !self.take(b',') && self.peek() != Some(close) {
                let follows_word = !self.text[..self.at].ends_with([' ', '\t', '\r', '\n', '"', '\'', ']', '}']);
                return Err(match self.peek() {
                    Some(reserved @ (b'?' | b'[' | b'{')) if follows_word => SyntaxError::malformed(
                        Span::new(self.at, self.at + 1),
                        faults::reserved_in_flow(reserved.into()),
                    ),
                    _ => unclosed(),
                });
            }
        }
        Ok(if is_mapping { Body::Mapping(pairs) } else { Body::Sequence(items) })
    }

    fn flow_node(&mut self) -> Result<Node<'t>, SyntaxError> {
        let before = self.at;
        self.skip_flow_space();
        let properties = self.properties();
        let mut node = self.node(properties)?;
        if matches!(node.body, Body::Empty) {
            node.span = properties.gap_after(self.text, before);
        }
        Ok(node)
    }

    fn take(&mut self, indicator: u8) -> bool {
        self.skip_flow_space();
        let found = self.peek() == Some(indicator);
        self.at += usize::from(found);
        found
    }

    /// Skips blanks, comments and line breaks, but never into the next document.
    pub(super) fn skip_flow_space(&mut self) {
        let mut trailing = true;
        loop {
            self.at = lines::skip_blanks(self.text, self.at);
            match self.peek() {
                Some(b'#') => self.comment(trailing),
                Some(b'\r' | b'\n') if !is_document_marker(self.text, self.at + 1) => {
                    self.at += 1;
                    trailing = false;
                }
                _ => return,
            }
        }
    }
}
