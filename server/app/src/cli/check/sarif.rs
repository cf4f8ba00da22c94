//! The report as SARIF 2.1.0.

use std::collections::BTreeSet;

use kafka_config_analysis::{Rule, Severity};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::report::{Report, Reported, ReportedFix};
use crate::cli::place::Place;
use crate::cli::terminal;
use crate::workspace::Problem;

const ESCAPED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn render(report: &Report, problems: &BTreeSet<Problem>) -> Value {
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": crate::NAME,
                "version": crate::VERSION,
                "rules": Value::from_iter(Rule::all().map(rule)),
            }},
            "invocations": [{
                "executionSuccessful": !problems.iter().any(|problem| problem.is_failure),
                "toolExecutionNotifications": Value::from_iter(problems.iter().map(notification)),
            }],
            "columnKind": "unicodeCodePoints",
            "newlineSequences": ["\r\n", "\n", "\r"],
            "results": Value::from_iter(report.findings.iter().map(result)),
        }],
    })
}

fn rule(rule: Rule) -> Value {
    let page = rule.page();
    json!({
        "id": rule.name(),
        "shortDescription": {"text": rule.summary()},
        "fullDescription": {"text": rule.summary()},
        "help": {"text": page, "markdown": page},
        "defaultConfiguration": {"level": level(rule.severity())},
    })
}

fn result(finding: &Reported) -> Value {
    let related = finding.related.iter().enumerate().map(
        |(id, (place, note))| json!({"id": id, "physicalLocation": physical_location(place), "message": message(note)}),
    );
    json!({
        "ruleId": finding.rule.name(),
        "ruleIndex": Rule::all().position(|rule| rule == finding.rule),
        "level": level(finding.severity),
        "message": message(&finding.message),
        "locations": [{"physicalLocation": physical_location(&finding.place)}],
        "relatedLocations": Value::from_iter(related),
        "fixes": Value::from_iter(finding.fixes.iter().filter(|fix| !fix.edits.is_empty()).map(fix)),
        "properties": {"profiles": finding.profiles},
    })
}

fn fix(fix: &ReportedFix) -> Value {
    let changes = fix.edits.chunk_by(|(a, _), (b, _)| a.path == b.path).map(|edits| {
        let replacements = edits
            .iter()
            .map(|(place, text)| json!({"deletedRegion": region(place), "insertedContent": {"text": text}}));
        json!({"artifactLocation": artifact(&edits[0].0.path), "replacements": Value::from_iter(replacements)})
    });
    json!({"description": message(&fix.title), "artifactChanges": Value::from_iter(changes), "properties": {"safe": fix.is_safe}})
}

fn notification(problem: &Problem) -> Value {
    json!({
        "level": if problem.is_failure { "error" } else { "warning" },
        "message": message(&problem.reason),
        "locations": [{"physicalLocation": {"artifactLocation": artifact(&terminal::relative(&problem.path))}}],
    })
}

/// SARIF reads `[text](target)` as a link and `{0}` as a placeholder, even in plain text.
fn message(text: &str) -> Value {
    let lines: Vec<String> = text.lines().map(terminal::safe).collect();
    json!({"text": lines.join("\n").replace("](", "\\](").replace('{', "{{").replace('}', "}}")})
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "note",
    }
}

fn physical_location(place: &Place) -> Value {
    json!({"artifactLocation": artifact(&place.path), "region": region(place)})
}

fn artifact(path: &str) -> Value {
    json!({"uri": utf8_percent_encode(path, ESCAPED_IN_PATH).to_string()})
}

fn region(place: &Place) -> Value {
    json!({"startLine": place.line, "startColumn": place.column, "endLine": place.end_line, "endColumn": place.end_column})
}
