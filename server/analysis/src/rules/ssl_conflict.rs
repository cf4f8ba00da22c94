use super::{Check, Definition};
use crate::{
    Fix, Severity,
    finding::Draft,
    resolve::{At, Client},
};
use kafka_config_catalog::Library;

pub(super) static RULE: Definition = Definition {
    name: "ssl-conflict",
    severity: Severity::Error,
    summary: "The key store or trust store settings do not go together.",
    page: "\
A store comes either from a file, with a location and for a key store a password, or inline, as PEM text with the type \
`PEM` and no store password.

```properties
security.protocol=SSL
ssl.truststore.password=changeit
```

Nothing is judged unless `security.protocol` is `SSL` or `SASL_SSL`, nor with an SSL bundle or an engine factory of \
your own. Under a framework a missing password is only a warning, as the environment often supplies it.

**Fix.** For inline text, set the type to `PEM`.",
    checks: &[Check::Client(boot_stores), Check::Version(key_store), Check::Version(trust_store)],
};

const KEY: &str = "ssl.keystore.key";
const CHAIN: &str = "ssl.keystore.certificate.chain";
const CERTIFICATES: &str = "ssl.truststore.certificates";
const KEY_LOCATION: &str = "ssl.keystore.location";
const TRUST_LOCATION: &str = "ssl.truststore.location";

fn uses_stores(at: At<'_>) -> bool {
    let client = at.client;
    client.library == Library::Java
        && at.definition(KEY_LOCATION).is_some()
        && ["SSL", "SASL_SSL"].iter().any(|ssl| at.is("security.protocol", ssl))
        && !["ssl.engine.factory.class", "ssl.bundle"].iter().any(|key| client.is_written(key))
}

fn conflict(client: &Client, keys: &[&str], fault: &str) -> Draft {
    Draft::about(client, keys, format!("{} {fault}, so the client will not start.", keys[0]))
}

/// Boot checks its own keys whatever the protocol.
fn boot_stores(client: &Client) -> Option<Draft> {
    let is_typed = |key: &str| {
        client
            .setting(key)
            .is_some_and(|setting| setting.is_typed && setting.value().is_some_and(|value| !value.is_empty()))
    };
    let mut pairs =
        [(KEY, KEY_LOCATION), (CERTIFICATES, TRUST_LOCATION)].into_iter().filter(|_| !uses_stores(client.now()));
    let (inline, location) = pairs.find(|(inline, location)| is_typed(inline) && is_typed(location))?;
    Some(conflict(client, &[inline, location], &format!("is set as well as {location}")))
}

fn key_store(at: At<'_>) -> Option<Draft> {
    let client = Some(at.client).filter(|_| uses_stores(at))?;
    let (has, password) = (|key: &str| client.is_written(key), "ssl.keystore.password");
    if has(KEY) != has(CHAIN) {
        let (present, absent) = if has(KEY) { (KEY, CHAIN) } else { (CHAIN, KEY) };
        return Some(conflict(client, &[present], &format!("is set without {absent}")));
    }
    let is_pem = at.text("ssl.keystore.type")? == "PEM";
    let missing = match is_pem {
        _ if !has(KEY_LOCATION) || has(KEY) => None,
        true => Some("ssl.key.password").filter(|_| !at.since(3, 3)),
        false => Some(password),
    };
    let without_password = missing
        .filter(|missing| !has(missing))
        .map(|missing| conflict(client, &[KEY_LOCATION], &format!("is set without {missing}")).unless_supplied(client));
    store(at, [KEY, KEY_LOCATION, password, "ssl.keystore.type"]).or(without_password)
}

fn trust_store(at: At<'_>) -> Option<Draft> {
    store(
        Some(at).filter(|at| uses_stores(*at))?,
        [CERTIFICATES, TRUST_LOCATION, "ssl.truststore.password", "ssl.truststore.type"],
    )
}

fn store(at: At<'_>, [inline, location, password, kind]: [&str; 4]) -> Option<Draft> {
    let (client, is_pem) = (at.client, at.text(kind)? == "PEM");
    let has = |key: &str| client.is_written(key);
    if has(inline) && !is_pem {
        let fix = client.can_set(kind).then(|| Fix::set(kind, "PEM"));
        Some(conflict(client, &[inline, kind], &format!("is set, but {kind} is not PEM")).with(fix))
    } else if has(inline) && has(location) {
        Some(conflict(client, &[inline, location], &format!("is set as well as {location}")))
    } else if has(password) && is_pem && (has(inline) || has(location)) {
        Some(conflict(client, &[password, kind], "is set for a PEM store, which takes none"))
    } else if has(password) && !has(location) {
        Some(conflict(client, &[password], &format!("is set without {location}")))
    } else {
        (at.text(location) == Some("")).then(|| conflict(client, &[location], "is empty"))
    }
}
