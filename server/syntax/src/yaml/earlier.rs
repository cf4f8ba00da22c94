//! The anchors above a stretch of text that is read again, for the aliases in it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::aliases::Anchor;
use super::layout::Origin;
use crate::Span;
use crate::parsed::{Mark, MarkKind, Parsed};

#[derive(Default)]
pub(super) struct Earlier<'t> {
    pub anchors: FxHashMap<&'t str, Anchor<'t>>,
    /// Names whose anchors the old entries no longer show as they were read.
    pub lost: FxHashSet<&'t str>,
}

impl<'t> Earlier<'t> {
    /// The anchors in force at `offset`, before which `text` is unchanged.
    pub fn at(old: &'t Parsed, text: &'t str, offset: usize) -> Earlier<'t> {
        let mut earlier = Earlier::default();
        let marks = old.marks_in(Span::new(0, offset)).iter().rev();
        let in_document = marks.take_while(|mark| !mark.kind.is_document_marker());
        for mark in in_document.filter(|mark| mark.kind == MarkKind::Anchor) {
            let name = &mark.span.of(text)[1..];
            if earlier.anchors.contains_key(name) || earlier.lost.contains(name) {
                continue;
            }
            if let Some(index) = owner(old, mark) {
                earlier.anchors.insert(name, Anchor::Earlier(old, index));
            } else {
                earlier.lost.insert(name);
            }
        }
        earlier
    }
}

/// The entry whose value has this anchor, unless merging has altered that value.
fn owner(old: &Parsed, anchor: &Mark) -> Option<usize> {
    let index = old.entries.partition_point(|entry| entry.position() <= anchor.span.start).checked_sub(1)?;
    let (entry, layout) = (&old.entries[index], old.layouts[index]);
    let is_owner = layout.anchored && layout.origin == Origin::Written && entry.key.end <= anchor.span.start && {
        let marks = old.marks_in(Span::new(entry.key.start, entry.span.end));
        let on_value = |mark: &&Mark| mark.kind == MarkKind::Anchor;
        marks.iter().find(on_value) == Some(anchor)
    };
    let is_intact = || old.layouts[old.subtree(index)].iter().all(|layout| !layout.has_merge && !layout.merged);
    (is_owner && is_intact()).then_some(index)
}
