//! Maven's inheritance, imports and precedence, over the POMs that are in the project.

mod pom;

use super::{
    Build, Framework, ReadFile,
    dependencies::{BOOT_GROUP, Dependency, conclude, versions},
    join,
    memo::Memo,
    variables::Written,
};
use pom::{Coordinates, Pom};
use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

const MAX_PARENTS: usize = 16;
const MAX_IMPORTS: usize = 16;

thread_local! {
    static POMS: Memo<Pom> = const { Memo::new() };
}

pub fn read(module: &Path, read: ReadFile) -> Option<Build> {
    let lineage = Lineage::of(File::load(&module.join("pom.xml"), read)?, read);
    let mut used = lineage.declared(|pom| &pom.dependencies, |scope| scope != "test");
    let management = lineage.management(read, &mut { MAX_IMPORTS });

    let first_of = |candidates: [Vec<Written>; 2]| candidates.into_iter().find(|list| !list.is_empty());
    let starters = versions(&used, Dependency::is_boot_library);
    let boot = first_of([management.boot.into_iter().collect(), starters]).unwrap_or_default();
    let direct = versions(&used, Dependency::is_kafka_clients);
    let kafka = first_of([direct, management.kafka.into_iter().collect()]).unwrap_or_default();

    let mut build = conclude(&used, &boot, kafka.clone());
    if build.framework.is_none() {
        // A framework's parent POM marks a module whose own dependencies are all indirect.
        used.extend(lineage.outside_parent());
        build = conclude(&used, &boot, kafka);
    }
    build.framework = build.framework.or(build.boot.as_ref().map(|_| Framework::Spring));
    Some(build)
}

/// The folders of the modules that this one names as dependencies.
pub fn libraries(module: &Path, read: ReadFile) -> Option<Vec<PathBuf>> {
    let lineage = Lineage::of(File::load(&module.join("pom.xml"), read)?, read);
    let groups: Vec<&str> =
        lineage.0.iter().map(|file| &*file.pom.own.group).filter(|group| !group.is_empty()).collect();
    // Looking for every third party's artifact in the tree would cost many reads.
    let is_ours =
        |used: &Dependency| used.group.contains("${") || groups.iter().any(|group| used.group.starts_with(group));
    let used = lineage.declared(|pom| &pom.dependencies, |scope| scope != "test").into_iter().filter(is_ours);
    let folder_of = |used: Dependency| {
        let wanted = Coordinates { artifact: used.artifact.clone(), ..Coordinates::default() };
        let file = lineage.0[0].find(&wanted, read).or_else(|| lineage.member(&used, read))?;
        file.path.parent().map(Path::to_owned)
    };
    Some(used.filter_map(folder_of).collect())
}

struct File {
    path: Arc<Path>,
    pom: Rc<Pom>,
}

impl File {
    fn load(path: &Path, read: ReadFile) -> Option<File> {
        let text = read(path)?;
        Some(File { path: path.into(), pom: POMS.with(|poms| poms.get(text, Pom::parse)) })
    }

    /// Looks where a parent or a BOM of the same repository usually is: at its stated path, in a folder above,
    /// or in a folder of its own name beside one of those.
    fn find(&self, wanted: &Coordinates, read: ReadFile) -> Option<File> {
        if wanted.group == BOOT_GROUP {
            return None;
        }
        let folder = self.path.parent()?;
        let stated = wanted.relative_path.as_deref().map(|relative| match join(folder, relative) {
            file if relative.ends_with(".xml") => file,
            folder => folder.join("pom.xml"),
        });
        let beside = |above: &Path| [above.join("pom.xml"), join(above, &wanted.artifact).join("pom.xml")];
        let candidates = stated.into_iter().chain(folder.ancestors().flat_map(beside));
        candidates.filter(|path| *path != *self.path).filter_map(|path| File::load(&path, read)).find(|file| {
            let inherited = file.pom.parent.as_ref().and_then(|parent| parent.version.as_ref());
            let version = file.pom.own.version.as_ref().or(inherited);
            // Another release of the same artifact comes from a repository, and may differ.
            let differs = version
                .zip(wanted.version.as_ref())
                .is_some_and(|(found, wanted)| found != wanted && !found.contains("${") && !wanted.contains("${"));
            file.pom.own.artifact == wanted.artifact && !differs
        })
    }
}

/// A POM, then its parents.
struct Lineage(Vec<File>);

#[derive(Default)]
struct Management {
    boot: Option<Written>,
    kafka: Option<Written>,
}

impl Lineage {
    fn of(file: File, read: ReadFile) -> Lineage {
        let parent = |file: &File| file.find(file.pom.parent.as_ref()?, read);
        Lineage(std::iter::successors(Some(file), parent).take(MAX_PARENTS).collect())
    }

    /// A module that a parent lists: `libs/kafka` may hold `shop-kafka`, and `common` may hold `shop.common:queue`.
    fn member(&self, used: &Dependency, read: ReadFile) -> Option<File> {
        let folder = |file: &File, module: &str| {
            let listed = join(file.path.parent()?, module);
            let name = listed.file_name()?.to_str()?;
            match (used.artifact.ends_with(name), used.group.ends_with(name)) {
                (true, _) => Some(listed),
                (_, true) => Some(join(&listed, &used.artifact)),
                _ => None,
            }
        };
        let folders = self.0.iter().flat_map(|file| file.pom.modules.iter().filter_map(|module| folder(file, module)));
        folders
            .filter_map(|folder| File::load(&folder.join("pom.xml"), read))
            .find(|file| file.pom.own.artifact == used.artifact)
    }

    fn property(&self, name: &str) -> Option<Written> {
        let module = &self.0[0];
        let parent_version = module.pom.parent.as_ref().and_then(|parent| parent.version.as_ref());
        let built_in = match name {
            "project.parent.version" | "parent.version" => parent_version,
            "project.version" => module.pom.own.version.as_ref().or(parent_version),
            _ => None,
        };
        let written = |file: &File| Some(Written::new(file.pom.properties.get(name)?, &file.path));
        built_in.map(|text| Written::new(text, &module.path)).or_else(|| self.0.iter().find_map(written))
    }

    fn resolve(&self, coordinates: &Coordinates, file: &File) -> Dependency {
        let expand = |text: &str| Written::new(text, &file.path).expand(|name| self.property(name));
        Dependency {
            group: expand(&coordinates.group).text,
            artifact: expand(&coordinates.artifact).text,
            version: coordinates.version.as_deref().map(expand),
        }
    }

    fn outside_parent(&self) -> Option<Dependency> {
        let top = self.0.last()?;
        Some(self.resolve(top.pom.parent.as_ref()?, top))
    }

    /// A child's entry replaces its parent's for the same artifact.
    fn declared(&self, list: fn(&Pom) -> &[Coordinates], in_scope: fn(&str) -> bool) -> Vec<Dependency> {
        let mut seen = std::collections::HashSet::new();
        let entries = self.0.iter().flat_map(|file| list(&file.pom).iter().map(move |entry| (entry, file)));
        entries
            .filter(|(entry, _)| in_scope(&entry.scope) && seen.insert((&entry.group, &entry.artifact)))
            .map(|(entry, file)| self.resolve(entry, file))
            .collect()
    }

    /// Written entries come first, then those of the parents, then imports in their order.
    fn management(&self, read: ReadFile, imports_left: &mut usize) -> Management {
        let mut found = Management::default();
        let managed = || self.0.iter().flat_map(|file| file.pom.managed.iter().map(move |entry| (entry, file)));
        if let Some((entry, file)) =
            managed().find(|(entry, _)| entry.artifact == "kafka-clients" && entry.scope != "test")
        {
            found.kafka =
                Some(self.resolve(entry, file)).filter(Dependency::is_kafka_clients).and_then(|entry| entry.version);
        }
        if let Some(parent) = self.outside_parent().filter(Dependency::is_boot_bom) {
            // Boot's properties can be overridden through inheritance only, never through an import.
            let overridden = self.property("kafka.version").map(|value| value.expand(|name| self.property(name)));
            return Management { boot: parent.version, kafka: found.kafka.or(overridden) };
        }
        for (entry, file) in managed().filter(|(entry, _)| entry.scope == "import") {
            let import = self.resolve(entry, file);
            if import.is_boot_bom() {
                found.boot = import.version;
            } else if *imports_left > 0
                && let Some(bom) = file.find(entry, read)
            {
                *imports_left -= 1;
                let imported = Lineage::of(bom, read).management(read, imports_left);
                found = Management { boot: imported.boot, kafka: found.kafka.or(imported.kafka) };
            }
            // Boot's BOM manages kafka-clients too, so later imports decide nothing.
            if found.boot.is_some() {
                break;
            }
        }
        found
    }
}
