//! Checks that edited text says what it should, and nothing else has changed.

use super::draft::Part;
use super::names::{Target, relaxed, segments};
use super::refuse;
use crate::{Document, Refusal, Syntax, Value};

/// A value and where it applies. Paths are relaxed, as a new key takes its parents' spelling.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fact {
    part: usize,
    path: Vec<String>,
    /// `None` for an empty mapping or list.
    text: Option<String>,
}

impl Fact {
    pub fn new(part: Part, path: &str, text: Option<&str>) -> Fact {
        let path = segments(path).map(|segment| relaxed(segment).collect()).collect();
        Fact { part: part.number(), path, text: text.map(str::to_owned) }
    }

    pub fn of(document: &Document, index: usize) -> Fact {
        let (part, path, text) = leaf(document, index);
        Fact::new(part, path, text)
    }
}

#[derive(Default)]
pub(super) struct Expected<'e> {
    /// Entries that must go, in order.
    pub removed: Vec<usize>,
    /// Entries that may go: one that is overridden, or an empty parent that is filled.
    pub replaceable: Vec<usize>,
    pub added: Vec<Fact>,
    /// A path that must end up with this text, whatever else is written for it.
    pub effective: Option<(Part, &'e Target<'e>, &'e str)>,
    /// List items may get other numbers.
    pub renumbers: bool,
    /// Comments gained, or lost if negative.
    pub comments: isize,
}

impl Expected<'_> {
    pub fn check(&self, before: &Document, after: &Document) -> Result<(), Refusal> {
        if after.separators.len() != before.separators.len() {
            return refuse(match before.syntax() {
                Syntax::Properties => {
                    "A comment next to a `#---` line cancels it, so this change would join or split two documents."
                }
                Syntax::Yaml => "This change would join or split two documents.",
            });
        }
        if after.errors().len() > before.errors().len() || after.parsed.halted() {
            return refuse(
                "This change would cause a syntax error, such as a repeated key or an alias with no anchor.",
            );
        }
        if after.comments().len() as isize != before.comments().len() as isize + self.comments {
            return refuse("This change would not leave the comments as they should be.");
        }
        let takes_effect = self.effective.is_none_or(|(part, target, text)| {
            target
                .winner(after, part)
                .and_then(|index| after.entries()[index].scalar())
                .is_some_and(|scalar| &*scalar.text == text)
        });
        if !takes_effect || !self.has_only_these_changes(before, after) {
            return refuse(
                "This change would alter other settings too, for instance through an anchor or a merge key.",
            );
        }
        Ok(())
    }

    fn has_only_these_changes(&self, before: &Document, after: &Document) -> bool {
        let old: Vec<usize> = leaves(before, 0..before.entries().len())
            .filter(|index| self.removed.binary_search(index).is_err())
            .collect();
        let new: Vec<usize> = leaves(after, 0..after.entries().len()).collect();
        let same = |&(&old, &new): &(&usize, &usize)| leaf(before, old) == leaf(after, new);
        let head = old.iter().zip(&new).take_while(same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
        let fact = |document, index| {
            let mut fact = Fact::of(document, index);
            fact.path.retain(|segment| !self.renumbers || segment.parse::<usize>().is_err());
            fact
        };
        let mut found: Vec<Fact> = new[head..new.len() - tail].iter().map(|&index| fact(after, index)).collect();
        found.sort();
        let mut unclaimed = vec![true; found.len()];
        let mut claim = |fact: &Fact| {
            let equal = found.partition_point(|other| other < fact)..found.partition_point(|other| other <= fact);
            let free = equal.start + unclaimed[equal.clone()].partition_point(|&free| !free);
            equal.contains(&free) && std::mem::take(&mut unclaimed[free])
        };
        self.added.iter().all(&mut claim)
            && old[head..old.len() - tail]
                .iter()
                .all(|index| claim(&fact(before, *index)) || self.replaceable.contains(index))
            && !unclaimed.contains(&true)
    }
}

fn leaf(document: &Document, index: usize) -> (Part, &str, Option<&str>) {
    let entry = &document.entries()[index];
    (Part::at(document, entry.position()), &entry.path, entry.scalar().map(|scalar| &*scalar.text))
}

/// The scalars and empty collections among `indices`.
pub(super) fn leaves(document: &Document, indices: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
    let entries = document.entries();
    indices.filter(|&index| {
        matches!(entries[index].value, Value::Scalar(_))
            || entries.get(index + 1).is_none_or(|next| next.parent != Some(index))
    })
}
