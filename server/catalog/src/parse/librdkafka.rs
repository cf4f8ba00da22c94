//! `rd_kafka_conf_set`, with the C library of 64-bit Linux under it.

use super::{
    Refusal, Verdict, exact_word, float, jdk::is_ascii_space, require, split_digits, split_sign, strip_hex_prefix,
};
use crate::{
    Definition, Kind,
    definition::{Range, Rule},
};

pub fn parse(definition: &Definition, text: &str) -> Verdict {
    let rule = definition.rule;
    // An empty value clears a plain string, and is an error anywhere else.
    let is_free_text = matches!(definition.kind, Kind::String | Kind::Password | Kind::List);
    require(!text.is_empty() || is_free_text && matches!(rule, Rule::Any))?;
    match definition.kind {
        Kind::Boolean => match text.to_ascii_lowercase().as_str() {
            "true" | "t" | "1" => Ok("true".into()),
            "false" | "f" | "0" => Ok("false".into()),
            _ => Err(Refusal::Invalid),
        },
        Kind::Short | Kind::Int | Kind::Long => {
            // The library casts C's long to an int before it checks the range.
            let number = strtol(text).or_else(|| named_number(rule, text));
            let number = number.ok_or(Refusal::Invalid)? as i32;
            require(rule.allows(number.into())).map(|()| number.to_string())
        }
        Kind::Double => {
            let number = strtod(text).ok_or(Refusal::Invalid)?;
            require(rule.allows(number)).map(|()| number.to_string())
        }
        _ => string(definition, trim_start(text)),
    }
}

/// Nothing is ever trimmed at the end.
fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_ascii_space)
}

fn word_in_any_case<'a>(words: &[&'a str], text: &str) -> Option<&'a str> {
    words.iter().copied().find(|word| word.eq_ignore_ascii_case(text))
}

fn string(definition: &Definition, text: &str) -> Verdict {
    let is_valid = match *definition.rule {
        Rule::OneOf(words) => return exact_word(words, text),
        Rule::AnyCase(_) if text.is_empty() => return Ok(definition.default.unwrap_or("").into()),
        Rule::AnyCase(words) => {
            return word_in_any_case(words, text).map(String::from).ok_or(Refusal::Invalid);
        }
        Rule::Flags(words) => text.split(',').all(|item| {
            let (_, flag) = split_sign(trim_start(item));
            flag.is_empty() || word_in_any_case(words, flag).is_some()
        }),
        Rule::OneWord => !text.contains([',', ' ']),
        Rule::BrokerVersion => !text.starts_with("0.6.") && !text.starts_with("0.7."),
        _ => true,
    };
    require(is_valid).map(|()| text.into())
}

fn named_number(rule: &Rule, text: &str) -> Option<i64> {
    match rule {
        Rule::Range(Range { also: Some((name, value)), .. }) if name.eq_ignore_ascii_case(text) => Some(*value),
        _ => None,
    }
}

/// The number that the text starts with, in the base that its prefix gives. Too large a one saturates.
fn strtol(text: &str) -> Option<i64> {
    let (is_negative, text) = split_sign(trim_start(text));
    let (text, radix) = match strip_hex_prefix(text) {
        Some(hex) if hex.starts_with(|it: char| it.is_ascii_hexdigit()) => (hex, 16),
        _ if text.starts_with('0') => (text, 8),
        _ => (text, 10),
    };
    let (digits, _) = split_digits(text, radix);
    if digits.is_empty() {
        return None;
    }
    Some(match i64::from_str_radix(digits, radix) {
        Ok(size) if is_negative => -size,
        Ok(size) => size,
        Err(_) if is_negative => i64::MIN,
        Err(_) => i64::MAX,
    })
}

fn strtod(text: &str) -> Option<f64> {
    let (is_negative, text) = split_sign(trim_start(text));
    let size = match text.get(..3).map(str::to_ascii_lowercase).as_deref() {
        Some("nan") => f64::NAN,
        Some("inf") => f64::INFINITY,
        _ => float::prefix(text)?.value,
    };
    Some(if is_negative { -size } else { size })
}
