//! What the client can do, and what we tell it that we can.

use serde_json::json;
use tower_lsp_server::ls_types::*;

use crate::workspace::Columns;

#[derive(Clone, Copy)]
pub struct ClientCan {
    pub columns: Columns,
    pub watch_files: bool,
    pub refresh_hints: bool,
    pub show_progress: bool,
    pub take_versioned_edits: bool,
    pub show_disabled_actions: bool,
}

impl ClientCan {
    pub fn new(client: &ClientCapabilities) -> ClientCan {
        let encodings = client.general.iter().flat_map(|general| general.position_encodings.iter().flatten());
        let takes_utf8 = encodings.into_iter().any(|encoding| *encoding == PositionEncodingKind::UTF8);
        let workspace = |flag: fn(&WorkspaceClientCapabilities) -> Option<bool>| {
            client.workspace.as_ref().and_then(flag) == Some(true)
        };
        let code_action = client.text_document.as_ref().and_then(|document| document.code_action.as_ref());
        ClientCan {
            columns: if takes_utf8 { Columns::Bytes } else { Columns::Utf16 },
            watch_files: workspace(|workspace| workspace.did_change_watched_files?.dynamic_registration),
            refresh_hints: workspace(|workspace| workspace.inlay_hint.as_ref()?.refresh_support),
            take_versioned_edits: workspace(|workspace| workspace.workspace_edit.as_ref()?.document_changes),
            show_progress: client.window.as_ref().and_then(|window| window.work_done_progress) == Some(true),
            show_disabled_actions: code_action.and_then(|action| action.disabled_support) == Some(true),
        }
    }
}

pub fn server(columns: Columns) -> ServerCapabilities {
    let any_file = Some(FileOperationRegistrationOptions {
        filters: vec![FileOperationFilter {
            scheme: Some("file".to_owned()),
            pattern: FileOperationPattern { glob: "**/*".to_owned(), ..Default::default() },
        }],
    });
    ServerCapabilities {
        position_encoding: Some(if columns == Columns::Bytes {
            PositionEncodingKind::UTF8
        } else {
            PositionEncodingKind::UTF16
        }),
        text_document_sync: Some(TextDocumentSyncCapability::Options(TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(TextDocumentSyncSaveOptions::Supported(true)),
            ..Default::default()
        })),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec![".".to_owned(), "=".to_owned()]),
            ..Default::default()
        }),
        code_action_provider: Some(CodeActionProviderCapability::Options(CodeActionOptions {
            code_action_kinds: Some(vec![CodeActionKind::QUICKFIX, CodeActionKind::SOURCE_FIX_ALL]),
            ..Default::default()
        })),
        inlay_hint_provider: Some(OneOf::Left(true)),
        definition_provider: Some(OneOf::Left(true)),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                supported: Some(true),
                change_notifications: Some(OneOf::Left(true)),
            }),
            file_operations: Some(WorkspaceFileOperationsServerCapabilities {
                did_rename: any_file.clone(),
                did_delete: any_file,
                ..Default::default()
            }),
        }),
        ..Default::default()
    }
}

pub fn file_watchers() -> Registration {
    Registration {
        id: "watched-files".to_owned(),
        method: "workspace/didChangeWatchedFiles".to_owned(),
        register_options: Some(json!({"watchers": [
            {"globPattern": "**/*.{properties,config,yml,yaml,java,kt,groovy,scala,gradle,kts,toml}"},
            {"globPattern": "**/{resources,WEB-INF}/**/*.xml"},
            {"globPattern": "**/{pom.xml,.kafka-config-lsp.yml}"},
            // A folder that comes or goes is reported under its own name alone.
            {"globPattern": "**/*", "kind": WatchKind::Create | WatchKind::Delete},
        ]})),
    }
}
