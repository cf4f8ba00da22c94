//! Kafka's `ConfigDef.parseType` and its validators.

use std::collections::HashSet;

use super::{Refusal, Verdict, exact_word, iso_duration, jdk, require};
use crate::{Definition, Kind, definition::Rule};

pub fn parse(definition: &Definition, text: &str) -> Verdict {
    let text = jdk::trim(text);
    let rule = definition.rule;
    match definition.kind {
        Kind::Boolean => word_in_any_case(&["true", "false"], text),
        Kind::Short | Kind::Int | Kind::Long => {
            let number = jdk::whole_number(text, 10, definition.kind.limits())?;
            require(rule.allows(number as f64)).map(|()| number.to_string())
        }
        Kind::Double => {
            let number = jdk::double(text).ok_or(Refusal::Invalid)?;
            require(rule.allows(number)).map(|()| number.to_string())
        }
        Kind::Class => require(jdk::is_class_name(text)).map(|()| text.into()),
        Kind::List => list(rule, text),
        Kind::String | Kind::Password => string(rule, text),
    }
}

fn word_in_any_case(words: &[&str], text: &str) -> Verdict {
    let word = words.iter().find(|word| jdk::equals_ignore_case(text, word));
    word.map(|word| word.to_string()).ok_or(Refusal::Invalid)
}

fn items(text: &str) -> Vec<&str> {
    if text.is_empty() {
        return Vec::new();
    }
    text.split(',').map(|item| item.trim_matches(jdk::is_ascii_space)).collect()
}

fn list(rule: &Rule, text: &str) -> Verdict {
    let mut items = items(text);
    match *rule {
        Rule::DistinctItems(least) => {
            require(items.len() >= least && !items.contains(&""))?;
            let mut seen = HashSet::new();
            items.retain(|item| seen.insert(*item));
        }
        Rule::MaxItems(most) => require(items.len() <= most)?,
        _ => {}
    }
    Ok(items.join(","))
}

fn string(rule: &Rule, text: &str) -> Verdict {
    let is_valid = match *rule {
        Rule::OneOf(words) => return exact_word(words, text),
        Rule::AnyCase(words) => return word_in_any_case(words, text),
        Rule::OffsetReset(words) => match text.strip_prefix("by_duration:") {
            Some(duration) => iso_duration::parse(duration).is_some_and(|length| length >= 0),
            None => return exact_word(words, text),
        },
        Rule::Optimizations(words) => are_optimizations(words, text),
        Rule::NonEmpty => !text.is_empty(),
        Rule::Endpoint => text.is_empty() || is_endpoint(text),
        _ => true,
    };
    require(is_valid).map(|()| text.into())
}

fn are_optimizations(words: &[&str], text: &str) -> bool {
    let mut items = items(text);
    // Java's `split` drops empty items at the end.
    while items.last() == Some(&"") {
        items.pop();
    }
    let is_allowed = |item: &&str| words.contains(item) && (items.len() == 1 || !matches!(*item, "none" | "all"));
    !text.is_empty() && items.iter().all(is_allowed)
}

/// An optional scheme, a host that may be in brackets, and a port that fits an int.
fn is_endpoint(text: &str) -> bool {
    let is_name = |it: char| it.is_ascii_alphanumeric() || matches!(it, '-' | '%' | '.' | '_');
    let (scheme, address) = text.split_once("://").unwrap_or(("", text));
    let Some((host, port)) = address.rsplit_once(':') else {
        return false;
    };
    let host = host.strip_prefix('[').unwrap_or(host);
    let host = host.strip_suffix(']').unwrap_or(host);
    scheme.chars().all(is_name)
        && !host.is_empty()
        && host.chars().all(|it| is_name(it) || it == ':')
        && port.starts_with(|it: char| it.is_ascii_digit())
        && port.parse::<i32>().is_ok()
}
