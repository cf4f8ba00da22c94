//! The annotations that make a bean exist only under some profiles or settings.

use super::source::Source;
use crate::jvm::{expression::Annotation, outline::Declaration};

/// A class and the classes around it.
pub fn classes<'s, 'a>(source: &'s Source<'a>, class: Option<usize>) -> impl Iterator<Item = &'s Declaration<'a>> {
    source.scopes(class).flatten().map(|at| &source.outline().classes[at])
}

/// Leaves out those that hold by default.
pub fn on<'s, 'a>(
    source: &'s Source<'a>,
    declarations: impl Iterator<Item = &'s Declaration<'a>>,
) -> impl Iterator<Item = &'s Annotation<'a>> {
    declarations.flat_map(|declaration| &declaration.annotations).filter(|annotation| {
        let on_by_default =
            annotation.get(&["matchIfMissing"]).is_some_and(|flag| &source.text[flag.span.clone()] == "true");
        let name = annotation.name.text;
        name == "Profile" || name.starts_with("Conditional") && !name.ends_with("OnClass") && !on_by_default
    })
}
