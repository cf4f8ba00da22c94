//! A change of settings, wherever it is made, takes effect at once.

use serde_json::{Value, json};

use crate::editor::*;
use crate::support::*;

const FILE: &str = "clients/consumer.properties";

fn configure(editor: &mut Editor, options: Value) {
    editor.notify("workspace/didChangeConfiguration", json!({"settings": {"kafkaConfig": options}}));
}

fn undeclared() -> Editor {
    let mut editor = Editor::new(&[(FILE, UNDECLARED)]);
    editor.open(FILE);
    assert_eq!(editor.rules(FILE), NONE);
    editor
}

#[test]
fn in_the_editor() {
    let mut editor = Editor::with(&[(FILE, UNDECLARED)], json!({"initializationOptions": {"p99": "400ms"}}));
    editor.open(FILE);
    assert_eq!(editor.rules(FILE), ["poll-budget-tight"]);
    editor.notify("workspace/didChangeConfiguration", json!({"settings": null}));
    assert_eq!(editor.rules(FILE), ["poll-budget-tight"]);
    configure(&mut editor, json!({"p99": "400ms", "safetyFactor": 1.5, "ceiling": "", "ignore": [], "kafka": null}));
    assert_eq!(editor.rules(FILE), NONE);
    configure(&mut editor, json!({"p99": "2s"}));
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
    configure(&mut editor, json!({"p99": "2s", "ignore": [EXCEEDED]}));
    assert_eq!(editor.rules(FILE), NONE);
}

#[test]
fn a_bad_editor_setting_is_told_once_and_the_rest_hold() {
    let mut editor = undeclared();
    for _ in 0..2 {
        configure(&mut editor, json!({"p99": "2s", "overhead": 5}));
    }
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
    let messages = editor.told("window/showMessage");
    assert_eq!(messages.len(), 1);
    assert_mentions(messages[0], "kafkaConfig.overhead");
}

#[test]
fn the_settings_file_beats_the_editor_and_a_comment_beats_both() {
    let mut editor = undeclared();
    configure(&mut editor, json!({"p99": "3s"}));
    editor.save_elsewhere(SETTINGS_FILE, Some("p99: 2s\n"));
    assert_mentions(&editor.diagnostics(FILE), "1000 s");
    editor.edit(FILE, Value::Null, SLOW);
    assert_mentions(&editor.diagnostics(FILE), "600 s");
}

#[test]
fn in_the_settings_file_on_disk() {
    let mut editor = undeclared();
    for (text, rules) in [
        (Some("p99: 2s\n"), &[EXCEEDED][..]),
        (Some("p99: 2s\nexclude: clients\n"), &[]),
        (Some("p99: 3s\n"), &[EXCEEDED]),
        (None, &[]),
    ] {
        editor.save_elsewhere(SETTINGS_FILE, text);
        assert_eq!(editor.rules(FILE), rules, "{text:?}");
    }
}

#[test]
fn in_the_unsaved_settings_file_whose_mistakes_are_marked() {
    let mut editor = undeclared();
    editor.open_as(SETTINGS_FILE, "yaml", "p99: 2s\nceling: off\n");
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
    let mistakes = editor.diagnostics(SETTINGS_FILE);
    assert_eq!(each(&mistakes, "message"), ["unknown key `celing`; did you mean `ceiling`?"]);
    assert_eq!(mistakes[0]["range"], range(1, 0, 6));
    editor.edit(SETTINGS_FILE, range(1, 2, 2), "i");
    assert_eq!(editor.diagnostics(SETTINGS_FILE), json!([]));
    editor.close(SETTINGS_FILE);
    assert_eq!(editor.rules(FILE), NONE);
}

#[test]
fn hints_that_have_gone_stale_are_asked_for_again() {
    let mut editor = undeclared();
    editor.ask("inlayHint", FILE, range(1, 0, 99));
    configure(&mut editor, json!({"p99": "10ms"}));
    editor.wait_until(|editor| !editor.told("workspace/inlayHint/refresh").is_empty());
    assert_mentions(&editor.ask("inlayHint", FILE, range(1, 0, 99)), "%");
}

#[test]
fn the_editor_can_pick_the_profiles() {
    let calm = ("application-calm.yml", "spring.kafka.consumer.max-poll-records: 10\n");
    let mut editor = Editor::new(&[("application.yml", SLOW_YAML), calm]);
    editor.open("application.yml");
    assert_eq!(editor.rules("application.yml"), [EXCEEDED]);
    configure(&mut editor, json!({"profiles": ["calm"]}));
    assert_eq!(editor.rules("application.yml"), NONE);
}
