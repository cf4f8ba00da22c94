//! Prints what each file flattens to, one JSON line a file, for comparison with the Java libraries.
//!
//!     cargo run -p kafka-config-syntax --example entries -- FILE_OR_FOLDER...

use std::io::{self, Write};
use std::path::Path;
use std::{env, fs};

use kafka_config_syntax::{Document, Syntax, Value};
use serde_json::{Value as Json, json};

fn main() -> io::Result<()> {
    let mut output = io::stdout().lock();
    env::args_os().skip(1).try_for_each(|path| visit(Path::new(&path), true, &mut output))
}

fn visit(path: &Path, named: bool, output: &mut impl Write) -> io::Result<()> {
    if path.is_dir() {
        let children = fs::read_dir(path)?.map(|child| Ok(child?.path()));
        let mut children = children.collect::<io::Result<Vec<_>>>()?;
        children.sort();
        return children.iter().try_for_each(|child| visit(child, false, output));
    }
    let syntax = match path.extension().and_then(|extension| extension.to_str()) {
        Some("yml" | "yaml") => Syntax::Yaml,
        Some("properties" | "config") => Syntax::Properties,
        _ if named => Syntax::Properties,
        _ => return Ok(()),
    };
    let document = Document::parse(syntax, String::from_utf8_lossy(&fs::read(path)?).into_owned());
    let errors: Vec<String> = document
        .errors()
        .iter()
        .map(|error| format!("line {}: {}", document.line_of(error.span.start), error.message))
        .collect();
    let sections: Vec<Vec<Json>> = document
        .sections()
        .iter()
        .map(|section| section.entries.clone().filter_map(|index| leaf(&document, index)).collect())
        .collect();
    writeln!(output, "{}", json!({"file": path.to_string_lossy(), "errors": errors, "sections": sections}))
}

fn leaf(document: &Document, index: usize) -> Option<Json> {
    let entries = document.entries();
    let (text, kind) = match &entries[index].value {
        Value::Scalar(scalar) => (&*scalar.text, format!("{:?}", scalar.kind)),
        _ if entries.get(index + 1).is_some_and(|next| next.parent == Some(index)) => {
            return None;
        }
        collection => ("", format!("{collection:?}")),
    };
    Some(json!({"path": entries[index].path, "text": text, "kind": kind}))
}
