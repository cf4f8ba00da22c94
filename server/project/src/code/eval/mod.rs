//! Follows code through one file without running it. Whatever it cannot follow becomes unknown.

mod calls;
mod maps;
mod names;
mod objects;
mod value;

use super::source::Source;
use crate::jvm::{
    Parser,
    expression::{Argument, Expr, Lambda, Step},
    outline::Function,
    strings::{self, Piece},
    tokens::{Kind, Token},
};
pub use names::type_arguments;
pub use objects::{Object, Purpose};
use std::{collections::HashMap, mem, ops::Range};
pub use value::{GAP, Value};

/// For a whole file. Helpers that call each other twice over would otherwise never end.
const MAX_STEPS: usize = 200_000;
const MAX_DEPTH: usize = 80;
const MAX_LOCALS: usize = 512;

pub struct Evaluator<'s, 'a> {
    source: &'s Source<'a>,
    frame: Frame<'a>,
    pub objects: Vec<Object>,
    /// Objects before this one were made outside the current condition, so a change to them may not happen.
    first_certain_object: usize,
    /// By the offset of each field's name.
    fields: HashMap<usize, Value<'a>>,
    /// The offsets of the names of the functions that were entered from other code.
    pub reached: Vec<usize>,
    running: Vec<usize>,
    steps: usize,
    depth: usize,
    /// A limit was met, so objects may have changed unseen.
    pub gave_up: bool,
}

#[derive(Default)]
struct Frame<'a> {
    class: Option<usize>,
    locals: Vec<(&'a str, Value<'a>)>,
    first_certain_local: usize,
    /// What `this` is inside `apply` and the like, innermost last.
    receivers: Vec<Value<'a>>,
    returns: Vec<Value<'a>>,
    has_returned: bool,
}

/// An evaluated argument.
#[derive(Clone)]
struct Passed<'a> {
    name: Option<&'a str>,
    value: Value<'a>,
    span: Range<usize>,
}

impl<'s, 'a> Evaluator<'s, 'a> {
    pub fn new(source: &'s Source<'a>) -> Self {
        Evaluator {
            source,
            frame: Frame::default(),
            objects: Vec::new(),
            first_certain_object: 0,
            fields: HashMap::new(),
            reached: Vec::new(),
            running: Vec::new(),
            steps: 0,
            depth: 0,
            gave_up: false,
        }
    }

    /// Forgets all that ran before, and looks names up from `class`.
    pub fn restart(&mut self, class: Option<usize>) {
        let frame = Frame { class, ..Frame::default() };
        *self = Evaluator {
            frame,
            steps: self.steps,
            reached: mem::take(&mut self.reached),
            ..Evaluator::new(self.source)
        };
    }

    /// Runs a function as a framework would, with injected arguments.
    pub fn enter(&mut self, function: &Function<'a>) -> Value<'a> {
        let arguments = function.parameters.iter().map(|parameter| self.injected(&parameter.declaration)).collect();
        self.invoke(function, arguments)
    }

    pub fn eval(&mut self, expr: &Expr<'a>) -> Value<'a> {
        if let Expr::Literal(token) = expr {
            return self.literal(token);
        }
        if !self.spend(1) {
            return Value::Unknown;
        }
        self.depth += 1;
        let value = self.compound(expr);
        self.depth -= 1;
        value
    }

    fn spend(&mut self, steps: usize) -> bool {
        self.steps += steps;
        let within = self.steps < MAX_STEPS && self.depth < MAX_DEPTH && self.frame.locals.len() < MAX_LOCALS;
        self.gave_up |= !within;
        within
    }

    fn compound(&mut self, expr: &Expr<'a>) -> Value<'a> {
        match expr {
            Expr::Chain(head, steps) => {
                return self.chain(head.as_deref(), steps).unwrap_or(Value::Unknown);
            }
            Expr::Operation(operands, span) => {
                let operands: Vec<_> =
                    operands.iter().map(|(operator, operand)| (*operator, self.eval(operand))).collect();
                return Value::operation(&operands, &mut |map, more| self.map_plus(map, more, span));
            }
            Expr::Lambda(lambda) => return Value::Lambda(lambda.clone()),
            Expr::Block(tokens) => return self.block(tokens),
            Expr::Choice { conditions, branches } => {
                conditions.iter().for_each(|condition| drop(self.eval(condition)));
                return self.choice(branches);
            }
            Expr::Declare(name, value) => {
                let value = value.as_ref().map_or(Value::Unset, |value| self.eval(value));
                self.frame.locals.push((name, value));
            }
            Expr::Assign { target, operator, value, span } => {
                let value = Passed { name: None, value: self.eval(value), span: span.clone() };
                self.assign(target, operator, value);
            }
            Expr::Return(value) => {
                let value = self.eval(value);
                self.frame.returns.push(value);
                self.frame.has_returned = true;
            }
            Expr::List(parts) | Expr::Other(parts) => parts.iter().for_each(|part| drop(self.eval(part))),
            Expr::Literal(_) | Expr::Annotation(_) => {}
        }
        Value::Unknown
    }

    fn literal(&mut self, token: &Token<'a>) -> Value<'a> {
        if token.kind == Kind::Number {
            return Value::number(token.text);
        }
        let (mut text, mut has_setting) = (String::new(), false);
        strings::scan(token.text, self.source.language, |piece| match piece {
            Piece::Text(part) => text.push_str(part),
            Piece::Code("'$'" | "\"$\"") => text.push('$'),
            Piece::Code(code) => {
                let steps: Vec<Step> = code.split('.').map(|name| Step::Member(name.trim())).collect();
                // Through `concatenate`, for its limit on length.
                let part = Value::text("").concatenate(&self.eval(&Expr::Chain(None, steps)));
                has_setting |= matches!(part, Value::Setting(_));
                text.push_str(&part.with_gaps());
            }
        });
        if has_setting { Value::Setting(text.into()) } else { Value::Text(text.into()) }
    }

    /// The value of the last statement. Its variables stay in scope.
    fn run(&mut self, tokens: &'a [Token<'a>]) -> Value<'a> {
        let size = tokens.first().zip(tokens.last()).map_or(0, |(first, last)| last.span.end - first.span.start);
        let mut last = Value::Unknown;
        if self.spend(size / 64) {
            for statement in Parser::new(tokens, self.source.language).statements() {
                if !self.frame.has_returned {
                    last = self.eval(&statement);
                }
            }
        }
        last
    }

    fn block(&mut self, tokens: &'a [Token<'a>]) -> Value<'a> {
        let outer = self.frame.locals.len();
        let value = self.run(tokens);
        self.frame.locals.truncate(outer);
        value
    }

    /// Runs code that may or may not run.
    fn maybe<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let locals = self.frame.locals.len();
        let first_object = mem::replace(&mut self.first_certain_object, self.objects.len());
        let first_local = mem::replace(&mut self.frame.first_certain_local, locals);
        let result = run(self);
        (self.first_certain_object, self.frame.first_certain_local) = (first_object, first_local);
        self.frame.locals.truncate(locals);
        result
    }

    fn choice(&mut self, branches: &[Expr<'a>]) -> Value<'a> {
        let returns = self.frame.returns.len();
        let mut values = Vec::new();
        for branch in branches {
            let value = self.maybe(|this| this.eval(branch));
            if !mem::take(&mut self.frame.has_returned) {
                values.push(value);
            }
        }
        self.frame.has_returned = values.is_empty();
        if self.frame.returns.len() > returns {
            // The rest of the function is skipped on some path.
            self.first_certain_object = self.objects.len();
        }
        self.any_of(values)
    }

    /// Runs a lambda in place. Its first parameter is `argument`.
    fn apply(&mut self, lambda: &Lambda<'a>, argument: Value<'a>) -> Value<'a> {
        let outer = (self.frame.locals.len(), self.first_certain_object, mem::take(&mut self.frame.returns));
        let arguments = std::iter::once(argument).chain(std::iter::repeat(Value::Unknown));
        self.frame.locals.extend(lambda.parameters.iter().copied().zip(arguments));
        let last = self.run(lambda.body);
        self.frame.locals.truncate(outer.0);
        self.first_certain_object = outer.1;
        self.frame.has_returned = false;
        if mem::replace(&mut self.frame.returns, outer.2).is_empty() { last } else { Value::Unknown }
    }

    /// None for a chain without head or steps.
    fn chain(&mut self, head: Option<&Expr<'a>>, steps: &[Step<'a>]) -> Option<Value<'a>> {
        let mut receiver = head.map(|head| self.eval(head));
        for step in steps {
            receiver = Some(match (step, receiver) {
                _ if !self.spend(1) => return None,
                (Step::Call(name, arguments), receiver) => {
                    let pass = |argument: &Argument<'a>| Passed {
                        name: argument.name,
                        value: self.eval(&argument.value),
                        span: argument.span.clone(),
                    };
                    let arguments: Vec<Passed> = arguments.iter().map(pass).collect();
                    self.call(receiver, name, &arguments)
                }
                (Step::Member(name), None) => self.lookup(name),
                (Step::Member(name), Some(receiver)) => self.member(&receiver, name),
                (Step::Initializer(body), Some(receiver)) => {
                    self.apply_to(body, &receiver);
                    receiver
                }
                (Step::Reference, Some(receiver)) => {
                    self.escape(&receiver);
                    Value::Unknown
                }
                _ => Value::Unknown,
            });
        }
        receiver
    }

    fn assign(&mut self, target: &Expr<'a>, operator: &str, mut passed: Passed<'a>) {
        let Expr::Chain(head, steps) = target else {
            return;
        };
        let Some((last, before)) = steps.split_last() else {
            return;
        };
        if operator != "=" {
            passed.value = match (self.eval(target), operator) {
                (Value::Map(map), "+=") => return self.put_any(map, &passed),
                (old, _) => {
                    self.escape(&old);
                    Value::Unknown
                }
            };
        }
        match (self.chain(head.as_deref(), before), last) {
            (Some(Value::Map(map)), Step::Index(key)) => {
                let key = self.eval(key);
                self.put(map, &key, &passed.value, &passed.span);
            }
            (Some(receiver), Step::Member(name)) => self.set_member(&receiver, name, &passed.value),
            (None, Step::Member(name)) => self.set_variable(name, passed.value),
            _ => {}
        }
    }
}
