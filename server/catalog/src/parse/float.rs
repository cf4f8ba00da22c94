//! The decimal and hexadecimal floating-point syntax that Java and C share.

use super::{split_digits, split_sign, strip_hex_prefix};

pub struct Float<'a> {
    pub value: f64,
    pub rest: &'a str,
    /// C takes `0x1.8`; Java wants `0x1.8p0`.
    pub is_hex_without_exponent: bool,
}

/// The longest unsigned number that the text starts with.
pub fn prefix(text: &str) -> Option<Float<'_>> {
    strip_hex_prefix(text).and_then(hexadecimal).or_else(|| decimal(text))
}

fn decimal(text: &str) -> Option<Float<'_>> {
    let (_, _, rest) = mantissa(text, 10)?;
    let rest = exponent(rest, ['e', 'E']).map_or(rest, |(_, rest)| rest);
    Some(Float { value: text[..text.len() - rest.len()].parse().ok()?, rest, is_hex_without_exponent: false })
}

fn hexadecimal(text: &str) -> Option<Float<'_>> {
    let (whole, fraction, rest) = mantissa(text, 16)?;
    let digit = |it: char| f64::from(it.to_digit(16).unwrap_or_default());
    let whole = whole.chars().fold(0.0, |sum, it| sum * 16.0 + digit(it));
    let fraction = fraction.chars().rfold(0.0, |sum, it| (sum + digit(it)) / 16.0);
    let exponent = exponent(rest, ['p', 'P']);
    let (power, rest) = exponent.unwrap_or((0.0, rest));
    Some(Float { value: (whole + fraction) * power.exp2(), rest, is_hex_without_exponent: exponent.is_none() })
}

/// The digits on each side of the point, and the rest.
fn mantissa(text: &str, radix: u32) -> Option<(&str, &str, &str)> {
    let (whole, rest) = split_digits(text, radix);
    let (fraction, rest) = (rest.strip_prefix('.')).map_or(("", rest), |it| split_digits(it, radix));
    (!whole.is_empty() || !fraction.is_empty()).then_some((whole, fraction, rest))
}

fn exponent(text: &str, markers: [char; 2]) -> Option<(f64, &str)> {
    let (is_negative, rest) = split_sign(text.strip_prefix(markers)?);
    let (digits, rest) = split_digits(rest, 10);
    let power: f64 = digits.parse().ok()?;
    Some((if is_negative { -power } else { power }, rest))
}
