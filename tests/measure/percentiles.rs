//! From the text to a P99.

use crate::{METRIC, ORDERS, histogram, measure, shop, summary, timed};

const THREAD: &str = r#"name="orders-0""#;
const PROPERTY: &str = "management.metrics.distribution.percentiles-histogram.spring.kafka.listener=true";

#[test]
fn the_report_gives_the_p99_the_samples_and_the_batch_that_fits() {
    measure(&timed("orders", "1.2"))
        .exits(0)
        .prints("orders P99 1.2s a record (published quantile) Samples 1000 Consumer group orders")
        .prints("Fits 125 records, but a poll may bring 500");
    measure(&timed("orders", "0.3")).prints("Fits 500 records, and a poll brings at most 500");
    measure(&timed("orders", "151")).prints("not even one record");
}

#[test]
fn a_histogram_gives_the_bound_that_covers_99_percent() {
    let with_fast = |fast| histogram(THREAD, &[("0.1", fast), ("2.0", 1000), ("+Inf", 1000)]);
    measure(&with_fast(990)).prints("P99 100ms a record (upper bound of its histogram bucket)");
    measure(&with_fast(989)).prints("P99 2s a record");
}

#[test]
fn a_time_is_rounded_up() {
    measure(&timed("orders", "0.223696213")).prints("P99 224ms");
    measure(&timed("orders", "1.92E-5")).prints("P99 0.02ms");
}

#[test]
fn threads_outcomes_and_instances_are_merged() {
    let fast = histogram(THREAD, &[("0.1", 495), ("2.0", 495), ("+Inf", 495)]);
    let failed = histogram(r#"name="orders-1",result="failure""#, &[("0.5", 0), ("5.0", 10), ("+Inf", 10)]);
    measure(&[&*fast, &failed].concat()).prints("P99 5s").prints("Samples 505");
    // A second instance has the very same labels.
    measure(&[&*fast, &failed, &fast].concat()).prints("P99 100ms").prints("Samples 1000");
}

#[test]
fn quantiles_cannot_be_merged_so_the_highest_stands() {
    let export = timed("orders", "0.2") + &timed("orders", "0.7") + &timed("orders", "0.4");
    measure(&export).prints("P99 700ms a record (highest of 3 published quantiles) Samples 3000");
}

#[test]
fn a_mean_gives_no_p99() {
    let mean = format!("{METRIC}_count{{{THREAD}}} 1000\n{METRIC}_sum{{{THREAD}}} 1200\n{METRIC}_max{{{THREAD}}} 3\n");
    measure(&mean).exits(2).prints(PROPERTY).never_shows("Fits");
    // The instance without percentiles could be the slow one.
    measure(&format!("{}# TYPE {METRIC} summary\n{mean}", timed("orders", "0.1"))).exits(2).prints(PROPERTY);
}

#[test]
fn weak_evidence_is_named() {
    measure(&summary(THREAD, "1.2", 99)).exits(0).prints("Samples 99 (few");
    measure(&summary(THREAD, "1.2", 100)).exits(0).never_shows("few");
    measure(&summary(THREAD, "0.0", 0)).exits(2).prints("handled nothing yet");
    for idle in ["0.0", "NaN"] {
        measure(&timed("orders", idle)).exits(2).prints("were idle");
    }
    measure(&histogram(THREAD, &[("30.0", 980), ("+Inf", 1000)]))
        .exits(2)
        .prints("over 30s: it falls in the +Inf bucket")
        .prints("maximum-expected-value.spring.kafka.listener");
}

#[test]
fn an_observed_listener_whose_timer_is_missing_is_not_passed_over() {
    let export = "spring_kafka_listener_active_seconds_max{spring_kafka_listener_id=\"orders-0\"} 0.0\n";
    measure(export).exits(2).prints("observation-enabled=false");
}

#[test]
fn another_timer_is_named_in_either_spelling_and_unit() {
    let project = shop("", &[ORDERS]);
    let export = "order_handle_seconds{quantile=\"0.99\"} 1.2\norder_handle_seconds_count 200\n\
                  lookup_ms{quantile=\"0.99\"} 40\nlookup_ms_count 200\n";
    for name in ["order.handle", "order_handle_seconds", "order_handle_seconds_bucket"] {
        project.run_with_input(&format!("measure --metric {name}"), export).exits(0).prints("P99 1.2s a record");
    }
    project.run_with_input("measure --metric lookup_ms", export).exits(0).prints("P99 40ms");
    project.run_with_input("measure --metric absent", export).exits(2).complains("no timer absent_seconds");
    project.run_with_input("measure", export).exits(2).complains("--metric");
}

#[test]
fn the_way_that_an_export_was_saved_makes_no_difference() {
    let project = shop("", &[ORDERS]);
    let export = histogram(THREAD, &[("0.1", 900), ("2.0", 1000), ("+Inf", 1000)]);
    let clean = project.run_with_input("measure -", &export).exits(0).stdout;
    let utf16 = format!("\u{feff}{export}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        format!("\u{feff}{}", export.replace('\n', "\r\n")),
        export.replace('\n', "\r"),
        export.replace('}', ",}"),
        export.replace('\n', " 1700000000000\n"),
        export.replace('\n', " # {trace_id=\"ab12\"} 0.067 1700000000.123\n") + "# EOF\n",
        format!("HTTP/1.1 200\nContent-Type: text/plain\n\n# 指标\n{export}"),
    ];
    for bytes in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        project.write("scrape.txt", bytes);
        assert_eq!(project.run("measure scrape.txt").exits(0).stdout, clean);
    }
}

#[test]
fn input_that_cannot_be_trusted_is_refused_with_its_cause() {
    let whole = histogram(THREAD, &[("0.1", 900), ("2.0", 1000), ("+Inf", 1000)]);
    let first_line = whole.split_inclusive('\n').next().unwrap();
    for (export, cause) in [
        ("", "is empty"),
        ("{\"status\":404}", "/actuator/prometheus"),
        (first_line, "cut short"),
        (&whole[..first_line.len() + 45], "line 2"),
        (&timed("orders", "1,2"), "line 2"),
        (&timed("orders", "-1"), "line 2"),
    ] {
        measure(export).exits(2).complains(cause).never_shows("Fits");
    }
    shop("", &[]).run("measure absent.txt").exits(2).complains("absent.txt");
}

#[test]
fn a_label_cannot_act_on_the_terminal() {
    measure(&timed("\u{1b}[2Jorders\\nP99", "1")).exits(0).never_shows("\u{1b}").prints("\\u{1b}[2Jorders\\nP99");
}
