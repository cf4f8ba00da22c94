//! From parsed documents to findings, fixes, hovers and reports. Pure: no files, clock, async or LSP types.

mod analysis;
mod budget;
mod code_index;
mod dialects;
mod editor;
mod finding;
mod fix;
mod keys;
mod layout;
mod location;
mod names;
mod report;
mod resolve;
mod rules;
mod secrets;
mod settings;
mod wording;

pub use analysis::{Analysis, Context, Override, analyze};
pub use code_index::{CodeIndex, Reads};
pub use dialects::detect::may_configure_kafka;
pub use editor::{Completion, Hint, Hover, key_page, similar_topic};
pub use finding::{Finding, Severity};
pub use fix::{FileEdit, Fix, FixKind};
pub use layout::{Files, MAX_IMPORT_DEPTH, Unit, home, is_application_file, units};
pub use location::Location;
pub use report::{BudgetReport, ClientReport, SettingReport, Tally};
pub use resolve::State;
pub use rules::Rule;
pub use settings::{P99, SETTINGS, SettingInfo, Settings, Source};
pub use wording::seconds;
