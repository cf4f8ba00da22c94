//! Expressions. Runs of operators and calls are flat lists, so that their length costs no stack.

use super::{
    Language, Parser,
    tokens::{Kind, Token},
};

use std::ops::Range;

pub enum Expr<'a> {
    /// A string or a number.
    Literal(&'a Token<'a>),
    /// `a.b(c)[d]`. Without a head, the first step is looked up in the scope.
    Chain(Option<Box<Expr<'a>>>, Vec<Step<'a>>),
    /// Operands, each with the operator before it. The first has `+`.
    Operation(Vec<(&'a str, Expr<'a>)>, Range<usize>),
    List(Vec<Expr<'a>>),
    Annotation(Annotation<'a>),
    Lambda(Lambda<'a>),
    Block(&'a [Token<'a>]),
    /// One of the branches runs, after the conditions.
    Choice {
        conditions: Vec<Expr<'a>>,
        branches: Vec<Expr<'a>>,
    },
    Declare(&'a str, Option<Box<Expr<'a>>>),
    Assign {
        target: Box<Expr<'a>>,
        operator: &'a str,
        value: Box<Expr<'a>>,
        span: Range<usize>,
    },
    Return(Box<Expr<'a>>),
    /// Its parts run in order, and its value is not known.
    Other(Vec<Expr<'a>>),
}

pub enum Step<'a> {
    Member(&'a str),
    /// Of a method or a constructor.
    Call(&'a str, Vec<Argument<'a>>),
    Index(Expr<'a>),
    /// `::name`
    Reference,
    /// Java's `new HashMap<>() {{ ... }}`.
    Initializer(Lambda<'a>),
}

pub struct Argument<'a> {
    pub name: Option<&'a str>,
    pub value: Expr<'a>,
    pub span: Range<usize>,
}

#[derive(Clone)]
pub struct Lambda<'a> {
    pub parameters: Vec<&'a str>,
    pub body: &'a [Token<'a>],
}

pub struct Annotation<'a> {
    pub name: &'a Token<'a>,
    pub arguments: Vec<Argument<'a>>,
}

impl<'a> Annotation<'a> {
    /// The first argument with one of these names. An unnamed one is `value`.
    pub fn get(&self, names: &[&str]) -> Option<&Argument<'a>> {
        self.arguments.iter().find(|argument| names.contains(&argument.name.unwrap_or("value")))
    }
}

impl<'a> Expr<'a> {
    pub const UNKNOWN: Expr<'a> = Expr::Other(Vec::new());

    /// The elements of an array in any of its spellings, or else the expression itself.
    pub fn elements(&self) -> Vec<&Expr<'a>> {
        match self {
            Expr::List(elements) => elements.iter().collect(),
            _ => vec![self],
        }
    }
}

impl<'a> Parser<'a> {
    pub fn expression(&mut self) -> Expr<'a> {
        self.nested(|parser| {
            let before = parser.rest;
            let mut operands = vec![("+", parser.operand())];
            while let Some(operator) = parser.operator() {
                operands.push((operator, parser.operand()));
            }
            let operation = match operands.len() {
                1 => operands.remove(0).1,
                _ => Expr::Operation(operands, parser.span_since(before)),
            };
            if !(parser.is_java() && parser.eat("?")) {
                return operation;
            }
            let first = parser.expression();
            parser.eat(":");
            Expr::Choice { conditions: vec![operation], branches: vec![first, parser.expression()] }
        })
    }

    /// The next expression, with its place.
    pub fn spanned(&mut self) -> Argument<'a> {
        let before = self.rest;
        Argument { name: None, value: self.expression(), span: self.span_since(before) }
    }

    pub fn arguments(&mut self) -> Vec<Argument<'a>> {
        let mut arguments = Vec::new();
        while !self.rest.is_empty() {
            let name = self.attempt(|parser| parser.word().filter(|_| parser.eat("=")));
            let before = self.rest;
            let mut parts = vec![self.expression()];
            while !self.rest.is_empty() && self.peek(0) != "," {
                parts.push(self.expression());
            }
            let value = if parts.len() == 1 { parts.remove(0) } else { Expr::Other(parts) };
            arguments.push(Argument { name: name.map(|name| name.text), value, span: self.span_since(before) });
            self.eat(",");
        }
        arguments
    }

    fn operator(&mut self) -> Option<&'a str> {
        let operator = self.take_if(|token| match token.text {
            "?:" | "&&" | "||" => true,
            "+" | "-" | "*" | "/" | "%" | "<" | ">" | "<=" | "==" | "!=" | "&" | "|" | "^" | "to" | "in" | "is"
            | "instanceof" => !token.starts_line,
            _ => false,
        })?;
        // `>=` and `===` come in two tokens.
        self.eat("=");
        Some(operator.text)
    }

    fn operand(&mut self) -> Expr<'a> {
        if let Some(sign) = self.take_if(|token| matches!(token.text, "-" | "!" | "++" | "--")) {
            let operand = self.nested(Self::operand);
            return Expr::Operation(vec![(sign.text, operand)], sign.span.clone());
        }
        if let Some(whole) = self.control().or_else(|| self.java_lambda()).or_else(|| self.kotlin_annotation()) {
            return whole;
        }
        self.skip_casts();
        let mut steps = Vec::new();
        let head = if self.is_java() && self.eat("new") {
            self.construction(&mut steps)
        } else if let Some(name) = self.word() {
            steps.push(self.member_or_call(name));
            None
        } else {
            Some(self.primary())
        };
        while let Some(step) = self.step() {
            steps.push(step);
        }
        match (head, steps.as_mut_slice()) {
            (Some(head), []) => head,
            (None, [Step::Call(name, elements)]) if *name == "arrayOf" => list(std::mem::take(elements)),
            (head, _) => Expr::Chain(head.map(Box::new), steps),
        }
    }

    /// Kotlin writes an annotation inside another without its `@`.
    fn kotlin_annotation(&mut self) -> Option<Expr<'a>> {
        let nests = matches!(self.peek(0), "Property" | "KafkaListener") && self.peek(1) == "(";
        nests.then(|| self.bare_annotation()).flatten().map(Expr::Annotation)
    }

    fn skip_casts(&mut self) {
        while let [cast, next, ..] = self.rest
            && self.is_java()
            && cast.text == "("
            && (!matches!(next.kind, Kind::Symbol | Kind::Group) || next.text == "(")
        {
            self.advance();
        }
    }

    fn primary(&mut self) -> Expr<'a> {
        if let Some(annotation) = self.annotation() {
            return Expr::Annotation(annotation);
        }
        let Some(token) = self.advance() else {
            return Expr::UNKNOWN;
        };
        let mut inside = self.inside(token);
        match (token.kind, token.text) {
            (Kind::String | Kind::Number, _) => Expr::Literal(token),
            (_, "(") => {
                let mut parts = inside.arguments();
                parts.pop().filter(|_| parts.is_empty()).map_or(Expr::UNKNOWN, |only| only.value)
            }
            (_, "{") if !self.is_java() => Expr::Lambda(inside.kotlin_lambda()),
            (_, "{" | "[") => list(inside.arguments()),
            _ => Expr::UNKNOWN,
        }
    }

    /// What follows Java's `new`: a first step, or else a whole value.
    fn construction(&mut self, steps: &mut Vec<Step<'a>>) -> Option<Expr<'a>> {
        while self.peek(1) == "." {
            self.rest = &self.rest[2..];
        }
        let Some(name) = self.word() else {
            return Some(Expr::UNKNOWN);
        };
        self.type_arguments();
        if self.eat("[") {
            return Some(self.take("{").map_or(Expr::UNKNOWN, |array| list(self.inside(array).arguments())));
        }
        steps.push(self.member_or_call(name));
        let body = self.take("{")?;
        if let [block] = &body.inside[..] {
            steps.push(Step::Initializer(Lambda { parameters: Vec::new(), body: &block.inside }));
            return None;
        }
        steps.clear();
        Some(self.inside(body).anonymous_class())
    }

    fn step(&mut self) -> Option<Step<'a>> {
        // These change a value's type and nothing else.
        loop {
            if self.language == Language::Kotlin && self.eat("as") {
                self.eat("?");
                self.type_name();
            } else if !self.eat("!!") {
                break;
            }
        }
        if self.eat(".") || self.eat("?.") {
            self.type_arguments();
            let name = self.word()?;
            return Some(self.member_or_call(name));
        }
        if self.eat("::") {
            return self.word().map(
                |name| {
                    if name.text == "class" { Step::Member(name.text) } else { Step::Reference }
                },
            );
        }
        let index = self.take_on_line("[")?;
        Some(Step::Index(self.inside(index).expression()))
    }

    fn member_or_call(&mut self, name: &'a Token<'a>) -> Step<'a> {
        let kotlin = !self.is_java();
        self.attempt(|parser| parser.type_arguments().filter(|_| kotlin && matches!(parser.peek(0), "(" | "{")));
        let mut arguments = self.take_on_line("(").map(|group| self.inside(group).arguments());
        if kotlin && let Some(block) = self.take_on_line("{") {
            let value = Expr::Lambda(self.inside(block).kotlin_lambda());
            arguments.get_or_insert_default().push(Argument { name: None, value, span: block.span.clone() });
        }
        arguments.map_or(Step::Member(name.text), |arguments| Step::Call(name.text, arguments))
    }

    fn java_lambda(&mut self) -> Option<Expr<'a>> {
        if !self.is_java() || self.peek(1) != "->" {
            return None;
        }
        let head = self.advance()?;
        self.advance();
        let parameters = if head.kind == Kind::Word { vec![head.text] } else { self.inside(head).parameter_names() };
        let body = self.take("{").map(|block| &block.inside[..]).unwrap_or_else(|| self.deferred());
        Some(Expr::Lambda(Lambda { parameters, body }))
    }

    fn kotlin_lambda(self) -> Lambda<'a> {
        let in_head =
            |token: &Token| token.kind == Kind::Word || [",", ":", "<", ">", "?", "*", ".", "("].contains(&token.text);
        let (head, rest) = self.rest.split_at(self.rest.iter().take_while(|token| in_head(token)).count());
        match rest {
            [arrow, body @ ..] if arrow.text == "->" => {
                Lambda { parameters: Parser::new(head, self.language).parameter_names(), body }
            }
            _ => Lambda { parameters: vec!["it"], body: self.rest },
        }
    }
}

fn list(elements: Vec<Argument<'_>>) -> Expr<'_> {
    Expr::List(elements.into_iter().map(|element| element.value).collect())
}
