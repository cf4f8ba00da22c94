//! The `application*` and `bootstrap*` files of one module.

use super::{ConfigFile, Files, Loading, Tier, Unit, imports};
use crate::location::file_name;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// Lowest first.
const EXTENSIONS: [&str; 3] = ["yaml", "yml", "properties"];
const MICROPROFILE: &str = "microprofile-config";

/// The base name, the profile and the rank of the extension.
pub(super) fn split_name<'a>(path: &'a Path, base: &str) -> Option<(Option<&'a str>, usize)> {
    let (stem, extension) = file_name(path).rsplit_once('.')?;
    let rank = EXTENSIONS.iter().position(|known| *known == extension)?;
    match stem.strip_prefix(base)? {
        "" => Some((None, rank)),
        suffix => Some((Some(suffix.strip_prefix('-').filter(|profile| !profile.is_empty())?), rank)),
    }
}

pub fn is_application_file(path: &Path) -> bool {
    ["application", "bootstrap", MICROPROFILE].iter().any(|base| split_name(path, base).is_some())
}

/// The enclosing `src/<set>/resources` and the name of its source set.
pub(super) fn resource_root(path: &Path) -> Option<(&Path, &str)> {
    path.ancestors().skip(1).find_map(|folder| {
        let set = folder.parent().filter(|_| folder.ends_with("resources"))?;
        set.parent()?.ends_with("src").then(|| (folder, file_name(set)))
    })
}

pub(super) fn loading_of(path: &Path) -> Loading {
    let root = resource_root(path);
    Loading {
        source_set: root.map(|(_, set)| set).filter(|set| *set != "main").map(str::to_owned),
        resource: root.and_then(|(root, _)| path.strip_prefix(root).ok()).map(Path::to_owned),
        ..Loading::default()
    }
}

pub(super) fn of_module(home: &Path, asked: &[PathBuf], files: &dyn Files) -> Unit {
    let sources = home.join("src");
    // Asked paths count too, for a buffer whose folder is not on disk yet.
    let mut sets: BTreeSet<PathBuf> = files.list(&sources).into_iter().collect();
    sets.extend(asked.iter().filter_map(|path| resource_root(path)).map(|(_, set)| sources.join(set)));
    let mut roots: Vec<PathBuf> = sets.into_iter().map(|set| set.join("resources")).collect();
    roots.sort_by_key(|root| !root.ends_with("main/resources"));
    let mut folders: Vec<(Tier, PathBuf)> = Vec::new();
    for folder in ["META-INF", "", "config"] {
        folders.extend(roots.iter().map(|root| (Tier::Classpath, root.join(folder))));
    }
    // With no resources folder, the home is all the classpath that we know of.
    let outside = if roots.is_empty() { Tier::Classpath } else { Tier::WorkingFolder };
    folders.extend([(outside, home.to_owned()), (outside, home.join("config"))]);
    roots.push(home.to_owned());
    gather(&folders, &roots, home, files)
}

pub(super) fn of_folder(folder: &Path, files: &dyn Files) -> Unit {
    gather(&[(Tier::Classpath, folder.to_owned())], &[folder.to_owned()], folder, files)
}

fn gather(folders: &[(Tier, PathBuf)], classpath: &[PathBuf], home: &Path, files: &dyn Files) -> Unit {
    let mut found = Vec::new();
    for (tier, folder) in folders {
        let bases = if folder.ends_with("META-INF") {
            &[(MICROPROFILE, Tier::Bootstrap)][..]
        } else {
            &[("bootstrap", Tier::Bootstrap), ("application", *tier)]
        };
        for path in files.list(folder) {
            let named = bases.iter().find_map(|(base, tier)| Some((split_name(&path, base)?, *tier)));
            if let Some(((profile, extension), tier)) = named
                && let Some(document) = files.document(&path)
            {
                let loading = Loading { tier, profile: profile.map(str::to_owned), ..loading_of(&path) };
                let rank = (tier, folder.ends_with("config"), extension, loading.profile.clone());
                found.push((rank, ConfigFile { path: path.into(), document, loading }));
            }
        }
    }
    found.sort_by(|(left, _), (right, _)| left.cmp(right));
    let mut unit = Unit::of(found.into_iter().map(|(_, file)| file).collect());
    imports::follow(&mut unit, classpath, home, files);
    unit
}
