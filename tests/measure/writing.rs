//! `--write`.

use crate::support::{EXCEEDED, Outcome, Project, SETTINGS_FILE, UNDECLARED};
use crate::{INVOICES, ORDERS, SPRING, histogram, shop, timed};

const FILE: &str = "consumer.properties";

fn write(project: &Project, flags: &str, p99: &str) -> Outcome {
    project.run_with_input(&format!("measure --write {flags}"), &timed("orders", p99))
}

/// Two consumers, of which only `orders` is measured.
fn with_settings(settings: &str) -> Project {
    let project = shop("", &[ORDERS, INVOICES]);
    project.write(SETTINGS_FILE, settings);
    project
}

#[test]
fn the_first_p99_makes_a_settings_file_that_check_obeys() {
    let project = Project::new(&[(FILE, UNDECLARED)]);
    write(&project, "", "1.2").exits(0).prints("Wrote p99=1.2s to .kafka-config-lsp.yml");
    assert_eq!(project.read(SETTINGS_FILE), "p99: 1.2s\n");
    assert_eq!(project.read(FILE), UNDECLARED);
    assert_eq!(project.check("").each("rule"), [EXCEEDED]);
}

#[test]
fn a_comment_wins_and_only_its_value_changes() {
    let text = "\u{feff}# 订单\r\n  #  kafka-config: overhead=1s p99=40ms -- from March\r\n\
                group.id = billing\r\nmax.poll.records:500";
    let project = Project::new(&[(FILE, text), (SETTINGS_FILE, "p99: 9s\n")]);
    write(&project, "", "1.2").exits(0).prints("Wrote p99=1.2s (was 40ms) to consumer.properties:2");
    assert_eq!(project.read(FILE), text.replace("40ms", "1.2s"));
    assert_eq!(project.read(SETTINGS_FILE), "p99: 9s\n");
}

#[test]
fn a_setting_keeps_its_quotes_and_its_neighbours() {
    let settings = "# Ours\r\nsafety-factor: 3\r\np99:   '40ms'  # measured\r\n";
    let project = Project::new(&[(FILE, UNDECLARED), (SETTINGS_FILE, settings)]);
    write(&project, "", "1.2").exits(0);
    assert_eq!(project.read(SETTINGS_FILE), settings.replace("40ms", "1.2s"));
}

#[test]
fn a_declaration_is_lowered_only_when_asked() {
    let text = format!("# kafka-config: p99=1000s/500\n{UNDECLARED}");
    let project = Project::new(&[(FILE, &text)]);
    write(&project, "", "1.2").exits(0).prints("Kept p99=1000s/500").prints("--allow-lower");
    assert_eq!(project.read(FILE), text);
    write(&project, "--allow-lower", "1.2").exits(0);
    assert_eq!(project.read(FILE), text.replace("1000s/500", "1.2s"));
}

#[test]
fn each_consumer_gets_an_override_which_later_runs_update() {
    let project = shop("", &[ORDERS, INVOICES]);
    project.run_with_input("measure --write", &(timed("orders", "1.2") + &timed("invoices", "60"))).exits(0);
    let first = project.read(SETTINGS_FILE);
    let item = |group, p99| format!("  - paths: [\"./{SPRING}\"]\n    group: \"{group}\"\n    p99: {p99}\n");
    assert_eq!(first, format!("overrides:\n{}{}", item("orders", "1.2s"), item("invoices", "60s/500")));
    write(&project, "", "3").exits(0);
    assert_eq!(project.read(SETTINGS_FILE), first.replace("1.2s", "3s"));
}

#[test]
fn an_override_is_added_in_the_files_own_style() {
    for settings in [
        "p99: 10ms",
        "\u{feff}# 设置\r\np99: 10ms\r\n",
        "overrides:\n- group: other  # theirs\n  p99: 1ms\n\n# Rules\nrules: {}\n",
        "overrides:\n    -   group: other\n        p99: 1ms",
        "overrides: [{group: other, p99: 1ms}]\n",
        "overrides: []\n",
        "overrides: # none yet\nceiling: off\n",
        "---\n  p99: 10ms\n",
    ] {
        let project = with_settings(settings);
        write(&project, "", "1.2").exits(0);
        let after = project.read(SETTINGS_FILE);
        let kept = settings.chars().zip(after.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
        assert!(after.ends_with(&settings[kept..]), "{after}");
        assert_eq!(after.matches("\r\n").count() == after.matches('\n').count(), settings.contains('\r'), "{after}");
        assert_eq!(project.check("").each("rule"), [EXCEEDED], "{after}");
    }
}

#[test]
fn a_layout_that_cannot_be_added_to_is_left_alone() {
    let project = with_settings("{p99: 10ms}\n");
    write(&project, "", "1.2").exits(2).complains("nothing was written").complains("p99=1.2s");
    assert_eq!(project.read(SETTINGS_FILE), "{p99: 10ms}\n");
}

#[test]
fn a_shared_comment_takes_the_slowest_and_is_not_lowered_for_the_unmeasured() {
    let project = shop("# kafka-config: p99=100ms\n", &[ORDERS, INVOICES]);
    project.run_with_input("measure --write", &(timed("orders", "0.2") + &timed("invoices", "150"))).exits(0);
    assert!(project.read(SPRING).contains("p99=150s/500\n"));
    write(&project, "--allow-lower", "0.2").exits(0).prints("a consumer that was not measured");
    assert!(project.read(SPRING).contains("p99=150s/500\n"));
}

#[test]
fn listeners_in_one_group_share_one_override() {
    let in_shop = |listener: &str| listener.replace("(id", "(groupId = \"shop\", id");
    let project = shop("", &[&in_shop(ORDERS), &in_shop(INVOICES)]);
    for orders in ["0.2", "0.4"] {
        project.run_with_input("measure --write", &(timed("orders", orders) + &timed("invoices", "60"))).exits(0);
    }
    let settings = project.read(SETTINGS_FILE);
    assert!(settings.ends_with("p99: 400ms\n") && settings.matches("p99").count() == 1, "{settings}");
}

#[test]
fn a_channel_that_no_override_can_single_out_needs_a_comment() {
    let text = "mp.messaging.incoming.a.connector=smallrye-kafka\nmp.messaging.incoming.b.connector=smallrye-kafka\n";
    let project = Project::new(&[(SPRING, text)]);
    write(&project, "--consumer b", "1.2")
        .exits(2)
        .prints("max.poll.records plays no part")
        .complains("would also reach a")
        .complains("application.properties:2");
    assert!(!project.path(SETTINGS_FILE).exists());
}

#[test]
fn a_declaration_that_depends_on_the_profile_needs_one() {
    let text = "# kafka-config: p99=10ms\nspring.kafka.consumer.group-id=shop\n#---\n\
                spring.config.activate.on-profile=prod\n# kafka-config: p99=20ms\n\
                spring.kafka.consumer.max-poll-records=9\n";
    let project = Project::new(&[(SPRING, text)]);
    write(&project, "", "1.2").exits(2).complains("--profile");
    write(&project, "--profile prod", "1.2").exits(0);
    assert_eq!(project.read(SPRING), text.replace("20ms", "1.2s"));
}

#[test]
fn nothing_is_written_while_a_listener_may_be_slower_than_can_be_told() {
    let project = shop("", &[ORDERS, INVOICES]);
    let export = timed("orders", "1.2") + &histogram(r#"name="invoices-0""#, &[("30.0", 1), ("+Inf", 9)]);
    project.run_with_input("measure --write", &export).exits(2).complains("`invoices` has no P99");
    assert!(!project.path(SETTINGS_FILE).exists());
    project.run_with_input("measure --write --listener orders", &export).exits(0).prints("Wrote p99=1.2s");
}

#[test]
fn a_file_whose_bytes_could_not_be_kept_is_left_alone() {
    let project = Project::new(&[]);
    let bytes = [b"# caf\xe9\n# kafka-config: p99=1ms\n", UNDECLARED.as_bytes()].concat();
    project.write(FILE, &bytes);
    write(&project, "", "1.2").exits(2).complains("not valid UTF-8");
    assert_eq!(std::fs::read(project.path(FILE)).unwrap(), bytes);
}
