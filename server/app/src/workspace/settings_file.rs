//! `.kafka-config-lsp.yml`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use kafka_config_analysis::{Context, Location, Override, Rule, SETTINGS, Settings, Severity, Source, Unit};
use kafka_config_syntax::Span;

use super::disk::Buffers;
use super::yaml::{self, Member, Node, Value};
use super::{Choices, layout, text};

pub const SETTINGS_FILE: &str = ".kafka-config-lsp.yml";

pub fn is_settings_file(path: &Path) -> bool {
    path.ends_with(SETTINGS_FILE)
}

/// Holds whatever was sound in the file, beside the mistakes.
pub struct SettingsFile {
    pub path: Arc<Path>,
    pub mistakes: Vec<(Span, String)>,
    choices: Choices,
    overrides: Vec<Scoped>,
    severities: Vec<(Rule, Option<Severity>)>,
    exclude: Option<Gitignore>,
}

#[derive(Default)]
struct Scoped {
    paths: Option<Gitignore>,
    group: Option<String>,
    settings: Settings,
}

/// The last reading of each settings file, which a thousand modules may share.
#[derive(Default)]
pub struct Parsed(Mutex<HashMap<PathBuf, (String, Arc<SettingsFile>)>>);

impl Parsed {
    pub fn load(&self, path: &Path, buffers: &Buffers) -> Arc<SettingsFile> {
        let text = match buffers.get(path) {
            Some(buffer) => buffer.text().to_owned(),
            None => match text::read(path) {
                Ok(text) => text.content,
                Err(reason) => return Arc::new(SettingsFile::new(path, Err((Span::default(), reason.to_string())))),
            },
        };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, file)) = known.get(path).filter(|(before, _)| *before == text) {
            return file.clone();
        }
        let file = Arc::new(SettingsFile::new(path, yaml::parse(&text)));
        known.insert(path.to_owned(), (text, file.clone()));
        file
    }
}

impl SettingsFile {
    pub fn excludes(&self, path: &Path) -> bool {
        self.exclude.as_ref().is_some_and(|globs| *path != *self.path && matches(globs, path))
    }

    pub fn apply(&self, unit: &Unit, context: &mut Context) {
        context.settings.overlay(&self.choices.settings);
        if self.choices.profiles.is_some() {
            context.profiles.clone_from(&self.choices.profiles);
        }
        context.severities.clone_from(&self.severities);
        for Scoped { paths, group, settings } in &self.overrides {
            let matching = |globs| unit.paths().filter(|path| matches(globs, path)).cloned().collect();
            let paths: Option<Vec<Arc<Path>>> = paths.as_ref().map(matching);
            if !paths.as_ref().is_some_and(Vec::is_empty) {
                context.overrides.push(Override { paths, group: group.clone(), settings: settings.clone() });
            }
        }
    }

    fn new(path: &Path, tree: Result<Node, (Span, String)>) -> SettingsFile {
        let mut file = SettingsFile {
            path: path.into(),
            mistakes: Vec::new(),
            choices: Choices::default(),
            overrides: Vec::new(),
            severities: Vec::new(),
            exclude: None,
        };
        match tree {
            Ok(tree) => file.read_top(&tree),
            Err(mistake) => file.mistakes.push(mistake),
        }
        file
    }

    fn read_top(&mut self, tree: &Node) {
        let mut settings = Settings::default();
        for member in self.members(tree, "the file must hold settings, such as `p99: 1.2s`") {
            match member.name.as_str() {
                "profiles" => self.choices.profiles = self.profiles(member),
                "exclude" => self.exclude = Some(self.globs(member)),
                "rules" => self.read_rules(&member.node),
                "overrides" => self.read_overrides(&member.node),
                _ => self.read_setting(member, &mut settings, &["profiles", "exclude", "rules", "overrides"]),
            }
        }
        self.choices.settings = settings;
    }

    fn read_setting(&mut self, member: &Member, settings: &mut Settings, other_keys: &[&'static str]) {
        let Member { name, name_span, node } = member;
        if !SETTINGS.iter().any(|setting| setting.name == name) {
            let known = SETTINGS.iter().map(|setting| setting.name).chain(other_keys.iter().copied());
            return self.mistakes.push((*name_span, unknown("key", name, known)));
        }
        let value = match &node.value {
            Value::Scalar(text) => text.clone(),
            Value::List(items) if items.is_empty() => return,
            Value::List(_) => self.words(member).iter().map(|(_, word)| *word).collect::<Vec<_>>().join(","),
            Value::Null | Value::Map(_) => return self.mistakes.push((*name_span, format!("`{name}` needs a value"))),
        };
        let source = Source::File(Location { path: self.path.clone(), span: node.span });
        if let Err(message) = settings.set(name, &value, source) {
            self.mistakes.push((node.span, message));
        }
    }

    fn read_rules(&mut self, node: &Node) {
        for Member { name, name_span, node } in self.members(node, "`rules` must map rule names to severities") {
            let Some(rule) = Rule::named(name) else {
                self.mistakes.push((*name_span, unknown("rule", name, Rule::all().map(Rule::name))));
                continue;
            };
            let levels = [None, Some(Severity::Info), Some(Severity::Warning), Some(Severity::Error)];
            let is_written = |level: &Option<Severity>| matches!(&node.value, Value::Scalar(text) if text == level.map_or("off", |level| level.name()));
            match levels.into_iter().find(is_written) {
                Some(level) => self.severities.push((rule, level)),
                None => self.mistakes.push((*name_span, format!("`{name}` must be off, info, warning or error"))),
            }
        }
    }

    fn read_overrides(&mut self, node: &Node) {
        const SHAPE: &str = "`overrides` must be a list whose items have `paths` or `group`, and settings";
        let items = match &node.value {
            Value::List(items) => items,
            Value::Null => return,
            _ => return self.mistakes.push((node.span, SHAPE.to_owned())),
        };
        for item in items {
            let mistakes_before = self.mistakes.len();
            let mut scoped = Scoped::default();
            for member in self.members(item, SHAPE) {
                match (member.name.as_str(), &member.node.value) {
                    ("paths", _) => scoped.paths = Some(self.globs(member)),
                    ("group", Value::Scalar(group)) => scoped.group = Some(group.clone()),
                    ("group", _) => self.mistakes.push((member.name_span, "`group` must be one group id".to_owned())),
                    _ => self.read_setting(member, &mut scoped.settings, &["paths", "group"]),
                }
            }
            // With half of its condition lost, an override would reach consumers that it was not meant for.
            if self.mistakes.len() > mistakes_before {
                continue;
            }
            if scoped.paths.is_none() && scoped.group.is_none() {
                self.mistakes.push((item.span, "an override needs `paths` or `group`".to_owned()));
            } else {
                self.overrides.push(scoped);
            }
        }
    }

    fn profiles(&mut self, member: &Member) -> Option<Vec<String>> {
        Choices::profile_names(self.words(member).into_iter().map(|(_, word)| word))
    }

    fn globs(&mut self, member: &Member) -> Gitignore {
        let mut builder = GitignoreBuilder::new(layout::folder_of(&self.path));
        builder.allow_unclosed_class(false);
        for (span, glob) in self.words(member) {
            let anchored = glob.strip_prefix("./").map(|rest| format!("/{rest}"));
            if let Err(error) = builder.add_line(None, anchored.as_deref().unwrap_or(glob)) {
                self.mistakes.push((span, error.to_string()));
            }
        }
        builder.build().unwrap_or_else(|error| {
            self.mistakes.push((member.name_span, error.to_string()));
            Gitignore::empty()
        })
    }

    /// The items of a list. One value counts as a list of one.
    fn words<'a>(&mut self, member: &'a Member) -> Vec<(Span, &'a str)> {
        let items = match &member.node.value {
            Value::List(items) => items,
            Value::Null => return Vec::new(),
            _ => std::slice::from_ref(&member.node),
        };
        let word = |item: &'a Node| match &item.value {
            Value::Scalar(text) => Some((item.span, text.as_str())),
            _ => {
                self.mistakes.push((item.span, format!("`{}` must be a list of plain values", member.name)));
                None
            }
        };
        items.iter().filter_map(word).collect()
    }

    fn members<'a>(&mut self, node: &'a Node, otherwise: &str) -> &'a [Member] {
        match &node.value {
            Value::Map(members) => return members,
            Value::Null => {}
            _ => self.mistakes.push((node.span, otherwise.to_owned())),
        }
        &[]
    }
}

fn matches(globs: &Gitignore, path: &Path) -> bool {
    path.strip_prefix(globs.path()).is_ok_and(|inside| globs.matched_path_or_any_parents(inside, false).is_ignore())
}

fn unknown(kind: &str, name: &str, known: impl Iterator<Item = &'static str>) -> String {
    let nearest = known.map(|known| (strsim::damerau_levenshtein(name, known), known)).min();
    match nearest.filter(|(distance, known)| *distance <= (known.len() / 3).max(1)) {
        Some((_, known)) => format!("unknown {kind} `{name}`; did you mean `{known}`?"),
        None => format!("unknown {kind} `{name}`"),
    }
}
