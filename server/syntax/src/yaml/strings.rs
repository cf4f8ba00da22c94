//! Quoted and block scalars. This module finds where they end; granit-parser decodes them.

use std::borrow::Cow;

use granit_parser::{ErrorKind, Event, Parser};
use memchr::memchr2;

use super::faults;
use super::scanner::{Body, Scanner};
use crate::lines::{self, BLANKS};
use crate::parsed::MarkKind;
use crate::{Span, SyntaxError, template};

impl<'t> Scanner<'t> {
    pub(super) fn quoted(&mut self) -> Result<Body<'t>, SyntaxError> {
        let start = self.at;
        let unclosed = || SyntaxError::malformed(Span::new(start, start + 1), faults::UNCLOSED_QUOTE);
        if !self.pass_closing_quote() {
            return Err(unclosed());
        }
        let written = &self.text[start..self.at];
        let inside = &written[1..written.len() - 1];
        let escape = if written.starts_with('"') { '\\' } else { '\'' };
        if !inside.contains([escape, '\r', '\n']) {
            return Ok(Body::Text(inside.into()));
        }
        // A quote that seems to open some later value is not this one's end.
        let next = self.text.as_bytes().get(lines::skip_blanks(self.text, self.at));
        let ends_value = self.at_line_end() || (self.depth > 0 && next.is_some_and(|byte| b",:]}".contains(byte)));
        if !ends_value && inside.contains(['\r', '\n']) {
            return Err(unclosed());
        }
        let decoded = match escape {
            '\\' if has_newer_escape(inside) => Err(ErrorKind::UnknownQuotedScalarEscape),
            _ => decode(written),
        };
        match decoded {
            Ok(text) => Ok(Body::Text(text.into())),
            Err(ErrorKind::DocumentIndicatorInQuotedScalar) => Err(unclosed()),
            Err(ErrorKind::UnknownQuotedScalarEscape | ErrorKind::InvalidQuotedScalarHexEscape)
                if !template::has_tag(inside) =>
            {
                let first_line = Span::new(start, self.at.min(lines::end(self.text, start)));
                Err(SyntaxError::malformed(first_line, faults::BAD_ESCAPE))
            }
            // SnakeYAML accepts the rest, such as half a surrogate pair.
            Err(_) => Ok(Body::Text(inside.into())),
        }
    }

    fn pass_closing_quote(&mut self) -> bool {
        let bytes = self.text.as_bytes();
        let quote = bytes[self.at];
        let escape = if quote == b'"' { b'\\' } else { quote };
        let mut at = self.at + 1;
        while let Some(found) = bytes.get(at..).and_then(|rest| memchr2(quote, escape, rest)) {
            at += found;
            if bytes[at] == quote && (quote == b'"' || bytes.get(at + 1) != Some(&quote)) {
                self.at = at + 1;
                return true;
            }
            at += 2;
        }
        self.at = self.text.len();
        false
    }

    /// Reads a `|` or `>` block whose lines are indented by at least `least`.
    pub(super) fn block_scalar(&mut self, least: usize) -> Result<Cow<'t, str>, SyntaxError> {
        let (text, start) = (self.text, self.at);
        let options = text[start + 1..].bytes().take(2).take_while(|byte| b"+-123456789".contains(byte));
        self.at += 1 + options.count();
        let header = &text[start..self.at];
        if !self.at_line_end() {
            return Err(SyntaxError::malformed(Span::new(start, start + 1), faults::BLOCK_HEADER));
        }
        let mut end = self.at;
        self.at = lines::skip_blanks(text, self.at);
        if self.peek() == Some(b'#') {
            self.comment(true);
            end = self.at;
        }
        let least = least.max(1);
        let stated = header.chars().find_map(|character| character.to_digit(10));
        let mut indent = stated.map(|extra| least - 1 + extra as usize);
        let body_start = lines::next(text, self.at);
        let mut line = body_start;
        while line < text.len() {
            let content = &text[line..lines::end(text, line)];
            let spaces = content.len() - content.trim_start_matches(' ').len();
            if spaces < content.len() {
                if spaces >= indent.unwrap_or(least) {
                    indent.get_or_insert(spaces);
                    end = line + content.len();
                } else if template::foreign_line(text, line + spaces) != Some(MarkKind::Directive) {
                    break;
                }
            }
            line = lines::next(text, line);
        }
        self.at = end;
        let body = &text[body_start..line];
        let entry = format!("{:1$}key: {header}\n{body}", "", least - 1);
        Ok(decode(&entry).map_or(body.into(), Cow::Owned))
    }
}

/// YAML 1.2 has escapes for a slash and a tab, which SnakeYAML lacks.
fn has_newer_escape(inside: &str) -> bool {
    inside.split("\\\\").any(|piece| piece.contains("\\/") || piece.contains("\\\t"))
}

/// The last scalar in `yaml`.
fn decode(yaml: &str) -> Result<String, ErrorKind> {
    let options = granit_parser::options! { block_scalar_eof_without_line_feed: true };
    let mut last = Cow::Borrowed("");
    for event in Parser::new_from_str_with_options(yaml, options) {
        if let (Event::Scalar { value, .. }, _) = event.map_err(|error| error.kind().clone())? {
            last = value;
        }
    }
    Ok(last.into_owned())
}

/// Joins the lines of a bare value: one break is a space, and each further one is kept.
pub(super) fn fold(written: &str) -> String {
    let mut folded = String::new();
    for line in written.replace("\r\n", "\n").split(['\r', '\n']) {
        let line = line.trim_matches(BLANKS);
        if line.is_empty() {
            folded.push('\n');
        } else if !folded.is_empty() && !folded.ends_with('\n') {
            folded.push(' ');
        }
        folded.push_str(line);
    }
    folded
}
