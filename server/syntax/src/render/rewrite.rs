//! Gives an existing scalar another value.

use super::draft::{Draft, Part};
use super::readback::{Expected, Fact};
use super::writing::{difference, replace};
use super::{Proposal, refuse};
use crate::{Document, Refusal, Scalar, ScalarKind, Span, Syntax, properties, yaml};

/// How many places in an oddly written value are tried before it is written afresh.
const PATCHES: usize = 8;

pub(super) const NOT_A_SCALAR: &str = "This key holds a mapping or a list, not a single value.";

pub(super) fn rewrite(draft: &mut Draft, index: usize, value: &str) -> Result<(), Refusal> {
    let document = draft.document.as_ref();
    let entries = document.entries();
    let Some(scalar) = entries[index].scalar() else {
        return refuse(NOT_A_SCALAR);
    };
    let sharers: Vec<usize> = (0..entries.len())
        .filter(|&other| entries[other].scalar().is_some_and(|other| other.span == scalar.span))
        .collect();
    let added = sharers
        .iter()
        .map(|&index| Fact::new(Part::at(document, entries[index].position()), &entries[index].path, Some(value)))
        .collect();
    let proposals = proposals(document, sharers[0], scalar, value);
    draft.attempt(proposals, &Expected { removed: sharers, added, ..Expected::default() })
}

/// Ways to write `value` where `scalar` is written, in the entry `owner`.
pub(super) fn proposals(document: &Document, owner: usize, scalar: &Scalar, value: &str) -> Vec<Proposal> {
    let text = document.text();
    let written = scalar.span.of(text);
    let write = |value: &str| match document.syntax() {
        Syntax::Properties => properties::escape_value(value),
        Syntax::Yaml => {
            let quote = written.chars().next().filter(|first| matches!(first, '"' | '\''));
            yaml::write_value(value, quote, document.layout(owner).in_flow)
        }
    };
    let is_text = matches!(scalar.kind, ScalarKind::Text | ScalarKind::Template);
    let mut proposals =
        if is_text && write(&scalar.text) != written { patches(text, scalar, value) } else { Vec::new() };
    let fresh =
        if written.is_empty() { padded(document, owner, scalar.span.start, &write(value)) } else { write(value) };
    let (changed, replacement) = difference(written, &fresh);
    let start = scalar.span.start;
    proposals.push(vec![replace(Span::new(start + changed.start, start + changed.end), replacement)]);
    proposals
}

/// Edits of just the word that differs, which keep the escapes and line breaks around it.
fn patches(text: &str, scalar: &Scalar, value: &str) -> Vec<Proposal> {
    let (changed, replacement) = difference(&scalar.text, value);
    let is_harmless = |character: char| character.is_ascii_alphanumeric() || "._-".contains(character);
    // The character before the change locates it when nothing is taken away.
    let before = &scalar.text[scalar.text.floor_char_boundary(changed.start.saturating_sub(1))..changed.start];
    let (old, new) = match changed.of(&scalar.text) {
        "" => (before, before.to_owned() + replacement),
        old => (old, replacement.to_owned()),
    };
    if old.is_empty() || !replacement.chars().all(is_harmless) {
        return Vec::new();
    }
    // Escapes and indentation only ever make the written form longer.
    let places = scalar.span.of(text).match_indices(old).filter(|(at, _)| at + old.len() >= changed.end);
    let place = |(at, _)| Span::new(scalar.span.start + at, scalar.span.start + at + old.len());
    places.take(PATCHES).map(place).map(|span| vec![replace(span, new.as_str())]).collect()
}

/// Adds what a value needs around it to stand at `offset`, where there was none.
pub(super) fn padded(document: &Document, owner: usize, offset: usize, value: &str) -> String {
    let (text, key) = (document.text(), document.entries()[owner].key);
    let lacks_separator = key.end == offset && key.start < key.end;
    if document.syntax() == Syntax::Properties {
        return format!("{}{value}", if lacks_separator { "=" } else { "" });
    }
    let before = match text[..offset].ends_with(' ') {
        _ if lacks_separator => ": ",
        true => "",
        false => " ",
    };
    format!("{before}{value}{}", if text[offset..].starts_with('#') { " " } else { "" })
}
