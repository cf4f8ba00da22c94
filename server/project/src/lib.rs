//! What a project's build files and source code say about its Kafka clients. Runs nothing, and does no I/O.

mod build;
mod code;
mod jvm;
mod properties;

pub use build::{BUILD_FILES, Build, Framework, Stated, is_build_input, libraries, read_build};
pub use code::{MAX_SOURCE_BYTES, model::*, module_factories, scan_source};
