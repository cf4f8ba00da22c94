//! Re-reads from the last key before an edit to the first key after it that is still where it was.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use super::block::Reader;
use super::layout::Layout;
use super::outline::{Frame, State};
use crate::parsed::{MarkKind, Parsed, Replaced};
use crate::{Entry, Scalar, ScalarKind, Span, Value, lines};

/// Whether an edit touched anything but values and comments.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keys {
    Same,
    Changed,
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
    /// Gives up at an anchor, an alias, a merge key or a limit.
    pub fn read(old: &Parsed, text: &str, edit: Replaced) -> Option<Run> {
        let start = restart_point(old, edit.old.start);
        let chain = chain_to(&old.entries, start);
        let mut reader = resume(old, text, &chain);
        let mut still_open = Vec::new();
        while let Some(opened) = reader.open_next().filter(|_| !reader.outline.has_references) {
            if let Some(pairs) = rejoin(old, &reader, &chain, edit, opened) {
                still_open = pairs;
                break;
            }
            reader.read_value();
        }
        if reader.outline.has_references || reader.outline.parsed.halted() {
            return None;
        }
        let stop = still_open.pop();
        let mut parsed = reader.outline.finish();
        if let Some((_, opened)) = stop {
            parsed.entries.truncate(opened);
            parsed.layouts.truncate(opened);
        }
        for &(was, now) in &still_open {
            parsed.entries[now].span.end = edit.forward(old.entries[was].span.end);
            parsed.layouts[now].has_merge = old.layouts[was].has_merge;
        }
        let offset = |index: usize| old.entries[index].key.start;
        let region = Span::new(start.map_or(0, offset), stop.map_or(usize::MAX, |(stop, _)| offset(stop)));
        let stale = start.unwrap_or(0)..stop.map_or(old.entries.len(), |(stop, _)| stop);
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

    pub fn compare(&self, old: &Parsed) -> Keys {
        let was = old.entries[self.stale.clone()].iter().zip(&old.layouts[self.stale.clone()]);
        let now = self.entries().iter().zip(&self.parsed.layouts[self.ancestors()..]);
        let mut marks = old.marks_in(self.region).iter().chain(&self.parsed.marks);
        let same = was.map(shape).eq(now.map(shape)) && marks.all(|mark| mark.kind == MarkKind::Lookahead);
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
fn restart_point(parsed: &Parsed, offset: usize) -> Option<usize> {
    let looked_here = parsed.marks.iter().find(|mark| mark.kind == MarkKind::Lookahead && mark.span.end >= offset);
    let limit = looked_here.map_or(offset, |mark| mark.span.start.min(offset));
    let after = parsed.entries.partition_point(|entry| entry.position() < limit);
    (0..after).rev().find(|&index| parsed.layouts[index].checkpoint && parsed.entries[index].key.end + 2 <= limit)
}

fn chain_to(entries: &[Entry], last: Option<usize>) -> Vec<usize> {
    let mut chain: Vec<usize> = std::iter::successors(last, |&index| entries[index].parent).collect();
    chain.reverse();
    chain
}

fn resume<'t>(old: &Parsed, text: &'t str, chain: &[usize]) -> Reader<'t> {
    let mut reader = Reader::new(text, lines::first(text));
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
        outline.parsed.layouts[chain.len() - 1].braced = false;
        reader.at = key.end + 1;
        reader.compact_line = old.layouts[last].item.map(|_| key.start - old.layouts[last].column as usize);
        reader.read_value();
    }
    reader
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
    let index = old.entries.partition_point(|entry| entry.position() < was_at);
    let twin = old.entries.get(index).filter(|twin| twin.key.start == was_at)?;
    if !old.layouts[index].checkpoint || twin.path != new.entries[opened].path {
        return None;
    }
    let old_chain = chain_to(&old.entries, Some(index));
    let pairs: Vec<_> = old_chain.iter().copied().zip(reader.outline.stack.iter().map(|frame| frame.entry)).collect();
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
