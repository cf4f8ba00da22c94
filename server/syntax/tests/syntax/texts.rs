//! Seeded generators of sound and of broken files.

use std::fmt::Debug;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs the same cases every time. `PROPTEST_CASES` asks for more.
pub fn for_all<T: Debug>(inputs: impl Strategy<Value = T>, test: impl Fn(T)) {
    let cases = Config::default().cases * 8;
    let config = Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        test(input);
        Ok(())
    });
    outcome.unwrap();
}

pub const PIECES: &[&str] = &[
    "", "", "", "a", "b", "é", "1", " ", " ", "  ", "\n", "\n", "\r", "\r\n", "\t", ":", ": ", "=", "- ", "#", " # c",
    "\"", "'", "\\", "[", "]", "{", "}", ",", "|", "&x ", "*x", "<<: ", "? ", "---", "#---", "!", "\\u00", "\u{feff}",
    "\0", "{{", "}}", "\n  c: 1", "\nd:\n",
];

fn line_break() -> impl Strategy<Value = &'static str> {
    select(&["\n", "\n", "\n", "\r\n", "\r"][..])
}

pub fn any_yaml() -> impl Strategy<Value = String> {
    let starts = &["a: ", "b: ", "c: ", "d: ", "e.f: ", "'g': ", "- ", "- a: ", "<<: ", "", "# ", "? ", ": "][..];
    let values = &[
        "",
        "",
        "",
        "",
        "",
        "",
        "1",
        "x y",
        "2 # c",
        "\"q\"",
        "\"open",
        "shut\"",
        "[a, b]",
        "{a: 1}",
        "{",
        "}",
        "[",
        "]",
        "|",
        "&x",
        "&x",
        "*x",
        "&y 1",
        "*y",
        "!!str",
        "{{ v }}",
        "{% if %}",
        "---",
        "...",
        "<<<<<<< a",
    ][..];
    let line = (0..4usize, select(starts), select(values))
        .prop_map(|(level, start, value)| format!("{}{start}{value}", "  ".repeat(level)));
    prop_oneof![
        (vec(line, 0..12), line_break()).prop_map(|(lines, line_break)| lines.join(line_break)),
        sound_yaml(),
        shared_yaml(),
        tangled_yaml()
    ]
}

/// Anchors of every kind, then mappings full of aliases and merges.
fn tangled_yaml() -> impl Strategy<Value = String> {
    let anchors = &[
        "p: &x\n  a: 1\n  b:\n    c: 2\n",
        "q: &y {a: 3, c: [&x {b: 4}]}\n",
        "r: &y\n  <<: *x\n  d: 5\n",
        "s:\n  <<: &x {a: 6}\n",
        "t: &y\n  &x u: 7\n",
        "v:\n- &y 8\n",
    ][..];
    let lines = &["a: 1", "b: *x", "c: *y", "a:", "b:", "d:", "<<: *x", "<<: [*y, *x]", "<<:", "- *x", "- a: 2"][..];
    (vec(select(anchors), 1..4), vec((0..3usize, select(lines)), 1..10)).prop_map(|(anchors, lines)| {
        let (mut text, mut deepest) = (anchors.concat(), 0);
        for (steps_out, line) in lines {
            let level = deepest - deepest.min(steps_out / 2);
            text += &format!("{}{line}\n", "  ".repeat(level));
            deepest = level + usize::from(line.ends_with(':'));
        }
        text
    })
}

/// An anchor, and a merge and an alias of it.
pub fn shared_yaml() -> impl Strategy<Value = String> {
    (tree(), tree(), tree()).prop_map(|(base, local, other)| {
        let block = |tree: &Tree| {
            let mut text = String::new();
            tree.write_block(2, 2, &mut text);
            text
        };
        format!("a: &x\n{}b:\n  <<: *x\n{}c: *x\nd:\n{}", block(&base), block(&local), block(&other))
    })
}

pub fn any_properties() -> impl Strategy<Value = String> {
    let lines =
        &["a=1", "a.b = 2", "c: 3 ", "d 4", "e", "f=x\\", "  y", "", "# c", "! c", "#---", "!---", "{% if %}"][..];
    let piece = prop_oneof![select(lines).prop_map(|line| format!("{line}\n")), select(PIECES).prop_map(str::to_owned)];
    vec(piece, 0..16).prop_map(|pieces| pieces.concat())
}

pub const NAMES: &[&str] = &["a", "b", "c", "d-e"];

#[derive(Clone, Debug)]
enum Tree {
    Scalar(&'static str),
    List(Vec<Tree>),
    Map(Vec<(&'static str, Tree)>, bool),
}

fn tree() -> impl Strategy<Value = Tree> {
    let scalars = &["5", "true", "x y", "'it''s'", "\"a\\tb\"", "http://h:1/#f", "\"\"", "é"][..];
    let map = |inner| btree_map(select(NAMES), inner, 1..4).prop_map(|map| map.into_iter().collect());
    let node = select(scalars).prop_map(Tree::Scalar).prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            1 => vec(inner.clone(), 1..3).prop_map(Tree::List),
            3 => (map(inner), prop::bool::weighted(0.2)).prop_map(|(pairs, braced)| Tree::Map(pairs, braced)),
        ]
    });
    map(node.boxed()).prop_map(|pairs| Tree::Map(pairs, false))
}

impl Tree {
    fn inline(&self) -> String {
        match self {
            Tree::Scalar(text) => (*text).to_owned(),
            Tree::List(items) => format!("[{}]", items.iter().map(Tree::inline).collect::<Vec<_>>().join(", ")),
            Tree::Map(pairs, _) => {
                let pairs: Vec<_> = pairs.iter().map(|(key, value)| format!("{key}: {}", value.inline())).collect();
                format!("{{{}}}", pairs.join(", "))
            }
        }
    }

    fn write_block(&self, column: usize, step: usize, text: &mut String) {
        let children: Vec<(String, &Tree)> = match self {
            Tree::Scalar(_) => Vec::new(),
            Tree::List(items) => items.iter().map(|item| ("-".to_owned(), item)).collect(),
            Tree::Map(pairs, _) => pairs.iter().map(|(key, value)| (format!("{key}:"), value)).collect(),
        };
        for (start, child) in children {
            let comment = if text.len().is_multiple_of(5) { " # note" } else { "" };
            if matches!(child, Tree::Scalar(_) | Tree::Map(_, true)) {
                *text += &format!("{:column$}{start} {}{comment}\n", "", child.inline());
            } else {
                *text += &format!("{:column$}{start}{comment}\n", "");
                child.write_block(column + step, step, text);
            }
        }
    }
}

/// Valid YAML with no anchors.
pub fn sound_yaml() -> impl Strategy<Value = String> {
    (vec(tree(), 1..3), 1..5usize, line_break(), any::<bool>()).prop_map(|(trees, step, line_break, final_newline)| {
        let mut text = String::new();
        for tree in trees {
            text += if text.is_empty() { "" } else { "---\n" };
            tree.write_block(0, step, &mut text);
        }
        text[..text.len() - usize::from(!final_newline)].replace('\n', line_break)
    })
}
