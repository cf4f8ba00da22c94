//! Every module of a repository reads the same few root files. This keeps each from being parsed again.

use std::{cell::RefCell, rc::Rc, sync::Arc};

const CAPACITY: usize = 16;

/// The parsed forms of the texts that were used last, newest first.
pub struct Memo<T>(RefCell<Vec<(Arc<str>, Rc<T>)>>);

impl<T> Memo<T> {
    pub const fn new() -> Self {
        Memo(RefCell::new(Vec::new()))
    }

    pub fn get(&self, text: Arc<str>, parse: impl FnOnce(&str) -> T) -> Rc<T> {
        let mut entries = self.0.borrow_mut();
        let known = entries.iter().position(|(known, _)| Arc::ptr_eq(known, &text) || *known == text);
        let parsed = known.map_or_else(|| Rc::new(parse(&text)), |index| entries.remove(index).1);
        entries.truncate(CAPACITY - 1);
        entries.insert(0, (text, parsed.clone()));
        parsed
    }
}
