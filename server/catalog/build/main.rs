//! Compiles `data/` and `pages/` into static arrays, so that nothing is parsed at start-up.

mod keys;
mod pages;
mod spring;
mod table;

use std::{env, fs, path::Path};

use pages::Pages;
use table::{list, version};

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=pages");

    let mut java = Pages::read("java");
    let mut librdkafka = Pages::read("librdkafka");
    let mut spring = Pages::read("spring");
    let mut code = [
        keys::compile("java", &mut java, None),
        keys::compile("librdkafka", &mut librdkafka, Some(&mut java)),
        spring::compile(&mut spring),
        releases(),
        broker_keys(),
    ]
    .concat();

    let unused = [java, librdkafka, spring].map(|pages| pages.unused());
    code += &format!("#[cfg(test)]\nconst PAGES_WITHOUT_A_KEY: &[&str] = &{:?};\n", unused.concat());
    let directory = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&directory).join("data.rs"), code).expect("OUT_DIR is writable");
}

fn releases() -> String {
    let rows = table::read("releases");
    let mut code = String::new();
    for library in ["java", "librdkafka", "boot"] {
        let own = rows.iter().filter(|row| row.get("library") == library);
        code += &format!(
            "pub static {}_VERSIONS: &[Version] = {};\n",
            library.to_uppercase(),
            list(own.map(|row| version(row.get("release"))))
        );
    }
    let managed = rows.iter().filter_map(|row| {
        let kafka = version(row.optional("kafka")?);
        Some(format!("({}, {kafka})", version(row.get("release"))))
    });
    code + &format!("pub static MANAGED_KAFKA: &[(Version, Version)] = {};\n", list(managed))
}

fn broker_keys() -> String {
    let rows = table::read("broker");
    let names: Vec<&str> = rows.iter().map(|row| row.get("key")).collect();
    format!("pub static BROKER_KEYS: &[&str] = &{names:?};\n")
}
