//! How an entry is written, and how its name is joined to its parent's.

use crate::Entry;

/// Spring's name for a document that is not a mapping.
pub(super) const ROOT_NAME: &str = "document";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    /// The column of the block that the entry belongs to.
    pub column: u32,
    /// The column that it is written at, which differs only if it is misindented.
    pub own_column: u32,
    /// Its index, if it is a list item.
    pub item: Option<u32>,
    pub origin: Origin,
    /// Inside `{}` or `[]`.
    pub in_flow: bool,
    /// Its value is in `{}`.
    pub braced: bool,
    /// Indented with a tab.
    pub tabbed: bool,
    /// Starts a line that is sound up to its `:` or `-`, so reading can resume there.
    pub checkpoint: bool,
    /// A `<<` key or an item of its list. None is left once merges are resolved.
    pub merge: bool,
    /// Its value has an anchor.
    pub anchored: bool,
    /// Its mapping has a `<<` key.
    pub has_merge: bool,
    /// Reached its mapping through a `<<` key.
    pub merged: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The key is written here, though the value may be an alias.
    #[default]
    Written,
    /// A copy of an entry inside an anchor.
    Copied,
}

pub(crate) fn join(parent: &str, name: &str) -> Box<str> {
    let dot = if parent.is_empty() || name.starts_with('[') { "" } else { "." };
    [parent, dot, name].concat().into()
}

/// The part of an entry's path that its own key adds.
pub(crate) fn name_of(entries: &[Entry], index: usize) -> &str {
    let entry = &entries[index];
    match entry.parent.map_or(0, |parent| entries[parent].path.len()) {
        0 => &entry.path,
        length => {
            let name = &entry.path[length..];
            name.strip_prefix('.').unwrap_or(name)
        }
    }
}
