//! Keys and values, in the spelling that binds at the caret.

mod directive;
mod key;

use crate::{
    dialects::{Dialect, layer::Slot, streams},
    layout::{ConfigFile, is_application_file},
    resolve::{Binding, Model, bind, locate},
};
use kafka_config_catalog::{Definition, Key, Role, SpringKind, Version};
use kafka_config_syntax::{Cursor, Span, Syntax};

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    /// What `insert` replaces.
    pub span: Span,
    pub insert: String,
    pub detail: String,
    /// Markdown.
    pub documentation: &'static str,
    pub is_key: bool,
}

impl Completion {
    fn value(text: &str, span: Span, detail: &str) -> Completion {
        let (label, insert) = (text.to_owned(), text.to_owned());
        Completion { label, span, insert, detail: detail.to_owned(), documentation: "", is_key: false }
    }
}

pub fn completions(model: &Model, file: usize, offset: usize) -> Vec<Completion> {
    // Any YAML file could come to configure Kafka, but only these are likely to.
    if !is_application_file(&model.unit.files[file].path) && model.dialect == Dialect::Spring && model.placed.is_empty()
    {
        return Vec::new();
    }
    match model.unit.files[file].document.cursor(offset) {
        Some(Cursor::Key { parent, word, separator }) => {
            key::completions(model, file, &key::Caret { parent, word, separator, offset })
        }
        Some(Cursor::Value { path, word }) => values(model, file, &path, word).unwrap_or_default(),
        None => directive::completions(model, file, offset),
    }
}

fn version(model: &Model) -> Version {
    model.clients.first().map_or_else(|| model.version_for(&model.declared).0, |client| client.version)
}

fn definition(key: &Key, roles: &[Role], version: Version) -> Option<&'static Definition> {
    roles.iter().find_map(|role| key.definition(*role, version))
}

fn values(model: &Model, file: usize, path: &str, word: Span) -> Option<Vec<Completion>> {
    let (library, source) = (model.dialect.library(), &model.unit.files[file]);
    let (Slot { layer, .. }, rest) = locate(&model.dialect.layers(source), path)?;
    let (key, binding) = bind(layer, rest, library, model.boot())?;
    let (_, name, roles) = streams::split_prefix(layer, &key);
    let kafka = library.key(name).and_then(|key| definition(key, roles, version(model)));
    let (kind, default) = match binding {
        Binding::Typed(key) => (Some(key.kind), key.default),
        Binding::Option(option) => (Some(option.kind), option.default),
        Binding::Kafka => (None, None),
        Binding::Application | Binding::Stray(_) | Binding::Block => return None,
    };
    let choices = match kind {
        Some(SpringKind::Enum(constants)) => constants,
        Some(SpringKind::Boolean) => &["true", "false"],
        _ => kafka.map(Definition::choices).unwrap_or_default(),
    };
    let default = default.or(kafka.and_then(|kafka| kafka.default)).filter(|default| !default.is_empty());
    let offered = default.filter(|default| !choices.contains(default)).into_iter().chain(choices.iter().copied());
    let blank = if source.document.text()[..word.start].ends_with(':') && is_yaml(source) { " " } else { "" };
    let value = |text: &str| {
        let completion = Completion::value(text, word, if Some(text) == default { "default" } else { "" });
        Completion { insert: format!("{blank}{text}"), ..completion }
    };
    Some(offered.map(value).collect())
}

fn is_yaml(source: &ConfigFile) -> bool {
    source.document.syntax() == Syntax::Yaml
}
