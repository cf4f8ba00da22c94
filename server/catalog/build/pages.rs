//! Reads the Markdown pages. `pages/README.md` gives their format.

use std::{collections::BTreeMap, fs};

/// A key's name or pattern, and the role that the page is for, if it is for only one.
type Subject = (String, Option<String>);

struct Page {
    text: String,
    used: bool,
}

pub struct Pages(BTreeMap<Subject, Page>);

impl Pages {
    pub fn read(library: &str) -> Pages {
        let mut pages = BTreeMap::new();
        for entry in fs::read_dir(format!("pages/{library}")).expect("the pages exist") {
            let path = entry.expect("the pages can be listed").path();
            if path.extension().is_none_or(|extension| extension != "md") {
                continue;
            }
            let file = fs::read_to_string(&path).expect("pages are UTF-8");
            for section in file.replace("\r\n", "\n").split("\n## ").skip(1) {
                let (heading, body) = section.split_once('\n').unwrap_or((section, ""));
                for name in heading.split(", ") {
                    let page = Page { text: unwrap_lines(body), used: false };
                    let earlier = pages.insert(subject(name), page);
                    assert!(earlier.is_none(), "{name} has two pages in {library}");
                }
            }
        }
        Pages(pages)
    }

    /// The page under that very name, else under a pattern such as `*.ssl.bundle`.
    pub fn take(&mut self, name: &str, role: Option<&str>) -> Option<String> {
        let fits = |pattern: &str| match pattern.strip_prefix('*') {
            Some(ending) => name.ends_with(ending),
            None => pattern == name,
        };
        // `*` sorts before letters, so a search from the end meets names first.
        let (_, page) =
            (self.0.iter_mut().rev()).find(|((pattern, only), _)| only.as_deref() == role && fits(pattern))?;
        page.used = true;
        Some(page.text.clone())
    }

    pub fn unused(self) -> Vec<String> {
        let unused = self.0.into_iter().filter(|(_, page)| !page.used);
        unused.map(|((name, _), _)| name).collect()
    }
}

fn subject(name: &str) -> Subject {
    match name.strip_suffix(')').and_then(|it| it.split_once(" (")) {
        Some((name, role)) => (name.into(), Some(role.into())),
        None => (name.into(), None),
    }
}

/// Makes each paragraph one line, since editors and terminals wrap text themselves.
fn unwrap_lines(body: &str) -> String {
    let paragraphs = body.trim().split("\n\n");
    let lines: Vec<String> = paragraphs.map(|it| it.replace('\n', " ")).collect();
    lines.join("\n\n")
}
