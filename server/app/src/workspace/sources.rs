//! What a repository's Java and Kotlin files say about configuration.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::DirEntry;
use kafka_config_analysis::{CodeIndex, Reads};
use kafka_config_project::{Code, MAX_SOURCE_BYTES, scan_source};

use super::text::{self, Unreadable};
use super::{Problem, layout, walk};
use crate::panics;

/// Most source files fit, so each is read without asking for its size.
const USUAL_SOURCE_BYTES: usize = 32 << 10;

#[derive(Default)]
pub struct Sources {
    files: BTreeMap<Arc<Path>, Fact>,
    modules: HashMap<PathBuf, Vec<(Arc<Path>, Arc<Code>)>>,
    reads: Arc<Reads>,
    indexes: Mutex<HashMap<Reach, Arc<CodeIndex>>>,
}

/// What is learnt from one file.
#[derive(Clone)]
pub enum Fact {
    /// Its folder is a module.
    BuildFile,
    Code(Arc<Code>),
    Unread(Problem),
}

/// The code that runs with one module's configuration.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reach {
    pub module: PathBuf,
    pub libraries: Vec<PathBuf>,
    /// The listeners and factories of the module's tests count only for the tests' own configuration.
    pub with_tests: bool,
}

impl Sources {
    pub fn new(facts: impl IntoIterator<Item = (Arc<Path>, Fact)>) -> Sources {
        let files = BTreeMap::from_iter(facts);
        let build_files = files.iter().filter(|(_, fact)| matches!(fact, Fact::BuildFile));
        let mut modules: HashMap<PathBuf, Vec<_>> =
            build_files.map(|(path, _)| (layout::folder_of(path).to_owned(), Vec::new())).collect();
        let code = files.iter().filter_map(|(path, fact)| match fact {
            Fact::Code(code) => Some((path, code)),
            _ => None,
        });
        for (path, code) in code.clone() {
            let module = path.ancestors().find(|folder| modules.contains_key(*folder));
            module
                .and_then(|folder| modules.get_mut(folder))
                .into_iter()
                .for_each(|own| own.push((path.clone(), code.clone())));
        }
        let reads = Arc::new(Reads::new(code.map(|(_, code)| &**code)));
        Sources { files, modules, reads, indexes: Mutex::default() }
    }

    /// None for the many files that say nothing about configuration.
    pub fn learn(entry: &DirEntry) -> Option<(Arc<Path>, Fact)> {
        let path = entry.path();
        if layout::is_build_file(path) {
            return Some((path.into(), Fact::BuildFile));
        }
        if !layout::is_source(path) || !entry.file_type()?.is_file() {
            return None;
        }
        let path: Arc<Path> = path.into();
        let fact = match scan(&path) {
            Ok(code) => Fact::Code(Arc::new(code?)),
            Err(reason) => Fact::Unread(Problem::notice(&path, reason)),
        };
        Some((path, fact))
    }

    /// A copy in which the `changed` files and folders under `root` are read again. `tick` is called for each file.
    pub fn rescan(&self, root: &Path, changed: HashSet<PathBuf>, threads: usize, tick: &(dyn Fn() + Sync)) -> Sources {
        let on_the_way: HashSet<PathBuf> =
            changed.iter().flat_map(|path| path.ancestors().map(Path::to_owned)).collect();
        let everything = changed.contains(root);
        let is_changed = move |path: &Path| everything || path.ancestors().any(|above| changed.contains(above));
        let mut kept = self.files.clone();
        kept.retain(|path, _| !is_changed(path));

        let visit = |entry: &DirEntry| {
            tick();
            Sources::learn(entry)
        };
        let learnt = walk::files(root, threads, move |path| is_changed(path) || on_the_way.contains(path), visit);
        Sources::new(kept.into_iter().chain(learnt.into_iter().flatten()))
    }

    /// Whether anything was learnt from this file or folder.
    pub fn draws_on(&self, path: &Path) -> bool {
        self.files.range(Arc::from(path)..).next().is_some_and(|(first, _)| first.starts_with(path))
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.files.values().filter_map(|fact| match fact {
            Fact::Unread(problem) => Some(problem),
            _ => None,
        })
    }

    pub fn index(&self, reach: Reach) -> Arc<CodeIndex> {
        let indexes = || self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = indexes().get(&reach) {
            return known.clone();
        }
        let libraries = reach.libraries.iter().flat_map(|library| self.code_of(library, false));
        let code = self.code_of(&reach.module, reach.with_tests).chain(libraries).collect();
        let index = Arc::new(CodeIndex::new(code, self.reads.clone()));
        indexes().insert(reach, index.clone());
        index
    }

    fn code_of(&self, module: &Path, with_tests: bool) -> impl Iterator<Item = Arc<Code>> {
        let own = self.modules.get(module).into_iter().flatten();
        own.filter(move |(path, _)| with_tests || !layout::is_for_tests(path, module)).map(|(_, code)| code.clone())
    }
}

fn scan(path: &Arc<Path>) -> Result<Option<Code>, String> {
    let read = || text::read_from(File::open(path)?, USUAL_SOURCE_BYTES, MAX_SOURCE_BYTES);
    let text = read().map_err(|reason: Unreadable| reason.to_string())?;
    panics::catch(|| scan_source(path, text.content.as_bytes())).ok_or_else(|| panics::MESSAGE.to_owned())
}
