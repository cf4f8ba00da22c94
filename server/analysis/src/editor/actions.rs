//! Inserting a P99 declaration.

use super::clients_for;
use crate::{Fix, FixKind, budget::Budget, fix::Intent, resolve::Model, settings::declared_duration, wording::brief};
use kafka_config_syntax::Span;
use std::time::Duration;

pub fn actions(model: &Model, file: usize, span: Span) -> Vec<Fix> {
    let document = &model.unit.files[file].document;
    let lines = document.line_of(span.start)..=document.line_of(span.end);
    let mut here = model.placed.iter().filter(|placed| {
        placed.id.file == file && lines.contains(&document.line_of(model.unit.entry(placed.id).key.start))
    });
    let undeclared = here.find_map(|placed| {
        let budgets = clients_for(model, placed)
            .into_iter()
            .filter_map(|index| Some((index, model.clients[index].budget.as_ref()?)));
        budgets.filter(|(_, budget)| budget.p99.is_none()).min_by_key(|(index, _)| model.clients[*index].view)
    });
    let declare = |(client, budget): (usize, &Budget)| {
        // We know no P99, so the one that is written claims only that the batch just fits.
        let fitting = budget.sum().allowance_with_margin();
        let whole = Duration::new(fitting.as_secs(), fitting.subsec_millis() * 1_000_000);
        let time =
            declared_duration(Some(if whole.is_zero() { fitting } else { whole }).filter(|time| !time.is_zero())?);
        let value = format!("{time} -- the most that fits; replace it with your measured P99");
        let intent = Intent::Declare { name: "p99", value, beside: budget.sum().keys()[0] };
        let mut fix = Fix::new(FixKind::Manual, format!("Declare a P99 (at most {} fits)", brief(fitting)), [intent]);
        fix.clients = vec![client];
        Some(fix)
    };
    undeclared.and_then(declare).into_iter().collect()
}
