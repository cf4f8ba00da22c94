use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity,
    finding::Draft,
    fix::{Intent, mend},
    keys::SERVERS,
    resolve::{At, Model, Placed, placeholder},
};
use kafka_config_catalog::{Library, Version};

pub(super) static RULE: Definition = Definition {
    name: "invalid-server-list",
    severity: Severity::Error,
    summary: "The Java client cannot read the list of brokers.",
    page: "\
Each item of `bootstrap.servers` must be `host:port`, with commas between the items and no quotes or brackets around \
them.

```properties
bootstrap.servers=kafka-1,kafka-2:9092
```

Names are not looked up, and an empty list is left for your code to fill. An admin client takes `bootstrap.servers` or \
`bootstrap.controllers`, not both.

**Fix.** Remove quotes and stray separators, or add the usual port.",
    checks: &[Check::Version(items), Check::Version(both_lists), Check::Files(in_binder_map)],
};

const CONTROLLERS: &str = "bootstrap.controllers";

fn items(at: At<'_>) -> Option<Draft> {
    let client = at.client;
    let is_used = client.library == Library::Java && at.has(SERVERS) && !client.is_written("brokers");
    let list = at
        .text(SERVERS)
        .filter(|list| is_used && !placeholder::is_blank_to_fill(list) && !list.contains(['$', '{']))?;
    // The others take whatever ends in an address, and so drop all but the last of a list without commas.
    let is_strict = at.version == Version::new(3, 8) || at.since(4, 0);
    let position = list.split(',').map(str::trim).position(|item| !item.is_empty() && !is_address(item, is_strict))?;
    let which = if list.contains(',') { format!("Item {} of {SERVERS}", position + 1) } else { SERVERS.to_owned() };
    let message = format!("{which} is not host:port, so the client will not start. Put commas between the brokers.");
    let message = if list.contains([' ', ';']) { &message } else { message.split_inclusive("start.").next()? };
    Some(Draft::about(client, &[SERVERS], message).with(fix(&client.setting(SERVERS)?.text)))
}

fn is_address(item: &str, is_strict: bool) -> bool {
    let Some((host, port)) = item.rsplit_once(':') else { return false };
    let host = host.split_once("://").map_or(host, |(_, host)| host);
    let host = host.strip_prefix('[').unwrap_or(host);
    let is_host = host
        .strip_suffix(']')
        .unwrap_or(host)
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"-%._:".contains(&byte));
    port.bytes().all(|byte| byte.is_ascii_digit()) && port.parse::<u16>().is_ok() && (is_host || !is_strict)
}

fn fix(list: &str) -> Option<Fix> {
    let list = Some(list).filter(|list| mend::split_comment(list).1.is_none())?;
    let items = list.split([',', ';', ' ', '\t']).map(|item| item.trim_matches(['"', '\'', '[', ']', '/']));
    let items: Vec<&str> = items.filter(|item| !item.is_empty()).collect();
    let with_port = |item: &&str| if item.contains(':') { (*item).to_owned() } else { format!("{item}:9092") };
    let mended: Vec<String> = items.iter().map(with_port).collect();
    let kind = if mended == items { FixKind::Safe } else { FixKind::Unsafe };
    let is_sound = mended.iter().all(|item| is_address(item, true) && item.matches(':').count() <= 2);
    is_sound
        .then(|| Fix::new(kind, "Write the brokers as host:port,host:port", [Intent::set(SERVERS, mended.join(","))]))
}

fn both_lists(at: At<'_>) -> Option<Draft> {
    let has_both = at.definition(CONTROLLERS).is_some()
        && at.has(CONTROLLERS)
        && at.text(SERVERS).is_some_and(|list| !list.is_empty());
    let message = || format!("An admin client takes {SERVERS} or {CONTROLLERS}, and will not start with both.");
    has_both.then(|| Draft::about(at.client, &[CONTROLLERS, SERVERS], message()))
}

fn in_binder_map(model: &Model) -> Vec<Draft> {
    let is_refused = |placed: &&Placed| {
        let prefix = placed.slot.layer.prefix;
        let is_binders = prefix.ends_with(".kafka.binder.configuration")
            || prefix.contains(".kafka.bindings.")
            || prefix.contains(".kafka.default.");
        is_binders && placed.key == SERVERS && placed.is_kafka_key()
    };
    let draft = |placed: &Placed| {
        Draft::at(
            model.unit.key_location(placed.id),
            "The Kafka binder takes its servers from spring.cloud.stream.kafka.binder.brokers.",
        )
        .uncertain("Depending on its version, it refuses to start with them here.")
    };
    model.placed.iter().filter(is_refused).map(draft).collect()
}
