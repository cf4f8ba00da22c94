use kafka_config_syntax::{Change, Document, Span, apply};

use crate::{properties, yaml};

/// Changes are written as `rewrite PATH VALUE`, `set NAME/NAME VALUE`, `remove PATH`, `move PATH NAME/NAME [VALUE]`,
/// `above PATH` or `comment`, with `;` between them. They apply to the last section.
fn changes(document: &Document, written: &str) -> Vec<Change> {
    let entry = |path: &str| document.entries().iter().rposition(|entry| &*entry.path == path).unwrap();
    let names = |path: &str| path.split('/').map(str::to_owned).collect();
    let section = document.sections().len() - 1;
    let change = |written: &str| match written.splitn(3, ' ').collect::<Vec<_>>()[..] {
        ["rewrite", path, value] => Change::Rewrite { entry: entry(path), value: value.into() },
        ["set", path, value] => Change::Set { section, path: names(path), value: value.into() },
        ["remove", path] => Change::Remove { entry: entry(path) },
        ["move", path, to] => {
            let (to, value) = to.split_once(' ').map_or((to, None), |(to, value)| (to, Some(value.into())));
            Change::Move { entry: entry(path), path: names(to), value }
        }
        ["above", path] => Change::CommentAbove { entry: entry(path), text: "new".into() },
        ["comment"] => Change::CommentInSection { section, text: "new".into() },
        _ => panic!("{written}"),
    };
    written.split("; ").map(change).collect()
}

#[track_caller]
fn check(parse: fn(&str) -> Document, before: &str, written: &str, after: &str) {
    let variants: &[_] =
        if before.contains('\n') { &[("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] } else { &[("", "\n")] };
    for (mark, line_break) in variants {
        let saved = |text: &str| mark.to_string() + &text.replace('\n', line_break);
        let document = parse(&saved(before));
        let edits = document.render(&changes(&document, written)).unwrap();
        assert_eq!(apply(document.text(), &edits), saved(after));
    }
}

#[track_caller]
fn check_refused(parse: fn(&str) -> Document, text: &str, written: &str, reason: &str) {
    let document = parse(text);
    let refusal = document.render(&changes(&document, written)).unwrap_err();
    assert!(refusal.0.contains(reason), "{refusal:?}");
}

#[test]
fn rewrite_keeps_quoting() {
    check(yaml, "a:   500  # c\n", "rewrite a 75", "a:   75  # c\n");
    check(yaml, "a: '500'", "rewrite a it's", "a: 'it''s'");
    check(yaml, "a: \"500\"", "rewrite a 75", "a: \"75\"");
    check(yaml, "a: # c\nb:\n", "rewrite a 1; rewrite b 2", "a: 1 # c\nb: 2\n");
    check(yaml, "a: &x 1\nb: *x\n", "rewrite b 2", "a: &x 2\nb: *x\n");
    check(properties, "a\nb = 1 \n", "rewrite a é; rewrite b  x\\", "a=\\u00E9\nb = \\ x\\\\\n");
}

#[test]
fn values_are_quoted_only_when_they_must_be() {
    for bare in ["75", "-1", "true", "${A:5}", "5m", "a b"] {
        check(yaml, "a: x", &format!("rewrite a {bare}"), &format!("a: {bare}"));
    }
    for quoted in ["on", "010", "1.10", "~", "", "a: b", "a #b", "*", "@a@", " a", "[a]"] {
        check(yaml, "a: x", &format!("rewrite a {quoted}"), &format!("a: \"{quoted}\""));
    }
    check(yaml, "a: {b: 1}", "rewrite a.b ${A:5}", "a: {b: \"${A:5}\"}");
}

#[test]
fn rewrite_changes_few_bytes() {
    let document = yaml("a: ${RECORDS:500}");
    let edits = document.render(&changes(&document, "rewrite a ${RECORDS:75}")).unwrap();
    assert_eq!((edits[0].span, edits[0].text.as_str()), (Span::new(13, 16), "75"));
    check(properties, "a=${R\\:500}", "rewrite a ${R:50}", "a=${R\\:50}");
    check(properties, "a=x \\\n  y=1\n", "rewrite a x y=2", "a=x \\\n  y=2\n");
    check(yaml, "a: >-\n  x\n  y=1\n", "rewrite a x y=2", "a: >-\n  x\n  y=2\n");
}

#[test]
fn set_finds_an_existing_entry() {
    check(yaml, "My_App:\n  p:\n    '[x.y]': 1\n", "set my-app/p/x.y 2", "My_App:\n  p:\n    '[x.y]': 2\n");
    check(properties, "p.[x.y]=1\np.x.y=1\n", "set p/x.y 2", "p.[x.y]=2\np.x.y=1\n");
    check(properties, "a=1\na=1\n", "set a 2", "a=1\na=2\n");
    check(properties, "p.X.y=1\n", "set p/x.y 2", "p.X.y=1\np.x.y=2\n");
}

#[test]
fn set_adds_to_properties() {
    check(properties, "a.b.c = 1\na.d=2\n", "set a/b/e 3", "a.b.c = 1\na.b.e = 3\na.d=2\n");
    check(properties, "a=1\n#---\nb: 2", "set a 3", "a=1\n#---\nb: 2\na: 3");
    check(properties, "a=1\n#---\n", "set a 3", "a=1\n#---\na=3\n");
    check(properties, "", "set a 1", "a=1\n");
}

#[test]
fn set_adds_to_yaml() {
    check(yaml, "a:\n    b: 1 # c\nz: 2\n", "set a/p/x.y 3", "a:\n    b: 1 # c\n    p:\n        x.y: 3\nz: 2\n");
    check(yaml, "a:\n  b: 1", "set a/c 2; set a/d 3", "a:\n  b: 1\n  c: 2\n  d: 3");
    check(yaml, "a.b.c: 1\na:\n  z: 2\n", "set a/b/d 3", "a.b.c: 1\na.b.d: 3\na:\n  z: 2\n");
    check(yaml, "a:\n  p: # c\n  z: 1\n", "set a/p/x.y 2", "a:\n  p: # c\n    x.y: 2\n  z: 1\n");
    check(yaml, "p: ~\n", "set p/x 2", "p:\n  x: 2\n");
    check(yaml, "p:\n  x:\n    y: 1\n", "set p/x.z.w 2", "p:\n  x:\n    y: 1\n    z.w: 2\n");
    check(yaml, "a:\n  b: |\n    x\n\nc: 1\n", "set a/d 2", "a:\n  b: |\n    x\n  d: 2\n\nc: 1\n");
    check(yaml, "a: 1\n---\n# c\n", "set b/c 2", "a: 1\n---\n# c\nb:\n  c: 2\n");
}

#[test]
fn set_adds_in_braces() {
    check(yaml, "p: {}", "set p/x 1", "p: {x: 1}");
    check(yaml, "p: { a: 1 }", "set p/b/c 2", "p: { a: 1, b: {c: 2} }");
    check(yaml, "p: {\n  a: 1 # c\n}\n", "set p/b 2", "p: {\n  a: 1, # c\n  b: 2\n}\n");
}

#[test]
fn set_leaves_shared_values_alone() {
    let base = "d: &d\n  n: 1\n  p:\n    x: 1\n";
    let check = |before: &str, written, after: &str| {
        check(yaml, &(base.to_owned() + before), written, &(base.to_owned() + after))
    };
    check("c:\n  <<: *d\n", "set c/n 2", "c:\n  <<: *d\n  n: 2\n");
    check("c:\n  <<: *d\n", "set c/p/y 2", "c:\n  <<: *d\n  p.y: 2\n");
    check("c:\n  k: 1\n  <<: *d\n", "set c/p/x 2", "c:\n  k: 1\n  <<: *d\n  p.x: 2\n");
    check("c: *d\n", "set c/n 2", "c:\n  <<: *d\n  n: 2\n");
    check("c: *d\n", "set d/n 2", "d.n: 2\nc: *d\n");
    check("e: &e 1\nc: *e\n", "set c 2", "e: &e 1\nc: 2\n");
    check_refused(yaml, "e: &e 1\nc: *e\n", "set e 2", "anchor");
}

#[test]
fn remove_takes_emptied_parents_and_leaves_comments() {
    check(yaml, "a:\n  p:\n    # c\n    x: 1 # d\n  b: 2\n", "remove a.p.x", "a:\n    # c\n    # d\n  b: 2\n");
    check(yaml, "a: 1\nb: 2", "remove b", "a: 1");
    check(yaml, "a: {b: 1, c: 2, d: 3}", "remove a.b; remove a.d", "a: {c: 2}");
    check(yaml, "- a: 1\n  b: 2\n- c\n- d\n", "remove document[0].a; remove document[1]", "- b: 2\n- d\n");
    check(properties, "a=1\\\n  2\nb=3\n", "remove a", "b=3\n");
    check(properties, "a=1\n# c\nb=2\n#---\nd=3\n", "remove b", "a=1\n# c\n\n#---\nd=3\n");
    check_refused(properties, "a=1\n#---\nb=2\n# c\nd=3\n", "remove b", "#---");
    check_refused(yaml, "a: &x {b: 1}\nc: *x", "remove c.b", "anchor");
    check_refused(yaml, "a: 1", "remove a; rewrite a 2", "earlier change");
}

#[test]
fn move_keeps_the_value_and_its_comment() {
    check(yaml, "a:\n  b:  '1' # c\n  z: 2\n", "move a.b a/d", "a:\n  d:  '1' # c\n  z: 2\n");
    check(yaml, "a:\n  b: '1' # c\n  z: 2\n", "move a.b a/p/x.y", "a:\n  z: 2\n  p:\n    x.y: '1' # c\n");
    check(yaml, "a:\n  p:\n    b: 5m # c\n", "move a.p.b a/d 5", "a:\n  d: 5 # c\n");
    check(yaml, "a:\n  b: 1 # c\n  p: {}\n", "move a.b a/p/x", "a:\n  p: {}\n  p.x: 1 # c\n");
    check(yaml, "a:\n  b: 1\n  p: {}\n", "move a.b a/p/x", "a:\n  p: {x: 1}\n");
    check(yaml, "a:\n  b:\n    - 1\n", "move a.b c/d/e", "c:\n  d:\n    e:\n      - 1\n");
    check(yaml, "a.b: 1\na.z: 2\n", "move a.b a/p/x.y", "a.p.x.y: 1\na.z: 2\n");
    check(yaml, "a: 1\nb: 2\n", "move a b", "b: 1\n");
    check(properties, "a.b = 5m\nz=1\n", "move a.b a/p/x.y 5", "a.p.x.y = 5\nz=1\n");
}

#[test]
fn an_entry_is_not_moved_into_itself() {
    check_refused(yaml, "a:\n  p: # c\n    x: 1\n", "move a a/p/y", "itself");
    check_refused(yaml, "a:\nb: 1\n", "move a a/p", "itself");
}

#[test]
fn a_move_does_not_renumber_its_own_destination() {
    check_refused(yaml, "a:\n- b: 1\n- c: 2\n", "move a[0].b a[1]/d", "renumber");
}

#[test]
fn comments_never_cancel_a_separator() {
    check(yaml, "a:\n  b: 1\n", "above a.b; comment", "# new\na:\n  # new\n  b: 1\n");
    check(properties, "a=1\n", "comment", "# new\na=1\n");
    check(properties, "a=1\n#---\nb=2\nc=3\n", "comment", "a=1\n#---\nb=2\n# new\nc=3\n");
    check_refused(properties, "a=1\n#---\nb=2\n", "above b", "#---");
    let document = properties("a=1\n#---\nb=2\n#---\nc=3\n");
    let edits = document.render(&[Change::CommentInSection { section: 1, text: "new".into() }]).unwrap();
    assert_eq!(apply(document.text(), &edits), "a=1\n#---\nb=2\n# new\n\n#---\nc=3\n");
}

#[test]
fn splice_follows_earlier_changes() {
    let document = yaml("a: 1 # old");
    let splice = |start, end| Change::Splice { span: Span::new(start, end), text: "new".into() };
    let edits = document.render(&[Change::Rewrite { entry: 0, value: "234".into() }, splice(7, 10)]).unwrap();
    assert_eq!(apply(document.text(), &edits), "a: 234 # new");
    assert!(document.render(&[splice(7, 11)]).is_err());
}

#[test]
fn a_document_can_be_shared_between_threads() {
    let document = properties("a=1");
    let copy = document.clone();
    assert_eq!(std::thread::spawn(move || copy.entries().to_vec()).join().unwrap(), document.entries());
    std::thread::scope(|scope| assert_eq!(scope.spawn(|| document.line_of(0)).join().unwrap(), 1));
}
