//! The JDK's readings of text, on which both Kafka and Spring build.

use super::{Refusal, float, split_sign};

/// The zero of each script's decimal digits. Java reads UTF-16 units, so no digit beyond U+FFFF counts.
const ZEROS: [u32; 36] = [
    0x0660, 0x06F0, 0x07C0, 0x0966, 0x09E6, 0x0A66, 0x0AE6, 0x0B66, 0x0BE6, 0x0C66, 0x0CE6, 0x0D66, 0x0DE6, 0x0E50,
    0x0ED0, 0x0F20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50, 0x1BB0, 0x1C40, 0x1C50,
    0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
];

/// `String.trim`, which drops control characters and keeps Unicode's spaces.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|it| it <= ' ')
}

/// `Character.isWhitespace`, for which no-break spaces do not count.
pub fn is_whitespace(character: char) -> bool {
    match character {
        '\u{1c}'..='\u{1f}' => true,
        '\u{85}' | '\u{a0}' | '\u{2007}' | '\u{202f}' => false,
        _ => character.is_whitespace(),
    }
}

/// `\s` in Java's regular expressions, and `isspace` in C.
pub fn is_ascii_space(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
}

pub fn equals_ignore_case(text: &str, word: &str) -> bool {
    let upper = |it: char| it.to_uppercase();
    text.chars().flat_map(upper).eq(word.chars().flat_map(upper))
}

fn digit(character: char, radix: u32) -> Option<u32> {
    character.to_digit(radix).or_else(|| {
        let mut values = ZEROS.iter().filter_map(|zero| u32::from(character).checked_sub(*zero));
        values.find(|value| *value < 10)
    })
}

/// `Long.parseLong` and its narrower kin.
pub fn whole_number(text: &str, radix: u32, (min, max): (i64, i64)) -> Result<i64, Refusal> {
    let (is_negative, digits) = split_sign(text);
    super::require(!digits.is_empty())?;
    let mut size: i128 = 0;
    for character in digits.chars() {
        let digit = digit(character, radix).ok_or(Refusal::Invalid)?;
        size = size.saturating_mul(radix.into()).saturating_add(digit.into());
    }
    let number = i64::try_from(if is_negative { -size } else { size }).ok();
    number.filter(|it| (min..=max).contains(it)).ok_or(Refusal::Overflow)
}

/// `Double.parseDouble`.
pub fn double(text: &str) -> Option<f64> {
    let (is_negative, text) = split_sign(trim(text));
    let size = match text {
        "NaN" => f64::NAN,
        "Infinity" => f64::INFINITY,
        _ => {
            let float = float::prefix(text).filter(|it| !it.is_hex_without_exponent)?;
            matches!(float.rest, "" | "f" | "F" | "d" | "D").then_some(float.value)?
        }
    };
    Some(if is_negative { -size } else { size })
}

/// Whether a class could have this name. Whether one does is a question for the class path.
pub fn is_class_name(text: &str) -> bool {
    let is_identifier = |part: &str| {
        part.starts_with(|it: char| !it.is_numeric())
            && part.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '$'))
    };
    text.split('.').all(is_identifier) && !text.ends_with(".class")
}
