//! What users are told about broken YAML. No message quotes a value, which may be a secret.

pub(super) const TAB: &str = "This line is indented with a tab. YAML allows only spaces there.";
pub(super) const STRAY_TAB: &str = "Java's YAML parser refuses a tab here. Remove it, or use a space.";
pub(super) const LOCAL_TAG: &str =
    "`!` starts a YAML tag, and this one is unknown. If the `!` is part of the value, put the value in quotes.";
pub(super) const MISSING_COLON: &str =
    "Expected `key: value` here: a key needs a colon, and the colon needs a space after it.";
pub(super) const EQUALS_SIGN: &str = "Expected `key: value` here: YAML does not use `=`.";
pub(super) const EMPTY_KEY: &str = "Expected a key before this colon.";
pub(super) const COLON_IN_VALUE: &str = "A colon followed by a space or the end of the line cannot \
    stand in a bare value. Put the value in quotes, or the key on a line of its own.";
pub(super) const ITEM_AMONG_KEYS: &str =
    "This list item stands among keys. Indent it under a key that has no other value.";
pub(super) const KEY_AMONG_ITEMS: &str =
    "This key stands among list items. Start it with `- `, or line it up with other keys.";
pub(super) const TRAILING_TEXT: &str =
    "Only a comment may follow this value. If the rest belongs to it, put all of it in quotes.";
pub(super) const UNCLOSED_QUOTE: &str = "This quote is never closed.";
pub(super) const BAD_ESCAPE: &str = "A backslash in these double quotes starts no valid escape. \
    Write \\\\ for a backslash, or use single quotes.";
pub(super) const BLOCK_HEADER: &str = "`|` and `>` start a block of text on the following lines. \
    Put a value that begins with one in quotes.";
pub(super) const UNKNOWN_ALIAS: &str = "No anchor of this name comes earlier in the document. \
    If the `*` is part of the value, put the value in quotes.";
pub(super) const RECURSIVE_ALIAS: &str = "This alias refers to a block that contains it.";
pub(super) const ALIAS_AS_KEY: &str = "An alias used as a key must refer to a single value.";
pub(super) const BAD_MERGE: &str = "`<<` takes a mapping, an alias of one, or a list of those.";
pub(super) const AFTER_END: &str = "`...` ended the document above. Start a new one with `---`.";

pub(super) fn reserved_start(character: char) -> String {
    format!("A bare key or value cannot start with `{character}`. Put it in quotes.")
}

pub(super) fn reserved_in_flow(character: char) -> String {
    format!("Inside brackets, a bare value cannot hold `{character}`. Put it in quotes.")
}

pub(super) fn unclosed_flow(opener: char, closer: char) -> String {
    format!("This `{opener}` is not closed: expected `,` or `{closer}` after each item.")
}

pub(super) fn misindented(found: u32, expected: u32) -> String {
    format!("This line is indented by {found}, but the entries beside it are indented by {expected}.")
}

pub(super) fn duplicate(line: usize) -> String {
    format!("This key is already in the same mapping, on line {line}. Join the two, or remove one.")
}
