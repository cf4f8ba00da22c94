//! Compiles the keys of a client library.

use crate::{
    pages::Pages,
    table::{self, Row, list, variant, version},
};

/// The whole text of a librdkafka page that has nothing to add.
const SAME_AS_JAVA: &str = "As in Java.";

pub fn compile(library: &str, pages: &mut Pages, mut java: Option<&mut Pages>) -> String {
    let rows = table::read(library);
    let suggestions = table::read("suggestions");
    let keys = rows.chunk_by(|a, b| a.get("key") == b.get("key")).map(|rows| {
        let name = rows[0].get("key");
        let alias_of = rows[0].optional("alias of");
        let suggested: Vec<&str> = (suggestions.iter())
            .filter(|row| row.has("libraries", library) && row.has("keys", name))
            .flat_map(|row| row.get("values").split(' '))
            .collect();
        let mut page = |role: Option<&str>| {
            let page = pages.take(alias_of.unwrap_or(name), role)?;
            match &mut java {
                Some(java) if page == SAME_AS_JAVA => java.take(name, role),
                _ => Some(page),
            }
        };
        let roles: Vec<&str> = ["consumer", "producer", "admin", "streams"]
            .into_iter()
            .filter(|role| rows.iter().any(|row| row.has("roles", role)))
            .collect();
        let role_pages: Vec<String> = (roles.iter())
            .filter_map(|role| Some(format!("(Role::{}, {:?})", variant(role), page(Some(role))?)))
            .collect();
        let general_page = page(None).unwrap_or_default();
        let definitions = rows.iter().flat_map(|row| {
            let roles = row.get("roles").split(' ');
            roles.map(|role| definition(library, row, role, &suggested))
        });
        format!(
            "Key {{ name: {name:?}, definitions: {}, alias_of: {alias_of:?}, library: Library::{}, \
             per_topic: {}, general_page: {general_page:?}, role_pages: {} }}",
            list(definitions),
            variant(library),
            rows[0].has("flags", "topic"),
            list(role_pages),
        )
    });
    let keys = list(keys);
    format!("pub static {}_KEYS: &[Key] = {keys};\n", library.to_uppercase())
}

fn definition(library: &str, row: &Row, role: &str, suggested: &[&str]) -> String {
    let fields = [
        format!("role: Role::{}", variant(role)),
        format!("since: {}", version(row.get("since"))),
        format!("until: {}", row.optional_version("until")),
        format!("kind: Kind::{}", variant(row.get("type"))),
        format!("default: {:?}", row.default()),
        format!("required: {}", row.get("default") == "(required)"),
        format!("deprecated: {}", row.has("flags", "deprecated")),
        format!("internal: {}", row.has("flags", "internal")),
        format!("library: Library::{}", variant(library)),
        format!("rule: &Rule::{}", rule(row.get("valid"))),
        format!("suggested: &{suggested:?}"),
    ];
    format!("Definition {{ {} }}", fields.join(", "))
}

fn rule(valid: &str) -> String {
    let words: Vec<&str> = valid.split_whitespace().collect();
    match words[..] {
        [] => "Any".into(),
        ["range", bounds] => range(bounds, "None".into()),
        ["range", bounds, "or", other] => {
            let (spelling, value) = other.split_once('=').unwrap_or((other, other));
            range(bounds, format!("Some(({spelling:?}, {value}))"))
        }
        [name @ ("distinct-items" | "max-items"), count] => format!("{}({count})", variant(name)),
        [name] => variant(name),
        [name, ref choices @ ..] => format!("{}(&{choices:?})", variant(name)),
    }
}

fn range(bounds: &str, also: String) -> String {
    let (min, max) = bounds.split_once("..").expect("a range has two dots");
    let [min, max] = [min, max].map(|bound| bound.parse::<f64>().ok());
    format!("Range(Range {{ min: {min:?}, max: {max:?}, also: {also} }})")
}
