use kafka_config_syntax::{ErrorKind, ScalarKind, Value};

use crate::{flat, only_error, yaml};

#[track_caller]
fn check(text: &str, expected: &str) {
    for line_break in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let document = yaml(&(mark.to_owned() + &text.replace('\n', line_break)));
            assert_eq!(document.errors(), [], "{text:?}");
            assert_eq!(flat(&document), expected, "{text:?}");
        }
    }
}

#[track_caller]
fn check_fault(text: &str, line: usize, cause: &str, kept: &str) {
    let document = yaml(text);
    let (found, message) = only_error(&document);
    assert!(found == line && message.contains(cause), "{text:?} gave line {found}: {message}");
    assert_eq!(flat(&document), kept, "{text:?}");
}

#[test]
fn paths_are_flattened_as_spring_does() {
    check("a:\n  b.c: 1\n  '[d.e]': 2\n  1: x\n  on: y\n", "a.b.c=1 a[d.e]=2 a[1]=x a[true]=y");
    check("a:\n- x\n- b: 1\n  c: 2\n- - y\nd: 3", "a[0]=x a[1].b=1 a[1].c=2 a[2][0]=y d=3");
    check("a:\n  [b.c]: 1", "a[[b.c]]=1");
    check("{a: [1, {b: 2}], \"c\":3}", "a[0]=1 a[1].b=2 c=3");
    check("? a\n: b: 1\n? c", "a.b=1 c=");
    check("- a", "document[0]=a");
    check("# 注释\n---\na: 1\n--- # next\na: 2\n...\n---\n", "a=1 | a=2 | ");
}

#[test]
fn scalars_have_yaml_1_1_types() {
    use ScalarKind::{Boolean, Float, Integer, Null, Template, Text};
    for (written, kind, text) in [
        ("300_000", Integer, "300000"),
        ("010", Integer, "8"),
        ("089", Text, "089"),
        ("-0x1F", Integer, "-31"),
        ("0b11", Integer, "3"),
        ("5:00", Integer, "300"),
        ("0o17", Text, "0o17"),
        ("0xFFFFFFFFFFFFFFFFF", Integer, "295147905179352825855"),
        ("3e5", Float, "300000.0"),
        ("1.10", Float, "1.1"),
        ("1e7", Float, "1.0E7"),
        ("-.inf", Float, "-Infinity"),
        ("1.2.3", Text, "1.2.3"),
        ("off", Boolean, "false"),
        ("y", Text, "y"),
        ("~", Null, ""),
        ("", Null, ""),
        ("2024-01-02", Text, "2024-01-02"),
        ("'010'", Text, "010"),
        ("!!str 010", Text, "010"),
        ("!!int '010'", Integer, "8"),
        ("500# c", Text, "500# c"),
        ("@a.b@", Template, "@a.b@"),
        ("v@a@", Template, "v@a@"),
        ("\\${A: 1}", Template, "\\${A: 1}"),
        ("\"\\${A}\"", Template, "\\${A}"),
        ("{{ a | b: 1 }}", Template, "{{ a | b: 1 }}"),
        ("<%= a %>", Template, "<%= a %>"),
        ("\"{{ a \"b\" }}\"", Template, "\"{{ a \"b\" }}\""),
        ("me@example.org", Text, "me@example.org"),
        ("user@host@realm", Text, "user@host@realm"),
        ("${A:${B}}", Text, "${A:${B}}"),
    ] {
        let document = yaml(&format!("a: {written}\n"));
        let scalar = document.entries()[0].scalar().unwrap();
        assert_eq!((scalar.kind, &*scalar.text, document.errors()), (kind, text, &[][..]), "{written}");
        assert!(written.ends_with(&document.text()[scalar.span.start..scalar.span.end]));
    }
}

#[test]
fn values_span_lines() {
    check("a: one\n  two\n\n  three\nb:\n  four", "a=one two\nthree b=four");
    check("a: |\n  x\n   # y\n\nb: >-\n  p\n  q\nc: |+\n  z", "a=x\n # y\n b=p q c=z");
    check("a:\n  b: \"x\ny\\\n  z\"\n  c: [1,\n2]", "a.b=x yz a.c[0]=1 a.c[1]=2");
}

#[test]
fn what_snakeyaml_accepts_is_no_error() {
    check("a: \"x\"# c\nb: [x]# c\nc: [-]\nd: {e:[f]}", "a=x b[0]=x c[0]=- d.e[0]=f");
    check("a:\n|\n x", "a=x");
    check("%YAML 1.1\n---\na: !!map\n  &k b: 1\nc: *k", "a.b=1 c=b");
}

#[test]
fn what_snakeyaml_refuses_is_an_error() {
    check_fault("a: 1\n\t\nb: 2", 2, "tab", "a=1 b=2");
    check_fault("a: 1\n \t# c\nb: 2", 2, "tab", "a=1 b=2");
    check_fault("a:\t1", 1, "tab", "a=1");
    check_fault("a: \t\n  b: 1", 1, "tab", "a.b=1");
    check_fault("a: &x\t1", 1, "tab", "a=1");
    check_fault("a: '1'\t# c", 1, "tab", "a=1");
    check("a: 1\t2\t# c\t\nb: |\n  \tx\n  \t\nc: '\t'", "a=1\t2 b=\tx\n\t\n c=\t");
    check_fault(r#"a: "x\/y""#, 1, "backslash", r#"a="x\/y""#);
    check(r#"a: "x\\/y""#, r"a=x\/y");
    check_fault("a: [h/p?q=1]", 1, "cannot hold `?`", "a=[h/p?q=1]");
    check_fault("a: [${B:1}]", 1, "cannot hold `{`", "a=[${B:1}]");
    check_fault("on-profile: !prod\nb: 2", 1, "tag", "on-profile= b=2");
}

#[test]
fn empty_collections_are_entries() {
    let values: Vec<_> = yaml("a: {}\nb: []").entries().iter().map(|entry| entry.value.clone()).collect();
    assert_eq!(values, [Value::Mapping, Value::Sequence]);
}

#[test]
fn merges_are_shallow_and_the_first_wins() {
    check("a: &a {x: 1, p: {q: 1}}\nb:\n  <<: *a\n  p: {r: 2}", "a.x=1 a.p.q=1 b.x=1 b.p.r=2");
    check("a: &a {x: 1}\nb: &b {x: 2, y: 2}\nc: {<<: [*a, *b]}", "a.x=1 b.x=2 b.y=2 c.x=1 c.y=2");
    check("a: &a {x: 1}\nb: &b {<<: *a, y: 2}\n<<: *b", "a.x=1 b.x=1 b.y=2 x=1 y=2");
}

#[test]
fn a_copy_points_at_its_alias_and_into_its_anchor() {
    let document = yaml("a: &a\n  x: 1\nb: *a");
    let [_, original, _, copy] = document.entries() else { panic!() };
    assert_eq!((copy.scalar(), copy.parent), (original.scalar(), Some(2)));
    assert_eq!(copy.alias.map(|alias| alias.start), document.text().find('*'));
}

#[test]
fn comments_know_whether_they_trail() {
    let document = yaml("# a\nb: '#' # c\nd: [ # e\n  # f\n]\ng: | # h\n  # text\n");
    let trailing: Vec<_> = document.comments().iter().map(|comment| comment.trailing).collect();
    assert_eq!(trailing, [false, true, true, false, true]);
}

#[test]
fn a_fault_costs_only_its_own_line() {
    check_fault("a:\n  b: 1\n  max-po\n  c: 2", 3, "needs a colon", "a.b=1 a.c=2");
    check_fault("a:\n  max-po\n  c: 2", 2, "needs a colon", "a.c=2");
    check_fault("a:\n  b: 1\n  k\n    c: 2\n  d: 3", 3, "needs a colon", "a.b=1 a.k.c=2 a.d=3");
    check_fault("a:\n  b: 1\nx\n  c: 2", 3, "needs a colon", "a.b=1 a.c=2");
    check_fault("a:\n  b: 1\n  c=2\n  d: 3", 3, "`=`", "a.b=1 a.d=3");
    check_fault("a:\n  b: 1\n   c: 2\n  d: 3", 3, "indented by 3", "a.b=1 a.c=2 a.d=3");
    check_fault("a:\n    b: 1\n   c:\n      x: 2\n    d: 3", 3, "indented by 3", "a.b=1 a.c.x=2 a.d=3");
    check_fault("a:\n     b: 1\n    c: 2\n    d: 3", 3, "indented by 4", "a.b=1 a.c=2 a.d=3");
    check_fault("a:\n  b: 1\n\tc: 2\n  d: 3", 3, "tab", "a.b=1 a.d=3");
    check_fault("a:\n\tb: 1\n  c: 2", 2, "tab", "a.b=1 a.c=2");
    check_fault("a: \"x\nb: \"y\"\nc: 3", 1, "never closed", "a=\"x b=y c=3");
    check_fault("a: [x\nb: 2\nc: 3", 1, "not closed", "a=[x b=2 c=3");
    check_fault("a: {\n  x: 1\n  y: 2\n}\nb: 2", 1, "not closed", "a={\n  x: 1\n  y: 2\n} b=2");
    check_fault("a: ${A: 1}\nb: 2", 1, "in quotes", "a=${A: 1} b=2");
    check_fault("a: \"C:\\dir\"\nb: 2", 1, "backslash", "a=\"C:\\dir\" b=2");
    check_fault("a: *\nb: 2", 1, "No anchor", "a=* b=2");
    check_fault("a: &a 1\n---\nb: *a", 3, "No anchor", "a=1 | b=*a");
    check_fault("a: &a\n  b: *a", 2, "contains it", "a.b=*a");
    check_fault("a: @x\nb: 2", 1, "`@`", "a=@x b=2");
    check_fault("a: 1\n- x: 1\n  y: 2\nb: 2", 2, "among keys", "a=1 b=2");
    check_fault("a:\n  <<: 1\n  b: 2", 2, "`<<`", "a.b=2");
    check_fault("a: 1\n...\nb: 2", 3, "`...`", "a=1 b=2");
}

#[test]
fn a_broken_value_is_unknown_rather_than_absent() {
    assert_eq!(yaml("a: \"5").entries()[0].scalar().unwrap().kind, ScalarKind::Template);
}

#[test]
fn repeated_keys_are_reported_and_kept() {
    check_fault("a:\n  b: 1\nc: 2\n'a':\n  b: 3", 4, "on line 1", "a.b=1 c=2 a.b=3");
    assert_eq!(yaml("{a: 1, a: 2}").errors()[0].kind, ErrorKind::DuplicateKey);
    check("a.b: 1\na:\n  b: 2", "a.b=1 a.b=2");
}

#[test]
fn template_directives_are_passed_over() {
    check("a:\n{{- if .x }}\n  b: 1\n{{- else }} # c\n  b: 2\n{% endif %}\n  c: 3", "a.b=1 a.b=2 a.c=3");
    let document = yaml("a:\n  {{ toYaml .x }}\nb: 1");
    assert_eq!(document.entries()[0].scalar().unwrap().kind, ScalarKind::Template);
}

#[test]
fn a_conflict_is_one_error() {
    check_fault("a:\n<<<<<<< HEAD\n  b: 1\n=======\n  b: 2\n>>>>>>> other\n", 2, "conflict markers", "a.b=1 a.b=2");
}
