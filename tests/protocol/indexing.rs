//! Source code is read in the background, and no warning is shown that it could withdraw.

use serde_json::json;

use crate::editor::*;
use crate::support::*;

const CONFIG: &str = "src/main/resources/application.yml";
const SOURCE: &str = "src/main/java/Tuning.java";
const UNBOUND: &str = "spring.kafka.consumer.max-poll-interval-ms: 200000\n";
const READER: &str = r#"class Tuning { @Value("${spring.kafka.consumer.max-poll-interval-ms}") int interval; }"#;

fn module(config: &str, source: &str) -> Editor {
    let mut editor = Editor::new(&[("pom.xml", POM), (CONFIG, config), (SOURCE, source)]);
    editor.open(CONFIG);
    editor
}

fn wait_for_index(editor: &mut Editor) {
    editor.wait_until(|editor| editor.told("$/progress").iter().any(|progress| progress["value"]["kind"] == "end"));
    editor.catch_up();
}

fn wait_for_rules(editor: &mut Editor, rules: &[&str]) {
    editor.wait_until(|editor| each(&editor.shown(CONFIG), "code") == rules);
}

#[test]
fn a_warning_that_the_code_disproves_is_never_shown() {
    for (config, source) in [(UNBOUND, READER), (SLOW_YAML, SMALL_BATCH_LISTENER)] {
        let mut editor = module(config, source);
        wait_for_index(&mut editor);
        let shown: Vec<_> = editor.publications(CONFIG).iter().map(|params| &params["diagnostics"]).collect();
        assert_eq!(shown, [&json!([])]);
    }
}

#[test]
fn the_first_diagnostics_do_not_wait_for_the_index() {
    let mut editor = module(&format!("{UNBOUND}spring.kafka.consumer.max-poll-records: many\n"), "class Tuning {}");
    wait_for_index(&mut editor);
    let shown: Vec<_> = editor.publications(CONFIG).iter().map(|params| each(&params["diagnostics"], "code")).collect();
    assert_eq!(shown, [vec!["invalid-value"], vec!["ignored-key", "invalid-value"]]);
    assert_eq!(editor.told("$/progress")[0]["token"], editor.told("window/workDoneProgress/create")[0]["token"]);
}

#[test]
fn another_module_s_code_can_disprove_a_warning_too() {
    let config = format!("app/{CONFIG}");
    let text = format!("{SLOW_YAML}      max-poll-interval-ms: 1200000\n").replace("1.2s", "1.2s ceiling=off");
    let mut editor =
        Editor::new(&[("pom.xml", POM), ("app/pom.xml", POM), (&config, &text), (&format!("lib/{SOURCE}"), READER)]);
    editor.open(&config);
    wait_for_index(&mut editor);
    assert_eq!(editor.publications(&config).len(), 1);
    assert_eq!(editor.rules(&config), NONE);
}

#[test]
fn sources_are_read_again_as_they_change() {
    let mut editor = module(UNBOUND, "class Tuning {}");
    wait_for_rules(&mut editor, &["ignored-key"]);
    editor.save_elsewhere(SOURCE, Some(READER));
    wait_for_rules(&mut editor, &[]);
    editor.save_elsewhere("src/main/java", None);
    wait_for_rules(&mut editor, &["ignored-key"]);
    editor.save_elsewhere("src/main/java/shop/Tuning.java", Some(READER));
    wait_for_rules(&mut editor, &[]);
    assert_eq!(editor.publications(CONFIG).len(), 5);
}

#[test]
fn with_a_client_that_watches_no_files_a_save_reads_them_again() {
    let mut editor = Editor::with(&[("pom.xml", POM), (CONFIG, UNBOUND)], json!({"capabilities": {}}));
    editor.open(CONFIG);
    assert_eq!(editor.rules(CONFIG), ["ignored-key"]);
    editor.project.write(SOURCE, READER);
    editor.notify("textDocument/didSave", json!({"textDocument": {"uri": editor.uri(CONFIG)}}));
    wait_for_rules(&mut editor, &[]);
}
