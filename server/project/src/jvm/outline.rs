//! A file's classes, fields and functions. Bodies and initializers stay tokens until something needs them.

use super::{
    Language, Parser, Type,
    expression::{Annotation, Expr, Lambda},
    tokens::Token,
};

const MODIFIERS: [&str; 24] = [
    "public",
    "protected",
    "private",
    "internal",
    "static",
    "final",
    "abstract",
    "open",
    "override",
    "const",
    "lateinit",
    "volatile",
    "transient",
    "synchronized",
    "default",
    "sealed",
    "data",
    "inner",
    "inline",
    "suspend",
    "companion",
    "annotation",
    "vararg",
    "operator",
];

#[derive(Default)]
pub struct Outline<'a> {
    pub classes: Vec<Declaration<'a>>,
    pub fields: Vec<Variable<'a>>,
    pub functions: Vec<Function<'a>>,
    /// Each import's segments.
    pub imports: Vec<Vec<&'a str>>,
}

pub struct Declaration<'a> {
    pub name: &'a Token<'a>,
    pub annotations: Vec<Annotation<'a>>,
    /// The enclosing class, in `Outline::classes`.
    pub class: Option<usize>,
    /// A variable's type, or what a function returns. Nameless where it is inferred.
    pub kind: Type<'a>,
}

pub struct Variable<'a> {
    pub declaration: Declaration<'a>,
    pub is_final: bool,
    pub initializer: &'a [Token<'a>],
}

pub struct Function<'a> {
    pub declaration: Declaration<'a>,
    pub parameters: Vec<Variable<'a>>,
    pub body: &'a [Token<'a>],
    /// Kotlin's `fun name() = value`.
    pub is_expression: bool,
}

impl<'a> Declaration<'a> {
    pub fn annotation(&self, name: &str) -> Option<&Annotation<'a>> {
        self.annotations.iter().find(|annotation| annotation.name.text == name)
    }
}

impl<'a> Outline<'a> {
    pub fn read(tokens: &'a [Token<'a>], language: Language) -> Self {
        let mut outline = Outline::default();
        Parser::new(tokens, language).members(&mut outline, None, false);
        outline
    }
}

/// What stands before a declaration's own words.
#[derive(Default)]
struct Preamble<'a> {
    annotations: Vec<Annotation<'a>>,
    is_final: bool,
    class: Option<usize>,
}

impl<'a> Preamble<'a> {
    fn declare(self, name: &'a Token<'a>, kind: Type<'a>) -> Declaration<'a> {
        Declaration { name, annotations: self.annotations, class: self.class, kind }
    }
}

impl<'a> Parser<'a> {
    fn members(&mut self, outline: &mut Outline<'a>, class: Option<usize>, in_interface: bool) {
        while !self.rest.is_empty() {
            let before = self.rest.len();
            let mut preamble = self.preamble(class);
            preamble.is_final |= in_interface && self.is_java();
            self.member(outline, preamble);
            if self.rest.len() == before {
                self.advance();
            }
        }
    }

    fn preamble(&mut self, class: Option<usize>) -> Preamble<'a> {
        let mut preamble = Preamble { class, ..Preamble::default() };
        loop {
            if let Some(annotation) = self.annotation() {
                preamble.annotations.push(annotation);
            } else if MODIFIERS.contains(&self.peek(0)) && !matches!(self.peek(1), ":" | "," | "") {
                preamble.is_final |= self.peek(0) == "final";
                self.advance();
            } else {
                return preamble;
            }
        }
    }

    fn member(&mut self, outline: &mut Outline<'a>, preamble: Preamble<'a>) -> Option<()> {
        match (self.peek(0), self.is_java()) {
            ("import" | "package", _) => {
                let is_import = self.advance()?.text == "import";
                let path = self.rest;
                self.skip_to(&[";"]);
                let segments = self.read_since(path).iter().map(|token| token.text);
                let segments = segments.filter(|text| !matches!(*text, "." | "static"));
                outline.imports.extend(is_import.then(|| segments.collect()));
            }
            ("class" | "interface", _) | ("enum" | "record", true) | ("object", false) => {
                self.class(outline, preamble)?
            }
            ("@", true) if self.peek(1) == "interface" => {
                self.advance();
                self.class(outline, preamble)?
            }
            ("{", true) | ("init" | "constructor", false) => {
                let name = if self.is_java() { self.rest.first() } else { self.advance() }?;
                outline.functions.push(self.function(preamble.declare(name, Type::default())));
            }
            ("fun", false) if self.peek(1) != "interface" => {
                let header = self.rest;
                self.advance();
                self.skip_to(&["("]);
                let name = self.read_since(header).last()?;
                outline.functions.push(self.function(preamble.declare(name, Type::default())));
            }
            ("val" | "var", false) => outline.fields.push(self.variable(preamble)?),
            (_, true) => {
                self.type_arguments();
                if self.peek(1) == "(" {
                    let constructor = preamble.declare(self.word()?, Type::default());
                    outline.functions.push(self.function(constructor));
                    return Some(());
                }
                let member = self.variable(preamble)?;
                match self.peek(0) {
                    "(" => outline.functions.push(self.function(member.declaration)),
                    _ => outline.fields.push(member),
                }
            }
            _ => {}
        }
        Some(())
    }

    fn class(&mut self, outline: &mut Outline<'a>, preamble: Preamble<'a>) -> Option<()> {
        let is_interface = self.advance()?.text == "interface";
        // A companion object has no name: its members are its class's.
        let mut class = preamble.class;
        if let Some(name) = self.word() {
            class = Some(outline.classes.len());
            outline.classes.push(preamble.declare(name, Type::default()));
        }
        self.type_arguments();
        self.attempt(|parser| {
            parser.preamble(class);
            parser.take("constructor")
        });
        if let Some(group) = self.take("(") {
            outline.fields.extend(self.inside(group).parameters(class).into_iter().map(|parameter| {
                // A default is only what a caller may replace.
                Variable { initializer: &[], ..parameter }
            }));
        }
        // Kotlin's list of supertypes may run over several lines.
        self.skip_to(&["{", ":", ","]);
        while self.eat(":") || self.eat(",") {
            self.word();
            self.skip_to(&["{", ","]);
        }
        let body = self.take("{")?;
        self.inside(body).members(outline, class, is_interface);
        Some(())
    }

    fn function(&mut self, mut declaration: Declaration<'a>) -> Function<'a> {
        let parameters = self.take("(").map(|group| self.inside(group).parameters(declaration.class));
        if self.eat(":") {
            declaration.kind = self.type_name().unwrap_or_default();
        }
        self.skip_to(&["{", "=", ";", ","]);
        while self.is_java() && self.peek(2) != "(" && self.eat(",") {
            self.skip_to(&["{", ";", ","]);
        }
        let is_expression = self.eat("=");
        let body = match is_expression {
            true => self.deferred(),
            false => self.take("{").map_or(&[][..], |block| &block.inside),
        };
        if is_expression && declaration.kind.name.is_empty() {
            // The inferred type is plain where the value starts with a generic constructor.
            let constructed = Parser::new(body, self.language).type_name();
            let is_constructor = |kind: &Type| kind.name.starts_with(char::is_uppercase) && !kind.arguments.is_empty();
            declaration.kind = constructed.filter(is_constructor).unwrap_or_default();
        }
        Function { declaration, parameters: parameters.unwrap_or_default(), body, is_expression }
    }

    fn variable(&mut self, preamble: Preamble<'a>) -> Option<Variable<'a>> {
        let mut is_final = preamble.is_final;
        let (name, kind) = if self.is_java() {
            let first = self.rest.first()?;
            let kind = self.type_name()?;
            while self.eat(".") {}
            // A lambda's parameter may have no type.
            self.word().map_or((first, Type::default()), |name| (name, kind))
        } else {
            is_final = !self.eat("var");
            self.eat("val");
            let name = self.word()?;
            (name, self.eat(":").then(|| self.type_name()).flatten().unwrap_or_default())
        };
        let initializer = if self.eat("=") || self.eat("by") { self.deferred() } else { &[] };
        Some(Variable { declaration: preamble.declare(name, kind), is_final, initializer })
    }

    fn parameters(&mut self, class: Option<usize>) -> Vec<Variable<'a>> {
        let mut parameters = Vec::new();
        while !self.rest.is_empty() {
            let preamble = self.preamble(class);
            parameters.extend(self.variable(preamble));
            while self.advance().is_some_and(|token| token.text != ",") {}
        }
        parameters
    }

    pub(super) fn parameter_names(&mut self) -> Vec<&'a str> {
        names(&self.parameters(None))
    }

    /// With one method, an anonymous class is a lambda written the long way.
    pub(super) fn anonymous_class(&mut self) -> Expr<'a> {
        let mut outline = Outline::default();
        self.members(&mut outline, None, false);
        match &outline.functions[..] {
            [only] => Expr::Lambda(Lambda { parameters: names(&only.parameters), body: only.body }),
            _ => Expr::UNKNOWN,
        }
    }
}

fn names<'a>(variables: &[Variable<'a>]) -> Vec<&'a str> {
    variables.iter().map(|variable| variable.declaration.name.text).collect()
}
