use kafka_config_syntax::{
    Change, Document, ErrorKind, MAX_ALIASED_ENTRIES, MAX_DEPTH, MAX_FAULTS, MAX_FILE_BYTES, Span,
};

use crate::{flat, properties, yaml};

#[track_caller]
fn check_limit(document: &Document, named: &str) {
    let last = document.errors().last().unwrap();
    assert!(last.kind == ErrorKind::Limit && last.message.contains(named), "{last:?}");
    assert!(document.errors().len() <= MAX_FAULTS + 1);
}

#[test]
fn file_size() {
    let mut document = properties(&"a".repeat(MAX_FILE_BYTES + 1));
    check_limit(&document, "16 MiB");
    assert!(document.render(&[Change::CommentInSection { section: 0, text: "c".into() }]).is_err());
    document.edit(Span::new(1, usize::MAX), "=1");
    assert_eq!((flat(&document).as_str(), document.errors()), ("a=1", &[][..]));
}

#[test]
fn nesting() {
    let indented = |levels| (0..levels).map(|level| format!("{:level$}a:\n", "")).collect::<String>();
    assert_eq!(yaml(&indented(MAX_DEPTH)).errors(), []);
    for text in
        [indented(MAX_DEPTH + 1), "[".repeat(100_000), "a: ".to_owned() + &"{b: ".repeat(100_000), "- ".repeat(100_000)]
    {
        check_limit(&yaml(&text), &format!("{MAX_DEPTH} levels"));
    }
}

#[test]
fn alias_expansion() {
    let level = |level: usize| format!("k{level}: &k{level} [{}]\n", format!("*k{}, ", level - 1).repeat(9));
    let text = "k0: &k0 x\n".to_owned() + &(1..12).map(level).collect::<String>();
    check_limit(&yaml(&text), &MAX_ALIASED_ENTRIES.to_string());
}

#[test]
fn flattened_size() {
    check_limit(&yaml(&format!("{}: [{}]", "k".repeat(1 << 20), "1,".repeat(200))), "128 MiB");
}

#[test]
fn faults() {
    for line in ["a: \"x\" y\n", "a: [\nb: 1\n", "a: 1\n", "\ta: 1\n", "a: 1\nword\n", "a: *x\n"] {
        check_limit(&yaml(&line.repeat(20_000)), &MAX_FAULTS.to_string());
    }
    check_limit(&properties(&"a=\\u\n".repeat(20_000)), &MAX_FAULTS.to_string());
}
