//! The language server.
//!
//! Messages are handled one at a time, in order. Handlers only change [`state::State`] or read from it; diagnostics
//! are worked out when no message is waiting, so a burst of edits costs one analysis and no timer.

mod actions;
mod backend;
mod buffers;
mod capabilities;
mod convert;
mod diagnostics;
mod features;
mod indexer;
mod options;
mod state;
mod transport;

use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use futures::{SinkExt, StreamExt};
use tokio::sync::mpsc;
use tower::ServiceExt;
use tower_lsp_server::LspService;
use tower_lsp_server::jsonrpc::{Id, Response};

use backend::Backend;
use transport::Message;

/// How far reading may run ahead of handling.
const QUEUED_EVENTS: usize = 1024;

enum Event {
    /// The body of a message from the client.
    Frame(Vec<u8>),
    /// Background work has changed the state.
    Woken,
    /// The client has gone, or has stopped making sense.
    Ended(Result<()>),
}

/// Succeeds only if the client asked for a shutdown first, as the protocol says.
pub fn serve(editor_process: Option<u32>) -> Result<ExitCode> {
    editor_process.into_iter().for_each(transport::watch_editor);
    let runtime = tokio::runtime::Builder::new_current_thread().build().context("cannot start the server")?;
    let was_shut_down = runtime.block_on(main_loop())?;
    Ok(if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

async fn main_loop() -> Result<bool> {
    let (sender, mut events) = mpsc::channel(QUEUED_EVENTS);
    transport::read_in_background(sender.clone());
    let (mut service, socket) = LspService::new(|client| Backend::new(client, sender.clone()));
    let backend = service.inner().clone();
    let (mut outgoing, mut answers) = socket.split();
    tokio::spawn(async move {
        while let Some(message) = outgoing.next().await {
            if transport::write(&message).is_err() {
                let _ = sender.send(Event::Ended(Ok(()))).await;
            }
        }
    });

    loop {
        if events.is_empty() {
            backend.settle().await;
        }
        let frame = match events.recv().await.unwrap_or(Event::Ended(Ok(()))) {
            Event::Frame(frame) => frame,
            Event::Woken => continue,
            Event::Ended(Err(error)) => bail!(error),
            Event::Ended(Ok(())) => break,
        };
        let response = match transport::decode(&frame) {
            Ok(Message::Request(request)) if request.method() == "exit" => break,
            Ok(Message::Request(request)) => {
                // So that no answer is ahead of the diagnostics that it goes with.
                if request.id().is_some() {
                    backend.settle().await;
                }
                (&mut service).oneshot(request).await?
            }
            Ok(Message::Response(response)) => answers.send(response).await.map(|()| None)?,
            Err(error) => Some(Response::from_error(Id::Null, error)),
        };
        if response.is_some_and(|response| transport::write(&response).is_err()) {
            break;
        }
    }
    Ok(backend.was_shut_down())
}
