//! What the targets share: the checks that the property tests make, and the way an input is cut up.

#[path = "../../../server/syntax/tests/syntax/invariants.rs"]
pub mod invariants;

use std::borrow::Cow;

use kafka_config_syntax::Syntax;

/// Never part of UTF-8, so any text file is one part and can serve as a seed.
const DIVIDER: u8 = 0xFF;

pub fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(|&byte| byte == DIVIDER)
}

/// The text in the first part, and the parts after it.
pub fn text_and_steps(input: &[u8]) -> (Cow<'_, str>, Vec<&[u8]>) {
    let mut parts = parts(input);
    (String::from_utf8_lossy(parts.next().unwrap_or_default()), parts.collect())
}

/// A .properties file is one with `=` on its first line of content, so that seeds are read as what they are.
pub fn syntax_of(text: &str) -> Syntax {
    let first = text.lines().find(|line| !line.starts_with('#'));
    if first.is_some_and(|line| line.contains('=')) { Syntax::Properties } else { Syntax::Yaml }
}
