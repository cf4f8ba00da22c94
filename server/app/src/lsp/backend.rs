//! The protocol's methods. None awaits before it has changed the state, so changes keep their order.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use serde_json::Value;
use tokio::sync::mpsc::Sender;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::capabilities::{self, ClientCan};
use super::features::{self, Subject};
use super::indexer::{self, Scan};
use super::state::State;
use super::{Event, actions, convert, diagnostics, options, transport};
use crate::pages::Page;
use crate::panics;

#[derive(Clone)]
pub struct Backend {
    client: Client,
    state: Arc<Mutex<State>>,
    events: Sender<Event>,
}

impl Backend {
    pub fn new(client: Client, events: Sender<Event>) -> Backend {
        Backend { client, state: Arc::new(Mutex::new(State::new())), events }
    }

    pub fn was_shut_down(&self) -> bool {
        self.with(|state| state.was_shut_down).unwrap_or(false)
    }

    /// Tells the client all that has changed. Slower work starts only once that is sent.
    pub async fn settle(&self) {
        let news = self.with(|state| (!state.was_shut_down).then(|| diagnostics::news(state)));
        let Ok(Some(news)) = news else { return };
        if news.hints_are_stale && self.client_can().refresh_hints {
            let client = self.client.clone();
            tokio::spawn(async move { client.inlay_hint_refresh().await });
        }
        for PublishDiagnosticsParams { uri, diagnostics, version } in news.diagnostics {
            self.client.publish_diagnostics(uri, diagnostics, version).await;
        }
        // Lets the task that writes them run.
        tokio::task::yield_now().await;
        self.update(|state| news.rules.into_iter().for_each(|rule| state.pages.write(Page::Rule(rule))));
        self.with(|state| state.indexer.start_scans())
            .into_iter()
            .flatten()
            .for_each(|scan| self.run_in_background(scan));
    }

    fn run_in_background(&self, scan: Scan) {
        let shows_progress = scan.is_first() && self.client_can().show_progress;
        let progress = shows_progress.then(|| indexer::show_progress(self.client.clone()));
        let backend = self.clone();
        thread::spawn(move || {
            scan.run(progress.as_ref(), |sources| {
                backend.update(|state| state.finish_scan(&scan.root, sources));
                let _ = backend.events.blocking_send(Event::Woken);
            });
        });
    }

    /// A panic fails this one message and leaves the server working.
    fn with<T>(&self, work: impl FnOnce(&mut State) -> T) -> Result<T> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        panics::catch(|| work(&mut state))
            .ok_or_else(|| Error { message: panics::MESSAGE.into(), ..Error::internal_error() })
    }

    /// For a notification, which has no answer to fail. A panic is in the log.
    fn update(&self, work: impl FnOnce(&mut State)) {
        let _ = self.with(work);
    }

    /// None for a document that is not open, or has nothing to do with Kafka.
    fn ask<T>(&self, document: &TextDocumentIdentifier, question: impl FnOnce(&Subject) -> T) -> Result<Option<T>> {
        self.with_buffer(document, |state, path| Subject::at(state, path).map(|subject| question(&subject)))
    }

    fn with_buffer<T>(
        &self,
        document: &TextDocumentIdentifier,
        work: impl FnOnce(&State, &Path) -> Option<T>,
    ) -> Result<Option<T>> {
        self.with(|state| {
            let path = state.path_of(&document.uri)?.to_owned();
            state.catch_up_unwatched(&path);
            work(state, &path)
        })
    }

    fn client_can(&self) -> ClientCan {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).client
    }

    async fn configure(&self, options: &Value) {
        for mistake in self.with(|state| state.configure(options)).unwrap_or_default() {
            self.client.show_message(MessageType::WARNING, mistake).await;
        }
    }

    fn files_changed(&self, uris: impl Iterator<Item = Uri>) {
        let paths: Vec<PathBuf> = uris.filter_map(|uri| convert::path(&uri)).collect();
        self.update(|state| state.files_changed(&paths));
    }
}

fn folder_paths(folders: Vec<WorkspaceFolder>) -> Vec<PathBuf> {
    folders.iter().filter_map(|folder| convert::path(&folder.uri)).collect()
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let client = ClientCan::new(&params.capabilities);
        #[expect(deprecated, reason = "a client without workspace folders sends only this")]
        let root = params.root_uri.as_ref().and_then(convert::path);
        self.with(|state| {
            state.client = client;
            state.workspace.folders = params.workspace_folders.map_or_else(|| Vec::from_iter(root), folder_paths);
        })?;
        if let Some(process_id) = params.process_id {
            transport::watch_editor(process_id);
        }
        self.configure(&params.initialization_options.unwrap_or_default()).await;
        Ok(InitializeResult {
            capabilities: capabilities::server(client.columns),
            server_info: Some(ServerInfo { name: crate::NAME.to_owned(), version: Some(crate::VERSION.to_owned()) }),
            ..Default::default()
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        if self.client_can().watch_files {
            let backend = self.clone();
            tokio::spawn(async move {
                if backend.client.register_capability(vec![capabilities::file_watchers()]).await.is_err() {
                    backend.update(|state| state.client.watch_files = false);
                }
            });
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.with(|state| state.was_shut_down = true)
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.update(|state| state.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.update(|state| state.change(params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.update(|state| state.save(&params.text_document.uri));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.update(|state| state.close(&params.text_document.uri));
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if let Some(options) = params.settings.get(options::SECTION) {
            self.configure(options).await;
        }
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.files_changed(params.changes.into_iter().map(|change| change.uri));
    }

    async fn did_rename_files(&self, params: RenameFilesParams) {
        self.files_changed(
            params.files.iter().flat_map(|file| [&file.old_uri, &file.new_uri]).filter_map(|uri| uri.parse().ok()),
        );
    }

    async fn did_delete_files(&self, params: DeleteFilesParams) {
        self.files_changed(params.files.iter().filter_map(|file| file.uri.parse().ok()));
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        self.update(|state| {
            state.change_folders(folder_paths(params.event.added), &folder_paths(params.event.removed))
        });
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let at = params.text_document_position_params;
        let Some((markdown, range)) = self.ask(&at.text_document, |subject| subject.hover(at.position))?.flatten()
        else {
            return Ok(None);
        };
        self.update(|state| state.pages.write_guide_if_linked(&markdown));
        Ok(Some(Hover { contents: HoverContents::Markup(convert::markdown(markdown)), range: Some(range) }))
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let at = params.text_document_position;
        self.with_buffer(&at.text_document, |state, path| {
            features::completions(state, path, at.position).map(Into::into)
        })
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let at = params.text_document_position_params;
        self.ask(&at.text_document, |subject| subject.definition(at.position).into())
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.ask(&params.text_document, |subject| {
            actions::code_actions(subject, params.range, params.context.only.as_deref())
        })
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let answer = self.ask(&params.text_document, |subject| (subject.hints(params.range), subject.hint_labels()))?;
        let (hints, labels) = answer.unzip();
        self.update(|state| state.note_hints_given(&params.text_document.uri, labels.unwrap_or_default()));
        Ok(hints)
    }
}

#[cfg(test)]
mod tests {
    use tower_lsp_server::LspService;
    use tower_lsp_server::jsonrpc::ErrorCode;

    use super::*;

    #[test]
    fn a_panic_fails_one_request_and_no_other() {
        let (events, _) = tokio::sync::mpsc::channel(1);
        let (service, _) = LspService::new(|client| Backend::new(client, events));
        let failed: Result<()> = service.inner().with(|_| panic!("a bug"));
        assert_eq!(failed.unwrap_err().code, ErrorCode::InternalError);
        assert_eq!(service.inner().with(|state| state.buffers.len()), Ok(0));
    }
}
