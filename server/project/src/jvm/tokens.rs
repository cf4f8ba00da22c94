//! Text to tokens, nested by bracket and without comments.

use super::{Language, strings};
use std::{mem, ops::Range};

/// Brackets deeper than this are passed over, which bounds every recursion over tokens.
const MAX_NESTING: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    String,
    Symbol,
    /// A pair of brackets. Its text is the opening one.
    Group,
}

#[derive(Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
    /// Follows a line end that can end a statement: never in Java, nor inside `()` or `[]`.
    pub starts_line: bool,
    pub inside: Vec<Token<'a>>,
}

/// Calls `visit` with `tokens` and with the inside of every group in them.
pub fn each_level<'a>(tokens: &'a [Token<'a>], visit: &mut impl FnMut(&'a [Token<'a>])) {
    visit(tokens);
    for token in tokens.iter().filter(|token| !token.inside.is_empty()) {
        each_level(&token.inside, visit);
    }
}

pub fn tokenize(source: &str, language: Language) -> Vec<Token<'_>> {
    let bytes = source.as_bytes();
    let mut tree = Tree::default();
    let mut after_line_end = true;
    let mut at = source.len() - source.trim_start_matches('\u{feff}').len();
    while let Some(&byte) = bytes.get(at) {
        if byte <= b' ' {
            after_line_end |= matches!(byte, b'\n' | b'\r');
            at += 1;
            continue;
        }
        let rest = &source[at..];
        if let Some(length) = comment_length(rest.as_bytes(), language) {
            at += length;
            continue;
        }
        let (kind, length) = measure(rest, language);
        let starts_line = mem::take(&mut after_line_end) && language != Language::Java;
        tree.push(Token {
            kind,
            text: &rest[..length],
            span: at..at + length,
            starts_line: starts_line && tree.in_block(),
            inside: Vec::new(),
        });
        at += length;
    }
    tree.close_to(0, source.len());
    tree.tokens
}

fn comment_length(rest: &[u8], language: Language) -> Option<usize> {
    match rest {
        [b'/', b'/', ..] => Some(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())),
        [b'/', b'*', ..] => {
            let (mut depth, mut read_to) = (1, 2);
            for slash in memchr::memchr_iter(b'/', rest).skip(1) {
                if slash > read_to && rest[slash - 1] == b'*' {
                    (depth, read_to) = (depth - 1, slash + 1);
                } else if language == Language::Kotlin && rest.get(slash + 1) == Some(&b'*') {
                    (depth, read_to) = (depth + 1, slash + 2);
                }
                if depth == 0 {
                    return Some(read_to);
                }
            }
            Some(rest.len())
        }
        _ => None,
    }
}

/// The kind and length of the token that `rest` starts with.
fn measure(rest: &str, language: Language) -> (Kind, usize) {
    let bytes = rest.as_bytes();
    let word_from = |from: usize| {
        let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
        from + bytes[from..].iter().take_while(in_word).count()
    };
    match bytes {
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80.., ..] => (Kind::Word, word_from(0)),
        [b'$', ..] if !rest.trim_start_matches('$').starts_with('"') => (Kind::Word, word_from(0)),
        [b'"' | b'\'' | b'$', ..] => (Kind::String, strings::scan(rest, language, |_| ())),
        [b'0'..=b'9', ..] => match (word_from(0), &bytes[word_from(0)..]) {
            (whole, [b'.', b'0'..=b'9', ..]) => (Kind::Number, word_from(whole + 1)),
            (whole, _) => (Kind::Number, whole),
        },
        [b'`', name @ ..] => {
            let end = memchr::memchr3(b'`', b'\n', b'\r', name);
            (Kind::Word, end.map_or(1, |end| end + 2))
        }
        [b'(' | b'[' | b'{', ..] => (Kind::Group, 1),
        [b'-', b'>' | b'-', ..]
        | [b'?', b'.' | b':', ..]
        | [b'=' | b'!' | b'<' | b'+' | b'-' | b'*' | b'/', b'=', ..]
        | [b':', b':', ..]
        | [b'!', b'!', ..]
        | [b'+', b'+', ..]
        | [b'&', b'&', ..]
        | [b'|', b'|', ..] => (Kind::Symbol, 2),
        _ => (Kind::Symbol, 1),
    }
}

#[derive(Default)]
struct Tree<'a> {
    tokens: Vec<Token<'a>>,
    /// Where in `tokens` the groups that are still open stand.
    open: Vec<usize>,
    too_deep: usize,
}

impl<'a> Tree<'a> {
    fn in_block(&self) -> bool {
        self.open.last().is_none_or(|&at| self.tokens[at].text == "{")
    }

    fn push(&mut self, token: Token<'a>) {
        match token.text {
            ")" | "]" | "}" if self.too_deep > 0 => self.too_deep -= 1,
            ")" => self.close("(", token.span.end),
            "]" => self.close("[", token.span.end),
            "}" => self.close("{", token.span.end),
            _ if token.kind != Kind::Group => self.tokens.push(token),
            _ if self.open.len() == MAX_NESTING => self.too_deep += 1,
            _ => {
                self.open.push(self.tokens.len());
                self.tokens.push(token);
            }
        }
    }

    fn close(&mut self, opening: &str, end: usize) {
        if let Some(depth) = self.open.iter().rposition(|&at| self.tokens[at].text == opening) {
            self.close_to(depth, end);
        }
    }

    fn close_to(&mut self, depth: usize, end: usize) {
        for at in self.open.drain(depth..).rev() {
            self.tokens[at].inside = self.tokens.split_off(at + 1);
            self.tokens[at].span.end = end;
        }
    }
}
