//! Turns keys and values into flat entries, and keeps track of the blocks that are open.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::aliases::Anchor;
use super::layout::{Layout, ROOT_NAME, join};
use super::resolve::{self, Resolved};
use super::scanner::{Body, Node, Properties};
use crate::limits::{Limit, MAX_DEPTH, MAX_FAULTS};
use crate::parsed::{MarkKind, Parsed, weight};
use crate::{Entry, ErrorKind, Scalar, ScalarKind, Span, SyntaxError, Value, template};

/// An entry that later lines may still belong to.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub entry: usize,
    pub state: State,
    /// A tag that waits for a value on a later line.
    pub tag: Option<Span>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    /// Takes a value or children.
    Open,
    /// Has its value.
    Closed,
    /// Its value was a fault, so it takes children and explains stray text below it.
    Broken,
}

pub(super) enum Name<'n> {
    Key(Cow<'n, str>),
    Item(u32),
    Merge,
}

pub(super) struct Outline<'t> {
    pub text: &'t str,
    pub parsed: Parsed,
    pub stack: Vec<Frame>,
    pub anchors: FxHashMap<&'t str, Anchor<'t>>,
    pub has_references: bool,
    /// The end of the last thing that belongs to an entry.
    pub last_end: usize,
}

impl<'t> Outline<'t> {
    pub fn new(text: &'t str) -> Outline<'t> {
        Outline {
            text,
            parsed: Parsed::default(),
            stack: Vec::new(),
            anchors: FxHashMap::default(),
            has_references: false,
            last_end: 0,
        }
    }

    pub fn finish(mut self) -> Parsed {
        self.close_to(0);
        self.into_parsed()
    }

    /// The result so far, in the order of the text, with the open entries left unfinished.
    pub fn into_parsed(mut self) -> Parsed {
        self.parsed.marks.sort_by_key(|mark| mark.span.start);
        self.parsed.faults.sort_by_key(|fault| (fault.kind == ErrorKind::Limit, fault.span.start));
        self.parsed
    }

    pub fn report(&mut self, fault: SyntaxError) {
        if self.parsed.halted() {
            return;
        }
        let span = fault.span;
        self.parsed.faults.push(fault);
        if self.parsed.faults.len() > MAX_FAULTS {
            self.parsed.halt(Limit::Faults, span);
        }
    }

    pub fn fault(&mut self, span: Span, message: impl Into<String>) {
        self.report(SyntaxError::malformed(span, message));
    }

    pub fn close_to(&mut self, depth: usize) {
        for frame in self.stack.drain(depth..) {
            self.parsed.entries[frame.entry].span.end = self.last_end;
        }
    }

    /// Adds an entry with no value yet. Children of `<<` get the paths that they will have once merged.
    pub fn add(&mut self, parent: Option<usize>, name: &Name, key: Span, mut layout: Layout) -> usize {
        let Parsed { entries, layouts, .. } = &mut self.parsed;
        let parent_path = parent.map(|parent| &*entries[parent].path);
        let is_merge_key = |parent: usize| layouts[parent].merge && layouts[parent].item.is_none();
        layout.merge = match name {
            Name::Key(_) => false,
            Name::Item(_) => parent.is_some_and(is_merge_key),
            Name::Merge => true,
        };
        let path = match name {
            Name::Key(name) => join(parent_path.unwrap_or(""), name),
            Name::Item(index) if !layout.merge => format!("{}[{index}]", parent_path.unwrap_or(ROOT_NAME)).into(),
            Name::Item(_) | Name::Merge => parent_path.unwrap_or("").into(),
        };
        if let Name::Item(index) = name {
            layout.item = Some(*index);
        }
        if let Some(parent) = parent {
            layouts[parent].has_merge |= matches!(name, Name::Merge);
            self.assign(parent, if layout.item.is_some() { Value::Sequence } else { Value::Mapping });
        }
        let value = Value::Scalar(Scalar { text: "".into(), kind: ScalarKind::Null, span: Span::empty(key.end) });
        self.parsed.entries.push(Entry { path, key, span: key, value, parent, alias: None });
        self.parsed.layouts.push(layout);
        let index = self.parsed.entries.len() - 1;
        self.parsed.weigh(index);
        index
    }

    /// Adds an entry under the innermost open one, and leaves it open.
    pub fn open(&mut self, name: &Name, key: Span, layout: Layout) {
        if self.stack.len() == MAX_DEPTH {
            self.parsed.halt(Limit::Depth, key);
        }
        let parent = self.stack.last().map(|frame| frame.entry);
        let entry = self.add(parent, name, key, layout);
        self.stack.push(Frame { entry, state: State::Open, tag: None });
        self.last_end = key.end;
    }

    pub fn assign(&mut self, index: usize, value: Value) {
        self.parsed.weight -= weight(&self.parsed.entries[index]);
        self.parsed.entries[index].value = value;
        self.parsed.weigh(index);
    }

    pub fn reference(&mut self, kind: MarkKind, span: Span) {
        self.has_references = true;
        self.parsed.mark(kind, span);
    }

    /// Gives the innermost open entry its value, or the document if none is open.
    pub fn fill(&mut self, node: &Node<'t>) {
        let is_collection = matches!(node.body, Body::Mapping(_) | Body::Sequence(_));
        if self.stack.is_empty() && !is_collection && !matches!(node.body, Body::Empty) {
            let layout = Layout { in_flow: true, ..Layout::default() };
            self.open(&Name::Key(ROOT_NAME.into()), Span::empty(node.start()), layout);
        }
        let frame = self.stack.last().copied();
        let index = frame.map(|frame| frame.entry);
        if let Some(name) = node.properties.anchor {
            self.define(name, index.map_or(Anchor::Root, Anchor::Value));
        }
        let tag = node.properties.tag.or(frame.and_then(|frame| frame.tag));
        let mut state = State::Closed;
        match (&node.body, index) {
            (Body::Mapping(pairs), _) => {
                if let Some(index) = index {
                    self.assign(index, Value::Mapping);
                    self.parsed.layouts[index].braced = true;
                }
                for (key, value) in pairs {
                    let name = self.name(key);
                    self.fill_child(&name, Span::new(key.start(), key.span.end), value);
                }
            }
            (Body::Sequence(items), _) => {
                if let Some(index) = index {
                    self.assign(index, Value::Sequence);
                }
                for (item, index) in items.iter().zip(0..) {
                    self.fill_child(&Name::Item(index), Span::empty(item.start()), item);
                }
            }
            (_, None) => {}
            (Body::Alias, Some(index)) => self.expand(index, node.span),
            (body, Some(index)) => {
                let (kind, text) = self.scalar(node, tag);
                self.assign(index, Value::Scalar(Scalar { text: text.into(), kind, span: node.span }));
                match body {
                    Body::Empty => state = State::Open,
                    Body::Unknown => state = State::Broken,
                    _ => {}
                }
            }
        }
        if let Some(frame) = self.stack.last_mut() {
            (frame.state, frame.tag) = (state, tag);
        }
        self.last_end = node.span.end;
    }

    fn fill_child(&mut self, name: &Name, key: Span, value: &Node<'t>) {
        if !self.parsed.halted() {
            self.open(name, key, Layout { in_flow: true, ..Layout::default() });
            self.fill(value);
            self.close_to(self.stack.len() - 1);
        }
    }

    /// The name that Spring gives a key: its text if it is a string, else its Java text in brackets.
    pub fn name<'n>(&mut self, key: &'n Node<'t>) -> Name<'n> {
        let Properties { anchor, tag } = key.properties;
        if tag.is_none() && matches!(&key.body, Body::Plain(text) if text == "<<") {
            self.reference(MarkKind::Reference, key.span);
            if self.stack.is_empty() {
                self.parsed.mark(MarkKind::TopMerge, key.span);
            }
            return Name::Merge;
        }
        let (kind, text) = self.java_text(key);
        if let Some(anchor) = anchor {
            self.define(anchor, Anchor::Key(Scalar { text: text.as_ref().into(), kind, span: key.span }));
        }
        let is_collection = matches!(key.body, Body::Mapping(_) | Body::Sequence(_));
        let is_string = !is_collection && matches!(kind, ScalarKind::Text | ScalarKind::Template);
        Name::Key(if is_string { text } else { format!("[{text}]").into() })
    }

    /// What `toString` gives for a key or a part of one.
    fn java_text<'n>(&mut self, node: &'n Node<'t>) -> Resolved<'n> {
        let (kind, text) = match &node.body {
            Body::Alias => self.aliased_key(node.span),
            Body::Sequence(items) => {
                let items: Vec<_> = items.iter().map(|item| self.java_text(item).1).collect();
                (ScalarKind::Text, format!("[{}]", items.join(", ")).into())
            }
            Body::Mapping(pairs) => {
                let pairs: Vec<_> = pairs
                    .iter()
                    .map(|(key, value)| format!("{}={}", self.java_text(key).1, self.java_text(value).1))
                    .collect();
                (ScalarKind::Text, format!("{{{}}}", pairs.join(", ")).into())
            }
            _ => self.scalar(node, node.properties.tag),
        };
        (kind, if kind == ScalarKind::Null { "null".into() } else { text })
    }

    fn scalar<'n>(&self, node: &'n Node<'t>, tag: Option<Span>) -> Resolved<'n> {
        let written = node.span.of(self.text);
        let text = match &node.body {
            Body::Plain(text) | Body::Text(text) => text.as_ref(),
            Body::Empty => "",
            _ => return (ScalarKind::Template, written.into()),
        };
        match tag {
            _ if template::is_template(text) => (ScalarKind::Template, text.into()),
            Some(tag) => resolve::tagged(tag.of(self.text), text),
            None if matches!(node.body, Body::Text(_)) => (ScalarKind::Text, text.into()),
            None => resolve::plain(text),
        }
    }
}
