//! Completion inside our own comment.

use super::Completion;
use crate::{Rule, SETTINGS, SettingInfo, resolve::Model, settings::directive::MARKER};
use kafka_config_syntax::Span;

pub fn completions(model: &Model, file: usize, offset: usize) -> Vec<Completion> {
    let text = model.unit.files[file].document.text();
    let Some(directive) = model.directive_at(file, offset).filter(|directive| offset >= directive.body) else {
        return marker(model, file, offset).into_iter().collect();
    };
    let Some(typed) = text.get(directive.body..offset).filter(|typed| !typed.contains('#') && !typed.contains("--"))
    else {
        return Vec::new();
    };
    let word = typed.rsplit(char::is_whitespace).next().unwrap_or_default();
    let after = &text[offset..directive.comment.span.end];
    let end = offset + after.find([' ', '\t', ',', '=']).unwrap_or(after.len());
    let Some((name, value)) = word.split_once('=') else {
        let blank = if typed.is_empty() { " " } else { "" };
        let equals = if text[end..].starts_with('=') { "" } else { "=" };
        let setting = |setting: &SettingInfo| Completion {
            insert: format!("{blank}{}{equals}", setting.name),
            documentation: setting.help,
            is_key: true,
            ..Completion::value(setting.name, Span::new(offset - word.len(), end), "")
        };
        return SETTINGS.iter().map(setting).collect();
    };
    let span = Span::new(offset - value.rsplit(',').next().unwrap_or_default().len(), end);
    if name.starts_with("ignore") {
        return Rule::all().map(|rule| Completion::value(rule.name(), span, rule.summary())).collect();
    }
    let examples = SETTINGS.iter().filter(|setting| setting.name == name).flat_map(|setting| setting.examples);
    examples.map(|example| Completion::value(example, span, "")).collect()
}

fn marker(model: &Model, file: usize, offset: usize) -> Option<Completion> {
    let document = &model.unit.files[file].document;
    let comment = document.comments().iter().find(|comment| comment.span.end == offset && !model.placed.is_empty())?;
    let typed = document.text()[comment.span.start..offset].trim_start_matches(['#', '!', ' ']);
    let completion =
        Completion::value(MARKER, Span::new(offset - typed.len(), offset), "declare a P99, or ignore a rule");
    (!typed.is_empty() && MARKER.starts_with(typed)).then(|| Completion {
        insert: format!("{MARKER} "),
        is_key: true,
        ..completion
    })
}
