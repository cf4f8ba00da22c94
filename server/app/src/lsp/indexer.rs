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
    /// The files and folders to read next.
    changed: HashSet<PathBuf>,
    is_being_read: bool,
}

pub struct Scan {
    pub root: PathBuf,
    before: Option<Arc<Sources>>,
    changed: HashSet<PathBuf>,
}

impl Indexer {
    /// None until the first scan, which this asks for, has ended.
    pub fn sources(&self, root: &Path) -> Option<Arc<Sources>> {
        let first_sight = || {
            if walk::plainly_lacks_sources(root) {
                Repository { sources: Some(Arc::default()), ..Repository::default() }
            } else {
                Repository { changed: HashSet::from([root.to_owned()]), ..Repository::default() }
            }
        };
        self.0.borrow_mut().entry(root.to_owned()).or_insert_with(first_sight).sources.clone()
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
            Scan { root: root.clone(), before: repository.sources.clone(), changed: take(&mut repository.changed) }
        };
        due.map(start).collect()
    }

    pub fn finish(&mut self, root: &Path, sources: Arc<Sources>) {
        if let Some(repository) = self.0.get_mut().get_mut(root) {
            repository.sources = Some(sources);
            repository.is_being_read = false;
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
    pub fn run(&self, progress: Option<&UnboundedSender<usize>>) -> Arc<Sources> {
        let files = AtomicUsize::new(0);
        let tick = || {
            let read = files.fetch_add(1, Ordering::Relaxed) + 1;
            if let Some(progress) = progress.filter(|_| read.is_multiple_of(FILES_PER_REPORT)) {
                let _ = progress.send(read);
            }
        };
        let before = self.before.clone().unwrap_or_default();
        let threads = (walk::cores() - 1).max(1);
        panics::catch(|| before.rescan(&self.root, self.changed.clone(), threads, &tick)).map_or(before, Arc::new)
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
