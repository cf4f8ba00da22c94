//! A key's page, with the value in force and the budget worked in this project's numbers.

use super::{
    clients_for, entry_at,
    page::{Page, with_time},
};
use crate::{
    Location, Rule, SETTINGS, SettingReport, State,
    budget::Verdict,
    finding::audience::Audience,
    keys,
    location::{EntryId, file_name},
    report,
    resolve::{Binding, Client, Model},
    settings::directive::Directive,
    wording::{capitalized, escaped},
};
use kafka_config_catalog::Role;
use kafka_config_syntax::Span;
use std::collections::{BTreeSet, HashMap};

/// More ways than this for one value to be settled are summed up.
const SHOWN: usize = 6;

#[derive(Clone, Debug)]
pub struct Hover {
    pub span: Span,
    pub markdown: String,
}

pub fn hover(model: &Model, file: usize, offset: usize) -> Option<Hover> {
    if let Some(directive) = model.directive_at(file, offset) {
        return of_directive(model, directive, offset);
    }
    let id = entry_at(model, file, offset)?;
    let entry = model.unit.entry(id);
    let spans = [Some(entry.key), entry.scalar().map(|value| value.span), entry.alias];
    let span = spans.into_iter().flatten().find(|span| span.touches(offset))?;
    Some(Hover { span, markdown: of_entry(model, id)? })
}

fn of_entry(model: &Model, id: EntryId) -> Option<String> {
    let (key, binding, role, mut clients) = match model.placed_at(id).map(|placed| &model.placed[placed]) {
        Some(placed) => {
            (placed.subject().0, placed.binding, placed.subject().1.first().copied(), clients_for(model, placed))
        }
        None => {
            // A key of the application's own, from which a placeholder takes a Kafka setting.
            let taken = |client: &'_ Client| {
                client.settings.iter().find(|(_, setting)| setting.via == Some(id)).map(|(key, _)| key.clone())
            };
            let key = model.dialect.library().key(&model.clients.iter().find_map(taken)?)?.name;
            let takers = (0..model.clients.len()).filter(|client| taken(&model.clients[*client]).is_some());
            (key, Binding::Kafka, None, takers.collect())
        }
    };
    clients.retain(|client| {
        model.clients[*client].now().definition(key).is_some() || model.clients[*client].options.contains_key(key)
    });
    let (library, first) = (model.dialect.library(), clients.first().map(|client| &model.clients[*client]));
    let role = first.map(|client| client.role).or(role).unwrap_or(Role::Consumer);
    let version = first
        .or(model.clients.first())
        .map_or(library.versions()[library.versions().len() - 1], |client| client.version);
    let page = Page::of_binding(binding, key, library, role, version, model.context.guide_url.as_deref())?;

    let mut here = Vec::new();
    if matches!(binding, Binding::Stray(_)) {
        here.push("**This entry does not set it.**".to_owned());
    }
    here.push(grouped(model, &clients, "In force", |client| {
        report::setting(model, client, key).map(|setting| in_force(model, &setting))
    }));
    let bears_on_budget = |client: &Client| {
        client.budget.as_ref().is_some_and(|budget| budget.sums().iter().any(|sum| sum.keys().contains(&key)))
    };
    here.push(grouped(model, &clients, "Budget", |client| {
        budget(client).filter(|_| bears_on_budget(client) || key == keys::INTERVAL)
    }));
    Some(page.markdown(here, assumptions(model, &clients)))
}

fn of_directive(model: &Model, directive: &Directive, offset: usize) -> Option<Hover> {
    let text = model.unit.files[directive.file].document.text();
    let whole = |name: Span, value: Option<Span>| Span::new(name.start, value.map_or(name.end, |value| value.end));
    let word = directive.words.iter().find(|word| whole(word.name, word.value).touches(offset));
    let Some(word) = word else {
        let names: Vec<String> = SETTINGS.iter().map(|setting| format!("`{}`", setting.name)).collect();
        let markdown = format!("Tells kafka-config-lsp what the file cannot: {}.", names.join(", "));
        return Some(Hover { span: directive.comment.span, markdown });
    };
    let (name, span) = (&text[word.name.start..word.name.end], whole(word.name, word.value));
    let value = word.value.filter(|value| value.touches(offset));
    let item = value.and_then(|value| {
        let start = text[value.start..offset].rfind(',').map_or(value.start, |comma| value.start + comma + 1);
        text[start..value.end].split(',').next()
    });
    if let Some(rule) = item.and_then(|item| Rule::named(item.trim())) {
        return Some(Hover { span, markdown: rule.page() });
    }
    let setting = SETTINGS.iter().find(|setting| setting.name == name)?;
    let declared_here = word.value.map(|value| model.unit.location(directive.file, value));
    let holds = |client: &usize| {
        model.clients[*client].declared.source(name).and_then(|source| source.location()) == declared_here.as_ref()
    };
    let is_of_budget = ["p99", "overhead", "safety-factor", "ceiling"].contains(&name);
    let clients: Vec<usize> = (0..model.clients.len()).filter(|client| is_of_budget && holds(client)).collect();
    let page = Page::of_setting(setting, model.context.guide_url.as_deref());
    Some(Hover { span, markdown: page.markdown(vec![grouped(model, &clients, "Budget", budget)], Vec::new()) })
}

/// One line if the clients agree, else a list that says whom each line is for.
fn grouped(model: &Model, clients: &[usize], label: &str, describe: impl Fn(&Client) -> Option<String>) -> String {
    let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
    for client in clients {
        if let Some(line) = describe(&model.clients[*client]) {
            groups.entry(line).or_default().push(*client);
        }
    }
    let mut groups: Vec<(String, Vec<usize>)> = groups.into_iter().collect();
    groups.sort_by_key(|(_, clients)| clients[0]);
    let audience = Audience::new(model);
    let item = |(line, clients): &(String, Vec<usize>)| {
        let whom = audience.of(clients).unwrap_or_else(|| keys::role_name(model.clients[clients[0]].role).to_owned());
        format!("\n- {}: {line}", escaped(&capitalized(&whom)))
    };
    match &groups[..] {
        [] => String::new(),
        [(line, _)] => format!("**{label}:** {line}"),
        _ => {
            let more =
                groups.len().checked_sub(SHOWN).filter(|more| *more > 0).map(|more| format!("\n- and {more} more"));
            format!(
                "**{label}:**{}{}",
                groups.iter().take(SHOWN).map(item).collect::<String>(),
                more.unwrap_or_default()
            )
        }
    }
}

fn in_force(model: &Model, setting: &SettingReport) -> String {
    let shown =
        |value: &Option<String>| value.as_ref().map_or("a secret".to_owned(), |value| with_time(&setting.key, value));
    let value = match setting.state {
        State::Unresolved => "unknown, as the value comes from outside the project".to_owned(),
        State::Invalid => format!("{}, which is refused", shown(&setting.value)),
        State::Written | State::Defaulted => shown(&setting.value),
    };
    let place = setting.location.as_ref().map(|location| format!("from {}", place_of(model, location)));
    let beaten = setting
        .overrides
        .iter()
        .rev()
        .take(SHOWN)
        .map(|(value, location)| format!("over {} at {}", shown(value), place_of(model, location)));
    let parts = [value].into_iter().chain(place).chain(setting.note.as_deref().map(escaped)).chain(beaten);
    parts.collect::<Vec<_>>().join(", ") + "."
}

fn budget(client: &Client) -> Option<String> {
    let budget = client.budget.as_ref()?;
    let largest = match budget.p99.map(|p99| budget.largest_batch(p99)) {
        Some(0) => "; not even one record is safe".to_owned(),
        Some(largest) if budget.sum().counts_batch => format!("; the largest safe batch is {largest}"),
        _ => String::new(),
    };
    let verdict = match budget.verdict() {
        None => "Declare `# kafka-config: p99=<time>` to have it checked",
        Some(Verdict::Fits) => "It fits",
        Some(Verdict::OverCeiling) => "**It fits the interval, but not the ceiling**",
        Some(Verdict::Tight) => "**It fits, but not with the margin**",
        Some(Verdict::Exceeded) => "**It does not fit**",
    };
    Some(format!("{} {verdict}{largest}.", budget.summary()))
}

fn assumptions(model: &Model, clients: &[usize]) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let notes = clients.iter().flat_map(|client| report::assumptions(model, &model.clients[*client]));
    let notes: Vec<String> = notes.filter(|note| seen.insert(note.clone())).take(SHOWN).collect();
    (!notes.is_empty()).then(|| format!("*{}*", escaped(&notes.join(" ")))).into_iter().collect()
}

fn place_of(model: &Model, location: &Location) -> String {
    let line =
        model.unit.file_at(&location.path).map(|file| model.unit.files[file].document.line_of(location.span.start));
    escaped(&format!("{}:{}", file_name(&location.path), line.unwrap_or(1)))
}
