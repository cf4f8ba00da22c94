//! Statements, reduced to what runs for certain and what only may.

use super::{Parser, expression::Expr, tokens::Token};

impl<'a> Parser<'a> {
    pub fn statements(&mut self) -> Vec<Expr<'a>> {
        let mut statements = Vec::new();
        while !self.rest.is_empty() {
            if !self.eat(";") {
                statements.push(self.statement());
            }
        }
        statements
    }

    fn statement(&mut self) -> Expr<'a> {
        while self.annotation().is_some() || self.eat("final") {}
        if let Some(block) = self.take("{") {
            return Expr::Block(&block.inside);
        }
        if self.is_java() && matches!(self.peek(0), "case" | "default") {
            self.skip_to(&[":", "->"]);
        }
        if self.eat("->") {
            return self.nested(Self::statement);
        }
        match self.attempt(Self::declared_name) {
            Some(name) => {
                let value = (self.eat("=") || self.eat("by")).then(|| Box::new(self.expression()));
                Expr::Declare(name, value)
            }
            None => self.assignment(),
        }
    }

    fn declared_name(&mut self) -> Option<&'a str> {
        if self.is_java() {
            self.type_name().filter(|kind| !matches!(kind.name, "return" | "throw" | "else"))?;
            return self.word().filter(|_| matches!(self.peek(0), "=" | ";" | ",")).map(|name| name.text);
        }
        self.take("val").or_else(|| self.take("var"))?;
        let name = self.word()?;
        if self.eat(":") {
            self.type_name();
        }
        Some(name.text)
    }

    pub(super) fn assignment(&mut self) -> Expr<'a> {
        let before = self.rest;
        let target = self.expression();
        let assigns = |token: &Token| matches!(token.text, "=" | "+=" | "-=" | "*=" | "/=" | "++" | "--");
        let Some(operator) = self.take_if(assigns) else {
            return target;
        };
        let value = if operator.text.ends_with('=') { self.expression() } else { Expr::UNKNOWN };
        Expr::Assign {
            target: Box::new(target),
            operator: operator.text,
            value: Box::new(value),
            span: self.span_since(before),
        }
    }

    /// The constructs that start with a keyword. Kotlin lets most of them stand as values.
    pub(super) fn control(&mut self) -> Option<Expr<'a>> {
        let parse = match (self.peek(0), self.is_java()) {
            ("if", _) => Self::conditional,
            ("for" | "while" | "do", _) => Self::repetition,
            ("switch", true) | ("when", false) => Self::selection,
            ("try", _) => Self::guarded,
            ("return", _) => Self::exit,
            ("object", false) => Self::object,
            _ => return None,
        };
        self.advance();
        Some(self.nested(parse))
    }

    fn header(&mut self) -> Expr<'a> {
        self.take("(").map_or(Expr::UNKNOWN, |group| Expr::Other(self.inside(group).statements()))
    }

    fn conditional(&mut self) -> Expr<'a> {
        let (mut conditions, mut branches) = (Vec::new(), Vec::new());
        loop {
            conditions.push(self.header());
            branches.push(self.statement());
            let otherwise = self.attempt(|parser| {
                parser.eat(";");
                parser.take("else").filter(|_| parser.peek(0) != "->")
            });
            if otherwise.is_none() || !self.eat("if") {
                branches.push(otherwise.map_or(Expr::UNKNOWN, |_| self.statement()));
                return Expr::Choice { conditions, branches };
            }
        }
    }

    fn repetition(&mut self) -> Expr<'a> {
        Expr::Choice { conditions: vec![self.header()], branches: vec![self.statement(), Expr::UNKNOWN] }
    }

    /// Labels are not told from statements: each of either counts as a branch.
    fn selection(&mut self) -> Expr<'a> {
        let conditions = vec![self.header()];
        let mut branches = self.take("{").map(|body| self.inside(body).statements()).unwrap_or_default();
        branches.push(Expr::UNKNOWN);
        Expr::Choice { conditions, branches }
    }

    fn guarded(&mut self) -> Expr<'a> {
        let mut parts = vec![self.header(), self.statement()];
        while self.eat("catch") || self.eat("finally") {
            parts.push(self.repetition());
        }
        Expr::Other(parts)
    }

    fn exit(&mut self) -> Expr<'a> {
        if self.take_on_line("@").is_some() {
            self.word();
        }
        let has_value = self.on_same_line() && !matches!(self.peek(0), ";" | "else");
        Expr::Return(Box::new(if has_value { self.expression() } else { Expr::UNKNOWN }))
    }

    fn object(&mut self) -> Expr<'a> {
        self.skip_to(&["{"]);
        self.take("{").map_or(Expr::UNKNOWN, |body| self.inside(body).anonymous_class())
    }
}
