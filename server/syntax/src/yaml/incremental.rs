//! Updates a parse after an edit, where the edit's effect is local.

use rustc_hash::FxHashMap;

use super::layout::{Layout, Origin};
use super::run::{Keys, Run};
use crate::Entry;
use crate::parsed::{Mark, MarkKind, Parsed, Replaced, weight};

/// Returns `None`, with nothing changed, if anchors or merges may carry the edit's effect elsewhere.
pub(crate) fn update(parsed: &mut Parsed, text: &str, edit: Replaced) -> Option<Keys> {
    let run = Run::read(parsed, text, edit)?;
    let keys = run.compare(parsed);
    let anchored = run.chain.iter().any(|&index| parsed.layouts[index].anchored);
    if has_mark(parsed.marks_in(run.region), MarkKind::Reference)
        || (keys == Keys::Changed && (anchored || affects_references(parsed, &run)))
    {
        return None;
    }
    let copies = if anchored { copies_of(parsed, &run) } else { Vec::new() };
    run.install(parsed, edit);
    for (copy, original) in copies {
        refresh_copy(parsed, copy, original);
    }
    Some(keys)
}

fn has_mark(marks: &[Mark], kind: MarkKind) -> bool {
    marks.iter().any(|mark| mark.kind == kind)
}

/// Whether the run may have parted an alias from its anchor, or changed the keys of a mapping with a `<<`.
fn affects_references(old: &Parsed, run: &Run) -> bool {
    if !has_mark(&old.marks, MarkKind::Reference) {
        return false;
    }
    let is_marker = |mark: &Mark| matches!(mark.kind, MarkKind::DocumentStart | MarkKind::DocumentEnd);
    // The key where reading resumed is unchanged.
    let resumed = usize::from(!run.chain.is_empty());
    let (was, now) = (&old.entries[run.stale.clone()][resumed..], &run.entries()[resumed..]);
    old.marks_in(run.region).iter().chain(&run.parsed.marks).any(is_marker)
        || was.iter().chain(now).any(|entry| entry.parent.is_none()) && has_mark(&old.marks, MarkKind::TopMerge)
        || run.chain.iter().copied().chain(run.stale.clone()).any(|index| old.layouts[index].has_merge)
}

/// The later entries that are copies of those in the run, each with its original.
fn copies_of(parsed: &Parsed, run: &Run) -> Vec<(usize, usize)> {
    let identity = |index: usize| (parsed.entries[index].key, parsed.layouts[index].item);
    let originals = run.chain.iter().copied().chain(run.stale.clone());
    let by_key: FxHashMap<_, usize> = originals.map(|index| (identity(index), index)).collect();
    (run.stale.end..parsed.entries.len())
        .filter(|&index| parsed.layouts[index].origin == Origin::Copied)
        .filter_map(|index| Some((index, *by_key.get(&identity(index))?)))
        .collect()
}

fn refresh_copy(parsed: &mut Parsed, copy: usize, original: usize) {
    let Entry { key, span, value, .. } = parsed.entries[original].clone();
    let entry = &mut parsed.entries[copy];
    parsed.weight -= weight(entry);
    (entry.key, entry.span, entry.value) = (key, span, value);
    parsed.weight += weight(entry);
    let Layout { merged, .. } = parsed.layouts[copy];
    parsed.layouts[copy] = Layout { origin: Origin::Copied, checkpoint: false, merged, ..parsed.layouts[original] };
}
