//! Compares our readers with what the real libraries answered, as recorded by `tests/oracle/catalog/generate`.

use kafka_config_catalog::{Library, Role, SpringKind, Written, spring_keys};
use serde_json::Value;

const REFUSED: &str = "(refused)";

fn records(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// Each language prints a fraction in its own way, and C keeps only six digits.
fn same_fraction(ours: &str, real: &str) -> bool {
    let (Ok(ours), Ok(real)) = (ours.parse::<f64>(), real.parse::<f64>()) else {
        return false;
    };
    ours == real || ours.is_nan() && real.is_nan() || (ours / real - 1.0).abs() < 1e-5
}

fn agrees(ours: &str, real: &str, is_fraction: bool) -> bool {
    ours == real || real == "(accepted)" && ours != REFUSED || is_fraction && same_fraction(ours, real)
}

fn check_library(library: Library, jsonl: &str) {
    let (mut compared, mut disagreements) = (0, Vec::new());
    for record in records(jsonl) {
        let role = [Role::Consumer, Role::Producer, Role::Admin, Role::Streams]
            .into_iter()
            .find(|role| format!("{role:?}").eq_ignore_ascii_case(text(&record["role"])))
            .unwrap();
        let key = library.key(text(&record["key"])).unwrap();
        let definition = key.definition(role, text(&record["version"]).parse().unwrap()).unwrap();
        for (probe, real) in record["verdicts"].as_object().unwrap() {
            let (ours, real) = (definition.parse(probe).unwrap_or(REFUSED.into()), text(real));
            let is_respelled = definition.choices().contains(&&*ours) && ours.eq_ignore_ascii_case(real);
            let is_fraction = definition.kind == kafka_config_catalog::Kind::Double;
            if !is_respelled && !agrees(&ours, real, is_fraction) {
                disagreements.push(format!("{} = {probe:?}: {ours:?}, really {real:?}", key.name));
            }
            compared += 1;
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(compared > 1000, "only {compared} verdicts are recorded");
}

#[test]
fn java_values_are_read_as_kafka_reads_them() {
    check_library(Library::Java, include_str!("verdicts/java.jsonl"));
}

#[test]
fn librdkafka_values_are_read_as_librdkafka_reads_them() {
    check_library(Library::Librdkafka, include_str!("verdicts/librdkafka.jsonl"));
}

fn spring_kind(name: &str) -> SpringKind {
    let mut kinds = spring_keys().iter().map(|key| key.kind).chain([SpringKind::Long]);
    let found = kinds.find(|kind| match kind {
        SpringKind::Enum(constants) => name == format!("enum {}", constants.join(" ")),
        _ => format!("{kind:?}").eq_ignore_ascii_case(&name.replace('-', "")),
    });
    found.unwrap()
}

#[test]
fn spring_values_are_converted_as_the_most_lenient_boot_converts_them() {
    let (mut compared, mut disagreements) = (0, Vec::new());
    for record in records(include_str!("verdicts/spring.jsonl")) {
        let kind = spring_kind(text(&record["kind"]));
        let written = [Written::Text, Written::Boolean, Written::Integer, Written::Float]
            .into_iter()
            .find(|written| format!("{written:?}") == record["written"])
            .unwrap();
        for (probe, releases) in record["verdicts"].as_object().unwrap() {
            let mut verdicts = releases.as_array().unwrap().iter().map(text);
            let real = verdicts.find(|it| *it != REFUSED).unwrap_or(REFUSED);
            let ours = match kind.convert(probe, written) {
                Ok(None) if kind == SpringKind::Map => "{}".into(),
                Ok(value) => value.unwrap_or("(none)".into()),
                Err(_) => REFUSED.into(),
            };
            if !agrees(&ours, real, kind == SpringKind::Double) {
                disagreements.push(format!("{kind:?} from {written:?} {probe:?}: {ours:?}, really {real:?}"));
            }
            compared += 1;
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    assert!(compared > 500, "only {compared} verdicts are recorded");
}
