use kafka_config_syntax::{Cursor, Document};

use crate::{properties, yaml};

/// `^` is the caret.
#[track_caller]
fn check(parse: fn(&str) -> Document, marked: &str, expected: &str) {
    let text = marked.replace('^', "");
    let found = match parse(&text).cursor(marked.find('^').unwrap()) {
        Some(Cursor::Key { parent, word, separator }) => {
            format!("key {parent}/{}/{separator}", &text[word.start..word.end])
        }
        Some(Cursor::Value { path, word }) => format!("value {path}/{}", &text[word.start..word.end]),
        None => "none".to_owned(),
    };
    assert_eq!(found, expected, "{marked:?}");
}

#[test]
fn in_properties() {
    check(properties, "^", "key //=");
    check(properties, "a=1\nmax.po^\nb=2", "key /max.po/=");
    check(properties, "max^.poll = 1", "key /max.poll/");
    check(properties, "a=1\n^\n", "key //=");
    check(properties, "a=^", "value a/");
    check(properties, "a = ear^l\r\n", "value a/earl");
    check(properties, "# a^", "none");
}

#[test]
fn yaml_keys() {
    check(yaml, "spr^", "key /spr/: ");
    check(yaml, "a:\n  b:\n    ^", "key a.b//: ");
    check(yaml, "a:\n  b:\n    c: 1\n  ^\n", "key a//: ");
    check(yaml, "a:\n  b:\n    max-p^\n", "key a.b/max-p/: ");
    check(yaml, "a:\r\n  b: 1\r\n  max-p^\r\n  c: 2", "key a/max-p/: ");
    check(yaml, "a:\n  ma^x: 1", "key a/max/");
    check(yaml, "a:\n  - b: 1\n    c^", "key a[0]/c/: ");
    check(yaml, "a: &x\n  b: 1\nc:\n  <<: *x\n  ^", "key c//: ");
    check(yaml, "a:\n  b: 1\n---\n  ^", "key //: ");
    check(yaml, "a: {b: 1, ^}", "key a//: ");
    check(yaml, "a: {b: 1, c^}", "key a/c/: ");
}

#[test]
fn yaml_values() {
    check(yaml, "a:\n  b: ^", "value a.b/");
    check(yaml, "a:\n  b: ear^\n  c: 1", "value a.b/ear");
    check(yaml, "a: [x, y^]", "value a[1]/y");
    check(yaml, "a: |\n  te^xt", "value a/|\n  text");
    check(yaml, "a: 1 # c^", "none");
}
