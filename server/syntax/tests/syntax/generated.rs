//! Properties that hold for generated files.

use std::collections::BTreeMap;

use kafka_config_syntax::{Change, Document, Syntax};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::invariants::{change, check_cursors, check_edits, check_render, parse};
use crate::texts::{NAMES, PIECES, any_properties, any_yaml, for_all, shared_yaml, sound_yaml};

fn any_file() -> impl Strategy<Value = (Syntax, String)> {
    prop_oneof![3 => (Just(Syntax::Yaml), any_yaml()), 1 => (Just(Syntax::Properties), any_properties())]
}

fn value() -> impl Strategy<Value = String> {
    let words = &["75", "true", "on", "010", "~", "${A:5}", "1.50", "a: b", "中文"][..];
    prop_oneof![select(words).prop_map(str::to_owned), vec(select(PIECES), 0..4).prop_map(|pieces| pieces.concat())]
}

/// The value that wins for each path in each section.
fn settings(document: &Document) -> BTreeMap<(usize, String), String> {
    let mut settings = BTreeMap::new();
    for (number, section) in document.sections().iter().enumerate() {
        for entry in &document.entries()[section.entries.clone()] {
            if let Some(scalar) = entry.scalar() {
                settings.insert((number, entry.path.to_string()), scalar.text.to_string());
            }
        }
    }
    settings
}

#[test]
fn any_series_of_edits_equals_a_fresh_parse() {
    let edit = (0..400usize, select(&[0, 0, 0, 1, 1, 2, 7, 30][..]), select(PIECES));
    for_all((any_file(), vec(edit, 1..12)), |((syntax, text), edits)| check_edits(syntax, &text, &edits));
}

#[test]
fn a_cursor_lies_in_the_text() {
    for_all(any_file(), |(syntax, text)| check_cursors(&parse(syntax, &text)));
}

#[test]
fn changes_to_any_file_are_refused_or_break_nothing() {
    let choice = (any::<u8>(), 0..50usize, vec(select(NAMES), 1..4), value());
    for_all((any_file(), vec(choice, 1..4)), |((syntax, text), choices)| {
        let document = parse(syntax, &text);
        let changes: Vec<_> =
            choices.iter().map(|(kind, index, path, value)| change(&document, *kind, *index, path, value)).collect();
        check_render(&document, &changes);
    });
}

#[test]
fn set_changes_its_path_and_no_other() {
    let lines = vec(select(&["a=1\n", "a.b : 2\r\n", "c 3\n", "# c\n", "b.d-e=x\\\n y\n"][..]), 0..5);
    let file = prop_oneof![
        (Just(Syntax::Yaml), sound_yaml()),
        (Just(Syntax::Yaml), shared_yaml()),
        (Just(Syntax::Properties), lines.prop_map(|lines| lines.concat())),
    ];
    for_all((file, vec(select(NAMES), 2..5), value()), |((syntax, text), names, value)| {
        let document = parse(syntax, &text);
        let path = names.join(".");
        if document.entries().iter().any(|entry| *entry.path == path && entry.scalar().is_none()) {
            return;
        }
        let mut expected = settings(&document);
        expected.insert((0, path), value.clone());
        let result = check_render(&document, &[change(&document, 1, 0, &names, &value)]);
        assert_eq!(settings(&result.expect("not refused")), expected);
    });
}

#[test]
fn rewrite_and_remove_do_just_that() {
    for_all((sound_yaml(), 0..50usize, value()), |(text, index, value)| {
        let document = parse(Syntax::Yaml, &text);
        let texts = |document: &Document| -> Vec<String> {
            document.entries().iter().filter_map(|entry| Some(entry.scalar()?.text.to_string())).collect()
        };
        let scalars: Vec<_> =
            (0..document.entries().len()).filter(|&entry| document.entries()[entry].scalar().is_some()).collect();
        let (index, mut expected) = (index % scalars.len(), texts(&document));
        let entry = scalars[index];
        expected[index] = value.clone();
        assert_eq!(texts(&check_render(&document, &[Change::Rewrite { entry, value }]).expect("rewritten")), expected);
        expected.remove(index);
        assert_eq!(texts(&check_render(&document, &[Change::Remove { entry }]).expect("removed")), expected);
    });
}
