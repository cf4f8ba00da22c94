//! Re-reads from the last key before an edit to the first key after it that is still where it was.

use std::mem::discriminant;

use rustc_hash::FxHashMap;

use super::block::Reader;
use super::layout::{Layout, Origin};
use super::outline::{Frame, State};
use crate::parsed::{MarkKind, Parsed, Replaced, weight};
use crate::{Entry, Scalar, ScalarKind, Span, Value, lines};

/// Whether an edit touched anything but values and comments.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keys {
    Same,
    Changed,
}

/// What was read again. Its first entries are copies of `chain`: the entry where reading resumed, and its ancestors.
struct Run {
    parsed: Parsed,
    chain: Vec<usize>,
    /// The old entry where reading stopped, if it did not reach the end.
    stop: Option<usize>,
    /// The ancestors of that entry, each as its old index and its index in the run.
    still_open: Vec<(usize, usize)>,
}

impl Run {
    fn first(&self) -> usize {
        self.chain.last().copied().unwrap_or(0)
    }

    /// How many of the run's entries only lend it their place.
    fn ancestors(&self) -> usize {
        self.chain.len().saturating_sub(1)
    }

    fn final_index(&self, index: usize) -> usize {
        self.chain
            .get(index)
            .copied()
            .unwrap_or_else(|| self.first() + index - self.ancestors())
    }
}

/// Returns `None`, with nothing changed, if anchors or merges may carry the edit's effect elsewhere.
pub(crate) fn update(parsed: &mut Parsed, text: &str, edit: Replaced) -> Option<Keys> {
    let start = restart_point(parsed, edit.old.start);
    let mut run = read_run(parsed, text, edit, start)?;
    let region = Span::new(
        start.map_or(0, |start| parsed.entries[start].key.start),
        run.stop
            .map_or(usize::MAX, |stop| parsed.entries[stop].key.start),
    );
    let stale = run.first()..run.stop.unwrap_or(parsed.entries.len());
    let old_marks = parsed.marks_in(region);
    if old_marks
        .iter()
        .any(|mark| mark.kind == MarkKind::Reference)
    {
        return None;
    }
    for index in 0..run.parsed.entries.len() {
        run.parsed.entries[index].parent = run.parsed.entries[index]
            .parent
            .map(|parent| run.final_index(parent));
    }
    let (old, new) = (
        &parsed.entries[stale.clone()],
        &run.parsed.entries[run.ancestors()..],
    );
    let same_keys = old.len() == new.len()
        && old.iter().zip(new).all(|(old, new)| {
            old.path == new.path && old.parent == new.parent && same_kind(old, new)
        })
        && parsed.layouts[stale.clone()]
            .iter()
            .zip(&run.parsed.layouts[run.ancestors()..])
            .all(|(old, new)| old.item == new.item)
        && old_marks
            .iter()
            .chain(&run.parsed.marks)
            .all(|mark| mark.kind == MarkKind::Lookahead);
    let anchored = run
        .chain
        .iter()
        .any(|&index| parsed.layouts[index].anchored);
    if !same_keys && (anchored || meets_merge(parsed, old, new)) {
        return None;
    }
    for &(old, new) in &run.still_open {
        run.parsed.entries[new].span.end = edit.forward(parsed.entries[old].span.end);
        run.parsed.layouts[new].has_merge = parsed.layouts[old].has_merge;
    }
    let originals = run.chain[..run.ancestors()]
        .iter()
        .copied()
        .chain(stale.clone());
    let copies = if anchored {
        copies_of(parsed, originals, stale.end)
    } else {
        Vec::new()
    };

    let moved: Vec<(usize, usize)> = run
        .still_open
        .iter()
        .map(|&(old, new)| (old, run.final_index(new)))
        .collect();
    let new_end = run.final_index(run.parsed.entries.len());
    let ancestors = run.ancestors();
    run.parsed.layouts.drain(..ancestors);
    for (&index, ancestor) in run.chain.iter().zip(run.parsed.entries.drain(..ancestors)) {
        parsed.entries[index].span = ancestor.span;
    }
    parsed.splice(
        edit,
        region,
        stale.clone(),
        run.parsed,
        |parent| match parent {
            _ if parent >= stale.end => parent - stale.end + new_end,
            _ if parent < stale.start => parent,
            _ => moved
                .iter()
                .find(|(old, _)| *old == parent)
                .map_or(parent, |(_, new)| *new),
        },
    );
    for (copy, original) in copies {
        refresh_copy(parsed, copy, original);
    }
    Some(if same_keys { Keys::Same } else { Keys::Changed })
}

/// The last entry whose colon or dash, and the reading of all before it, an edit at `offset` cannot affect.
fn restart_point(parsed: &Parsed, offset: usize) -> Option<usize> {
    let looked_here = parsed
        .marks
        .iter()
        .find(|mark| mark.kind == MarkKind::Lookahead && mark.span.end >= offset);
    let limit = looked_here.map_or(offset, |mark| mark.span.start.min(offset));
    let after = parsed
        .entries
        .partition_point(|entry| entry.position() < limit);
    (0..after).rev().find(|&index| {
        parsed.layouts[index].checkpoint && parsed.entries[index].key.end + 2 <= limit
    })
}

fn chain_to(entries: &[Entry], last: Option<usize>) -> Vec<usize> {
    let mut chain: Vec<usize> =
        std::iter::successors(last, |&index| entries[index].parent).collect();
    chain.reverse();
    chain
}

fn resume<'t>(old: &Parsed, text: &'t str, chain: &[usize]) -> Reader<'t> {
    let mut reader = Reader::new(text, lines::first(text));
    let outline = &mut reader.outline;
    for (depth, &index) in chain.iter().enumerate() {
        outline.parsed.entries.push(Entry {
            parent: depth.checked_sub(1),
            ..old.entries[index].clone()
        });
        outline.parsed.layouts.push(old.layouts[index]);
        outline.parsed.weigh(depth);
        outline.stack.push(Frame {
            entry: depth,
            state: State::Open,
            tag: None,
        });
    }
    if let Some(&last) = chain.last() {
        let key = old.entries[last].key;
        let nothing = Scalar {
            text: "".into(),
            kind: ScalarKind::Null,
            span: Span::empty(key.end),
        };
        outline.assign(chain.len() - 1, Value::Scalar(nothing));
        outline.parsed.layouts[chain.len() - 1].braced = false;
        reader.at = key.end + 1;
        reader.compact_line = old.layouts[last]
            .item
            .map(|_| key.start - old.layouts[last].column as usize);
        reader.read_value();
    }
    reader
}

fn read_run(old: &Parsed, text: &str, edit: Replaced, start: Option<usize>) -> Option<Run> {
    let chain = chain_to(&old.entries, start);
    let mut reader = resume(old, text, &chain);
    while let Some(opened) = reader
        .open_next()
        .filter(|_| !reader.outline.has_references)
    {
        if let Some(mut still_open) = rejoin(old, &reader, &chain, edit, opened) {
            let stop = still_open.pop().map(|(old, _)| old);
            let mut parsed = reader.outline.into_parsed();
            parsed.entries.pop();
            parsed.layouts.pop();
            return (!parsed.halted()).then_some(Run {
                parsed,
                chain,
                stop,
                still_open,
            });
        }
        reader.read_value();
    }
    let local = !reader.outline.has_references && !reader.outline.parsed.halted();
    local.then(|| Run {
        parsed: reader.outline.finish(),
        chain,
        stop: None,
        still_open: Vec::new(),
    })
}

/// If the entry just opened follows the edit and is open just as it was, pairs its old and new chains.
fn rejoin(
    old: &Parsed,
    reader: &Reader,
    chain: &[usize],
    edit: Replaced,
    opened: usize,
) -> Option<Vec<(usize, usize)>> {
    let new = &reader.outline.parsed;
    let (key, layout) = (new.entries[opened].key, new.layouts[opened]);
    if !layout.checkpoint || key.start - layout.column as usize <= edit.new_end() {
        return None;
    }
    let was_at = edit.backward(key.start);
    let index = old
        .entries
        .partition_point(|entry| entry.position() < was_at);
    let twin = old
        .entries
        .get(index)
        .filter(|twin| twin.key.start == was_at)?;
    if !old.layouts[index].checkpoint || twin.path != new.entries[opened].path {
        return None;
    }
    let old_chain = chain_to(&old.entries, Some(index));
    let pairs: Vec<_> = old_chain
        .iter()
        .copied()
        .zip(reader.outline.stack.iter().map(|frame| frame.entry))
        .collect();
    let place = |layout: Layout| (layout.column, layout.own_column, layout.item, layout.tabbed);
    let alike = |&(was, now): &(usize, usize)| {
        let same_entry = match chain.get(now) {
            Some(&resumed) => was == resumed,
            None => chain.last().is_none_or(|&last| was > last),
        };
        same_entry
            && old.entries[was].path == new.entries[now].path
            && place(old.layouts[was]) == place(new.layouts[now])
    };
    (old_chain.len() == reader.outline.stack.len() && pairs.iter().all(alike)).then_some(pairs)
}

fn same_kind(old: &Entry, new: &Entry) -> bool {
    discriminant(&old.value) == discriminant(&new.value)
}

/// Whether a key came or went in a mapping that has a `<<`, where it decides which merged keys stay.
fn meets_merge(parsed: &Parsed, old: &[Entry], new: &[Entry]) -> bool {
    if !parsed
        .marks
        .iter()
        .any(|mark| mark.kind == MarkKind::Reference)
    {
        return false;
    }
    let merges = |parent: Option<usize>| {
        parent.is_none_or(|parent| {
            parsed
                .layouts
                .get(parent)
                .is_some_and(|layout| layout.has_merge)
        })
    };
    // The first entry is where reading resumed, so its key is unchanged.
    let is_resumed = |entry: &Entry| {
        old.first()
            .is_some_and(|first| first.key == entry.key && first.path == entry.path)
    };
    old.iter()
        .chain(new)
        .any(|entry| !is_resumed(entry) && merges(entry.parent))
}

/// The entries from `after` on that are copies of `originals`, each with its original.
fn copies_of(
    parsed: &Parsed,
    originals: impl Iterator<Item = usize>,
    after: usize,
) -> Vec<(usize, usize)> {
    let identity = |index: usize| (parsed.entries[index].key, parsed.layouts[index].item);
    let by_key: FxHashMap<_, usize> = originals.map(|index| (identity(index), index)).collect();
    (after..parsed.entries.len())
        .filter(|&index| parsed.layouts[index].origin == Origin::Copied)
        .filter_map(|index| Some((index, *by_key.get(&identity(index))?)))
        .collect()
}

fn refresh_copy(parsed: &mut Parsed, copy: usize, original: usize) {
    let Entry {
        key, span, value, ..
    } = parsed.entries[original].clone();
    let entry = &mut parsed.entries[copy];
    parsed.weight -= weight(entry);
    (entry.key, entry.span, entry.value) = (key, span, value);
    parsed.weight += weight(entry);
    let Layout { merged, .. } = parsed.layouts[copy];
    parsed.layouts[copy] = Layout {
        origin: Origin::Copied,
        checkpoint: false,
        merged,
        ..parsed.layouts[original]
    };
}
