//! Files as other systems and editors save them.

use crate::support::*;

const FILES: [(&str, &str); 2] = [("consumer.properties", SLOW), ("application.yml", SLOW_YAML)];

fn saved_as(name: &str, bytes: &[u8]) -> Project {
    let project = Project::new(&[]);
    project.write(name, bytes);
    project
}

#[test]
fn line_ends_change_no_finding_and_survive_a_fix() {
    for (name, text) in FILES {
        let clean = Project::new(&[(name, text)]).check("").stdout;
        for variant in [text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end().to_owned()] {
            let project = Project::new(&[(name, &variant)]);
            assert_eq!(project.check("").stdout, clean, "{variant:?}");
            project.run("check --fix --unsafe-fixes").exits(0);
            assert_eq!(project.read(name), mended(&variant));
        }
    }
}

#[test]
fn a_byte_order_mark_survives_a_fix() {
    let text = format!("\u{feff}{SLOW_YAML}");
    let project = Project::new(&[("application.yml", &text)]);
    assert_eq!(project.check("").stdout, Project::new(&[FILES[1]]).check("").stdout);
    project.run("check --fix --unsafe-fixes").exits(0);
    assert_eq!(project.read("application.yml"), mended(&text));
}

#[test]
fn other_encodings_are_judged_and_never_damaged() {
    for (name, text) in FILES {
        let clean = Project::new(&[(name, text)]).check("").stdout;
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let with_comment = |comment: &[u8]| [text.as_bytes(), comment].concat();
        for (bytes, cause) in [
            (utf16(u16::to_le_bytes), "UTF-16"),
            (utf16(u16::to_be_bytes), "UTF-16"),
            (with_comment(b"# \xc3\xbf\xc5\xfa\xcc\xf5\xca\xfd\n"), "not valid UTF-8"),
            (with_comment(b"# Gr\xf6\xdfe\n"), "not valid UTF-8"),
        ] {
            let project = saved_as(name, &bytes);
            assert_eq!(project.check("").stdout, clean);
            project.run("check --fix --unsafe-fixes").exits(1).complains("was left alone").complains(cause);
            assert_eq!(std::fs::read(project.path(name)).unwrap(), bytes);
        }
    }
}

#[test]
fn utf16_without_a_mark_is_named_as_the_cause() {
    let bytes: Vec<u8> = SLOW.encode_utf16().flat_map(u16::to_le_bytes).collect();
    saved_as("a.properties", &bytes)
        .run("check")
        .exits(0)
        .complains("UTF-16 without a byte order mark")
        .prints("in 0 files; 1 more could not be checked");
}

#[test]
fn conflict_markers_are_named_as_the_cause() {
    for (name, text) in FILES {
        let conflicted = format!("{text}<<<<<<< HEAD\n=======\n>>>>>>> topic\n");
        Project::new(&[(name, &conflicted)]).check("").exits(1).prints("conflict").prints(EXCEEDED);
    }
}

#[test]
fn the_settings_file_may_come_from_windows() {
    let settings = "\u{feff}# 预算\r\nsafety-factor: 1.50\r\np99: 2s\r\n";
    let project = Project::new(&[(SETTINGS_FILE, settings), ("a.properties", UNDECLARED)]);
    project.check("").exits(1).prints("100 records");
}
