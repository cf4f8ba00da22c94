//! The pages that links point to. They are written to the user's cache folder, so links work with no network.

use std::collections::HashSet;
use std::path::PathBuf;
use std::{fs, io};

use etcetera::BaseStrategy;
use kafka_config_analysis::Rule;
use tower_lsp_server::ls_types::Uri;

const GUIDE: &str = include_str!("../../../docs/slow-consumers.md");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Page {
    Guide,
    Rule(Rule),
}

pub struct Pages {
    folder: Option<PathBuf>,
    written: HashSet<Page>,
}

impl Pages {
    pub fn in_cache_folder() -> Pages {
        let base = etcetera::choose_base_strategy().ok();
        Pages {
            folder: base.map(|base| base.cache_dir().join(crate::NAME).join(crate::VERSION)),
            written: HashSet::new(),
        }
    }

    /// Where the page will be once it is written. Touches no file.
    pub fn uri(&self, page: Page) -> Option<Uri> {
        Uri::from_file_path(self.path(page)?)
    }

    pub fn guide_url(&self) -> Option<String> {
        Some(self.uri(Page::Guide)?.as_str().to_owned())
    }

    pub fn write_guide_if_linked(&mut self, markdown: &str) {
        if self.guide_url().is_some_and(|url| markdown.contains(&url)) {
            self.write(Page::Guide);
        }
    }

    /// Where the cache cannot be written, no more links are given.
    pub fn write(&mut self, page: Page) {
        if self.written.insert(page) && self.refresh(page).is_err() {
            self.folder = None;
        }
    }

    fn refresh(&self, page: Page) -> io::Result<()> {
        let (Some(folder), Some(path)) = (&self.folder, self.path(page)) else {
            return Ok(());
        };
        let text = match page {
            Page::Guide => GUIDE.to_owned(),
            Page::Rule(rule) => rule.page(),
        };
        if fs::read(&path).is_ok_and(|present| present == text.as_bytes()) {
            return Ok(());
        }
        fs::create_dir_all(folder)?;
        fs::write(path, text)
    }

    fn path(&self, page: Page) -> Option<PathBuf> {
        let name = match page {
            Page::Guide => "slow-consumers",
            Page::Rule(rule) => rule.name(),
        };
        Some(self.folder.as_ref()?.join(format!("{name}.md")))
    }
}
