//! `.kafka-config-lsp.yml`, and how it ranks against comments and flags.

use crate::support::*;

fn with_settings(settings: &str) -> Project {
    Project::new(&[(SETTINGS_FILE, settings), ("a/consumer.properties", UNDECLARED)])
}

#[test]
fn a_comment_beats_the_file_and_a_flag_beats_both() {
    let project = with_settings("p99: 2s\n");
    project.check("").exits(1).prints("1000 s");
    project.write("a/consumer.properties", SLOW);
    project.check("").exits(1).prints("600 s");
    project.check("--p99 3s").exits(1).prints("1500 s");
}

#[test]
fn the_nearest_file_alone_holds() {
    let project = with_settings("p99: 2s\n");
    project.write("a/.kafka-config-lsp.yml", "# Nothing is declared here.\n");
    assert_eq!(project.check("").each("rule"), NONE);
}

#[test]
fn a_file_above_the_repository_does_not_hold() {
    let project = with_settings("p99: 2s\n");
    project.write("a/.git/HEAD", "");
    assert_eq!(project.check("a").each("rule"), NONE);
}

#[test]
fn overrides_go_by_path_and_group_and_the_last_wins() {
    let project = with_settings(
        "overrides:\n  - paths: [a/, b/*.properties]\n    p99: 2s\n  - group: audit\n    p99: 1ms\n  - {paths: c, group: billing, p99: 3s}\n",
    );
    let audit = UNDECLARED.replace("billing", "audit");
    for (name, text) in
        [("b/audit", &*audit), ("b/billing", UNDECLARED), ("c/billing", UNDECLARED), ("d/billing", UNDECLARED)]
    {
        project.write(&format!("{name}.properties"), text);
    }
    assert_eq!(
        project.check("").each("path"),
        ["a/consumer.properties", "b/billing.properties", "c/billing.properties"]
    );
}

#[test]
fn rules_can_be_lowered_raised_and_turned_off() {
    let severities = |settings| with_settings(settings).check("").each("severity");
    assert_eq!(severities("p99: 2s\nrules:\n  poll-budget-exceeded: info\n"), ["info"]);
    assert_eq!(severities("p99: 400ms\nrules:\n  poll-budget-tight: error\n"), ["error"]);
    assert_eq!(severities("p99: 2s\nrules:\n  poll-budget-exceeded: off\n"), NONE);
    assert_eq!(severities("p99: 2s\nignore: [timeouts-conflated, poll-budget-exceeded]\n"), NONE);
}

#[test]
fn an_excluded_file_is_passed_over_even_when_named() {
    let project = with_settings("p99: 2s\nexclude: [a]\n");
    project.write("a/.kafka-config-lsp.yml", "[");
    project.check("").exits(0).never_shows("consumer.properties");
    project.check("a/consumer.properties").exits(0).complains("excluded");
}

#[test]
fn the_file_can_pick_the_profiles() {
    let project = Project::new(&[
        (SETTINGS_FILE, "profiles: [calm]\n"),
        ("application.yml", SLOW_YAML),
        ("application-calm.yml", "spring.kafka.consumer.max-poll-records: 10\n"),
    ]);
    project.check("").exits(0);
    project.check("--profile other").exits(1);
}

#[test]
fn a_mistake_stops_the_run_and_names_its_line() {
    for (settings, complaint) in [
        ("\np99: 1200\n", ":2: p99 needs a unit"),
        ("p99:\n", ":1: `p99` needs a value"),
        ("safety_factor: 3\n", ":1: unknown key `safety_factor`; did you mean `safety-factor`?"),
        ("rules:\n  poll-budget-tite: off\n", ":2: unknown rule `poll-budget-tite`; did you mean `poll-budget-tight`?"),
        ("rules:\n  poll-budget-tight: loud\n", ":2: `poll-budget-tight` must be off, info, warning or error"),
        ("overrides:\n  - p99: 1s\n", ":2: an override needs `paths` or `group`"),
        ("exclude: ['a[']\n", ":1: error parsing glob"),
        ("- p99\n", ":1: the file must hold settings"),
        ("p99: 1s\np99: 2s\n", ":2: "),
        ("# 中文\np99: 1s\n  ceiling: off\n", ":3: "),
    ] {
        let outcome = with_settings(settings).run("check").exits(2).complains(&format!("{SETTINGS_FILE}{complaint}"));
        assert_eq!(outcome.stdout, "");
    }
}
