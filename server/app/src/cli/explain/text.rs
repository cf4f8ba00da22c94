//! A client's effective settings, for people.

use kafka_config_analysis::{BudgetReport, ClientReport, SettingReport, Source, State};
use textwrap::core::display_width;

use super::bar;
use crate::cli::place::Places;
use crate::cli::terminal::{self, BOLD, CYAN, DIM, RED, YELLOW, padded, paint, safe};

/// A longer value, such as a list of servers, does not widen the whole column.
const VALUE_COLUMN: usize = 24;

pub fn client(client: &ClientReport, places: &Places) -> String {
    let mut blocks = vec![heading(client, places), settings(&client.settings, places)];
    blocks.extend(client.budget.as_ref().map(|each| budget(each, places)));
    blocks.push(client.assumptions.iter().map(|assumption| paragraph(assumption, "  - ", "    ")).collect());
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn heading(client: &ClientReport, places: &Places) -> String {
    let name = client.name.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    let group = client.group.as_ref().map(|group| format!(", group {group}")).unwrap_or_default();
    let profiles = match client.profiles.as_slice() {
        [] => String::new(),
        [only] => format!(", profile {only}"),
        several => format!(", profiles {}", several.join(", ")),
    };
    let title = safe(&format!("{}{name}{group}{profiles}", super::role_name(client.role)));
    format!("{}  {}\n", paint(BOLD, title), paint(DIM, format!("{}, {}", client.dialect, places.of(&client.location))))
}

fn settings(settings: &[SettingReport], places: &Places) -> String {
    let key_width = settings.iter().map(|setting| display_width(&safe(&setting.key))).max().unwrap_or(0);
    let value_widths = settings.iter().map(|setting| display_width(&shown(setting.value.as_deref(), &setting.state)));
    let value_width = value_widths.filter(|&width| width <= VALUE_COLUMN).max().unwrap_or(0);
    let mut table = String::new();
    for setting in settings {
        let (style, state) = match setting.state {
            State::Written => (BOLD, None),
            State::Defaulted => (anstyle::Style::new(), None),
            State::Unresolved => (YELLOW, Some(setting.state.name().to_owned())),
            State::Invalid => (RED, Some(setting.state.name().to_owned())),
        };
        let place = setting.location.as_ref().map(|location| places.of(location).to_string());
        let origin: Vec<String> = [place, state, setting.note.as_deref().map(safe)].into_iter().flatten().collect();
        let key = paint(CYAN, padded(&safe(&setting.key), key_width));
        let value = paint(style, padded(&shown(setting.value.as_deref(), &setting.state), value_width));
        table += &format!("  {key}  {value}  {}\n", paint(DIM, origin.join(", ")));
        for (value, location) in &setting.overrides {
            let line = format!("overrides {} at {}", shown(value.as_deref(), &State::Written), places.of(location));
            table += &format!("  {}  {}\n", padded("", key_width + 2 + value_width), paint(DIM, line));
        }
    }
    table
}

fn shown(value: Option<&str>, state: &State) -> String {
    match (value, state) {
        (Some(""), _) => "(empty)".to_owned(),
        (Some(value), _) => safe(value),
        (None, State::Unresolved) => "(unknown)".to_owned(),
        (None, _) => "(hidden)".to_owned(),
    }
}

fn budget(budget: &BudgetReport, places: &Places) -> String {
    let declared = budget.p99.as_ref().map(|(p99, source)| match source {
        Source::File(location) | Source::Comment(location) => {
            format!("The P99 of {p99} is declared at {}.", places.of(location))
        }
        Source::Flag => format!("The P99 of {p99} is from --p99."),
        Source::Editor => format!("The P99 of {p99} is from the editor."),
    });
    let declared = declared.unwrap_or_else(|| {
        "No P99 is declared: add a comment such as `# kafka-config: p99=50ms`, or try --p99.".to_owned()
    });
    paragraph(&budget.summary, "  ", "  ") + &paragraph(&declared, "  ", "  ") + "\n" + &bar::render(budget)
}

fn paragraph(text: &str, first: &str, rest: &str) -> String {
    textwrap::fill(&safe(text), terminal::wrapping(terminal::width()).initial_indent(first).subsequent_indent(rest))
        + "\n"
}
