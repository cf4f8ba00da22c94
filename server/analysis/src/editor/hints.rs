//! The share of the budget in use or, with no P99, the time that each record may take.

use crate::{
    budget::{Budget, DeadlineKind, Verdict},
    finding::audience::Audience,
    resolve::Model,
    rules::overrun,
    wording::brief,
};
use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

#[derive(Clone, Debug)]
pub struct Hint {
    pub offset: usize,
    pub label: String,
}

pub fn hints(model: &Model, file: usize) -> Vec<Hint> {
    if model.awaits_code() {
        return Vec::new();
    }
    let source = &model.unit.files[file];
    let mut by_line: BTreeMap<usize, Vec<(usize, &Budget)>> = BTreeMap::new();
    for (index, client) in model.clients.iter().enumerate() {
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
        Some(Hint {
            offset,
            label: whom.map_or(worst.clone(), |whom| format!("{}: {worst}", whom.trim_start_matches("profile "))),
        })
    };
    by_line.into_iter().filter_map(hint).collect()
}

fn strain(budget: &Budget) -> (Option<Verdict>, Option<u128>, Reverse<Duration>) {
    (budget.verdict(), budget.percent_used(), Reverse(budget.sum().allowance_with_margin()))
}

/// VS Code cuts a hint at 43 characters.
fn label(budget: &Budget) -> String {
    let sum = budget.sum();
    match budget.p99.zip(budget.percent_used()) {
        Some((p99, percent)) => {
            format!("uses {percent}% of budget ({} of {})", brief(sum.cost_with_margin(p99)), brief(sum.limit()))
        }
        None => {
            let each = if sum.counts_batch || sum.kind != DeadlineKind::Poll { "record" } else { "poll" };
            format!("allows {} a {each}, {} with margin", brief(sum.allowance()), brief(sum.allowance_with_margin()))
        }
    }
}
