//! YAML 1.1 types as SnakeYAML resolves them, and the text that Java prints for each.

use std::borrow::Cow;

use crate::ScalarKind;

/// SnakeYAML takes anything longer for text.
const LONGEST_NUMBER: usize = 1024;

pub(super) type Resolved<'t> = (ScalarKind, Cow<'t, str>);

/// The type of an unquoted scalar.
pub(super) fn plain(text: &str) -> Resolved<'_> {
    let typed = match text {
        "" | "~" | "null" | "Null" | "NULL" => Some((ScalarKind::Null, "".into())),
        "yes" | "Yes" | "YES" | "true" | "True" | "TRUE" | "on" | "On" | "ON" | "no" | "No" | "NO" | "false"
        | "False" | "FALSE" | "off" | "Off" | "OFF" => boolean(text),
        _ if text.len() > LONGEST_NUMBER => None,
        _ if text.starts_with(|first| matches!(first, '0'..='9' | '+' | '-' | '.')) => {
            integer(text).or_else(|| is_float(text).then(|| float(text)).flatten())
        }
        _ => None,
    };
    typed.unwrap_or((ScalarKind::Text, text.into()))
}

/// The type that an explicit tag gives.
pub(super) fn tagged<'t>(tag: &str, text: &'t str) -> Resolved<'t> {
    let verbatim = || tag.strip_prefix("!<tag:yaml.org,2002:")?.strip_suffix('>');
    let typed = match tag.strip_prefix("!!").or_else(verbatim) {
        Some("null") => Some((ScalarKind::Null, "".into())),
        Some("bool") => boolean(text),
        Some("int") if text.len() <= LONGEST_NUMBER => integer(text),
        Some("float") => float(text),
        _ if tag == "!" => Some(plain(text)),
        _ => None,
    };
    typed.unwrap_or((ScalarKind::Text, text.into()))
}

fn boolean(text: &str) -> Option<Resolved<'static>> {
    let value = match text.to_ascii_lowercase().as_str() {
        "yes" | "true" | "on" => "true",
        "no" | "false" | "off" => "false",
        _ => return None,
    };
    Some((ScalarKind::Boolean, value.into()))
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text))
}

fn digits_and_underscores(text: &str, radix: u32) -> bool {
    text.chars().all(|character| character == '_' || character.is_digit(radix))
}

fn is_decimal(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit()) && digits_and_underscores(text, 10)
}

/// Such as `5:00`.
fn is_base_60(text: &str) -> bool {
    let is_place = |place: &str| matches!(place.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']);
    text.split_once(':').is_some_and(|(first, rest)| is_decimal(first) && rest.split(':').all(is_place))
}

fn integer(text: &str) -> Option<Resolved<'_>> {
    let (negative, unsigned) = split_sign(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'b', ..] => (2, &unsigned[2..]),
        [b'0', b'x', ..] => (16, &unsigned[2..]),
        [b'0', _, ..] => (8, &unsigned[1..]),
        _ if text.bytes().all(|byte| byte.is_ascii_digit()) && !text.is_empty() => {
            return Some((ScalarKind::Integer, text.into()));
        }
        _ if is_base_60(unsigned) => {
            // SnakeYAML sums these in a 32-bit int, which wraps.
            let sum = unsigned.replace('_', "").split(':').try_fold(0i32, |sum, place| {
                Some(sum.wrapping_mul(60).wrapping_add(place.parse::<i64>().ok()? as i32))
            })?;
            let value = if negative { -i64::from(sum) } else { sum.into() };
            return Some((ScalarKind::Integer, value.to_string().into()));
        }
        _ if is_decimal(unsigned) => (10, unsigned),
        _ => return None,
    };
    if !digits_and_underscores(digits, radix) || digits.bytes().all(|byte| byte == b'_') {
        return None;
    }
    let magnitude = to_decimal(digits, radix);
    let sign = if negative && magnitude != "0" { "-" } else { "" };
    Some((ScalarKind::Integer, format!("{sign}{magnitude}").into()))
}

/// Of any length, as Java turns to `BigInteger`.
fn to_decimal(digits: &str, radix: u32) -> String {
    let mut places = vec![0];
    for mut carry in digits.chars().filter_map(|digit| digit.to_digit(radix)) {
        for place in &mut places {
            carry += *place * radix;
            (*place, carry) = (carry % 10, carry / 10);
        }
        while carry > 0 {
            places.push(carry % 10);
            carry /= 10;
        }
    }
    places.iter().rev().filter_map(|&place| char::from_digit(place, 10)).collect()
}

fn is_float(text: &str) -> bool {
    let unsigned = split_sign(text).1;
    if matches!(unsigned, ".inf" | ".Inf" | ".INF") || matches!(text, ".nan" | ".NaN" | ".NAN") {
        return true;
    }
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(split_sign(exponent).1)),
        None => (unsigned, None),
    };
    if exponent.is_some_and(|exponent| !is_decimal(exponent) || exponent.contains('_')) {
        return false;
    }
    match mantissa.split_once('.') {
        None => exponent.is_some() && is_decimal(mantissa),
        Some((_, fraction)) if !digits_and_underscores(fraction, 10) => false,
        Some(("", fraction)) => !fraction.is_empty(),
        Some((whole, _)) => is_decimal(whole) || (exponent.is_none() && is_base_60(whole)),
    }
}

fn float(text: &str) -> Option<Resolved<'static>> {
    let (negative, unsigned) = split_sign(text);
    let magnitude = match unsigned.replace('_', "").to_ascii_lowercase().as_str() {
        ".inf" => f64::INFINITY,
        ".nan" => f64::NAN,
        number => {
            let mut places = number.rsplit(':').map(str::parse::<f64>);
            let add = |(sum, unit): (f64, i32), place: Result<f64, _>| {
                Some((sum + place.ok()? * f64::from(unit), unit.wrapping_mul(60)))
            };
            places.try_fold((0.0, 1), add)?.0
        }
    };
    Some((ScalarKind::Float, java_double(if negative { -magnitude } else { magnitude }).into()))
}

/// As `Double.toString`.
fn java_double(value: f64) -> String {
    if !value.is_finite() {
        return value.to_string().replace("inf", "Infinity");
    }
    if value == 0.0 || (1e-3..1e7).contains(&value.abs()) {
        return format!("{value:?}");
    }
    let scientific = format!("{value:E}");
    if scientific.contains('.') { scientific } else { scientific.replace('E', ".0E") }
}
