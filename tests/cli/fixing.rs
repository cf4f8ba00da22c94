//! `--fix` and `--diff`.

use crate::support::*;

#[test]
fn a_fix_that_changes_behaviour_needs_its_flag() {
    let project = Project::new(&[("consumer.properties", SLOW)]);
    project.run("check --fix").exits(1).prints("Applied no fixes").prints("--unsafe-fixes");
    assert_eq!(project.read("consumer.properties"), SLOW);
    project.run("check --fix --unsafe-fixes").exits(0).prints("Applied 1 fix to 1 file. No findings");
    assert_eq!(project.read("consumer.properties"), mended(SLOW));
}

#[test]
fn one_fix_may_uncover_the_next() {
    let text = "# kafka-config: p99=1.2s\nspring.kafka.consumer:\n  max-poll-records: 500\n  properties:\n    max.poll.interval.ms: 1m\n";
    let project = Project::new(&[("application.yml", text)]);
    project.run("check --fix --unsafe-fixes").exits(0).prints("Applied 2 fixes");
    assert_eq!(project.read("application.yml"), text.replace("500", "25").replace("1m", "60000"));
}

#[test]
fn the_batch_is_sized_after_the_other_fixes() {
    let text = "# kafka-config: p99=1.2s ceiling=off\nspring.kafka.consumer:\n  max-poll-records: 500\n  properties:\n    max-poll-interval-ms: 600000\n";
    let project = Project::new(&[("application.yml", text)]);
    project.run("check --fix --unsafe-fixes").exits(0).prints("Applied 2 fixes");
    assert!(project.read("application.yml").contains("max-poll-records: 250\n"));
}

#[test]
fn the_report_is_of_what_remains() {
    let project = Project::new(&[("a.properties", SLOW), ("b.properties", "group.id=b\nmax.poll.records=many\n")]);
    assert_eq!(project.check("--fix --unsafe-fixes").exits(1).each("path"), ["b.properties"]);
}

#[test]
fn a_diff_writes_nothing() {
    let project = Project::new(&[("consumer.properties", SLOW)]);
    let outcome = project.run("check --diff --unsafe-fixes").exits(1).complains("Would apply 1 fix to 1 file.");
    let headers = "--- a/consumer.properties\n+++ b/consumer.properties\n";
    assert_eq!(outcome.stdout, format!("{headers}@@ -3 +3 @@\n-max.poll.records=500\n+max.poll.records=125\n"));
    assert_eq!(project.read("consumer.properties"), SLOW);
}

#[test]
fn standard_input_gets_a_diff() {
    let arguments = "check - --stdin-filename a.properties --diff --unsafe-fixes";
    Project::new(&[]).run_with_input(arguments, SLOW.trim_end()).prints("+max.poll.records=125 \\ No newline");
}

#[test]
fn only_the_files_asked_about_are_changed() {
    let project = Project::new(&[("application.yml", SLOW_YAML), ("application-prod.yml", "server.port: 80\n")]);
    project.run("check --fix --unsafe-fixes application-prod.yml").prints("Applied no fixes");
    assert_eq!(project.read("application.yml"), SLOW_YAML);
}

#[test]
fn a_file_that_two_modules_import_is_fixed_once() {
    let import = "spring.config.import: file:../shared/kafka.yml\n";
    let project =
        Project::new(&[("a/application.yml", import), ("b/application.yml", import), ("shared/kafka.yml", SLOW_YAML)]);
    assert_eq!(project.check("").each("path"), ["shared/kafka.yml"]);
    project.run("check --fix --unsafe-fixes").exits(0).prints("Applied 1 fix to 1 file");
    assert_eq!(project.read("shared/kafka.yml"), mended(SLOW_YAML));
}
