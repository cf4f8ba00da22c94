//! From the paths and flags on a command line to analyses.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, bail};
use ignore::DirEntry;
use kafka_config_analysis::{Analysis, Unit, home, is_application_file};
use kafka_config_syntax::{Document, MAX_FILE_BYTES};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::flags::Flags;
use super::progress::Progress;
use super::{Status, terminal};
use crate::panics;
use crate::workspace::{FileFact, Home, Lines, Problem, Sources, Workspace, is_settings_file, layout, text, walk};

pub struct Run {
    pub homes: Vec<Home>,
    pub shared: Shared,
    pub problems: BTreeSet<Problem>,
}

/// What the threads of a run have in common.
#[derive(Default)]
pub struct Shared {
    pub workspace: Workspace,
    /// The files that the user asked about. Others are read only for their bearing on these.
    pub asked: FxHashSet<PathBuf>,
    repositories: Mutex<HashMap<PathBuf, Arc<OnceLock<Arc<Sources>>>>>,
    /// Whether any Kafka configuration names each profile of `--profile`. Empty if there is no such configuration.
    profiles_met: Mutex<BTreeMap<String, bool>>,
    progress: Progress,
}

enum Found {
    Configuration(PathBuf),
    Fact(FileFact),
}

impl Run {
    /// `stdin_as` is the file that standard input stands for. Fails on a missing path or a bad settings file.
    pub fn new(paths: &[PathBuf], stdin_as: Option<&Path>, flags: Flags) -> Result<Run> {
        let here = std::env::current_dir().context("cannot find the working directory")?;
        let absolute = |path: &Path| layout::normalize(&here.join(path));
        let mut run = Run { homes: Vec::new(), shared: Shared::default(), problems: BTreeSet::new() };
        let workspace = &mut run.shared.workspace;
        workspace.flags = flags.0;
        workspace.folders.push(here.clone());

        let mut named = BTreeSet::new();
        let mut folders = Vec::new();
        for path in paths {
            let metadata = path.metadata().with_context(|| terminal::safe(&path.to_string_lossy()))?;
            if metadata.is_dir() {
                folders.push(absolute(path));
            } else {
                named.insert(absolute(path));
            }
        }
        if let Some(path) = stdin_as.map(absolute) {
            let text = text::read_from(io::stdin().lock(), 0, MAX_FILE_BYTES).context("standard input")?;
            workspace.buffers.insert(path.clone(), Arc::new(Document::parse(text::syntax_of(&path), text.content)));
            named.insert(path);
        } else if paths.is_empty() {
            folders.push(here.clone());
        }
        workspace.folders.extend(folders.iter().cloned());

        let mut files = Vec::from_iter(named.iter().cloned());
        let mut walked = Vec::new();
        for folder in &folders {
            let (found, facts) = run.walk(folder);
            files.extend(found);
            walked.extend(facts.map(|facts| (run.shared.scan_of(folder), facts)));
        }
        let index = || walked.into_iter().for_each(|(scan, facts)| drop(scan.set(Arc::new(Sources::new(facts)))));
        rayon::join(index, || run.sort_into_homes(files, &named)).1?;
        Ok(run)
    }

    /// Analyses the homes on every core. Each home's files are let go after `digest`, unless it keeps them.
    pub fn for_each_home<T: Send>(&mut self, digest: impl Fn(&Shared, &Home, Vec<Analysis>) -> T + Sync) -> Vec<T> {
        let shared = &self.shared;
        shared.progress.start(shared.asked.len());
        let visit = |home: &mut Home| {
            let sources_of = |root: &Path, _: &[PathBuf]| Some(shared.sources(root));
            let result = panics::catch(|| {
                let is_new = |unit: &Unit| !shared.is_repeat(unit, &home.paths[0]);
                let analyses = home.analyze_only(&shared.workspace, &sources_of, is_new);
                shared.note_profiles(&analyses);
                digest(shared, home, analyses)
            });
            let mut problems = home.disk.problems(&home.paths);
            problems.extend(result.is_none().then(|| Problem::failure(&home.paths[0], panics::MESSAGE)));
            home.disk.forget_contents();
            shared.progress.advance(home.paths.len());
            (result, problems)
        };
        let (results, problems): (Vec<Option<T>>, Vec<Vec<Problem>>) = self.homes.par_iter_mut().map(visit).unzip();
        shared.progress.finish();
        self.problems.extend(problems.into_iter().flatten().chain(shared.source_problems()));
        results.into_iter().flatten().collect()
    }

    /// Prints what could not be read or written, and any profile that may be a typo.
    pub fn report_problems(&self) -> Status {
        let profiles = self.shared.profiles_met.lock().unwrap_or_else(PoisonError::into_inner);
        for (name, _) in profiles.iter().filter(|(_, is_met)| !**is_met) {
            terminal::warn(&format!("no Kafka configuration here names the profile {name}, so it changes nothing"));
        }
        self.problems.iter().for_each(terminal::report);
        if self.problems.iter().any(|problem| problem.is_failure) { Status::Failed } else { Status::Clean }
    }

    /// The configuration files under a folder and, if it is a whole repository, what its sources say.
    fn walk(&mut self, folder: &Path) -> (Vec<PathBuf>, Option<Vec<FileFact>>) {
        let Shared { workspace, progress, .. } = &self.shared;
        let is_repository = layout::git_root(folder).or_else(|| layout::top_build(folder)) == Some(folder);
        let visit = |entry: &DirEntry| {
            progress.advance(1);
            match text::syntax_by_name(entry.path()) {
                Some(_) => Some(Found::Configuration(entry.path().to_owned())),
                None => is_repository.then(|| Sources::learn(entry)).flatten().map(Found::Fact),
            }
        };
        let is_excluded = |path: &Path| Home::new(vec![path.to_owned()], workspace).excludes(path, workspace);
        let (mut files, mut facts) = (Vec::new(), Vec::new());
        for result in walk::files(folder, walk::cores(), |_| true, visit) {
            match result {
                Ok(Found::Configuration(path)) => files.push(path),
                Ok(Found::Fact(fact)) => facts.push(fact),
                Err(problem) if is_excluded(&problem.path) => {}
                Err(problem) => drop(self.problems.insert(problem)),
            }
        }
        (files, is_repository.then_some(facts))
    }

    fn sort_into_homes(&mut self, files: Vec<PathBuf>, named: &BTreeSet<PathBuf>) -> Result<()> {
        let workspace = &self.shared.workspace;
        let mut by_home: FxHashMap<PathBuf, Vec<PathBuf>> = FxHashMap::default();
        for path in files {
            by_home.entry(home(&path)).or_default().push(path);
        }
        let settle = |(_, mut paths): (PathBuf, Vec<PathBuf>)| {
            paths.sort();
            paths.dedup();
            let mut home = Home::new(paths, workspace);
            let paths = std::mem::take(&mut home.paths).into_iter();
            let excluded: Vec<PathBuf>;
            (excluded, home.paths) = paths.partition(|path| home.excludes(path, workspace));
            (home, excluded)
        };
        let mut unsound = BTreeMap::new();
        for (mut home, excluded) in by_home.into_par_iter().map(settle).collect::<Vec<_>>() {
            let passed_over = excluded.iter().filter(|path| named.contains(*path));
            self.problems.extend(passed_over.map(|path| Problem::notice(path, "is excluded by the settings file")));
            let settings = home.paths.iter().filter_map(|path| home.settings_for(path, workspace));
            unsound.extend(settings.filter(|file| !file.mistakes.is_empty()).map(|file| (file.path.clone(), file)));
            home.paths.retain(|path| !is_settings_file(path));
            home.disk.named.extend(home.paths.iter().filter(|path| named.contains(*path)).cloned());
            self.shared.asked.extend(home.paths.iter().cloned());
            self.homes.extend(Some(home).filter(|home| !home.paths.is_empty()));
        }
        self.homes.sort_by(|a, b| a.paths[0].cmp(&b.paths[0]));
        let mut mistakes = Vec::new();
        for (path, file) in unsound {
            let lines = self.shared.lines(&path, &Home::new(vec![path.to_path_buf()], workspace));
            mistakes.extend(file.mistakes.iter().map(|(span, message)| {
                terminal::safe(&format!("{}:{}: {message}", terminal::relative(&path), lines.line_at(span.start) + 1))
            }));
        }
        if !mistakes.is_empty() {
            bail!(mistakes.join("\n"));
        }
        Ok(())
    }
}

impl Shared {
    /// Scans a repository the first time that it is needed. The scan has its own threads, so waiting for it is safe.
    pub fn sources(&self, root: &Path) -> Arc<Sources> {
        let read = || {
            let everything = HashSet::from([root.to_owned()]);
            // No file is checked meanwhile, but a long scan should bring up the bar.
            Arc::new(Sources::default().rescan(root, everything, walk::cores(), &|| self.progress.advance(0)))
        };
        self.scan_of(root).get_or_init(read).clone()
    }

    fn scan_of(&self, root: &Path) -> Arc<OnceLock<Arc<Sources>>> {
        self.repositories.lock().unwrap_or_else(PoisonError::into_inner).entry(root.to_owned()).or_default().clone()
    }

    /// The lines of any file that an analysis points into.
    pub fn lines(&self, path: &Path, home: &Home) -> Lines {
        match self.workspace.buffers.get(path) {
            Some(buffer) => Lines::of_file(buffer.text()),
            None => home.disk.lines(path),
        }
    }

    /// A file imported from another folder brings in its importer, which that module's own home judges already.
    fn is_repeat(&self, unit: &Unit, reached_from: &Path) -> bool {
        let Some(module) = unit.paths().next().map(|first| home(first)) else { return false };
        let is_judged_there =
            |path: &Path| is_application_file(path) && home(path) == module && self.asked.contains(path);
        module != home(reached_from) && unit.paths().any(|path| is_judged_there(path))
    }

    fn note_profiles(&self, analyses: &[Analysis]) {
        for name in self.workspace.flags.profiles.iter().flatten().filter(|_| !analyses.is_empty()) {
            let is_met = name == "default" || analyses.iter().any(|analysis| analysis.names_profile(name));
            *self.profiles_met.lock().unwrap_or_else(PoisonError::into_inner).entry(name.clone()).or_default() |=
                is_met;
        }
    }

    fn source_problems(&self) -> Vec<Problem> {
        let repositories = self.repositories.lock().unwrap_or_else(PoisonError::into_inner);
        repositories.values().filter_map(|scan| scan.get()).flat_map(|sources| sources.problems().cloned()).collect()
    }
}
