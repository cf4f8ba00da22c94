//! The language server, spoken to in real frames over its standard input and output.

mod buffers;
mod editor;
mod faults;
mod features;
mod indexing;
mod lifecycle;
mod settings;
#[path = "../support/mod.rs"]
mod support;
mod wire;
mod workspace;
