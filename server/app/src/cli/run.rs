//! From the paths and flags on a command line to analyses.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use ignore::DirEntry;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use kafka_config_analysis::{Analysis, home};
use kafka_config_syntax::Document;
use rayon::prelude::*;

use super::flags::Flags;
use super::{Status, terminal};
use crate::panics;
use crate::workspace::{Home, Lines, Problem, Sources, Workspace, is_settings_file, layout, text, walk};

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
    pub asked: HashSet<PathBuf>,
    repositories: Mutex<HashMap<PathBuf, Arc<OnceLock<Arc<Sources>>>>>,
    progress: Progress,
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
            let text = text::read_from(io::stdin().lock(), 0).context("standard input")?;
            workspace.buffers.insert(path.clone(), Arc::new(Document::parse(text::syntax_of(&path), text.content)));
            named.insert(path);
        } else if paths.is_empty() {
            folders.push(here.clone());
        }
        workspace.folders.extend(folders.iter().cloned());

        let mut files = named.clone();
        for folder in &folders {
            files.extend(run.configuration_under(folder));
        }
        run.sort_into_homes(files, &named)?;
        Ok(run)
    }

    /// Analyses the homes on every core. Each home's files are let go after `digest`, unless it keeps them.
    pub fn for_each_home<T: Send>(&mut self, digest: impl Fn(&Shared, &Home, Vec<Analysis>) -> T + Sync) -> Vec<T> {
        let shared = &self.shared;
        shared.progress.bar.reset();
        shared.progress.bar.set_length(shared.asked.len() as u64);
        let visit = |home: &mut Home| {
            let sources_of = |root: &Path| Some(shared.sources(root));
            let result = panics::catch(|| digest(shared, home, home.analyze(&shared.workspace, &sources_of)));
            let mut problems = home.disk.problems(&home.paths);
            problems.extend(result.is_none().then(|| Problem::failure(&home.paths[0], panics::MESSAGE)));
            home.disk.forget_contents();
            shared.progress.advance(home.paths.len());
            (result, problems)
        };
        let visited: Vec<(Option<T>, Vec<Problem>)> = match self.homes.as_mut_slice() {
            [only] => vec![visit(only)],
            homes => homes.par_iter_mut().map(visit).collect(),
        };
        shared.progress.bar.finish_and_clear();
        let (results, problems): (Vec<Option<T>>, Vec<Vec<Problem>>) = visited.into_iter().unzip();
        self.problems.extend(problems.into_iter().flatten().chain(shared.source_problems()));
        results.into_iter().flatten().collect()
    }

    /// Prints what could not be read or written.
    pub fn report_problems(&self) -> Status {
        self.problems.iter().for_each(terminal::report);
        if self.problems.iter().any(|problem| problem.is_failure) { Status::Failed } else { Status::Clean }
    }

    fn configuration_under(&mut self, folder: &Path) -> Vec<PathBuf> {
        let workspace = &self.shared.workspace;
        let visit = |entry: &DirEntry| text::syntax_by_name(entry.path()).map(|_| Ok(entry.path().to_owned()));
        let is_excluded = |path: &Path| Home::new(vec![path.to_owned()], workspace).excludes(path, workspace);
        let mut files = Vec::new();
        for result in walk::files(folder, walk::cores(), |_| true, visit) {
            match result {
                Ok(path) => files.push(path),
                Err(problem) if is_excluded(&problem.path) => {}
                Err(problem) => drop(self.problems.insert(problem)),
            }
        }
        files
    }

    fn sort_into_homes(&mut self, files: BTreeSet<PathBuf>, named: &BTreeSet<PathBuf>) -> Result<()> {
        let workspace = &self.shared.workspace;
        let mut by_home: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for path in files {
            by_home.entry(home(&path)).or_default().push(path);
        }
        let mut unsound = BTreeMap::new();
        for paths in by_home.into_values() {
            let mut home = Home::new(paths, workspace);
            for path in std::mem::take(&mut home.paths) {
                if home.excludes(&path, workspace) {
                    self.problems
                        .extend(named.get(&path).map(|path| Problem::notice(path, "is excluded by the settings file")));
                    continue;
                }
                if let Some(file) = home.settings_for(&path, workspace).filter(|file| !file.mistakes.is_empty()) {
                    unsound.insert(file.path.clone(), file);
                }
                if !is_settings_file(&path) {
                    home.disk.named.extend(named.get(&path).cloned());
                    self.shared.asked.insert(path.clone());
                    home.paths.push(path);
                }
            }
            self.homes.extend(Some(home).filter(|home| !home.paths.is_empty()));
        }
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
        let mut repositories = self.repositories.lock().unwrap_or_else(PoisonError::into_inner);
        let scan = repositories.entry(root.to_owned()).or_default().clone();
        drop(repositories);
        let read = || {
            let everything = HashSet::from([root.to_owned()]);
            Arc::new(Sources::default().rescan(root, everything, walk::cores(), &|| self.progress.add_one_done()))
        };
        scan.get_or_init(read).clone()
    }

    /// The lines of any file that an analysis points into.
    pub fn lines(&self, path: &Path, home: &Home) -> Lines {
        match self.workspace.buffers.get(path) {
            Some(buffer) => Lines::of_file(buffer.text()),
            None => home.disk.lines(path),
        }
    }

    fn source_problems(&self) -> Vec<Problem> {
        let repositories = self.repositories.lock().unwrap_or_else(PoisonError::into_inner);
        repositories.values().filter_map(|scan| scan.get()).flat_map(|sources| sources.problems.clone()).collect()
    }
}

/// A bar that appears on a terminal once a run has proved long.
struct Progress {
    bar: ProgressBar,
    started: Instant,
    shown: OnceLock<()>,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { bar: ProgressBar::hidden(), started: Instant::now(), shown: OnceLock::new() }
    }
}

impl Progress {
    const PATIENCE: Duration = Duration::from_millis(300);

    fn advance(&self, files: usize) {
        if self.started.elapsed() > Progress::PATIENCE {
            self.shown.get_or_init(|| {
                let style = ProgressStyle::with_template("Reading {bar:30} {human_pos}/{human_len} files");
                self.bar.set_style(style.expect("the template is valid"));
                self.bar.set_draw_target(ProgressDrawTarget::stderr());
            });
        }
        self.bar.inc(files as u64);
    }

    /// Source files are found as they are read, so the total grows with them.
    fn add_one_done(&self) {
        self.bar.inc_length(1);
        self.advance(1);
    }
}
