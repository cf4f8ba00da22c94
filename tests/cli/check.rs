//! Which files `check` reads, what it says to people, and how it exits.

use std::process::Stdio;

use crate::support::*;

#[test]
fn a_finding_shows_its_sum_its_line_and_its_fix() {
    Project::new(&[("consumer.properties", SLOW)])
        .run("check")
        .exits(1)
        .prints("error[poll-budget-exceeded]: 500 records x 1.2 s = 600 s")
        .prints("--> consumer.properties:3:18 | 3 | max.poll.records=500 | ^^^")
        .prints("125")
        .prints("--fix --unsafe-fixes mends 1 finding")
        .never_shows("\u{1b}");
}

#[test]
fn colour_can_be_forced() {
    let project = Project::new(&[("consumer.properties", SLOW)]);
    Outcome::of(project.command(PROGRAM).arg("check").env("CLICOLOR_FORCE", "1")).prints("\u{1b}[");
}

#[test]
fn the_closing_line_counts_the_consumers_without_a_p99() {
    let project = Project::new(&[("a.properties", &mended(SLOW)), ("b.properties", UNDECLARED), ("c.yml", "a: 1\n")]);
    project.run("check").exits(0).prints("No findings in 3 files. Saw 2 consumers, 1 without a P99");
    project.run("check c.yml").exits(0).prints("Saw no Kafka consumer.");
}

#[test]
fn a_consumer_in_an_imported_file_counts_once() {
    let project = Project::new(&[
        ("pom.xml", "<project/>"),
        ("src/main/resources/application.yml", "spring.config.import: file:./conf/kafka.yml\n"),
        ("conf/kafka.yml", "spring.kafka.consumer.max-poll-records: 400\n"),
    ]);
    for command in ["check --p99 1s", "check --p99 1s conf"] {
        project.run(command).exits(1).prints("--> conf/kafka.yml:1").prints("Saw 1 consumer");
    }
}

#[test]
fn a_warning_fails_only_when_denied() {
    let project = Project::new(&[("consumer.properties", UNDECLARED)]);
    project.run("check --p99 400ms").exits(0).prints("warning[poll-budget-tight]");
    project.run("check --p99 400ms --deny-warnings").exits(1);
    project.run("check --p99 40ms --deny-warnings").exits(0);
}

#[test]
fn a_missing_path_is_named() {
    Project::new(&[]).run("check nowhere.yml").exits(2).complains("nowhere.yml");
}

#[test]
fn ignored_hidden_and_generated_files_are_skipped_unless_named() {
    let skipped =
        ["local/a.properties", ".idea/a.properties", "target/a.properties", "node_modules/a.properties", "a.txt"];
    let project = Project::new(&[(".gitignore", "local/\n"), ("pom.xml", POM), ("kept.config", SLOW)]);
    project.write("src/main/resources/build/kept.properties", SLOW);
    skipped.iter().for_each(|name| project.write(name, SLOW));
    assert_eq!(project.check("").each("path"), ["kept.config", "src/main/resources/build/kept.properties"]);
    for name in skipped {
        assert_eq!(project.check(name).each("path"), [name]);
    }
}

#[test]
fn paths_are_relative_to_the_working_directory_and_reported_once() {
    let project = Project::new(&[("a/consumer.properties", SLOW), ("b/消费 者.properties", SLOW)]);
    let mut command = project.command(PROGRAM);
    command.current_dir(project.path("a")).args(["check", "--format=json", ".", "..", "./consumer.properties"]);
    assert_eq!(Outcome::of(&mut command).each("path"), ["../b/消费 者.properties", "consumer.properties"]);
}

#[test]
fn a_named_file_is_judged_with_its_siblings_and_reported_alone() {
    let project = Project::new(&[
        ("application.yml", SLOW_YAML),
        ("application-prod.yml", "spring.kafka.consumer.max-poll-records: 900\n"),
    ]);
    let outcome = project.check("application-prod.yml");
    assert_eq!(outcome.each("path"), ["application-prod.yml"]);
    assert_eq!(outcome.each("profiles"), [r#"["prod"]"#]);
}

#[test]
fn an_import_that_never_mentions_kafka_still_counts() {
    let application = SLOW_YAML.replace("500", "${batch}") + "spring.config.import: sizes.properties\n";
    let project = Project::new(&[("application.yml", &application), ("sizes.properties", "batch=500\n")]);
    project.run("check --fix --unsafe-fixes").exits(0);
    assert_eq!(project.read("sizes.properties"), "batch=125\n");
}

#[test]
fn modules_never_mix() {
    let project = Project::new(&[
        ("a/src/main/resources/application.yml", &mended(SLOW_YAML)),
        ("b/src/main/resources/application-prod.yml", "spring.kafka.consumer.max-poll-records: 900\n"),
    ]);
    assert_eq!(project.check("").exits(0).each("rule"), NONE);
}

#[test]
fn a_listener_in_a_test_hides_no_finding() {
    Project::new(&[("pom.xml", POM), ("application.yml", SLOW_YAML), ("src/test/java/A.java", SMALL_BATCH_LISTENER)])
        .check("")
        .exits(1);
}

#[test]
fn the_listeners_of_a_module_that_it_depends_on_count() {
    let boot = "plugins { id 'org.springframework.boot' version '3.5.0' }\n";
    let project = Project::new(&[
        ("settings.gradle", "include 'app', 'orders'\n"),
        ("app/build.gradle", boot),
        ("app/src/main/resources/application.yml", SLOW_YAML),
        ("orders/build.gradle", ""),
        ("orders/src/main/java/A.java", SMALL_BATCH_LISTENER),
    ]);
    project.check("").exits(1);
    project.write("app/build.gradle", format!("{boot}dependencies {{ implementation project(':orders') }}\n"));
    project.check("").exits(0);
    project.check("app").exits(0);
}

#[test]
fn the_profile_flag_picks_a_combination() {
    let project = Project::new(&[
        ("application.yml", &mended(SLOW_YAML)),
        ("application-bulk.yml", "spring.kafka.consumer.max-poll-records: 900\n"),
        ("application-calm.yml", "spring.kafka.consumer.max-poll-records: 10\n"),
    ]);
    project.check("").exits(1);
    project.check("--profile bulk,calm").exits(0).never_shows("warning");
    project.check("--profile blk").exits(0).complains("names the profile blk");
    project.check("--profile calm --profile bulk").exits(1);
}

#[test]
fn standard_input_stands_for_the_stated_file() {
    let project = Project::new(&[("app/application.yml", &mended(SLOW_YAML))]);
    let input = "spring.kafka.consumer.max-poll-records: 900\n";
    for name in ["app/application-new.yml", "app/config/application.yml"] {
        let outcome = project.run_with_input(&format!("check --format json - --stdin-filename {name}"), input);
        assert_eq!(outcome.exits(1).each("path"), [name]);
    }
    project.run_with_input("check --stdin-filename app/application.yml", SLOW_YAML).exits(1).prints("records: 500");
}

#[test]
fn flags_that_make_no_sense_together_are_explained() {
    let project = Project::new(&[("a.properties", SLOW)]);
    project.run("check -").exits(2).complains("--stdin-filename");
    project.run("check a.properties --stdin-filename b.yml").exits(2).complains("only path");
    project.run("check - --stdin-filename a.properties --fix").exits(2).complains("--diff");
    project.run("check --unsafe-fixes").exits(2).complains("--fix");
    project.run("check --p99 1200").exits(2).complains("needs a unit");
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let project = Project::new(&[("consumer.properties", SLOW)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let outcome = Outcome::of(project.command(PROGRAM).arg("check").stdout(writer).stderr(Stdio::piped()));
    assert_eq!(outcome.exits(1).stderr, "");
}

#[test]
fn every_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Project::new(&[]).run(&format!("completions {shell}")).exits(0).prints("deny-warnings").prints("safety-factor");
    }
}
