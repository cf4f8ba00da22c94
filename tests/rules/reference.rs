//! The pages of rules and keys.

use crate::project::Project;
use kafka_config_analysis::{Rule, key_page};
use kafka_config_catalog::{Library, spring_keys};
use std::{env, fs};

fn reference() -> String {
    let row =
        |rule: Rule| format!("| [`{0}`](#{0}) | {1} | {2} |\n", rule.name(), rule.severity().name(), rule.summary());
    let pages: String = Rule::all().map(|rule| format!("\n#{}", rule.page())).collect();
    format!(
        "<!-- Generated from server/analysis/src/rules by `UPDATE_GENERATED=1 cargo test --test rules`. -->\n\n# Rules\n\n\
         An error is a certain failure or a broken declared budget. A rule gives a warning instead, and says why, where \
         the finding rests on a guess or holds for only some versions. [Settings](settings.md) shows how to silence a \
         rule or change its severity. `kafka-config-lsp explain RULE` prints these pages.\n\n\
         | Rule | Severity | Fires when |\n|---|---|---|\n{}{pages}",
        Rule::all().map(row).collect::<String>()
    )
}

#[test]
fn the_rule_reference_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    if env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(path, reference()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().replace("\r\n", "\n") == reference(), "run with UPDATE_GENERATED=1");
}

#[test]
fn the_example_on_each_page_fires_its_rule() {
    for rule in Rule::all() {
        let page = rule.page();
        let (language, example) = page.split("```").nth(1).unwrap().split_once('\n').unwrap();
        let name = match language {
            "yaml" => "application.yml",
            _ if example.contains("spring.") => "application.properties",
            _ => "kafka.properties",
        };
        let binder = if example.contains("cloud.stream") { "spring.cloud.stream.default-binder: kafka\n" } else { "" };
        let findings = Project::new([(name, format!("{example}{binder}"))]).findings();
        assert!(findings.iter().any(|finding| finding.rule == rule), "{rule:?} gives {findings:#?}");
    }
}

#[test]
fn every_key_has_a_page_with_a_link() {
    let native = Library::Java.keys().iter().chain(Library::Librdkafka.keys()).map(|key| key.name);
    for name in native.chain(spring_keys().iter().map(|key| key.name)) {
        assert!(key_page(name, None).is_some_and(|page| page.contains("](https://")), "{name}");
    }
}
