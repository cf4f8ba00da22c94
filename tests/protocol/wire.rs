//! A server process and its frames.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{PROGRAM, Project};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub process: Child,
    messages: Option<Receiver<Value>>,
}

pub fn frame(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

impl Server {
    pub fn start(project: &Project) -> Server {
        let mut command = project.command(PROGRAM);
        command.args(["server", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Server { process: command.spawn().unwrap(), messages: None }
    }

    pub fn write(&mut self, text: &str) {
        self.process.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// The output is not read before the first call.
    #[track_caller]
    pub fn read(&mut self) -> Value {
        let messages = self.messages.get_or_insert_with(|| read_frames(self.process.stdout.take().unwrap()));
        messages.recv_timeout(PATIENCE).expect("the server sent nothing more")
    }

    /// Waits for the exit status and the log.
    #[track_caller]
    pub fn ending(&mut self) -> (i32, String) {
        let started = Instant::now();
        let status = loop {
            if let Some(status) = self.process.try_wait().unwrap() {
                break status;
            }
            assert!(started.elapsed() < PATIENCE, "the server is still running");
            thread::sleep(Duration::from_millis(5));
        };
        (status.code().unwrap(), std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        if let Some(log) = self.process.stderr.take().and_then(|log| std::io::read_to_string(log).ok()) {
            assert!(thread::panicking() || log.is_empty(), "the server logged: {log}");
            eprint!("{log}");
        }
    }
}

fn read_frames(output: ChildStdout) -> Receiver<Value> {
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        let mut output = BufReader::new(output);
        while let Some(Ok(header)) = (&mut output).lines().next() {
            let length: usize = header.strip_prefix("Content-Length: ").unwrap().parse().unwrap();
            let mut rest = vec![0; "\r\n".len() + length];
            if output.read_exact(&mut rest).is_err() || sender.send(serde_json::from_slice(&rest).unwrap()).is_err() {
                break;
            }
        }
    });
    messages
}
