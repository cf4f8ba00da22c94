//! What a repository's Java and Kotlin files say about configuration.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::DirEntry;
use kafka_config_analysis::{CodeIndex, Reads};
use kafka_config_project::{Code, MAX_SOURCE_BYTES, scan_source};
use rustc_hash::FxHashMap;

use super::text::{self, Unreadable};
use super::{Problem, layout, walk};
use crate::panics;

/// Most source files fit, so each is read without asking for its size.
const USUAL_SOURCE_BYTES: usize = 32 << 10;

#[derive(Default)]
pub struct Sources {
    files: BTreeMap<Arc<Path>, Fact>,
    /// Without their tests, whose listeners and factories are not deployed.
    modules: FxHashMap<OsString, Vec<Arc<Code>>>,
    reads: Arc<Reads>,
    is_partial: bool,
    indexes: Mutex<HashMap<Vec<PathBuf>, Arc<CodeIndex>>>,
}

pub type FileFact = (Arc<Path>, Fact);

/// What is learnt from one file.
#[derive(Clone)]
pub enum Fact {
    /// Its folder is a module.
    BuildFile,
    Code(Arc<Code>),
    Unread(Problem),
}

impl Sources {
    pub fn new(facts: impl IntoIterator<Item = FileFact>) -> Sources {
        let files = BTreeMap::from_iter(facts);
        let build_files = files.iter().filter(|(_, fact)| matches!(fact, Fact::BuildFile));
        let mut modules: FxHashMap<OsString, Vec<_>> =
            build_files.map(|(path, _)| (layout::folder_of(path).into(), Vec::new())).collect();
        let code = files.iter().filter_map(|(path, fact)| match fact {
            Fact::Code(code) => Some((path, code)),
            _ => None,
        });
        for (path, code) in code.clone() {
            let module = path.ancestors().find(|folder| modules.contains_key(folder.as_os_str()));
            if let Some(own) = module
                .filter(|module| !layout::is_for_tests(path, module))
                .and_then(|module| modules.get_mut(module.as_os_str()))
            {
                own.push(code.clone());
            }
        }
        let reads = Arc::new(Reads::new(code.map(|(_, code)| &**code)));
        Sources { files, modules, reads, is_partial: false, indexes: Mutex::default() }
    }

    /// None for the many files that say nothing about configuration.
    pub fn learn(entry: &DirEntry) -> Option<FileFact> {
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
            // XML that is huge or not text is data, not Spring's configuration.
            Err(_) if path.extension().is_some_and(|extension| extension == "xml") => return None,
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

    /// Marks that the rest of the repository is still to be read.
    pub fn into_partial(self) -> Sources {
        Sources { is_partial: true, ..self }
    }

    pub fn is_partial(&self) -> bool {
        self.is_partial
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

    /// The code of the modules that make up one application.
    pub fn index(&self, modules: &[PathBuf]) -> Arc<CodeIndex> {
        let indexes = || self.indexes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = indexes().get(modules) {
            return known.clone();
        }
        let code =
            modules.iter().filter_map(|module| self.modules.get(module.as_os_str())).flatten().cloned().collect();
        let index =
            Arc::new(if self.is_partial { CodeIndex::partial(code) } else { CodeIndex::new(code, self.reads.clone()) });
        indexes().insert(modules.to_vec(), index.clone());
        index
    }
}

fn scan(path: &Arc<Path>) -> Result<Option<Code>, String> {
    let read = || text::read_from(File::open(path)?, USUAL_SOURCE_BYTES, MAX_SOURCE_BYTES);
    let text = read().map_err(|reason: Unreadable| reason.to_string())?;
    panics::catch(|| scan_source(path, text.content.as_bytes())).ok_or_else(|| panics::MESSAGE.to_owned())
}
