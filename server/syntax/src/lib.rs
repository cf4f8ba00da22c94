//! Text to entries, comments and errors, and edits that keep the format. Knows no Kafka.

mod change;
mod cursor;
mod document;
mod limits;
mod lines;
mod model;
mod parsed;
mod properties;
mod render;
mod report;
mod template;
mod tree;
mod yaml;

pub use change::{Change, Refusal, TextEdit, apply};
pub use cursor::Cursor;
pub use document::Document;
pub use limits::{MAX_ALIASED_ENTRIES, MAX_DEPTH, MAX_FAULTS, MAX_FILE_BYTES, MAX_FLATTENED_BYTES};
pub use model::{Comment, Entry, ErrorKind, Scalar, ScalarKind, Section, Span, Syntax, SyntaxError, Value};
