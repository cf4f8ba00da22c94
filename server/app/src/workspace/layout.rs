//! What the folders around a file are: its module, its project, build output.

use std::env;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use kafka_config_project::BUILD_FILES;
pub use kafka_config_project::is_source;

/// Resolves `.` and `..` without following links.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            name => normal.push(name),
        }
    }
    normal
}

/// The home folder, the temporary folder and all above them hold many projects, so they are never one.
pub fn holds_many_projects(folder: &Path) -> bool {
    static SHARED: LazyLock<[Option<PathBuf>; 2]> = LazyLock::new(|| [env::home_dir(), Some(env::temp_dir())]);
    folder.parent().is_none() || SHARED.iter().flatten().any(|shared| shared.starts_with(folder))
}

fn project_folders(folder: &Path) -> impl Iterator<Item = &Path> {
    folder.ancestors().take_while(|folder| !holds_many_projects(folder))
}

pub fn is_git_root(folder: &Path) -> bool {
    folder.join(".git").exists()
}

pub fn git_root(folder: &Path) -> Option<&Path> {
    project_folders(folder).find(|folder| is_git_root(folder))
}

fn is_module(folder: &Path) -> bool {
    BUILD_FILES.iter().any(|name| folder.join(name).is_file())
}

/// The top-most folder with a build file, of `folder` and those above it.
pub fn top_build(folder: &Path) -> Option<&Path> {
    let holds_a_build = |folder: &&Path| {
        is_module(folder) || ["settings.gradle", "settings.gradle.kts"].iter().any(|name| folder.join(name).is_file())
    };
    project_folders(folder).filter(holds_a_build).last()
}

/// `folder` and those above it, as far as `root`.
pub fn up_to<'a>(folder: &'a Path, root: &'a Path) -> impl Iterator<Item = &'a Path> {
    folder.ancestors().take_while(move |folder| folder.starts_with(root))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub fn is_build_file(path: &Path) -> bool {
    BUILD_FILES.contains(&name_of(path))
}

/// Whether `path` is in one of its module's source sets for tests, such as `src/test` or `src/integrationTest`.
pub fn is_for_tests(path: &Path, module: &Path) -> bool {
    let source_set = path.strip_prefix(module.join("src")).ok().and_then(|rest| rest.iter().next()?.to_str());
    source_set.is_some_and(|name| name == "it" || name.to_ascii_lowercase().contains("test"))
}

/// Whether a tool fills this folder: a build, an IDE or a package manager.
pub fn is_generated(folder: &Path) -> bool {
    let parent = folder_of(folder);
    match (name_of(parent), name_of(folder)) {
        (_, "node_modules") => true,
        (_, "target" | "build") => is_module(parent) && !is_module(folder) || !is_hand_written(folder),
        ("bin", "main" | "test") | ("out", "production" | "test") => is_module(folder_of(parent)),
        _ => false,
    }
}

/// A module, or a package within sources, can have any name.
fn is_hand_written(folder: &Path) -> bool {
    let is_source_root = |above: &Path| match name_of(above) {
        "src" => is_module(folder_of(above)),
        "java" | "kotlin" | "resources" => name_of(folder_of(folder_of(above))) == "src",
        _ => false,
    };
    is_module(folder) || folder.ancestors().any(is_source_root)
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
