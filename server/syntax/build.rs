//! Compiles the generated .properties parser.

fn main() {
    let generated = "../../grammars/properties/src";
    println!("cargo::rerun-if-changed={generated}");
    cc::Build::new()
        .std("c11")
        .include(generated)
        .file(format!("{generated}/parser.c"))
        .compile("tree-sitter-properties");
}
