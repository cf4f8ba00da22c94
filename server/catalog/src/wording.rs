//! Says what a key accepts, in plain text that completes "must be ...".

use crate::{
    Definition, Kind,
    definition::{Range, Rule},
    parse::Refusal,
};

pub const BOOLEAN: &str = "true or false";
pub const CLASS: &str = "a class name with its package";
pub const LIST: &str = "a comma-separated list";
pub const NUMBER: &str = "a number";
pub const TEXT: &str = "text";
pub const WHOLE_NUMBER: &str = "a whole number";

pub fn refusal(definition: &Definition, refusal: Refusal) -> String {
    match refusal {
        Refusal::Invalid => accepts(definition),
        Refusal::WrongCase => accepts(definition) + ", in exactly that case",
        // The usual wording leaves out the limits of the type, and so would seem to allow the value.
        Refusal::Overflow => match definition.rule {
            Rule::Range(Range { max: Some(_), .. }) => accepts(definition),
            Rule::Range(Range { min: Some(min), .. }) => whole_number_within((*min as i64, definition.kind.limits().1)),
            _ => whole_number_within(definition.kind.limits()),
        },
    }
}

pub fn whole_number_within((min, max): (i64, i64)) -> String {
    format!("{WHOLE_NUMBER} from {min} to {max}")
}

pub fn accepts(definition: &Definition) -> String {
    let noun = match definition.kind {
        Kind::Boolean => BOOLEAN,
        Kind::Short | Kind::Int | Kind::Long => WHOLE_NUMBER,
        Kind::Double => NUMBER,
        Kind::String | Kind::Password => TEXT,
        Kind::List => LIST,
        Kind::Class => CLASS,
    };
    match definition.rule {
        Rule::Any => noun.into(),
        Rule::Range(range) => format!("{noun}{}", bounds(range)),
        Rule::NonEmpty => "text that is not empty".into(),
        Rule::OneOf(words) | Rule::AnyCase(words) => either(words),
        Rule::OffsetReset(words) => {
            format!("{}, or by_duration: and an ISO-8601 duration, as in by_duration:PT1H", words.join(", "))
        }
        Rule::Optimizations(words) => {
            let (alone, combinable) = words.split_at(2);
            format!("{}, or {LIST} of {}", alone.join(", "), either(combinable))
        }
        Rule::DistinctItems(0) => format!("{LIST} with no empty item"),
        Rule::DistinctItems(_) => format!("{LIST} with at least one item and no empty one"),
        Rule::MaxItems(count) => format!("{LIST} of at most {count} items"),
        Rule::Endpoint => "host:port".into(),
        Rule::Flags(words) => format!("{LIST} of {}", either(words)),
        Rule::OneWord => "one name, with no comma or space".into(),
        Rule::BrokerVersion => "a broker version, 0.8.0 or later".into(),
    }
}

fn bounds(range: &Range) -> String {
    let bounds = match (range.min, range.max) {
        (Some(min), Some(max)) => format!(" from {min} to {max}"),
        (Some(min), None) => format!(", at least {min}"),
        (None, Some(max)) => format!(", at most {max}"),
        (None, None) => String::new(),
    };
    match range.also {
        Some((spelling, _)) => format!("{bounds}, or {spelling}"),
        None => bounds,
    }
}

pub fn either(words: &[&str]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => words.concat(),
    }
}
