//! Reads one key or value, wherever it stands.

use std::borrow::Cow;

use super::{faults, strings};
use crate::lines::{self, BLANKS};
use crate::{Comment, Span, SyntaxError, template};

pub(crate) struct Node<'t> {
    /// Without the anchor and tag.
    pub span: Span,
    pub properties: Properties,
    pub body: Body<'t>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Properties {
    pub anchor: Option<Span>,
    pub tag: Option<Span>,
}

pub(crate) enum Body<'t> {
    Empty,
    Plain(Cow<'t, str>),
    /// Quoted, or a `|` or `>` block.
    Text(Cow<'t, str>),
    /// Broken, or unreadable until a template is filled in.
    Unknown,
    Alias,
    Mapping(Vec<(Node<'t>, Node<'t>)>),
    Sequence(Vec<Node<'t>>),
}

impl<'t> Node<'t> {
    pub(super) fn bare(span: Span, body: Body<'t>) -> Node<'t> {
        Node { span, properties: Properties::default(), body }
    }

    pub(super) fn start(&self) -> usize {
        let Properties { anchor, tag } = self.properties;
        [anchor, tag].iter().flatten().fold(self.span.start, |start, span| start.min(span.start))
    }
}

/// Whether `indicator` stands at `offset` with nothing attached after it.
pub(crate) fn is_indicator(text: &str, offset: usize, indicator: u8) -> bool {
    text.as_bytes().get(offset) == Some(&indicator) && is_space(text, offset + 1)
}

pub(super) fn is_space(text: &str, offset: usize) -> bool {
    matches!(text.as_bytes().get(offset), None | Some(b' ' | b'\t' | b'\r' | b'\n'))
}

pub(super) fn is_document_marker(text: &str, line_start: usize) -> bool {
    let line = &text.as_bytes()[line_start..];
    (line.starts_with(b"---") || line.starts_with(b"...")) && is_space(text, line_start + 3)
}

/// Such as `!prod`. No framework defines any.
fn is_local_tag(tag: &str) -> bool {
    tag.len() > 1 && !tag[1..].contains(['!', '<'])
}

/// After a failure, `at` is as far as the scanner looked.
pub(crate) struct Scanner<'t> {
    pub text: &'t str,
    pub at: usize,
    pub(super) comments: Vec<Comment>,
    /// Flow collections that are open.
    pub(super) depth: usize,
    /// Items read in flow collections.
    pub(super) items: usize,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str, at: usize) -> Scanner<'t> {
        Scanner { text, at, comments: Vec::new(), depth: 0, items: 0 }
    }

    /// The key that starts at `at` and the offset of its colon, which is on the same line.
    pub fn key_at(text: &'t str, at: usize) -> Option<(Node<'t>, usize)> {
        let mut scanner = Scanner::new(&text[..lines::end(text, at)], at);
        let properties = scanner.properties();
        let node = scanner.node(properties).ok()?;
        let colon = lines::skip_blanks(text, scanner.at);
        is_indicator(text, colon, b':').then_some((node, colon))
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Whether only a comment is left on the line.
    pub(super) fn at_line_end(&self) -> bool {
        let next = self.text.as_bytes().get(lines::skip_blanks(self.text, self.at));
        matches!(next, None | Some(b'#' | b'\r' | b'\n'))
    }

    pub(super) fn comment(&mut self, trailing: bool) {
        let span = Span::new(self.at, lines::end(self.text, self.at));
        self.comments.push(Comment { span, trailing, cancels: None });
        self.at = span.end;
    }

    /// Reads an anchor and a tag, in either order, and the blanks around them.
    pub(super) fn properties(&mut self) -> Properties {
        let mut properties = Properties::default();
        loop {
            self.at = lines::skip_blanks(self.text, self.at);
            match self.peek() {
                Some(b'&') if properties.anchor.is_none() && self.name().of(self.text) != "&" => {
                    properties.anchor = Some(self.name());
                    self.at = self.name().end;
                }
                Some(b'!') if properties.tag.is_none() => {
                    let tag = self.word(|_| false);
                    properties.tag = Some(tag);
                    self.at = tag.end;
                }
                _ => return properties,
            }
            if self.depth > 0 {
                self.skip_flow_space();
            }
        }
    }

    /// Reads anything but a `|` or `>` block. Outside brackets, a bare value ends with its line.
    pub(super) fn node(&mut self, properties: Properties) -> Result<Node<'t>, SyntaxError> {
        let start = self.at;
        let rest = &self.text.as_bytes()[start..];
        if let Some(tag) = properties.tag.filter(|tag| is_local_tag(tag.of(self.text))) {
            return Err(SyntaxError::malformed(Span::new(tag.start, tag.start + 1), faults::LOCAL_TAG));
        }
        let body = match self.peek() {
            None | Some(b'#' | b'\r' | b'\n') => Body::Empty,
            Some(b',' | b']' | b'}' | b':') if self.depth > 0 => Body::Empty,
            Some(b':') if is_space(self.text, start + 1) => Body::Empty,
            Some(b'"' | b'\'') => self.quoted()?,
            Some(b'{') if template::tag_length(rest).is_some() => self.plain(),
            Some(b'@') if template::token_length(rest).is_some() => self.plain(),
            Some(b'[' | b'{') => self.collection()?,
            Some(b'*') => {
                self.at = self.name().end;
                Body::Alias
            }
            Some(b'-') if !is_space(self.text, start + 1) => self.plain(),
            Some(b'?') if self.depth == 0 && !is_space(self.text, start + 1) => self.plain(),
            Some(reserved) if b"-?,]}&!|>%@`".contains(&reserved) => {
                let message = faults::reserved_start(reserved.into());
                return Err(SyntaxError::malformed(Span::new(start, start + 1), message));
            }
            Some(_) => self.plain(),
        };
        Ok(Node { span: Span::new(start, self.at), properties, body })
    }

    /// The end of the bare text that starts at `start`, on its line.
    pub(super) fn plain_end(&self, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let in_flow = self.depth > 0;
        let flow_indicator = |at: usize| in_flow && bytes.get(at).is_some_and(|byte| b",[]{}".contains(byte));
        let mut at = start;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'\r' | b'\n' => break,
                b':' if is_space(self.text, at + 1) || flow_indicator(at + 1) => break,
                b'#' if at > start && is_space(self.text, at - 1) => break,
                b'{' | b'<' | b'\\' => match template::tag_length(&bytes[at..]) {
                    Some(length) => at += length - 1,
                    None if flow_indicator(at) => break,
                    None => {}
                },
                b',' | b'[' | b']' | b'}' | b'?' if in_flow => break,
                _ => {}
            }
            at += 1;
        }
        start + self.text[start..at].trim_end_matches(BLANKS).len()
    }

    /// Extends a bare value over the following lines that are indented by at least `indent`.
    pub(super) fn continue_plain(&mut self, start: usize, indent: usize) -> Body<'t> {
        let first_end = self.at;
        while let Some(end) = self.continuation(indent) {
            self.at = end;
        }
        let written = &self.text[start..self.at];
        Body::Plain(if self.at == first_end { written.into() } else { strings::fold(written).into() })
    }

    fn continuation(&self, indent: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut first = lines::skip_blanks(self.text, self.at);
        let mut line = None;
        while matches!(bytes.get(first)?, b'\r' | b'\n') {
            line = Some(first + 1);
            first = lines::skip_blanks(self.text, first + 1);
        }
        let line = line?;
        let spaces = bytes[line..first].iter().take_while(|&&byte| byte == b' ').count();
        if spaces < indent || bytes[first] == b'#' || is_document_marker(self.text, line) {
            return None;
        }
        let end = self.plain_end(first);
        // A key there is a fault, best reported on its own line.
        let is_key = self.depth == 0 && bytes.get(lines::skip_blanks(self.text, end)) == Some(&b':');
        (end > first && !is_key).then_some(end)
    }

    fn plain(&mut self) -> Body<'t> {
        let start = self.at;
        self.at = self.plain_end(start);
        if self.depth > 0 { self.continue_plain(start, 0) } else { Body::Plain(self.text[start..self.at].into()) }
    }

    /// The `&name` or `*name` at the scanner.
    fn name(&self) -> Span {
        self.word(|byte| b":,[]{}".contains(&byte))
    }

    fn word(&self, ends_at: impl Fn(u8) -> bool) -> Span {
        let ends = |&at: &usize| is_space(self.text, at) || ends_at(self.text.as_bytes()[at]);
        Span::new(self.at, (self.at + 1..self.text.len()).find(ends).unwrap_or(self.text.len()))
    }
}

impl Properties {
    /// Where a missing value would go: after these properties, or else after `offset`, and one space on.
    pub(super) fn gap_after(self, text: &str, offset: usize) -> Span {
        let end = [self.anchor, self.tag].iter().flatten().fold(offset, |end, span| end.max(span.end));
        Span::empty(end + usize::from(text[end..].starts_with(' ')))
    }
}
