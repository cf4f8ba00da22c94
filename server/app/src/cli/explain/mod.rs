//! `explain`.

mod bar;
mod json;
mod markdown;
mod text;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;
use kafka_config_analysis::{Analysis, ClientReport, Rule, key_page, similar_topic};
use kafka_config_catalog::Role;

use super::flags::Flags;
use super::place::Places;
use super::run::Run;
use super::{Status, terminal};
use crate::pages::Pages;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files and folders; or one key or rule, such as max.poll.records [default: the working directory]
    #[arg(value_name = "PATH|KEY|RULE")]
    subjects: Vec<PathBuf>,
    /// The form of the answer
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    if let [subject] = arguments.subjects.as_slice()
        && subject.symlink_metadata().is_err()
    {
        return explain_topic(subject, arguments.format);
    }
    let mut run = Run::new(&arguments.subjects, None, arguments.flags)?;
    match arguments.format {
        Format::Json => terminal::print_json(&serde_json::json!({"clients": each_client(&mut run, json::client)}))?,
        Format::Text => match each_client(&mut run, text::client).as_slice() {
            [] => {
                terminal::print(&format!("No Kafka client in {}.\n", terminal::count(run.shared.asked.len(), "file")))?
            }
            clients => terminal::print(&clients.join("\n"))?,
        },
    }
    Ok(run.report_problems())
}

fn each_client<T: Send>(run: &mut Run, describe: fn(&ClientReport, &Places) -> T) -> Vec<T> {
    let homes = run.for_each_home(|shared, home, analyses| {
        let places = Places::new(shared, home);
        analyses.iter().flat_map(profiles_side_by_side).map(|client| describe(&client, &places)).collect::<Vec<T>>()
    });
    homes.into_iter().flatten().collect()
}

fn profiles_side_by_side(analysis: &Analysis) -> Vec<ClientReport> {
    let mut clients = analysis.clients();
    let mut order = HashMap::new();
    clients.sort_by_cached_key(|client| {
        let next = order.len();
        *order.entry((role_name(client.role), client.name.clone())).or_insert(next)
    });
    clients
}

fn explain_topic(subject: &Path, format: Format) -> Result<Status> {
    let name = subject.to_string_lossy();
    let mut pages = Pages::in_cache_folder();
    let Some(page) = Rule::named(&name).map(Rule::page).or_else(|| key_page(&name, pages.guide_url().as_deref()))
    else {
        let suggestion = similar_topic(&name).map(|topic| format!("; did you mean {topic}?")).unwrap_or_default();
        bail!("{} is not a file, a folder, a key or a rule{suggestion}", terminal::safe(&name));
    };
    pages.write_guide_if_linked(&page);
    match format {
        Format::Text => terminal::print(&markdown::render(&page, terminal::width()))?,
        Format::Json => terminal::print_json(&serde_json::json!({"name": name, "markdown": page}))?,
    }
    Ok(Status::Clean)
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Consumer => "consumer",
        Role::Producer => "producer",
        Role::Admin => "admin",
        Role::Streams => "streams",
    }
}
