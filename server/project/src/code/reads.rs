//! The property names and prefixes that code reads. Works on tokens, so most files are never parsed.

use super::{
    eval::{Evaluator, GAP},
    literals,
    model::{Bound, Code, Read},
    source::Source,
};
use crate::jvm::{
    Parser,
    expression::{Annotation, Argument},
    strings::closing_brace,
    tokens::{Kind, Token, each_level},
};
use std::ops::Range;

/// A constant that holds such a name is there to be read, perhaps by another file, as a key or as a prefix.
const FRAMEWORK_PREFIXES: [&str; 2] = ["spring.kafka", "spring.cloud.stream"];
const MAX_NAME_BYTES: usize = 512;
/// Each literal of a long sum may be the start of a name, so reading all the rest each time would be quadratic.
const MAX_JOINED_TOKENS: usize = 32;

pub fn collect(source: &Source, code: &mut Code) {
    let mut collector = Collector { source, evaluator: Evaluator::new(source), code };
    each_level(source.tokens, &mut |tokens| collector.level(tokens));
    collector.code.reads.sort_by_key(|read| read.site.bytes.start);
    collector.code.reads.dedup();
}

/// For a language that is not parsed: every placeholder and key-like literal counts, even in a comment.
pub fn search(source: &Source) -> Code {
    let mut code = Code::default();
    let mut collector = Collector { source, evaluator: Evaluator::new(source), code: &mut code };
    let (text, bytes) = (source.text, source.text.as_bytes());
    for at in memchr::memchr2_iter(b'$', b'"', bytes) {
        if let Some(rest) = text[at..].strip_prefix("${") {
            collector.placeholder(rest, &(at..at + 2));
        } else if bytes[at] == b'"' && literals::is_key_at(bytes, at) && !text[..at].ends_with('=') {
            // With no space after `=`, it is an XML attribute.
            collector.read(text[at + 1..].split('"').next().unwrap_or_default(), &(at..at + 1));
        }
    }
    code
}

struct Collector<'s, 'a> {
    source: &'s Source<'a>,
    evaluator: Evaluator<'s, 'a>,
    code: &'s mut Code,
}

impl<'a> Collector<'_, 'a> {
    fn level(&mut self, tokens: &'a [Token<'a>]) {
        let mut read_to = 0;
        for (at, token) in tokens.iter().enumerate() {
            let before = |count: usize| at.checked_sub(count).map_or("", |at| tokens[at].text);
            match token.kind {
                Kind::String if token.span.start >= read_to => {
                    read_to = self.string(&tokens[at..], before(1) == "=");
                    if literals::is_key_at(self.source.text.as_bytes(), token.span.start) {
                        self.read(token.text.trim_matches('"'), &token.span);
                    }
                }
                Kind::Group if token.text == "(" && !matches!(before(3), "System" | "Security") => {
                    self.call(before(1), token)
                }
                Kind::Symbol if token.text == "@" => self.annotation(&tokens[at..]),
                _ => {}
            }
        }
    }

    fn text(&mut self, argument: &Argument<'a>) -> String {
        self.evaluator.eval(&argument.value).with_gaps()
    }

    /// Reads a literal with whatever is joined to it, and returns where that ends.
    fn string(&mut self, tokens: &'a [Token<'a>], is_assigned: bool) -> usize {
        let first = &tokens[0];
        if !(first.text.contains(['$', '#']) || is_assigned && first.text.starts_with("\"spring.")) {
            return 0;
        }
        let joined = Parser::new(&tokens[..tokens.len().min(MAX_JOINED_TOKENS)], self.source.language).spanned();
        let mut text = self.text(&joined);
        let mut span = joined.span;
        if text.starts_with(GAP) {
            // It was the subject of a call or a comparison.
            let alone = Parser::new(&tokens[..1], self.source.language).spanned();
            (text, span) = (self.text(&alone), alone.span);
        }
        self.placeholders(&text, &span);
        self.environment_lookups(&text, &span);
        if is_assigned
            && FRAMEWORK_PREFIXES.iter().any(|prefix| text.starts_with(prefix))
            && !text.contains(['=', ':', ' '])
        {
            self.read(&text, &span);
            self.bind_text(&text, &span);
        }
        span.end
    }

    fn placeholders(&mut self, text: &str, span: &Range<usize>) {
        for (at, _) in text.match_indices("${") {
            self.placeholder(&text[at + 2..], span);
        }
    }

    /// `rest` follows a `${`.
    fn placeholder(&mut self, rest: &str, span: &Range<usize>) {
        let rest = &rest[..rest.floor_char_boundary(MAX_NAME_BYTES)];
        self.read(&name_with_gaps(&rest[..closing_brace(rest).unwrap_or(rest.len())]), span);
    }

    /// SpEL's `environment['name']` and `environment.getProperty('name')`.
    fn environment_lookups(&mut self, text: &str, span: &Range<usize>) {
        for opening in ["environment['", "Property('"] {
            for rest in text.split(opening).skip(1) {
                self.read(rest.split('\'').next().unwrap_or_default(), span);
            }
        }
    }

    fn read(&mut self, name: &str, span: &Range<usize>) {
        let (start, end) = (name.split(GAP).next().unwrap_or_default(), name.rsplit(GAP).next().unwrap_or_default());
        let is_name = |part: &&str| {
            part.contains(char::is_alphabetic) && part.chars().all(|c| c.is_alphanumeric() || "._-[]".contains(c))
        };
        // The end tells more: many keys share a start.
        if let Some(part) = [end, start].into_iter().map(str::trim).find(is_name) {
            self.code.reads.push(Read {
                name: part.to_owned(),
                partial: name.contains(GAP),
                site: self.source.site(span),
            });
        }
    }

    fn bind(&mut self, prefix: &Argument<'a>) {
        let text = self.text(prefix);
        self.bind_text(&text, &prefix.span);
    }

    fn bind_text(&mut self, text: &str, span: &Range<usize>) {
        let known = text.split(GAP).next().unwrap_or_default();
        // Of a prefix that is put together, the whole segments before the gap are certain.
        let known = if text.contains(GAP) { known.rsplit_once('.').unwrap_or_default().0 } else { known };
        if !known.is_empty() {
            self.code
                .bound
                .push(Bound { prefix: known.trim_end_matches('.').to_owned(), site: self.source.site(span) });
        }
    }

    fn call(&mut self, method: &str, arguments: &'a Token<'a>) {
        let binds = match method {
            "getProperty" | "getRequiredProperty" | "containsProperty" | "getOptionalValue" | "getConfigValue" => false,
            "getValue" if arguments.inside.iter().any(|token| token.text == "class") => false,
            "bind" | "bindOrCreate"
                if arguments.inside.iter().any(|token| matches!(token.text, "class" | "Bindable")) =>
            {
                true
            }
            _ => return,
        };
        let first = Parser::new(&arguments.inside, self.source.language).spanned();
        if binds {
            self.bind(&first);
        } else {
            let name = self.text(&first);
            self.read(&name, &first.span);
        }
    }

    fn annotation(&mut self, tokens: &'a [Token<'a>]) {
        let mut parser = Parser::new(tokens, self.source.language);
        let attributes: &[&str] = match parser.annotation_name().unwrap_or_default() {
            "ConfigurationProperties" | "ConfigProperties" | "ConfigMapping" | "EachProperty" => &[],
            "ConditionalOnProperty" | "ConditionalOnBooleanProperty" => &["name", "value"],
            "ConfigProperty" | "Property" => &["name"],
            "Requires" => &["property", "missingProperty"],
            "PropertySource" => return self.property_source(parser.annotation()),
            _ => return,
        };
        let Some(annotation) = parser.annotation() else {
            return;
        };
        match (attributes, annotation.get(&["prefix", "value"])) {
            ([], Some(prefix)) => self.bind(prefix),
            _ => self.named_properties(&annotation, attributes),
        }
    }

    fn property_source(&mut self, annotation: Option<Annotation<'a>>) {
        let Some(locations) = annotation.as_ref().and_then(|annotation| annotation.get(&["value"])) else {
            return;
        };
        let written = self.source.text[locations.span.clone()].to_lowercase();
        if ["kafka", "consumer", "mq"].iter().any(|word| written.contains(word)) {
            self.code.property_sources.push(self.source.site(&locations.span));
        }
    }

    fn named_properties(&mut self, annotation: &Annotation<'a>, attributes: &[&str]) {
        // With a value, Micronaut's `@Property` sets one.
        if annotation.name.text == "Property" && annotation.get(&["value"]).is_some() {
            return;
        }
        let prefix = annotation.get(&["prefix"]).map(|prefix| format!("{}.", self.text(prefix).trim_end_matches('.')));
        let prefix = prefix.filter(|prefix| prefix != ".").unwrap_or_default();
        for names in
            annotation.arguments.iter().filter(|argument| attributes.contains(&argument.name.unwrap_or("value")))
        {
            for name in names.value.elements() {
                let name = self.evaluator.eval(name).with_gaps();
                self.read(&format!("{prefix}{name}"), &names.span);
            }
        }
    }
}

/// The name in a placeholder's `name:default`, with a gap for each placeholder inside it.
fn name_with_gaps(mut inside: &str) -> String {
    let mut name = String::new();
    loop {
        let (plain, rest) = inside.split_at(inside.find([':', '$']).unwrap_or(inside.len()));
        name.push_str(plain);
        let Some(nested) = rest.strip_prefix("${") else {
            return name;
        };
        name.push(GAP);
        inside = closing_brace(nested).map_or("", |end| &nested[end + 1..]);
    }
}
