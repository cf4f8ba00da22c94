//! Calls: to this file's functions, to Kotlin's scope functions, and to code that cannot be seen.

use super::{Evaluator, Frame, Passed, Value, names::constant_label, value::convert};
use crate::jvm::{
    expression::{Expr, Lambda, Step},
    outline::{Declaration, Function},
};
use std::mem;

/// Unseen methods that are known to leave a map as it is.
const READERS: [&str; 12] = [
    "trace",
    "debug",
    "info",
    "warn",
    "error",
    "println",
    "format",
    "valueOf",
    "toString",
    "configure",
    "create",
    "createConsumer",
];

impl<'s, 'a> Evaluator<'s, 'a> {
    pub(super) fn call(&mut self, receiver: Option<Value<'a>>, name: &'a str, arguments: &[Passed<'a>]) -> Value<'a> {
        let known = match &receiver {
            Some(Value::Class(class)) => self.own_function(*class, name, arguments),
            Some(receiver) => self.method(receiver, name, arguments),
            None => self.unqualified(name, arguments),
        };
        known.or_else(|| self.library_function(receiver.as_ref(), name, arguments)).unwrap_or_else(|| {
            self.unseen(name, arguments);
            receiver.iter().filter(|receiver| matches!(receiver, Value::Map(_))).for_each(|map| self.escape(map));
            Value::Unknown
        })
    }

    fn unqualified(&mut self, name: &'a str, arguments: &[Passed<'a>]) -> Option<Value<'a>> {
        if let ("with", [subject, Passed { value: Value::Lambda(body), .. }]) = (name, arguments) {
            return Some(self.apply_to(body, &subject.value));
        }
        let (receivers, source) = (self.frame.receivers.clone(), self.source);
        let known = receivers.iter().rev().find_map(|receiver| self.method(receiver, name, arguments));
        known.or_else(|| source.scopes(self.frame.class).find_map(|class| self.own_function(class, name, arguments)))
    }

    fn method(&mut self, receiver: &Value<'a>, name: &'a str, arguments: &[Passed<'a>]) -> Option<Value<'a>> {
        let values: Vec<&Value> = arguments.iter().map(|argument| &argument.value).collect();
        match (name, &values[..], receiver) {
            ("apply", [Value::Lambda(body)], _) => drop(self.apply_to(body, receiver)),
            ("also", [Value::Lambda(body)], _) => drop(self.apply(body, receiver.clone())),
            ("run", [Value::Lambda(body)], _) => return Some(self.apply_to(body, receiver)),
            // `setting?.let { ... }` is how Kotlin writes "if there is one".
            ("let", [Value::Lambda(body)], Value::Map(_) | Value::ConsumerFactory(_) | Value::Container(_)) => {
                return Some(self.apply(body, receiver.clone()));
            }
            (_, _, Value::Map(map)) => return self.map_method(*map, name, arguments),
            _ => {
                return convert(receiver, name, &values).or_else(|| self.object_method(receiver, name, arguments));
            }
        }
        Some(receiver.clone())
    }

    /// Runs a lambda with `receiver` as its `this`.
    pub(super) fn apply_to(&mut self, body: &Lambda<'a>, receiver: &Value<'a>) -> Value<'a> {
        self.frame.receivers.push(receiver.clone());
        let value = self.apply(&Lambda { parameters: Vec::new(), body: body.body }, Value::Unknown);
        self.frame.receivers.pop();
        value
    }

    fn library_function(
        &mut self,
        receiver: Option<&Value<'a>>,
        name: &str,
        arguments: &[Passed<'a>],
    ) -> Option<Value<'a>> {
        let imported = || self.source.import(name).and_then(|path| path.iter().nth_back(1).copied());
        let owner = match receiver {
            Some(Value::Foreign { name, .. }) => name,
            _ => imported().unwrap_or_default(),
        };
        match (name, arguments) {
            ("getProperty" | "getRequiredProperty", [key, rest @ ..]) if owner != "System" => {
                // A type may stand between the name and the default.
                let is_type =
                    |value: &Value| matches!(value, Value::Foreign { name: "class" | "java" | "javaObjectType", .. });
                let default = rest.last().filter(|last| !is_type(&last.value)).map(|last| last.value.known());
                let name = key.value.known().filter(|_| default != Some(None));
                Some(name.map_or(Value::Unknown, |name| Value::placeholder(&name, default.flatten().as_deref())))
            }
            ("requireNonNull" | "requireNotNull" | "checkNotNull", [first, ..]) => Some(first.value.clone()),
            ("lazy", [Passed { value: Value::Lambda(body), .. }]) => Some(self.apply(body, Value::Unknown)),
            _ => self.new_map(owner, name, arguments).or_else(|| self.new_object(owner, name, arguments)),
        }
    }

    pub(super) fn unseen(&mut self, name: &str, arguments: &[Passed<'a>]) {
        // Constructors keep or copy a map; they do not fill it.
        let only_reads = READERS.contains(&name) || name.starts_with(char::is_uppercase);
        for argument in arguments {
            match &argument.value {
                Value::Lambda(body) => drop(self.maybe(|this| this.apply(body, Value::Unknown))),
                value @ Value::Map(_) if !only_reads => self.escape(value),
                _ => {}
            }
        }
    }

    fn own_function(&mut self, class: Option<usize>, name: &str, arguments: &[Passed<'a>]) -> Option<Value<'a>> {
        let fits = |function: &&Function| {
            let required = function.parameters.iter().filter(|parameter| parameter.initializer.is_empty()).count();
            function.declaration.class == class
                && !function.body.is_empty()
                && (required..=function.parameters.len()).contains(&arguments.len())
        };
        self.spend(self.source.functions(name).count()).then_some(())?;
        let mut overloads = self.source.functions(name).filter(fits);
        let function = overloads.next().filter(|_| overloads.next().is_none())?;
        let mut values = Vec::new();
        for (position, parameter) in function.parameters.iter().enumerate() {
            let by_name = arguments.iter().find(|argument| argument.name == Some(parameter.declaration.name.text));
            let passed = by_name.or(arguments.get(position).filter(|argument| argument.name.is_none()));
            values.push(passed.map_or_else(|| self.run(parameter.initializer), |passed| passed.value.clone()));
        }
        Some(self.call_function(function, values))
    }

    pub(super) fn call_function(&mut self, function: &Function<'a>, arguments: Vec<Value<'a>>) -> Value<'a> {
        let declaration = &function.declaration;
        if self.running.contains(&declaration.name.span.start) {
            arguments.iter().for_each(|argument| self.escape(argument));
            return Value::Unknown;
        }
        self.reached.push(declaration.name.span.start);
        let first_new = self.objects.len();
        let value = self.invoke(function, arguments);
        if declaration.annotation("Bean").is_some() {
            self.disown(first_new);
            if let Value::ConsumerFactory(id) = value {
                self.objects[id].bean = self.bean_names(declaration).into_iter().next();
            }
        }
        value
    }

    pub(super) fn invoke(&mut self, function: &Function<'a>, arguments: Vec<Value<'a>>) -> Value<'a> {
        let declaration = &function.declaration;
        let locals =
            function.parameters.iter().map(|parameter| parameter.declaration.name.text).zip(arguments).collect();
        let outer = mem::replace(&mut self.frame, Frame { class: declaration.class, locals, ..Frame::default() });
        let first_certain_object = self.first_certain_object;
        self.running.push(declaration.name.span.start);

        let last = self.run(function.body);
        let mut results = mem::take(&mut self.frame.returns);
        results.extend(function.is_expression.then_some(last));
        let mut value = self.any_of(results);
        if let Value::Lambda(body) = &value {
            // It sees the function's variables, so it has to run here.
            self.frame.has_returned = false;
            value = self.customize(declaration.kind.name, &body.clone()).unwrap_or(Value::Unknown);
        }

        self.running.pop();
        (self.frame, self.first_certain_object) = (outer, first_certain_object);
        value
    }

    pub fn bean_names(&mut self, function: &Declaration<'a>) -> Vec<String> {
        let Some(bean) = function.annotation("Bean") else {
            return Vec::new();
        };
        let mut names = self.labels(bean, &["value", "name"]);
        names.extend(names.is_empty().then(|| function.name.text.to_owned()));
        for element in bean.get(&["value", "name"]).iter().flat_map(|given| given.value.elements()) {
            if let Expr::Chain(None, steps) = element
                && let Some(Step::Member(constant)) = steps.last()
                && !names.contains(&constant_label(constant))
            {
                names.push(constant_label(constant));
            }
        }
        names
    }
}
