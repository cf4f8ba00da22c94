//! Runs the cases in `tests/fixtures`, whose README gives the format.

mod case;
mod editor;
mod fixes;
mod project;
mod reference;

use case::Case;
use kafka_config_analysis::{Finding, Rule};
use project::Project;

fn is_match(finding: &Finding, expected: &str) -> bool {
    let mut words = expected.splitn(3, ' ');
    words.next() == Some(finding.severity.name())
        && words.next() == Some(finding.rule.name())
        && finding.message.contains(words.next().unwrap_or_default())
}

fn compare(case: &Case, project: &Project) -> Vec<String> {
    let findings = project.findings();
    let missing = case.lines("expect").filter(|expected| !findings.iter().any(|finding| is_match(finding, expected)));
    let unexpected = findings.iter().filter(|finding| !case.lines("expect").any(|line| is_match(finding, line)));
    let unexpected =
        unexpected.map(|it| format!("unexpected: {} {} {}", it.severity.name(), it.rule.name(), it.message));
    let mut faults: Vec<String> = missing.map(|line| format!("missing: {line}")).chain(unexpected).collect();
    if faults.is_empty() && findings.len() != case.lines("expect").count() {
        faults.push(format!("{} findings", findings.len()));
    }
    faults
}

#[test]
fn each_case_has_exactly_its_findings() {
    case::check_all("", |case| compare(case, &case.project()));
}

#[test]
fn line_ends_and_foreign_comments_change_no_finding() {
    for (line_end, comment) in [("\r\n", ""), ("\r", ""), ("\n", "\n# 消费者配置 é\n")] {
        case::check_all("", |case| {
            compare(case, &case.project().retyped(|text| (text.to_owned() + comment).replace('\n', line_end)))
        });
    }
}

#[test]
fn each_rule_has_a_firing_and_a_quiet_case() {
    let cases = case::read("");
    for rule in Rule::all().map(Rule::name) {
        let mut own = cases.iter().filter(|case| case.name.starts_with(&format!("{rule}/")));
        let fires = |case: &Case| case.lines("expect").any(|line| line.split(' ').nth(1) == Some(rule));
        assert!(own.clone().any(fires), "{rule} has no firing case");
        assert!(own.any(|case| case.lines("expect").count() == 0), "{rule} has no quiet case");
    }
}

#[test]
fn profiles_times_keys_past_the_limit_are_refused_by_name() {
    let keys = (0..800).map(|key| format!("spring.kafka.consumer.properties.shop.{key}: 1\n"));
    let profiles = (0..800).map(|profile| format!("---\nspring.config.activate.on-profile: p{profile}\n"));
    let findings = Project::new([("application.yml", keys.chain(profiles).collect())]).findings();
    assert!(matches!(&findings[..], [only] if only.message.contains("limit of 500000 values")), "{findings:?}");
}
