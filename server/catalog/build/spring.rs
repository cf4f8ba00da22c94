//! Compiles the `spring.kafka.*` keys.

use crate::{
    pages::Pages,
    table::{self, Row, list, variant},
};

pub fn compile(pages: &mut Pages) -> String {
    let rows = table::read("spring");
    let keys = list(rows.iter().map(|row| key(row, pages)));
    let mut relaxed: Vec<(String, usize)> =
        (rows.iter().enumerate()).map(|(index, row)| (row.get("key").replace('-', ""), index)).collect();
    relaxed.sort();
    format!(
        "pub static SPRING_KEYS: &[SpringKey] = {keys};\n\
         pub static RELAXED_SPRING_NAMES: &[(&str, usize)] = &{relaxed:?};\n"
    )
}

fn key(row: &Row, pages: &mut Pages) -> String {
    let name = row.get("key");
    let kind = match row.get("type").split_once(' ') {
        Some((_, constants)) => format!("Enum(&{:?})", constants.split(' ').collect::<Vec<_>>()),
        None => variant(row.get("type")),
    };
    let fields = [
        format!("name: {name:?}"),
        format!("kind: SpringKind::{kind}"),
        format!("kafka: {:?}", row.optional("kafka")),
        format!("default: {:?}", row.default()),
        format!("since: {}", row.optional_version("since")),
        format!("until: {}", row.optional_version("until")),
        format!("deprecated_since: {}", row.optional_version("deprecated")),
        format!("replacement: {:?}", row.optional("replacement")),
        format!("primitive: {}", row.has("flags", "primitive")),
        format!("page: {:?}", pages.take(name, None).unwrap_or_default()),
    ];
    format!("SpringKey {{ {} }}", fields.join(", "))
}
