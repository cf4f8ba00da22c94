//! A client's effective settings, for programs.

use kafka_config_analysis::{BudgetReport, ClientReport, SettingReport};
use serde_json::{Map, Value, json};

use crate::cli::place::Places;

pub fn client(client: &ClientReport, places: &Places) -> Value {
    let place = places.of(&client.location);
    let settings: Map<String, Value> =
        client.settings.iter().map(|each| (each.key.clone(), setting(each, places))).collect();
    json!({
        "role": super::role_name(client.role),
        "dialect": client.dialect,
        "name": client.name,
        "group": client.group,
        "profiles": client.profiles,
        "path": place.path,
        "line": place.line,
        "settings": settings,
        "assumptions": client.assumptions,
        "budget": client.budget.as_ref().map(budget),
    })
}

fn setting(setting: &SettingReport, places: &Places) -> Value {
    let place = setting.location.as_ref().map(|location| places.of(location));
    let overrides = setting.overrides.iter().map(|(value, location)| {
        let place = places.of(location);
        json!({"value": value, "path": place.path, "line": place.line})
    });
    json!({
        "value": setting.value,
        "state": setting.state.name(),
        "path": place.as_ref().map(|place| &place.path),
        "line": place.as_ref().map(|place| place.line),
        "note": setting.note,
        "overrides": Value::from_iter(overrides),
    })
}

fn budget(budget: &BudgetReport) -> Value {
    json!({
        "deadline_key": budget.deadline_key,
        "deadline_ms": budget.deadline_ms,
        "ceiling_ms": budget.ceiling_ms,
        "records": budget.records,
        "p99": budget.p99.as_ref().map(|(p99, _)| p99.to_string()),
        "cost_ms": budget.cost_ms,
        "cost_with_margin_ms": budget.cost_with_margin_ms,
        "largest_batch": budget.largest_batch,
        "summary": budget.summary,
    })
}
