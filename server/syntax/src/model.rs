//! What a document is read into.

/// A range of bytes in a document's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}
impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        Span { start, end }
    }
    /// Both ends count, as a caret just after a word is still on it.
    pub fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }

    pub(crate) fn empty(offset: usize) -> Span {
        Span::new(offset, offset)
    }

    pub(crate) fn of(self, text: &str) -> &str {
        &text[self.start..self.end]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Properties,
    Yaml,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub span: Span,
    pub entries: std::ops::Range<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The whole name as Spring flattens it: `a.b[0].c`, `properties[max.poll.records]`. Escapes are decoded.
    pub path: Box<str>,
    /// The key as written on this entry's own line; for a list item, empty at the item's start.
    pub key: Span,
    /// From the key to the end of the value, children included.
    pub span: Span,
    pub value: Value,
    /// The index of the enclosing mapping or sequence.
    pub parent: Option<usize>,
    /// The `*alias` that brought this entry or its value here; the value's span then points into the anchor.
    pub alias: Option<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Scalar(Scalar),
    Mapping,
    Sequence,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scalar {
    /// The text that Java makes of the value: YAML `010` is `8`, `on` is `true`, `3e5` is `300000.0`, null is empty.
    /// In .properties, trailing blanks are kept.
    pub text: Box<str>,
    pub kind: ScalarKind,
    /// As written, quotes included; empty where the value would go if there is none.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarKind {
    Text,
    Null,
    Boolean,
    Integer,
    Float,
    /// Holds something that a build fills in: `@token@`, `\${...}`, `{{ }}`, `<%= %>`.
    Template,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    /// From the marker to the end of the line. Effective separators are not comments.
    pub span: Span,
    /// Follows an entry on the same line (YAML only).
    pub trailing: bool,
    /// The `#---` line that this comment stops from separating documents.
    pub cancels: Option<Span>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub span: Span,
    /// Names the cause; never quotes a value.
    pub message: String,
    pub kind: ErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Malformed,
    /// A YAML mapping repeats a key. Both entries are kept.
    DuplicateKey,
    /// A stated limit was passed, so some or all of the file was not read.
    Limit,
}

impl Entry {
    /// The value, unless it is a mapping or a sequence.
    pub fn scalar(&self) -> Option<&Scalar> {
        match &self.value {
            Value::Scalar(scalar) => Some(scalar),
            Value::Mapping | Value::Sequence => None,
        }
    }

    /// Where the entry takes effect. Unlike its key's offset, this never falls from one entry to the next.
    pub(crate) fn position(&self) -> usize {
        self.alias.unwrap_or(self.key).start
    }
}

impl SyntaxError {
    pub(crate) fn malformed(span: Span, message: impl Into<String>) -> SyntaxError {
        SyntaxError { span, message: message.into(), kind: ErrorKind::Malformed }
    }
}
