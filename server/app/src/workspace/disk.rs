//! The files of one project as the analysis sees them: buffers first, then the disk, read once.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use kafka_config_analysis::{Files, is_application_file, may_configure_kafka};
use kafka_config_syntax::Document;
use rustc_hash::FxHashMap;

use super::text::{self, Text, Unreadable};
use super::{Lines, Problem, layout};

pub type Buffers = BTreeMap<PathBuf, Arc<Document>>;

/// Its paths are normalized, so their bytes can be compared, which is much quicker than their components.
type ByPath<T> = FxHashMap<OsString, T>;

/// Tells whether a path has changed. None where nothing is.
type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().map(|metadata| (metadata.modified().ok(), metadata.len()))
}

pub struct Disk {
    root: PathBuf,
    /// Files that the user named, which are read wherever they link to.
    pub named: HashSet<PathBuf>,
    stamps: RefCell<ByPath<Stamp>>,
    cache: RefCell<Cache>,
}

#[derive(Default)]
struct Cache {
    documents: ByPath<Option<Arc<Document>>>,
    listings: ByPath<Vec<PathBuf>>,
    lines: ByPath<Lines>,
    links: ByPath<bool>,
    worth_judging: ByPath<bool>,
    texts: ByPath<Option<Arc<str>>>,
    losses: ByPath<&'static str>,
    unreadable: BTreeMap<PathBuf, Unreadable>,
}

impl Disk {
    pub fn new(root: PathBuf) -> Disk {
        Disk { root, named: HashSet::new(), stamps: RefCell::default(), cache: RefCell::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether anything is at `path`. From now on the results depend on it.
    pub fn probe(&self, path: &Path) -> bool {
        self.stamps.borrow_mut().entry(path.into()).or_insert_with(|| stamp(path)).is_some()
    }

    pub fn depends_on(&self, path: &Path) -> bool {
        self.stamps.borrow().contains_key(path.as_os_str())
    }

    pub fn has_changed(&self) -> bool {
        self.stamps.borrow().iter().any(|(path, before)| stamp(path.as_ref()) != *before)
    }

    pub fn forget_contents(&self) {
        self.cache.take();
    }

    /// Why writing this file back from its text would damage it.
    pub fn loss(&self, path: &Path) -> Option<&'static str> {
        self.cache.borrow().losses.get(path.as_os_str()).copied()
    }

    pub fn is_unreadable(&self, path: &Path) -> bool {
        self.cache.borrow().unreadable.contains_key(path)
    }

    /// The files that could not be read. Only those in `required` have to exist.
    pub fn problems(&self, required: &[PathBuf]) -> Vec<Problem> {
        let problem = |(path, reason): (&PathBuf, &Unreadable)| {
            let is_failure = match reason {
                Unreadable::Io(error) if is_absent(error) && !required.contains(path) => return None,
                Unreadable::NotAFile if !required.contains(path) => return None,
                Unreadable::Binary | Unreadable::NotAFile | Unreadable::OutsideProject => self.named.contains(path),
                Unreadable::Io(_) | Unreadable::TooLarge(_) => required.contains(path),
            };
            Some(Problem { path: path.clone(), reason: reason.to_string(), is_failure })
        };
        self.cache.borrow().unreadable.iter().filter_map(problem).collect()
    }

    /// For a file that is not parsed as configuration, such as a build file.
    pub fn text(&self, path: &Path, buffers: &Buffers) -> Option<Arc<str>> {
        let path = layout::normalize(path);
        if !path.starts_with(&self.root) {
            return None;
        }
        let exists = self.probe(&path);
        match buffers.get(&path) {
            Some(buffer) => Some(buffer.text().into()),
            None if !exists => None,
            None => self.remembered(|cache| &mut cache.texts, &path, || self.read(&path).map(Arc::from)),
        }
    }

    /// The lines of a saved file that a finding points into.
    pub fn lines(&self, path: &Path) -> Lines {
        let count = || match self.cache.borrow().documents.get(path.as_os_str()) {
            Some(Some(document)) => Lines::of_file(document.text()),
            _ => {
                self.probe(path);
                text::read(path).map(|text| Lines::of_file(&text.content)).unwrap_or_default()
            }
        };
        self.remembered(|cache| &mut cache.lines, path, count)
    }

    /// False for a file that cannot be read, and for the many, such as message bundles, that need not be parsed.
    pub fn is_worth_judging(&self, path: &Path) -> bool {
        let is_wanted =
            |text: &String| self.named.contains(path) || is_application_file(path) || may_configure_kafka(path, text);
        let find = || self.read(path).filter(is_wanted).and_then(|text| self.document(path, || Some(text))).is_some();
        self.remembered(|cache| &mut cache.worth_judging, path, find)
    }

    fn document(&self, path: &Path, text: impl FnOnce() -> Option<String>) -> Option<Arc<Document>> {
        let parse = || text().map(|text| Arc::new(Document::parse(text::syntax_of(path), text)));
        self.remembered(|cache| &mut cache.documents, path, parse)
    }

    /// `find` may use the cache itself.
    fn remembered<T: Clone>(
        &self,
        table: fn(&mut Cache) -> &mut ByPath<T>,
        path: &Path,
        find: impl FnOnce() -> T,
    ) -> T {
        if let Some(known) = table(&mut self.cache.borrow_mut()).get(path.as_os_str()) {
            return known.clone();
        }
        let found = find();
        table(&mut self.cache.borrow_mut()).insert(path.into(), found.clone());
        found
    }

    fn read(&self, path: &Path) -> Option<String> {
        let text = self.read_inside(path);
        let mut cache = self.cache.borrow_mut();
        match text {
            Ok(Text { content, loss }) => {
                cache.losses.extend(loss.map(|loss| (path.into(), loss)));
                Some(content)
            }
            Err(reason) => {
                cache.unreadable.insert(path.to_owned(), reason);
                None
            }
        }
    }

    fn read_inside(&self, path: &Path) -> Result<Text, Unreadable> {
        if !self.named.contains(path) && !self.really_holds(path)? {
            return Err(Unreadable::OutsideProject);
        }
        let text = text::read(path)?;
        if text.content.contains('\0') { Err(Unreadable::Binary) } else { Ok(text) }
    }

    fn really_holds(&self, path: &Path) -> io::Result<bool> {
        Ok(!self.passes_a_link(path) || fs::canonicalize(path)?.starts_with(fs::canonicalize(&self.root)?))
    }

    fn passes_a_link(&self, path: &Path) -> bool {
        let find = || path.is_symlink() || path.parent().is_some_and(|folder| self.passes_a_link(folder));
        path.as_os_str() != self.root && self.remembered(|cache| &mut cache.links, path, find)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let list = || match self.probe(folder).then(|| fs::read_dir(folder)) {
            Some(Ok(entries)) => entries.flatten().map(|entry| entry.path()).collect(),
            _ => Vec::new(),
        };
        self.remembered(|cache| &mut cache.listings, folder, list)
    }
}

fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

pub struct ProjectFiles<'a> {
    pub disk: &'a Disk,
    pub buffers: &'a Buffers,
}

impl Files for ProjectFiles<'_> {
    fn document(&self, path: &Path) -> Option<Arc<Document>> {
        let path = layout::normalize(path);
        if !path.starts_with(&self.disk.root) {
            return None;
        }
        self.disk.probe(&path);
        self.buffers.get(&path).cloned().or_else(|| self.disk.document(&path, || self.disk.read(&path)))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = layout::normalize(folder);
        if !folder.starts_with(&self.disk.root) {
            return Vec::new();
        }
        let mut children = self.disk.list(&folder);
        let after = self.buffers.range::<Path, _>((Bound::Excluded(folder.as_path()), Bound::Unbounded));
        let unsaved = after.map_while(|(path, _)| path.strip_prefix(&folder).ok()?.iter().next());
        children.extend(unsaved.map(|name| folder.join(name)));
        children.sort();
        children.dedup();
        children
    }
}
