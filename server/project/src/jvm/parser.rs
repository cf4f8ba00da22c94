//! A cursor over one level of tokens, with the parts of the grammar that every other part needs.

use super::{
    Language,
    expression::{Annotation, Expr},
    tokens::{Kind, Token},
};

use std::ops::Range;

/// Bounds constructs that nest without brackets, such as `a -> b -> c`.
const MAX_DEPTH: usize = 64;
const MAX_TYPE_TOKENS: usize = 128;

#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub(super) rest: &'a [Token<'a>],
    pub(super) language: Language,
    depth: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Type<'a> {
    /// Without its package.
    pub name: &'a str,
    /// What stands between `<` and `>`.
    pub arguments: &'a [Token<'a>],
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token<'a>], language: Language) -> Self {
        Parser { rest: tokens, language, depth: 0 }
    }

    pub(super) fn inside(&self, group: &'a Token<'a>) -> Self {
        Parser { rest: &group.inside, ..*self }
    }

    pub(super) fn is_java(&self) -> bool {
        self.language == Language::Java
    }

    /// The text of a token ahead, or nothing.
    pub(super) fn peek(&self, ahead: usize) -> &'a str {
        self.rest.get(ahead).map_or("", |token| token.text)
    }

    pub(super) fn on_same_line(&self) -> bool {
        self.rest.first().is_some_and(|token| !token.starts_line)
    }

    pub(super) fn take_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Option<&'a Token<'a>> {
        let (first, rest) = self.rest.split_first().filter(|(first, _)| wanted(first))?;
        self.rest = rest;
        Some(first)
    }

    pub(super) fn advance(&mut self) -> Option<&'a Token<'a>> {
        self.take_if(|_| true)
    }

    pub(super) fn take(&mut self, text: &str) -> Option<&'a Token<'a>> {
        self.take_if(|token| token.text == text)
    }

    pub(super) fn take_on_line(&mut self, text: &str) -> Option<&'a Token<'a>> {
        self.take_if(|token| token.text == text && !token.starts_line)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.take(text).is_some()
    }

    pub(super) fn word(&mut self) -> Option<&'a Token<'a>> {
        self.take_if(|token| token.kind == Kind::Word)
    }

    /// Stops before one of `ends`, or at the end of the line.
    pub(super) fn skip_to(&mut self, ends: &[&str]) {
        while self.on_same_line() && !ends.contains(&self.peek(0)) {
            self.advance();
        }
    }

    /// Consumes nothing unless `parse` succeeds.
    pub(super) fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let parsed = parse(&mut trial)?;
        *self = trial;
        Some(parsed)
    }

    pub(super) fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Expr<'a>) -> Expr<'a> {
        if self.depth == MAX_DEPTH {
            self.advance();
            return Expr::UNKNOWN;
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// The tokens of the next expression, to be parsed when they are needed.
    pub(super) fn deferred(&mut self) -> &'a [Token<'a>] {
        let before = self.rest;
        self.assignment();
        self.read_since(before)
    }

    pub(super) fn read_since(&self, before: &'a [Token<'a>]) -> &'a [Token<'a>] {
        &before[..before.len() - self.rest.len()]
    }

    pub(super) fn span_since(&self, before: &'a [Token<'a>]) -> Range<usize> {
        let read = self.read_since(before);
        read.first().zip(read.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }

    fn qualified_name(&mut self) -> Option<&'a Token<'a>> {
        let mut name = self.word()?;
        while let Some(next) = self.attempt(|parser| parser.take(".").and_then(|_| parser.word())) {
            name = next;
        }
        Some(name)
    }

    pub(super) fn type_arguments(&mut self) -> Option<&'a [Token<'a>]> {
        self.attempt(|parser| {
            parser.take("<")?;
            let mut depth = 1;
            for (index, token) in parser.rest.iter().enumerate().take(MAX_TYPE_TOKENS) {
                match token.text {
                    "<" => depth += 1,
                    ">" => depth -= 1,
                    "," | "." | "?" | "*" | "&" | ":" | "@" | "[" => {}
                    _ if token.kind == Kind::Word => {}
                    _ => return None,
                }
                if depth == 0 {
                    let arguments = &parser.rest[..index];
                    parser.rest = &parser.rest[index + 1..];
                    return Some(arguments);
                }
            }
            None
        })
    }

    pub(super) fn type_name(&mut self) -> Option<Type<'a>> {
        let name = self.qualified_name()?.text;
        let arguments = self.type_arguments().unwrap_or_default();
        let suffix = if self.is_java() { "[" } else { "?" };
        while self.take_if(|token| token.text == suffix && token.inside.is_empty()).is_some() {}
        Some(Type { name, arguments })
    }

    fn annotation_sign(&mut self) -> Option<()> {
        self.take("@")?;
        // Kotlin's use-site target, as in `@param:Value`.
        if self.peek(1) == ":" {
            self.rest = &self.rest[2..];
        }
        Some(())
    }

    /// Looks ahead without parsing the arguments.
    pub fn annotation_name(mut self) -> Option<&'a str> {
        self.annotation_sign()?;
        Some(self.qualified_name()?.text)
    }

    pub fn annotation(&mut self) -> Option<Annotation<'a>> {
        self.attempt(|parser| parser.annotation_sign().and_then(|()| parser.bare_annotation()))
    }

    pub(super) fn bare_annotation(&mut self) -> Option<Annotation<'a>> {
        let name = self.qualified_name().filter(|name| name.text != "interface")?;
        let arguments = self.take_on_line("(").map(|group| self.inside(group).arguments());
        Some(Annotation { name, arguments: arguments.unwrap_or_default() })
    }
}
