//! Updates a parse after an edit, where the edit's effect is local.

use rustc_hash::FxHashMap;

use super::checks::Mappings;
use super::layout::{Layout, Origin};
use super::run::{Keys, Reach, Run};
use crate::Entry;
use crate::parsed::{MarkKind, Parsed, Replaced, weight};

/// Returns the mappings that may have gained a key, or `None`, with nothing changed, if an anchor or a merge at the
/// top may carry the edit's effect elsewhere.
pub(crate) fn update(parsed: &mut Parsed, text: &str, edit: Replaced) -> Option<Mappings> {
    let run = Run::read(parsed, text, edit, Reach::NearestKeys)
        .filter(|run| !involves_references(parsed, run))
        .or_else(|| Run::read(parsed, text, edit, Reach::WholeMerges))?;
    let keys = run.compare(parsed);
    let anchored = run.chain.iter().any(|&index| parsed.layouts[index].anchored);
    if run.marks(parsed).any(|mark| matches!(mark.kind, MarkKind::Anchor | MarkKind::TopMerge))
        || (keys == Keys::Changed && (anchored || reaches_further(parsed, &run)))
    {
        return None;
    }
    let touched = touched_mappings(parsed, &run, keys);
    let copies = if anchored { copies_of(parsed, &run) } else { Vec::new() };
    run.install(parsed, edit);
    for (copy, original) in copies {
        refresh_copy(parsed, copy, original);
    }
    Some(touched)
}

/// Whether the run took an alias or a `<<` away, or changed the keys of a mapping with a `<<`.
fn involves_references(old: &Parsed, run: &Run) -> bool {
    let has_merge = run.chain.iter().copied().chain(run.stale.clone()).any(|index| old.layouts[index].has_merge);
    run.marks(old).any(|mark| mark.kind == MarkKind::Reference) || (has_merge && run.compare(old) == Keys::Changed)
}

/// Whether the run may have parted an alias from its anchor, or changed the keys of a document with a `<<`.
fn reaches_further(old: &Parsed, run: &Run) -> bool {
    let has = |wanted: fn(MarkKind) -> bool| old.marks.iter().any(|mark| wanted(mark.kind));
    // The key where reading resumed is unchanged.
    let resumed = usize::from(!run.chain.is_empty());
    let (was, now) = (&old.entries[run.stale.clone()][resumed..], &run.entries()[resumed..]);
    let moves_marker = run.marks(old).any(|mark| mark.kind.is_document_marker());
    (moves_marker && has(|kind| matches!(kind, MarkKind::Anchor | MarkKind::Reference)))
        || (was.iter().chain(now).any(|entry| entry.parent.is_none()) && has(|kind| kind == MarkKind::TopMerge))
}

fn touched_mappings(old: &Parsed, run: &Run, keys: Keys) -> Mappings {
    if keys == Keys::Same {
        return Mappings::Only(Vec::new());
    }
    // These keep equal keys apart, however far away the keys are.
    if run.marks(old).any(|mark| mark.kind.is_document_marker() || mark.kind == MarkKind::Directive) {
        return Mappings::All;
    }
    let mut parents: Vec<_> = run.entries().iter().map(|entry| entry.parent).collect();
    parents.sort_unstable();
    parents.dedup();
    Mappings::Only(parents)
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
