//! Finds and reads what the analysis needs. The command line and the language server share all of it.

mod changes;
mod disk;
pub mod fix;
mod home;
pub mod layout;
mod lines;
mod settings_file;
mod sources;
pub mod text;
pub mod walk;
mod write;
mod yaml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kafka_config_analysis::Settings;
use kafka_config_syntax::Document;

pub use changes::changed_lines;
pub use home::Home;
pub use lines::{Columns, Lines};
pub use settings_file::{SETTINGS_FILE, is_settings_file};
pub use sources::{FileFact, Sources};
pub use write::write_atomically;

/// What holds for every file of one run or one editor session.
#[derive(Clone, Default)]
pub struct Workspace {
    /// Text that wins over the disk: unsaved buffers, standard input, fixes not yet written.
    pub buffers: BTreeMap<PathBuf, Arc<Document>>,
    /// The folders that the user opened or named.
    pub folders: Vec<PathBuf>,
    pub editor: Choices,
    pub flags: Choices,
    pub guide_url: Option<String>,
    settings_files: Arc<settings_file::Parsed>,
}

/// What the user chose in one place.
#[derive(Clone, Default, Debug)]
pub struct Choices {
    pub settings: Settings,
    pub profiles: Option<Vec<String>>,
}

impl Choices {
    /// Each item may hold several names with commas between. None if there is no name.
    pub fn profile_names<'a>(items: impl Iterator<Item = &'a str>) -> Option<Vec<String>> {
        let names = items.flat_map(|item| item.split(',')).map(str::trim).filter(|name| !name.is_empty());
        Some(names.map(str::to_owned).collect::<Vec<_>>()).filter(|names| !names.is_empty())
    }
}

/// Why a file was not read or written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub path: PathBuf,
    pub reason: String,
    /// The job was not done. Otherwise something was passed over on purpose.
    pub is_failure: bool,
}

impl Problem {
    pub fn failure(path: &Path, reason: impl ToString) -> Problem {
        Problem { is_failure: true, ..Problem::notice(path, reason) }
    }

    pub fn notice(path: &Path, reason: impl ToString) -> Problem {
        Problem { path: path.to_owned(), reason: reason.to_string(), is_failure: false }
    }
}
