//! Keeps a bug that one file or request meets from ending the whole run.

use std::io::Write;
use std::panic::{self, AssertUnwindSafe};

pub const MESSAGE: &str = "internal error: this is a bug in kafka-config-lsp";

/// None if `work` panicked.
pub fn catch<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

/// A panic's own message can quote the text at hand, secrets included, so release builds give only its place.
pub fn report_without_values() {
    if !cfg!(debug_assertions) {
        panic::set_hook(Box::new(|info| {
            if let Some(place) = info.location() {
                let _ = writeln!(std::io::stderr(), "{MESSAGE}, at {place}");
            }
        }));
    }
}
