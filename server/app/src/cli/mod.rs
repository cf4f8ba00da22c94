//! The command line.

mod check;
mod explain;
pub mod flags;
mod place;
mod progress;
pub mod run;
pub mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Clean = 0,
    Findings = 1,
    /// The job could not be done.
    Failed = 2,
}

#[derive(Parser)]
#[command(version, about, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Check Kafka client configuration, and fix it
    Check(check::Arguments),
    /// Show the settings that each client really gets, or the page of a key or a rule
    Explain(explain::Arguments),
    /// Read each listener's P99 from Prometheus text, and declare it
    Measure(crate::measure::Arguments),
    /// Print Prometheus alert rules for each consumer
    Alerts(crate::alerts::Arguments),
    /// Run the language server on standard input and output
    Server {
        /// Accepted for editors that always pass it
        #[arg(long)]
        stdio: bool,
        /// End when this process does
        #[arg(long = "clientProcessId", value_name = "ID")]
        editor: Option<u32>,
    },
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

pub fn main() -> ExitCode {
    let status = match Arguments::parse().command {
        Command::Check(arguments) => check::run(arguments),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Measure(arguments) => crate::measure::run(arguments),
        Command::Alerts(arguments) => crate::alerts::run(arguments),
        Command::Server { editor, .. } => match crate::lsp::serve(editor) {
            Ok(status) => return status,
            Err(error) => Err(error),
        },
        Command::Completions { shell } => completions(shell),
    };
    let status = status.unwrap_or_else(|error| {
        format!("{error:#}").lines().for_each(terminal::error);
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn completions(shell: Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), crate::NAME, &mut script);
    terminal::print_plain(&String::from_utf8(script)?)?;
    Ok(Status::Clean)
}
