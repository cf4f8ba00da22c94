//! A fix states what should become true. Where to write that is worked out, and checked, only when it is asked for.

mod declare;
pub(crate) mod mend;
mod target;
mod value;
mod verify;

use crate::{Analysis, Rule, location::EntryId, resolve::Model};
use kafka_config_syntax::{Change, Refusal, TextEdit};
use std::{collections::BTreeMap, path::Path, sync::Arc};
use target::Planner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixKind {
    /// Has only one reading, and alters nothing that works today.
    Safe,
    /// Changes behaviour at run time.
    Unsafe,
    /// A choice that only a person can make, so it is offered in the editor alone.
    Manual,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    pub kind: FixKind,
    intents: Vec<Intent>,
    /// The clients that its intents are for.
    pub(crate) clients: Vec<usize>,
    /// The rule whose finding must go, and how often that finding occurs.
    pub(crate) mends: Option<(Rule, usize)>,
}

#[derive(Clone, Debug)]
pub struct FileEdit {
    pub path: Arc<Path>,
    pub edits: Vec<TextEdit>,
}

#[derive(Clone, Debug)]
pub(crate) enum Intent {
    Set {
        key: String,
        value: String,
    },
    /// Back to the default: by removing the key or, where something else needs it, by writing the default out.
    Reset {
        key: &'static str,
    },
    /// The key must not reach the client at all.
    Remove {
        key: &'static str,
    },
    /// A new value for one placed entry, as its view resolves it.
    Rewrite {
        placed: usize,
        via: Option<EntryId>,
        value: String,
    },
    /// A setting of ours, in the document that holds `beside`.
    Declare {
        name: &'static str,
        value: String,
        beside: &'static str,
    },
    Edit {
        file: usize,
        change: Change,
    },
}

impl Intent {
    pub fn remove(id: EntryId) -> Intent {
        Intent::Edit { file: id.file, change: Change::Remove { entry: id.entry } }
    }

    pub fn set(key: &str, value: impl ToString) -> Intent {
        Intent::Set { key: key.to_owned(), value: value.to_string() }
    }
}

impl Fix {
    pub(crate) fn new(kind: FixKind, title: impl Into<String>, intents: impl IntoIterator<Item = Intent>) -> Fix {
        Fix { title: title.into(), kind, intents: intents.into_iter().collect(), clients: Vec::new(), mends: None }
    }

    /// The usual fix: one key, one new value.
    pub(crate) fn set(key: &str, value: impl ToString) -> Fix {
        let value = value.to_string();
        Fix::new(FixKind::Unsafe, format!("Set {key} to {value}"), [Intent::set(key, value)])
    }

    /// Whether it goes into the profiles at fault, not to one entry wherever that stands.
    pub(crate) fn follows_clients(&self) -> bool {
        self.intents
            .iter()
            .any(|intent| matches!(intent, Intent::Set { .. } | Intent::Reset { .. } | Intent::Declare { .. }))
    }

    pub(crate) fn of_kind(self, kind: FixKind) -> Fix {
        Fix { kind, ..self }
    }
}

/// A change, and the file that it is for.
type Planned = (usize, Change);

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(reason.into()))
}

pub(crate) fn edits(analysis: &Analysis, fix: &Fix) -> Result<Vec<FileEdit>, Refusal> {
    let model = &analysis.model;
    let attempt = |changes: &[Planned]| {
        let edits = render(model, changes)?;
        verify::check(analysis, fix, &edits).map(|()| edits)
    };
    let narrow = plan(&Planner::new(model, &fix.clients, true), fix)?;
    // A narrow change can lose to a later document, or uncover a value beneath that is no better.
    attempt(&narrow).or_else(|refusal| match plan(&Planner::new(model, &fix.clients, false), fix) {
        Ok(in_place) if in_place != narrow => attempt(&in_place).map_err(|_| refusal),
        _ => Err(refusal),
    })
}

fn plan(planner: &Planner<'_>, fix: &Fix) -> Result<Vec<Planned>, Refusal> {
    let model = planner.model;
    let mut changes: Vec<Planned> = Vec::new();
    for intent in &fix.intents {
        let planned = match intent {
            Intent::Set { key, value } => planner.for_each(key, |client| Ok(vec![planner.set(client, key, value)?]))?,
            Intent::Reset { key } => planner.for_each(key, |client| planner.reset(client, key))?,
            Intent::Remove { key } => planner.for_each(key, |client| planner.remove(client, key))?,
            Intent::Declare { name, value, beside } => {
                planner.for_each(beside, |client| Ok(vec![declare::setting(planner, client, name, value, beside)?]))?
            }
            Intent::Rewrite { placed, via, value } => vec![value::rewrite(model, *placed, *via, value)],
            Intent::Edit { file, change } => vec![(*file, change.clone())],
        };
        for change in planned {
            if !changes.contains(&change) {
                changes.push(change);
            }
        }
    }
    Ok(changes)
}

fn render(model: &Model, changes: &[Planned]) -> Result<Vec<FileEdit>, Refusal> {
    let mut by_file: BTreeMap<usize, Vec<Change>> = BTreeMap::new();
    changes.iter().for_each(|(file, change)| by_file.entry(*file).or_default().push(change.clone()));
    let edit = |(file, changes): (usize, Vec<Change>)| {
        let file = &model.unit.files[file];
        Ok(FileEdit { path: file.path.clone(), edits: file.document.render(&changes)? })
    };
    by_file.into_iter().map(edit).collect()
}
