//! From `initialize` to `exit`.

use serde_json::{Value, json};

use crate::editor::*;
use crate::support::*;

#[test]
fn the_server_names_itself_and_syncs_incrementally() {
    let mut editor = Editor::new(&[]);
    assert_eq!(editor.greeting["serverInfo"]["name"], "kafka-config-lsp");
    assert_eq!(editor.greeting["capabilities"]["textDocumentSync"]["change"], 2);
    editor.wait_until(|editor| !editor.told("client/registerCapability").is_empty());
    assert_mentions(editor.told("client/registerCapability")[0], "pom.xml");
}

#[test]
fn exit_succeeds_only_after_shutdown() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut editor = Editor::new(&[]);
        if shuts_down {
            assert_eq!(editor.request("shutdown", Value::Null), Value::Null);
        }
        editor.notify("exit", Value::Null);
        assert_eq!(editor.server.ending(), (status, String::new()));
    }
}

#[test]
fn requests_out_of_turn_are_refused() {
    let mut editor = Editor::uninitialized(&[]);
    let hover = json!({"textDocument": {"uri": "untitled:a"}, "position": at(0, 0)});
    editor.open_as("untitled:a", "properties", SLOW);
    assert_eq!(editor.call("textDocument/hover", hover.clone())["error"]["code"], -32002);
    editor.request("initialize", json!({"capabilities": {}}));
    assert_eq!(editor.call("initialize", json!({"capabilities": {}}))["error"]["code"], -32600);
    editor.request("shutdown", Value::Null);
    assert_eq!(editor.call("textDocument/hover", hover)["error"]["code"], -32600);
    assert_eq!(editor.heard, [] as [Value; 0]);
}

#[test]
fn a_client_that_can_do_nothing_is_asked_nothing() {
    let mut editor = Editor::with(&[("a.properties", SLOW)], json!({"capabilities": {}, "workspaceFolders": null}));
    editor.open("a.properties");
    let actions = editor.ask("codeAction", "a.properties", range(2, 0, 0));
    let edits = &actions[0]["edit"]["changes"][editor.uri("a.properties")];
    assert_eq!(*edits, json!([{"range": range(2, 17, 20), "newText": "125"}]));
    assert!(editor.heard.iter().all(|message| message["id"].is_null()));
}
