//! A client's mistakes and its sudden end never hang the server or leave it behind.

use serde_json::{Value, json};

use crate::editor::*;
use crate::support::*;
use crate::wire::frame;

const FILE: &str = "consumer.properties";

fn opened() -> Editor {
    let mut editor = Editor::new(&[(FILE, SLOW)]);
    editor.open(FILE);
    editor
}

#[test]
fn edits_and_questions_out_of_range_are_brought_in() {
    let mut editor = opened();
    editor.edit(FILE, range(999, 5, 9), "# 😀");
    editor.edit(FILE, range(3, 3, 3), "x");
    editor.edit(FILE, range(2, u32::MAX, 17), "900");
    assert_mentions(&editor.diagnostics(FILE), "900 records");
    for feature in ["hover", "definition", "completion"] {
        editor.ask(feature, FILE, at(u32::MAX, u32::MAX));
    }
    assert_eq!(editor.ask("inlayHint", FILE, range(999, 0, 0)), json!([]));
}

#[test]
fn an_unknown_document_has_no_answers() {
    let mut editor = opened();
    editor.edit("other.yml", range(0, 0, 0), SLOW_YAML);
    editor.close("other.yml");
    for (feature, place) in [("hover", at(0, 0)), ("completion", at(0, 0)), ("codeAction", range(0, 0, 1))] {
        assert_eq!(editor.ask(feature, "other.yml", place), Value::Null);
    }
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
}

#[test]
fn a_cancelled_request_is_answered_once() {
    let mut editor = opened();
    let cancel = frame(notification("$/cancelRequest", json!({"id": "late"})));
    let params = json!({"textDocument": {"uri": editor.uri(FILE)}, "position": at(2, 3)});
    let hover = frame(json!({"jsonrpc": "2.0", "id": "late", "method": "textDocument/hover", "params": params}));
    editor.server.write(&format!("{cancel}{hover}{cancel}{cancel}"));
    assert_eq!(editor.response()["id"], "late");
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
}

#[test]
fn a_bad_message_gets_an_error_and_the_session_goes_on() {
    let mut editor = opened();
    for (body, code) in
        [("{", -32700), ("", -32700), (&"[".repeat(100_000), -32700), ("[]", -32600), ("{\"method\": 7}", -32600)]
    {
        editor.server.write(&frame(body));
        assert_eq!(editor.response()["error"]["code"], code);
    }
    assert_eq!(editor.call("no/such/method", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.call("textDocument/hover", json!({"position": 1}))["error"]["code"], -32602);
    editor.notify("textDocument/didChange", json!({}));
    editor.notify("$/unknown", json!({}));
    editor.server.write(&frame(json!({"jsonrpc": "2.0", "id": 999, "result": null})));
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
}

#[test]
fn a_frame_may_come_in_pieces_and_with_other_headers() {
    let mut editor = opened();
    let close = frame(notification("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(FILE)}})));
    let message = "Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n".to_owned() + &close;
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
    message.chars().for_each(|piece| editor.server.write(&piece.to_string()));
    assert_eq!(editor.rules(FILE), NONE);
}

#[test]
fn a_broken_frame_ends_the_server_with_the_cause() {
    for (input, cause) in [
        ("Content-Length: many\r\n\r\n", "not a number"),
        ("Content-Type: text\r\n\r\n{}", "no Content-Length"),
        ("{\"jsonrpc\": \"2.0\"}\n", "does not start with headers"),
        ("Content-Length: 99999999999\r\n\r\n", "limit of 64 MiB"),
        (&format!("Padding: {}", "x".repeat(5000)), "limit of 4096 bytes"),
    ] {
        let mut editor = opened();
        editor.server.write(input);
        let (status, log) = editor.server.ending();
        assert!(status == 2 && log.contains(cause), "{status}: {log}");
    }
}

#[test]
fn the_end_of_the_input_ends_the_server() {
    for (last_words, status) in [("", 1), ("Content-Length: 10\r\n\r\n{", 2)] {
        let mut editor = opened();
        editor.server.write(last_words);
        editor.server.process.stdin.take();
        assert_eq!(editor.server.ending().0, status);
    }
}

#[test]
fn a_closed_output_ends_the_server() {
    let mut editor = Editor::uninitialized(&[]);
    editor.server.process.stdout.take();
    editor.server.write(&frame("{"));
    assert_eq!(editor.server.ending(), (1, String::new()));
}

/// Both pipes stay open, as when a child of the editor has inherited them.
#[cfg(unix)]
#[test]
fn the_editor_s_death_ends_the_server() {
    use std::process::{Command, Stdio};

    let mut parent = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let mut editor = Editor::with(&[], json!({"processId": parent.id()}));
    editor.catch_up();
    parent.wait().unwrap();
    assert_eq!(editor.server.ending(), (1, String::new()));
}

#[test]
fn a_buffer_over_the_limit_says_so_until_it_shrinks() {
    let mut editor = opened();
    editor.edit(FILE, range(3, 0, 0), &"#".repeat(16 << 20));
    assert_eq!(
        each(&editor.diagnostics(FILE), "message"),
        ["Not checked: this file is over the limit of 16 MiB for one file."]
    );
    editor.edit(FILE, range(3, 0, u32::MAX), "");
    assert_eq!(editor.rules(FILE), [EXCEEDED]);
}

#[test]
fn a_sibling_that_cannot_be_read_is_marked_and_the_rest_is_checked() {
    let mut editor = Editor::new(&[("application.yml", SLOW_YAML), ("application-prod.yml", "\0")]);
    editor.open("application.yml");
    assert_eq!(editor.rules("application.yml"), [EXCEEDED]);
    assert_mentions(&editor.diagnostics("application-prod.yml"), "NUL bytes");
}
