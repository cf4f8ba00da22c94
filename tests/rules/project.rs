//! A project held in memory.

use kafka_config_analysis::{Analysis, CodeIndex, Context, FileEdit, Files, Finding, analyze, home, units};
use kafka_config_project::{read_build, scan_source};
use kafka_config_syntax::{Document, Syntax, apply};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

const ROOT: &str = "/project";

#[derive(Clone)]
pub struct Project {
    pub files: BTreeMap<PathBuf, String>,
}

fn syntax(path: &Path) -> Option<Syntax> {
    match path.extension()?.to_str()? {
        "properties" | "config" => Some(Syntax::Properties),
        "yml" | "yaml" => Some(Syntax::Yaml),
        _ => None,
    }
}

impl Files for Project {
    fn document(&self, path: &Path) -> Option<Arc<Document>> {
        Some(Arc::new(Document::parse(syntax(path)?, self.files.get(path)?.clone())))
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let inside = self.files.keys().filter_map(|path| path.ancestors().find(|path| path.parent() == Some(folder)));
        inside.map(Path::to_owned).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl Project {
    pub fn new<'a>(files: impl IntoIterator<Item = (&'a str, String)>) -> Project {
        Project { files: files.into_iter().map(|(name, text)| (Path::new(ROOT).join(name), text)).collect() }
    }

    pub fn text(&self, name: &str) -> &str {
        &self.files[&Path::new(ROOT).join(name)]
    }

    /// Changes the text of each configuration file.
    pub fn retyped(mut self, change: impl Fn(&str) -> String) -> Project {
        self.files.iter_mut().filter(|(path, _)| syntax(path).is_some()).for_each(|(_, text)| *text = change(text));
        self
    }

    pub fn edited(&self, edits: &[FileEdit]) -> Project {
        let mut project = self.clone();
        for FileEdit { path, edits } in edits {
            project.files.insert(path.to_path_buf(), apply(&self.files[&**path], edits));
        }
        project
    }

    pub fn analyses(&self) -> Vec<Analysis> {
        let sources = self.files.iter().filter(|(path, _)| syntax(path).is_none());
        let code = sources.filter_map(|(path, text)| scan_source(&path.as_path().into(), text.as_bytes()));
        let context = Context {
            build: read_build(Path::new(ROOT), &|path| self.files.get(path).map(|text| text.as_str().into())),
            code: Some(Arc::new(CodeIndex::new(code.map(Arc::new).collect(), Arc::default()))),
            ..Context::default()
        };
        let mut homes: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for path in self.files.keys().filter(|path| syntax(path).is_some()) {
            homes.entry(home(path)).or_default().push(path.clone());
        }
        homes.values().flat_map(|paths| units(paths, self)).map(|unit| analyze(unit, &context)).collect()
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.analyses().iter().flat_map(Analysis::findings).cloned().collect()
    }
}
