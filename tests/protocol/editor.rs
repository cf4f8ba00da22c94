//! The client's side of a session. Files go by their names in the project, other documents by their URIs.

use std::collections::HashMap;

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use crate::support::Project;
use crate::wire::{Server, frame};

pub struct Editor {
    pub server: Server,
    pub project: Project,
    /// The answer to `initialize`.
    pub greeting: Value,
    /// Every request and notification from the server, in order.
    pub heard: Vec<Value>,
    versions: HashMap<String, u64>,
    last_id: u64,
}

pub fn at(line: u32, character: u32) -> Value {
    json!({"line": line, "character": character})
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": at(line, start), "end": at(line, end)})
}

pub fn notification(method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "method": method, "params": params})
}

/// One member of each item of a list.
pub fn each<'a>(list: &'a Value, member: &str) -> Vec<&'a str> {
    list.as_array().into_iter().flatten().map(|item| item[member].as_str().unwrap_or_default()).collect()
}

impl Editor {
    /// One that can do all that VS Code can.
    pub fn new(files: &[(&str, &str)]) -> Editor {
        Editor::with(files, json!({}))
    }

    /// The members of `params` replace those of the usual `initialize`.
    pub fn with(files: &[(&str, &str)], params: Value) -> Editor {
        let mut editor = Editor::uninitialized(files);
        let mut usual = json!({
            "workspaceFolders": [editor.folder("")],
            "capabilities": {
                "window": {"workDoneProgress": true},
                "workspace": {
                    "didChangeWatchedFiles": {"dynamicRegistration": true},
                    "inlayHint": {"refreshSupport": true},
                    "workspaceEdit": {"documentChanges": true},
                },
            },
        });
        usual.as_object_mut().unwrap().extend(params.as_object().unwrap().clone());
        editor.greeting = editor.request("initialize", usual);
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn uninitialized(files: &[(&str, &str)]) -> Editor {
        let project = Project::new(files);
        let server = Server::start(&project);
        Editor { server, project, greeting: Value::Null, heard: Vec::new(), versions: HashMap::new(), last_id: 0 }
    }

    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            name.to_owned()
        } else {
            Uri::from_file_path(self.project.path(name)).unwrap().as_str().to_owned()
        }
    }

    pub fn folder(&self, name: &str) -> Value {
        json!({"uri": self.uri(name), "name": name})
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.server.write(&frame(notification(method, params)));
    }

    /// The whole response.
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.server.write(&frame(json!({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})));
        let response = self.response();
        assert_eq!(response["id"], self.last_id);
        response
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.call(method, params);
        assert_eq!(response["error"], Value::Null);
        response["result"].take()
    }

    pub fn response(&mut self) -> Value {
        std::iter::repeat_with(|| self.receive()).find(|message| message["method"].is_null()).unwrap()
    }

    pub fn wait_until(&mut self, is_done: impl Fn(&Editor) -> bool) {
        while !is_done(self) {
            self.receive();
        }
    }

    /// The server answers no request before it has published all that it knows, so this needs no clock.
    pub fn catch_up(&mut self) {
        self.ask("hover", "untitled:nothing", at(0, 0));
    }

    pub fn open(&mut self, name: &str) {
        self.open_as(name, "plaintext", &self.project.read(name));
    }

    pub fn open_as(&mut self, name: &str, language: &str, text: &str) {
        self.versions.insert(name.to_owned(), 1);
        let document = json!({"uri": self.uri(name), "languageId": language, "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn close(&mut self, name: &str) {
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// A null `range` stands for the whole text.
    pub fn edit(&mut self, name: &str, range: Value, text: &str) {
        self.change(name, json!([{"range": range, "text": text}]));
    }

    pub fn change(&mut self, name: &str, changes: Value) {
        let version = *self.versions.entry(name.to_owned()).and_modify(|version| *version += 1).or_default();
        let document = json!({"uri": self.uri(name), "version": version});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": changes}));
    }

    /// Applies the edits that a code action makes to one open file.
    pub fn apply(&mut self, name: &str, action: &Value) {
        let change = &action["edit"]["documentChanges"][0];
        assert_eq!(change["textDocument"], json!({"uri": self.uri(name), "version": self.versions[name]}));
        let edits = change["edits"].as_array().unwrap().iter().rev();
        self.change(name, edits.map(|edit| json!({"range": edit["range"], "text": edit["newText"]})).collect());
    }

    /// Changes a file on disk, or with None removes it, and tells the server as a file watcher would.
    pub fn save_elsewhere(&mut self, name: &str, text: Option<&str>) {
        let path = self.project.path(name);
        let kind = if text.is_none() { 3 } else { 1 + u8::from(path.exists()) };
        match text {
            Some(text) => self.project.write(name, text),
            None if path.is_dir() => std::fs::remove_dir_all(path).unwrap(),
            None => std::fs::remove_file(path).unwrap(),
        }
        self.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": self.uri(name), "type": kind}]}));
    }

    /// `feature` is a method under `textDocument/`, and `place` a position or a range.
    pub fn ask(&mut self, feature: &str, name: &str, place: Value) -> Value {
        let mut params =
            json!({"textDocument": {"uri": self.uri(name)}, "context": {"diagnostics": [], "triggerKind": 1}});
        let member = if place["start"].is_null() { "position" } else { "range" };
        params[member] = place;
        self.request(&format!("textDocument/{feature}"), params)
    }

    /// The parameters of each message of this kind so far.
    pub fn told(&self, method: &str) -> Vec<&Value> {
        self.heard.iter().filter(|message| message["method"] == method).map(|message| &message["params"]).collect()
    }

    pub fn publications(&self, name: &str) -> Vec<&Value> {
        let uri = self.uri(name);
        self.told("textDocument/publishDiagnostics").into_iter().filter(|params| params["uri"] == uri).collect()
    }

    /// The diagnostics that have arrived last.
    pub fn shown(&self, name: &str) -> Value {
        self.publications(name).last().map_or(json!([]), |params| params["diagnostics"].clone())
    }

    pub fn diagnostics(&mut self, name: &str) -> Value {
        self.catch_up();
        self.shown(name)
    }

    pub fn rules(&mut self, name: &str) -> Vec<String> {
        each(&self.diagnostics(name), "code").into_iter().map(str::to_owned).collect()
    }

    /// Keeps and grants whatever the server sends of its own accord.
    fn receive(&mut self) -> Value {
        let message = self.server.read();
        if !message["method"].is_null() {
            if !message["id"].is_null() {
                self.server.write(&frame(json!({"jsonrpc": "2.0", "id": message["id"], "result": null})));
            }
            self.heard.push(message.clone());
        }
        message
    }
}

#[track_caller]
pub fn assert_mentions(value: &Value, text: &str) {
    assert!(value.to_string().contains(text), "no {text:?} in {value:#}");
}
