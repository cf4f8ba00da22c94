//! Makes one path hold a value, and leaves every other path alone.

use super::draft::{Draft, Part};
use super::insert::{self, Content};
use super::names::Target;
use super::readback::{Expected, Fact, leaves};
use super::writing::replace;
use super::{Proposal, refuse, rewrite};
use crate::{Document, Refusal, ScalarKind, Syntax, yaml};

pub(super) fn set(draft: &mut Draft, part: Part, target: &Target, value: &str) -> Result<(), Refusal> {
    let document = draft.document.as_ref();
    let existing = target.winner(document, part);
    let mut proposals = Vec::new();
    let mut replaceable = empty_parents(document, part, target);
    if let Some(index) = existing {
        let Some(scalar) = document.entries()[index].scalar() else {
            return refuse(rewrite::NOT_A_SCALAR);
        };
        if &*scalar.text == value {
            return Ok(());
        }
        replaceable.push(index);
        proposals = in_place(document, index, value);
    }
    match document.syntax() {
        Syntax::Properties if existing.is_some() => {}
        Syntax::Properties => proposals = insert::in_properties(document, part, target, value),
        Syntax::Yaml => proposals.extend(insert::in_yaml(document, part, target, &Content::Text(value))),
    }
    let added = vec![Fact::new(part, &target.dotted(), Some(value))];
    draft.attempt(
        proposals,
        &Expected { replaceable, added, effective: Some((part, target, value)), ..Expected::default() },
    )
}

/// Ways to change the value of this entry alone, where it stands.
pub(super) fn in_place(document: &Document, index: usize, value: &str) -> Vec<Proposal> {
    let entry = &document.entries()[index];
    match (entry.alias, entry.scalar()) {
        (Some(alias), _) if !document.is_copy(index) => {
            vec![vec![replace(alias, yaml::write_value(value, None, document.layout(index).in_flow))]]
        }
        (None, Some(scalar)) => rewrite::proposals(document, index, scalar, value),
        _ => Vec::new(),
    }
}

/// Parents of the target that hold nothing yet.
pub(super) fn empty_parents(document: &Document, part: Part, target: &Target) -> Vec<usize> {
    let is_empty_parent = |&index: &usize| {
        let entry = &document.entries()[index];
        entry.scalar().is_none_or(|scalar| scalar.kind == ScalarKind::Null) && target.is_below(&entry.path)
    };
    leaves(document, part.entries(document)).filter(is_empty_parent).collect()
}
