//! `alerts`: Prometheus rules for each consumer, from its effective settings.

mod clients;
mod rules;

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::cli::flags::Flags;
use crate::cli::run::Run;
use crate::cli::{Status, terminal};
use crate::consumers;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kafka-config-lsp alerts --profile prod --label job=orders > kafka.rules.yml")]
pub struct Arguments {
    /// Files or folders [default: the working directory]
    paths: Vec<PathBuf>,
    /// Match only series with this label; may be repeated [example: job=orders]
    #[arg(long, value_name = "NAME=VALUE", value_parser = Label::parse)]
    label: Vec<Label>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone)]
struct Label {
    name: String,
    value: String,
}

impl Label {
    fn parse(text: &str) -> Result<Label, &'static str> {
        let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as job=orders")?;
        let starts_well = name.starts_with(|first: char| !first.is_ascii_digit());
        if !starts_well || !name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_') {
            return Err("a label's name has only letters, digits and underscores, and starts with no digit");
        }
        Ok(Label { name: name.to_owned(), value: value.to_owned() })
    }
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let mut run = Run::new(&arguments.paths, None, arguments.flags)?;
    let consumers = consumers::find(&mut run);
    let status = run.report_problems();
    if consumers.is_empty() {
        bail!("no consumer's configuration was found");
    }
    let (watched, warnings) = clients::watch(&consumers, !arguments.label.is_empty());
    warnings.iter().for_each(|warning| terminal::warn(warning));
    if watched.is_empty() {
        bail!("no rule could be written");
    }
    terminal::print_plain(&rules::file(&watched, &arguments.label)?)?;
    Ok(status)
}
