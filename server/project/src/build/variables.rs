//! Expansion of the `${name}` references in a build's values.

use std::{path::Path, sync::Arc};

/// Stops cycles, and values that double at each step.
const MAX_REFERENCES: usize = 32;

/// Stands for code whose value is not known: no variable has this name.
pub const UNREADABLE: &str = "${?}";

#[derive(Clone)]
pub struct Written {
    pub text: String,
    pub path: Arc<Path>,
}

impl Written {
    pub fn new(text: &str, path: &Arc<Path>) -> Written {
        Written { text: text.to_owned(), path: path.clone() }
    }

    /// Replaces the references that `lookup` knows. The path becomes that of the last one, where a version stands.
    pub fn expand(mut self, lookup: impl Fn(&str) -> Option<Written>) -> Written {
        for _ in 0..MAX_REFERENCES {
            let Some((before, rest)) = self.text.split_once("${") else {
                break;
            };
            let Some((name, after)) = rest.split_once('}') else {
                break;
            };
            let Some(value) = lookup(name) else { break };
            self = Written { text: format!("{before}{}{after}", value.text), path: value.path };
        }
        self
    }
}
