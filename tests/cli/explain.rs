//! `explain`.

use serde_json::json;

use crate::support::*;

fn two_profiles() -> Project {
    Project::new(&[
        ("application.yml", &mended(SLOW_YAML)),
        ("application-prod.yml", "\nspring.kafka.consumer.max-poll-records: 500\n"),
    ])
}

#[test]
fn each_profile_has_its_settings_their_origins_and_a_bar() {
    two_profiles()
        .run("explain .")
        .exits(0)
        .prints("max.poll.records 125 application.yml:5")
        .prints("profile prod")
        .prints("max.poll.records 500 application-prod.yml:2 overrides 125 at application.yml:5")
        .prints("The P99 of 1.2s is declared at application.yml:1.")
        .prints("▒ 600 s, 300 s over")
        .prints("ceiling ━");
}

#[test]
fn the_json_form_has_the_same_facts() {
    let report = two_profiles().run("explain --format json --profile prod").exits(0).json();
    let client = report["clients"].as_array().unwrap().iter().find(|client| client["role"] == "consumer").unwrap();
    let records = &client["settings"]["max.poll.records"];
    assert_eq!(
        (&records["value"], &records["path"], &records["line"]),
        (&json!("500"), &json!("application-prod.yml"), &json!(2))
    );
    assert_eq!(records["overrides"], json!([{"value": "125", "path": "application.yml", "line": 5}]));
    assert_eq!(client["settings"]["max.poll.interval.ms"]["value"], "300000");
    assert_eq!((&client["budget"]["cost_ms"], &client["budget"]["largest_batch"]), (&json!(600_000), &json!(125)));
}

#[test]
fn without_a_p99_it_gives_the_time_that_a_record_may_take() {
    let project = Project::new(&[("consumer.properties", UNDECLARED), ("other.yml", "a: 1\n")]);
    project.run("explain consumer.properties").exits(0).prints("600 ms each").prints("No P99 is declared");
    project.run("explain consumer.properties --p99 2s").prints("from --p99").prints("1000 s");
    project.run("explain other.yml").exits(0).prints("No Kafka client in 1 file.");
}

#[test]
fn keys_and_rules_have_pages() {
    let project = Project::new(&[]);
    project.run("explain max.poll.interval.ms").exits(0).prints("300000").never_shows("**");
    project.run("explain spring.kafka.consumer.max-poll-records").exits(0).prints("max.poll.records");
    for rule in kafka_config_analysis::Rule::all() {
        project.run(&format!("explain {}", rule.name())).exits(0).prints(rule.name()).never_shows("```");
    }
    project.run("explain max.pol.records").exits(2).complains("did you mean max.poll.records?");
}
