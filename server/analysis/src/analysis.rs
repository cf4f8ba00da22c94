//! The entry point: a unit and its surroundings in, everything that can be asked about it out.

use crate::{
    ClientReport, CodeIndex, Completion, FileEdit, Finding, Fix, Hint, Hover, Location, Rule, Settings, Severity,
    Tally, Unit, editor, finding, fix, report, resolve::Model, secrets,
};
use kafka_config_project::Build;
use kafka_config_syntax::{Document, Refusal, Span};
use std::{path::Path, sync::Arc};

/// What bears on a unit from outside its own files.
#[derive(Clone, Default)]
pub struct Context {
    /// From the editor and the top level of the settings file.
    pub settings: Settings,
    pub overrides: Vec<Override>,
    pub flags: Settings,
    /// None turns a rule off.
    pub severities: Vec<(Rule, Option<Severity>)>,
    /// One combination to judge, instead of the default and each profile.
    pub profiles: Option<Vec<String>>,
    pub build: Build,
    /// None while sources are being read. Findings that code could withdraw are then held back.
    pub code: Option<Arc<CodeIndex>>,
    pub guide_url: Option<String>,
}

/// Settings for some files, one consumer group, or both.
#[derive(Clone)]
pub struct Override {
    pub paths: Option<Vec<Arc<Path>>>,
    pub group: Option<String>,
    pub settings: Settings,
}

pub struct Analysis {
    pub(crate) model: Model,
    findings: Vec<Finding>,
}

pub fn analyze(unit: Unit, context: &Context) -> Analysis {
    let model = Model::new(unit, context.clone());
    Analysis { findings: finding::all(&model), model }
}

impl Analysis {
    /// In order of file and position.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn document(&self, path: &Path) -> Option<&Arc<Document>> {
        Some(&self.model.unit.files[self.model.unit.file_at(path)?].document)
    }

    /// Refuses unless the changed files, judged again, show that the fix does its job and no harm.
    pub fn edits(&self, fix: &Fix) -> Result<Vec<FileEdit>, Refusal> {
        fix::edits(self, fix)
    }

    pub fn suppression(&self, finding: &Finding) -> Option<Fix> {
        finding::suppression::fix(&self.model, finding)
    }

    /// What can be done here besides mending a finding.
    pub fn actions(&self, path: &Path, span: Span) -> Vec<Fix> {
        self.in_file(path, |model, file| editor::actions(model, file, span))
    }

    pub fn hover(&self, path: &Path, offset: usize) -> Option<Hover> {
        self.in_file(path, |model, file| editor::hover(model, file, offset))
    }

    /// Best first.
    pub fn completions(&self, path: &Path, offset: usize) -> Vec<Completion> {
        self.in_file(path, |model, file| editor::completions(model, file, offset))
    }

    pub fn hints(&self, path: &Path) -> Vec<Hint> {
        self.in_file(path, editor::hints)
    }

    /// The values that win for the key or placeholder at `offset`, one for each way that profiles settle it.
    pub fn definition(&self, path: &Path, offset: usize) -> Vec<Location> {
        self.in_file(path, |model, file| editor::definition(model, file, offset))
    }

    /// What must not be quoted from a file. The spans may overlap.
    pub fn secrets(&self, path: &Path) -> Vec<Span> {
        self.in_file(path, secrets::spans)
    }

    /// Profiles that give a client the same settings share one report.
    pub fn clients(&self) -> Vec<ClientReport> {
        report::clients(&self.model)
    }

    /// Whether any file, document, group, key or listener is for this profile.
    pub fn names_profile(&self, name: &str) -> bool {
        self.model.names_profile(name)
    }

    pub fn tally(&self) -> Tally {
        report::tally(&self.model)
    }

    fn in_file<T: Default>(&self, path: &Path, answer: impl FnOnce(&Model, usize) -> T) -> T {
        self.model.unit.file_at(path).map(|file| answer(&self.model, file)).unwrap_or_default()
    }
}
