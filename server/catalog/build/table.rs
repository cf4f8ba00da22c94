//! Reads the TSV files, and spells their cells as Rust.

use std::{collections::HashMap, fs};

pub struct Row(HashMap<String, String>);

impl Row {
    /// Empty cells at the end of a line are left out of the file.
    pub fn get(&self, column: &str) -> &str {
        self.0.get(column).map_or("", String::as_str)
    }

    pub fn optional(&self, column: &str) -> Option<&str> {
        Some(self.get(column)).filter(|cell| !cell.is_empty())
    }

    pub fn has(&self, column: &str, word: &str) -> bool {
        self.get(column).split(' ').any(|it| it == word)
    }

    pub fn default(&self) -> Option<&str> {
        Some(self.get("default")).filter(|cell| !matches!(*cell, "(none)" | "(required)"))
    }

    pub fn optional_version(&self, column: &str) -> String {
        match self.optional(column) {
            Some(cell) => format!("Some({})", version(cell)),
            None => "None".into(),
        }
    }
}

pub fn read(name: &str) -> Vec<Row> {
    let path = format!("data/{name}.tsv");
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    let mut lines = text.lines().filter(|line| !line.starts_with('#'));
    let header = lines.next().unwrap_or_default();
    let cells = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>();
    lines.map(|line| Row(cells(header).into_iter().zip(cells(line)).collect())).collect()
}

pub fn version(release: &str) -> String {
    let numbers: Vec<&str> = release.split('.').take(2).collect();
    format!("Version::new({})", numbers.join(", "))
}

/// `data-size` is `DataSize`.
pub fn variant(name: &str) -> String {
    name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("&[{}]", items.into_iter().collect::<Vec<_>>().join(",\n"))
}
