//! Gives an entry another path.

use super::draft::{Draft, Part};
use super::insert::{self, Content};
use super::names::{Target, dotted};
use super::readback::{Expected, Fact, leaves};
use super::remove::{SHARED, remove};
use super::set::{empty_parents, in_place, set};
use super::writing::replace;
use super::{refuse, rewrite};
use crate::parsed::within;
use crate::{Document, Refusal, Span, Syntax, lines, properties, yaml};

/// `original` is the entry's index in the original document.
pub(super) fn relocate(
    draft: &mut Draft,
    original: usize,
    target: &Target,
    value: Option<&str>,
) -> Result<(), Refusal> {
    if draft.document.is_copy(draft.entry(original)?) {
        return refuse(SHARED);
    }
    if let Some(value) = value {
        give_value(draft, draft.entry(original)?, value)?;
    }
    let index = draft.entry(original)?;
    let document = draft.document.as_ref();
    let entry = &document.entries()[index];
    let part = Part::at(document, entry.position());
    if document.layout(index).item.is_some() {
        return refuse("A list item has no key to change.");
    }
    if target.winner(document, part).is_some_and(|occupant| occupant != index) {
        let Some(text) = entry.scalar().map(|scalar| scalar.text.clone()) else {
            return refuse("The new key is already in use.");
        };
        set(draft, part, target, &text)?;
        return remove_old(draft, original, None, part, target);
    }
    if document.syntax() == Syntax::Properties || stays_in_parent(document, index, part, target) {
        return rename(draft, index, part, target);
    }
    let value = written_value(document, index);
    let comment = document.comment_after(value.end).filter(|_| !document.layout(index).in_flow);
    let (since, size) = (draft.now(), document.subtree(index).len());
    let mut copied = Span::new(value.start, comment.unwrap_or(value).end);
    if copy(draft, index, copied, part, target).is_err() {
        // Inside braces there is no room for the trailing comment, which then stays behind.
        copied = value;
        copy(draft, index, copied, part, target)?;
    }
    if draft.document.subtree(draft.entry(original)?).len() != size {
        return refuse("An entry cannot be moved into itself.");
    }
    let start = draft.follow(copied.start, since);
    let taken_along = start.map(|start| Span::new(start, start + copied.end - copied.start));
    remove_old(draft, original, taken_along, part, target)
}

fn remove_old(
    draft: &mut Draft,
    original: usize,
    taken_along: Option<Span>,
    part: Part,
    target: &Target,
) -> Result<(), Refusal> {
    remove(draft, draft.entry(original)?, taken_along)?;
    if target.winner(&draft.document, part).is_none() {
        return refuse("Moving this entry would empty its list item, and renumber the item that it moves to.");
    }
    Ok(())
}

fn give_value(draft: &mut Draft, index: usize, value: &str) -> Result<(), Refusal> {
    let document = draft.document.as_ref();
    let entry = &document.entries()[index];
    if entry.scalar().is_none() {
        return refuse(rewrite::NOT_A_SCALAR);
    }
    let added = vec![Fact::new(Part::at(document, entry.position()), &entry.path, Some(value))];
    let proposals = in_place(document, index, value);
    draft.attempt(proposals, &Expected { removed: vec![index], added, ..Expected::default() })
}

/// Whether the new key belongs where the old one is: as its last name, or among dotted keys.
fn stays_in_parent(document: &Document, index: usize, part: Part, target: &Target) -> bool {
    let entries = document.entries();
    let parent = document.path_of(entries[index].parent);
    let old_name = yaml::name_of(entries, index);
    let names = target.names_below(parent);
    let has_deeper_host = part.entries(document).any(|other| {
        let path = &entries[other].path;
        other != index
            && entries[other].scalar().is_none_or(|scalar| scalar.text.is_empty())
            && path.len() > parent.len()
            && target.is_below(path)
    });
    let is_flat = old_name.contains('.') && target.shared(&entries[index].path) > target.shared(parent);
    target.is_below(parent) && !has_deeper_host && (names.len() == 1 || is_flat)
}

/// What the entry and its descendants say once they are at `target`.
fn facts_at(document: &Document, index: usize, part: Part, target: &Target) -> Vec<Fact> {
    let entries = document.entries();
    let fact = |leaf: usize| {
        let path = target.dotted() + &entries[leaf].path[entries[index].path.len()..];
        Fact::new(part, &path, entries[leaf].scalar().map(|scalar| &*scalar.text))
    };
    leaves(document, document.subtree(index)).map(fact).collect()
}

fn rename(draft: &mut Draft, index: usize, part: Part, target: &Target) -> Result<(), Refusal> {
    let document = draft.document.as_ref();
    let entry = &document.entries()[index];
    let name = dotted(&target.names_below(document.path_of(entry.parent)));
    let key = match document.syntax() {
        Syntax::Properties => properties::escape_key(&name),
        Syntax::Yaml => yaml::write_key(&name, document.layout(index).in_flow),
    };
    let expected = Expected {
        removed: document.subtree(index).collect(),
        added: facts_at(document, index, part, target),
        ..Expected::default()
    };
    let proposals = vec![vec![replace(entry.key, key)]];
    draft.attempt(proposals, &expected)
}

/// Writes what `copied` holds, the entry's value with or without its comment, at `target` too.
fn copy(draft: &mut Draft, index: usize, copied: Span, part: Part, target: &Target) -> Result<(), Refusal> {
    let document = draft.document.as_ref();
    let written = copied.of(document.text()).replace("\r\n", "\n");
    let mut lines: Vec<&str> = written.split(['\r', '\n']).collect();
    let column = document.layout(index).column as usize;
    for line in &mut lines[1..] {
        *line = &line[line.bytes().take(column).take_while(|&byte| byte == b' ').count()..];
    }
    let expected = Expected {
        replaceable: empty_parents(document, part, target),
        added: facts_at(document, index, part, target),
        comments: within(document.comments(), copied, |comment| comment.span.start).len() as isize,
        ..Expected::default()
    };
    let proposals = insert::in_yaml(document, part, target, &Content::Written(lines));
    draft.attempt(proposals, &expected)
}

/// All that follows the key's colon.
fn written_value(document: &Document, index: usize) -> Span {
    let (text, entry) = (document.text(), &document.entries()[index]);
    let colon = lines::skip_blanks(text, entry.key.end);
    let start = if text[colon..].starts_with(':') { colon + 1 } else { entry.span.end };
    Span::new(start.min(entry.span.end), entry.span.end)
}
