//! The source line that a finding is shown on.

use std::ops::Range;

use kafka_config_syntax::Span;

use super::mask::Secrets;
use crate::workspace::Lines;

/// Safe to print. It is one line: the rest of a long span may hold anything.
pub struct Excerpt {
    pub text: String,
    pub marked: Range<usize>,
}

impl Excerpt {
    pub fn new(text: &str, span: Span, lines: &Lines, secrets: &Secrets) -> Excerpt {
        let line = lines.line_span(lines.line_at(span.start));
        let quote_to = |end: usize| secrets.quote(text, Span::new(line.start, end.clamp(line.start, line.end)));
        Excerpt { text: quote_to(line.end), marked: quote_to(span.start).len()..quote_to(span.end).len() }
    }
}
