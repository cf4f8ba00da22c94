//! Which files are judged together, and in what order Boot would load them.

mod application;
mod imports;

pub use application::is_application_file;
pub use imports::MAX_IMPORT_DEPTH;
pub(crate) use imports::imports_of;

use crate::{
    dialects::{connect, detect},
    location::{EntryId, Location},
    names,
};
use kafka_config_syntax::{Document, Entry, Scalar, Span};
use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

pub trait Files {
    fn document(&self, path: &Path) -> Option<Arc<Document>>;
    /// The files and folders directly inside; empty if there is no such folder.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
}

/// Boot's groups of locations, lowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Bootstrap,
    #[default]
    Classpath,
    WorkingFolder,
}

/// When a file is loaded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Loading {
    pub tier: Tier,
    /// From a name such as `application-prod.yml`.
    pub profile: Option<String>,
    /// A source set other than `main`, such as `test`.
    pub source_set: Option<String>,
    /// Its path on the classpath, where a test resource of the same name hides it.
    pub resource: Option<PathBuf>,
    /// The `spring.config.import` entry that loads it.
    pub importer: Option<EntryId>,
    /// The profile's variant of an imported file.
    pub variant: bool,
}

#[derive(Clone)]
pub(crate) struct ConfigFile {
    pub path: Arc<Path>,
    pub document: Arc<Document>,
    pub loading: Loading,
}

/// Files that are judged together, lowest first. Imported files follow the rest.
#[derive(Clone, Default)]
pub struct Unit {
    pub(crate) files: Vec<ConfigFile>,
    /// An import of something that is not a file in the project, which could override any value.
    pub(crate) remote_import: Option<EntryId>,
    pub(crate) too_deep: Option<EntryId>,
}

impl Unit {
    fn of(files: Vec<ConfigFile>) -> Unit {
        Unit { files, ..Unit::default() }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Arc<Path>> {
        self.files.iter().map(|file| &file.path)
    }

    /// False means that no finding or client can come of it, so build files and code need not be read.
    pub fn may_configure_kafka(&self) -> bool {
        self.files.iter().any(|file| detect::may_configure_kafka(&file.path, file.document.text()))
    }

    pub(crate) fn file_at(&self, path: &Path) -> Option<usize> {
        self.files.iter().position(|file| *file.path == *path)
    }

    pub(crate) fn entry(&self, id: EntryId) -> &Entry {
        &self.files[id.file].document.entries()[id.entry]
    }

    pub(crate) fn scalar(&self, id: EntryId) -> Option<&Scalar> {
        self.entry(id).scalar()
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (EntryId, &Entry)> {
        self.files.iter().enumerate().flat_map(|(file, source)| {
            source.document.entries().iter().enumerate().map(move |(entry, found)| (EntryId { file, entry }, found))
        })
    }

    pub(crate) fn location(&self, file: usize, span: Span) -> Location {
        Location { path: self.files[file].path.clone(), span }
    }

    pub(crate) fn key_location(&self, id: EntryId) -> Location {
        self.location(id.file, self.entry(id).key)
    }

    /// The value, or the key where no value is written.
    pub(crate) fn value_location(&self, id: EntryId) -> Location {
        let value = self.scalar(id).map(|scalar| scalar.span).filter(|span| span.start < span.end);
        self.location(id.file, value.unwrap_or(self.entry(id).key))
    }
}

/// Files with different homes are never judged together.
pub fn home(path: &Path) -> PathBuf {
    let folder = path.parent().unwrap_or(path);
    let module = application::resource_root(path).and_then(|(root, _)| root.ancestors().nth(3));
    let above_config = folder.parent().filter(|_| folder.ends_with("config"));
    module.or(above_config).unwrap_or(folder).to_owned()
}

/// Splits the paths of one home into units, adding the siblings and imports that they need.
pub fn units(paths: &[PathBuf], files: &dyn Files) -> Vec<Unit> {
    let Some(home) = paths.first().map(|path| home(path)) else { return Vec::new() };
    let mut waiting: HashSet<&Path> = paths.iter().map(PathBuf::as_path).collect();
    let mut units = Vec::new();
    let mut add = |unit: Unit, waiting: &mut HashSet<&Path>| {
        if unit.paths().filter(|path| waiting.remove(&***path)).count() > 0 {
            units.push(unit);
        }
    };
    add(application::of_module(&home, paths, files), &mut waiting);
    // Applications come first, as they may import the other files.
    let (applications, others): (Vec<_>, Vec<_>) =
        paths.iter().partition(|path| application::is_application_file(path));
    for path in applications.into_iter().chain(others) {
        if waiting.contains(path.as_path())
            && let Some(unit) = unit_around(path, &home, files)
        {
            add(unit, &mut waiting);
        }
    }
    units
}

fn unit_around(path: &Path, home: &Path, files: &dyn Files) -> Option<Unit> {
    let load = |path: &Path| {
        Some(ConfigFile { path: path.into(), document: files.document(path)?, loading: Loading::default() })
    };
    let file = load(path)?;
    let folder = path.parent().unwrap_or(home);
    let together = if application::is_application_file(path) {
        application::of_folder(folder, files)
    } else if connect::kind(&file.document).is_some() {
        let mut siblings = files.list(folder);
        siblings.sort();
        let properties =
            siblings.iter().filter(|sibling| sibling.extension().is_some_and(|extension| extension == "properties"));
        Unit::of(
            properties
                .filter_map(|sibling| load(sibling))
                .filter(|sibling| connect::kind(&sibling.document).is_some())
                .collect(),
        )
    } else {
        importer_of(&file, files).unwrap_or_default()
    };
    Some(if together.file_at(path).is_some() { together } else { Unit::of(vec![file]) })
}

/// The enclosing module, if it imports this file from outside its own resources.
fn importer_of(file: &ConfigFile, files: &dyn Files) -> Option<Unit> {
    let is_springs = file.document.entries().iter().any(|entry| names::strip(&entry.path, "spring").is_some());
    let above =
        file.path.ancestors().skip(2).filter(|_| is_springs && application::resource_root(&file.path).is_none());
    above.map(|home| application::of_module(home, &[], files)).find(|unit| unit.file_at(&file.path).is_some())
}
