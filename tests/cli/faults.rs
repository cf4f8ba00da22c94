//! Files that cannot be read or written.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use crate::support::*;

const FIX: &str = "check --fix --unsafe-fixes";

fn slow_consumer() -> Project {
    Project::new(&[("consumer.properties", SLOW)])
}

fn set_mode(project: &Project, name: &str, mode: u32) {
    fs::set_permissions(project.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Root can read anything, so under root a copy of the program runs as another user.
fn run_unprivileged(project: &Project, arguments: &str) -> Outcome {
    const NOBODY: u32 = 65534;
    if project.root().metadata().unwrap().uid() != 0 {
        return project.run(arguments);
    }
    // A copy written by this process could still be open in a child that another test has just forked.
    Outcome::of(project.command("cp").args([PROGRAM, "../program"])).exits(0);
    set_mode(project, "..", 0o755);
    Outcome::of(project.command(project.path("../program")).args(arguments.split(' ')).uid(NOBODY).gid(NOBODY))
}

#[test]
fn an_unreadable_file_or_folder_is_reported_and_the_rest_is_checked() {
    let project = Project::new(&[("a.properties", SLOW), ("locked.properties", SLOW), ("vault/a.properties", SLOW)]);
    set_mode(&project, "locked.properties", 0);
    set_mode(&project, "vault", 0);
    let outcome = run_unprivileged(&project, "check --format json");
    set_mode(&project, "vault", 0o755);
    let outcome = outcome.exits(2).complains("locked.properties: cannot be read").complains("vault: cannot be read");
    assert_eq!(outcome.each("path"), ["a.properties"]);
    assert_eq!(outcome.json()["problems"][0]["path"], "locked.properties");
}

#[test]
fn links_that_loop_or_lead_nowhere_are_reported_and_the_rest_is_checked() {
    let project = slow_consumer();
    symlink(".", project.path("again")).unwrap();
    project.check("").exits(1).complains("again: is a symbolic link loop");
    symlink("itself.yml", project.path("itself.yml")).unwrap();
    symlink("vanished.yml", project.path("gone.yml")).unwrap();
    let outcome =
        project.check("").exits(2).complains("itself.yml: cannot be read").complains("gone.yml: cannot be read");
    assert_eq!(outcome.each("path"), ["consumer.properties"]);
}

#[test]
fn a_named_pipe_is_not_waited_for() {
    let project = slow_consumer();
    Outcome::of(project.command("mkfifo").arg("application.yml")).exits(0);
    project.check("").exits(1).complains("application.yml: is not a regular file");
}

#[test]
fn imports_and_links_never_lead_out_of_the_project() {
    let project = Project::new(&[(".git/HEAD", ""), ("../outside.yml", SLOW_YAML)]);
    symlink("../outside.yml", project.path("link.yml")).unwrap();
    let absolute = project.path("../outside.yml");
    for target in ["../outside.yml", "link.yml", absolute.to_str().unwrap()] {
        project.write(
            "application.yml",
            format!("spring.config.import: file:{target}\nspring.kafka.consumer.group-id: a\n"),
        );
        project.run("explain").exits(0).never_shows("1.2s").complains("link.yml: links to a file outside the project");
    }
    project.check("link.yml").exits(1);
}

#[test]
fn a_fix_keeps_permissions_and_links() {
    let project = Project::new(&[("real/consumer.properties", SLOW)]);
    set_mode(&project, "real/consumer.properties", 0o640);
    symlink("real/consumer.properties", project.path("link.properties")).unwrap();
    project.run(FIX).exits(0);
    assert!(project.path("link.properties").is_symlink());
    assert_eq!(project.read("real/consumer.properties"), mended(SLOW));
    assert_eq!(project.path("real/consumer.properties").metadata().unwrap().mode() & 0o777, 0o640);
    assert_eq!(project.path("real").read_dir().unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_left_alone() {
    let project = slow_consumer();
    set_mode(&project, "consumer.properties", 0o444);
    project.run(FIX).exits(2).complains("was left alone: it is read-only").prints(EXCEEDED);
    assert_eq!(project.read("consumer.properties"), SLOW);
}

/// The limit on a file's size stops the write part of the way: with a fatal signal, or if that is ignored, an error.
#[test]
fn a_kill_or_a_full_disk_leaves_the_old_file_whole() {
    let text = SLOW.to_owned() + &"# Padding.\n".repeat(500);
    let project = Project::new(&[("consumer.properties", &text)]);
    project.run_after("trap '' XFSZ; ulimit -f 1", FIX).exits(2).complains("consumer.properties: was left alone");
    assert_eq!(project.root().read_dir().unwrap().count(), 1);
    assert_eq!(project.run_after("ulimit -c 0; ulimit -f 1", FIX).status, None);
    assert_eq!(project.read("consumer.properties"), text);
}
