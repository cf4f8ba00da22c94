//! Replaces a file so that a kill or a full disk leaves the old one or the new one, whole.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use super::layout;

/// `before` is the text that the change was made from, or None for a new file. The file is left alone unless it
/// still holds exactly those bytes. Its permissions stay, and so does a symbolic link to it.
pub fn write_atomically(path: &Path, before: Option<&str>, after: &str) -> io::Result<()> {
    let Some(before) = before else {
        return Ok(draft(path, after, None)?.persist_noclobber(path).map(drop)?);
    };
    let target = fs::canonicalize(path)?;
    let metadata = fs::metadata(&target)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let present = fs::read(&target)?;
    // Two links to one file bring the same change twice.
    if present == after.as_bytes() {
        return Ok(());
    }
    if present != before.as_bytes() {
        return Err(io::Error::other("it is not UTF-8, or it has changed since it was read"));
    }
    Ok(draft(&target, after, Some(&metadata))?.persist(&target).map(drop)?)
}

fn draft(target: &Path, text: &str, like: Option<&Metadata>) -> io::Result<tempfile::NamedTempFile> {
    // A new file gets the usual permissions. A copy stays private until it has those of the original.
    let mut draft = match like {
        Some(_) => tempfile::NamedTempFile::new_in(layout::folder_of(target))?,
        None => tempfile::Builder::new().make_in(layout::folder_of(target), |path| File::create_new(path))?,
    };
    draft.as_file_mut().write_all(text.as_bytes())?;
    if let Some(original) = like {
        keep_owner(draft.as_file(), original);
        draft.as_file().set_permissions(original.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Only root may give a file away; anyone else ends up owning it, as after any editor's atomic save.
#[cfg(unix)]
fn keep_owner(file: &File, original: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(original.gid()));
    let _ = fchown(file, Some(original.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}
