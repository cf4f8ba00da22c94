//! The values that evaluation can tell apart, and the operators on them.

use crate::jvm::expression::Lambda;
use std::rc::Rc;

/// Stands in text for a part that is not known.
pub const GAP: char = '\0';
/// Stops constants that double one another.
const MAX_JOINED_BYTES: usize = 4096;

#[derive(Clone)]
pub enum Value<'a> {
    Unknown,
    /// A variable before its first assignment.
    Unset,
    Null,
    Text(Rc<str>),
    /// Text whose `${...}` are read from the configuration. It may be a number at run time.
    Setting(Rc<str>),
    Number(i64),
    Milliseconds(i64),
    /// A class or a constant of another file, with the name before it.
    Foreign {
        owner: &'a str,
        name: &'a str,
    },
    /// A class of this file, or its instance.
    Class(Option<usize>),
    /// Boot's `KafkaProperties` or a part of it, by property name.
    Boot(Rc<str>),
    Pair(Rc<Value<'a>>, Rc<Value<'a>>),
    Lambda(Lambda<'a>),
    Map(usize),
    ConsumerFactory(usize),
    /// A listener container factory, or container properties.
    Container(usize),
}

impl<'a> Value<'a> {
    pub fn text(text: &str) -> Self {
        Value::Text(text.into())
    }

    pub fn placeholder(name: &str, default: Option<&str>) -> Self {
        Value::Setting(default.map_or(format!("${{{name}}}"), |default| format!("${{{name}:{default}}}")).into())
    }

    pub fn number(literal: &str) -> Self {
        let digits = literal.replace('_', "");
        let digits = digits.trim_end_matches(['l', 'L']);
        let is_decimal = digits == "0" || !digits.starts_with('0');
        digits.parse().ok().filter(|_| is_decimal).map_or(Value::Unknown, Value::Number)
    }

    pub fn pair(key: Self, value: Self) -> Self {
        // Pairs within pairs mean nothing here, and could nest without limit.
        let [key, value] =
            [key, value].map(|part| Rc::new(if matches!(part, Value::Pair(..)) { Value::Unknown } else { part }));
        Value::Pair(key, value)
    }

    pub fn with_gaps(&self) -> String {
        match self {
            Value::Text(text) | Value::Setting(text) => text.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Boot(name) if name.starts_with("spring.kafka.consumer.") && !name.ends_with(".properties") => {
                format!("${{{name}}}")
            }
            _ => GAP.to_string(),
        }
    }

    pub fn known(&self) -> Option<String> {
        Some(self.with_gaps()).filter(|text| !text.contains(GAP))
    }

    /// As a map's value, where nothing resolves a placeholder that is merely written.
    pub fn as_entry(&self) -> Option<String> {
        self.known().filter(|text| !(text.contains("#{") || matches!(self, Value::Text(_)) && text.contains("${")))
    }

    pub fn concatenate(&self, next: &Self) -> Self {
        let text = self.with_gaps() + &next.with_gaps();
        match (self, next) {
            _ if text.len() > MAX_JOINED_BYTES => Value::Unknown,
            (Value::Setting(_) | Value::Boot(_), _) | (_, Value::Setting(_) | Value::Boot(_)) => {
                Value::Setting(text.into())
            }
            _ => Value::Text(text.into()),
        }
    }

    /// `to` binds less tightly than sums, and sums less than products. `add` is for what plain values do not cover.
    pub fn operation(operands: &[(&str, Self)], add: &mut impl FnMut(&Self, &Self) -> Self) -> Self {
        if !operands.iter().all(|(operator, _)| matches!(*operator, "+" | "-" | "*" | "/" | "to")) {
            return Value::Unknown;
        }
        let mut sum = |operands: &[(&str, Self)]| {
            let terms = operands.chunk_by(|_, (operator, _)| matches!(*operator, "*" | "/")).map(|factors| {
                let product = factors[1..]
                    .iter()
                    .fold(factors[0].1.clone(), |left, (operator, right)| left.apply(operator, right));
                if factors[0].0 == "-" { Value::Number(-1).apply("*", &product) } else { product }
            });
            terms.reduce(
                |left, right| {
                    if let Value::Map(_) = left { add(&left, &right) } else { left.apply("+", &right) }
                },
            )
        };
        let mut sides = operands.chunk_by(|_, (operator, _)| *operator != "to").filter_map(&mut sum);
        let first = sides.next().unwrap_or(Value::Unknown);
        sides.fold(first, Value::pair)
    }

    pub fn apply(&self, operator: &str, right: &Self) -> Self {
        let number = match (self, operator, right) {
            (Value::Number(left), "+", Value::Number(right)) => left.checked_add(*right),
            (Value::Number(left), "*", Value::Number(right)) => left.checked_mul(*right),
            (Value::Number(left), "/", Value::Number(right)) => left.checked_div(*right),
            (Value::Text(_), "+", _) | (_, "+", Value::Text(_)) => return self.concatenate(right),
            _ => None,
        };
        number.map_or(Value::Unknown, Value::Number)
    }
}

/// The conversions and time units that settings are commonly written with.
pub fn convert<'a>(receiver: &Value<'a>, method: &str, arguments: &[&Value<'a>]) -> Option<Value<'a>> {
    let in_unit = |count: &i64, unit: &str| {
        let milliseconds = match &*unit.to_lowercase() {
            "millis" | "milliseconds" => 1,
            "seconds" => 1000,
            "minutes" => 60_000,
            "hours" => 3_600_000,
            "days" => 86_400_000,
            _ => return None,
        };
        count.checked_mul(milliseconds)
    };
    Some(match (receiver, method, arguments) {
        (Value::Foreign { name: "Duration", .. }, _, [Value::Number(count)]) => {
            Value::Milliseconds(in_unit(count, method.strip_prefix("of")?)?)
        }
        (Value::Foreign { name: unit, .. }, "toMillis", [Value::Number(count)]) => Value::Number(in_unit(count, unit)?),
        (Value::Milliseconds(count), "toMillis" | "inWholeMilliseconds", []) => Value::Number(*count),
        (Value::Foreign { name: "String", .. }, "valueOf", &[value])
        | (Value::Foreign { name: "Integer" | "Long", .. }, "toString", &[value])
        | (value @ (Value::Number(_) | Value::Text(_)), "toString", []) => Value::text("").concatenate(value),
        (
            Value::Foreign { name: "Integer" | "Long" | "Boolean" | "Math", .. },
            "valueOf" | "parseInt" | "parseLong" | "parseBoolean" | "toIntExact",
            &[value],
        )
        | (value, "toInt" | "toLong" | "toBoolean" | "intValue" | "longValue", []) => match value {
            Value::Text(text) if !method.contains("Boolean") => Value::number(text),
            value => value.clone(),
        },
        (Value::Setting(_) | Value::Boot(_), "toString", []) => receiver.clone(),
        (Value::Foreign { name: "Boolean", .. }, "TRUE" | "FALSE", []) => Value::text(&method.to_lowercase()),
        (Value::Number(count), unit, []) => Value::Milliseconds(in_unit(count, unit)?),
        _ => return None,
    })
}
