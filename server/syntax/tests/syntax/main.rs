//! Tests of the public interface.

mod cursor;
mod generated;
mod invariants;
mod limits;
mod properties;
mod render;
mod second_opinions;
mod texts;
mod yaml;

use kafka_config_syntax::{Document, Syntax};

fn yaml(text: &str) -> Document {
    invariants::parse(Syntax::Yaml, text)
}

fn properties(text: &str) -> Document {
    invariants::parse(Syntax::Properties, text)
}

/// Every scalar as `path=text`, with `|` between sections.
fn flat(document: &Document) -> String {
    let sections = document.sections().iter().map(|section| {
        let entries = document.entries()[section.entries.clone()].iter();
        let scalars = entries.filter_map(|entry| Some(format!("{}={}", entry.path, entry.scalar()?.text)));
        scalars.collect::<Vec<_>>().join(" ")
    });
    sections.collect::<Vec<_>>().join(" | ")
}

/// The line and message of the only error.
#[track_caller]
fn only_error(document: &Document) -> (usize, &str) {
    let [error] = document.errors() else { panic!("{:?} gave {:#?}", document.text(), document.errors()) };
    (document.line_of(error.span.start), &error.message)
}
