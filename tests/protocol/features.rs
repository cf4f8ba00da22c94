//! Diagnostics, hover, fixes, hints, completion and go to definition.

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use crate::editor::*;
use crate::support::*;

fn opened(name: &str, text: &str) -> Editor {
    let mut editor = Editor::new(&[(name, text)]);
    editor.open(name);
    editor
}

fn page_at(link: &str) -> String {
    std::fs::read_to_string(link.parse::<Uri>().unwrap().to_file_path().unwrap()).unwrap()
}

#[test]
fn warning_hover_fix_and_all_clear() {
    for (name, text, value) in
        [("consumer.properties", SLOW, range(2, 17, 20)), ("application.yml", SLOW_YAML, range(4, 24, 27))]
    {
        let mut editor = opened(name, text);
        let diagnostic = editor.diagnostics(name)[0].take();
        assert_eq!(
            (&diagnostic["code"], &diagnostic["severity"], &diagnostic["range"]),
            (&json!(EXCEEDED), &json!(1), &value)
        );
        assert_mentions(&diagnostic["relatedInformation"], &editor.uri(name));
        assert_mentions(&editor.ask("hover", name, value["start"].clone()), "600 s");

        let actions = editor.ask("codeAction", name, value);
        assert_eq!((&actions[0]["isPreferred"], &actions[0]["diagnostics"]), (&json!(true), &json!([diagnostic])));
        assert_mentions(&actions[0]["title"], "125");
        editor.apply(name, &actions[0]);
        assert_eq!(editor.rules(name), NONE);
    }
}

#[test]
fn every_action_on_a_finding_ends_it() {
    let actions = opened("a.properties", SLOW).ask("codeAction", "a.properties", range(2, 0, 0));
    assert!(each(&actions, "title").len() >= 3, "two fixes and a suppression, not {actions:#}");
    for index in 0..each(&actions, "title").len() {
        let mut editor = opened("a.properties", SLOW);
        let action = editor.ask("codeAction", "a.properties", range(2, 0, 0))[index].take();
        editor.apply("a.properties", &action);
        assert_eq!(editor.rules("a.properties"), NONE, "{}", action["title"]);
    }
}

#[test]
fn fix_all_makes_only_the_safe_fixes() {
    let mut editor = opened("a.properties", &format!("{SLOW}max.poll.interval.ms=5m\n"));
    assert_eq!(editor.rules("a.properties"), ["invalid-value"]);
    let context = json!({"diagnostics": [], "only": ["source.fixAll"]});
    let params =
        json!({"textDocument": {"uri": editor.uri("a.properties")}, "range": range(0, 0, 0), "context": context});
    let actions = editor.request("textDocument/codeAction", params);
    assert_eq!(each(&actions, "kind"), ["source.fixAll"]);
    editor.apply("a.properties", &actions[0]);
    assert_eq!(editor.rules("a.properties"), [EXCEEDED]);
}

#[test]
fn links_lead_to_pages_that_exist() {
    let mut editor = opened("a.properties", SLOW);
    let diagnostics = editor.diagnostics("a.properties");
    assert!(page_at(diagnostics[0]["codeDescription"]["href"].as_str().unwrap()).contains(EXCEEDED));
    let hover = editor.ask("hover", "a.properties", at(2, 3));
    let mut words = hover["contents"]["value"].as_str().unwrap().split(['(', ')', '<', '>']);
    assert_eq!(
        page_at(words.find(|word| word.starts_with("file:")).unwrap()),
        include_str!("../../docs/slow-consumers.md")
    );
}

#[test]
fn the_hint_gives_the_share_in_use_or_the_time_for_each_record() {
    let everything = json!({"start": at(0, 0), "end": at(99, 0)});
    let hints = opened("a.properties", SLOW).ask("inlayHint", "a.properties", everything.clone());
    assert_eq!(hints[0]["position"], at(2, 20));
    assert_mentions(&hints[0]["label"], "%");

    let mut editor = opened("a.properties", UNDECLARED);
    assert_mentions(&editor.ask("inlayHint", "a.properties", everything), "600 ms");
    assert_eq!(editor.ask("inlayHint", "a.properties", range(0, 0, 3)), json!([]));
    assert_mentions(&editor.ask("codeAction", "a.properties", range(1, 3, 3)), "kafka-config: p99=");
}

#[test]
fn our_own_comment_has_hover_and_completion() {
    let mut editor = opened("a.properties", &SLOW.replace("1.2s", "1.2s safe"));
    assert_mentions(&editor.ask("hover", "a.properties", at(0, 17)), "worst known incident");
    assert_mentions(&editor.ask("completion", "a.properties", at(0, 29)), "safety-factor");
}

#[test]
fn completion_replaces_what_is_typed() {
    let mut editor = opened("a.properties", "group.id=a\nmax.poll.\nauto.offset.reset=\n");
    let keys = editor.ask("completion", "a.properties", at(1, 9));
    let records = keys.as_array().unwrap().iter().find(|item| item["label"] == "max.poll.records").unwrap();
    assert_eq!(records["textEdit"]["range"], range(1, 0, 9));
    assert!(each(&editor.ask("completion", "a.properties", at(2, 18)), "label").contains(&"earliest"));
}

#[test]
fn completion_works_before_a_file_mentions_kafka() {
    for (name, text, place, expected) in [
        ("application.yml", "", at(0, 0), "spring"),
        ("application.yml", "server:\n  port: 80\nspring:\n  k", at(3, 3), "kafka"),
        ("application.properties", "server.port=80\nspring.", at(1, 7), "spring.kafka."),
        ("consumer.properties", "", at(0, 0), "bootstrap.servers"),
    ] {
        assert_mentions(&opened(name, text).ask("completion", name, place), expected);
    }
    for name in ["pipeline.yml", "messages.properties"] {
        assert_eq!(each(&opened(name, "").ask("completion", name, at(0, 0)), "label"), NONE, "{name}");
    }
}

#[test]
fn definition_goes_to_the_value_that_wins() {
    let mut editor = opened("application.yml", "spring.kafka.consumer:\n  max-poll-records: 10\n  group-id: ${team}\n");
    editor.save_elsewhere("application.properties", Some("team=billing\nspring.kafka.consumer.max-poll-records=20\n"));
    for (place, line) in [(at(1, 5), 1), (at(2, 16), 0)] {
        let target: Value = editor.ask("definition", "application.yml", place)[0].take();
        assert_eq!(
            (&target["uri"], &target["range"]["start"]["line"]),
            (&json!(editor.uri("application.properties")), &json!(line))
        );
    }
}

#[test]
fn no_message_holds_a_secret() {
    let mut editor =
        opened("a.properties", "max.poll.records=5\nssl.key.password=hunter2\nssl.key.password=hunter2b\n");
    let hover = editor.ask("hover", "a.properties", at(2, 3));
    assert_mentions(&hover, "ssl.key.password");
    assert!(!json!([hover, editor.heard]).to_string().contains("hunter2"));
}
