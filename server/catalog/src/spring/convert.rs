//! Boot's binder. Where supported releases disagree on a text, the one that takes it is followed.

use crate::{
    Kind,
    parse::{
        Refusal,
        iso_duration::{self, DAY, HOUR, MINUTE, SECOND},
        jdk, split_digits, split_sign, strip_hex_prefix,
    },
    wording,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpringKind {
    Boolean,
    Integer,
    Long,
    Double,
    Duration,
    DataSize,
    String,
    Class,
    Resource,
    List,
    Map,
    /// Constants in lower case, as people write them.
    Enum(&'static [&'static str]),
}

/// How YAML typed a value before Spring saw it; everything from .properties or a placeholder is `Text`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Text,
    Boolean,
    Integer,
    Float,
}

const MILLISECOND: i128 = SECOND / 1000;

impl SpringKind {
    /// What Boot binds and passes on: a duration in ms, a size in bytes, `true`, an enum constant in lower case.
    /// Ok(None) where the field stays null (an empty value); an empty string or list is bound as it is.
    /// The text of a typed value is Java's for it: `300000` for YAML's `300_000`.
    /// The error completes "must be ...".
    pub fn convert(self, text: &str, written: Written) -> Result<Option<String>, String> {
        if self.is_unset(text) {
            return Ok(None);
        }
        let value = match self {
            SpringKind::Integer => return self.whole_number(text, written, Kind::Int),
            SpringKind::Long => return self.whole_number(text, written, Kind::Long),
            SpringKind::String => Some(text.into()),
            SpringKind::List => Some(text.split(',').map(jdk::trim).collect::<Vec<_>>().join(",")),
            SpringKind::Map => None,
            SpringKind::Double => jdk::double(&without_whitespace(text)).map(|it| it.to_string()),
            SpringKind::Duration => milliseconds(text).map(|it| it.to_string()),
            SpringKind::DataSize => bytes(text).map(|it| it.to_string()),
            SpringKind::Enum(constants) => constant(constants, text, written).map(String::from),
            SpringKind::Boolean if written != Written::Integer => boolean(text).map(|it| it.to_string()),
            SpringKind::Class if written == Written::Text => {
                Some(jdk::trim(text)).filter(|it| jdk::is_class_name(it)).map(String::from)
            }
            SpringKind::Resource if written == Written::Text => Some(jdk::trim(text).into()),
            SpringKind::Boolean | SpringKind::Class | SpringKind::Resource => None,
        };
        value.map(Some).ok_or_else(|| self.accepts())
    }

    pub fn accepts(self) -> String {
        let words = match self {
            SpringKind::Boolean => wording::BOOLEAN,
            SpringKind::Integer | SpringKind::Long => wording::WHOLE_NUMBER,
            SpringKind::Double => wording::NUMBER,
            SpringKind::Duration => "a duration such as 500ms, 30s, 5m or PT5M, or a whole number of milliseconds",
            SpringKind::DataSize => "a size such as 512B, 64KB or 1MB, or a whole number of bytes",
            SpringKind::String => wording::TEXT,
            SpringKind::Class => wording::CLASS,
            SpringKind::Resource => "a location such as file:/etc/kafka/client.p12 or classpath:client.p12",
            SpringKind::List => wording::LIST,
            SpringKind::Map => "a map, with one entry for each key",
            SpringKind::Enum(constants) => return wording::either(constants),
        };
        words.into()
    }

    fn is_unset(self, text: &str) -> bool {
        match self {
            SpringKind::String | SpringKind::List => false,
            SpringKind::Duration | SpringKind::DataSize | SpringKind::Map => text.is_empty(),
            _ => text.chars().all(jdk::is_whitespace),
        }
    }

    fn whole_number(self, text: &str, written: Written, width: Kind) -> Result<Option<String>, String> {
        let number = match written {
            // A cast, in Java as here, drops the fraction.
            Written::Float => jdk::double(text)
                .ok_or(Refusal::Invalid)
                .and_then(|it| jdk::whole_number(&(it as i64).to_string(), 10, width.limits())),
            _ => decode(&without_whitespace(text), width.limits()),
        };
        match number {
            Ok(number) => Ok(Some(number.to_string())),
            Err(Refusal::Overflow) => Err(wording::whole_number_within(width.limits())),
            Err(_) => Err(self.accepts()),
        }
    }
}

fn without_whitespace(text: &str) -> String {
    text.replace(jdk::is_whitespace, "")
}

/// Hexadecimal after `0x` or `#`, else decimal: a leading zero does not mean octal.
fn decode(text: &str, limits: (i64, i64)) -> Result<i64, Refusal> {
    let (is_negative, rest) = split_sign(text);
    match strip_hex_prefix(rest).or_else(|| rest.strip_prefix('#')) {
        Some(hex) => {
            let sign = if is_negative { '-' } else { '+' };
            jdk::whole_number(&format!("{sign}{hex}"), 16, limits)
        }
        None => jdk::whole_number(text, 10, limits),
    }
}

fn boolean(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 4]| words.iter().any(|it| jdk::equals_ignore_case(jdk::trim(text), it));
    let is_true = is_among(["true", "on", "yes", "1"]);
    (is_true || is_among(["false", "off", "no", "0"])).then_some(is_true)
}

/// Only letters and digits count, in any case. A YAML integer is a position in the list.
fn constant(constants: &[&'static str], text: &str, written: Written) -> Option<&'static str> {
    if written == Written::Integer {
        return constants.get(text.parse::<usize>().ok()?).copied();
    }
    let canonical = |name: &str| name.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase();
    let wanted = canonical(text);
    constants.iter().copied().find(|it| canonical(it) == wanted)
}

fn amount_and_unit(text: &str) -> Option<(i64, &str)> {
    let (_, unit) = split_digits(split_sign(text).1, 10);
    Some((text[..text.len() - unit.len()].parse().ok()?, unit))
}

fn milliseconds(text: &str) -> Option<i64> {
    let nanoseconds = match amount_and_unit(text) {
        Some((amount, unit)) => {
            let unit = match unit.to_ascii_lowercase().as_str() {
                "ns" => 1,
                "us" => 1000,
                "ms" | "" => MILLISECOND,
                "s" => SECOND,
                "m" => MINUTE,
                "h" => HOUR,
                "d" => DAY,
                _ => return None,
            };
            i128::from(amount) * unit
        }
        None => iso_duration::parse(text)?,
    };
    (nanoseconds / MILLISECOND).try_into().ok()
}

fn bytes(text: &str) -> Option<i64> {
    let text = without_whitespace(text);
    let (amount, unit) = amount_and_unit(&text)?;
    let shift = match unit {
        "" | "B" => 0,
        "KB" => 10,
        "MB" => 20,
        "GB" => 30,
        "TB" => 40,
        _ => return None,
    };
    amount.checked_mul(1 << shift)
}
