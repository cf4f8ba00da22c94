//! Locations as the command line gives them.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use kafka_config_analysis::Location;

use super::run::Shared;
use super::terminal;
use crate::workspace::{Columns, Home, Lines};

/// Lines and columns count from 1, and a column is a character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// From the working directory.
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", terminal::safe(&self.path), self.line)
    }
}

pub struct Places<'a> {
    shared: &'a Shared,
    home: &'a Home,
    lines: RefCell<HashMap<Arc<Path>, Lines>>,
}

impl<'a> Places<'a> {
    pub fn new(shared: &'a Shared, home: &'a Home) -> Places<'a> {
        Places { shared, home, lines: RefCell::default() }
    }

    pub fn lines(&self, path: &Arc<Path>) -> Lines {
        self.lines.borrow_mut().entry(path.clone()).or_insert_with(|| self.shared.lines(path, self.home)).clone()
    }

    pub fn of(&self, Location { path, span }: &Location) -> Place {
        let lines = self.lines(path);
        let (line, column) = lines.position(span.start, Columns::Characters);
        let (end_line, end_column) = lines.position(span.end, Columns::Characters);
        Place {
            path: terminal::relative(path),
            line: line + 1,
            column: column + 1,
            end_line: end_line + 1,
            end_column: end_column + 1,
        }
    }
}
