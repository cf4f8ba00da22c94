//! What the application's code does to Spring's consumer: factories of its own and `@KafkaListener(properties)`.

use super::spring;
use crate::{
    keys,
    location::file_name,
    resolve::{Client, Scene, Stack},
    wording::one_line,
};
use kafka_config_catalog::Role;
use kafka_config_project::{Base, DEFAULT_CONTAINER_FACTORY, Factory, Listener, Site};

/// One consumer for each set of listeners that are configured alike.
pub fn consumers(scene: &Scene<'_>, boot: &Stack<'_>) -> Vec<Client> {
    let factories: Vec<&Factory> = scene.factories().collect();
    let mut sets: Vec<(Option<&Factory>, Vec<&Listener>)> = Vec::new();
    for listener in scene.listeners() {
        let factory = factory_of(listener, &factories);
        match sets.iter_mut().find(|(known, listeners)| *known == factory && is_alike(listeners[0], listener)) {
            Some((_, listeners)) => listeners.push(listener),
            None => sets.push((factory, vec![listener])),
        }
    }
    if sets.is_empty() {
        sets.extend(factories.iter().map(|factory| (Some(*factory), Vec::new())));
    }
    if sets.is_empty() {
        sets.extend(
            scene
                .other_factories()
                .filter(|factory| factory.base != Base::Empty)
                .map(|factory| (Some(factory), Vec::new())),
        );
    }
    if sets.is_empty() {
        sets.push((None, Vec::new()));
    }
    let several = sets.len() > 1;
    let judged = |(factory, listeners): (Option<&Factory>, Vec<&Listener>)| {
        let runs = overrides_hold(scene, &listeners);
        if runs == Some(false) {
            return None;
        }
        let mut client = consumer(boot, factory, &listeners, several)?;
        if runs.is_none() && client.doubt.is_none() {
            let site = place(&listeners[0].site);
            client.doubt = Some(format!("the conditional listener at {site} runs in this profile"));
        }
        Some(client)
    };
    sets.into_iter().filter_map(judged).collect()
}

/// Whether a listener brings its own values into this view. Those with none stand for the files' values in every view.
fn overrides_hold(scene: &Scene<'_>, listeners: &[&Listener]) -> Option<bool> {
    let is_plain = listeners.iter().all(|listener| listener.settings.is_empty());
    let any = |answer: Option<bool>| listeners.iter().any(|listener| scene.runs(listener) == answer);
    if is_plain || any(Some(true)) { Some(true) } else { (!any(None)).then_some(false) }
}

fn is_alike(left: &Listener, right: &Listener) -> bool {
    let settings = |listener: &Listener| {
        listener.settings.iter().map(|setting| (setting.key.clone(), setting.value.clone())).collect::<Vec<_>>()
    };
    (&left.group, left.batch, left.opaque, &left.container_factory)
        == (&right.group, right.batch, right.opaque, &right.container_factory)
        && settings(left) == settings(right)
}

fn factory_of<'a>(listener: &Listener, factories: &[&'a Factory]) -> Option<&'a Factory> {
    let wanted = listener.container_factory.as_deref().unwrap_or(DEFAULT_CONTAINER_FACTORY);
    let feeding = factories.iter().find(|factory| factory.container_factories.iter().any(|name| name == wanted));
    let unattached = factories.iter().find(|factory| factory.container_factories.is_empty());
    feeding.or(unattached.filter(|_| wanted == DEFAULT_CONTAINER_FACTORY)).copied()
}

pub fn place(site: &Site) -> String {
    format!("{}:{}", one_line(file_name(&site.path)), site.line)
}

fn consumer(boot: &Stack<'_>, factory: Option<&Factory>, listeners: &[&Listener], several: bool) -> Option<Client> {
    let from_files = factory.is_none_or(|factory| factory.base != Base::Empty);
    let mut stack = if from_files { boot.clone() } else { boot.emptied() };
    let mut doubt = None;
    if let Some(factory) = factory {
        stack.add_code(&factory.settings);
        if factory.base == Base::Unknown {
            let site = place(&factory.site);
            doubt = Some(format!("the code at {site}, which we cannot follow, passes these values on"));
        } else if factory.conditional {
            doubt = Some(format!("the conditional bean at {} exists in this profile", place(&factory.site)));
        }
    }
    if let Some(listener) = listeners.first() {
        apply(&mut stack, listener);
        if listener.opaque {
            doubt = Some(format!(
                "the properties of the listener at {}, which we cannot read, leave these values alone",
                place(&listener.site)
            ));
        } else if factory.is_none()
            && listener.container_factory.as_deref().is_some_and(|name| name != DEFAULT_CONTAINER_FACTORY)
        {
            doubt =
                Some(format!("the container factory that {} names uses Spring Boot's consumer", place(&listener.site)));
        }
        if several {
            stack.name = Some(("listener", listener.name.as_str().into()));
        }
    } else if let Some(factory) = factory.filter(|_| several) {
        stack.name = Some(("factory", factory.name.as_str().into()));
    }
    stack.fill("Spring Kafka's default", &[(keys::AUTO_COMMIT, "false")]);
    let mut client = stack.client(Role::Consumer, "spring")?;
    client.home = from_files.then(|| spring::FOR_CONSUMER.slot());
    client.doubt = doubt;
    client.built_at = factory.filter(|_| !from_files).map(|factory| place(&factory.site));
    client.in_listener_container =
        factory.is_none_or(|factory| factory.serves_listeners && factory.container_factories.is_empty());
    client.batch =
        listeners.first().is_some_and(|listener| listener.batch) || factory.is_some_and(|factory| factory.batch);
    client.listeners = listeners.iter().map(|listener| (*listener).clone()).collect();
    Some(client)
}

/// Lays a listener's annotation over a consumer's settings.
pub fn apply(stack: &mut Stack<'_>, listener: &Listener) {
    stack.add_code(&listener.settings);
    if let Some(group) = &listener.group {
        stack.set_from_code(keys::GROUP, Some(group), &listener.site);
    }
}
