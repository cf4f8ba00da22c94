//! The budget as bars on one scale: what a batch costs, and what it may.

use anstyle::Style;
use kafka_config_analysis::{BudgetReport, seconds};

use crate::cli::terminal::{self, DIM, GREEN, RED, YELLOW, padded, paint};

struct Row {
    label: &'static str,
    time: u64,
    /// For a cost: the time that it may take, and the colour of what is over.
    allowed: Option<(u64, Style)>,
}

pub fn render(budget: &BudgetReport) -> String {
    let limit = budget.ceiling_ms.map_or(budget.deadline_ms, |ceiling| ceiling.min(budget.deadline_ms));
    let row = |label, time: Option<u64>, allowed| time.map(|time| Row { label, time, allowed });
    let rows = [
        row("batch", budget.cost_ms, Some((budget.deadline_ms, RED))),
        row("with margin", budget.cost_with_margin_ms, Some((limit, YELLOW))),
        row("ceiling", budget.ceiling_ms, None),
        row(budget.deadline_key, Some(budget.deadline_ms), None),
    ];
    let rows: Vec<Row> = rows.into_iter().flatten().collect();
    let label_width = rows.iter().map(|row| row.label.len()).max().unwrap_or(0);
    let longest = rows.iter().map(|row| row.time).max().unwrap_or(0).max(1);
    let width = terminal::width().saturating_sub(label_width + 28).clamp(10, 48);
    let cells = |time: u64| (u128::from(time) * width as u128).div_ceil(u128::from(longest)) as usize;

    let draw = |&Row { label, time, allowed }: &Row| {
        let (bar, verdict) = match allowed {
            None => (paint(DIM, "━".repeat(cells(time))), String::new()),
            Some((allowed, _)) if time <= allowed => (paint(GREEN, "█".repeat(cells(time))), String::new()),
            Some((allowed, style)) => {
                let within = cells(allowed).min(cells(time) - 1);
                let bar = paint(GREEN, "█".repeat(within)) + &paint(style, "▒".repeat(cells(time) - within));
                (bar, paint(style, format!(", {} over", seconds(time - allowed))))
            }
        };
        format!("  {}  {}  {}{verdict}\n", padded(label, label_width), padded(&bar, width), seconds(time))
    };
    rows.iter().map(draw).collect()
}
