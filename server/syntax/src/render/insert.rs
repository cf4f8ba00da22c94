//! Finds the place for a new entry, and writes it as its neighbours are written.

use super::Proposal;
use super::draft::Part;
use super::names::{Target, dotted, segments};
use super::rewrite::padded;
use super::writing::{indentation, insert, line_break, lines_above, lines_at_end, lines_below, replace, starts_line};
use crate::lines::{self, BLANKS};
use crate::parsed::MarkKind;
use crate::{Document, ScalarKind, Span, Value, properties, yaml};

const USUAL_INDENT: usize = 2;

pub(super) enum Content<'c> {
    Text(&'c str),
    /// What followed a key's colon, line by line, with the key's indentation taken off the later lines.
    Written(Vec<&'c str>),
}

pub(super) fn in_properties(document: &Document, part: Part, target: &Target, value: &str) -> Vec<Proposal> {
    let (text, entries) = (document.text(), document.entries());
    let line = |indent: &str, separator: &str| {
        [format!("{indent}{}{separator}{}", properties::escape_key(&target.dotted()), properties::escape_value(value))]
    };
    let wanted = target.dotted();
    let closeness = |&index: &usize| {
        let path = &entries[index].path;
        (
            target.shared(path),
            path.bytes().zip(wanted.bytes()).take_while(|(written, wanted)| written == wanted).count(),
        )
    };
    let Some(neighbour) = part.entries(document).max_by_key(closeness).map(|index| &entries[index]) else {
        return vec![vec![lines_at_end(text, part.span(document), &line("", "="))]];
    };
    let between = neighbour.scalar().map_or("", |scalar| &text[neighbour.key.end..scalar.span.start]);
    let separator = match between.trim_matches(BLANKS) {
        _ if between.is_empty() || between.contains('\\') => "=".to_owned(),
        // Padding that lined up the neighbour's value would not line up this one.
        "" => between[..1].to_owned(),
        sign => {
            let pad = |padded: bool| if padded { " " } else { "" };
            format!("{}{sign}{}", pad(between.starts_with(BLANKS)), pad(between.ends_with(BLANKS)))
        }
    };
    let line = line(indentation(text, neighbour.key.start), &separator);
    vec![vec![lines_below(text, neighbour.span.end, &line)], vec![lines_above(text, neighbour.key.start, &line)]]
}

/// Proposes the deepest mapping on the path first. Where that is shared, a dotted key further out overrides it.
pub(super) fn in_yaml(document: &Document, part: Part, target: &Target, content: &Content) -> Vec<Proposal> {
    let entries = document.entries();
    let is_host = |&index: &usize| {
        let entry = &entries[index];
        let is_null = entry.scalar().is_some_and(|scalar| scalar.kind == ScalarKind::Null && entry.alias.is_none());
        (is_null || entry.value == Value::Mapping) && target.is_below(&entry.path)
    };
    let shared = |index: usize| target.shared(&entries[index].path);
    let most = part.entries(document).map(shared).max().filter(|&most| most > 0);
    let depth = |&index: &usize| document.ancestry(Some(index)).find(is_host).map(shared);
    let closest = part.entries(document).filter(|&index| Some(shared(index)) == most).max_by_key(depth);
    let hosts = document
        .ancestry(closest)
        .filter(is_host)
        .filter(|&index| !document.is_copy(index) && !document.layout(index).merged);
    let mut proposals = Vec::new();
    for host in hosts.map(Some).chain([None]) {
        let path = document.path_of(host);
        let names = target.names_below(path);
        let site = Site { document, part, host, content };
        // A sibling that already starts with the first name: nesting would repeat or replace it.
        let rival = document
            .ancestry(closest)
            .find(|&index| entries[index].parent == host)
            .filter(|&index| shared(index) > segments(path).count());
        if rival.is_none() {
            proposals.extend(site.proposals(&names, None));
        }
        if rival.is_some() || names.len() > 1 {
            proposals.extend(site.proposals(&[dotted(&names)], rival));
        }
    }
    proposals
}

/// A mapping that takes a new entry: `host`'s value, or the document itself.
struct Site<'s> {
    document: &'s Document,
    part: Part,
    host: Option<usize>,
    content: &'s Content<'s>,
}

impl Site<'_> {
    fn proposals(&self, names: &[String], neighbour: Option<usize>) -> Vec<Proposal> {
        let document = self.document;
        let is_own = |&index: &usize| {
            document.entries()[index].parent == self.host && !document.is_copy(index) && !document.layout(index).merged
        };
        let last = self.host.map_or(self.part.entries(document), |host| document.subtree(host)).rfind(is_own);
        match (neighbour.filter(is_own).or(last), self.host) {
            (Some(sibling), _) if document.layout(sibling).in_flow => {
                self.beside_in_flow(names, sibling).into_iter().collect()
            }
            (Some(sibling), _) => self.beside(names, sibling),
            (None, Some(host)) => self.as_only_child(names, host).into_iter().collect(),
            (None, None) => vec![vec![lines_at_end(document.text(), self.part.span(document), &self.block(names, 0))]],
        }
    }

    fn beside(&self, names: &[String], sibling: usize) -> Vec<Proposal> {
        let (text, entries) = (self.document.text(), self.document.entries());
        let block = self.block(names, self.document.layout(sibling).column as usize);
        let span = entries[sibling].span;
        // Only after a `<<` does a dotted key win over what the merge brings.
        let last = match self.host {
            Some(host) => lines_below(text, entries[host].span.end, &block),
            None => lines_at_end(text, self.part.span(self.document), &block),
        };
        vec![vec![lines_below(text, span.end, &block)], vec![last], vec![lines_above(text, span.start, &block)]]
    }

    fn beside_in_flow(&self, names: &[String], sibling: usize) -> Option<Proposal> {
        let text = self.document.text();
        let span = self.document.entries()[sibling].span;
        let pair = self.pair(names)?;
        if !starts_line(text, span.start) {
            return Some(vec![insert(span.end, format!(", {pair}"))]);
        }
        let line = indentation(text, span.start).to_owned() + &pair;
        Some(match text[span.end..].trim_start_matches(BLANKS).chars().next() {
            Some('#' | '\r' | '\n') => {
                vec![insert(span.end, ","), lines_below(text, span.end, &[line])]
            }
            _ => vec![insert(span.end, format!(",{}{line}", line_break(text, span.end)))],
        })
    }

    /// The host has no key of its own: it is empty, an alias, or all merged.
    fn as_only_child(&self, names: &[String], host: usize) -> Option<Proposal> {
        let document = self.document;
        let (text, entry, layout) = (document.text(), &document.entries()[host], document.layout(host));
        let column = layout.column as usize + self.indent_step();
        let below = |column| lines_below(text, entry.span.end, &self.block(names, column));
        let spaces_before = |offset: usize| text[..offset].trim_end_matches(BLANKS).len();
        Some(match (entry.alias, entry.scalar()) {
            (Some(alias), _) if layout.in_flow => {
                vec![replace(alias, format!("{{<<: {}, {}}}", alias.of(text), self.pair(names)?))]
            }
            (Some(alias), _) => {
                let merge = format!("{}{:column$}<<: ", line_break(text, alias.start), "");
                vec![replace(Span::new(spaces_before(alias.start), alias.start), merge), below(column)]
            }
            (None, Some(null)) if layout.in_flow => {
                vec![replace(null.span, padded(document, host, null.span.start, &format!("{{{}}}", self.pair(names)?)))]
            }
            (None, Some(null)) if null.span.start == null.span.end => vec![below(column)],
            (None, Some(null)) => {
                vec![replace(Span::new(spaces_before(null.span.start), null.span.end), ""), below(column)]
            }
            (None, None) if layout.braced => {
                let inside = text[..entry.span.end - 1].trim_end();
                let comma = if inside.ends_with(['{', ',']) { "" } else { ", " };
                vec![insert(inside.len(), format!("{comma}{}", self.pair(names)?))]
            }
            (None, None) => {
                let marks = document.parsed.marks_in(entry.span).iter();
                let merge = marks
                    .filter(|mark| mark.kind == MarkKind::Reference)
                    .find(|mark| mark.span.of(text) == "<<")?
                    .span
                    .start;
                vec![below(merge - lines::start(text, merge))]
            }
        })
    }

    /// The width of one level, as near the host as it can be seen.
    fn indent_step(&self) -> usize {
        let document = self.document;
        let step = |index: usize| {
            let (child, parent) = (document.layout(index), document.layout(document.entries()[index].parent?));
            let both_keys = child.item.is_none()
                && parent.item.is_none()
                && !child.in_flow
                && !child.merged
                && !document.is_copy(index);
            child.column.checked_sub(parent.column).filter(|&step| both_keys && step > 0)
        };
        document
            .ancestry(self.host)
            .chain(0..document.entries().len())
            .find_map(step)
            .map_or(USUAL_INDENT, |step| step as usize)
    }

    /// One line for each name, the first at `column`.
    fn block(&self, names: &[String], column: usize) -> Vec<String> {
        let step = self.indent_step();
        let indent = |level: usize| " ".repeat(column + level * step);
        let mut block: Vec<String> = names
            .iter()
            .enumerate()
            .map(|(level, name)| format!("{}{}:", indent(level), yaml::write_key(name, false)))
            .collect();
        let last = block.len() - 1;
        match self.content {
            Content::Text(value) => block[last] += &format!(" {}", yaml::write_value(value, None, false)),
            Content::Written(written) => {
                block[last] += written[0];
                block.extend(
                    written[1..].iter().map(|line| if line.is_empty() { String::new() } else { indent(last) + line }),
                );
            }
        }
        block
    }

    /// The entry on one line, for use in braces, unless it needs more.
    fn pair(&self, names: &[String]) -> Option<String> {
        let value = match self.content {
            Content::Text(value) => yaml::write_value(value, None, true),
            Content::Written(written) if written.len() == 1 => written[0].trim_start().to_owned(),
            Content::Written(_) => return None,
        };
        let (last, parents) = names.split_last()?;
        let pair = format!("{}: {value}", yaml::write_key(last, true));
        Some(parents.iter().rfold(pair, |inner, name| format!("{}: {{{inner}}}", yaml::write_key(name, true))))
    }
}
