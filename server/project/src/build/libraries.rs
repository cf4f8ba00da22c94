//! The other modules of a repository whose code runs inside a module's application.

use super::{ReadFile, gradle, maven};
use std::path::{Path, PathBuf};

const MAX_LIBRARIES: usize = 64;

/// The folders of the modules that `module` depends on outside its tests, directly or not, nearest first.
pub fn libraries(module: &Path, read: ReadFile) -> Vec<PathBuf> {
    let mut found = vec![module.to_owned()];
    let mut next = 0;
    while let Some(folder) = found.get(next).filter(|_| next < MAX_LIBRARIES) {
        for library in maven::libraries(folder, read).or_else(|| gradle::libraries(folder, read)).unwrap_or_default() {
            if !found.contains(&library) {
                found.push(library);
            }
        }
        next += 1;
    }
    found.split_off(1)
}
