//! `measure`, on exports shaped like those that tests/oracle/live takes from real applications.

mod pairing;
mod percentiles;
#[path = "../support/mod.rs"]
mod support;
mod writing;

use support::{Outcome, POM, Project};

const METRIC: &str = "spring_kafka_listener_seconds";
const SPRING: &str = "src/main/resources/application.properties";
const ORDERS: &str = r#"@KafkaListener(id = "orders") void order(String value) {}"#;
const INVOICES: &str = r#"@KafkaListener(id = "invoices") void invoices(List<String> values) {}"#;

/// `buckets` are upper bounds with the samples up to each, ending with `+Inf`.
fn histogram(labels: &str, buckets: &[(&str, u32)]) -> String {
    let line = |(bound, count): &(&str, u32)| format!("{METRIC}_bucket{{{labels},le=\"{bound}\"}} {count}\n");
    let total = buckets.last().unwrap().1;
    let lines: String = buckets.iter().map(line).collect();
    format!("{lines}{METRIC}_count{{{labels}}} {total}\n{METRIC}_sum{{{labels}}} 1.5\n")
}

fn summary(labels: &str, p99: &str, count: u32) -> String {
    format!(
        "{METRIC}{{{labels},quantile=\"0.5\"}} 0.001\n{METRIC}{{{labels},quantile=\"0.99\"}} {p99}\n\
         {METRIC}_count{{{labels}}} {count}\n"
    )
}

/// A thousand samples of a listener's first thread.
fn timed(listener: &str, p99: &str) -> String {
    summary(&format!("name=\"{listener}-0\""), p99, 1000)
}

fn shop(properties: &str, listeners: &[&str]) -> Project {
    Project::new(&[
        ("pom.xml", POM),
        (SPRING, &format!("{properties}spring.kafka.consumer.group-id=shop\n")),
        ("src/main/java/Shop.java", &format!("class Shop {{\n{}\n}}\n", listeners.join("\n"))),
    ])
}

fn measure(export: &str) -> Outcome {
    shop("", &[ORDERS]).run_with_input("measure", export)
}
