//! Runs a command and reads what it printed.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;

use super::{PROGRAM, Project};

#[derive(Debug)]
pub struct Outcome {
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    /// `arguments` are split at spaces.
    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(self.command(PROGRAM).args(arguments.split_whitespace()))
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Outcome {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        Outcome::of(self.command(PROGRAM).args(arguments.split_whitespace()).stdin(file))
    }

    /// `setup` is shell code, such as `ulimit -f 0`. Other systems run the command without it.
    pub fn run_after(&self, setup: &str, arguments: &str) -> Outcome {
        if !cfg!(unix) {
            return self.run(arguments);
        }
        Outcome::of(self.command("sh").args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), PROGRAM]))
    }

    pub fn check(&self, arguments: &str) -> Outcome {
        self.run(&format!("check --format json {arguments}"))
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Outcome {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Outcome {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Line breaks and runs of spaces count as one space, as prose is wrapped.
    #[track_caller]
    pub fn prints(self, text: &str) -> Outcome {
        assert!(unwrapped(&self.stdout).contains(text), "no {text:?} in\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Outcome {
        assert!(self.stderr.contains(text), "no {text:?} in\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn never_shows(self, text: &str) -> Outcome {
        assert!(
            !self.stdout.contains(text) && !self.stderr.contains(text),
            "{text:?} in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }

    /// One member of each finding.
    #[track_caller]
    pub fn each(&self, member: &str) -> Vec<String> {
        let json = self.json();
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        json["findings"].as_array().unwrap().iter().map(|finding| text(&finding[member])).collect()
    }
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
