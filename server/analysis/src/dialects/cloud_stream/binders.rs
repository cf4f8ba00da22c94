//! Decides whether a binding is Kafka's.

use super::layers::{BINDER_TYPE, LAYERS, ROOT};
use crate::resolve::Scene;
use std::sync::Arc;

pub struct Binders<'a> {
    scene: &'a Scene<'a>,
    default: Option<String>,
    only_kafka: bool,
    kafka_binders: Vec<Arc<str>>,
}

impl<'a> Binders<'a> {
    pub fn new(scene: &'a Scene<'a>, has_streams: bool) -> Binders<'a> {
        let mut root = scene.stack();
        root.add(ROOT.slot());
        let mut binders = Binders {
            scene,
            default: root.option("default-binder").map(str::to_owned),
            only_kafka: false,
            kafka_binders: Vec::new(),
        };
        let declared = scene.names(&[&BINDER_TYPE]);
        binders.kafka_binders = declared.iter().filter(|name| binders.is_kafka(name)).cloned().collect();
        let built = &scene.build().binders;
        let is_written = LAYERS
            .iter()
            .any(|layer| layer.prefix.contains(".kafka.") && !layer.prefix.contains(".streams.") && scene.has(layer));
        let has_other = has_streams
            || built.iter().any(|binder| binder != "kafka")
            || binders.kafka_binders.len() < declared.len()
            || scene.mentions("spring.cloud.stream.rabbit");
        binders.only_kafka = !has_other
            && (is_written
                || !built.is_empty()
                || !declared.is_empty()
                || scene.mentions("spring.kafka")
                || scene.has_declarations());
        binders
    }

    fn is_kafka(&self, name: &str) -> bool {
        let mut binder = self.scene.stack();
        binder.add(BINDER_TYPE.named(name));
        binder.option("type").unwrap_or(name) == "kafka"
    }

    /// The name of the Kafka binder for a binding, empty for the unnamed one.
    pub fn serving(&self, named: Option<&str>, has_kafka_keys: bool) -> Option<Arc<str>> {
        match (named.or(self.default.as_deref()), &self.kafka_binders[..]) {
            (Some(name), _) => self.is_kafka(name).then(|| name.into()),
            _ if !self.only_kafka && !has_kafka_keys => None,
            (None, [only]) => Some(only.clone()),
            (None, _) => Some(Arc::default()),
        }
    }
}
