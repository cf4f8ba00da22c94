//! String literals: escapes, text blocks and templates.

use super::Language;

pub enum Piece<'a> {
    Text(&'a str),
    /// The code of a `$name` or `${...}` template. Empty for an escape that is not decoded.
    Code(&'a str),
}

/// Reports the pieces of the literal that `source` starts with, and returns its length.
/// One that is never closed ends with its line.
pub fn scan<'a>(source: &'a str, language: Language, mut emit: impl FnMut(Piece<'a>)) -> usize {
    let bytes = source.as_bytes();
    let prefix = source.len() - source.trim_start_matches('$').len();
    let quote = bytes[prefix];
    let block = bytes[prefix..].starts_with(&[quote; 3]);
    let quotes = if block { 3 } else { 1 };
    let escapes = !(block && language == Language::Kotlin);
    let templates = language != Language::Java && quote == b'"';
    // Kotlin's `$$"..."` needs as many dollars to start a template.
    let dollars = prefix.max(1);
    let run_of = |byte: u8, at: usize| bytes[at..].iter().take_while(|&&next| next == byte).count();

    let mut at = prefix + quotes;
    let mut text_start = at;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\n' | b'\r' if !block => break,
            b'\\' if escapes && bytes.get(at + 1).is_some_and(u8::is_ascii) => {
                emit(Piece::Text(&source[text_start..at]));
                emit(unescape(&source[at + 1..at + 2]));
                at += 2;
                text_start = at;
            }
            b'$' if templates => {
                let run = run_of(b'$', at);
                at += run;
                if let Some((code, length)) = template(&source[at..], language).filter(|_| run >= dollars) {
                    emit(Piece::Text(&source[text_start..at - dollars]));
                    emit(Piece::Code(code));
                    at += length;
                    text_start = at;
                }
            }
            _ if byte == quote && (!block || run_of(quote, at) >= 3) => {
                let end = at + if block { run_of(quote, at) } else { 1 };
                emit(Piece::Text(&source[text_start..end - quotes]));
                return end;
            }
            _ => at += 1,
        }
    }
    emit(Piece::Text(&source[text_start..at]));
    at
}

fn unescape(letter: &str) -> Piece<'_> {
    match letter {
        "n" => Piece::Text("\n"),
        "r" => Piece::Text("\r"),
        "t" => Piece::Text("\t"),
        "\\" | "\"" | "'" | "$" => Piece::Text(letter),
        _ => Piece::Code(""),
    }
}

/// The code after a template's dollar sign, and how much of `rest` it takes.
fn template(rest: &str, language: Language) -> Option<(&str, usize)> {
    if let Some(inside) = rest.strip_prefix('{') {
        return Some(match closing_brace(inside) {
            Some(end) => (&inside[..end], end + 2),
            None => ("", rest.len()),
        });
    }
    let in_name = |c: char| c.is_alphanumeric() || c == '_' || (c == '.' && language == Language::Groovy);
    let name = rest[..rest.find(|c| !in_name(c)).unwrap_or(rest.len())].trim_end_matches('.');
    name.starts_with(|c: char| c.is_alphabetic() || c == '_').then_some((name, name.len()))
}

/// Where the brace that was opened just before `text` closes.
pub fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    })
}
