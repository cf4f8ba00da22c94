//! Matches the path that a change asks for against the paths in a file.

use super::draft::Part;
use super::refuse;
use crate::{Document, Refusal};

/// `a.b.c`, `a[b.c]` and `a.[b.c]` all have the same segments.
pub(super) fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split(is_divider).filter(|segment| !segment.is_empty())
}

fn is_divider(character: char) -> bool {
    matches!(character, '.' | '[' | ']')
}

/// A segment as Spring's relaxed binding compares it.
pub(super) fn relaxed(segment: &str) -> impl Iterator<Item = char> {
    segment.chars().filter(|character| !matches!(character, '-' | '_')).map(|character| character.to_ascii_lowercase())
}

/// The length of the first segment of `path`, if it is a spelling of `wanted`. Stops at the first difference.
fn relaxed_length(path: &str, wanted: &str) -> Option<usize> {
    let written = relaxed(path).take_while(|&character| !is_divider(character));
    (!path.is_empty() && written.eq(relaxed(wanted))).then(|| path.find(is_divider).unwrap_or(path.len()))
}

pub(super) fn dotted<S: AsRef<str>>(names: &[S]) -> String {
    names.iter().fold(String::new(), |path, name| crate::yaml::join(&path, name.as_ref()).into())
}

pub(super) struct Target<'p> {
    names: &'p [String],
    segments: Vec<&'p str>,
    /// How many segments come before the final name, which alone must match exactly.
    parents: usize,
}

impl<'p> Target<'p> {
    pub fn new(names: &'p [String]) -> Result<Target<'p>, Refusal> {
        let counts: Vec<usize> = names.iter().map(|name| segments(name).count()).collect();
        let Some((_, parents)) = counts.split_last().filter(|_| !counts.contains(&0)) else {
            return refuse("A key cannot be empty.");
        };
        Ok(Target {
            names,
            segments: names.iter().flat_map(|name| segments(name)).collect(),
            parents: parents.iter().sum(),
        })
    }

    pub fn dotted(&self) -> String {
        dotted(self.names)
    }

    /// How many leading segments `path` has in common with the target.
    pub fn shared(&self, path: &str) -> usize {
        let mut rest = path;
        let starts_rest = |&(index, &wanted): &(usize, &&str)| {
            rest = rest.trim_start_matches(is_divider);
            let length = match rest.strip_prefix(wanted) {
                Some(after) if after.chars().next().is_none_or(is_divider) => Some(wanted.len()),
                _ if index < self.parents => relaxed_length(rest, wanted),
                _ => None,
            };
            length.inspect(|&length| rest = &rest[length..]).is_some()
        };
        self.segments.iter().enumerate().take_while(starts_rest).count()
    }

    pub fn is(&self, path: &str) -> bool {
        self.shared(path) == self.segments.len() && segments(path).count() == self.segments.len()
    }

    pub fn is_below(&self, path: &str) -> bool {
        let shared = self.shared(path);
        shared < self.segments.len() && segments(path).nth(shared).is_none()
    }

    /// The names that are left to write below `path`.
    pub fn names_below(&self, path: &str) -> Vec<String> {
        let mut covered = segments(path).count();
        let mut names = Vec::new();
        for name in self.names {
            let own: Vec<&str> = segments(name).collect();
            if covered == 0 {
                names.push(name.clone());
            } else if covered < own.len() {
                names.push(own[covered..].join("."));
            }
            covered = covered.saturating_sub(own.len());
        }
        names
    }

    /// The entry whose value Spring would use: the exact spelling or else the first, where it is last written.
    pub fn winner(&self, document: &Document, part: Part) -> Option<usize> {
        let path = |index: usize| &*document.entries()[index].path;
        let matches: Vec<usize> = part.entries(document).filter(|&index| self.is(path(index))).collect();
        let exact = matches.iter().find(|&&index| segments(path(index)).eq(self.segments.iter().copied()));
        let spelling = path(*exact.or(matches.first())?);
        matches.into_iter().rfind(|&index| path(index) == spelling)
    }
}
