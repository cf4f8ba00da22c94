//! What the project's source code reads and overrides.

use crate::names;
use kafka_config_project::{Code, Factory, Listener, module_factories};
use std::{collections::HashSet, sync::Arc};

/// The property names that any source in a repository reads.
#[derive(Debug, Default)]
pub struct Reads {
    whole: HashSet<String>,
    fragments: HashSet<String>,
    prefixes: HashSet<String>,
}

impl Reads {
    pub fn new<'a>(code: impl IntoIterator<Item = &'a Code>) -> Reads {
        let mut reads = Reads::default();
        for source in code {
            for read in &source.reads {
                let set = if read.partial { &mut reads.fragments } else { &mut reads.whole };
                set.insert(names::relaxed(&read.name).trim_matches('.').to_owned());
            }
            reads.prefixes.extend(source.bound.iter().map(|bound| names::relaxed(&bound.prefix)));
        }
        reads.fragments.remove("");
        reads.prefixes.remove("spring");
        reads
    }

    fn covers(&self, relaxed: &str) -> bool {
        let mut tails = relaxed.match_indices('.').map(|(dot, _)| &relaxed[dot + 1..]);
        self.whole.contains(relaxed)
            || names::ancestors(relaxed).any(|start| self.prefixes.contains(start) || self.fragments.contains(start))
            || tails.any(|tail| self.fragments.contains(tail))
    }
}

#[derive(Debug, Default)]
pub struct CodeIndex {
    module: Vec<Arc<Code>>,
    factories: Vec<Factory>,
    local: Reads,
    repository: Arc<Reads>,
    is_partial: bool,
}

impl CodeIndex {
    pub fn new(module: Vec<Arc<Code>>, repository: Arc<Reads>) -> CodeIndex {
        let local = Reads::new(module.iter().map(Arc::as_ref));
        let factories = module_factories(module.iter().map(Arc::as_ref));
        CodeIndex { module, factories, local, repository, is_partial: false }
    }

    /// For while the rest of the repository, which may read this module's keys, is still being scanned.
    pub fn partial(module: Vec<Arc<Code>>) -> CodeIndex {
        CodeIndex { is_partial: true, ..CodeIndex::new(module, Arc::default()) }
    }

    pub(crate) fn is_partial(&self) -> bool {
        self.is_partial
    }

    pub(crate) fn reads(&self, path: &str) -> bool {
        let relaxed = names::relaxed(path);
        self.local.covers(&relaxed) || self.repository.covers(&relaxed)
    }

    /// Whether code loads a file of Kafka settings that lies beneath all the others.
    pub(crate) fn has_property_source(&self) -> bool {
        self.module.iter().any(|code| !code.property_sources.is_empty())
    }

    pub(crate) fn listeners(&self) -> impl Iterator<Item = &Listener> {
        self.module.iter().flat_map(|code| &code.listeners)
    }

    pub(crate) fn all_factories(&self) -> &[Factory] {
        &self.factories
    }
}
