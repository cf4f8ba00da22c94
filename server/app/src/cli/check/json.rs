//! The report for programs.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::report::{Report, Reported};
use crate::cli::terminal;
use crate::workspace::Problem;

pub fn render(report: &Report, problems: &BTreeSet<Problem>) -> Value {
    let problem = |Problem { path, reason, is_failure }: &Problem| json!({"path": terminal::relative(path), "message": reason, "failure": is_failure});
    json!({
        "findings": Value::from_iter(report.findings.iter().map(finding)),
        "problems": Value::from_iter(problems.iter().map(problem)),
        "summary": {"files": report.files, "consumers": report.consumers, "without_p99": report.without_p99},
    })
}

fn finding(finding: &Reported) -> Value {
    let related = finding.related.iter().map(
        |(place, message)| json!({"path": place.path, "line": place.line, "column": place.column, "message": message}),
    );
    let fixes = finding.fixes.iter().map(|fix| json!({"title": fix.title, "safe": fix.is_safe}));
    json!({
        "path": finding.place.path,
        "line": finding.place.line,
        "column": finding.place.column,
        "end_line": finding.place.end_line,
        "end_column": finding.place.end_column,
        "rule": finding.rule.name(),
        "severity": finding.severity.name(),
        "message": finding.message,
        "profiles": finding.profiles,
        "related": Value::from_iter(related),
        "fixes": Value::from_iter(fixes),
    })
}
