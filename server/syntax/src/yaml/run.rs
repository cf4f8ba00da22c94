//! Re-reads from the last key before an edit to the first key after it that is still where it was.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use super::aliases::resolve_merges;
use super::block::Reader;
use super::earlier::Earlier;
use super::layout::Layout;
use super::outline::{Frame, State};
use crate::parsed::{Mark, MarkKind, Parsed, Replaced};
use crate::{Entry, Scalar, ScalarKind, Span, Value, lines};

/// Whether an edit touched anything but values and comments.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keys {
    Same,
    Changed,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// As little as can be, and no anchor, alias or merge key.
    NearestKeys,
    /// Aliases too, and all or none of each mapping that has a `<<`.
    WholeMerges,
}

pub(super) struct Run {
    /// What was read. Its first entries stand for `chain`.
    pub parsed: Parsed,
    /// The old entry where reading resumed, after its ancestors. Empty at the top of the file.
    pub chain: Vec<usize>,
    /// The old text that was read again, and its entries.
    pub region: Span,
    pub stale: Range<usize>,
    /// The ancestors of the entry where reading stopped, each as its old index and its index in the run.
    still_open: Vec<(usize, usize)>,
}

impl Run {
    /// Gives up at a limit, or at a reference that is beyond its reach.
    pub fn read(old: &Parsed, text: &str, edit: Replaced, reach: Reach) -> Option<Run> {
        let start = restart_point(old, edit.old.start, reach);
        let offset = |index: usize| old.entries[index].key.start;
        let chain = chain_to(&old.entries, start);
        let Earlier { anchors, lost } = match reach {
            Reach::NearestKeys => Earlier::default(),
            Reach::WholeMerges => Earlier::at(old, text, start.map_or(0, offset)),
        };
        let mut reader = Reader::new(text, lines::first(text));
        reader.outline.anchors = anchors;
        resume(&mut reader, old, &chain);
        let in_reach = |reader: &Reader| reach == Reach::WholeMerges || !reader.outline.has_references;
        let mut stop = None;
        while let Some(opened) = reader.open_next().filter(|_| in_reach(&reader)) {
            stop = rejoin(old, &reader, &chain, edit, opened, reach);
            if stop.is_some() {
                break;
            }
            reader.read_value();
        }
        let (in_reach, mut parsed) = (in_reach(&reader), reader.outline.finish());
        let uses_lost = |mark: &Mark| mark.kind == MarkKind::Reference && lost.contains(&mark.span.of(text)[1..]);
        let merges_above = (0..chain.len().saturating_sub(1))
            .any(|depth| parsed.layouts[depth].has_merge && !old.layouts[chain[depth]].has_merge);
        if !in_reach || parsed.halted() || merges_above || parsed.marks.iter().any(uses_lost) {
            return None;
        }
        resolve_merges(&mut parsed);
        let mut still_open = Vec::new();
        if let Some(stop) = stop {
            parsed.layouts.pop();
            let parent = parsed.entries.pop()?.parent;
            let (was, now) = (chain_to(&old.entries, old.entries[stop].parent), chain_to(&parsed.entries, parent));
            still_open = was.into_iter().zip(now).collect();
        }
        for &(was, now) in &still_open {
            parsed.entries[now].span.end = edit.forward(old.entries[was].span.end);
            parsed.layouts[now].has_merge = old.layouts[was].has_merge;
        }
        let region = Span::new(start.map_or(0, offset), stop.map_or(usize::MAX, offset));
        let stale = start.unwrap_or(0)..stop.unwrap_or(old.entries.len());
        let mut run = Run { parsed, chain, region, stale, still_open };
        for index in 0..run.parsed.entries.len() {
            run.parsed.entries[index].parent = run.parsed.entries[index].parent.map(|parent| run.final_index(parent));
        }
        Some(run)
    }

    /// How many of the first entries only lend the run their place.
    fn ancestors(&self) -> usize {
        self.chain.len().saturating_sub(1)
    }

    fn final_index(&self, index: usize) -> usize {
        self.chain.get(index).copied().unwrap_or_else(|| self.stale.start + index - self.ancestors())
    }

    /// The entries that replace the stale ones.
    pub fn entries(&self) -> &[Entry] {
        &self.parsed.entries[self.ancestors()..]
    }

    /// The marks that the run takes away, and those that it brings.
    pub fn marks<'r>(&'r self, old: &'r Parsed) -> impl Iterator<Item = &'r Mark> {
        old.marks_in(self.region).iter().chain(&self.parsed.marks)
    }

    pub fn compare(&self, old: &Parsed) -> Keys {
        let was = old.entries[self.stale.clone()].iter().zip(&old.layouts[self.stale.clone()]);
        let now = self.entries().iter().zip(&self.parsed.layouts[self.ancestors()..]);
        let same = was.map(shape).eq(now.map(shape)) && self.marks(old).all(|mark| mark.kind == MarkKind::Lookahead);
        if same { Keys::Same } else { Keys::Changed }
    }

    pub fn install(mut self, old: &mut Parsed, edit: Replaced) {
        let moved: Vec<_> = self.still_open.iter().map(|&(was, now)| (was, self.final_index(now))).collect();
        let (ancestors, stale) = (self.ancestors(), self.stale.clone());
        let new_end = stale.start + self.entries().len();
        self.parsed.layouts.drain(..ancestors);
        for (&index, ancestor) in self.chain.iter().zip(self.parsed.entries.drain(..ancestors)) {
            old.entries[index].span = ancestor.span;
        }
        old.splice(edit, self.region, self.stale, self.parsed, |parent| match parent {
            _ if parent >= stale.end => parent - stale.end + new_end,
            _ if parent < stale.start => parent,
            _ => moved.iter().find(|(was, _)| *was == parent).map_or(parent, |(_, now)| *now),
        });
    }
}

/// All about an entry but its place in the text and its scalar.
fn shape<'e>((entry, layout): (&'e Entry, &Layout)) -> (&'e str, Option<usize>, Option<u32>, Discriminant<Value>) {
    (&entry.path, entry.parent, layout.item, discriminant(&entry.value))
}

/// The last entry whose colon or dash, and the reading of all before it, an edit at `offset` cannot affect.
fn restart_point(parsed: &Parsed, offset: usize, reach: Reach) -> Option<usize> {
    let looked_here = parsed.marks.iter().find(|mark| mark.kind == MarkKind::Lookahead && mark.span.end >= offset);
    let limit = looked_here.map_or(offset, |mark| mark.span.start.min(offset));
    let after = parsed.entries.partition_point(|entry| entry.position() < limit);
    (0..after).rev().find(|&index| {
        parsed.layouts[index].checkpoint
            && parsed.entries[index].key.end + 2 <= limit
            && (reach == Reach::NearestKeys || !is_inside_merge(parsed, index))
    })
}

/// Whether a mapping around the entry has a `<<`.
fn is_inside_merge(parsed: &Parsed, index: usize) -> bool {
    let parent = |&index: &usize| parsed.entries[index].parent;
    std::iter::successors(parent(&index), parent).any(|ancestor| parsed.layouts[ancestor].has_merge)
}

fn chain_to(entries: &[Entry], last: Option<usize>) -> Vec<usize> {
    let mut chain: Vec<usize> = std::iter::successors(last, |&index| entries[index].parent).collect();
    chain.reverse();
    chain
}

fn resume(reader: &mut Reader, old: &Parsed, chain: &[usize]) {
    let outline = &mut reader.outline;
    for (depth, &index) in chain.iter().enumerate() {
        outline.parsed.entries.push(Entry { parent: depth.checked_sub(1), ..old.entries[index].clone() });
        outline.parsed.layouts.push(old.layouts[index]);
        outline.parsed.weigh(depth);
        outline.stack.push(Frame { entry: depth, state: State::Open, tag: None });
    }
    if let Some(&last) = chain.last() {
        let key = old.entries[last].key;
        let nothing = Scalar { text: "".into(), kind: ScalarKind::Null, span: Span::empty(key.end) };
        outline.assign(chain.len() - 1, Value::Scalar(nothing));
        outline.parsed.entries[chain.len() - 1].alias = None;
        outline.parsed.layouts[chain.len() - 1] = Layout { braced: false, has_merge: false, ..old.layouts[last] };
        reader.at = key.end + 1;
        reader.compact_line = old.layouts[last].item.map(|_| key.start - old.layouts[last].column as usize);
        reader.read_value();
    }
}

/// If the entry just opened follows the edit and is open just as it was, gives its old index.
fn rejoin(
    old: &Parsed,
    reader: &Reader,
    chain: &[usize],
    edit: Replaced,
    opened: usize,
    reach: Reach,
) -> Option<usize> {
    let new = &reader.outline.parsed;
    let (key, layout) = (new.entries[opened].key, new.layouts[opened]);
    if !layout.checkpoint || key.start - layout.column as usize <= edit.new_end() {
        return None;
    }
    let was_at = edit.backward(key.start);
    let index = old.entries.partition_point(|entry| entry.position() < was_at);
    let twin = old.entries.get(index).filter(|twin| twin.key.start == was_at)?;
    if !old.layouts[index].checkpoint || twin.path != new.entries[opened].path {
        return None;
    }
    if reach == Reach::WholeMerges && (is_inside_merge(old, index) || is_inside_merge(new, opened)) {
        return None;
    }
    let old_chain = chain_to(&old.entries, Some(index));
    let mut pairs = old_chain.iter().copied().zip(reader.outline.stack.iter().map(|frame| frame.entry));
    let place = |layout: Layout| (layout.column, layout.own_column, layout.item, layout.tabbed);
    let alike = |(was, now): (usize, usize)| {
        let same_entry = match chain.get(now) {
            Some(&resumed) => was == resumed,
            None => chain.last().is_none_or(|&last| was > last),
        };
        same_entry
            && old.entries[was].path == new.entries[now].path
            && place(old.layouts[was]) == place(new.layouts[now])
    };
    (old_chain.len() == reader.outline.stack.len() && pairs.all(alike)).then_some(index)
}
