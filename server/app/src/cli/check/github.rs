//! The report as workflow commands, which GitHub Actions shows on the lines of a pull request.

use kafka_config_analysis::Severity;

use super::report::{Report, Reported};
use crate::cli::place::Place;
use crate::cli::terminal;

pub fn annotations(report: &Report) -> String {
    report.findings.iter().map(annotation).collect()
}

fn annotation(finding: &Reported) -> String {
    let command = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Info => "notice",
    };
    let Place { path, line, column, end_line, end_column } = &finding.place;
    let file = escape(path).replace(':', "%3A").replace(',', "%2C");
    // Columns are refused on an annotation of several lines.
    let columns = if line == end_line { format!(",col={column},endColumn={end_column}") } else { String::new() };
    // The job's log shows the message alone, so it names the place too.
    let message = escape(&format!("{path}:{line}: {}", finding.message));
    format!(
        "::{command} file={file},line={line},endLine={end_line}{columns},title={}::{message}\n",
        finding.rule.name()
    )
}

fn escape(text: &str) -> String {
    text.split('\n').map(|line| terminal::safe(line).replace('%', "%25")).collect::<Vec<_>>().join("%0A")
}
