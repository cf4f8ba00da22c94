//! Changes to text edits.
//!
//! Each change proposes ways to write itself, best first. The first that reads back as exactly that change is taken.

mod comments;
mod draft;
mod insert;
mod names;
mod readback;
mod relocate;
mod remove;
mod rewrite;
mod set;
mod writing;

use crate::{Change, Document, Refusal, TextEdit};
use draft::Draft;
use names::Target;

/// One way to write a change: sorted edits that do not overlap.
type Proposal = Vec<TextEdit>;

pub(crate) fn render(document: &Document, changes: &[Change]) -> Result<Vec<TextEdit>, Refusal> {
    if document.parsed.halted() {
        return refuse("The file passes a limit and was not read to its end, so it cannot be changed safely.");
    }
    let mut draft = Draft::new(document);
    for change in changes {
        make(&mut draft, change)?;
    }
    Ok(draft.into_edits())
}

fn make(draft: &mut Draft, change: &Change) -> Result<(), Refusal> {
    match change {
        Change::Rewrite { entry, value } => rewrite::rewrite(draft, draft.entry(*entry)?, value),
        Change::Set { section, path, value } => set::set(draft, draft.part(*section)?, &Target::new(path)?, value),
        Change::Remove { entry } => remove::remove(draft, draft.entry(*entry)?, None),
        Change::Move { entry, path, value } => relocate::relocate(draft, *entry, &Target::new(path)?, value.as_deref()),
        Change::CommentAbove { entry, text } => comments::above(draft, draft.entry(*entry)?, text),
        Change::CommentInSection { section, text } => comments::in_part(draft, draft.part(*section)?, text),
        Change::Splice { span, text } => draft.splice(*span, text),
    }
}

fn refuse<T>(reason: &str) -> Result<T, Refusal> {
    Err(Refusal(reason.to_owned()))
}
