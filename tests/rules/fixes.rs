//! Applies every fix of every case.

use crate::{
    case::{self, Case},
    project::Project,
};
use kafka_config_analysis::{Analysis, Files, Finding, Fix, FixKind, Severity};
use std::collections::BTreeSet;

/// Each finding with each of its fixes, and the project after it or the reason for refusing.
fn outcomes(project: &Project, with_suppression: bool) -> Vec<(Finding, Fix, Result<Project, String>)> {
    let mut outcomes = Vec::new();
    for analysis in project.analyses() {
        for finding in analysis.findings() {
            let suppression = analysis.suppression(finding).filter(|_| with_suppression);
            for fix in finding.fixes.iter().chain(&suppression) {
                let after = analysis.edits(fix).map(|edits| project.edited(&edits)).map_err(|refusal| refusal.0);
                outcomes.push((finding.clone(), fix.clone(), after));
            }
        }
    }
    outcomes
}

/// Every key and value that any client gets.
fn effective(project: &Project) -> BTreeSet<(String, Option<String>)> {
    let clients = project.analyses().iter().flat_map(Analysis::clients).collect::<Vec<_>>();
    clients.into_iter().flat_map(|client| client.settings).map(|setting| (setting.key, setting.value)).collect()
}

fn comments(project: &Project) -> BTreeSet<String> {
    let of_file = |document: std::sync::Arc<kafka_config_syntax::Document>| {
        let texts = document.comments().iter().map(|it| document.text()[it.span.start..it.span.end].to_owned());
        texts.filter(|text| !text.contains("kafka-config:") && text != "#---").collect::<Vec<_>>()
    };
    project.files.keys().filter_map(|path| project.document(path)).flat_map(of_file).collect()
}

fn harm(before: &Project, finding: &Finding, fix: &Fix, after: &Project) -> Option<String> {
    let (old, new) = (before.findings(), after.findings());
    let alike =
        |all: &[Finding]| all.iter().filter(|it| (it.rule, &it.message) == (finding.rule, &finding.message)).count();
    let is_new_error = |it: &&Finding| it.severity == Severity::Error && old.iter().all(|known| known.rule != it.rule);
    let line = &before.files[&*finding.location.path][..finding.location.span.end];
    let line = line.rsplit(['\n', '\r']).next().unwrap().to_owned();
    let words = format!("{} {} {line}", fix.title, finding.message).replace('-', ".");
    let is_named =
        |key: &str| words.contains(&key.trim_start_matches("consumer.").trim_end_matches(".ms").replace('-', "."));
    let sections = |project: &Project| {
        project.files.keys().filter_map(|path| Some(project.document(path)?.sections().len())).sum::<usize>()
    };
    if alike(&new) >= alike(&old) {
        Some("leaves its finding".to_owned())
    } else if let Some(error) = new.iter().find(is_new_error).filter(|_| finding.rule.name() != "invalid-directive") {
        Some(format!("causes {}", error.message))
    } else if !comments(before).is_subset(&comments(after)) || sections(before) > sections(after) {
        Some("loses a comment or a document".to_owned())
    } else {
        // Removing a client's last key takes its defaults out of the report too.
        let changed = effective(after).difference(&effective(before)).cloned().collect::<Vec<_>>();
        changed
            .into_iter()
            .find(|(key, _)| !is_named(key) && fix.kind != FixKind::Manual)
            .map(|(key, _)| format!("changes {key}"))
    }
}

#[test]
fn every_fix_clears_its_finding_and_changes_nothing_else() {
    case::check_all("", |case| {
        let project = case.project();
        let judge = |(finding, fix, after): (Finding, Fix, Result<Project, String>)| {
            let is_expected = case.lines("refused").any(|title| fix.title.starts_with(title));
            let fault = match after {
                Ok(_) if is_expected => Some("was not refused".to_owned()),
                Ok(after) => harm(&project, &finding, &fix, &after),
                Err(reason) => (!is_expected).then(|| format!("was refused: {reason}")),
            };
            fault.map(|fault| format!("\"{}\" {fault}", fix.title))
        };
        outcomes(&project, true).into_iter().filter_map(judge).collect()
    });
}

#[test]
fn fixes_keep_windows_line_ends() {
    let with_crlf = |project: Project| project.retyped(|text| text.replace('\n', "\r\n"));
    case::check_all("", |case| {
        let pairs = outcomes(&case.project(), true).into_iter().zip(outcomes(&with_crlf(case.project()), true));
        let differing = pairs.filter(|((_, _, plain), (_, _, crlf))| {
            plain.clone().ok().map(|project| with_crlf(project).files) != crlf.clone().ok().map(|project| project.files)
        });
        differing.map(|((_, fix, _), _)| format!("\"{}\" differs", fix.title)).collect()
    });
}

/// `PATH TEXT`, with `\n` for a line end.
fn holds(project: &Project, line: &str) -> bool {
    let (path, text) = line.split_once(' ').unwrap();
    project.text(path).contains(&text.replace("\\n", "\n"))
}

fn converged(case: &Case) -> Project {
    let step = |project: &Project| {
        let automatic = outcomes(project, false).into_iter().filter(|(_, fix, _)| fix.kind != FixKind::Manual);
        automatic
            .filter_map(|(finding, _, after)| Some((finding, after.ok()?)))
            .min_by_key(|(finding, _)| finding.rule.is_about_budget())
            .map(|(_, after)| after)
    };
    let steps: Vec<Project> = std::iter::successors(Some(case.project()), step).take(20).collect();
    assert!(steps.len() < 20, "{} does not settle", case.name);
    steps.last().unwrap().clone()
}

#[test]
fn fixes_write_the_expected_text() {
    case::check_all("", |case| {
        let fixed = converged(case);
        let wrong = case
            .lines("fixed")
            .filter(|line| !holds(&fixed, line))
            .chain(case.lines("lacks").filter(|line| holds(&fixed, line)));
        let mut faults: Vec<String> =
            wrong.map(|line| format!("wrong about {line}: {:#?}", fixed.files.values())).collect();
        for (title, line) in case.lines("after").map(|line| line.split_once(" => ").unwrap()) {
            let chosen = outcomes(&case.project(), true).into_iter().find(|(_, fix, _)| fix.title.starts_with(title));
            match chosen.and_then(|(_, _, after)| after.ok()) {
                Some(after) if holds(&after, line) => {}
                after => faults.push(format!("\"{title}\" gives {:#?}", after.map(|after| after.files))),
            }
        }
        faults
    });
}
