//! A key's page: the same in a hover and in a terminal.

use crate::{
    Rule, SETTINGS, SettingInfo,
    dialects::{Dialect, layer::FrameworkOption},
    keys, names,
    resolve::{Binding, bind, locate},
    wording::{code, escaped, joined},
};
use kafka_config_catalog::{Key, Library, Role, SpringKey, SpringKind, Version, spring_keys};

/// Markdown, in the parts between which a hover puts what holds for this file.
pub struct Page {
    pub heading: String,
    pub body: String,
    pub links: Vec<String>,
}

impl Page {
    pub fn of_key(key: &Key, role: Role, version: Version, guide_url: Option<&str>) -> Page {
        let newest = || key.definitions.iter().max_by_key(|definition| (definition.role == role, definition.since));
        let definition = key.definition(role, version).or_else(newest);
        let role = definition.map_or(role, |definition| definition.role);
        let mut facts = vec![format!("**{}**", code(key.name))];
        if let Some(definition) = definition {
            facts.push(escaped(&definition.accepts()));
            facts.push(match definition.default {
                Some(default) => format!("default {}", with_time(key.name, default)),
                None => if definition.required { "required" } else { "no default" }.to_owned(),
            });
        }
        let body = [key.page(role).trim().to_owned(), history(key, role)].join("\n\n").trim_end().to_owned();
        let guide = guide_url.filter(|_| [keys::RECORDS, keys::INTERVAL, keys::SESSION].contains(&key.name));
        let guide = guide.map(|url| format!("[When a smaller batch is not enough](<{url}>)"));
        Page {
            heading: facts.join(" · "),
            body,
            links: [format!("[Reference]({})", key.link(role))].into_iter().chain(guide).collect(),
        }
    }

    pub fn of_spring_key(key: &SpringKey, role: Role, version: Version, guide_url: Option<&str>) -> Page {
        let kafka =
            key.kafka.and_then(|name| Library::Java.key(name)).map(|key| Page::of_key(key, role, version, guide_url));
        let since = key.since.map(|since| format!(", from Spring Boot {since}")).unwrap_or_default();
        let until = key.until.map(|until| format!(", up to Spring Boot {until}")).unwrap_or_default();
        let takes = escaped(&key.kind.accepts());
        match kafka {
            Some(page) => {
                let has_own_type = !matches!(
                    key.kind,
                    SpringKind::String | SpringKind::Integer | SpringKind::Class | SpringKind::List
                );
                let takes = if has_own_type { format!(", and takes {takes}") } else { String::new() };
                Page { body: format!("{}\n\n{} sets it{since}{until}{takes}.", page.body, code(key.name)), ..page }
            }
            None => {
                let default = key.default.map(|default| format!(" · default {}", code(default))).unwrap_or_default();
                let heading = format!("**{}** · {takes}{default}{since}{until}", code(key.name));
                let link = format!("[Reference]({SPRING_REFERENCE}#application-properties.integration.{})", key.name);
                Page { heading, body: key.page.trim().to_owned(), links: vec![link] }
            }
        }
    }

    pub fn of_option(option: &FrameworkOption) -> Page {
        let default = option.default.map(|default| format!(" · default {}", with_time(option.name, default)));
        let heading = format!("**{}**{}", code(option.name), default.unwrap_or_default());
        Page { heading, body: option.page.to_owned(), links: Vec::new() }
    }

    pub fn of_setting(setting: &SettingInfo, guide_url: Option<&str>) -> Page {
        let examples: Vec<String> = setting.examples.iter().map(|example| code(example)).collect();
        let links = guide_url
            .filter(|_| setting.name == "p99")
            .map(|url| format!("[When a smaller batch is not enough](<{url}>)"));
        let heading = format!("**{}** · such as {}", code(setting.name), examples.join(", "));
        Page { heading, body: setting.help.to_owned(), links: links.into_iter().collect() }
    }

    /// None for a key that is no concern of ours.
    pub fn of_binding(
        binding: Binding,
        key: &str,
        library: Library,
        role: Role,
        version: Version,
        guide_url: Option<&str>,
    ) -> Option<Page> {
        match binding {
            Binding::Typed(key) => Some(Page::of_spring_key(key, role, version, guide_url)),
            Binding::Option(option) => Some(Page::of_option(option)),
            Binding::Block => None,
            Binding::Kafka | Binding::Application | Binding::Stray(_) => {
                Some(Page::of_key(library.key(key)?, role, version, guide_url))
            }
        }
    }

    /// `here` goes first, as it is what a reader of one file wants most; `notes` go last.
    pub fn markdown(self, here: Vec<String>, notes: Vec<String>) -> String {
        let parts =
            [self.heading].into_iter().chain(here).chain([self.body]).chain(notes).chain([self.links.join(" · ")]);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    }
}

const SPRING_REFERENCE: &str = "https://docs.spring.io/spring-boot/appendix/application-properties/index.html";

/// `300000` (300 s).
pub fn with_time(key: &str, value: &str) -> String {
    let time = value.trim().parse().ok().filter(|milliseconds| key.ends_with(".ms") && *milliseconds >= 1000);
    time.map_or(code(value), |time| format!("{} ({})", code(value), crate::seconds(time)))
}

/// The versions that added, changed, deprecated or removed a key.
fn history(key: &Key, role: Role) -> String {
    let definitions: Vec<_> = key.definitions.iter().filter(|definition| definition.role == role).collect();
    let is_java = Library::Java.key(key.name).is_some_and(|java| std::ptr::eq(java, key));
    let oldest = if is_java { Library::Java } else { Library::Librdkafka }.versions()[0];
    let mut events: Vec<String> = Vec::new();
    events.extend(
        definitions.first().filter(|first| first.since > oldest).map(|first| format!("new in {}", first.since)),
    );
    for pair in definitions.windows(2) {
        if pair[0].default != pair[1].default {
            let old = pair[0].default.map_or("no default".to_owned(), |default| format!("default {}", code(default)));
            events.push(format!("{old} before {}", pair[1].since));
        }
    }
    events.extend(
        definitions
            .iter()
            .find(|definition| definition.deprecated)
            .map(|first| format!("deprecated from {}", first.since)),
    );
    events.extend(definitions.last().and_then(|last| last.until).map(|until| format!("removed after {until}")));
    if events.is_empty() { String::new() } else { format!("Versions: {}.", events.join("; ")) }
}

/// The page of a Kafka key, a framework's key in any spelling, or one of our settings.
pub fn key_page(name: &str, guide_url: Option<&str>) -> Option<String> {
    let newest = |library: Library| library.versions()[library.versions().len() - 1];
    let native = |library: Library| {
        let key = library.key(name)?;
        let mut roles: Vec<Role> = key.definitions.iter().map(|definition| definition.role).collect();
        roles.sort();
        roles.dedup();
        let clients: Vec<&str> = roles.iter().map(|role| keys::role_name(*role)).collect();
        let of = format!(
            "A key of the {} {}.",
            if library == Library::Java { "Java" } else { "librdkafka" },
            joined(&clients)
        );
        Some(Page::of_key(key, *roles.first()?, newest(library), guide_url).markdown(vec![of], Vec::new()))
    };
    let in_framework = |dialect: Dialect| {
        let (slot, rest) = locate(&dialect.framework_layers(), name)?;
        let (key, binding) = bind(slot.layer, rest, Library::Java, None)?;
        let role = slot.layer.roles.first().copied().unwrap_or(Role::Consumer);
        let stray = matches!(binding, Binding::Stray(_))
            .then(|| format!("**{} does not bind**, so it does not set this key.", code(name)));
        let page = Page::of_binding(binding, &key, Library::Java, role, newest(Library::Java), guide_url)?;
        Some(page.markdown(stray.into_iter().collect(), Vec::new()))
    };
    let block = || {
        let key = spring_keys().iter().find(|key| key.name == name)?;
        Some(
            Page::of_spring_key(key, Role::Consumer, newest(Library::Java), guide_url).markdown(Vec::new(), Vec::new()),
        )
    };
    let setting = || {
        let setting = SETTINGS.iter().find(|setting| setting.name == name)?;
        Some(Page::of_setting(setting, guide_url).markdown(Vec::new(), Vec::new()))
    };
    let frameworks = || [Dialect::Spring, Dialect::Quarkus, Dialect::Micronaut].into_iter().find_map(in_framework);
    native(Library::Java).or_else(|| native(Library::Librdkafka)).or_else(frameworks).or_else(block).or_else(setting)
}

pub fn similar_topic(name: &str) -> Option<&'static str> {
    let keys = Library::Java.keys().iter().chain(Library::Librdkafka.keys()).map(|key| key.name);
    names::nearest(name, Rule::all().map(Rule::name).chain(keys).chain(spring_keys().iter().map(|key| key.name)))
}
