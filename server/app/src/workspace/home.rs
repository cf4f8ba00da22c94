//! Gathers all that bears on the files of one home, and has them judged.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kafka_config_analysis::{Analysis, CodeIndex, Context, Unit, analyze, home, units};
use kafka_config_project::{BUILD_FILES, Build, is_manifest, libraries, names_librdkafka, read_build};

use super::disk::{Disk, ProjectFiles};
use super::settings_file::SettingsFile;
use super::{SETTINGS_FILE, Sources, Workspace, is_settings_file, layout};

/// Gives the sources of the repository at a root, or None while those of the given modules are still being read.
pub type SourcesOf<'a> = &'a dyn Fn(&Path, &[PathBuf]) -> Option<Arc<Sources>>;

/// Files that share a [`home`], and so may be judged together. It remembers what it has read.
pub struct Home {
    pub paths: Vec<PathBuf>,
    pub disk: Disk,
    git_root: Option<PathBuf>,
    module: OnceCell<Option<Module>>,
    librdkafka: OnceCell<bool>,
    /// For each folder, the settings files in it and above, the nearest first.
    settings: RefCell<HashMap<PathBuf, Vec<Arc<SettingsFile>>>>,
}

struct Module {
    /// Its own, then those of the modules that it depends on.
    folders: Vec<PathBuf>,
    build: Build,
}

impl Home {
    /// `paths` are absolute, and there is at least one.
    pub fn new(paths: Vec<PathBuf>, workspace: &Workspace) -> Home {
        let git_root = layout::git_root(layout::folder_of(&paths[0])).map(Path::to_owned);
        let root = git_root.clone().unwrap_or_else(|| root_without_git(&paths[0], workspace));
        Home {
            paths,
            disk: Disk::new(root),
            git_root,
            module: OnceCell::new(),
            librdkafka: OnceCell::new(),
            settings: RefCell::default(),
        }
    }

    /// One analysis for each set of files that may configure Kafka.
    pub fn analyze(&self, workspace: &Workspace, sources_of: SourcesOf) -> Vec<Analysis> {
        self.analyze_only(workspace, sources_of, |_| true)
    }

    pub fn analyze_only(
        &self,
        workspace: &Workspace,
        sources_of: SourcesOf,
        wanted: impl Fn(&Unit) -> bool,
    ) -> Vec<Analysis> {
        let units = self.units(workspace).into_iter().filter(|unit| unit.may_configure_kafka() && wanted(unit));
        units.map(|unit| self.judge(unit, workspace, sources_of)).collect()
    }

    /// For a file that does not configure Kafka yet. No source code is read for it.
    pub fn analyze_blank(&self, path: &Path, workspace: &Workspace) -> Option<Analysis> {
        let unit = self.units(workspace).into_iter().find(|unit| unit.paths().any(|own| **own == *path))?;
        Some(self.judge(unit, workspace, &|_, _| None))
    }

    fn judge(&self, unit: Unit, workspace: &Workspace, sources_of: SourcesOf) -> Analysis {
        let context = self.context(&unit, workspace, sources_of);
        analyze(unit, &context)
    }

    fn units(&self, workspace: &Workspace) -> Vec<Unit> {
        let files = ProjectFiles { disk: &self.disk, buffers: &workspace.buffers };
        let is_judged = |path: &&PathBuf| {
            !is_settings_file(path)
                && !self.excludes(path, workspace)
                && (workspace.buffers.contains_key(*path) || self.disk.is_worth_judging(path))
        };
        let paths: Vec<PathBuf> = self.paths.iter().filter(is_judged).cloned().collect();
        units(&paths, &files)
    }

    /// Any settings file above a path can exclude it, so that a folder's own settings need not be sound.
    pub fn excludes(&self, path: &Path, workspace: &Workspace) -> bool {
        self.settings_above(path, workspace).iter().any(|file| file.excludes(path))
    }

    /// The nearest settings file.
    pub fn settings_for(&self, path: &Path, workspace: &Workspace) -> Option<Arc<SettingsFile>> {
        self.settings_above(path, workspace).into_iter().next()
    }

    fn settings_above(&self, path: &Path, workspace: &Workspace) -> Vec<Arc<SettingsFile>> {
        let folder = layout::folder_of(path);
        let find = || {
            let top = self.git_root.as_deref().unwrap_or(Path::new(""));
            let is_present = |path: &PathBuf| self.disk.probe(path) || workspace.buffers.contains_key(path);
            let present = layout::up_to(folder, top).map(|folder| folder.join(SETTINGS_FILE)).filter(is_present);
            present.map(|path| workspace.settings_files.load(&path, &workspace.buffers)).collect()
        };
        self.settings.borrow_mut().entry(folder.to_owned()).or_insert_with(find).clone()
    }

    fn context(&self, unit: &Unit, workspace: &Workspace, sources_of: SourcesOf) -> Context {
        let module = self.module(workspace);
        let mut context = Context {
            settings: workspace.editor.settings.clone(),
            profiles: workspace.editor.profiles.clone(),
            flags: workspace.flags.settings.clone(),
            build: module.map_or_else(
                || Build { librdkafka: self.uses_librdkafka(workspace), ..Build::default() },
                |module| module.build.clone(),
            ),
            code: match module {
                Some(Module { folders, .. }) => {
                    sources_of(self.disk.root(), folders).map(|sources| sources.index(folders))
                }
                None => Some(Arc::new(CodeIndex::default())),
            },
            guide_url: workspace.guide_url.clone(),
            ..Context::default()
        };
        // An import from elsewhere does not bring its own settings along.
        let own_file = unit.paths().find(|path| home(path) == home(&self.paths[0]));
        if let Some(file) = own_file.and_then(|path| self.settings_for(path, workspace)) {
            file.apply(unit, &mut context);
        }
        if workspace.flags.profiles.is_some() {
            context.profiles.clone_from(&workspace.flags.profiles);
        }
        context
    }

    /// The nearest folder with a manifest decides.
    fn uses_librdkafka(&self, workspace: &Workspace) -> bool {
        let manifests_in = |folder: &Path| -> Vec<PathBuf> {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            entries.map(|entry| entry.path()).filter(|path| is_manifest(path)).collect()
        };
        let find = || {
            let home = home(&self.paths[0]);
            let folders = layout::up_to(&home, self.disk.root()).filter(|folder| !layout::holds_many_projects(folder));
            let nearest = folders.map(manifests_in).find(|found| !found.is_empty()).unwrap_or_default();
            nearest
                .iter()
                .filter_map(|path| self.disk.text(path, &workspace.buffers))
                .any(|text| names_librdkafka(&text))
        };
        *self.librdkafka.get_or_init(find)
    }

    fn module(&self, workspace: &Workspace) -> Option<&Module> {
        let find = || {
            let is_module = |folder: &&Path| {
                !layout::holds_many_projects(folder)
                    && BUILD_FILES.iter().any(|name| self.disk.probe(&folder.join(name)))
            };
            let home = home(&self.paths[0]);
            let folder = layout::up_to(&home, self.disk.root()).find(is_module)?;
            let read = |path: &Path| self.disk.text(path, &workspace.buffers);
            let folders = [folder.to_owned()].into_iter().chain(libraries(folder, &read)).collect();
            Some(Module { folders, build: read_build(folder, &read) })
        };
        self.module.get_or_init(find).as_ref()
    }
}

/// The folder outside which nothing is read for `path`.
fn root_without_git(path: &Path, workspace: &Workspace) -> PathBuf {
    let home = home(path);
    let is_opened =
        |above: &&Path| !layout::holds_many_projects(above) && workspace.folders.iter().any(|opened| opened == above);
    let opened = || home.ancestors().filter(is_opened).last();
    layout::top_build(layout::folder_of(path)).or_else(opened).unwrap_or(&home).to_owned()
}
