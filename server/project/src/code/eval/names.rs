//! What a name stands for: a variable, a field, a constant, or something that Spring injects.

use super::{Evaluator, Frame, Purpose, Value, value::convert};
use crate::{
    code::{
        config::Config,
        keys::key_of_constant,
        model::{Base, BeanKey},
    },
    jvm::{
        Type,
        expression::{Annotation, Expr},
        outline::{Declaration, Variable},
        tokens::{Token, each_level},
    },
};
use std::mem;

impl<'s, 'a> Evaluator<'s, 'a> {
    pub(super) fn lookup(&mut self, name: &'a str) -> Value<'a> {
        match name {
            "true" | "false" => return Value::text(name),
            "null" => return Value::Null,
            "this" => {
                return self.frame.receivers.last().cloned().unwrap_or(Value::Class(self.frame.class));
            }
            _ => {}
        }
        if let Some((_, value)) = self.frame.locals.iter().rfind(|(local, _)| *local == name) {
            return value.clone();
        }
        let receivers = self.frame.receivers.clone();
        let source = self.source;
        (receivers.iter().rev().find_map(|receiver| self.property(receiver, name)))
            .or_else(|| source.scopes(self.frame.class).find_map(|class| self.field(class, name)))
            .or_else(|| source.class(name).map(|class| Value::Class(Some(class))))
            .or_else(|| self.constant_of_any_class(name))
            .unwrap_or_else(|| {
                let owner = source.import(name).and_then(|path| path.iter().nth_back(1));
                foreign(owner.unwrap_or(&""), name)
            })
    }

    /// Covers inheritance, static imports from the same file, and code whose class is not known.
    fn constant_of_any_class(&mut self, name: &str) -> Option<Value<'a>> {
        let mut fields = self.source.fields(name);
        let only = fields.next().filter(|field| field.is_final && fields.next().is_none())?;
        self.field(only.declaration.class, name).filter(|_| !name.contains(char::is_lowercase))
    }

    pub(super) fn member(&mut self, receiver: &Value<'a>, name: &'a str) -> Value<'a> {
        let known = convert(receiver, name, &[]).or_else(|| self.property(receiver, name));
        known.unwrap_or_else(|| match receiver {
            Value::Class(class) => {
                let nested = self.source.class(name).map(|class| Value::Class(Some(class)));
                self.field(*class, name).or(nested).unwrap_or(Value::Unknown)
            }
            Value::Foreign { name: owner, .. } => foreign(owner, name),
            _ => Value::Unknown,
        })
    }

    pub(super) fn set_variable(&mut self, name: &'a str, value: Value<'a>) {
        if let Some(at) = self.frame.locals.iter().rposition(|(local, _)| *local == name) {
            let old = (at < self.frame.first_certain_local).then(|| self.frame.locals[at].1.clone());
            self.frame.locals[at].1 = self.any_of(old.into_iter().chain([value]).collect());
            return;
        }
        match self.frame.receivers.last().cloned() {
            Some(receiver) => self.set_member(&receiver, name, &value),
            None => self.escape(&value),
        }
    }

    fn field(&mut self, class: Option<usize>, name: &str) -> Option<Value<'a>> {
        let field = self.source.fields(name).find(|field| field.declaration.class == class)?;
        let id = field.declaration.name.span.start;
        if let Some(value) = self.fields.get(&id) {
            return Some(value.clone());
        }
        // Its initializer may lead back to it.
        self.fields.insert(id, Value::Unknown);
        let first_new = self.objects.len();
        let value = self.initial_value(field);
        self.disown(first_new);
        self.fields.insert(id, value.clone());
        Some(value)
    }

    pub fn initial_value(&mut self, field: &Variable<'a>) -> Value<'a> {
        let declaration = &field.declaration;
        let outer = mem::replace(&mut self.frame, Frame { class: declaration.class, ..Frame::default() });
        let value = match self.configured(declaration) {
            Some(value) => value,
            None if field.initializer.is_empty() => {
                self.handed_over(declaration).unwrap_or_else(|| self.injected(declaration))
            }
            None => match self.run(field.initializer) {
                value if field.is_final && !matches!(value, Value::Map(_)) => value,
                Value::Map(map) => {
                    // Other methods may have filled it, in any order.
                    if !field.is_final
                        || self.objects[map].config.settings.is_empty() && self.objects[map].config.base == Base::Empty
                        || self.is_changed(declaration.name.text)
                    {
                        self.escape(&Value::Map(map));
                    }
                    Value::Map(map)
                }
                _ => Value::Unknown,
            },
        };
        self.frame = outer;
        value
    }

    fn is_changed(&mut self, field: &str) -> bool {
        let mut changed = !self.spend(self.source.text.len() / 256);
        if !changed {
            each_level(self.source.tokens, &mut |tokens| {
                changed |= tokens.windows(3).any(|run| {
                    let changes = ["put", "set", "remove", "load"].iter().any(|verb| run[2].text.starts_with(verb));
                    run[0].text == field
                        && (run[1].text == "+="
                            || run[2].text == "=" && run[1].text == "["
                            || run[1].text == "." && changes)
                });
            });
        }
        changed
    }

    /// Follows `this.field = parameter;` in a constructor or setter.
    fn handed_over(&mut self, field: &Declaration<'a>) -> Option<Value<'a>> {
        let functions = &self.source.outline().functions;
        self.spend(self.source.text.len() / 1024).then_some(())?;
        let parameter =
            functions.iter().filter(|function| function.declaration.class == field.class).find_map(|function| {
                let assigns =
                    |run: &&[Token]| run[0].text == field.name.text && run[1].text == "=" && run[3].text == ";";
                let assignment = function.body.windows(4).find(assigns)?;
                function.parameters.iter().find(|parameter| parameter.declaration.name.text == assignment[2].text)
            })?;
        Some(self.injected(&parameter.declaration))
    }

    /// The value that an annotation asks for from the configuration.
    fn configured(&mut self, declaration: &Declaration<'a>) -> Option<Value<'a>> {
        let annotation =
            ["Value", "ConfigProperty", "Property"].iter().find_map(|name| declaration.annotation(name))?;
        let Some(text) = self.attribute(annotation, &["value", "name"]) else {
            return Some(Value::Unknown);
        };
        Some(match annotation.name.text {
            // Its text has a unit that the code removes.
            _ if matches!(declaration.kind.name, "Duration" | "DataSize") => Value::Unknown,
            "Value" => Value::Setting(text.into()),
            _ => Value::placeholder(&text, self.attribute(annotation, &["defaultValue"]).as_deref()),
        })
    }

    pub(super) fn injected(&mut self, declaration: &Declaration<'a>) -> Value<'a> {
        if let Some(value) = self.configured(declaration) {
            return value;
        }
        let qualifier = declaration.annotation("Qualifier").and_then(|qualifier| self.label(qualifier, &["value"]));
        let name = qualifier.as_deref().unwrap_or(declaration.name.text);
        match declaration.kind.name {
            "ConsumerFactory" | "DefaultKafkaConsumerFactory" => {
                let key = BeanKey {
                    name: name.to_owned(),
                    types: type_arguments(declaration.kind),
                    decisive: qualifier.is_some(),
                };
                Value::ConsumerFactory(self.allocate(Purpose::Injected(key), Config::new(Base::Empty)))
            }
            "ReceiverOptions" => Value::ConsumerFactory(self.allocate(Purpose::Receiver, Config::new(Base::Unknown))),
            "KafkaProperties"
                if self.source.import("KafkaProperties").is_some_and(|path| path.contains(&"springframework")) =>
            {
                Value::Boot("spring.kafka".into())
            }
            "Map" | "Properties" => {
                let bean =
                    self.source.functions(name).find(|function| function.declaration.annotation("Bean").is_some());
                bean.map_or(Value::Unknown, |bean| {
                    self.call_function(bean, vec![Value::Unknown; bean.parameters.len()])
                })
            }
            _ => Value::Unknown,
        }
    }

    pub fn attribute(&mut self, annotation: &Annotation<'a>, names: &[&str]) -> Option<String> {
        self.eval(&annotation.get(names)?.value).known()
    }

    /// An attribute that names something. A constant of another file becomes `#{NAME}`, which still matches itself.
    pub fn label(&mut self, annotation: &Annotation<'a>, names: &[&str]) -> Option<String> {
        self.labels(annotation, names).into_iter().next()
    }

    pub fn labels(&mut self, annotation: &Annotation<'a>, names: &[&str]) -> Vec<String> {
        let elements: Vec<&Expr> = annotation.get(names).map(|argument| argument.value.elements()).unwrap_or_default();
        let label = |element: &Expr<'a>| match self.eval(element) {
            Value::Foreign { name, .. } => constant_label(name),
            value => value.with_gaps().replace(super::GAP, "#{?}"),
        };
        elements.into_iter().map(label).filter(|label| !label.is_empty()).collect()
    }
}

pub(super) fn constant_label(constant: &str) -> String {
    format!("#{{{constant}}}")
}

fn foreign<'a>(owner: &'a str, name: &'a str) -> Value<'a> {
    // Only Kafka's own constants are sure to hold a key's name: `Limits.MAX_POLL_RECORDS` may be a number.
    let key = name.ends_with("_CONFIG").then(|| key_of_constant(name)).flatten();
    key.map_or(Value::Foreign { owner, name }, Value::text)
}

/// Empty where a wildcard lets any do. Kotlin's `Any` is `Object`.
pub fn type_arguments(kind: Type) -> String {
    let words = || kind.arguments.iter().map(|token| if token.text == "Any" { "Object" } else { token.text });
    let is_wildcard = |pair: (&str, &str)| matches!(pair, ("," | "<", "?" | "*" | "in" | "out"));
    match std::iter::once("<").chain(words()).zip(words()).any(is_wildcard) {
        true => String::new(),
        false => words().filter(|&word| word != "?").collect(),
    }
}
