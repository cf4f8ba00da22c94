//! Walks a folder as git would see it, without hidden folders and build output.

use std::fs;
use std::path::Path;
use std::sync::mpsc;

use ignore::{DirEntry, Error, WalkBuilder, WalkState};

use super::{Problem, layout};

/// Calls `visit`, on `threads` threads, for each file or link under `root` whose whole path `wanted` allows.
/// Links to folders are not followed. The results come in no particular order.
pub fn files<T: Send>(
    root: &Path,
    threads: usize,
    wanted: impl Fn(&Path) -> bool + Send + Sync + 'static,
    visit: impl Fn(&DirEntry) -> Option<T> + Sync,
) -> Vec<Result<T, Problem>> {
    let in_git = layout::git_root(root).is_some();
    // A repository of dotfiles in the home folder often ignores everything, and says nothing about this project.
    let under_dotfiles = !in_git && root.ancestors().any(layout::is_git_root);
    let (sender, results) = mpsc::channel();
    WalkBuilder::new(root)
        .require_git(in_git)
        .parents(!under_dotfiles)
        .git_global(false)
        .ignore(false)
        .threads(threads)
        .filter_entry(move |entry| wanted(entry.path()) && !(is_folder(entry) && layout::is_generated(entry.path())))
        .build_parallel()
        .run(|| {
            Box::new(|entry| {
                let result = match entry {
                    Ok(entry) if is_folder(&entry) => None,
                    Ok(entry) if entry.path_is_symlink() && entry.path().is_dir() => link_loop(entry.path()).map(Err),
                    Ok(entry) => visit(&entry).map(Ok),
                    Err(error) => unreadable(&error, root).map(Err),
                };
                if let Some(result) = result {
                    let _ = sender.send(result);
                }
                WalkState::Continue
            })
        });
    results.try_iter().collect()
}

/// Whether a glance at a small folder shows that it holds no source code. False for any large one.
pub fn plainly_lacks_sources(root: &Path) -> bool {
    const GLANCE: usize = 100;
    let entries = WalkBuilder::new(root).standard_filters(false).hidden(true).build();
    entries.flatten().enumerate().all(|(seen, entry)| seen < GLANCE && !layout::is_source(entry.path()))
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn link_loop(link: &Path) -> Option<Problem> {
    let folder = fs::canonicalize(layout::folder_of(link)).ok()?;
    let loops = folder.starts_with(fs::canonicalize(link).ok()?);
    loops.then(|| Problem::notice(link, "is a symbolic link loop, and is not followed"))
}

/// None for a bad line in a .gitignore, which git passes over too.
fn unreadable(error: &Error, path: &Path) -> Option<Problem> {
    match error {
        Error::WithPath { path, err } => unreadable(err, path),
        Error::WithDepth { err, .. } => unreadable(err, path),
        Error::Io(error) => Some(Problem::failure(path, format!("cannot be read: {}", error.kind()))),
        _ => None,
    }
}
