//! `java.time.Duration.parse`: days, hours, minutes and seconds, each with a sign of its own.

use super::{split_digits, split_sign};

pub const SECOND: i128 = 1_000_000_000;
pub const MINUTE: i128 = 60 * SECOND;
pub const HOUR: i128 = 60 * MINUTE;
pub const DAY: i128 = 24 * HOUR;

/// The duration in nanoseconds.
pub fn parse(text: &str) -> Option<i128> {
    // Java refuses a `T` with no time after it, but overlooks a `t`.
    if text.ends_with('T') {
        return None;
    }
    let text = text.to_ascii_uppercase();
    let (is_negative, text) = split_sign(&text);
    let body = text.strip_prefix('P').filter(|body| !matches!(*body, "" | "T"))?;
    let (date, time) = body.split_once('T').unwrap_or((body, ""));
    let total = sum(date, &[('D', DAY)])? + sum(time, &[('H', HOUR), ('M', MINUTE), ('S', SECOND)])?;
    representable(if is_negative { -total } else { total })
}

/// A Java duration counts its seconds in 64 bits.
fn representable(nanoseconds: i128) -> Option<i128> {
    let seconds = i64::try_from(nanoseconds.div_euclid(SECOND));
    seconds.is_ok().then_some(nanoseconds)
}

fn sum(mut text: &str, units: &[(char, i128)]) -> Option<i128> {
    let mut total = 0;
    for &(letter, unit) in units {
        if let Some((amount, rest)) = text.split_once(letter) {
            total += representable(component(amount, unit)?)?;
            text = rest;
        }
    }
    text.is_empty().then_some(total)
}

fn component(text: &str, unit: i128) -> Option<i128> {
    let (whole, fraction) = match text.split_once(['.', ',']) {
        Some(parts) if unit == SECOND => parts,
        _ => (text, ""),
    };
    if fraction.len() > 9 || !split_digits(fraction, 10).1.is_empty() {
        return None;
    }
    let fraction: i128 = format!("{fraction:0<9}").parse().ok()?;
    let sign = if whole.starts_with('-') { -1 } else { 1 };
    Some(i128::from(whole.parse::<i64>().ok()?) * unit + sign * fraction)
}
