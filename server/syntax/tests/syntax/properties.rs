use kafka_config_syntax::ScalarKind;

use crate::{flat, only_error, properties};

#[track_caller]
fn check(text: &str, expected: &str) {
    for line_break in ["\n", "\r\n", "\r"] {
        for mark in ["", "\u{feff}"] {
            let document = properties(&(mark.to_owned() + &text.replace('\n', line_break)));
            assert_eq!(document.errors(), [], "{text:?}");
            assert_eq!(flat(&document), expected, "{text:?}");
        }
    }
}

#[test]
fn lines_are_read_as_java_does() {
    check("a=1\n  b : 2\nc\t3\nd\ne==4\n=5", "a=1 b=2 c=3 d= e==4 =5");
    check("# 注释\\\na=1 # kept \n! c\nb=\"q\"", "a=1 # kept  b=\"q\"");
    check("a\\ b\\:c=\\t\\u0041\\q\\\\\nd=\\uD83D\\uDE00", "a b:c=\tAq\\ d=😀");
    check("a=1,\\\n   # 2\\\n\nb\\\n  c \\\n = \\u00\\\n  41\\", "a=1,# 2 bc=A");
    check("a=x\0y\nb\0=1", "a=x\0y b\0=1");
}

#[test]
fn a_long_file_is_the_same_across_batches() {
    for padding in 0..13 {
        let document = properties(&("\n".repeat(padding) + &"key=a\\\r\n  b\r\n".repeat(1000)));
        assert_eq!(flat(&document), vec!["key=ab"; 1000].join(" "));
    }
}

#[test]
fn separators_follow_spring() {
    check("a=1\n#---\nb=2\n!---  \nc=3", "a=1 | b=2 | c=3");
    check("a=1\n #---\nb=2\n#----\nc=3", "a=1 b=2 c=3");
    check("a=1\n! c\n#---\nb=2", "a=1 | b=2");
    check("a=1\n# c\n\n#---\nb=2", "a=1 | b=2");
    check("#---\na=1", "a=1");
    assert_eq!(properties("a=1\n#---\nb=2").comments(), []);
}

#[test]
fn a_comment_cancels_a_separator() {
    for text in ["a=1\n# c\n#---\nb=2", "a=1\n#---\n\n# c\nb=2", "a=1\n#---\n! c\nb=2"] {
        check(text, "a=1 b=2");
        let document = properties(text);
        let comments = document.comments().iter();
        let cancelling: Vec<_> =
            comments.filter_map(|comment| Some((comment.span.end, comment.cancels?.start))).collect();
        assert_eq!(cancelling, [(text.find(" c").unwrap() + 2, text.find("#---").unwrap())]);
    }
}

#[test]
fn templates_are_unknown_values() {
    let document = properties("a=@b@\n{% if c %}\nd=\\${E}\nf={{ g }}\n{{- end }}\nh=me@host");
    let kinds: Vec<_> = document.entries().iter().map(|entry| entry.scalar().unwrap().kind).collect();
    assert_eq!(kinds, [ScalarKind::Template, ScalarKind::Template, ScalarKind::Template, ScalarKind::Text]);
}

#[test]
fn a_malformed_escape_is_an_error_on_its_line() {
    let document = properties("a=1\nb=C:\\users\nc=3");
    assert!(matches!(only_error(&document), (2, message) if message.contains("\\u")));
    assert_eq!(document.entries().len(), 3);
}

#[test]
fn a_conflict_is_one_error() {
    let document = properties("a=1\n<<<<<<< HEAD\nb=1\n=======\nb=2\n>>>>>>> other\n");
    assert!(matches!(only_error(&document), (2, message) if message.contains("conflict markers")));
    check("a=1\n=======\nb=2", "a=1 b=2");
}
