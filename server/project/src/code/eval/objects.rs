//! The objects that carry a consumer's configuration: maps, consumer factories and listener containers.

use super::{Evaluator, Passed, Value};
use crate::{
    code::{
        config::Config,
        model::{Base, BeanKey},
    },
    jvm::expression::Lambda,
    properties::dashed,
};

#[derive(Clone)]
pub struct Object {
    pub purpose: Purpose,
    /// A container's holds only what it overrides, and an injected factory's only what is added to it.
    pub config: Config,
    /// The name of the `@Bean` method that returned it.
    pub bean: Option<String>,
    /// Reported elsewhere: it was made by another bean or for a field, or is one of several alternatives.
    pub disowned: bool,
}

#[derive(Clone, PartialEq)]
pub enum Purpose {
    Map,
    /// A consumer, or a factory of them.
    Consumer,
    Injected(BeanKey),
    /// What a customizer is handed.
    Customized,
    /// What a customizer of Cloud Stream's binder is handed.
    Bound,
    /// Reactor's `ReceiverOptions`.
    Receiver,
    Container {
        consumers: Option<usize>,
        batch: bool,
    },
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn allocate(&mut self, purpose: Purpose, config: Config) -> usize {
        self.spend(config.settings.len());
        self.objects.push(Object { purpose, config, bean: None, disowned: false });
        self.objects.len() - 1
    }

    pub(super) fn disown(&mut self, first: usize) {
        self.objects[first..].iter_mut().for_each(|object| object.disowned = true);
    }

    pub(super) fn entries(&self, map: &Value<'a>) -> Config {
        match map {
            Value::Map(id) => self.objects[*id].config.clone(),
            _ => Config::new(Base::Unknown),
        }
    }

    pub(super) fn copy(&mut self, purpose: Purpose, map: &Value<'a>) -> usize {
        self.allocate(purpose, self.entries(map))
    }

    pub(super) fn change(&mut self, id: usize, change: impl FnOnce(&mut Config)) {
        let config = &mut self.objects[id].config;
        let before = (id < self.first_certain_object).then(|| config.clone());
        change(config);
        if let Some(before) = before {
            *config = before.either(config);
        }
        self.spend(self.objects[id].config.settings.len() / 4);
    }

    /// Code that cannot be seen gets hold of the value.
    pub(super) fn escape(&mut self, value: &Value<'a>) {
        if let Value::Map(id) = value {
            self.objects[*id].config.lose_track();
        }
    }

    /// What is known of a value that is one of these.
    pub(super) fn any_of(&mut self, values: Vec<Value<'a>>) -> Value<'a> {
        values.into_iter().reduce(|first, second| self.either(first, second)).unwrap_or(Value::Unknown)
    }

    fn either(&mut self, first: Value<'a>, second: Value<'a>) -> Value<'a> {
        use Value::{ConsumerFactory, Container, Map, Null, Unknown, Unset};
        match (&first, &second) {
            (Unset, _) | (Null, Map(_) | ConsumerFactory(_) | Container(_)) => second,
            (Map(_) | ConsumerFactory(_) | Container(_), Null) => first,
            (Map(a), Map(b)) | (ConsumerFactory(a), ConsumerFactory(b)) | (Container(a), Container(b)) if a == b => {
                first
            }
            (Map(a), Map(b)) => Map(self.merge(Purpose::Map, [*a, *b])),
            (ConsumerFactory(a), ConsumerFactory(b))
                if self.objects[*a].purpose == Purpose::Consumer && self.objects[*b].purpose == Purpose::Consumer =>
            {
                ConsumerFactory(self.merge(Purpose::Consumer, [*a, *b]))
            }
            _ if first.known().is_some() && first.known() == second.known() => first,
            _ => Unknown,
        }
    }

    fn merge(&mut self, purpose: Purpose, ids: [usize; 2]) -> usize {
        ids.iter().for_each(|&id| self.objects[id].disowned = true);
        self.allocate(purpose, self.objects[ids[0]].config.either(&self.objects[ids[1]].config))
    }

    pub(super) fn new_object(&mut self, owner: &str, name: &str, arguments: &[Passed<'a>]) -> Option<Value<'a>> {
        let values: Vec<&Value> = arguments.iter().map(|argument| &argument.value).collect();
        Some(match (name, &values[..]) {
            ("buildConsumerProperties", _) => Value::Map(self.allocate(Purpose::Map, Config::new(Base::Boot))),
            ("DefaultKafkaConsumerFactory", [map, ..]) => Value::ConsumerFactory(self.copy(Purpose::Consumer, map)),
            ("create", _) if owner == "ReceiverOptions" => {
                let config = values.first().map_or(Config::new(Base::Empty), |map| self.entries(map));
                Value::ConsumerFactory(self.allocate(Purpose::Receiver, config))
            }
            ("KafkaConsumer", [map, ..]) if self.source.class(name).is_none() => {
                self.copy(Purpose::Consumer, map);
                Value::Unknown
            }
            ("ConcurrentKafkaListenerContainerFactory" | "ContainerProperties", _) => Value::Container(
                self.allocate(Purpose::Container { consumers: None, batch: false }, Config::new(Base::Empty)),
            ),
            // Boot's configurer, and a container made by hand.
            ("configure", [container @ Value::Container(_), consumers])
            | ("ConcurrentMessageListenerContainer" | "KafkaMessageListenerContainer", [consumers, container]) => {
                self.set_member(container, "consumerFactory", consumers);
                Value::Unknown
            }
            (_, [Value::Lambda(body)]) => self.customize(name, body)?,
            _ => return None,
        })
    }

    /// Runs the body of a customizer of this type, if it is one.
    pub(super) fn customize(&mut self, kind: &str, body: &Lambda<'a>) -> Option<Value<'a>> {
        let (subject, purpose): (fn(usize) -> Value<'a>, _) = match kind {
            "DefaultKafkaConsumerFactoryCustomizer" => (Value::ConsumerFactory, Purpose::Customized),
            "ContainerCustomizer" => (Value::Container, Purpose::Customized),
            "ConsumerConfigCustomizer" => (Value::Map, Purpose::Bound),
            "ListenerContainerCustomizer" => (Value::Container, Purpose::Bound),
            _ => return None,
        };
        let id = self.allocate(purpose, Config::new(Base::Empty));
        self.apply(body, subject(id));
        Some(Value::ConsumerFactory(id))
    }

    /// Kotlin's `factory.containerProperties`, which is Java's `factory.getContainerProperties()`.
    pub(super) fn property(&mut self, receiver: &Value<'a>, name: &str) -> Option<Value<'a>> {
        Some(match (receiver, name) {
            (Value::Container(_), "containerProperties") => receiver.clone(),
            (Value::Container(id), "kafkaConsumerProperties") => Value::Map(*id),
            (Value::Container(id), "consumerFactory") => match self.objects[*id].purpose {
                Purpose::Container { consumers: Some(consumers), .. } => Value::ConsumerFactory(consumers),
                _ => Value::Unknown,
            },
            (Value::ConsumerFactory(id), "configurationProperties") => match self.objects[*id].purpose {
                Purpose::Consumer => Value::Map(self.copy(Purpose::Map, &Value::Map(*id))),
                _ => Value::Unknown,
            },
            (Value::Boot(prefix), _) if name.starts_with(char::is_lowercase) && prefix.matches('.').count() < 3 => {
                Value::Boot(format!("{prefix}.{}", dashed(name)).into())
            }
            _ => return None,
        })
    }

    pub(super) fn set_member(&mut self, receiver: &Value<'a>, name: &str, value: &Value<'a>) {
        let &Value::Container(id) = receiver else {
            return;
        };
        let certain = id >= self.first_certain_object;
        match (name, &mut self.objects[id].purpose) {
            ("kafkaConsumerProperties", _) => {
                let entries = self.entries(value);
                self.change(id, |config| *config = entries);
            }
            ("consumerFactory", Purpose::Container { consumers, .. }) => {
                *consumers =
                    if let (Value::ConsumerFactory(given), true) = (value, certain) { Some(*given) } else { None };
            }
            ("batchListener" | "isBatchListener", Purpose::Container { batch, .. }) => {
                *batch = certain && value.known().as_deref() == Some("true");
            }
            _ => {}
        }
    }

    /// The options are immutable: each method returns a changed copy.
    fn receiver_option(&mut self, id: usize, name: &str, arguments: &[Passed<'a>]) -> usize {
        let ("consumerProperty", [key, value]) = (name, arguments) else {
            return id;
        };
        self.objects[id].disowned = true;
        let copy = self.copy(Purpose::Receiver, &Value::Map(id));
        self.put_passed(copy, key, value);
        copy
    }

    pub(super) fn object_method(
        &mut self,
        receiver: &Value<'a>,
        name: &str,
        arguments: &[Passed<'a>],
    ) -> Option<Value<'a>> {
        match (receiver, name, arguments) {
            (&Value::ConsumerFactory(id), _, _) if self.objects[id].purpose == Purpose::Receiver => {
                return Some(Value::ConsumerFactory(self.receiver_option(id, name, arguments)));
            }
            (Value::ConsumerFactory(id), "updateConfigs", [more]) => self.put_any(*id, more),
            (Value::ConsumerFactory(id), "removeConfig", [key]) => {
                self.put(*id, &key.value, &Value::Unknown, &key.span)
            }
            (Value::Boot(prefix), "buildProperties", _) if prefix.ends_with(".consumer") => {
                return self.new_object("", "buildConsumerProperties", &[]);
            }
            (Value::Container(_), "setContainerCustomizer", [Passed { value: Value::Lambda(body), .. }]) => {
                drop(self.apply(body, receiver.clone()))
            }
            (Value::Container(_), _, [value]) => self.set_member(receiver, &property_name(name, "set")?, &value.value),
            (_, _, []) => return self.property(receiver, &property_name(name, "get")?),
            _ => return None,
        }
        Some(Value::Unknown)
    }
}

/// `getMaxPollRecords` is `maxPollRecords`.
fn property_name(accessor: &str, verb: &str) -> Option<String> {
    let mut letters = accessor.strip_prefix(verb)?.chars();
    Some(letters.next()?.to_lowercase().chain(letters).collect())
}
