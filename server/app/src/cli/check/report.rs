//! The findings of a run in lines and columns, with nothing that keeps a whole file in memory.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use kafka_config_analysis::{Analysis, FileEdit, Finding, Fix, FixKind, Location, Rule, Severity};
use kafka_config_syntax::Span;

use super::Format;
use super::excerpt::Excerpt;
use super::mask::Secrets;
use crate::cli::place::{Place, Places};
use crate::cli::run::{Run, Shared};
use crate::workspace::Home;

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Reported>,
    pub files: usize,
    /// The files that were asked about and could not be judged.
    pub unread: usize,
    pub consumers: usize,
    pub without_p99: usize,
}

pub struct Reported {
    pub rule: Rule,
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    pub profiles: Vec<String>,
    pub related: Vec<(Place, String)>,
    /// Only those that the command line can apply.
    pub fixes: Vec<ReportedFix>,
    /// Only for the text format.
    pub excerpt: Option<Excerpt>,
}

pub struct ReportedFix {
    pub title: String,
    pub is_safe: bool,
    /// Only for SARIF. Empty if the fix cannot be made, or would show a secret.
    pub edits: Vec<(Place, String)>,
}

impl Report {
    pub fn gather(run: &mut Run, format: Format) -> Report {
        let mut report = Report::default();
        for part in run.for_each_home(|shared, home, analyses| Report::of_home(shared, home, &analyses, format)) {
            report.findings.extend(part.findings);
            report.files += part.files;
            report.consumers += part.consumers;
            report.without_p99 += part.without_p99;
        }
        report.unread = run.shared.asked.len() - report.files;
        // A file that several homes import is judged with each.
        report.findings.sort_by(|a, b| a.identity().cmp(&b.identity()));
        report.findings.dedup_by(|a, b| a.identity() == b.identity());
        report
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    fn of_home(shared: &Shared, home: &Home, analyses: &[Analysis], format: Format) -> Report {
        let files = home.paths.iter().filter(|path| !home.disk.is_unreadable(path)).count();
        let mut report = Report { files, ..Report::default() };
        for analysis in analyses {
            let tally = analysis.tally();
            report.consumers += tally.consumers;
            report.without_p99 += tally.without_p99;
            let mut writer = Writer { analysis, format, places: Places::new(shared, home), secrets: HashMap::new() };
            let asked = analysis.findings().iter().filter(|finding| shared.asked.contains(&*finding.location.path));
            report.findings.extend(asked.map(|finding| writer.finding(finding)));
        }
        report
    }
}

impl Reported {
    fn identity(&self) -> (&Place, &str, &str) {
        (&self.place, self.rule.name(), &self.message)
    }
}

struct Writer<'a> {
    analysis: &'a Analysis,
    format: Format,
    places: Places<'a>,
    secrets: HashMap<Arc<Path>, Secrets>,
}

impl Writer<'_> {
    fn finding(&mut self, finding: &Finding) -> Reported {
        let applicable = finding.fixes.iter().filter(|fix| !matches!(fix.kind, FixKind::Manual));
        Reported {
            rule: finding.rule,
            severity: finding.severity,
            place: self.places.of(&finding.location),
            message: finding.message.clone(),
            profiles: finding.profiles.clone(),
            related: finding.related.iter().map(|(location, note)| (self.places.of(location), note.clone())).collect(),
            fixes: applicable.map(|fix| self.fix(fix)).collect(),
            excerpt: (self.format == Format::Text).then(|| self.excerpt(&finding.location)).flatten(),
        }
    }

    fn excerpt(&mut self, Location { path, span }: &Location) -> Option<Excerpt> {
        let text = self.analysis.document(path)?.text();
        let lines = self.places.lines(path);
        Some(Excerpt::new(text, *span, &lines, self.secrets_in(path)))
    }

    fn fix(&mut self, fix: &Fix) -> ReportedFix {
        ReportedFix {
            title: fix.title.clone(),
            is_safe: matches!(fix.kind, FixKind::Safe),
            edits: (self.format == Format::Sarif).then(|| self.edits(fix)).flatten().unwrap_or_default(),
        }
    }

    fn edits(&mut self, fix: &Fix) -> Option<Vec<(Place, String)>> {
        let files = self.analysis.edits(fix).ok()?;
        // A moved value is cut from one place and written in another, and masking it would damage the file.
        let touches_a_secret = |FileEdit { path, edits }: &FileEdit| {
            let secrets = self.secrets_in(path);
            edits.iter().any(|edit| secrets.overlap(edit.span))
        };
        if files.iter().any(touches_a_secret) {
            return None;
        }
        let edits = files
            .into_iter()
            .flat_map(|FileEdit { path, edits }| edits.into_iter().map(move |edit| (path.clone(), edit)));
        let place = |places: &Places, path, span: Span| places.of(&Location { path, span });
        Some(edits.map(|(path, edit)| (place(&self.places, path, edit.span), edit.text)).collect())
    }

    fn secrets_in(&mut self, path: &Arc<Path>) -> &Secrets {
        self.secrets.entry(path.clone()).or_insert_with(|| Secrets::new(self.analysis.secrets(path)))
    }
}
