//! Gives each listener container factory the `ConsumerFactory` bean that Spring would inject.

use super::{
    config::Config,
    model::{Base, BeanKey, Code, DEFAULT_CONTAINER_FACTORY, Factory, Wiring},
};
use std::collections::HashMap;

/// Matching is quadratic, and no real file comes near.
const MAX_FACTORIES: usize = 512;
/// Boot's container factory asks for `ConsumerFactory<Object, Object>`.
pub const BOOTS_TYPES: &str = "Object,Object";

/// The factories of all of a module's files, with injections between files resolved.
pub fn module_factories<'a>(sources: impl IntoIterator<Item = &'a Code>) -> Vec<Factory> {
    let mut factories = inject(sources.into_iter().flat_map(|code| code.factories.iter().cloned()).collect());
    feed_boots_container(&mut factories);
    let has_beans = factories.iter().any(|factory| matches!(factory.wiring, Wiring::Bean(_)));
    let mut boots_own = Config::new(if has_beans { Base::Unknown } else { Base::Boot });
    for customizer in factories.iter().filter(|factory| factory.wiring == Wiring::Customizer && !has_beans) {
        boots_own.put_all(changes(customizer));
    }
    for factory in factories.iter_mut().filter(|factory| matches!(factory.wiring, Wiring::Injected(_))) {
        lay_over(factory, boots_own.clone());
    }
    join_alternatives(factories)
}

/// Unless the application replaces it, Boot's container factory takes the bean that fits `<Object, Object>`.
fn feed_boots_container(factories: &mut [Factory]) {
    if factories.iter().flat_map(|factory| &factory.container_factories).any(|name| name == DEFAULT_CONTAINER_FACTORY) {
        return;
    }
    let wanted = BeanKey { name: String::new(), types: BOOTS_TYPES.to_owned(), decisive: false };
    let site = bean_for(&wanted, factories).map(|bean| bean.site.clone());
    if let Some(bean) = factories.iter_mut().find(|factory| Some(&factory.site) == site.as_ref()) {
        bean.container_factories.push(DEFAULT_CONTAINER_FACTORY.to_owned());
    }
}

/// Beans of one name exist under different conditions, so only what they agree on is known.
fn join_alternatives(mut factories: Vec<Factory>) -> Vec<Factory> {
    let mut seen: HashMap<String, Config> = HashMap::new();
    for factory in &factories {
        for name in &factory.container_factories {
            let config = Config { base: factory.base, settings: factory.settings.clone() };
            seen.entry(name.clone()).and_modify(|known| *known = known.either(&config)).or_insert(config);
        }
    }
    for factory in &mut factories {
        if let Some(agreed) =
            factory.container_factories.iter().map(|name| seen[name].clone()).reduce(|a, b| a.either(&b))
        {
            (factory.base, factory.settings) = (agreed.base, agreed.settings);
        }
    }
    factories
}

pub fn within_file(mut factories: Vec<Factory>) -> Vec<Factory> {
    factories.truncate(MAX_FACTORIES);
    factories.dedup();
    inject(factories)
}

/// A container factory that changes nothing joins its bean's entry. One without a clear match is left as it is.
fn inject(factories: Vec<Factory>) -> Vec<Factory> {
    let (containers, mut linked): (Vec<_>, Vec<_>) =
        factories.into_iter().partition(|factory| matches!(factory.wiring, Wiring::Injected(_)));
    for mut container in containers {
        let bean = if let Wiring::Injected(wanted) = &container.wiring { bean_for(wanted, &linked) } else { None };
        let Some(bean) = bean.cloned() else {
            linked.push(container);
            continue;
        };
        if container.base != Base::Boot || !container.settings.is_empty() {
            lay_over(&mut container, Config { base: bean.base, settings: bean.settings });
            linked.push(container);
            continue;
        }
        let joins = |other: &Factory| {
            other.site == bean.site
                && other.wiring == bean.wiring
                && (other.batch == container.batch || other.container_factories.is_empty())
        };
        let at = linked.iter().position(joins).unwrap_or(linked.len());
        if at == linked.len() {
            linked.push(Factory { container_factories: Vec::new(), ..bean });
        }
        linked[at].batch = container.batch;
        linked[at].conditional |= container.conditional;
        linked[at].serves_listeners |= container.serves_listeners;
        linked[at].container_factories.append(&mut container.container_factories);
    }
    linked
}

/// By qualifier, else by type, then `@Primary`, then name.
fn bean_for<'f>(wanted: &BeanKey, factories: &'f [Factory]) -> Option<&'f Factory> {
    let only = |test: &dyn Fn(&BeanKey) -> bool| {
        let mut beans = factories.iter().filter(|factory| matches!(&factory.wiring, Wiring::Bean(key) if test(key)));
        beans.next().filter(|first| beans.all(|other| other.site == first.site))
    };
    if wanted.decisive {
        return only(&|bean| bean.name == wanted.name);
    }
    let fits = |bean: &BeanKey| bean.types == wanted.types || bean.types.is_empty() || wanted.types.is_empty();
    only(&fits)
        .or_else(|| only(&|bean| fits(bean) && bean.decisive))
        .or_else(|| only(&|bean| fits(bean) && bean.name == wanted.name))
}

/// What a container or customizer adds to the factory that it is handed.
fn changes(factory: &Factory) -> Config {
    Config {
        base: if factory.base == Base::Boot { Base::Empty } else { factory.base },
        settings: factory.settings.clone(),
    }
}

fn lay_over(container: &mut Factory, mut config: Config) {
    config.put_all(changes(container));
    (container.base, container.settings, container.wiring) = (config.base, config.settings, Wiring::Alone);
}
