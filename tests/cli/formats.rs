//! The reports for programs: JSON, SARIF and GitHub's workflow commands.

use serde_json::json;

use crate::support::*;

#[test]
fn json_counts_lines_and_characters_from_one() {
    let text = "# kafka-config: p99=1.2s\nspring.kafka.consumer: {group-id: 账😀, max-poll-records: 500}\n";
    let report = Project::new(&[("application.yml", text)]).check("").exits(1).json();
    let finding = &report["findings"][0];
    let expected = json!({"path": "application.yml", "line": 2, "column": 57, "end_line": 2, "end_column": 60,
        "rule": EXCEEDED, "severity": "error"});
    expected.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&finding[name], value, "{name}"));
    assert_eq!(finding["fixes"][0]["safe"], false);
    assert!(finding["related"].as_array().unwrap().iter().any(|related| related["line"] == 1));
    assert_eq!(report["summary"], json!({"files": 1, "consumers": 1, "without_p99": 0}));
}

#[test]
fn sarif_has_the_rule_s_help_and_the_fix() {
    let report = Project::new(&[("a b/消.properties", SLOW)]).run("check --format sarif").exits(1).json();
    assert_eq!(report["version"], "2.1.0");
    let (run, result) = (&report["runs"][0], &report["runs"][0]["results"][0]);
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!(
        (&result["ruleId"], &rule["id"], &result["level"]),
        (&json!(EXCEEDED), &json!(EXCEEDED), &json!("error"))
    );
    assert!(rule["help"]["markdown"].as_str().unwrap().contains("max.poll.interval.ms"));

    let file = json!({"uri": "a%20b/%E6%B6%88.properties"});
    let region = json!({"startLine": 3, "startColumn": 18, "endLine": 3, "endColumn": 21});
    assert_eq!(result["locations"], json!([{"physicalLocation": {"artifactLocation": file, "region": region}}]));
    let replacement = json!({"deletedRegion": region, "insertedContent": {"text": "125"}});
    assert_eq!(
        result["fixes"][0]["artifactChanges"],
        json!([{"artifactLocation": file, "replacements": [replacement]}])
    );
}

#[test]
fn sarif_tells_of_a_file_that_was_not_checked() {
    let report = Project::new(&[("a.config", "\0\0")]).run("check --format sarif a.config").exits(2).json();
    let invocation = &report["runs"][0]["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], false);
    assert_eq!(invocation["toolExecutionNotifications"][0]["level"], "error");
}

#[test]
fn a_github_annotation_is_one_escaped_line() {
    let outcome = Project::new(&[("a,b%.properties", SLOW)]).run("check --format github").exits(1);
    let line = outcome.stdout.lines().next().unwrap();
    let start = "::error file=a%2Cb%25.properties,line=3,endLine=3,col=18,endColumn=21,title=poll-budget-exceeded::";
    assert!(line.starts_with(start) && line.contains("600 s") && line.contains("%0A"), "{line}");
}

#[test]
fn a_user_s_text_never_acts_on_the_terminal_or_the_workflow() {
    let text = "group.id=a\\u001b[2J\\n::error::b\nmax.poll.records=\u{1b}[2J\\n::error::b\u{202e}\n";
    let project = Project::new(&[("consumer.properties", text)]);
    for arguments in ["check", "check --format github", "explain"] {
        let outcome = Outcome::of(project.command(PROGRAM).args(arguments.split(' ')).env("CLICOLOR_FORCE", "1"));
        assert!(!outcome.stdout.lines().any(|line| line.trim_start().starts_with("::error::")), "{}", outcome.stdout);
        outcome.prints("max.poll.records").never_shows("\u{1b}[2J").never_shows("\u{202e}");
    }
}
