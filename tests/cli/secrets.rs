//! No command prints a secret, whichever line it quotes.

use crate::support::*;

const SECRET: &str = "hunter2";

const FILES: [(&str, &str); 7] = [
    ("a.properties", "max.poll.records=5\nssl.keystore.password=hunter2\nssl.keystore.password=hunter2-again\n"),
    ("b.properties", "max.poll.records=5\nssl.keystore.pasword=hunter2\n"),
    (
        "c.properties",
        "security.protocol=SASL_SSL\nsasl.mechanism=PLAIN\nsasl.jaas.config=com.example.Login required \\\n  password=\"hunter2\"\n",
    ),
    (
        "application.yml",
        "# kafka-config: p99=2s\nspring.kafka: {consumer.max-poll-records: 500, ssl.key-password: hunter2}\n",
    ),
    ("application.yml", "spring.kafka.consumer:\n  ssl.keystore.password: hunter2\n  max-poll-records: 5\n"),
    (
        "application.yml",
        "spring.kafka.consumer.max-poll-records: 5\nspring.datasource:\n  url: x\n   password: hunter2\n",
    ),
    ("application.yml", "db.password: hunter2\nspring.kafka.consumer.max-poll-records: ${db.password}\n"),
];

#[test]
fn no_output_holds_a_secret() {
    for file in FILES {
        let project = Project::new(&[file]);
        assert_ne!(project.check("").each("rule"), NONE, "{file:?} has no finding that could quote it");
        for arguments in [
            "check",
            "check --format json",
            "check --format sarif",
            "check --format github",
            "check --diff --unsafe-fixes",
            "explain",
            "explain --format json",
            "alerts",
            "check --fix --unsafe-fixes",
        ] {
            project.run(arguments).never_shows(SECRET);
        }
    }
}

#[test]
fn a_fix_keeps_the_secret_that_it_moves() {
    let project = Project::new(&[FILES[1]]);
    project.run("check --diff --unsafe-fixes").prints("+ssl.keystore.password=********");
    project.run("check --fix --unsafe-fixes");
    assert_eq!(project.read("b.properties"), "max.poll.records=5\nssl.keystore.password=hunter2\n");
}
