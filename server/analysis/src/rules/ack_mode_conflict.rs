use super::{Check, Definition};
use crate::{
    Fix, Severity,
    finding::{Draft, versions},
    keys::AUTO_COMMIT,
    resolve::{Client, Model},
};
use kafka_config_catalog::Version;

pub(super) static RULE: Definition = Definition {
    name: "ack-mode-conflict",
    severity: Severity::Error,
    summary: "Spring's listener container refuses this acknowledgement mode here.",
    page: "\
Manual acknowledgement means that your code commits, which auto-commit would undo, so the container does not start \
with both. From Boot 3.5, `async-acks` implies a manual mode. A batch listener cannot use the mode `record` either.

```properties
spring.kafka.listener.ack-mode=manual
spring.kafka.consumer.enable-auto-commit=true
```

**Fix.** Turn auto-commit off, or for a batch listener use the mode `batch`.",
    checks: &[Check::Settings(auto_commit), Check::Client(record_mode)],
};

const MODE: &str = "ack-mode";
const ASYNC: &str = "async-acks";
const ASYNC_IS_MANUAL_SINCE: Version = Version::new(3, 5);

fn auto_commit(model: &Model, client: &Client) -> Vec<Draft> {
    let now = client.now();
    // The container does not trim the value as Kafka does.
    let commits = client.setting(AUTO_COMMIT).is_some_and(|setting| setting.text.eq_ignore_ascii_case("true"));
    let draft = |cause: &str, what: &str| {
        let message =
            format!("{what} cannot be used with {AUTO_COMMIT}=true, so the listener container will not start.");
        Draft::about(client, &[AUTO_COMMIT, cause], message)
            .with(client.can_set(AUTO_COMMIT).then(|| Fix::set(AUTO_COMMIT, false)))
    };
    match model.boot() {
        _ if !client.in_listener_container || !commits => Vec::new(),
        _ if now.is(MODE, "manual") || now.is(MODE, "manual_immediate") => vec![draft(MODE, "Manual acknowledgement")],
        Some(boot) if boot >= ASYNC_IS_MANUAL_SINCE && now.is(ASYNC, "true") => vec![draft(ASYNC, ASYNC)],
        None if now.is(ASYNC, "true") => {
            vec![draft(ASYNC, ASYNC).uncertain(&versions::holds_for("Spring Boot 3.5 and later", "boot"))]
        }
        _ => Vec::new(),
    }
}

fn record_mode(client: &Client) -> Option<Draft> {
    let is_refused =
        client.now().is(MODE, "record") && client.now().is("type", "batch") && !client.now().is(ASYNC, "true");
    let message = "A batch listener cannot use the ack-mode record, so the listener container will not start.";
    is_refused.then(|| Draft::about(client, &[MODE, "type"], message).with([Fix::set(MODE, "batch")]))
}
