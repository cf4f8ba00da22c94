//! `spring.config.import`.

use super::{ConfigFile, Files, Loading, Unit, application};
use crate::{location::EntryId, names, resolve::placeholder};
use std::path::{Component, Path, PathBuf};

pub const MAX_IMPORT_DEPTH: usize = 16;

pub(super) fn follow(unit: &mut Unit, classpath: &[PathBuf], home: &Path, files: &dyn Files) {
    let mut depths = vec![0; unit.files.len()];
    let mut next = 0;
    while let Some(importer) = unit.files.get(next).cloned() {
        for (entry, location) in imports_of(&importer) {
            let id = EntryId { file: next, entry };
            if depths[next] == MAX_IMPORT_DEPTH {
                unit.too_deep = Some(id);
                continue;
            }
            let with_defaults = placeholder::expand(location, &|_| None).ok().map(|location| location.text);
            let Some(candidates) =
                with_defaults.and_then(|location| candidates(&location, &importer.path, classpath, home))
            else {
                unit.remote_import = Some(id);
                continue;
            };
            for (path, profile) in candidates.iter().flat_map(|candidate| with_variants(candidate, files)) {
                if unit.file_at(&path).is_none()
                    && let Some(document) = files.document(&path)
                {
                    let loading = Loading {
                        variant: profile.is_some(),
                        profile,
                        importer: Some(id),
                        ..application::loading_of(&path)
                    };
                    unit.files.push(ConfigFile { path: path.into(), document, loading });
                    depths.push(depths[next] + 1);
                }
            }
        }
        next += 1;
    }
}

pub(crate) fn imports_of(file: &ConfigFile) -> impl Iterator<Item = (usize, &str)> {
    let mentioned = memchr::memmem::find(file.document.text().as_bytes(), b"import").is_some();
    let entries = if mentioned { file.document.entries() } else { &[] };
    let imports =
        entries.iter().enumerate().filter(|(_, entry)| names::strip(&entry.path, "spring.config.import").is_some());
    imports
        .filter_map(|(index, entry)| Some((index, &*entry.scalar()?.text)))
        .flat_map(|(index, list)| list.split([',', ';']).map(move |location| (index, location.trim())))
        .filter(|(_, location)| !location.is_empty())
}

/// None for a source that is not a file of the project: a config server, a vault, a path known only at run time.
fn candidates(location: &str, importer: &Path, classpath: &[PathBuf], home: &Path) -> Option<Vec<PathBuf>> {
    let location = location.strip_prefix("optional:").unwrap_or(location);
    let (scheme, path) = location.split_once(':').unwrap_or(("", location));
    let under = |root: &Path, path: &str| normalized(&root.join(path));
    match scheme {
        _ if location.contains(['$', '*', '[']) => None,
        "classpath" => Some(classpath.iter().map(|root| under(root, path.trim_start_matches('/'))).collect()),
        _ if path.starts_with('/') => None,
        "file" => Some(vec![under(home, path)]),
        "" => Some(vec![under(importer.parent()?, path)]),
        _ => None,
    }
}

fn normalized(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut result, component| {
        match component {
            Component::ParentDir => drop(result.pop()),
            _ => result.push(component),
        }
        result
    })
}

/// The file and its `-profile` siblings; for a folder, its application files.
fn with_variants(path: &Path, files: &dyn Files) -> Vec<(PathBuf, Option<String>)> {
    let (folder, base) = match (path.extension(), path.parent(), path.file_stem().and_then(|stem| stem.to_str())) {
        (Some(_), Some(folder), Some(stem)) => (folder, stem),
        _ => (path, "application"),
    };
    let mut found: Vec<_> = files
        .list(folder)
        .into_iter()
        .filter(|sibling| path.extension().is_none_or(|extension| sibling.extension() == Some(extension)))
        .filter_map(|sibling| {
            let (profile, rank) = application::split_name(&sibling, base)?;
            Some((profile.map(str::to_owned), rank, sibling))
        })
        .collect();
    found.sort();
    found.into_iter().map(|(profile, _, path)| (path, profile)).collect()
}
