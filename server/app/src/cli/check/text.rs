//! The report for people.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use kafka_config_analysis::Severity;
use rayon::prelude::*;

use super::fixing::Rewrites;
use super::report::{Report, Reported};
use crate::cli::terminal::{self, BOLD, GREEN, count, paint, safe};

pub fn findings(report: &Report) -> String {
    let renderer = Renderer::styled().term_width(terminal::width());
    report.findings.par_iter().map(|finding| renderer.render(&[group(finding)]) + "\n\n").collect()
}

fn group(finding: &Reported) -> Group<'_> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let mut lines = finding.message.lines().map(safe);
    let group = Group::with_title(level.primary_title(lines.next().unwrap_or_default()).id(finding.rule.name()));
    let (path, line) = (safe(&finding.place.path), finding.place.line);
    let group = match &finding.excerpt {
        Some(excerpt) => {
            let mark = AnnotationKind::Primary.span(excerpt.marked.clone());
            group.element(Snippet::source(&excerpt.text).path(path).line_start(line).annotation(mark))
        }
        None => group.element(Origin::path(path).line(line).char_column(finding.place.column)),
    };
    let related = finding.related.iter().map(|(place, note)| format!("{place}: {}", safe(note)));
    let fix = finding.fixes.first().map(|fix| (if fix.is_safe { "fix" } else { "unsafe fix" }, safe(&fix.title)));
    group
        .elements(lines.map(|line| Level::NOTE.no_name().message(wrap(&line, ""))))
        .elements(related.map(|line| Level::NOTE.with_name("see").message(wrap(&line, "see: "))))
        .elements(fix.map(|(kind, title)| Level::HELP.with_name(kind).message(title)))
}

fn wrap(line: &str, label: &str) -> String {
    const GUTTER: usize = 8;
    textwrap::fill(line, terminal::wrapping(terminal::width() - GUTTER - label.len()))
}

/// The closing lines, which say how much was judged, so that silence is not taken for safety.
pub fn summary(report: &Report, fixed: Option<&Rewrites>, unsafe_fixes: bool) -> String {
    let mut lines = Vec::new();
    lines.extend(fixed.map(|rewrites| format!("Applied {}.", changes(rewrites))));
    lines.extend(offer(report, fixed.is_some(), unsafe_fixes));

    let severities = [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
    let counts = severities.map(|(severity, noun)| (report.count(severity), noun));
    let found: Vec<String> =
        counts.into_iter().filter(|&(number, _)| number > 0).map(|(number, noun)| count(number, noun)).collect();
    let verdict = if found.is_empty() { paint(GREEN.bold(), "No findings") } else { paint(BOLD, found.join(", ")) };
    let consumers = match (report.consumers, report.without_p99) {
        (0, _) => "no Kafka consumer".to_owned(),
        (1, 0) => "1 consumer, with a P99".to_owned(),
        (all, 0) => format!("{all} consumers, all with a P99"),
        (all, without) => {
            format!("{}, {without} without a P99 to check the poll budget against", count(all, "consumer"))
        }
    };
    let unread =
        if report.unread == 0 { String::new() } else { format!("; {} more could not be checked", report.unread) };
    lines.push(format!("{verdict} in {}{unread}. Saw {consumers}.", count(report.files, "file")));
    lines.join("\n") + "\n"
}

pub fn diff_summary(rewrites: &Rewrites, report: &Report, unsafe_fixes: bool) -> String {
    let offer = offer(report, true, unsafe_fixes).map(|offer| format!(" {offer}")).unwrap_or_default();
    format!("Would apply {}.{offer}", changes(rewrites))
}

fn changes(rewrites: &Rewrites) -> String {
    match rewrites.values().map(|rewrite| rewrite.fixes).sum() {
        0 => "no fixes".to_owned(),
        fixes => format!("{} to {}", count(fixes, "fix"), count(rewrites.len(), "file")),
    }
}

/// The flags that would mend more.
fn offer(report: &Report, tried_safe: bool, tried_unsafe: bool) -> Option<String> {
    let fixable = report.findings.iter().filter(|finding| !finding.fixes.is_empty());
    let (safe, risky): (Vec<&Reported>, Vec<&Reported>) =
        fixable.partition(|finding| finding.fixes.iter().any(|fix| fix.is_safe));
    let safe = (!safe.is_empty() && !tried_safe).then(|| format!("--fix mends {}.", count(safe.len(), "finding")));
    let risky = (!risky.is_empty() && !tried_unsafe).then(|| {
        let what = if safe.is_some() { format!("{} more", risky.len()) } else { count(risky.len(), "finding") };
        format!("--fix --unsafe-fixes mends {what}, changing run-time behaviour.")
    });
    [safe, risky].into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}
