//! `${name:default}`.

use crate::location::EntryId;
use kafka_config_syntax::{Scalar, ScalarKind};
use std::ops::Range;

pub const MAX_EXPANSIONS: usize = 256;
pub const MAX_EXPANDED_BYTES: usize = 1 << 20;

pub struct Placeholder<'a> {
    pub whole: Range<usize>,
    pub name: &'a str,
    pub default: Option<&'a str>,
}

/// The first placeholder that has its closing brace.
pub fn first(text: &str) -> Option<Placeholder<'_>> {
    let start = text.find("${")?;
    let (mut depth, mut colon) = (0, None);
    for (offset, byte) in text.bytes().enumerate().skip(start + 1) {
        match byte {
            b'{' => depth += 1,
            b':' if depth == 1 && colon.is_none() => colon = Some(offset),
            b'}' if depth == 1 => {
                let name = &text[start + 2..colon.unwrap_or(offset)];
                return Some(Placeholder {
                    whole: start..offset + 1,
                    name,
                    default: colon.map(|colon| &text[colon + 1..offset]),
                });
            }
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The placeholder that is the whole text.
pub fn sole(text: &str) -> Option<Placeholder<'_>> {
    let text = text.trim_end();
    first(text).filter(|placeholder| placeholder.whole == (0..text.len()))
}

/// Every name that the text refers to, with where it is written.
pub fn references(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.match_indices("${").filter_map(|(start, _)| {
        let name = &text[start + 2..];
        let end = name.find([':', '}', '$'])?;
        Some((start + 2, &name[..end]))
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// The value comes from somewhere that we cannot see.
    Unknown,
    Cycle,
    TooLarge,
}

pub struct Expanded {
    pub text: String,
    /// The entry that the whole value was taken from.
    pub via: Option<EntryId>,
}

pub type Lookup<'a> = &'a dyn Fn(&str) -> Option<(EntryId, &'a Scalar)>;

pub fn expand(text: &str, lookup: Lookup<'_>) -> Result<Expanded, Failure> {
    Expansion { lookup, open: Vec::new(), steps: 0 }.text(text)
}

/// A value with each placeholder at its default.
pub fn with_defaults(scalar: &Scalar) -> Option<String> {
    expand(&scalar.text, &|_| None).ok().filter(|_| scalar.kind != ScalarKind::Template).map(|expanded| expanded.text)
}

struct Expansion<'a> {
    lookup: Lookup<'a>,
    open: Vec<EntryId>,
    steps: usize,
}

impl Expansion<'_> {
    fn text(&mut self, text: &str) -> Result<Expanded, Failure> {
        let mut result = Expanded { text: String::new(), via: None };
        let mut rest = text;
        while let Some(placeholder) = first(rest) {
            self.steps += 1;
            if self.steps > MAX_EXPANSIONS || result.text.len() > MAX_EXPANDED_BYTES {
                return Err(Failure::TooLarge);
            }
            let value = self.placeholder(&placeholder)?;
            result.text.push_str(&rest[..placeholder.whole.start]);
            result.text.push_str(&value.text);
            result.via = value.via.filter(|_| placeholder.whole.len() == text.trim_end().len());
            rest = &rest[placeholder.whole.end..];
        }
        result.text.push_str(rest);
        Ok(result)
    }

    fn placeholder(&mut self, placeholder: &Placeholder<'_>) -> Result<Expanded, Failure> {
        let name = self.text(placeholder.name)?.text;
        match (self.lookup)(&name) {
            Some((_, scalar)) if scalar.kind == ScalarKind::Template => Err(Failure::Unknown),
            Some((id, _)) if self.open.contains(&id) => Err(Failure::Cycle),
            Some((id, scalar)) => {
                self.open.push(id);
                let inner = self.text(&scalar.text)?;
                self.open.pop();
                Ok(Expanded { text: inner.text, via: inner.via.or(Some(id)) })
            }
            None => self.text(placeholder.default.ok_or(Failure::Unknown)?),
        }
    }
}

/// Text that stands for a value to be filled in by a script or by hand: `$BROKERS`, `<port>`, `__PORT__`, `%PORT%`, or
/// cipher text.
pub fn is_blank_to_fill(text: &str) -> bool {
    let text = text.trim();
    let wrapped = |open: &str, close: &str| text.split_once(open).is_some_and(|(_, rest)| rest.contains(close));
    let variable = text.split('$').skip(1).take(1).any(|name| name.starts_with(['(', '{'])) || text.starts_with('$');
    let is_encrypted = text.starts_with("ENC(") || text.starts_with("{cipher}");
    variable
        || is_encrypted
        || wrapped("<", ">")
        || wrapped("__", "__")
        || wrapped("%", "%")
        || wrapped("#{", "}#")
        || (text.starts_with('{') && text.ends_with('}'))
}
