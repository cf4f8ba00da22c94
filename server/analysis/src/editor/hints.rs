//! The share of the budget in use or, with no P99, the time that each record may take.

use crate::{
    budget::{Budget, Verdict},
    finding::audience::Audience,
    resolve::Model,
    rules::overrun,
    wording::in_seconds,
};
use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

#[derive(Clone, Debug)]
pub struct Hint {
    pub offset: usize,
    pub label: String,
}

pub fn hints(model: &Model, file: usize) -> Vec<Hint> {
    let source = &model.unit.files[file];
    let mut by_line: BTreeMap<usize, Vec<(usize, &Budget)>> = BTreeMap::new();
    for (index, client) in model.clients.iter().enumerate().filter(|_| !model.awaits_code()) {
        let Some(budget) = &client.budget else { continue };
        let place = overrun::place(client, budget.sum());
        if place.path == source.path {
            let rest = &source.document.text()[place.span.end..];
            let line_end = place.span.end + rest.find(['\n', '\r']).unwrap_or(rest.len());
            by_line.entry(line_end).or_default().push((index, budget));
        }
    }
    let audience = Audience::new(model);
    let hint = |(offset, budgets): (usize, Vec<(usize, &Budget)>)| {
        let worst = label(budgets.iter().map(|(_, budget)| *budget).max_by_key(|budget| strain(budget))?);
        let alike = budgets.iter().filter(|(_, budget)| label(budget) == worst);
        let clients: Vec<usize> = alike.map(|(client, _)| *client).collect();
        let whom = audience.of(&clients).filter(|_| clients.len() < budgets.len());
        Some(Hint { offset, label: whom.map_or(worst.clone(), |whom| format!("{worst} ({whom})")) })
    };
    by_line.into_iter().filter_map(hint).collect()
}

fn strain(budget: &Budget) -> (Option<Verdict>, Option<u128>, Reverse<Duration>) {
    (budget.verdict(), budget.percent_used(), Reverse(budget.sum().allowance_with_margin()))
}

fn label(budget: &Budget) -> String {
    let sum = budget.sum();
    match budget.p99.zip(budget.percent_used()) {
        Some((p99, percent)) => {
            let (cost, limit) = (in_seconds(sum.cost(p99)), in_seconds(sum.limit()));
            format!("{percent}% of budget: {cost} with a {} margin, in {limit}", sum.factor)
        }
        None => sum.allowance_in_words(),
    }
}
