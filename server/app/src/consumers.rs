//! The consumers that a project deploys, each with its settings in every profile. `measure` and `alerts` share them.

use std::path::{Path, PathBuf};

use kafka_config_analysis::{Analysis, ClientReport, Location};
use kafka_config_catalog::Role;
use kafka_config_project::Listener;

use crate::cli::run::{Run, Shared};
use crate::cli::terminal;
use crate::workspace::{Home, Lines, SETTINGS_FILE, layout, text};

pub struct Consumer {
    /// One for each set of profiles that makes a difference. Never empty.
    pub variants: Vec<ClientReport>,
    /// No other consumer is configured by its files.
    pub is_alone: bool,
    /// The settings file that governs it, or the place for a new one.
    pub settings_file: PathBuf,
}

/// Those in a module's test sources are left out, unless their file was named outright.
pub fn find(run: &mut Run) -> Vec<Consumer> {
    let of_home = |shared: &Shared, home: &Home, analyses: Vec<Analysis>| -> Vec<Consumer> {
        analyses.iter().flat_map(|analysis| of_analysis(analysis, home, shared)).collect()
    };
    run.for_each_home(of_home).into_iter().flatten().collect()
}

fn of_analysis(analysis: &Analysis, home: &Home, shared: &Shared) -> Vec<Consumer> {
    let mut consumers: Vec<Consumer> = Vec::new();
    for report in analysis.clients() {
        let path = &*report.location.path;
        let is_for_tests = path.ancestors().any(|above| layout::is_for_tests(path, above));
        if report.role != Role::Consumer || (is_for_tests && !home.disk.named.contains(path)) {
            continue;
        }
        let identity = (report.dialect, &report.name);
        match consumers.iter_mut().find(|known| (known.first().dialect, &known.first().name) == identity) {
            Some(known) => known.variants.push(report),
            None => {
                let nearest = home.settings_for(&home.paths[0], &shared.workspace);
                let settings_file =
                    nearest.map_or(home.disk.root().join(SETTINGS_FILE), |file| file.path.to_path_buf());
                consumers.push(Consumer { variants: vec![report], is_alone: false, settings_file });
            }
        }
    }
    if let [only] = consumers.as_mut_slice() {
        only.is_alone = true;
    }
    consumers
}

impl Consumer {
    pub fn first(&self) -> &ClientReport {
        &self.variants[0]
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.variants.iter().map(|variant| &*variant.location.path)
    }

    pub fn listeners(&self) -> impl Iterator<Item = &Listener> {
        self.variants.iter().flat_map(|variant| &variant.listeners)
    }

    /// One for each variant: None where the project does not give it.
    pub fn groups(&self) -> impl Iterator<Item = Option<&str>> {
        self.variants.iter().map(|variant| variant.group.as_deref())
    }

    /// As in `group billing (application.yml:7)` or `Orders.handle in group billing (application.yml:7)`.
    pub fn describe(&self) -> String {
        let report = self.first();
        let name = match (&report.name, &report.group) {
            (Some(name), Some(group)) if name != group => format!("{name} in group {group}"),
            (_, Some(group)) => format!("group {group}"),
            (Some(name), None) => name.clone(),
            (None, None) => "the consumer".to_owned(),
        };
        format!("{name} ({})", place(&report.location))
    }
}

/// False for a placeholder or an expression, which only the running application can evaluate.
pub fn is_literal(text: &str) -> bool {
    !text.contains("${") && !text.contains("#{")
}

/// As in `application.yml:7`.
pub fn place(location: &Location) -> String {
    let lines = text::read(&location.path).map(|text| Lines::of_file(&text.content));
    let line = lines.map(|lines| format!(":{}", lines.line_at(location.span.start) + 1));
    terminal::relative(&location.path) + &line.unwrap_or_default()
}
