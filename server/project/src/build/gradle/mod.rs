//! What a Gradle project gets from its own script and from those of the build around it.

mod script;
mod usage;
mod values;
mod version_catalog;

use super::{
    Build, ReadFile,
    dependencies::Dependency,
    join,
    memo::Memo,
    variables::{UNREADABLE, Written},
};
use crate::{jvm::Language, properties};
use script::{Declared, Fact, Role, Scope};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};
use usage::Usage;

const MAX_SCRIPTS: usize = 64;
/// Builds that hold convention plugins.
const PLUGIN_BUILDS: [&str; 2] = ["buildSrc", "build-logic"];

type Variables = HashMap<String, String>;

thread_local! {
    static GROOVY: Memo<Vec<Declared>> = const { Memo::new() };
    static KOTLIN: Memo<Vec<Declared>> = const { Memo::new() };
    static PROPERTIES: Memo<Variables> = const { Memo::new() };
    static CATALOGS: Memo<Variables> = const { Memo::new() };
}

pub fn read(module: &Path, read: ReadFile) -> Option<Build> {
    Some(Project::load(module, read)?.usage().conclude())
}

/// The folders of the projects that this one names as dependencies.
pub fn libraries(module: &Path, read: ReadFile) -> Option<Vec<PathBuf>> {
    let project = Project::load(module, read)?;
    let declared =
        project.scripts.iter().flat_map(|script| script.declared.iter().map(move |declared| (script, declared)));
    let reaching = declared.filter(|(script, declared)| project.reaches_module(script, declared));
    let folders = reaching.filter_map(|(_, declared)| match &declared.fact {
        Fact::Project(folder) => Some(join(&project.root, folder)),
        _ => None,
    });
    Some(folders.collect())
}

fn parse_properties(text: &str) -> Variables {
    properties::entries(text).map(|(name, value)| (name.to_owned(), value.trim().to_owned())).collect()
}

/// How a script stands to the module.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Own,
    Above,
    /// Settings and plugin builds: they only lend versions.
    Outside,
}

struct Script {
    path: Arc<Path>,
    place: Place,
    declared: Rc<Vec<Declared>>,
}

impl Script {
    fn load(path: &Path, place: Place, read: ReadFile) -> Option<Script> {
        let text = read(path)?;
        let is_kotlin = path.extension().is_some_and(|extension| extension == "kts");
        let (memo, language) = if is_kotlin { (&KOTLIN, Language::Kotlin) } else { (&GROOVY, Language::Groovy) };
        let declared = memo.with(|memo| memo.get(text, |text| script::parse(text, language)));
        Some(Script { path: path.into(), place, declared })
    }

    fn in_folder(folder: &Path, stem: &str, place: Place, read: ReadFile) -> Option<Script> {
        ["gradle", "gradle.kts"]
            .iter()
            .find_map(|ending| Script::load(&join(folder, &format!("{stem}.{ending}")), place, read))
    }
}

struct Project<'a> {
    module: &'a Path,
    root: PathBuf,
    read: ReadFile<'a>,
    /// Nearest first.
    scripts: Vec<Script>,
    variables: Vec<(Arc<Path>, Rc<Variables>)>,
}

impl<'a> Project<'a> {
    fn load(module: &'a Path, read: ReadFile<'a>) -> Option<Self> {
        let settings =
            module.ancestors().find_map(|folder| Script::in_folder(folder, "settings", Place::Outside, read));
        let root = settings.as_ref().and_then(|settings| settings.path.parent()).unwrap_or(module).to_path_buf();
        let mut project = Project { module, root: root.clone(), read, scripts: Vec::new(), variables: Vec::new() };
        for folder in module.ancestors().take_while(|folder| folder.starts_with(&root)) {
            let place = if folder == module { Place::Own } else { Place::Above };
            project.scripts.extend(Script::in_folder(folder, "build", place, read));
            project.add_variables(&folder.join("gradle.properties"), |text| {
                PROPERTIES.with(|memo| memo.get(text, parse_properties))
            });
        }
        if project.scripts.is_empty() {
            return None;
        }
        project.scripts.extend(settings);
        project.add_variables(&root.join("gradle/libs.versions.toml"), |text| {
            CATALOGS.with(|memo| memo.get(text, version_catalog::parse))
        });
        project.add_applied_scripts();
        Some(project)
    }

    fn add_variables(&mut self, path: &Path, parse: impl FnOnce(Arc<str>) -> Rc<Variables>) {
        self.variables.extend((self.read)(path).map(|text| (path.into(), parse(text))));
    }

    fn reaches_module(&self, script: &Script, declared: &Declared) -> bool {
        match (script.place, &declared.scope) {
            (Place::Own, Scope::Own | Scope::All) | (Place::Above, Scope::Subprojects | Scope::All) => true,
            (Place::Above, Scope::Named(name)) => self.module.ends_with(name),
            _ => false,
        }
    }

    /// Follows `apply from` and convention plugins.
    fn add_applied_scripts(&mut self) {
        let plugin_builds = PLUGIN_BUILDS.map(|name| self.root.join(name)).into_iter();
        let plugin_builds: Vec<Script> =
            plugin_builds.filter_map(|folder| Script::in_folder(&folder, "build", Place::Outside, self.read)).collect();
        let mut next = 0;
        while let Some(script) = self.scripts.get(next).filter(|_| next < MAX_SCRIPTS) {
            let mut applied = Vec::new();
            for declared in script.declared.iter().filter(|declared| !declared.uncertain) {
                let reaches = self.reaches_module(script, declared);
                match &declared.fact {
                    Fact::Script(name) if reaches || declared.scope == Scope::Own => {
                        let from_root =
                            ["${rootDir}", "${projectDir}"].iter().find_map(|folder| name.strip_prefix(folder));
                        let near = script.path.parent().filter(|_| from_root.is_none());
                        let place = if reaches { Place::Own } else { script.place };
                        let mut paths =
                            near.into_iter().chain([&*self.root]).map(|folder| join(folder, from_root.unwrap_or(name)));
                        applied.extend(paths.find_map(|path| Script::load(&path, place, self.read)));
                    }
                    Fact::Plugin { notation, applied: true } if reaches && !notation.contains(':') => {
                        let builds = plugin_builds.iter().filter_map(|build| build.path.parent());
                        let folders =
                            builds.flat_map(|build| [build.join("src/main/kotlin"), build.join("src/main/groovy")]);
                        applied.extend(
                            folders.filter_map(|folder| Script::in_folder(&folder, notation, Place::Own, self.read)),
                        );
                    }
                    _ => {}
                }
            }
            applied.retain(|new| self.scripts.iter().all(|known| known.path != new.path));
            next += 1;
            self.scripts.splice(next..next, applied);
        }
        self.scripts.extend(plugin_builds);
    }

    /// The nearest script that sets a variable decides, if it does so once and for certain.
    fn variable(&self, wanted: &str) -> Option<Written> {
        let from_script = |script: &Script| {
            let visible = script
                .declared
                .iter()
                .filter(|declared| declared.scope == Scope::Own || self.reaches_module(script, declared));
            let mut values = visible.filter_map(|declared| match &declared.fact {
                Fact::Variable { name, value } if name == wanted => {
                    Some(if declared.uncertain { UNREADABLE } else { value })
                }
                _ => None,
            });
            let first = values.next()?;
            Some(Written::new(if values.all(|other| other == first) { first } else { UNREADABLE }, &script.path))
        };
        let from_files =
            || self.variables.iter().find_map(|(path, variables)| Some(Written::new(variables.get(wanted)?, path)));
        self.scripts.iter().find_map(from_script).or_else(from_files)
    }

    fn expand(&self, text: &str, path: &Arc<Path>) -> Written {
        Written::new(text, path).expand(|name| self.variable(name))
    }

    /// One dependency, or those of a catalog's bundle.
    fn dependencies(&self, notation: &str, path: &Arc<Path>) -> Vec<Dependency> {
        let bundle = notation
            .strip_prefix("${")
            .and_then(|name| name.strip_suffix('}'))
            .filter(|name| name.starts_with("libs.bundles."));
        let members = bundle.and_then(|name| self.variable(name));
        let notations = members.as_ref().map_or(notation, |members| &members.text).split(' ');
        let parse = |notation: &str| {
            let written = self.expand(notation, path);
            let mut parts = written.text.split(':');
            let (group, artifact) = (parts.next()?.to_owned(), parts.next()?.to_owned());
            Some(Dependency {
                group,
                artifact,
                version: parts.next().map(|version| Written::new(version, &written.path)),
            })
        };
        notations.filter_map(parse).collect()
    }

    fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        for script in &self.scripts {
            for declared in script.declared.iter() {
                let reaches = self.reaches_module(script, declared);
                match &declared.fact {
                    Fact::Plugin { notation, applied } => {
                        usage.plugin(&self.expand(notation, &script.path), reaches && *applied && !declared.uncertain);
                    }
                    Fact::Dependency { notation, strictly, role }
                        if reaches || *role == Role::Classpath || script.place == Place::Outside =>
                    {
                        usage.uses_plugin_bom |= notation.contains("SpringBootPlugin.BOM_COORDINATES");
                        for mut dependency in self.dependencies(notation, &script.path) {
                            dependency.version = strictly
                                .as_ref()
                                .map(|version| self.expand(version, &script.path))
                                .or(dependency.version);
                            if declared.uncertain
                                && let Some(version) = &mut dependency.version
                            {
                                UNREADABLE.clone_into(&mut version.text);
                            }
                            usage.dependency(
                                dependency,
                                if reaches { *role } else { Role::Classpath },
                                declared.uncertain,
                            );
                        }
                    }
                    _ => {}
                }
            }
        }
        usage.kafka_property = self.variable("kafka.version").map(|value| value.expand(|name| self.variable(name)));
        usage
    }
}
