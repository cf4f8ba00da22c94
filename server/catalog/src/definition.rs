//! What one client takes for one key.

use crate::{Library, Role, Version, parse, wording};

#[derive(Debug)]
pub struct Definition {
    pub role: Role,
    pub since: Version,
    /// The last version in which this definition holds; None if it still does.
    pub until: Option<Version>,
    pub kind: Kind,
    /// As it would be written in a file; None for null or required.
    pub default: Option<&'static str>,
    /// There is no default, so a file or the application's code must supply a value.
    pub required: bool,
    pub deprecated: bool,
    /// The library takes the key but does not document it, so it is not worth offering.
    pub internal: bool,
    pub(crate) library: Library,
    pub(crate) rule: &'static Rule,
    pub(crate) suggested: &'static [&'static str],
}

impl Definition {
    /// Whether the library takes this text, and the plain form of what it makes of it
    /// (Java ` +05 ` is `5`, `TRUE` is `true`; librdkafka `300s` is `300`).
    /// A word of any case comes back as `choices` spells it.
    /// The error completes "must be ...", such as "a whole number, at least 1", and never quotes the value.
    pub fn parse(&self, text: &str) -> Result<String, String> {
        let verdict = match self.library {
            Library::Java => parse::java::parse(self, text),
            Library::Librdkafka => parse::librdkafka::parse(self, text),
        };
        verdict.map_err(|refusal| wording::refusal(self, refusal))
    }

    /// What is accepted, in the words of the error above.
    pub fn accepts(&self) -> String {
        wording::accepts(self)
    }

    /// The values to offer: an enum's, a boolean's, well-known classes and mechanisms.
    pub fn choices(&self) -> &'static [&'static str] {
        match *self.rule {
            Rule::OneOf(words)
            | Rule::AnyCase(words)
            | Rule::OffsetReset(words)
            | Rule::Optimizations(words)
            | Rule::Flags(words) => words,
            _ if self.kind == Kind::Boolean => &["true", "false"],
            _ => self.suggested,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Boolean,
    Short,
    Int,
    Long,
    Double,
    String,
    List,
    Class,
    Password,
}

impl Kind {
    /// The least and the greatest value of a whole-number type.
    pub(crate) fn limits(self) -> (i64, i64) {
        match self {
            Kind::Short => (i16::MIN.into(), i16::MAX.into()),
            Kind::Int => (i32::MIN.into(), i32::MAX.into()),
            _ => (i64::MIN, i64::MAX),
        }
    }
}

/// What a value must satisfy beyond its type: the `valid` column of the data.
#[derive(Debug)]
pub(crate) enum Rule {
    Any,
    Range(Range),
    NonEmpty,
    OneOf(&'static [&'static str]),
    AnyCase(&'static [&'static str]),
    /// One of these, or `by_duration:` and an ISO-8601 duration.
    OffsetReset(&'static [&'static str]),
    /// A list of these, in which `none` and `all` stand alone.
    Optimizations(&'static [&'static str]),
    /// At least this many items, none of them empty. Repeats are dropped.
    DistinctItems(usize),
    MaxItems(usize),
    /// Blank, or `host:port`.
    Endpoint,
    /// A list of these, each with an optional `+` or `-`.
    Flags(&'static [&'static str]),
    OneWord,
    BrokerVersion,
}

#[derive(Debug)]
pub(crate) struct Range {
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// One more value that is allowed, and how it is spelled.
    pub also: Option<(&'static str, i64)>,
}

impl Rule {
    /// Both libraries only look for a number beyond a bound, so NaN passes.
    pub fn allows(&self, number: f64) -> bool {
        let Rule::Range(range) = self else {
            return true;
        };
        let is_outside = range.min.is_some_and(|min| number < min) || range.max.is_some_and(|max| number > max);
        !is_outside || range.also.is_some_and(|(_, value)| number == value as f64)
    }
}
