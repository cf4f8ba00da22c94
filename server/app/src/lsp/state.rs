//! All that the server knows, and what each change puts out of date.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kafka_config_analysis::{Analysis, home};
use kafka_config_project::is_build_input;
use serde_json::Value;
use tower_lsp_server::ls_types::{ClientCapabilities, DidChangeTextDocumentParams, TextDocumentItem, Uri};

use super::buffers::Buffer;
use super::capabilities::ClientCan;
use super::diagnostics::Published;
use super::indexer::Indexer;
use super::options;
use crate::pages::Pages;
use crate::panics;
use crate::workspace::{Home, Sources, Workspace, is_settings_file};

pub struct State {
    pub client: ClientCan,
    pub workspace: Workspace,
    pub buffers: BTreeMap<PathBuf, Buffer>,
    /// The homes that have an open buffer.
    pub homes: BTreeMap<PathBuf, OpenHome>,
    pub indexer: Indexer,
    pub published: Published,
    pub pages: Pages,
    pub was_shut_down: bool,
    paths: HashMap<Uri, PathBuf>,
    option_mistakes: Vec<String>,
}

pub struct OpenHome {
    pub home: Home,
    /// Holds None if the analysis panicked.
    analyses: OnceCell<Option<Vec<Analysis>>>,
    pub is_published: bool,
}

impl OpenHome {
    fn new(paths: Vec<PathBuf>, workspace: &Workspace) -> OpenHome {
        OpenHome { home: Home::new(paths, workspace), analyses: OnceCell::new(), is_published: false }
    }

    fn judge_again(&mut self) {
        self.analyses.take();
        self.is_published = false;
    }

    fn read_again(&mut self, workspace: &Workspace) {
        *self = OpenHome::new(self.home.paths.clone(), workspace);
    }
}

impl State {
    pub fn new() -> State {
        let pages = Pages::in_cache_folder();
        let mut workspace = Workspace::default();
        workspace.guide_url = pages.guide_url();
        State {
            client: ClientCan::new(&ClientCapabilities::default()),
            workspace,
            buffers: BTreeMap::new(),
            homes: BTreeMap::new(),
            indexer: Indexer::default(),
            published: Published::default(),
            pages,
            was_shut_down: false,
            paths: HashMap::new(),
            option_mistakes: Vec::new(),
        }
    }

    /// None for a document that is not open.
    pub fn path_of(&self, uri: &Uri) -> Option<&Path> {
        self.paths.get(uri).map(PathBuf::as_path)
    }

    /// An open buffer keeps the client's own spelling.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.buffers.get(path).map(|buffer| buffer.uri.clone()).or_else(|| Uri::from_file_path(path))
    }

    /// Made when first asked for. None after a panic.
    pub fn analyses<'a>(&self, open: &'a OpenHome) -> Option<&'a [Analysis]> {
        let analyze = || open.home.analyze(&self.workspace, &|root, modules| self.indexer.sources(root, modules));
        open.analyses.get_or_init(|| panics::catch(analyze)).as_deref()
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        self.close(&item.uri);
        let Some((path, buffer, document)) = Buffer::open(item) else { return };
        self.paths.insert(buffer.uri.clone(), path.clone());
        self.buffers.insert(path.clone(), buffer);
        self.workspace.buffers.insert(path.clone(), document);
        self.regroup(&path);
    }

    pub fn close(&mut self, uri: &Uri) {
        let Some(path) = self.paths.remove(uri) else { return };
        self.buffers.remove(&path);
        self.workspace.buffers.remove(&path);
        self.regroup(&path);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let Some(path) = self.paths.get(&params.text_document.uri).cloned() else { return };
        // First, as an analysis that still shared the document would make the edit copy it.
        self.buffer_changed(&path);
        let (Some(buffer), Some(document)) = (self.buffers.get_mut(&path), self.workspace.buffers.get_mut(&path))
        else {
            return;
        };
        buffer.version = params.text_document.version;
        for change in params.content_changes {
            buffer.change(change, self.client.columns, document);
        }
        self.catch_up_unwatched(&path);
    }

    pub fn note_hints_given(&mut self, uri: &Uri, labels: Vec<String>) {
        if let Some(buffer) = self.paths.get(uri).and_then(|path| self.buffers.get_mut(path)) {
            buffer.hints_given = Some(labels);
        }
    }

    /// A client that watches no files tells us nothing of the code, so a save is the cue to read it again.
    pub fn save(&mut self, uri: &Uri) {
        let open = self.path_of(uri).and_then(|path| self.homes.get(&home(path)));
        if let Some(open) = open.filter(|_| !self.client.watch_files) {
            self.indexer.note_change(open.home.disk.root());
        }
        self.files_changed(&[]);
    }

    /// Files or folders were made, changed, moved or removed.
    pub fn files_changed(&mut self, paths: &[PathBuf]) {
        paths.iter().for_each(|path| self.indexer.note_change(path));
        let unbuffered: Vec<&PathBuf> = paths.iter().filter(|path| !self.buffers.contains_key(*path)).collect();
        for open in self.homes.values_mut() {
            // A rewrite within one tick of the clock can leave the time and the size as they were.
            if unbuffered.iter().any(|path| open.home.disk.depends_on(path)) || open.home.disk.has_changed() {
                open.read_again(&self.workspace);
            }
        }
    }

    /// With a client that watches no files, looks for changes beside a buffer whenever it is used.
    pub fn catch_up_unwatched(&mut self, path: &Path) {
        if !self.client.watch_files
            && let Some(open) = self.homes.get_mut(&home(path)).filter(|open| open.home.disk.has_changed())
        {
            open.read_again(&self.workspace);
        }
    }

    pub fn change_folders(&mut self, added: Vec<PathBuf>, removed: &[PathBuf]) {
        self.workspace.folders.retain(|folder| !removed.contains(folder));
        self.workspace.folders.extend(added);
        self.homes.values_mut().for_each(|open| open.read_again(&self.workspace));
        self.indexer.keep_only(|root| {
            !removed.iter().any(|folder| root.starts_with(folder))
                || self.homes.values().any(|open| open.home.disk.root() == root)
        });
    }

    /// Returns the mistakes that the user has not been told of yet.
    pub fn configure(&mut self, options: &Value) -> Vec<String> {
        let (choices, mistakes) = options::read(options);
        self.workspace.editor = choices;
        self.homes.values_mut().for_each(OpenHome::judge_again);
        let told = std::mem::replace(&mut self.option_mistakes, mistakes.clone());
        mistakes.into_iter().filter(|mistake| !told.contains(mistake)).collect()
    }

    pub fn finish_scan(&mut self, root: &Path, sources: Arc<Sources>) {
        self.indexer.finish(root, sources);
        self.homes
            .values_mut()
            .filter(|open| open.home.disk.root() == root)
            .for_each(|open| open.read_again(&self.workspace));
    }

    /// After a buffer was opened or closed.
    fn regroup(&mut self, path: &Path) {
        self.buffer_changed(path);
        let key = home(path);
        let paths: Vec<PathBuf> = self.buffers.keys().filter(|open| home(open) == key).cloned().collect();
        if paths.is_empty() {
            self.homes.remove(&key);
            self.published.withdraw(&key);
        } else {
            self.homes.insert(key, OpenHome::new(paths, &self.workspace));
        }
    }

    fn buffer_changed(&mut self, path: &Path) {
        self.published.note_new_version(path);
        let is_remembered = is_settings_file(path) || is_build_input(path);
        for open in self.homes.values_mut() {
            if open.home.disk.depends_on(path) || open.home.paths.iter().any(|own| own == path) {
                if is_remembered { open.read_again(&self.workspace) } else { open.judge_again() }
            }
        }
    }
}
