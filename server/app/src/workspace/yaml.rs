//! A YAML tree with spans, in which every scalar is the text as written: `3.10` and `off` stay what they are.

use std::fmt;

use kafka_config_syntax::Span;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Location, MessageFormatter, Spanned, UserMessageFormatter};

use super::text::BOM;

pub struct Node {
    pub span: Span,
    pub value: Value,
}

pub enum Value {
    Null,
    Scalar(String),
    List(Vec<Node>),
    Map(Vec<Member>),
}

pub struct Member {
    pub name: String,
    pub name_span: Span,
    pub node: Node,
}

/// The error is a place and a message.
pub fn parse(text: &str) -> Result<Node, (Span, String)> {
    let body = text.strip_prefix(BOM).unwrap_or(text);
    let source = Source { text, start: text.len() - body.len() };
    match serde_saphyr::from_str::<Option<Spanned<Raw>>>(body) {
        Ok(Some(raw)) => Ok(source.node(raw)),
        Ok(None) => Ok(Node { span: Span::default(), value: Value::Null }),
        Err(error) => {
            let span = error.location().map(|location| source.span(location)).unwrap_or_default();
            Err((span, UserMessageFormatter.format_message(error.without_snippet()).into_owned()))
        }
    }
}

struct Source<'a> {
    text: &'a str,
    start: usize,
}

impl Source<'_> {
    fn span(&self, location: Location) -> Span {
        let span = location.span();
        let counted = || self.text[self.start..].chars().take(span.offset() as usize).map(char::len_utf8).sum();
        let start = self.start + span.byte_offset().map_or_else(counted, |bytes| bytes as usize);
        Span::new(start, start + span.byte_len().unwrap_or(0) as usize)
    }

    fn node(&self, raw: Spanned<Raw>) -> Node {
        let span = self.span(raw.defined);
        let member = |(name, raw): (Spanned<String>, Spanned<Raw>)| Member {
            name_span: self.span(name.defined),
            name: name.value,
            node: self.node(raw),
        };
        let value = match raw.value {
            Raw::Null => Value::Null,
            Raw::Text(text) => Value::Scalar(text),
            Raw::Typed => Value::Scalar(self.text.get(span.start..span.end).unwrap_or_default().to_owned()),
            Raw::List(items) => Value::List(items.into_iter().map(|raw| self.node(raw)).collect()),
            Raw::Map(members) => Value::Map(members.into_iter().map(member).collect()),
        };
        Node { span, value }
    }
}

enum Raw {
    Null,
    Text(String),
    /// A number or a boolean.
    Typed,
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Raw, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value, a list or a mapping")
    }

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Raw, E> {
        Ok(Raw::Text(text.to_owned()))
    }

    fn visit_bool<E>(self, _: bool) -> Result<Raw, E> {
        Ok(Raw::Typed)
    }

    fn visit_i64<E>(self, _: i64) -> Result<Raw, E> {
        Ok(Raw::Typed)
    }

    fn visit_u64<E>(self, _: u64) -> Result<Raw, E> {
        Ok(Raw::Typed)
    }

    fn visit_f64<E>(self, _: f64) -> Result<Raw, E> {
        Ok(Raw::Typed)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| members.next_entry().transpose()).collect::<Result<_, _>>().map(Raw::Map)
    }
}
