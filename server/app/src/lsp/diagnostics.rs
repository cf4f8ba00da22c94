//! Works out which diagnostics the client has not seen yet.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::mem::take;
use std::path::{Path, PathBuf};

use kafka_config_analysis::Rule;
use tower_lsp_server::ls_types::{Diagnostic, DiagnosticSeverity, PublishDiagnosticsParams, Range, Uri};

use super::convert::{Converter, complaint};
use super::features::Subject;
use super::state::{OpenHome, State};
use crate::panics;

type ByFile = HashMap<PathBuf, Vec<Diagnostic>>;

#[derive(Default)]
pub struct Published {
    /// Two homes can speak of one file: an import, or the settings file.
    by_home: BTreeMap<PathBuf, ByFile>,
    /// What the client shows now, where that is anything.
    shown: HashMap<PathBuf, (Uri, Vec<Diagnostic>)>,
    to_compare: BTreeSet<PathBuf>,
    /// Each version of a buffer gets its diagnostics, even if they are the same.
    new_versions: HashSet<PathBuf>,
}

impl Published {
    pub fn note_new_version(&mut self, path: &Path) {
        self.new_versions.insert(path.to_owned());
        self.to_compare.insert(path.to_owned());
    }

    pub fn withdraw(&mut self, home: &Path) {
        self.to_compare.extend(self.by_home.remove(home).into_iter().flat_map(ByFile::into_keys));
    }

    fn replace(&mut self, home: PathBuf, diagnostics: ByFile) {
        self.withdraw(&home);
        self.to_compare.extend(diagnostics.keys().cloned());
        self.by_home.insert(home, diagnostics);
    }

    fn merged(&self, path: &Path) -> Vec<Diagnostic> {
        let mut merged: Vec<Diagnostic> = Vec::new();
        for diagnostics in self.by_home.values().filter_map(|files| files.get(path)) {
            let is_new =
                |new: &&Diagnostic| !merged.iter().any(|old| old.range == new.range && old.message == new.message);
            let new: Vec<Diagnostic> = diagnostics.iter().filter(is_new).cloned().collect();
            merged.extend(new);
        }
        merged
    }
}

#[derive(Default)]
pub struct News {
    pub diagnostics: Vec<PublishDiagnosticsParams>,
    /// The rules whose pages the diagnostics link to.
    pub rules: HashSet<Rule>,
    pub hints_are_stale: bool,
}

pub fn news(state: &mut State) -> News {
    let mut news = News::default();
    let unpublished = state
        .homes
        .iter_mut()
        .filter_map(|(key, open)| (!std::mem::replace(&mut open.is_published, true)).then(|| key.clone()));
    for key in unpublished.collect::<Vec<PathBuf>>() {
        let open = &state.homes[&key];
        let diagnostics = panics::catch(|| of_home(state, open, &mut news)).flatten().unwrap_or_else(|| {
            let failed =
                complaint(Range::default(), DiagnosticSeverity::WARNING, format!("Not checked: {}.", panics::MESSAGE));
            open.home.paths.iter().map(|path| (path.clone(), vec![failed.clone()])).collect()
        });
        state.published.replace(key, diagnostics);
    }

    let new_versions = take(&mut state.published.new_versions);
    for path in take(&mut state.published.to_compare) {
        let Some(uri) = state.uri_of(&path) else { continue };
        let version = state.buffers.get(&path).map(|buffer| buffer.version);
        let diagnostics = state.published.merged(&path);
        let (shown_at, shown) = state.published.shown.remove(&path).unwrap_or_else(|| (uri.clone(), Vec::new()));
        // Closing a buffer can change the URI that stands for its path.
        if shown_at != uri {
            news.diagnostics.push(PublishDiagnosticsParams::new(shown_at.clone(), Vec::new(), None));
        }
        let has_changed = if shown_at == uri { shown != diagnostics } else { !diagnostics.is_empty() };
        if has_changed || (version.is_some() && new_versions.contains(&path)) {
            news.diagnostics.push(PublishDiagnosticsParams::new(uri.clone(), diagnostics.clone(), version));
        }
        if !diagnostics.is_empty() {
            state.published.shown.insert(path, (uri, diagnostics));
        }
    }
    news
}

/// None if the analysis panicked.
fn of_home(state: &State, open: &OpenHome, news: &mut News) -> Option<ByFile> {
    let home = &open.home;
    let convert = Converter { state, home };
    let mut files = ByFile::new();
    let mut add = |path: &Path, diagnostic| files.entry(path.to_owned()).or_default().push(diagnostic);
    let is_included = |path: &Path| !home.excludes(path, &state.workspace);

    for analysis in state.analyses(open)? {
        for finding in analysis.findings().iter().filter(|finding| is_included(&finding.location.path)) {
            news.rules.insert(finding.rule);
            add(&finding.location.path, convert.diagnostic(finding));
        }
    }

    let own = || home.paths.iter().filter(|path| is_included(path));
    let settings = own().filter_map(|path| home.settings_for(path, &state.workspace));
    for (path, file) in settings.map(|file| (file.path.clone(), file)).collect::<BTreeMap<_, _>>() {
        for (span, message) in &file.mistakes {
            add(&path, complaint(convert.range(&path, *span), DiagnosticSeverity::ERROR, message.clone()));
        }
    }

    let unparsed = own().filter_map(|path| Some((path.clone(), state.buffers.get(path)?.unparsed.clone()?)));
    let unreadable = home.disk.problems(&[]).into_iter().map(|problem| (problem.path, problem.reason));
    for (path, reason) in unparsed.chain(unreadable) {
        add(
            &path,
            complaint(Range::default(), DiagnosticSeverity::WARNING, format!("Not checked: this file {reason}.")),
        );
    }

    news.hints_are_stale |= home.paths.iter().any(|path| {
        let given = state.buffers.get(path).and_then(|buffer| buffer.hints_given.as_ref());
        given.is_some_and(|given| {
            *given != Subject::at(state, path).map(|subject| subject.hint_labels()).unwrap_or_default()
        })
    });
    Some(files)
}
