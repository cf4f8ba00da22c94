//! Bytes to text.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::{error, fmt};

use encoding_rs::UTF_8;
use kafka_config_syntax::{MAX_FILE_BYTES, Syntax};

pub const BOM: &str = "\u{feff}";

pub struct Text {
    /// Starts with U+FEFF if the file has a UTF-8 byte order mark, which Kafka takes for part of the first key.
    pub content: String,
    /// Why saving `content` would not give the file's own bytes back.
    pub loss: Option<&'static str>,
}

#[derive(Debug)]
pub enum Unreadable {
    Io(io::Error),
    NotAFile,
    /// The limit, in bytes.
    TooLarge(usize),
    Binary,
    OutsideProject,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Unreadable::Io(error) => write!(f, "cannot be read: {error}"),
            Unreadable::NotAFile => write!(f, "is not a regular file"),
            Unreadable::TooLarge(limit) => write!(f, "is over the limit of {} MiB for one file", limit >> 20),
            Unreadable::Binary => write!(f, "holds NUL bytes: it is binary, or UTF-16 without a byte order mark"),
            Unreadable::OutsideProject => write!(f, "links to a file outside the project, and is not read"),
        }
    }
}

impl error::Error for Unreadable {}

impl From<io::Error> for Unreadable {
    fn from(error: io::Error) -> Unreadable {
        Unreadable::Io(error)
    }
}

pub fn read(path: &Path) -> Result<Text, Unreadable> {
    // Asked before opening, as opening a named pipe would wait for a writer.
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(Unreadable::NotAFile);
    }
    if metadata.len() > MAX_FILE_BYTES as u64 {
        return Err(Unreadable::TooLarge(MAX_FILE_BYTES));
    }
    read_from(File::open(path)?, metadata.len() as usize, MAX_FILE_BYTES)
}

pub fn read_from(reader: impl Read, expected_bytes: usize, limit: usize) -> Result<Text, Unreadable> {
    let mut bytes = Vec::with_capacity(expected_bytes + 1);
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(Unreadable::TooLarge(limit));
    }
    let bytes = match String::from_utf8(bytes) {
        Ok(content) => return Ok(Text { content, loss: None }),
        Err(error) => error.into_bytes(),
    };
    let (decoded, encoding, _) = UTF_8.decode(&bytes);
    let mark = if bytes.starts_with(BOM.as_bytes()) { BOM } else { "" };
    let loss = if encoding != UTF_8 {
        "it is UTF-16, and only UTF-8 can be written back byte for byte"
    } else {
        "it is not valid UTF-8, so its other bytes could not be kept"
    };
    Ok(Text { content: [mark, &decoded].concat(), loss: Some(loss) })
}

/// None for a name that is not a configuration file's.
pub fn syntax_by_name(path: &Path) -> Option<Syntax> {
    match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
        "yml" | "yaml" => Some(Syntax::Yaml),
        "properties" | "config" => Some(Syntax::Properties),
        _ => None,
    }
}

/// For a file that is to be read whatever its name, such as `application.yml.j2` or `client.conf`.
pub fn syntax_of(path: &Path) -> Syntax {
    syntax_by_name(path).or_else(|| syntax_by_name(&path.with_extension(""))).unwrap_or(Syntax::Properties)
}
