//! Writes keys and values so that they read back as the same text.

use std::fmt::Write;

use super::resolve;
use super::scanner::{Body, Scanner};
use crate::ScalarKind;

/// `quote` is the one in use, if any. It is kept unless it cannot hold the value.
pub(crate) fn write_value(value: &str, quote: Option<char>, in_flow: bool) -> String {
    let (kind, text) = resolve::plain(value);
    match quote {
        None if kind != ScalarKind::Null && text == value && can_be_bare(value, in_flow) => value.to_owned(),
        Some('\'') if value.chars().all(is_printable) => format!("'{}'", value.replace('\'', "''")),
        _ => double_quoted(value),
    }
}

pub(crate) fn write_key(name: &str, in_flow: bool) -> String {
    let is_text = resolve::plain(name).0 == ScalarKind::Text && name != "<<";
    if is_text && can_be_bare(name, in_flow) { name.to_owned() } else { double_quoted(name) }
}

fn can_be_bare(text: &str, in_flow: bool) -> bool {
    // Our scanner lets templates through, which YAML itself would not.
    let risky = text.starts_with(['@', '{', '%'])
        || text.contains(": ")
        || text.contains(" #")
        || text.starts_with("---")
        || text.starts_with("...")
        || (in_flow && (text.contains([',', '[', ']', '{', '}', '?']) || text.starts_with(':')));
    !risky
        && text.chars().all(is_printable)
        && Scanner::new(text, 0).value(0).is_ok_and(|node| matches!(node.body, Body::Plain(read) if read == text))
}

fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => quoted.extend(character.escape_default()),
            _ if is_printable(character) => quoted.push(character),
            _ => {
                let _ = write!(quoted, "\\u{:04X}", u32::from(character));
            }
        }
    }
    quoted + "\""
}
