//! A file's text together with what it says.

use std::sync::OnceLock;

use crate::limits::{Limit, MAX_ALIASED_ENTRIES, MAX_FAULTS, MAX_FILE_BYTES, MAX_FLATTENED_BYTES};
use crate::parsed::{Parsed, Replaced};
use crate::yaml::Mappings;
use crate::{
    Change, Comment, Cursor, Entry, Refusal, Section, Span, Syntax, SyntaxError, TextEdit, cursor, lines, properties,
    render, report, yaml,
};

#[derive(Clone, Debug)]
pub struct Document {
    syntax: Syntax,
    text: String,
    pub(crate) parsed: Parsed,
    /// Replaces the parser's comments in a .properties file where some look like separators.
    separated_comments: Option<Vec<Comment>>,
    pub(crate) separators: Vec<Span>,
    sections: Vec<Section>,
    errors: Vec<SyntaxError>,
    repeats_keys: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl Document {
    /// Never fails. The text may start with U+FEFF, which is part of no key and hides no comment.
    pub fn parse(syntax: Syntax, text: String) -> Document {
        let mut document = Document {
            syntax,
            text,
            parsed: Parsed::default(),
            separated_comments: None,
            separators: Vec::new(),
            sections: Vec::new(),
            errors: Vec::new(),
            repeats_keys: false,
            line_starts: OnceLock::new(),
        };
        document.parse_all();
        document
    }

    /// Replaces `span` and re-parses incrementally; equal to a fresh parse of the new text.
    /// A span that leaves the text or splits a character is moved back to the nearest boundary.
    pub fn edit(&mut self, span: Span, replacement: &str) {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.floor_char_boundary(span.end).max(start);
        self.text.replace_range(start..end, replacement);
        let edit = Replaced { old: Span::new(start, end), length: replacement.len() };
        if let Some(starts) = self.line_starts.get_mut() {
            lines::update_starts(starts, &self.text, edit);
        }
        match self.parse_around(edit) {
            Some(touched) => self.summarise(touched),
            None => self.parse_all(),
        }
    }

    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Every entry in reading order, parents before children, aliases and merge keys expanded in place.
    /// Repeated keys are all kept; merged keys that lose to a local key or an earlier merge are not.
    pub fn entries(&self) -> &[Entry] {
        &self.parsed.entries
    }

    pub fn comments(&self) -> &[Comment] {
        self.separated_comments.as_ref().unwrap_or(&self.parsed.comments)
    }

    pub fn errors(&self) -> &[SyntaxError] {
        &self.errors
    }

    /// The parts between `---` (YAML) or effective `#---` / `!---` lines (.properties). Never empty.
    /// Together they cover the text: each but the first starts with its separator.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The line that holds `offset`, from 1. LF, CRLF and CR all end a line.
    pub fn line_of(&self, offset: usize) -> usize {
        let starts =
            self.line_starts.get_or_init(|| lines::starts(&self.text, Span::new(0, self.text.len())).collect());
        1 + starts.partition_point(|&start| start <= offset)
    }

    /// What is being typed at `offset`, even on a half-typed or empty line.
    pub fn cursor(&self, offset: usize) -> Option<Cursor> {
        cursor::at(self, offset)
    }

    /// Non-overlapping, sorted edits against the present text that make all the changes, in order.
    /// Refuses unless the result reads back as exactly those changes, with no new error or lost section.
    pub fn render(&self, changes: &[Change]) -> Result<Vec<TextEdit>, Refusal> {
        render::render(self, changes)
    }

    fn parse_all(&mut self) {
        self.parsed = Parsed::default();
        if self.text.len() > MAX_FILE_BYTES {
            self.parsed.halt(Limit::FileSize, Span::empty(0));
        } else {
            self.parsed = match self.syntax {
                Syntax::Properties => properties::parse(&self.text),
                Syntax::Yaml => yaml::parse(&self.text),
            };
            self.parsed.entries.shrink_to_fit();
        }
        self.summarise(Mappings::All);
    }

    /// Gives up, possibly halfway, when the edit's effect is not local or a limit is involved.
    fn parse_around(&mut self, edit: Replaced) -> Option<Mappings> {
        if self.parsed.halted() || self.text.len() > MAX_FILE_BYTES {
            return None;
        }
        let touched = match self.syntax {
            Syntax::Properties => properties::update(&mut self.parsed, &self.text, edit).map(|()| Mappings::All),
            Syntax::Yaml => yaml::update(&mut self.parsed, &self.text, edit),
        };
        let Parsed { weight, aliased, faults, .. } = &self.parsed;
        touched
            .filter(|_| *weight <= MAX_FLATTENED_BYTES && *aliased <= MAX_ALIASED_ENTRIES && faults.len() <= MAX_FAULTS)
    }

    /// `touched` are the mappings that may have gained a key.
    fn summarise(&mut self, touched: Mappings) {
        (self.separators, self.separated_comments) = match self.syntax {
            Syntax::Properties => properties::separate(&self.parsed, &self.text),
            Syntax::Yaml => (yaml::separators(&self.parsed), None),
        };
        self.sections = report::sections(self.entries(), &self.separators, self.text.len());
        let mut others = Vec::new();
        if self.syntax == Syntax::Yaml {
            others = yaml::entries_after_end(&self.parsed);
            let duplicates = yaml::duplicates(self, if self.repeats_keys { &Mappings::All } else { &touched });
            self.repeats_keys = !duplicates.is_empty();
            others.extend(duplicates);
        }
        self.errors = report::errors(self.syntax, &self.parsed, others);
    }
}
