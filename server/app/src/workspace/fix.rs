//! Applies fixes in memory until none is left. Each is made from a fresh analysis, so no two can clash.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kafka_config_analysis::{Analysis, FileEdit, Finding, Fix, FixKind};
use kafka_config_syntax::{Document, Span};

use super::home::SourcesOf;
use super::{Home, Problem, Workspace};

/// One fix can uncover another, but a run this much longer than the list of findings is going in circles.
const FIXES_PER_FINDING: usize = 10;

pub struct Policy<'a> {
    pub unsafe_fixes: bool,
    /// The files whose findings are mended. No others are edited.
    pub covers: &'a (dyn Fn(&Path) -> bool + Sync),
}

impl Policy<'_> {
    /// The fixes to try for a finding, best first.
    pub fn fixes<'f>(&self, finding: &'f Finding) -> impl Iterator<Item = &'f Fix> {
        let covered = (self.covers)(&finding.location.path);
        finding.fixes.iter().filter(move |fix| match fix.kind {
            FixKind::Safe => covered,
            FixKind::Unsafe => covered && self.unsafe_fixes,
            FixKind::Manual => false,
        })
    }
}

/// A file's text at one time, and what must not be shown of it.
pub struct Revision {
    pub document: Arc<Document>,
    pub secrets: Vec<Span>,
}

pub struct Rewrite {
    pub before: Revision,
    pub after: Revision,
    pub fixes: usize,
}

#[derive(Default)]
pub struct Fixed {
    pub files: BTreeMap<PathBuf, Rewrite>,
    pub problems: BTreeSet<Problem>,
}

/// Neither the workspace nor the disk is changed.
pub fn converge(home: &Home, workspace: &Workspace, sources_of: SourcesOf, policy: &Policy) -> Fixed {
    let mut workspace = workspace.clone();
    let mut analyses = home.analyze(&workspace, sources_of);
    let findings: usize = analyses.iter().map(|analysis| analysis.findings().len()).sum();
    let mut chooser = Chooser { home, policy, given_up: HashSet::new(), problems: BTreeSet::new() };
    let mut originals: BTreeMap<PathBuf, (Revision, usize)> = BTreeMap::new();
    for _ in 0..=findings * FIXES_PER_FINDING {
        let Some(edits) = chooser.next_edits(&analyses) else {
            let rewrite = |(path, (before, fixes)): (PathBuf, (Revision, usize))| {
                let document = workspace.buffers[&path].clone();
                let after = Revision { document, secrets: secrets(&analyses, &path) };
                (path, Rewrite { before, after, fixes })
            };
            return Fixed { files: originals.into_iter().map(rewrite).collect(), problems: chooser.problems };
        };
        for (index, FileEdit { path, edits }) in edits.into_iter().enumerate() {
            let Some(document) = analyses.iter().find_map(|analysis| analysis.document(&path)) else {
                continue;
            };
            let original = || (Revision { document: document.clone(), secrets: secrets(&analyses, &path) }, 0);
            originals.entry(path.to_path_buf()).or_insert_with(original).1 += usize::from(index == 0);
            let mut edited = Document::clone(document);
            for edit in edits.iter().rev() {
                edited.edit(edit.span, &edit.text);
            }
            workspace.buffers.insert(path.to_path_buf(), Arc::new(edited));
        }
        analyses = home.analyze(&workspace, sources_of);
    }
    let unsettled = |path: &PathBuf| Problem::failure(path, "was left alone: its fixes keep undoing each other");
    Fixed { files: BTreeMap::new(), problems: originals.keys().map(unsettled).collect() }
}

fn secrets(analyses: &[Analysis], path: &Path) -> Vec<Span> {
    analyses.iter().flat_map(|analysis| analysis.secrets(path)).collect()
}

struct Chooser<'a> {
    home: &'a Home,
    policy: &'a Policy<'a>,
    /// Findings with no fix that can be made, by path and message, as their places move.
    given_up: HashSet<(Arc<Path>, String)>,
    problems: BTreeSet<Problem>,
}

impl Chooser<'_> {
    fn next_edits(&mut self, analyses: &[Analysis]) -> Option<Vec<FileEdit>> {
        analyses.iter().find_map(|analysis| {
            let mut findings: Vec<&Finding> = analysis.findings().iter().collect();
            findings.sort_by_key(|finding| finding.rule.is_about_budget());
            findings.into_iter().find_map(|finding| self.mend(analysis, finding))
        })
    }

    fn mend(&mut self, analysis: &Analysis, finding: &Finding) -> Option<Vec<FileEdit>> {
        let mut fixes = self.policy.fixes(finding).peekable();
        fixes.peek()?;
        let identity = (finding.location.path.clone(), finding.message.clone());
        if self.given_up.contains(&identity) {
            return None;
        }
        let mut first_obstacle = None;
        for fix in fixes {
            match self.render(analysis, finding, fix) {
                Ok(edits) => return Some(edits),
                Err(obstacle) => drop(first_obstacle.get_or_insert(obstacle)),
            }
        }
        self.given_up.insert(identity);
        self.problems.extend(first_obstacle);
        None
    }

    fn render(&self, analysis: &Analysis, finding: &Finding, fix: &Fix) -> Result<Vec<FileEdit>, Problem> {
        let rule = finding.rule.name();
        let refused = |reason: &str| Problem::notice(&finding.location.path, format!("{rule} was not fixed: {reason}"));
        let edits = analysis.edits(fix).map_err(|refusal| refused(&refusal.0))?;
        if edits.iter().all(|file| file.edits.is_empty()) {
            return Err(refused("its fix changes nothing"));
        }
        for FileEdit { path, .. } in &edits {
            if !(self.policy.covers)(path) {
                return Err(Problem::notice(
                    path,
                    format!("was left alone: a fix for {rule} belongs in it, but it was not among the files to check"),
                ));
            }
            if let Some(loss) = self.home.disk.loss(path) {
                return Err(Problem::notice(path, format!("was left alone: {loss}")));
            }
        }
        Ok(edits)
    }
}
