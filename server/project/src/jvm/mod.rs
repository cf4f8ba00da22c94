//! One tolerant reader for Java, Kotlin and Groovy. It keeps only what configuration code is made of,
//! passes over the rest, and never fails.

pub mod expression;
pub mod outline;
mod parser;
mod statement;
pub mod strings;
pub mod tokens;

pub use parser::{Parser, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Java,
    Kotlin,
    Groovy,
}
