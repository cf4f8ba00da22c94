//! Finds the consumers that a file builds, by evaluating each of its entry points.

use super::{
    conditions,
    config::Config,
    eval::{Evaluator, Object, Purpose, Value, type_arguments},
    keys::configure_consumer,
    model::{Base, BeanKey, DEFAULT_CONTAINER_FACTORY, Factory, Wiring},
    source::Source,
    wiring,
};
use crate::jvm::outline::Declaration;
use std::collections::HashSet;

pub fn find(source: &Source) -> Vec<Factory> {
    let outline = source.outline();
    let mut evaluator = Evaluator::new(source);
    let mut found = Vec::new();
    for function in &outline.functions {
        evaluator.restart(function.declaration.class);
        let result = evaluator.enter(function);
        found.push(Entry::new(source, &function.declaration, &mut evaluator).report(&result));
    }
    for field in outline.fields.iter().filter(|field| !field.initializer.is_empty()) {
        evaluator.restart(field.declaration.class);
        evaluator.initial_value(field);
        found.push(Entry::new(source, &field.declaration, &mut evaluator).report(&Value::Unknown));
    }

    // A helper is judged where it is called, with its real arguments.
    let reached: HashSet<usize> = evaluator.reached.into_iter().collect();
    let is_kept = |factory: &Factory, of_bean: bool| of_bean || !reached.contains(&factory.site.bytes.start);
    let kept = found.into_iter().flatten().filter(|(factory, of_bean)| is_kept(factory, *of_bean));
    wiring::within_file(kept.map(|(factory, _)| factory).collect())
}

/// A function or field, after it was evaluated.
struct Entry<'e, 'a> {
    source: &'e Source<'a>,
    declaration: &'e Declaration<'a>,
    objects: Vec<Object>,
    /// Empty unless it is a `@Bean` method.
    bean_names: Vec<String>,
    gave_up: bool,
}

impl<'e, 'a> Entry<'e, 'a> {
    fn new(source: &'e Source<'a>, declaration: &'e Declaration<'a>, evaluator: &mut Evaluator<'_, 'a>) -> Self {
        let bean_names = evaluator.bean_names(declaration);
        Entry {
            source,
            declaration,
            objects: std::mem::take(&mut evaluator.objects),
            bean_names,
            gave_up: evaluator.gave_up,
        }
    }

    /// Each factory, with whether it is a bean's and so stands even if other code calls the method.
    fn report(&self, result: &Value) -> Vec<(Factory, bool)> {
        let returned = match result {
            Value::ConsumerFactory(id) | Value::Container(id) => Some(*id),
            _ => None,
        };
        let fed: HashSet<usize> = self
            .objects
            .iter()
            .filter_map(|object| match object.purpose {
                Purpose::Container { consumers, .. } => consumers,
                _ => None,
            })
            .collect();
        let own = self
            .objects
            .iter()
            .enumerate()
            .filter(|&(id, object)| Some(id) == returned || !object.disowned && !fed.contains(&id));
        let mut factories: Vec<Factory> =
            own.filter_map(|(id, object)| self.factory_of(object, Some(id) == returned)).collect();
        if returned.is_none() {
            factories.extend(self.unfollowed_bean());
        }
        let is_bean = !self.bean_names.is_empty();
        if let (Value::Map(id), []) = (result, &factories[..]) {
            // Another file turns it into a consumer.
            let config = &self.objects[*id].config;
            let is_consumer = config.base == Base::Boot || configure_consumer(&config.settings);
            return is_consumer.then(|| (self.factory(config.clone()), false)).into_iter().collect();
        }
        factories.into_iter().map(|factory| (factory, is_bean)).collect()
    }

    fn factory_of(&self, object: &Object, returned: bool) -> Option<Factory> {
        let config = object.config.clone();
        let changes_something = config.base != Base::Empty || !config.settings.is_empty();
        match &object.purpose {
            Purpose::Consumer if returned && !self.bean_names.is_empty() => Some(self.consumer_bean(config)),
            Purpose::Consumer => Some(self.factory(config)),
            // Options that are only handed on are reported where they are made.
            Purpose::Receiver if config.base != Base::Unknown || returned || !config.settings.is_empty() => {
                Some(self.factory(config))
            }
            Purpose::Bound if changes_something => Some(self.factory(over(Base::Unknown, config))),
            Purpose::Injected(_) | Purpose::Customized if changes_something => Some(Factory {
                serves_listeners: true,
                wiring: Wiring::Customizer,
                ..self.factory(over(Base::Boot, config))
            }),
            Purpose::Container { consumers, batch } => {
                let factory = self.container(consumers.map(|id| &self.objects[id]), config);
                let is_bean = returned && !self.bean_names.is_empty();
                let has_own_consumers = consumers.is_some() && factory.wiring == Wiring::Alone;
                let container_factories = if returned { self.bean_names.clone() } else { Vec::new() };
                (is_bean || has_own_consumers || changes_something).then_some(Factory {
                    serves_listeners: is_bean,
                    container_factories,
                    batch: *batch,
                    ..factory
                })
            }
            _ => None,
        }
    }

    fn container(&self, consumers: Option<&Object>, overrides: Config) -> Factory {
        let (mut config, wiring) = match consumers {
            Some(Object { bean: Some(name), .. }) => (
                Config::new(Base::Boot),
                Wiring::Injected(BeanKey { name: name.clone(), types: String::new(), decisive: true }),
            ),
            Some(Object { purpose: Purpose::Injected(key), .. }) => {
                (Config::new(Base::Boot), Wiring::Injected(key.clone()))
            }
            Some(object) => (object.config.clone(), Wiring::Alone),
            None => (Config::new(Base::Unknown), Wiring::Alone),
        };
        config.put_all(overrides);
        Factory { wiring, ..self.factory(config) }
    }

    fn consumer_bean(&self, config: Config) -> Factory {
        let types = type_arguments(self.declaration.kind);
        let serves_listeners = matches!(&*types, "" | wiring::BOOTS_TYPES);
        let key = BeanKey {
            name: self.bean_names[0].clone(),
            types,
            decisive: self.declaration.annotation("Primary").is_some(),
        };
        Factory { serves_listeners, wiring: Wiring::Bean(key), ..self.factory(config) }
    }

    /// A bean whose type shows what it is, though its body could not be followed.
    fn unfollowed_bean(&self) -> Option<Factory> {
        let unknown = Config::new(Base::Unknown);
        match self.declaration.kind.name {
            _ if self.bean_names.is_empty() => None,
            "ConsumerFactory" | "DefaultKafkaConsumerFactory" => Some(self.consumer_bean(unknown)),
            "ConsumerConfigCustomizer" | "ReceiverOptions" => Some(self.factory(unknown)),
            "DefaultKafkaConsumerFactoryCustomizer" => {
                Some(Factory { serves_listeners: true, wiring: Wiring::Customizer, ..self.factory(unknown) })
            }
            kind if kind.ends_with("KafkaListenerContainerFactory") => Some(Factory {
                serves_listeners: true,
                container_factories: self.bean_names.clone(),
                ..self.factory(unknown)
            }),
            _ => None,
        }
    }

    fn factory(&self, mut config: Config) -> Factory {
        let conditional = self.is_conditional();
        if self.gave_up {
            config.lose_track();
        } else if conditional && self.has_stand_in() {
            config = config.either(&Config::new(Base::Boot));
        }
        let class = self.declaration.class.map(|at| self.source.outline().classes[at].name.text);
        let name = match self.declaration.name.text {
            "{" | "init" | "constructor" => class.unwrap_or("init"),
            name => name,
        };
        Factory {
            name: name.to_owned(),
            base: config.base,
            serves_listeners: false,
            container_factories: Vec::new(),
            batch: false,
            conditional,
            wiring: Wiring::Alone,
            settings: config.settings,
            site: self.source.site(&self.declaration.name.span),
        }
    }

    /// Whether Boot's own bean applies in its absence. A listener that names a missing container factory fails instead.
    fn has_stand_in(&self) -> bool {
        !self.declaration.kind.name.ends_with("KafkaListenerContainerFactory")
            || self.bean_names.iter().any(|name| name == DEFAULT_CONTAINER_FACTORY)
    }

    /// Whether it exists only under some profiles or settings, and not by default.
    fn is_conditional(&self) -> bool {
        let declarations = conditions::classes(self.source, self.declaration.class).chain([self.declaration]);
        conditions::on(self.source, declarations).next().is_some()
    }
}

fn over(base: Base, changes: Config) -> Config {
    let mut config = Config::new(base);
    config.put_all(changes);
    config
}
