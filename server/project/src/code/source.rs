//! One tokenized file. Its outline and lines are worked out when first asked for: most files need neither.

use super::model::Site;
use crate::jvm::{
    Language,
    outline::{Function, Outline, Variable},
    tokens::Token,
};
use std::{cell::OnceCell, collections::HashMap, ops::Range, path::Path, sync::Arc};

pub struct Source<'a> {
    pub tokens: &'a [Token<'a>],
    pub language: Language,
    pub text: &'a str,
    path: &'a Arc<Path>,
    outline: OnceCell<Outline<'a>>,
    names: OnceCell<HashMap<&'a str, Named>>,
    line_ends: OnceCell<Vec<usize>>,
}

/// What goes by one name, as indexes into the outline.
#[derive(Default)]
struct Named {
    class: Option<usize>,
    fields: Vec<usize>,
    functions: Vec<usize>,
    import: Option<usize>,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a Arc<Path>, text: &'a str, tokens: &'a [Token<'a>], language: Language) -> Self {
        Source {
            tokens,
            language,
            text,
            path,
            outline: OnceCell::new(),
            names: OnceCell::new(),
            line_ends: OnceCell::new(),
        }
    }

    pub fn outline(&self) -> &Outline<'a> {
        self.outline.get_or_init(|| Outline::read(self.tokens, self.language))
    }

    pub fn site(&self, bytes: &Range<usize>) -> Site {
        let text = self.text.as_bytes();
        let ends_line = |&at: &usize| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n');
        let ends = self.line_ends.get_or_init(|| memchr::memchr2_iter(b'\n', b'\r', text).filter(ends_line).collect());
        Site { path: self.path.clone(), bytes: bytes.clone(), line: ends.partition_point(|&end| end < bytes.start) + 1 }
    }

    fn named(&self, name: &str) -> Option<&Named> {
        let index = || {
            let (outline, mut names) = (self.outline(), HashMap::<&str, Named>::new());
            for (at, class) in outline.classes.iter().enumerate() {
                names.entry(class.name.text).or_default().class = Some(at);
            }
            for (at, field) in outline.fields.iter().enumerate() {
                names.entry(field.declaration.name.text).or_default().fields.push(at);
            }
            for (at, function) in outline.functions.iter().enumerate() {
                names.entry(function.declaration.name.text).or_default().functions.push(at);
            }
            for (at, import) in outline.imports.iter().enumerate() {
                names.entry(import.last().unwrap_or(&"")).or_default().import = Some(at);
            }
            names
        };
        self.names.get_or_init(index).get(name)
    }

    pub fn class(&self, name: &str) -> Option<usize> {
        self.named(name)?.class
    }

    /// The segments of the import that brings this name in.
    pub fn import(&self, name: &str) -> Option<&[&'a str]> {
        Some(&self.outline().imports[self.named(name)?.import?])
    }

    pub fn fields(&self, name: &str) -> impl Iterator<Item = &Variable<'a>> + use<'_, 'a> {
        self.named(name).into_iter().flat_map(|named| &named.fields).map(|&at| &self.outline().fields[at])
    }

    pub fn functions(&self, name: &str) -> impl Iterator<Item = &Function<'a>> + use<'_, 'a> {
        self.named(name).into_iter().flat_map(|named| &named.functions).map(|&at| &self.outline().functions[at])
    }

    /// A class, the classes around it, and last the file's top level.
    pub fn scopes(&self, class: Option<usize>) -> impl Iterator<Item = Option<usize>> {
        std::iter::successors(Some(class), |class| class.map(|at| self.outline().classes[at].class))
    }
}
