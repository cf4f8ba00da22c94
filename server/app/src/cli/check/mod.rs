//! `check`.

mod diff;
mod excerpt;
mod fixing;
mod github;
mod json;
mod mask;
mod report;
mod sarif;
mod text;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ArgGroup, ValueEnum};
use kafka_config_analysis::Severity;

use super::flags::Flags;
use super::run::Run;
use super::{Status, terminal};
use report::Report;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("fixing").multiple(true))]
pub struct Arguments {
    /// Files and folders, or - for standard input [default: the working directory]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Apply the safe fixes, and report what remains
    #[arg(long, group = "fixing")]
    fix: bool,
    /// Show the fixes as a diff, and write nothing
    #[arg(long, group = "fixing", conflicts_with = "format")]
    diff: bool,
    /// With --fix or --diff, take fixes that change run-time behaviour too
    #[arg(long, requires = "fixing")]
    unsafe_fixes: bool,
    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// The file that standard input stands for; it decides the syntax, the siblings and the settings
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
    Github,
}

pub fn run(mut arguments: Arguments) -> Result<Status> {
    let is_stdin = |path: &PathBuf| path == Path::new("-");
    match arguments.stdin_filename {
        None if arguments.paths.iter().any(is_stdin) => {
            bail!("standard input needs --stdin-filename, such as --stdin-filename application.yml")
        }
        Some(_) if !arguments.paths.iter().all(is_stdin) => bail!("--stdin-filename goes with - as the only path"),
        Some(_) if arguments.fix && !arguments.diff => bail!("--fix cannot write to standard input; try --diff"),
        _ => arguments.paths.retain(|path| !is_stdin(path)),
    }
    let mut run = Run::new(&arguments.paths, arguments.stdin_filename.as_deref(), arguments.flags)?;

    let report = if arguments.diff {
        let report = Report::gather(&mut run, Format::Github);
        let rewrites = fixing::plan(&mut run, arguments.unsafe_fixes);
        diff::print(&rewrites)?;
        terminal::aside(&text::diff_summary(&rewrites, &report, arguments.unsafe_fixes));
        report
    } else {
        let fixed = arguments.fix.then(|| fixing::apply(&mut run, arguments.unsafe_fixes));
        let report = Report::gather(&mut run, arguments.format);
        let summary = text::summary(&report, fixed.as_ref(), arguments.unsafe_fixes);
        match arguments.format {
            Format::Text => terminal::print(&(text::findings(&report) + &summary))?,
            Format::Github => terminal::print(&(github::annotations(&report) + &summary))?,
            Format::Json => terminal::print_json(&json::render(&report, &run.problems))?,
            Format::Sarif => terminal::print_json(&sarif::render(&report, &run.problems))?,
        }
        report
    };

    let fails_from = if arguments.deny_warnings { Severity::Warning } else { Severity::Error };
    let fails = report.findings.iter().any(|finding| finding.severity >= fails_from);
    let status = run.report_problems().max(if fails { Status::Findings } else { Status::Clean });
    // The process is about to end, and freeing a large repository's index piece by piece would only delay that.
    std::mem::forget((run, report));
    Ok(status)
}
