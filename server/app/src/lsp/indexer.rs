//! Reads each repository's source code in the background, and again as it changes.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::mpsc::{self, UnboundedSender};
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::ProgressToken;

use crate::panics;
use crate::workspace::{Sources, layout, walk};

const FILES_PER_REPORT: usize = 1000;

#[derive(Default)]
pub struct Indexer(RefCell<HashMap<PathBuf, Repository>>);

#[derive(Default)]
struct Repository {
    sources: Option<Arc<Sources>>,
    /// The modules of the files that were open when the first scan began. They are read ahead of the rest.
    urgent: HashSet<PathBuf>,
    urgent_sources: Option<Arc<Sources>>,
    /// The files and folders to read next.
    changed: HashSet<PathBuf>,
    is_being_read: bool,
}

pub struct Scan {
    pub root: PathBuf,
    before: Option<Arc<Sources>>,
    urgent: HashSet<PathBuf>,
    changed: HashSet<PathBuf>,
}

impl Indexer {
    /// None until the first scan, which this asks for, has read these modules.
    pub fn sources(&self, root: &Path, modules: &[PathBuf]) -> Option<Arc<Sources>> {
        let first_sight = || {
            if walk::plainly_lacks_sources(root) {
                Repository { sources: Some(Arc::default()), ..Repository::default() }
            } else {
                Repository { changed: HashSet::from([root.to_owned()]), ..Repository::default() }
            }
        };
        let mut repositories = self.0.borrow_mut();
        let repository = repositories.entry(root.to_owned()).or_insert_with(first_sight);
        if repository.sources.is_some() {
            return repository.sources.clone();
        }
        if !repository.is_being_read {
            repository.urgent.extend(modules.iter().cloned());
        }
        repository.urgent_sources.clone().filter(|_| modules.iter().all(|module| repository.urgent.contains(module)))
    }

    pub fn note_change(&mut self, path: &Path) {
        for (root, repository) in self.0.get_mut().iter_mut().filter(|(root, _)| path.starts_with(root)) {
            let is_hidden =
                |above: &Path| above.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let mut below_root = layout::up_to(path, root).filter(|above| above != root);
            let matters = layout::is_source(path)
                || layout::is_build_file(path)
                || repository.sources.as_ref().is_none_or(|sources| sources.draws_on(path))
                || path.is_dir();
            if matters && !below_root.any(|above| is_hidden(above) || layout::is_generated(above)) {
                repository.changed.insert(path.to_owned());
            }
        }
    }

    /// One at a time for each repository, so that none overtakes another.
    pub fn start_scans(&mut self) -> Vec<Scan> {
        let due = self
            .0
            .get_mut()
            .iter_mut()
            .filter(|(_, repository)| !repository.is_being_read && !repository.changed.is_empty());
        let start = |(root, repository): (&PathBuf, &mut Repository)| {
            repository.is_being_read = true;
            Scan {
                root: root.clone(),
                before: repository.sources.clone(),
                urgent: repository.urgent.clone(),
                changed: take(&mut repository.changed),
            }
        };
        due.map(start).collect()
    }

    pub fn finish(&mut self, root: &Path, sources: Arc<Sources>) {
        match self.0.get_mut().get_mut(root) {
            Some(repository) if sources.is_partial() => repository.urgent_sources = Some(sources),
            Some(repository) => {
                *repository = Repository {
                    sources: Some(sources),
                    changed: take(&mut repository.changed),
                    ..Repository::default()
                }
            }
            None => {}
        }
    }

    pub fn keep_only(&mut self, is_wanted: impl Fn(&Path) -> bool) {
        self.0.get_mut().retain(|root, repository| repository.is_being_read || is_wanted(root));
    }
}

impl Scan {
    pub fn is_first(&self) -> bool {
        self.before.is_none()
    }

    /// Leaves a core for typing. `progress` is sent the number of files read so far.
    pub fn run(&self, progress: Option<&UnboundedSender<usize>>, deliver: impl Fn(Arc<Sources>)) {
        let files = AtomicUsize::new(0);
        let tick = || {
            let read = files.fetch_add(1, Ordering::Relaxed) + 1;
            if let Some(progress) = progress.filter(|_| read.is_multiple_of(FILES_PER_REPORT)) {
                let _ = progress.send(read);
            }
        };
        let before = self.before.clone().unwrap_or_default();
        let threads = (walk::cores() - 1).max(1);
        let read =
            |paths: &HashSet<PathBuf>| panics::catch(|| before.rescan(&self.root, paths.clone(), threads, &tick));
        if !self.urgent.is_empty()
            && !self.urgent.contains(&self.root)
            && let Some(sources) = read(&self.urgent)
        {
            deliver(Arc::new(sources.into_partial()));
        }
        deliver(read(&self.changed).map_or_else(|| before.clone(), Arc::new));
    }
}

/// Shows progress in the editor until the sender is dropped.
pub fn show_progress(client: Client) -> UnboundedSender<usize> {
    let (sender, mut counts) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        let token = ProgressToken::String(format!("index-{}", client.next_request_id()));
        if client.create_work_done_progress(token.clone()).await.is_ok() {
            let progress = client.progress(token, "Reading Java and Kotlin sources").begin().await;
            while let Some(count) = counts.recv().await {
                progress.report(format!("{count} files")).await;
            }
            progress.finish().await;
        }
    });
    sender
}
