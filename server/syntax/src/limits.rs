//! Bounds on the time and memory that one file can take.

use crate::{ErrorKind, Span, SyntaxError};

const MIB: usize = 1 << 20;

/// A larger file is not read at all.
pub const MAX_FILE_BYTES: usize = 16 * MIB;
/// Levels of YAML mappings and sequences.
pub const MAX_DEPTH: usize = 100;
/// Entries that YAML aliases may add to a file.
pub const MAX_ALIASED_ENTRIES: usize = 100_000;
/// Memory for a file's entries, each with its whole name.
pub const MAX_FLATTENED_BYTES: usize = 128 * MIB;
/// Syntax errors that are recovered from and reported.
pub const MAX_FAULTS: usize = 200;

#[derive(Clone, Copy)]
pub(crate) enum Limit {
    FileSize,
    Depth,
    Aliases,
    Flattened,
    Faults,
}

impl Limit {
    pub(crate) fn passed_at(self, span: Span) -> SyntaxError {
        let rest = "so the rest of the file was not read";
        let message = match self {
            Limit::FileSize => {
                let limit = MAX_FILE_BYTES / MIB;
                format!("The file is over the size limit of {limit} MiB, so it was not read.")
            }
            Limit::Depth => format!("Nesting passes the limit of {MAX_DEPTH} levels, {rest}."),
            Limit::Aliases => {
                format!("Aliases expand past the limit of {MAX_ALIASED_ENTRIES} entries, {rest}.")
            }
            Limit::Flattened => {
                let limit = MAX_FLATTENED_BYTES / MIB;
                format!("The flattened entries pass the limit of {limit} MiB, {rest}.")
            }
            Limit::Faults => {
                format!("The file passes the limit of {MAX_FAULTS} syntax errors, so no more are reported.")
            }
        };
        SyntaxError { span, message, kind: ErrorKind::Limit }
    }
}
