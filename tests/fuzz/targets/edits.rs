//! Any series of edits gives the same document as a fresh parse.
#![no_main]

use kafka_config_fuzz::invariants::check_edits;
use kafka_config_fuzz::{syntax_of, text_and_steps};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, steps) = text_and_steps(input);
    let edits: Vec<_> = steps.into_iter().filter_map(edit).collect();
    check_edits(syntax_of(&text), &text, &edits);
});

/// A position, a length that is mostly small, and the new text.
fn edit(step: &[u8]) -> Option<(usize, usize, &str)> {
    let [low, high, length, text @ ..] = step else { return None };
    let length = if *length < 224 { length % 4 } else { length - 224 };
    Some((u16::from_le_bytes([*low, *high]).into(), length.into(), str::from_utf8(text).ok()?))
}
