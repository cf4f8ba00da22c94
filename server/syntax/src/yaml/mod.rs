//! YAML, flattened as Spring does with SnakeYAML.
//!
//! Indentation is read line by line, so that a fault costs only its own line and reading can resume at any key.
//! `scanner` reads one key or value, `block` places it, and `outline` turns it into entries.

mod aliases;
mod block;
mod checks;
mod earlier;
mod faults;
mod flow;
mod incremental;
mod layout;
mod outline;
mod quoting;
mod resolve;
mod run;
mod scanner;
mod strings;
mod values;

pub(crate) use checks::{Mappings, duplicates, entries_after_end};
pub(crate) use incremental::update;
pub(crate) use layout::{Layout, Origin, join, name_of};
pub(crate) use quoting::{write_key, write_value};
pub(crate) use scanner::{Scanner, is_indicator};

use crate::parsed::{MarkKind, Parsed};
use crate::{Span, lines};

pub(crate) fn parse(text: &str) -> Parsed {
    let mut reader = block::Reader::new(text, lines::first(text));
    while reader.open_next().is_some() {
        reader.read_value();
    }
    let mut parsed = reader.outline.finish();
    aliases::resolve_merges(&mut parsed);
    parsed
}

pub(crate) fn separators(parsed: &Parsed) -> Vec<Span> {
    let starts = parsed.marks.iter().filter(|mark| mark.kind == MarkKind::DocumentStart);
    starts.map(|mark| mark.span).collect()
}
