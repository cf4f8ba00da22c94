//! The `# kafka-config:` comment.

use super::{Settings, Source};
use crate::{Location, Rule, layout::ConfigFile};
use kafka_config_syntax::{Change, Comment, Document, Span};

pub const MARKER: &str = "kafka-config:";

pub struct Directive {
    pub file: usize,
    pub comment: Comment,
    /// Where its words start.
    pub body: usize,
    pub words: Vec<Word>,
    pub settings: Settings,
    pub ignored_here: Vec<Rule>,
    pub ignored_in_file: Vec<Rule>,
    pub problems: Vec<(Span, String)>,
    /// The entry that it stands above or, as a trailing comment, beside.
    pub entry: Option<usize>,
    /// The one named consumer that it holds for.
    pub consumer: Option<String>,
}

impl Directive {
    /// Adds a setting after the last one, and so before any remark.
    pub fn appending(&self, word: &str) -> Change {
        let end = self.words.last().map_or(self.body, |last| last.value.unwrap_or(last.name).end);
        Change::Splice { span: Span::new(end, end), text: format!(" {word}") }
    }
}

/// `name=value`; the value is None while there is no `=`.
pub struct Word {
    pub name: Span,
    pub value: Option<Span>,
}

pub fn read(file: usize, source: &ConfigFile) -> impl Iterator<Item = Directive> {
    let document = &*source.document;
    document.comments().iter().filter_map(move |comment| {
        let text = document.text();
        let body = text[comment.span.start..comment.span.end]
            .trim_start_matches(['#', '!', ' ', '\t'])
            .strip_prefix(MARKER)?;
        let start = comment.span.end - body.len();
        let mut directive = Directive {
            file,
            comment: comment.clone(),
            body: start,
            words: words(body, start),
            settings: Settings::default(),
            ignored_here: Vec::new(),
            ignored_in_file: Vec::new(),
            problems: Vec::new(),
            entry: subject(document, comment),
            consumer: None,
        };
        for word in &directive.words {
            let name = &text[word.name.start..word.name.end];
            let Some(span) = word.value.filter(|value| value.start < value.end) else {
                directive.problems.retain(|(_, problem)| !problem.starts_with("Write each"));
                directive.problems.push((
                    word.name,
                    "Write each setting as name=value, as in p99=1.2s. Start a remark with # or --.".to_owned(),
                ));
                continue;
            };
            let declared_at = Source::Comment(Location { path: source.path.clone(), span });
            if let Err(problem) = directive.settings.set(name, &text[span.start..span.end], declared_at) {
                directive.problems.push((Span::new(word.name.start, span.end), problem));
            }
            let ignored = if name == "ignore" { &mut directive.ignored_here } else { &mut directive.ignored_in_file };
            ignored.append(&mut directive.settings.ignored);
        }
        Some(directive)
    })
}

fn words(body: &str, offset: usize) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut position = offset;
    let mut list_goes_on = false;
    for piece in body.split_inclusive(char::is_whitespace) {
        let word = piece.trim_end();
        let span = Span::new(position, position + word.trim_end_matches(',').len());
        position += piece.len();
        if word.starts_with('#') || word.starts_with("--") {
            break;
        }
        match (word.find('='), words.last_mut().and_then(|last| last.value.as_mut())) {
            _ if word.is_empty() => continue,
            (Some(equals), _) => words.push(Word {
                name: Span::new(span.start, span.start + equals),
                value: Some(Span::new(span.start + equals + 1, span.end)),
            }),
            (None, Some(list)) if list_goes_on => list.end = span.end,
            (None, _) => words.push(Word { name: span, value: None }),
        }
        list_goes_on = word.ends_with(',');
    }
    words
}

/// The entries around an offset. Aliased entries point back into their anchor, so they are placed by their alias.
pub fn neighbours(document: &Document, offset: usize) -> (Option<usize>, Option<usize>) {
    let entries = document.entries();
    let next = entries.partition_point(|entry| {
        entry.alias.map_or(entry.key.start, |alias| alias.start.max(entry.key.start)) < offset
    });
    (next.checked_sub(1), (next < entries.len()).then_some(next))
}

fn subject(document: &Document, comment: &Comment) -> Option<usize> {
    let (previous, next) = neighbours(document, comment.span.start);
    if comment.trailing { previous } else { next }
}
