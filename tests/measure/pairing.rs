//! Whose time it is, and for how many records.

use crate::support::{Project, SETTINGS_FILE, UNDECLARED};
use crate::{INVOICES, ORDERS, shop, summary, timed};

const GENERATED: &str = "org.springframework.kafka.KafkaListenerEndpointContainer#0";
const ANONYMOUS: [&str; 2] = [
    r#"@KafkaListener(groupId = "first") void a(String value) {}"#,
    r#"@KafkaListener(groupId = "second", properties = "max.poll.records:10") void b(String value) {}"#,
];

#[test]
fn a_batch_listeners_time_is_for_a_batch() {
    let project = shop("spring.kafka.consumer.max-poll-records=100\n", &[ORDERS, INVOICES]);
    let export = timed("orders", "2") + &timed("invoices", "2");
    project
        .run_with_input("measure", &export)
        .exits(0)
        .prints("invoices P99 2s a batch of 100")
        .prints("Fits 7500 records, and a poll brings at most 100 Assumed The batches are taken to be full")
        .prints("orders P99 2s a record")
        .prints("Fits 75 records");
    project
        .run_with_input("measure --listener invoices --batch-size 10", &export)
        .prints("Fits 750 records")
        .never_shows("Assumed")
        .never_shows("orders");
    project.run_with_input("measure --listener absent", &export).exits(2).complains("it has invoices, orders");
}

#[test]
fn the_listener_type_makes_a_batch_too() {
    let project = shop("spring.kafka.listener.type=batch\n", &[]);
    project.run_with_input("measure", &timed("any", "60")).exits(0).prints("60s a batch of 500");
}

#[test]
fn another_timer_of_a_batch_listener_needs_a_size() {
    let project = shop("", &[INVOICES]);
    let export = "work_seconds{quantile=\"0.99\"} 1\nwork_seconds_count 200\n";
    project.run_with_input("measure --metric work --write", export).exits(2).complains("--batch-size");
    project.run_with_input("measure --metric work --batch-size 1", export).exits(0).prints("Fits 150 records");
}

#[test]
fn a_listener_that_could_be_either_consumer_needs_a_flag() {
    let project = shop("", &ANONYMOUS);
    let export = timed(GENERATED, "1.2");
    project.run_with_input("measure", &export).exits(0).prints("P99 1.2s").prints("--consumer").never_shows("Fits");
    project.run_with_input("measure --write", &export).exits(2).complains("Shop.a in group first");
    assert!(!project.path(SETTINGS_FILE).exists());
    project.run_with_input("measure --consumer second", &export).exits(0).prints("at most 10");
    project.run_with_input("measure --consumer third", &export).exits(2).complains("group second");
}

#[test]
fn an_observation_names_its_group() {
    let labels = format!(r#"messaging_kafka_consumer_group="second",spring_kafka_listener_id="{GENERATED}-0""#);
    shop("", &ANONYMOUS).run_with_input("measure", &summary(&labels, "1.2", 500)).exits(0).prints("at most 10");
}

#[test]
fn an_application_label_picks_the_module() {
    let module = |name: &str| format!("spring.application.name={name}\nspring.kafka.consumer.group-id={name}s\n");
    let project =
        Project::new(&[("a/application.properties", &module("cart")), ("b/application.properties", &module("till"))]);
    let export = summary(r#"application="till",name="orders-0""#, "1.2", 500);
    project.run_with_input("measure", &export).exits(0).prints("Consumer group tills");
}

#[test]
fn another_applications_listener_is_not_taken_for_ours() {
    shop("", &[ORDERS])
        .run_with_input("measure --write", &timed("mail", "9"))
        .exits(2)
        .complains("matches no consumer");
}

#[test]
fn outside_a_project_the_p99_is_still_given() {
    let project = Project::new(&[("elsewhere/consumer.properties", UNDECLARED), ("empty/notes.txt", "")]);
    let export = timed("orders", "1.2");
    project.run_with_input("measure --project empty", &export).exits(0).prints("P99 1.2s").prints("--project");
    project.run_with_input("measure --project elsewhere", &export).exits(0).prints("Fits 125 records");
}
