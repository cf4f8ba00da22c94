//! `alerts`. That its rules fire on a real application's series is shown by tests/oracle/live.

mod support;

use regex::Regex;
use serde_json::Value;
use support::{Outcome, POM, Project, UNDECLARED};

const SPRING: &str = "src/main/resources/application.properties";
const SOURCE: &str = "src/main/java/Shop.java";
const PROFILES: &str = "spring.kafka.consumer.group-id=billing\n#---\nspring.config.activate.on-profile=prod\n\
                        spring.kafka.consumer.properties.max.poll.interval.ms=600000\n";

fn alerts(properties: &str, flags: &str) -> Outcome {
    Project::new(&[("consumer.properties", properties)]).run(&format!("alerts {flags}"))
}

fn shop(properties: &str, listeners: &str) -> Project {
    Project::new(&[("pom.xml", POM), (SPRING, properties), (SOURCE, &format!("class Shop {{ {listeners} }}"))])
}

fn rules(outcome: &Outcome) -> Vec<Value> {
    let file: Value = serde_saphyr::from_str(&outcome.stdout).unwrap();
    file["groups"][0]["rules"].as_array().unwrap().clone()
}

fn expressions(outcome: &Outcome) -> Vec<String> {
    rules(outcome).iter().map(|rule| rule["expr"].as_str().unwrap().to_owned()).collect()
}

/// The threshold of each poll rule that covers this client. Prometheus anchors its patterns.
fn thresholds(outcome: &Outcome, client: &str) -> Vec<String> {
    let matcher = Regex::new(r#"client_id(=|!)~("(?:[^"\\]|\\.)*")"#).unwrap();
    let covers = |expression: &&String| {
        matcher.captures_iter(expression).all(|parts| {
            let pattern: String = serde_json::from_str(&parts[2]).unwrap();
            Regex::new(&format!("^(?:{pattern})$")).unwrap().is_match(client) == (&parts[1] == "=")
        })
    };
    let expressions = expressions(outcome);
    let polls = expressions.iter().filter(|expression| expression.contains("last_poll"));
    polls.filter(covers).map(|expression| expression.rsplit(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn a_consumer_gets_two_rules_from_kafkas_defaults() {
    let outcome = alerts(UNDECLARED, "").exits(0);
    let clients = r#"{client_id=~"consumer-billing-[0-9]+"}"#;
    let rebalances = format!("kafka_consumer_coordinator_rebalance_total{clients}");
    assert_eq!(
        expressions(&outcome),
        [
            format!("kafka_consumer_last_poll_seconds_ago{clients} > 210"),
            format!("{rebalances} - min_over_time({rebalances}[10m]) > 1"),
        ]
    );
    assert_eq!(rules(&outcome)[0]["labels"]["consumer"], "billing");
    assert_eq!(outcome.stderr, "");
}

#[test]
fn each_listener_has_its_effective_interval_and_group() {
    let project = shop(
        "name=shop\nspring.kafka.consumer.group-id=shop\nspring.kafka.consumer.max-poll-interval-ms=5\n\
         spring.kafka.consumer.properties.max.poll.interval.ms=45500\n",
        r#"@KafkaListener(topics = "a") void a(String value) {}
           @KafkaListener(groupId = "${name}.b", properties = "max.poll.interval.ms:600000") void b(String value) {}
           @KafkaListener(clientIdPrefix = "till") void c(String value) {}"#,
    );
    let outcome = project.run("alerts").exits(0);
    assert_eq!(thresholds(&outcome, "consumer-shop-1"), ["31.85"]);
    assert_eq!(thresholds(&outcome, "consumer-shop.b-12"), ["420"]);
    assert_eq!(thresholds(&outcome, "till-0"), ["31.85"]);
    assert_eq!(thresholds(&outcome, "consumer-shopxb-1"), support::NONE);
}

#[test]
fn a_static_group_does_not_claim_a_group_with_a_longer_name() {
    let project = Project::new(&[
        ("a/consumer.properties", "group.id=shop\ngroup.instance.id=${POD}\nmax.poll.interval.ms=10000\n"),
        ("b/consumer.properties", "group.id=shop-orders\nmax.poll.records=5\n"),
    ]);
    let outcome = project.run("alerts").exits(0);
    assert_eq!(thresholds(&outcome, "consumer-shop-pod-a"), ["7"]);
    assert_eq!(thresholds(&outcome, "consumer-shop-orders-1"), ["210"]);
}

#[test]
fn streams_threads_are_matched_by_the_application_id() {
    let outcome = alerts("application.id=totals\nnum.stream.threads=2\nconsumer.max.poll.interval.ms=100000\n", "");
    let client = "totals-0b6c1f0e-6f0a-4c58-9d55-3f1f6f0c2a11-StreamThread-2-consumer";
    assert_eq!(thresholds(&outcome.exits(0), client), ["70"]);
}

#[test]
fn profiles_that_disagree_give_the_shortest_interval_until_one_is_chosen() {
    let project = shop(PROFILES, "");
    let both = project.run("alerts").exits(0).complains("300 s or 600 s").complains("--profile");
    assert_eq!(thresholds(&both, "consumer-billing-1"), ["210"]);
    let chosen = project.run("alerts --profile prod").exits(0).never_shows("warning:");
    assert_eq!(thresholds(&chosen, "consumer-billing-1"), ["420"]);
}

#[test]
fn clients_with_unknown_ids_are_watched_only_under_a_label() {
    let project = Project::new(&[
        ("a/consumer.properties", UNDECLARED),
        ("b/consumer.properties", "group.id=${GROUP}\nmax.poll.interval.ms=10000\n"),
    ]);
    assert_eq!(rules(&project.run("alerts").exits(0).complains("--label")).len(), 2);
    project.run("alerts b").exits(2).complains("no rule could be written");

    let outcome = project.run("alerts --label job=shop").exits(0);
    assert!(expressions(&outcome).iter().all(|expression| expression.contains(r#"{job="shop", "#)));
    assert_eq!(thresholds(&outcome, "consumer-any-1"), ["7"]);
    assert_eq!(thresholds(&outcome, "consumer-billing-1"), ["210"]);
}

#[test]
fn an_unresolved_interval_is_not_taken_for_the_default() {
    let outcome = alerts("group.id=billing\nmax.poll.interval.ms=${INTERVAL}\n", "").exits(0);
    assert_eq!(rules(&outcome.complains("max.poll.interval.ms").never_shows("last_poll")).len(), 1);
}

#[test]
fn listeners_that_share_a_client_id_are_pointed_out() {
    let listeners = r#"@KafkaListener(groupId = "a") void a(String value) {}
                       @KafkaListener(groupId = "b") void b(String value) {}"#;
    let outcome = shop("spring.kafka.client-id=till\n", listeners).run("alerts").exits(0);
    assert_eq!(thresholds(&outcome.complains("Shop.b has the same client id as Shop.a"), "till-1"), ["210"]);
}

#[test]
fn a_group_name_stays_text_in_promql_templates_and_yaml() {
    let group = "订单: \"a|b\" {{ .x #\u{1b}[0m";
    let outcome = alerts(&format!("max.poll.records=5\ngroup.id={group}\n"), "").exits(0).never_shows("\u{1b}");
    assert_eq!(thresholds(&outcome, &format!("consumer-{group}-1")), ["210"]);
    assert!(!rules(&outcome)[0]["labels"]["consumer"].as_str().unwrap().contains("{{ .x"));
}

#[test]
fn without_a_consumer_to_watch_nothing_is_printed() {
    let librdkafka = "group.id=billing\nqueued.max.messages.kbytes=1024\nbootstrap.servers=kafka:9092\n";
    alerts(librdkafka, "").exits(2).complains("librdkafka").never_shows("groups:");
    Project::new(&[("producer.properties", "acks=all\nlinger.ms=5\n")]).run("alerts").exits(2).complains("no consumer");
    alerts("group.id=billing\nshare.acknowledgement.mode=explicit\n", "").exits(2).complains("share consumer");
    alerts(UNDECLARED, "--label 1st=a").exits(2).complains("digit");
    Project::new(&[("pom.xml", POM), ("src/test/resources/consumer.properties", UNDECLARED)]).run("alerts").exits(2);
}
