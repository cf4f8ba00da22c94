//! Anchors, aliases and merge keys.

use rustc_hash::FxHashSet;

use super::faults;
use super::layout::{Layout, Origin, name_of};
use super::outline::{Name, Outline};
use super::resolve::Resolved;
use crate::limits::{Limit, MAX_ALIASED_ENTRIES, MAX_DEPTH};
use crate::parsed::{MarkKind, Parsed, weight};
use crate::{Entry, ErrorKind, Scalar, ScalarKind, Span, SyntaxError, Value};

#[derive(Clone)]
pub(super) enum Anchor<'t> {
    /// On the value of this entry.
    Value(usize),
    /// On the value of an entry above the text that is being read again.
    Earlier(&'t Parsed, usize),
    Key(Scalar),
    Root,
}

/// An entry of an earlier parse, or else of this one.
type Source<'t> = (Option<&'t Parsed>, usize);

impl<'t> Outline<'t> {
    pub fn define(&mut self, name: Span, anchor: Anchor<'t>) {
        if let Anchor::Value(index) = anchor {
            self.parsed.layouts[index].anchored = true;
        }
        self.reference(MarkKind::Anchor, name);
        self.anchors.insert(&name.of(self.text)[1..], anchor);
    }

    /// The value that an alias refers to, and the entry that holds it.
    fn follow(&mut self, alias: Span) -> Result<(Value, Option<Source<'t>>), &'static str> {
        self.reference(MarkKind::Reference, alias);
        match self.anchors.get(&alias.of(self.text)[1..]).ok_or(faults::UNKNOWN_ALIAS)? {
            Anchor::Key(scalar) => Ok((Value::Scalar(scalar.clone()), None)),
            &Anchor::Value(index) if self.stack.iter().all(|frame| frame.entry != index) => {
                Ok((self.parsed.entries[index].value.clone(), Some((None, index))))
            }
            &Anchor::Earlier(old, index) => Ok((old.entries[index].value.clone(), Some((Some(old), index)))),
            Anchor::Value(_) | Anchor::Root => Err(faults::RECURSIVE_ALIAS),
        }
    }

    pub fn aliased_key(&mut self, alias: Span) -> Resolved<'t> {
        match self.follow(alias) {
            // Each use copies the text, so it counts towards the limit even inside a larger key.
            Ok((Value::Scalar(scalar), _)) if self.count_aliased(alias, scalar.text.len()) => {
                return (scalar.kind, String::from(scalar.text).into());
            }
            Ok(_) => self.fault(alias, faults::ALIAS_AS_KEY),
            Err(message) => self.fault(alias, message),
        }
        (ScalarKind::Template, alias.of(self.text).into())
    }

    fn count_aliased(&mut self, alias: Span, count: usize) -> bool {
        self.parsed.aliased += count;
        if self.parsed.aliased > MAX_ALIASED_ENTRIES {
            self.parsed.halt(Limit::Aliases, alias);
        }
        !self.parsed.halted()
    }

    /// Makes the last entry, `target`, a copy of what `alias` refers to.
    pub fn expand(&mut self, target: usize, alias: Span) {
        let (value, source) = self.follow(alias).unwrap_or_else(|message| {
            self.fault(alias, message);
            let text = alias.of(self.text).into();
            (Value::Scalar(Scalar { text, kind: ScalarKind::Template, span: alias }), None)
        });
        self.assign(target, value);
        self.parsed.entries[target].alias = Some(alias);
        let Some((earlier, source)) = source else { return };
        let mut depths = vec![self.stack.len()];
        for index in source + 1..earlier.map_or(target, |old| old.entries.len()) {
            let Parsed { entries, layouts, .. } = earlier.unwrap_or(&self.parsed);
            let Some(parent) = entries[index].parent.filter(|&parent| parent >= source) else {
                break;
            };
            let (layout, Entry { key, span, value, .. }) = (layouts[index], entries[index].clone());
            let name = match layout.item {
                Some(item) => Name::Item(item),
                None if layout.merge => Name::Merge,
                None => Name::Key(name_of(entries, index).to_owned().into()),
            };
            let depth = depths[parent - source] + 1;
            depths.push(depth);
            if depth > MAX_DEPTH {
                self.parsed.halt(Limit::Depth, alias);
            }
            if !self.count_aliased(alias, 1) {
                break;
            }
            let layout = Layout { origin: Origin::Copied, checkpoint: false, ..layout };
            let copy = self.add(Some(target + parent - source), &name, key, layout);
            self.assign(copy, value);
            let copy = &mut self.parsed.entries[copy];
            (copy.span, copy.alias) = (span, Some(alias));
        }
    }
}

/// Removes the `<<` entries, hands their children to the mapping around them, and drops those that lose.
pub(super) fn resolve_merges(parsed: &mut Parsed) {
    if !parsed.layouts.iter().any(|layout| layout.merge) {
        return;
    }
    report_bad_merges(parsed);
    let mut merger = Merger::new(parsed);
    let starts = parsed.marks.iter().filter(|mark| mark.kind == MarkKind::DocumentStart);
    let ends = starts.map(|mark| parsed.entries.partition_point(|entry| entry.position() < mark.span.start));
    let mut first = 0;
    for end in ends.chain([parsed.entries.len()]) {
        merger.claim(first, end, &mut FxHashSet::default(), false);
        first = end;
    }
    for (index, layout) in parsed.layouts.iter().enumerate() {
        if layout.has_merge && !layout.merge {
            merger.claim(index + 1, merger.ends[index], &mut FxHashSet::default(), false);
        }
    }
    let lost = merger.lost;
    remove(parsed, lost);
}

fn report_bad_merges(parsed: &mut Parsed) {
    for (entry, layout) in parsed.entries.iter().zip(&parsed.layouts) {
        let is_bad = match &entry.value {
            Value::Scalar(scalar) => scalar.kind != ScalarKind::Template,
            Value::Sequence => layout.item.is_some(),
            Value::Mapping => false,
        };
        if layout.merge && layout.origin == Origin::Written && is_bad {
            parsed.faults.push(SyntaxError::malformed(entry.span, faults::BAD_MERGE));
        }
    }
    parsed.faults.sort_by_key(|fault| (fault.kind == ErrorKind::Limit, fault.span.start));
}

struct Merger<'p> {
    parsed: &'p Parsed,
    /// For each entry, the index after its last descendant.
    ends: Vec<usize>,
    lost: Vec<bool>,
}

impl<'p> Merger<'p> {
    fn new(parsed: &'p Parsed) -> Merger<'p> {
        let mut ends: Vec<usize> = (1..=parsed.entries.len()).collect();
        for (index, entry) in parsed.entries.iter().enumerate().rev() {
            if let Some(parent) = entry.parent {
                ends[parent] = ends[parent].max(ends[index]);
            }
        }
        Merger { parsed, lost: vec![false; ends.len()], ends }
    }

    /// Lets the siblings in `first..end` take their names: own keys first, then each merge in turn.
    fn claim(&mut self, first: usize, end: usize, taken: &mut FxHashSet<&'p str>, merged: bool) {
        for merges in [false, true] {
            let mut index = first;
            while index < end {
                let layout = self.parsed.layouts[index];
                if layout.merge && merges {
                    self.claim(index + 1, self.ends[index], taken, true);
                } else if !layout.merge && !merges {
                    let is_first = taken.insert(&self.parsed.entries[index].path);
                    self.lost[index] = merged && (!is_first || layout.item.is_some());
                }
                index = self.ends[index];
            }
        }
    }
}

fn remove(parsed: &mut Parsed, mut lost: Vec<bool>) {
    let Parsed { entries, layouts, .. } = parsed;
    // Each entry's new index; for a `<<`, that of the mapping it merges into.
    let mut moved: Vec<Option<usize>> = Vec::with_capacity(entries.len());
    let mut kept = 0;
    for (index, entry) in entries.iter_mut().enumerate() {
        if let Some(parent) = entry.parent {
            lost[index] |= lost[parent];
            layouts[index].merged = layouts[parent].merge || layouts[parent].merged;
            entry.parent = moved[parent];
        }
        layouts[index].checkpoint &= !layouts[index].merged;
        let stays = !lost[index] && !layouts[index].merge;
        moved.push(if stays { Some(kept) } else { entry.parent });
        kept += usize::from(stays);
    }
    let stays: Vec<bool> = lost.iter().zip(&*layouts).map(|(lost, layout)| !lost && !layout.merge).collect();
    let (mut for_entries, mut for_layouts) = (stays.iter(), stays.iter());
    entries.retain(|_| for_entries.next() == Some(&true));
    layouts.retain(|_| for_layouts.next() == Some(&true));
    parsed.weight = parsed.entries.iter().map(weight).sum();
}
