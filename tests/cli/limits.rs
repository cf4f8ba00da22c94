//! Past a limit, the answer comes at once and names it.

use crate::support::*;

/// Half a gigabyte of data and a minute of processor time.
fn check_capped(project: &Project) -> Outcome {
    project.run_after("ulimit -d 524288; ulimit -t 60", "check --format json")
}

fn application(rest: &str) -> Project {
    Project::new(&[("application.yml", &format!("{SLOW_YAML}{rest}"))])
}

/// Each level holds the one before ten times.
fn tenfold(line: impl Fn(usize) -> String) -> String {
    (1..12).map(line).collect()
}

#[test]
fn file_size() {
    let project = Project::new(&[("a.properties", SLOW)]);
    std::fs::File::create(project.path("huge.yml")).unwrap().set_len((16 << 20) + 1).unwrap();
    let outcome = check_capped(&project).exits(2).complains("huge.yml: is over the limit of 16 MiB");
    assert_eq!(outcome.each("path"), ["a.properties"]);
    let input = " ".repeat((16 << 20) + 1);
    project.run_with_input("check --stdin-filename a.yml", &input).exits(2).complains("limit of 16 MiB");
}

#[test]
fn source_size() {
    let project = Project::new(&[("pom.xml", POM), ("application.yml", SLOW_YAML), ("A.java", &" ".repeat(5 << 20))]);
    check_capped(&project).exits(1).complains("A.java: is over the limit of 4 MiB");
}

#[test]
fn nesting() {
    let indented: String = (0..1000).map(|depth| format!("{:depth$}a:\n", "")).collect();
    for nested in [format!("a: {}", "[".repeat(100_000)), indented] {
        check_capped(&application(&nested)).exits(1).prints("limit of 100 levels").prints(EXCEEDED);
    }
}

#[test]
fn alias_expansion() {
    let aliases = tenfold(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(10)));
    check_capped(&application(&format!("a0: &a0 x\n{aliases}"))).exits(1).prints("limit of 100000 entries");
}

#[test]
fn placeholder_expansion() {
    let placeholders = tenfold(|level| format!("a{level}: {}\n", format!("${{a{}}}", level - 1).repeat(10)));
    let project = application(&format!("      group-id: ${{a11}}\na0: x\n{placeholders}"));
    check_capped(&project).exits(1).prints("limit of 256");
}

#[test]
fn import_depth() {
    let project = application("spring.config.import: part0.yml\n");
    for part in 0..20 {
        project.write(&format!("part{part}.yml"), format!("spring.config.import: part{}.yml\n", part + 1));
    }
    project.write("part20.yml", "spring.config.import: application.yml\n");
    check_capped(&project).prints("limit of 16");
}

#[test]
fn the_settings_file_has_limits_too() {
    let aliases = tenfold(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(10)));
    for settings in [format!("a0: &a0 x\n{aliases}"), format!("exclude: {}", "[".repeat(100_000))] {
        let project = Project::new(&[(SETTINGS_FILE, &settings), ("a.properties", SLOW)]);
        check_capped(&project).exits(2).complains(SETTINGS_FILE).complains("limit");
    }
}
