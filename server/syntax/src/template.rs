//! Text that belongs to a build tool, a template engine or Git rather than to the file's syntax.

use memchr::{memchr_iter, memchr3_iter, memmem};

use crate::lines;
use crate::parsed::MarkKind;

/// Keeps a line full of unclosed openers from taking quadratic time.
const LONGEST_TAG: usize = 512;

const TAGS: [(&str, &str); 4] = [("{{", "}}"), ("{%", "%}"), ("<%", "%>"), ("\\${", "}")];

/// The length of the template tag that `text` starts with, if it closes on the same line.
pub(crate) fn tag_length(text: &[u8]) -> Option<usize> {
    let (opener, closer) = TAGS.iter().find(|(opener, _)| text.starts_with(opener.as_bytes()))?;
    let inside = &text[opener.len()..text.len().min(LONGEST_TAG)];
    let close = memmem::find(inside, closer.as_bytes())?;
    let one_line = memchr::memchr2(b'\n', b'\r', &inside[..close]).is_none();
    one_line.then_some(opener.len() + close + closer.len())
}

/// The length of the `@token@` that `text` starts with.
pub(crate) fn token_length(text: &[u8]) -> Option<usize> {
    let name = text.strip_prefix(b"@")?;
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
    let length = name.iter().take_while(in_name).count();
    (length > 0 && name.get(length) == Some(&b'@')).then_some(length + 2)
}

pub(crate) fn has_tag(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr3_iter(b'{', b'<', b'\\', bytes).any(|at| tag_length(&bytes[at..]).is_some())
}

/// Whether a build will change this value.
pub(crate) fn is_template(text: &str) -> bool {
    let bytes = text.as_bytes();
    // Between two words, as in `user@host@realm`, the signs are more likely part of an address.
    let is_token = |at: usize| {
        token_length(&bytes[at..]).is_some_and(|length| {
            let neighbours = [bytes[..at].last(), bytes.get(at + length)];
            !neighbours.iter().all(|byte| byte.is_some_and(u8::is_ascii_alphanumeric))
        })
    };
    has_tag(text) || memchr_iter(b'@', bytes).any(is_token)
}

/// Classifies the line whose first character is at `offset`, if it is not the file's own.
pub(crate) fn foreign_line(text: &str, offset: usize) -> Option<MarkKind> {
    if !matches!(text.as_bytes().get(offset)?, b'{' | b'<' | b'=' | b'>' | b'|') {
        return None;
    }
    let line = lines::rest(text, offset).of(text);
    if lines::start(text, offset) == offset {
        match line.split(' ').next() {
            Some("<<<<<<<" | ">>>>>>>") => return Some(MarkKind::ConflictEdge),
            Some("|||||||") => return Some(MarkKind::ConflictDivider),
            _ if line == "=======" => return Some(MarkKind::ConflictDivider),
            _ => {}
        }
    }
    is_directive(line).then_some(MarkKind::Directive)
}

fn is_directive(line: &str) -> bool {
    let wrappers = [("{{", "}}"), ("{%", "%}"), ("{#", "#}"), ("<%", "%>"), ("<#", ">"), ("</#", ">")];
    let uncommented = line.split(" #").next().unwrap_or(line).trim_end();
    wrappers
        .iter()
        .any(|(opener, closer)| line.starts_with(opener) && (line.ends_with(closer) || uncommented.ends_with(closer)))
}
