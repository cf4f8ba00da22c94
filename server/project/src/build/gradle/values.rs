//! The values in a Gradle script, as text with `${name}` references.

use crate::jvm::{
    Language,
    strings::{self, Piece},
    tokens::{Kind, Token, tokenize},
};
use crate::{build::variables::UNREADABLE, properties::dashed};

/// Ways to reach a variable that are no part of its name.
pub const ACCESSORS: [&str; 15] = [
    "project",
    "rootProject",
    "settings",
    "ext",
    "extra",
    "properties",
    "property",
    "findProperty",
    "providers",
    "gradleProperty",
    "get",
    "asProvider",
    "toString",
    "as",
    "String",
];

/// Strings and variables, joined by `+`.
pub fn value(tokens: &[Token], language: Language) -> String {
    let mut text = String::new();
    for term in tokens.split(|token| token.text == "+") {
        match term {
            [group] if group.text == "(" => text.push_str(&value(&group.inside, language)),
            [.., call, group] if call.text == "file" => text.push_str(&value(&group.inside, language)),
            [literal] if literal.kind == Kind::String => {
                strings::scan(literal.text, language, |piece| match piece {
                    Piece::Text(part) => text.push_str(part),
                    Piece::Code(code) => text.push_str(&placeholder(&tokenize(code, language))),
                });
            }
            _ => text.push_str(&placeholder(term)),
        }
    }
    text
}

fn placeholder(tokens: &[Token]) -> String {
    reference(tokens).map_or(UNREADABLE.to_owned(), |name| format!("${{{name}}}"))
}

/// The dotted name of the variable in `a.b`, `ext["a.b"]`, `property("a.b")` and the like.
pub fn reference(tokens: &[Token]) -> Option<String> {
    let mut segments = Vec::new();
    for token in tokens {
        match (token.kind, &token.inside[..]) {
            (Kind::Word, _) if ACCESSORS.contains(&token.text) => {}
            (Kind::Word, _) => segments.push(token.text),
            (Kind::String, _) => segments.push(token.text.trim_matches(['\'', '"'])),
            (Kind::Group, [name]) if name.kind == Kind::String => segments.push(name.text.trim_matches(['\'', '"'])),
            (Kind::Group, []) => {}
            _ if matches!(token.text, "." | "!!") => {}
            _ => return None,
        }
    }
    (!segments.is_empty()).then(|| segments.join("."))
}

/// Groovy may leave out a call's brackets.
pub fn arguments<'t, 'a>(call: &'t [Token<'a>]) -> &'t [Token<'a>] {
    match call {
        [group] if group.text == "(" => &group.inside,
        _ => call,
    }
}

pub fn split<'t, 'a>(list: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    list.split(|token| token.text == ",").collect()
}

/// The first token at any depth that passes `test`, with those that follow it.
pub fn find<'t, 'a>(tokens: &'t [Token<'a>], test: &dyn Fn(&Token) -> bool) -> Option<&'t [Token<'a>]> {
    (0..tokens.len()).find_map(
        |at| {
            if test(&tokens[at]) { Some(&tokens[at..]) } else { find(&tokens[at].inside, test) }
        },
    )
}

/// `project(":libs:order-events")` and `projects.libs.orderEvents` are both in `libs/order-events`.
pub fn project_folder(tokens: &[Token]) -> Option<String> {
    match tokens {
        [call, group] if call.text == "project" => {
            let path = group.inside.iter().find(|token| token.kind == Kind::String)?;
            Some(path.text.trim_matches(['\'', '"']).replace(':', "/"))
        }
        [accessor, path @ ..] if accessor.text == "projects" => Some(dashed(&reference(path)?).replace('.', "/")),
        _ => None,
    }
}
