//! The command line, run as a user runs it.

mod check;
mod encodings;
mod explain;
#[cfg(unix)]
mod faults;
mod fixing;
mod formats;
mod limits;
mod schema;
mod secrets;
mod settings;
#[path = "../support/mod.rs"]
mod support;
