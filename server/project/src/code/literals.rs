//! Literals that look like a key, where any configuration library may be reading it.

use crate::jvm::Language;

const MAX_KEY_BYTES: usize = 128;

/// Whether the quote at `at` opens a dotted name that is assigned (`KEY = "a.b"`), looked up (`map["a.b"]`)
/// or handed to a getter (`config.getDuration("a.b")`). Works on bytes, as it is asked of every file.
pub fn is_key_at(bytes: &[u8], at: usize) -> bool {
    let (before, after) = (&bytes[..at], &bytes[at + 1..]);
    let in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'_');
    let (name, rest) = after.split_at(after.iter().take(MAX_KEY_BYTES).take_while(in_name).count());
    let starts_small = |segment: &[u8]| segment.first().is_some_and(u8::is_ascii_lowercase);
    if !rest.starts_with(b"\"") || !name.contains(&b'.') || !name.split(|&byte| byte == b'.').all(starts_small) {
        return false;
    }
    match before.trim_ascii_end() {
        [.., b'=' | b'!', b'='] => false,
        [.., b'='] => true,
        [.., b'['] => rest.starts_with(b"\"]") && !rest[2..].trim_ascii_start().starts_with(b"= "),
        [call @ .., b'('] => {
            let method = call.rsplit(|byte| !byte.is_ascii_alphanumeric()).next().unwrap_or_default();
            // `getProperty` is followed with more care, and not for `System`.
            method.starts_with(b"get") && method != b"getProperty"
        }
        _ => false,
    }
}

/// Whether any literal holds a key or a placeholder.
pub fn may_name_key(bytes: &[u8], language: Language) -> bool {
    memchr::memchr2_iter(b'"', b'$', bytes).any(|at| match (&bytes[..at], &bytes[at..]) {
        (_, [b'"', ..]) => is_key_at(bytes, at),
        (_, rest) if language == Language::Java => rest.starts_with(b"${"),
        // In Kotlin a plain `${` is a template.
        ([.., b'\\'], [_, b'{', ..]) => true,
        (_, rest) => rest.starts_with(b"${'$'}") || rest.starts_with(b"$$\""),
    })
}
