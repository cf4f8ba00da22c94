//! Files that bear on each other, as they are edited, made, moved and removed.

use serde_json::{Value, json};

use crate::editor::*;
use crate::support::*;

const BASE: &str = "src/main/resources/application.yml";
const PROD: &str = "src/main/resources/application-prod.yml";
const DECLARED: &str = "# kafka-config: p99=1.2s\nspring.kafka.consumer.max-poll-records: 10\n";
const BULK: &str = "spring.kafka.consumer.max-poll-records: 500\n";

#[test]
fn editing_the_base_file_refreshes_the_profile_file_open_or_not() {
    for opens_profile in [true, false] {
        let mut editor = Editor::new(&[(BASE, DECLARED), (PROD, BULK)]);
        if opens_profile {
            editor.open(PROD);
        }
        editor.open(BASE);
        assert_eq!(editor.rules(PROD), [EXCEEDED]);
        editor.edit(BASE, range(0, 20, 24), "1ms");
        assert_eq!(editor.rules(PROD), NONE);
        // Closing drops the unsaved edit, and with no file open nothing is shown.
        editor.close(BASE);
        assert_eq!(editor.rules(PROD).len(), usize::from(opens_profile));
    }
}

#[test]
fn a_sibling_is_made_changed_and_removed() {
    let mut editor = Editor::new(&[(PROD, BULK)]);
    editor.open(PROD);
    assert_eq!(editor.rules(PROD), NONE);
    editor.save_elsewhere(BASE, Some(DECLARED));
    assert_mentions(&editor.diagnostics(PROD), "600 s");
    editor.save_elsewhere(BASE, Some(&DECLARED.replace("1.2s", "1.4s")));
    assert_mentions(&editor.diagnostics(PROD), "700 s");
    editor.save_elsewhere(BASE, None);
    assert_eq!(editor.rules(PROD), NONE);
}

#[test]
fn a_renamed_file_takes_its_diagnostics_along_and_a_removed_folder_leaves_none() {
    let moved = "src/main/resources/config/application-live.yml";
    let mut editor = Editor::new(&[(BASE, DECLARED), (PROD, BULK), (moved, "")]);
    editor.open(BASE);
    assert_eq!(editor.rules(PROD), [EXCEEDED]);
    std::fs::rename(editor.project.path(PROD), editor.project.path(moved)).unwrap();
    editor.notify(
        "workspace/didRenameFiles",
        json!({"files": [{"oldUri": editor.uri(PROD), "newUri": editor.uri(moved)}]}),
    );
    assert_eq!(editor.rules(PROD), NONE);
    assert_mentions(&editor.diagnostics(moved), "live");
    editor.save_elsewhere("src/main/resources/config", None);
    assert_eq!(editor.rules(moved), NONE);
}

#[test]
fn a_client_that_watches_no_files_catches_up_at_the_next_edit() {
    let mut editor = Editor::with(&[(PROD, BULK), (BASE, "")], json!({"capabilities": {}}));
    editor.open(PROD);
    assert_eq!(editor.rules(PROD), NONE);
    editor.project.write(BASE, DECLARED);
    editor.edit(PROD, range(1, 0, 0), "\n");
    assert_eq!(editor.rules(PROD), [EXCEEDED]);
}

#[test]
fn a_new_version_in_the_build_file_changes_the_verdict() {
    let build = |version| format!("plugins {{ id 'org.springframework.boot' version '{version}' }}\n");
    let mut editor =
        Editor::new(&[("build.gradle", &build("3.2.5")), (BASE, "spring.kafka.consumer.max-poll-interval: 4m\n")]);
    editor.open(BASE);
    assert_eq!(editor.rules(BASE), ["ignored-key"]);
    editor.save_elsewhere("build.gradle", Some(&build("3.5.0")));
    assert_eq!(editor.rules(BASE), NONE);
}

#[test]
fn a_fix_may_edit_a_file_that_is_not_open() {
    let mut editor = Editor::new(&[
        (BASE, "# kafka-config: p99=1.2s\nspring.kafka.consumer.max-poll-records: ${batch}\n"),
        ("src/main/resources/application.properties", "batch=500\n"),
    ]);
    editor.open(BASE);
    let actions = editor.ask("codeAction", BASE, range(1, 0, 0));
    let document = json!({"uri": editor.uri("src/main/resources/application.properties"), "version": null});
    let edits = json!([{"range": range(0, 6, 9), "newText": "125"}]);
    assert_eq!(actions[0]["edit"]["documentChanges"], json!([{"textDocument": document, "edits": edits}]));
}

#[test]
fn an_unsaved_import_refreshes_the_file_that_imports_it() {
    let importer = format!("{DECLARED}spring.config.import: file:../shared/kafka.yml\n");
    let mut editor = Editor::new(&[("app/application.yml", &importer), ("shared/kafka.yml", BULK)]);
    editor.open("app/application.yml");
    editor.open("shared/kafka.yml");
    assert_eq!(editor.rules("shared/kafka.yml"), [EXCEEDED]);
    assert_mentions(&editor.ask("codeAction", "shared/kafka.yml", range(0, 0, 0)), "125");
    editor.edit("shared/kafka.yml", Value::Null, &mended(BULK));
    assert_eq!(editor.rules("shared/kafka.yml"), NONE);
}

#[test]
fn each_workspace_folder_has_its_own_settings_and_bounds() {
    let importer = format!("{DECLARED}spring.config.import: file:../shared.yml\n");
    let files = [
        ("one/.kafka-config-lsp.yml", "p99: 2s\n"),
        ("one/a.properties", UNDECLARED),
        ("two/a.properties", UNDECLARED),
        ("two/app/application.yml", &importer),
        ("two/shared.yml", BULK),
    ];
    let mut editor = Editor::with(&files, json!({"workspaceFolders": []}));
    ["one/a.properties", "two/a.properties", "two/app/application.yml"].into_iter().for_each(|name| editor.open(name));
    assert_eq!(editor.rules("one/a.properties"), [EXCEEDED]);
    assert_eq!(editor.rules("two/a.properties"), NONE);

    // Only an opened folder brings the import inside the project.
    let folders = json!([editor.folder("one"), editor.folder("two")]);
    assert_eq!(editor.rules("two/shared.yml"), NONE);
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": folders, "removed": []}}));
    assert_eq!(editor.rules("two/shared.yml"), [EXCEEDED]);
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": {"added": [], "removed": folders}}));
    assert_eq!(editor.rules("two/shared.yml"), NONE);
}
