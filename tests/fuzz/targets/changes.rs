//! Any changes to any file are refused, or break nothing.
#![no_main]

use kafka_config_fuzz::invariants::{change, check_render, parse};
use kafka_config_fuzz::{syntax_of, text_and_steps};
use kafka_config_syntax::{Change, Document};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, steps) = text_and_steps(input);
    let document = parse(syntax_of(&text), &text);
    let changes: Vec<_> = steps.into_iter().filter_map(|step| read_change(&document, step)).collect();
    check_render(&document, &changes);
});

/// A kind, an entry, an entry whose path starts the new path, and `NAME/NAME=VALUE`.
fn read_change(document: &Document, step: &[u8]) -> Option<Change> {
    let [kind, entry, base, text @ ..] = step else { return None };
    let text = str::from_utf8(text).ok()?;
    let (names, value) = text.split_once('=').unwrap_or((text, "1"));
    let base = document.entries().get(usize::from(*base) % (document.entries().len() + 1));
    let names = base.map(|base| &*base.path).into_iter().chain(names.split('/').filter(|name| !name.is_empty()));
    Some(change(document, *kind, (*entry).into(), &names.collect::<Vec<_>>(), value))
}
