//! Backslash escapes and continued lines, in both directions.

use std::fmt::Write;

use crate::Span;

/// The text that Java reads from `span`, and the first malformed `\u` in it.
pub(super) fn decode(text: &str, span: Span) -> (Box<str>, Option<Span>) {
    let written = span.of(text);
    if !written.contains('\\') {
        return (written.into(), None);
    }
    // An escape may be half of a surrogate pair, so the result is built as Java's UTF-16.
    let mut units = Vec::new();
    let mut malformed = None;
    let joined = join_lines(written);
    let mut rest = joined.as_slice();
    while let [(offset, character), after @ ..] = rest {
        rest = after;
        let mut character = *character;
        if character == '\\' {
            let [(escaped_at, escaped), after @ ..] = rest else {
                break;
            };
            rest = after;
            character = match escaped {
                't' => '\t',
                'n' => '\n',
                'r' => '\r',
                'f' => '\x0c',
                other => *other,
            };
            if character == 'u' {
                if let Some(unit) = code_unit(rest) {
                    units.push(unit);
                    rest = &rest[4..];
                    continue;
                }
                malformed.get_or_insert(Span::new(span.start + offset, span.start + escaped_at + 1));
            }
        }
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    (String::from_utf16_lossy(&units).into(), malformed)
}

/// The characters and their offsets, without continuations. Java drops those first, even inside an escape.
fn join_lines(written: &str) -> Vec<(usize, char)> {
    let mut joined = Vec::new();
    let mut indenting = false;
    for (offset, character) in written.char_indices() {
        match character {
            '\r' | '\n' if !indenting => {
                joined.pop();
                indenting = true;
            }
            '\r' | '\n' | ' ' | '\t' | '\x0c' if indenting => {}
            _ => {
                joined.push((offset, character));
                indenting = false;
            }
        }
    }
    joined
}

fn code_unit(characters: &[(usize, char)]) -> Option<u16> {
    let mut digits = characters.get(..4)?.iter();
    digits.try_fold(0, |unit, (_, digit)| Some(unit * 16 + digit.to_digit(16)? as u16))
}

pub(crate) fn escape_key(key: &str) -> String {
    escape(key, " =:", "#!")
}

pub(crate) fn escape_value(value: &str) -> String {
    escape(value, "", " =:")
}

/// Gives ASCII only, as Kafka and Spring read these files as ISO-8859-1 whatever the editor saves.
fn escape(text: &str, special: &str, special_at_start: &str) -> String {
    let mut escaped = String::new();
    for (offset, character) in text.char_indices() {
        let is_special = special.contains(character) || (offset == 0 && special_at_start.contains(character));
        match character {
            '\t' | '\n' | '\r' | '\\' => escaped.extend(character.escape_default()),
            _ if is_special => escaped.extend(['\\', character]),
            ' '..='~' => escaped.push(character),
            _ => {
                for unit in character.encode_utf16(&mut [0; 2]) {
                    let _ = write!(escaped, "\\u{unit:04X}");
                }
            }
        }
    }
    escaped
}
