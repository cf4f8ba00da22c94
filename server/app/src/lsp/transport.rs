//! Messages on standard input and output.
//!
//! tower-lsp-server's own transport has no limit on a message's size, stops reading after one bad message, and does
//! not tell when its input is idle or its output closed.

use std::io::{self, BufRead, Read, Write};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::Value;
use tokio::sync::mpsc::Sender;
use tower_lsp_server::jsonrpc::{Error, Request, Response};

use super::Event;

const MAX_MESSAGE_MIB: usize = 64;
const MAX_HEADER_BYTES: u64 = 4096;

pub enum Message {
    Request(Request),
    Response(Response),
}

pub fn read_in_background(events: Sender<Event>) {
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        let ending = loop {
            match read_frame(&mut input) {
                Ok(Some(frame)) => drop(events.blocking_send(Event::Frame(frame))),
                ending => break ending.map(drop),
            }
        };
        let _ = events.blocking_send(Event::Ended(ending.context("cannot read the client's message")));
    });
}

/// None at the end of the input.
fn read_frame(input: &mut impl BufRead) -> Result<Option<Vec<u8>>> {
    if input.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let length = read_content_length(input)?;
    ensure!(length <= MAX_MESSAGE_MIB << 20, "it is over the limit of {MAX_MESSAGE_MIB} MiB");
    let mut body = vec![0; length];
    input.read_exact(&mut body).context("it is cut short")?;
    Ok(Some(body))
}

fn read_content_length(input: &mut impl BufRead) -> Result<usize> {
    let mut length = None;
    for line in input.take(MAX_HEADER_BYTES).lines() {
        let line = line.context("its header is not text")?;
        if line.is_empty() {
            return length.context("it has no Content-Length header");
        }
        let (name, value) = line.split_once(':').context("it does not start with headers")?;
        ensure!(
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'),
            "it does not start with headers"
        );
        if name.eq_ignore_ascii_case("Content-Length") {
            length = Some(value.trim().parse().context("its Content-Length is not a number of bytes")?);
        }
    }
    bail!("its header is cut short, or over the limit of {MAX_HEADER_BYTES} bytes")
}

pub fn decode(frame: &[u8]) -> Result<Message, Error> {
    let mut message: Value = serde_json::from_slice(frame).map_err(|_| Error::parse_error())?;
    // Some clients send `"params": null` for a method that takes none.
    if let Some(members) = message.as_object_mut().filter(|members| members.get("params") == Some(&Value::Null)) {
        members.remove("params");
    }
    let decoded = match message.get("method") {
        Some(_) => serde_json::from_value(message).map(Message::Request),
        None => serde_json::from_value(message).map(Message::Response),
    };
    decoded.map_err(|_| Error::invalid_request())
}

pub fn write(message: &impl Serialize) -> io::Result<()> {
    let body = serde_json::to_string(message)?;
    let mut output = io::stdout().lock();
    output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
    output.flush()
}

/// Ends the server when the editor dies while something else holds the pipe open.
#[cfg(unix)]
pub fn watch_editor(process_id: u32) {
    use rustix::io::Errno;
    use rustix::process::{Pid, test_kill_process};

    const INTERVAL: std::time::Duration = std::time::Duration::from_secs(3);
    let Some(editor) = i32::try_from(process_id).ok().and_then(Pid::from_raw) else { return };
    let is_alive = move || test_kill_process(editor) != Err(Errno::SRCH);
    // From inside a container the editor cannot be seen at all.
    if is_alive() {
        thread::spawn(move || {
            while is_alive() {
                thread::sleep(INTERVAL);
            }
            // The main loop may be stuck writing to a pipe that nobody reads.
            std::process::exit(1);
        });
    }
}

/// Here the end of standard input is the only sign that the editor has died.
#[cfg(not(unix))]
pub fn watch_editor(_: u32) {}
