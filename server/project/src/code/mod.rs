//! What a project's sources do with configuration.

mod conditions;
mod config;
mod eval;
mod factories;
mod keys;
mod listeners;
mod literals;
pub mod model;
mod reads;
mod source;
mod wiring;

use crate::jvm::{Language, tokens::tokenize};
use aho_corasick::{AhoCorasick, MatchKind};
use model::Code;
use source::Source;
use std::{
    borrow::Cow,
    path::Path,
    sync::{Arc, LazyLock},
};
pub use wiring::module_factories;

/// A larger source file is generated code, and is passed over.
pub const MAX_SOURCE_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Reads,
    Listeners,
    Consumers,
}

/// None is short: the search is only as fast as its shortest pattern is rare.
const SIGNS: [(&str, Topic); 23] = [
    ("\"spring.kafka", Topic::Reads),
    ("\"spring.cloud.stream", Topic::Reads),
    ("environment['", Topic::Reads),
    ("getProperty", Topic::Reads),
    ("getRequiredProperty", Topic::Reads),
    ("containsProperty", Topic::Reads),
    ("ConditionalOn", Topic::Reads),
    ("ConfigurationProperties", Topic::Reads),
    ("ConfigPropert", Topic::Reads),
    ("ConfigMapping", Topic::Reads),
    ("ConfigProvider", Topic::Reads),
    ("EachProperty", Topic::Reads),
    ("Property(name", Topic::Reads),
    ("Requires(", Topic::Reads),
    ("Binder", Topic::Reads),
    ("PropertySource", Topic::Reads),
    ("KafkaListener", Topic::Listeners),
    ("ConsumerFactory", Topic::Consumers),
    ("ConsumerConfig", Topic::Consumers),
    ("ConsumerProperties", Topic::Consumers),
    ("ReceiverOptions", Topic::Consumers),
    ("KafkaConsumer", Topic::Consumers),
    ("KafkaListenerContainerFactory", Topic::Consumers),
];

static PREFILTER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostLongest).build(SIGNS.map(|(sign, _)| sign)).expect("a few short patterns fit")
});

enum Reader {
    Parsed(Language),
    /// Only searched for the names that it reads.
    Searched,
}

fn reader_for(path: &Path) -> Option<Reader> {
    let is_on_classpath = || path.iter().any(|folder| folder == "resources" || folder == "WEB-INF");
    match path.extension()?.to_str()? {
        "java" => Some(Reader::Parsed(Language::Java)),
        "kt" => Some(Reader::Parsed(Language::Kotlin)),
        "groovy" | "scala" => Some(Reader::Searched),
        "xml" if is_on_classpath() => Some(Reader::Searched),
        _ => None,
    }
}

/// Whether [`scan_source`] reads this file: Java, Kotlin, Groovy, Scala, or XML that Spring may load.
pub fn is_source(path: &Path) -> bool {
    reader_for(path).is_some()
}

/// Reads one source file. None, at memchr speed, for the many that say nothing about configuration.
pub fn scan_source(path: &Arc<Path>, bytes: &[u8]) -> Option<Code> {
    let code = match reader_for(path).filter(|_| bytes.len() <= MAX_SOURCE_BYTES)? {
        Reader::Parsed(language) => parse(path, bytes, language)?,
        Reader::Searched => reads::search(&Source::new(path, &text_with_same_offsets(bytes), &[], Language::Java)),
    };
    (code != Code::default()).then_some(code)
}

fn parse(path: &Arc<Path>, bytes: &[u8], language: Language) -> Option<Code> {
    let topics: Vec<Topic> = PREFILTER.find_iter(bytes).map(|sign| SIGNS[sign.pattern().as_usize()].1).collect();
    if topics.is_empty() && !literals::may_name_key(bytes, language) {
        return None;
    }

    let text = text_with_same_offsets(bytes);
    let tokens = tokenize(&text, language);
    let source = Source::new(path, &text, &tokens, language);
    let mut code = Code::default();
    reads::collect(&source, &mut code);
    if topics.contains(&Topic::Listeners) {
        code.listeners = listeners::find(&source);
    }
    if topics.contains(&Topic::Consumers) {
        code.factories = factories::find(&source);
    }
    Some(code)
}

/// Comments in a legacy encoding must not move the sites after them.
fn text_with_same_offsets(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        bytes.utf8_chunks().flat_map(|chunk| [chunk.valid(), &"___"[..chunk.invalid().len()]]).collect()
    })
}
