//! What must never be printed. Any doubt counts as a secret.

use crate::{
    location::EntryId,
    names,
    resolve::{Model, Setting, placeholder},
};
use aho_corasick::AhoCorasick;
use kafka_config_syntax::Span;
use std::{collections::HashSet, sync::LazyLock};

const WORDS: [&str; 10] =
    ["pass", "pwd", "secret", "token", "credential", "jaas", "private", "authorization", "certificate", "signature"];
const ENDINGS: [&str; 6] = ["key", "keys", "pem", "userinfo", "connectionstring", "oauthbearerconfig"];
/// Endings of names that speak of a secret without holding one.
const HARMLESS: [&str; 8] = ["ms", "seconds", "class", "location", "enabled", "source", "type", "controlflag"];

pub fn is_secret_name(name: &str) -> bool {
    static ANY_WORD: LazyLock<AhoCorasick> = LazyLock::new(|| {
        AhoCorasick::builder().ascii_case_insensitive(true).build(WORDS).expect("a few short words fit any automaton")
    });
    let ends_with = |end: &&str| {
        let mut letters = names::significant(name).rev();
        end.bytes().rev().all(|wanted| letters.next() == Some(wanted))
    };
    (ANY_WORD.is_match(name) || ENDINGS.iter().any(ends_with)) && !HARMLESS.iter().any(ends_with)
}

/// A value as it may be shown under a key. `source` is the entry that it comes from.
pub fn shown<'a>(model: &Model, key: &str, value: &'a str, source: Option<EntryId>) -> Option<&'a str> {
    let is_borrowed =
        source.is_some_and(|id| reached(model, vec![id]).iter().any(|id| is_secret_name(&model.unit.entry(*id).path)));
    (!is_secret_name(key) && !is_borrowed && in_line(value, 0).is_none()).then_some(value)
}

pub fn shown_setting<'a>(model: &Model, key: &str, setting: &'a Setting) -> Option<&'a str> {
    shown(model, key, &setting.text, setting.placed().map(|placed| model.placed[placed].id).or(setting.via))
}

pub fn spans(model: &Model, file: usize) -> Vec<Span> {
    let document = &model.unit.files[file].document;
    let text = document.text();
    let secret = secret_entries(model);
    let values = secret.iter().filter(|id| id.file == file).filter_map(|id| model.unit.scalar(*id));
    let mut spans: Vec<Span> = values.map(|value| value.span).collect();
    // Comments and broken lines are no entries, and hold secrets just as often.
    let mut start = 0;
    for line in text.split(['\n', '\r']) {
        spans.extend(in_line(line, start));
        start += line.len() + 1;
    }
    for fault in document.errors() {
        let previous = document.entries().iter().rposition(|entry| entry.key.start < fault.span.start);
        let line_start = text[..fault.span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line_end = text[fault.span.end..].find(['\n', '\r']).map_or(text.len(), |end| fault.span.end + end);
        let mut words = text[line_start..line_end].split_whitespace();
        if words.any(is_secret_name) || previous.is_some_and(|entry| is_secret_name(&document.entries()[entry].path)) {
            spans.push(Span::new(line_start, line_end));
        }
    }
    spans
}

/// Entries with a secret's name, and those that their placeholders take values from.
fn secret_entries(model: &Model) -> HashSet<EntryId> {
    let named = model.unit.entries().filter(|(_, entry)| entry.scalar().is_some() && is_secret_name(&entry.path));
    let mut waiting: Vec<EntryId> = named.map(|(id, _)| id).collect();
    waiting.extend(model.placed.iter().filter(|placed| is_secret_name(&placed.key)).map(|placed| placed.id));
    reached(model, waiting)
}

/// These entries, and all that their placeholders lead to in any profile.
fn reached(model: &Model, mut waiting: Vec<EntryId>) -> HashSet<EntryId> {
    let mut found = HashSet::new();
    while let Some(id) = waiting.pop() {
        if let Some(value) = model.unit.scalar(id).filter(|_| found.insert(id)) {
            waiting.extend(placeholder::references(&value.text).flat_map(|(_, name)| model.entries_named(name)));
        }
    }
    found
}

/// What follows a secret's name and its separator, or the user and password in a URL.
fn in_line(line: &str, offset: usize) -> Option<Span> {
    let after_name = line.match_indices(['=', ':']).map(|(at, _)| at).find(|at| {
        let name = line[..*at].trim_end().rsplit([' ', '\t', '=', ':']).next();
        name.is_some_and(is_secret_name)
    });
    let after_name = after_name.map(|at| line.len() - line[at + 1..].trim_start().len());
    let in_url = line.find("://").map(|at| at + 3).filter(|at| line[*at..].contains('@'));
    let start = after_name.into_iter().chain(in_url).min()?;
    Some(Span::new(offset + start, offset + line.len()))
}

#[cfg(test)]
mod tests {
    use kafka_config_catalog::{Kind, Library};

    #[test]
    fn every_key_that_a_library_calls_a_password_is_secret() {
        let keys = Library::Java.keys().iter().chain(Library::Librdkafka.keys());
        let passwords = keys.filter(|key| key.definitions.iter().any(|definition| definition.kind == Kind::Password));
        let shown: Vec<&str> = passwords.map(|key| key.name).filter(|name| !super::is_secret_name(name)).collect();
        assert_eq!(shown, [""; 0]);
    }
}
