//! Reads values as the real libraries do. `tests/verdicts.rs` holds each reader to their recorded answers.

mod float;
pub mod iso_duration;
pub mod java;
pub mod jdk;
pub mod librdkafka;

#[derive(Clone, Copy)]
pub enum Refusal {
    Invalid,
    /// A whole number that its type cannot hold.
    Overflow,
    /// A word that would do in another case.
    WrongCase,
}

pub type Verdict = Result<String, Refusal>;

fn require(holds: bool) -> Result<(), Refusal> {
    holds.then_some(()).ok_or(Refusal::Invalid)
}

/// Whether the text starts with a minus, and what follows its sign.
pub fn split_sign(text: &str) -> (bool, &str) {
    let rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    (text.starts_with('-'), rest)
}

/// The ASCII digits that the text starts with, and the rest.
pub fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    let end = text.find(|it: char| !it.is_digit(radix));
    text.split_at(end.unwrap_or(text.len()))
}

pub fn strip_hex_prefix(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or_else(|| text.strip_prefix("0X"))
}

fn exact_word(words: &[&str], text: &str) -> Verdict {
    if words.contains(&text) {
        Ok(text.into())
    } else if words.iter().any(|word| word.eq_ignore_ascii_case(text)) {
        Err(Refusal::WrongCase)
    } else {
        Err(Refusal::Invalid)
    }
}
