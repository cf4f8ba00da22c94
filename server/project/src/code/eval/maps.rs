//! Maps and `Properties`, in Java's and Kotlin's libraries and in Guava.

use super::{Evaluator, Passed, Purpose, Value};
use crate::code::{config::Config, keys, model::Base};
use std::ops::Range;

const CLASSES: [&str; 5] = ["HashMap", "LinkedHashMap", "TreeMap", "ConcurrentHashMap", "Properties"];
const BUILDERS: [&str; 6] = ["mapOf", "mutableMapOf", "hashMapOf", "linkedMapOf", "emptyMap", "newHashMap"];
const READERS: [&str; 12] = [
    "get",
    "getProperty",
    "getOrDefault",
    "contains",
    "containsKey",
    "isEmpty",
    "size",
    "toString",
    "forEach",
    "entrySet",
    "keySet",
    "stringPropertyNames",
];

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn new_map(&mut self, owner: &str, name: &str, arguments: &[Passed<'a>]) -> Option<Value<'a>> {
        let is_map_class = matches!(owner, "Map" | "ImmutableMap");
        match (name, arguments) {
            ("entry", [key, value]) if is_map_class => {
                return Some(Value::pair(key.value.clone(), value.value.clone()));
            }
            ("Pair", [key, value]) => {
                return Some(Value::pair(key.value.clone(), value.value.clone()));
            }
            ("unmodifiableMap", [map]) => return Some(map.value.clone()),
            _ => {}
        }
        let alternates = name == "singletonMap" || is_map_class && name == "of";
        let collects = CLASSES.contains(&name)
            || BUILDERS.contains(&name)
            || name == "buildMap"
            || is_map_class && matches!(name, "ofEntries" | "copyOf" | "builder");
        if !alternates && !collects {
            return None;
        }
        let map = self.allocate(Purpose::Map, Config::new(Base::Empty));
        if alternates {
            arguments.chunks_exact(2).for_each(|entry| self.put_passed(map, &entry[0], &entry[1]));
            return Some(Value::Map(map));
        }
        for argument in arguments {
            match &argument.value {
                // A capacity.
                Value::Number(_) => {}
                Value::Lambda(body) => drop(self.apply_to(body, &Value::Map(map))),
                _ => self.put_any(map, argument),
            }
        }
        Some(Value::Map(map))
    }

    pub(super) fn map_method(&mut self, map: usize, name: &str, arguments: &[Passed<'a>]) -> Option<Value<'a>> {
        match (name, arguments) {
            ("put" | "set" | "setProperty", [key, value]) => self.put_passed(map, key, value),
            ("putAll", [more]) => self.put_any(map, more),
            ("putIfAbsent" | "computeIfAbsent" | "getOrPut", [key, value]) => {
                let config = &self.objects[map].config;
                match key.value.known().and_then(|key| config.get(&key)) {
                    Some(_) => {}
                    None if config.base == Base::Empty => self.put_passed(map, key, value),
                    None => self.put(map, &key.value, &Value::Unknown, &key.span),
                }
            }
            ("remove" | "replace" | "merge" | "compute", [key, ..]) => {
                self.put(map, &key.value, &Value::Unknown, &key.span)
            }
            ("plus", [more]) => {
                let copy = self.copy(Purpose::Map, &Value::Map(map));
                self.put_any(copy, more);
                return Some(Value::Map(copy));
            }
            ("toMap" | "toMutableMap" | "toProperties" | "build" | "clone", []) => {
                return Some(Value::Map(self.copy(Purpose::Map, &Value::Map(map))));
            }
            _ if READERS.contains(&name) => {
                self.unseen(name, arguments);
                return Some(Value::Unknown);
            }
            _ => return None,
        }
        // Guava's builder chains its calls.
        Some(Value::Map(map))
    }

    pub(super) fn map_plus(&mut self, map: &Value<'a>, more: &Value<'a>, span: &Range<usize>) -> Value<'a> {
        let copy = self.copy(Purpose::Map, map);
        self.put_any(copy, &Passed { name: None, value: more.clone(), span: span.clone() });
        Value::Map(copy)
    }

    /// Adds a pair, or all of another map.
    pub(super) fn put_any(&mut self, map: usize, more: &Passed<'a>) {
        match &more.value {
            Value::Pair(key, value) => self.put(map, key, value, &more.span),
            other => {
                let entries = self.entries(other);
                self.change(map, |config| config.put_all(entries));
            }
        }
    }

    pub(super) fn put_passed(&mut self, map: usize, key: &Passed<'a>, value: &Passed<'a>) {
        self.put(map, &key.value, &value.value, &(key.span.start..value.span.end));
    }

    pub(super) fn put(&mut self, map: usize, key: &Value<'a>, value: &Value<'a>, span: &Range<usize>) {
        let name = match key {
            Value::Foreign { owner, name } => match keys::key_of_constant(name) {
                None if keys::is_plugin_constant(owner, name) => return,
                key => key.map(str::to_owned),
            },
            Value::Text(_) => key.known(),
            _ => None,
        };
        let setting = name.map(|name| keys::setting(&name, value.as_entry(), self.source.site(span)));
        self.change(map, |config| match setting {
            Some(setting) => config.put(setting),
            None => config.lose_track(),
        });
    }
}
