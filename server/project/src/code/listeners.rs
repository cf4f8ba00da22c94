//! Spring's and Micronaut's `@KafkaListener`.

use super::{
    conditions,
    config::MAX_SETTINGS,
    eval::{Evaluator, GAP},
    keys,
    model::{Listener, Presence},
    source::Source,
};
use crate::{
    jvm::{
        expression::{Annotation, Expr},
        outline::{Declaration, Variable},
    },
    properties,
};
use std::ops::Range;

/// Spring takes these from the annotation's own attributes, never from `properties`.
const NOT_OVERRIDABLE: [&str; 2] = ["group.id", "client.id"];

pub fn find(source: &Source) -> Vec<Listener> {
    let outline = source.outline();
    let is_micronaut =
        outline.imports.iter().any(|path| path.starts_with(&["io", "micronaut", "configuration", "kafka"]));
    let mut reader = Reader { source, evaluator: Evaluator::new(source), is_micronaut };
    let classes = outline.classes.iter().enumerate().map(|(at, class)| (class, Some(at), None));
    let methods = outline
        .functions
        .iter()
        .map(|method| (&method.declaration, method.declaration.class, Some(&method.parameters[..])));
    let mut listeners = Vec::new();
    for (declaration, class, parameters) in classes.chain(methods) {
        for annotation in listener_annotations(declaration) {
            reader.evaluator.restart(class);
            let owner = class.filter(|_| parameters.is_some()).map(|at| format!("{}.", outline.classes[at].name.text));
            let name = owner.unwrap_or_default() + declaration.name.text;
            listeners.push(reader.listener(name, class, annotation, parameters.unwrap_or_default()));
        }
    }
    listeners.sort_by_key(|listener| listener.site.bytes.start);
    listeners
}

fn listener_annotations<'d, 'a>(declaration: &'d Declaration<'a>) -> Vec<&'d Annotation<'a>> {
    let grouped = declaration.annotation("KafkaListeners").into_iter().flat_map(|group| &group.arguments);
    let grouped = grouped.flat_map(|argument| nested_annotations(&argument.value));
    declaration.annotations.iter().chain(grouped).filter(|annotation| annotation.name.text == "KafkaListener").collect()
}

fn nested_annotations<'e, 'a>(list: &'e Expr<'a>) -> impl Iterator<Item = &'e Annotation<'a>> {
    list.elements().into_iter().filter_map(|element| match element {
        Expr::Annotation(annotation) => Some(annotation),
        _ => None,
    })
}

struct Reader<'s, 'a> {
    source: &'s Source<'a>,
    evaluator: Evaluator<'s, 'a>,
    is_micronaut: bool,
}

impl<'a> Reader<'_, 'a> {
    fn listener(
        &mut self,
        name: String,
        class: Option<usize>,
        annotation: &Annotation<'a>,
        parameters: &[Variable<'a>],
    ) -> Listener {
        let id = self.evaluator.label(annotation, &["id"]);
        let id_is_group =
            !self.is_micronaut && self.evaluator.attribute(annotation, &["idIsGroup"]).as_deref() != Some("false");
        let batch = self.evaluator.attribute(annotation, &["batch"]).and_then(|flag| flag.parse().ok());
        let mut listener = Listener {
            name,
            group: self.evaluator.label(annotation, &["groupId", "value"]).or(id.clone().filter(|_| id_is_group)),
            id,
            container_factory: self.evaluator.label(annotation, &["containerFactory"]),
            client_id_prefix: self.evaluator.label(annotation, &["clientIdPrefix"]),
            batch: batch.unwrap_or_else(|| !self.is_micronaut && takes_batch(parameters)),
            settings: Vec::new(),
            opaque: false,
            presence: self.presence(class),
            site: self.source.site(&annotation.name.span),
        };
        if let Some(properties) = annotation.get(&["properties"]) {
            for element in properties.value.elements() {
                self.property(&mut listener, element, &properties.span);
            }
        }
        listener
    }

    /// Spring evaluates conditions on a bean's class, and never on a listener method.
    fn presence(&mut self, class: Option<usize>) -> Presence {
        let found: Vec<_> = conditions::on(self.source, conditions::classes(self.source, class)).collect();
        let profiles = match found[..] {
            [] => return Presence::Always,
            [only] if only.name.text == "Profile" => self.evaluator.labels(only, &["value"]).join(","),
            _ => return Presence::Sometimes,
        };
        if profiles.contains("#{") { Presence::Sometimes } else { Presence::InProfiles(profiles) }
    }

    fn property(&mut self, listener: &mut Listener, element: &Expr<'a>, all: &Range<usize>) {
        let (line, span) = match element {
            Expr::Annotation(property) => {
                let [name, value] =
                    ["name", "value"].map(|part| self.evaluator.attribute(property, &[part]).unwrap_or(GAP.into()));
                (format!("{name}={value}"), &property.name.span)
            }
            Expr::Literal(token) => (self.evaluator.eval(element).with_gaps(), &token.span),
            Expr::Operation(_, span) => (self.evaluator.eval(element).with_gaps(), span),
            _ => (self.evaluator.eval(element).with_gaps(), all),
        };
        let is_readable = |text: &str| !text.contains(GAP) && !text.contains("#{");
        for (key, value) in properties::entries(&line) {
            if !is_readable(key) || key.contains("${") || listener.settings.len() == MAX_SETTINGS {
                listener.opaque = true;
            } else if self.is_micronaut || !NOT_OVERRIDABLE.contains(&key) {
                listener.settings.retain(|earlier| earlier.key != key);
                listener.settings.push(keys::setting(
                    key,
                    is_readable(value).then(|| value.to_owned()),
                    self.source.site(span),
                ));
            }
        }
    }
}

fn takes_batch(parameters: &[Variable]) -> bool {
    let mut payloads = parameters
        .iter()
        .map(|parameter| &parameter.declaration)
        .filter(|parameter| parameter.annotation("Header").is_none());
    payloads.any(|payload| matches!(payload.kind.name, "List" | "MutableList" | "ConsumerRecords"))
}
