//! Gives each listener container factory the `ConsumerFactory` bean that Spring would inject.

use super::{
    config::Config,
    model::{Base, BeanKey, Code, Factory, Wiring},
};

/// Matching is quadratic, and no real file comes near.
const MAX_FACTORIES: usize = 512;

/// The factories of all of a module's files, with injections between files resolved.
pub fn module_factories<'a>(sources: impl IntoIterator<Item = &'a Code>) -> Vec<Factory> {
    let mut factories = inject(sources.into_iter().flat_map(|code| code.factories.iter().cloned()).collect());
    let has_beans = factories.iter().any(|factory| matches!(factory.wiring, Wiring::Bean(_)));
    let mut boots_own = Config::new(if has_beans { Base::Unknown } else { Base::Boot });
    for customizer in factories.iter().filter(|factory| factory.wiring == Wiring::Customizer && !has_beans) {
        boots_own.put_all(changes(customizer));
    }
    for factory in factories.iter_mut().filter(|factory| matches!(factory.wiring, Wiring::Injected(_))) {
        lay_over(factory, boots_own.clone());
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
        let Some(bean) = bean_for(&container, &linked).cloned() else {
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
        linked[at].serves_listeners |= container.serves_listeners;
        linked[at].container_factories.append(&mut container.container_factories);
    }
    linked
}

/// By qualifier, else by type, then `@Primary`, then name.
fn bean_for<'f>(container: &Factory, factories: &'f [Factory]) -> Option<&'f Factory> {
    let Wiring::Injected(wanted) = &container.wiring else {
        return None;
    };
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
