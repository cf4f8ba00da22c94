//! What a project's build files and source code say about its Kafka clients. Runs nothing, and does no I/O.

mod build;
mod code;
mod jvm;
mod properties;

pub use build::{
    BUILD_FILES, Build, Framework, Stated, is_build_input, is_manifest, libraries, names_librdkafka, read_build,
};
pub use code::{MAX_SOURCE_BYTES, is_source, model::*, module_factories, scan_source};
