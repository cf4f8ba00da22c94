//! Reads the fixture files.

use crate::project::Project;
use std::{fs, path::Path};

pub struct Case {
    pub name: String,
    header: Vec<String>,
    files: Vec<(String, String)>,
}

impl Case {
    /// The rest of each header line that starts with `word`.
    pub fn lines<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a str> {
        self.header.iter().filter_map(move |line| line.strip_prefix(word)?.strip_prefix(' '))
    }

    pub fn project(&self) -> Project {
        Project::new(
            self.files.iter().map(|(name, text)| (name.as_str(), text.replace("<BOM>", "\u{feff}").replace('␣', " "))),
        )
    }
}

pub fn read(folder: &str) -> Vec<Case> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(folder);
    let mut cases: Vec<Case> = Vec::new();
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt")) {
        for line in fs::read_to_string(path).unwrap().lines() {
            if let Some(name) = line.strip_prefix("=== ") {
                cases.push(Case { name: name.to_owned(), header: Vec::new(), files: Vec::new() });
                continue;
            }
            let case = cases.last_mut().unwrap();
            match (line.strip_prefix(">>> "), case.files.last_mut()) {
                (Some(name), _) => case.files.push((name.to_owned(), String::new())),
                (None, Some((_, text))) => *text += &format!("{line}\n"),
                (None, None) => case.header.push(line.to_owned()),
            }
        }
    }
    assert!(!cases.is_empty());
    cases
}

/// Fails with every fault of every case.
pub fn check_all(folder: &str, faults: impl Fn(&Case) -> Vec<String>) {
    let named = |case: &Case| faults(case).iter().map(|fault| format!("{}: {fault}", case.name)).collect::<Vec<_>>();
    let all: Vec<String> = read(folder).iter().flat_map(named).collect();
    assert!(all.is_empty(), "\n{}\n", all.join("\n"));
}
