//! What a repository's Java and Kotlin files say about configuration.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::DirEntry;
use kafka_config_analysis::{CodeIndex, Reads};
use kafka_config_project::{Code, MAX_SOURCE_BYTES, scan_source};

use super::text::{self, Unreadable};
use super::{Problem, layout, walk};
use crate::panics;

#[derive(Default)]
pub struct Sources {
    files: BTreeMap<Arc<Path>, Arc<Code>>,
    modules: HashMap<PathBuf, Vec<Arc<Path>>>,
    reads: Arc<Reads>,
    indexes: Mutex<HashMap<(PathBuf, bool), Arc<CodeIndex>>>,
    pub problems: Vec<Problem>,
}

impl Sources {
    /// A copy in which the `changed` files and folders under `root` are read again. `tick` is called for each file.
    pub fn rescan(&self, root: &Path, changed: HashSet<PathBuf>, threads: usize, tick: &(dyn Fn() + Sync)) -> Sources {
        let on_the_way: HashSet<PathBuf> =
            changed.iter().flat_map(|path| path.ancestors().map(Path::to_owned)).collect();
        let everything = changed.contains(root);
        let is_changed = move |path: &Path| everything || path.ancestors().any(|above| changed.contains(above));
        let mut files = self.files.clone();
        files.retain(|path, _| !is_changed(path));

        let visit = |entry: &DirEntry| {
            let is_source = layout::is_source(entry.path()) && !entry.path_is_symlink();
            is_source.then(tick)?;
            scan(entry.path().into()).transpose()
        };
        let mut problems = Vec::new();
        for result in walk::files(root, threads, move |path| is_changed(path) || on_the_way.contains(path), visit) {
            match result {
                Ok((path, code)) => drop(files.insert(path, Arc::new(code))),
                Err(problem) if layout::is_source(&problem.path) => problems.push(problem),
                Err(_) => {}
            }
        }
        Sources {
            modules: by_module(files.keys(), root),
            reads: Arc::new(Reads::new(files.values().map(Arc::as_ref))),
            indexes: Mutex::default(),
            files,
            problems,
        }
    }

    /// Whether anything was learnt from this file or folder.
    pub fn draws_on(&self, path: &Path) -> bool {
        self.files.range(Arc::from(path)..).next().is_some_and(|(first, _)| first.starts_with(path))
    }

    /// The listeners and factories of tests count only for the tests' own configuration.
    pub fn index(&self, module: &Path, with_tests: bool) -> Arc<CodeIndex> {
        let build = || {
            let paths = self.modules.get(module).into_iter().flatten();
            let counted = paths.filter(|path| with_tests || !layout::is_for_tests(path, module));
            Arc::new(CodeIndex::new(counted.map(|path| self.files[path].clone()).collect(), self.reads.clone()))
        };
        let mut indexes = self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        indexes.entry((module.to_owned(), with_tests)).or_insert_with(build).clone()
    }
}

fn scan(path: Arc<Path>) -> Result<Option<(Arc<Path>, Code)>, Problem> {
    let text = text::read(&path).map_err(|reason| Problem::notice(&path, reason))?;
    if text.content.len() > MAX_SOURCE_BYTES {
        return Err(Problem::notice(&path, Unreadable::TooLarge(MAX_SOURCE_BYTES)));
    }
    let code = panics::catch(|| scan_source(&path, text.content.as_bytes()));
    Ok(code.ok_or_else(|| Problem::notice(&path, panics::MESSAGE))?.map(|code| (path, code)))
}

fn by_module<'a>(paths: impl Iterator<Item = &'a Arc<Path>>, root: &'a Path) -> HashMap<PathBuf, Vec<Arc<Path>>> {
    let mut is_module: HashMap<&Path, bool> = HashMap::new();
    let mut modules: HashMap<PathBuf, Vec<Arc<Path>>> = HashMap::new();
    for path in paths {
        let mut above = layout::up_to(layout::folder_of(path), root);
        if let Some(module) = above.find(|folder| *is_module.entry(folder).or_insert_with(|| layout::is_module(folder)))
        {
            modules.entry(module.to_owned()).or_default().push(path.clone());
        }
    }
    modules
}
