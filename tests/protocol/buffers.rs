//! Opening, editing and closing documents.

use serde_json::{Value, json};

use crate::editor::*;
use crate::support::*;

const FILE: &str = "consumer.properties";

#[test]
fn columns_count_what_the_client_chose() {
    let text = "# kafka-config: p99=1.2s\nspring.kafka.consumer: {group-id: 账😀, max-poll-records: 500}\n";
    for (offered, chosen, column) in [
        (json!(null), "utf-16", 57),
        (json!(["utf-32", "utf-16"]), "utf-16", 57),
        (json!(["utf-16", "utf-8"]), "utf-8", 61),
    ] {
        let mut editor = Editor::with(&[], json!({"capabilities": {"general": {"positionEncodings": offered}}}));
        assert_eq!(editor.greeting["capabilities"]["positionEncoding"], chosen);
        let value = range(1, column, column + 3);
        editor.open_as("application.yml", "yaml", text);
        assert_eq!(editor.diagnostics("application.yml")[0]["range"], value);
        editor.edit("application.yml", value, "125");
        assert_eq!(editor.rules("application.yml"), NONE);
    }
}

#[test]
fn every_kind_of_line_end_counts() {
    for end in ["\r\n", "\r"] {
        let mut editor = Editor::new(&[]);
        editor.open_as(FILE, "properties", &SLOW.replace('\n', end));
        editor.edit(FILE, range(1, 99, 99), &format!("{end}# \u{2028}\u{85} is no line end"));
        assert_eq!(editor.diagnostics(FILE)[0]["range"], range(3, 17, 20));
    }
}

#[test]
fn the_buffer_wins_over_the_disk_until_it_is_closed() {
    let mut editor = Editor::new(&[(FILE, &mended(SLOW))]);
    editor.open_as(FILE, "properties", SLOW);
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
    editor.close(FILE);
    assert_eq!(editor.rules(FILE), NONE);
}

#[test]
fn a_buffer_without_a_file_goes_by_its_language_or_its_name() {
    let mut editor = Editor::new(&[]);
    for (uri, language, text) in [
        ("untitled:Untitled-1", "properties", SLOW),
        ("untitled:Untitled-2", "yaml", SLOW_YAML),
        ("untitled:Untitled-3", "spring-boot-properties-yaml", SLOW_YAML),
        ("untitled:/new/application.yml", "plaintext", SLOW_YAML),
        ("file:///c%3A/My%20Projects/%E8%B4%A6/application.yml", "plaintext", SLOW_YAML),
        ("file:///C:/work/consumer.properties", "plaintext", SLOW),
        ("not/yet/saved/application.yml", "yaml", SLOW_YAML),
    ] {
        editor.open_as(uri, language, text);
        assert_eq!(editor.rules(uri), [EXCEEDED], "{uri}");
    }
}

#[test]
fn an_old_revision_does_not_stand_in_for_the_file() {
    let mut editor = Editor::new(&[(FILE, &mended(SLOW))]);
    editor.open(FILE);
    editor.open_as(&editor.uri(FILE).replace("file:", "git:"), "properties", SLOW);
    assert_eq!(editor.rules(FILE), NONE);
}

#[test]
fn a_file_that_is_not_about_kafka_gets_nothing() {
    let mut editor = Editor::new(&[]);
    for (name, language, text) in [("a.yml", "yaml", "server.port: [\n"), ("notes.md", "markdown", SLOW)] {
        editor.open_as(name, language, text);
        assert_eq!(editor.rules(name), NONE);
        assert_eq!(editor.ask("hover", name, at(0, 3)), Value::Null);
    }
}

#[test]
fn a_burst_of_edits_ends_in_the_last_version_s_diagnostics() {
    let mut editor = Editor::new(&[]);
    editor.open_as(FILE, "properties", "");
    let text = "# Padding.\n".repeat(150) + SLOW;
    for (line, typed) in (0..).zip(text.split_inclusive('\n')) {
        for (column, key) in (0..).zip(typed.chars()) {
            editor.edit(FILE, range(line, column, column), &key.to_string());
        }
    }
    assert_eq!(editor.diagnostics(FILE)[0]["range"], range(152, 17, 20));
    let versions: Vec<u64> =
        editor.publications(FILE).iter().map(|params| params["version"].as_u64().unwrap()).collect();
    assert!(versions.is_sorted_by(|earlier, later| earlier < later));
    assert_eq!(versions.last(), Some(&(text.len() as u64 + 1)));
}

#[test]
fn the_changes_of_one_message_apply_in_order() {
    let mut editor = Editor::new(&[]);
    editor.open_as(FILE, "properties", "old");
    let changes = [(Value::Null, SLOW), (range(0, 0, 0), "\n"), (range(3, 17, 18), "9")];
    editor.change(FILE, changes.iter().map(|(range, text)| json!({"range": range, "text": text})).collect());
    assert_mentions(&editor.diagnostics(FILE), "900 records");
}

#[test]
fn a_half_typed_line_hides_nothing_else() {
    let mut editor = Editor::new(&[("application.yml", SLOW_YAML)]);
    editor.open("application.yml");
    editor.edit("application.yml", range(4, 0, 0), "      group-\n");
    assert!(editor.rules("application.yml").iter().any(|rule| rule == EXCEEDED));
}
