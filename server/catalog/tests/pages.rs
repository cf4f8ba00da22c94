//! Every key has a page, and the pages speak only of keys that exist.

use kafka_config_catalog::{Library, Role, is_broker_key, spring_keys};

const LIBRARIES: [Library; 2] = [Library::Java, Library::Librdkafka];
const ROLES: [Role; 4] = [Role::Consumer, Role::Producer, Role::Admin, Role::Streams];

/// Every page that a user can be shown, after a label that says whose it is.
fn pages() -> Vec<(String, &'static str)> {
    let mut pages = Vec::new();
    for library in LIBRARIES {
        for key in library.keys() {
            pages.extend(ROLES.map(|role| (format!("{} ({library:?} {role:?})", key.name), key.page(role))));
        }
    }
    for key in spring_keys() {
        let reused = key.kafka.filter(|_| key.page.is_empty()).and_then(|name| Library::Java.key(name));
        pages.push((key.name.into(), reused.map_or(key.page, |it| it.page(Role::Consumer))));
    }
    pages
}

/// The dotted lower-case names in code spans, as in `linger.ms` or `linger.ms=5`.
fn mentioned_keys(page: &str) -> impl Iterator<Item = &str> {
    let spans = page.split('`').skip(1).step_by(2);
    let names = spans.filter_map(|span| span.split(['=', ':']).next());
    names.filter(|name| {
        let is_plain = name.chars().all(|it| it.is_ascii_lowercase() || "._-".contains(it));
        is_plain && name.trim_end_matches('.').contains('.')
    })
}

#[test]
fn every_key_has_a_page_of_whole_sentences() {
    let unfinished = pages().into_iter().filter(|(_, page)| !page.ends_with('.') || page.matches('`').count() % 2 == 1);
    assert_eq!(unfinished.map(|(label, _)| label).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn pages_mention_only_real_keys() {
    let outside_the_catalog = ["org.apache.kafka.sasl.oauthbearer.allowed.urls", "spring.ssl.bundle"];
    let exists = |name: &str| {
        LIBRARIES.iter().any(|library| library.key(name).is_some())
            || spring_keys().iter().any(|key| key.name == name)
            || is_broker_key(name)
            || outside_the_catalog.contains(&name)
    };
    let mentions: Vec<&str> = pages().into_iter().flat_map(|(_, page)| mentioned_keys(page)).collect();
    assert!(mentions.contains(&"max.poll.records"));
    assert_eq!(mentions.into_iter().filter(|name| !exists(name)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_timeout_explains_the_other_clock() {
    let [interval, session] = ["max.poll.interval.ms", "session.timeout.ms"];
    for library in LIBRARIES {
        for (name, other) in [(interval, session), (session, interval)] {
            let page = library.key(name).unwrap().page(Role::Consumer);
            assert!(page.contains("two independent clocks") && page.contains(other), "{library:?} {name}");
        }
    }
}

#[test]
fn a_page_follows_the_role_the_alias_and_the_library() {
    let page = |library: Library, name, role| library.key(name).unwrap().page(role);
    let java = |name, role| page(Library::Java, name, role);
    let native = |name| page(Library::Librdkafka, name, Role::Consumer);

    assert!(java("request.timeout.ms", Role::Producer).contains("delivery.timeout.ms"));
    assert!(!java("request.timeout.ms", Role::Admin).contains("delivery.timeout.ms"));
    assert_eq!(java("linger.ms", Role::Consumer), java("linger.ms", Role::Producer));
    assert_eq!(native("bootstrap.servers"), native("metadata.broker.list"));
    assert_eq!(native("group.instance.id"), java("group.instance.id", Role::Consumer));
    assert_ne!(native("enable.auto.commit"), java("enable.auto.commit", Role::Consumer));
}
