use super::{Check, Definition};
use crate::{
    Fix, FixKind, Severity, State,
    finding::Draft,
    fix::Intent,
    keys,
    location::file_name,
    resolve::{Binding, Client, Model, Origin, Placed, Setting},
    secrets,
    wording::one_line,
};
use kafka_config_catalog::Role;
use kafka_config_syntax::{Change, ScalarKind};
use std::collections::BTreeMap;

pub(super) static RULE: Definition = Definition {
    name: "shadowed-setting",
    severity: Severity::Warning,
    summary: "A different value always wins, so this one reaches no client in any profile.",
    page: "\
```yaml
spring.kafka.consumer:
  max-poll-records: 50
  properties:
    max.poll.records: 500
```

Spring lays the `properties` map over its typed keys, whichever file or profile each comes from, so this consumer \
takes 500 records. The rule also finds a key written twice, and one that the framework overwrites. An override for one \
profile, listener, binding or channel is not a finding.

**Fixes.** Move this entry to where it wins, remove it, or remove the one that beats it. Only you know which value is \
meant, so `--fix` does none of these.",
    checks: &[Check::Files(check)],
};

#[derive(Default)]
struct Fate<'a> {
    is_used: bool,
    /// Its value as Kafka would get it.
    text: Option<&'a str>,
    /// The clients in which it lost, each with the winner.
    losses: Vec<(&'a Client, &'a Setting)>,
}

fn check(model: &Model) -> Vec<Draft> {
    let clients = if model.knows_all_reads() { &model.clients[..] } else { &[] };
    let settings = || {
        let all =
            clients.iter().flat_map(|client| client.settings.iter().map(move |(key, setting)| (client, key, setting)));
        // The application holds every key, but only to hand it on.
        all.filter(|(client, key, _)| client.role != Role::Streams || client.now().definition(key).is_some())
    };
    let mut fates: BTreeMap<usize, Fate<'_>> = BTreeMap::new();
    for (client, _, winner) in settings() {
        for (loser, text) in &winner.overrides {
            let fate = fates.entry(*loser).or_default();
            fate.is_used |= !is_shadow(model, client, winner, &model.placed[*loser], text);
            fate.text = Some(text);
            fate.losses.push((client, winner));
        }
    }
    for winner in settings().filter_map(|(_, _, setting)| setting.placed()) {
        fates.entry(winner).and_modify(|fate| fate.is_used = true);
    }
    fates
        .iter()
        .filter(|(_, fate)| !fate.is_used)
        .filter_map(|(loser, fate)| draft(model, &model.placed[*loser], fate))
        .collect()
}

/// False where the values agree or are unknown, or the winner is a deliberate override.
fn is_shadow(model: &Model, client: &Client, winner: &Setting, loser: &Placed, text: &str) -> bool {
    let is_known =
        !text.contains("${") && model.unit.scalar(loser.id).is_some_and(|value| value.kind != ScalarKind::Template);
    if !is_known
        || winner.state == State::Unresolved
        || client.doubt.is_some()
        || winner.text.trim().eq_ignore_ascii_case(text.trim())
    {
        return false;
    }
    let winner = match &winner.origin {
        Origin::Entry(winner) => &model.placed[*winner],
        Origin::Default(_) => return client.dialect != "cloud-stream",
        Origin::Code(_) => return false,
    };
    let (won_in, lost_in) = (&model.unit.files[winner.id.file], &model.unit.files[loser.id.file]);
    let is_other_place = won_in.path.parent() != lost_in.path.parent()
        || won_in.loading.tier != lost_in.loading.tier
        || won_in.loading.importer != lost_in.loading.importer;
    let is_narrower = (model.is_conditional(winner) && (winner.part, &winner.only) != (loser.part, &loser.only))
        || (&winner.slot.name, &winner.slot.binder) != (&loser.slot.name, &loser.slot.binder)
        || (client.dialect == "connect" && winner.slot != loser.slot);
    let (won, lost) = (model.unit.entry(winner.id), model.unit.entry(loser.id));
    let is_syntax_error =
        lost.parent.is_some() && (winner.id.file, won.parent, &won.path) == (loser.id.file, lost.parent, &lost.path);
    winner.key == loser.key && lost.alias.is_none() && !is_other_place && !is_narrower && !is_syntax_error
}

fn draft(model: &Model, loser: &Placed, fate: &Fate<'_>) -> Option<Draft> {
    let (client, winner) = *fate.losses.first()?;
    let (key, roles) = loser.subject();
    // Code can make a client that no file shows, and that one would take a shared value.
    let takers = roles.iter().filter(|role| **role != Role::Streams && keys::belongs(client.library, key, **role));
    let loses_for = |role: &Role| fate.losses.iter().any(|(client, _)| client.role == *role);
    let is_same_slot = winner.placed().is_some_and(|winner| model.placed[winner].slot == loser.slot);
    let is_everywhere = is_same_slot
        || key == keys::SERVERS
        || (client.library.key(key).is_some() || roles.len() == 1) && takers.clone().all(loses_for);
    if !is_everywhere || loser.is_read_by_application() || model.is_read(loser.id) {
        return None;
    }
    let value =
        secrets::shown_setting(model, key, winner).map_or("another value".to_owned(), |value| one_line(value.trim()));
    let remove = |title: &str, placed: &Placed| Fix::new(FixKind::Manual, title, [Intent::remove(placed.id)]);
    let beater = winner.placed().map(|winner| &model.placed[winner]);
    let source = match beater {
        Some(beater) => {
            let file = &model.unit.files[beater.id.file];
            let entry = model.unit.entry(beater.id);
            let line = file.document.line_of(entry.key.start);
            format!("from {} at {}:{line}", one_line(&entry.path), one_line(file_name(&file.path)))
        }
        None => client.provenance(key)?,
    };
    let message = format!("This value is never used: {} is always {value}, {source}.", one_line(key));
    let winning_slot = match beater {
        Some(beater) => Some(&beater.slot).filter(|slot| beater.part != loser.part && **slot != loser.slot),
        None => client.home.as_ref().filter(|_| client.dialect == "spring"),
    };
    let promotion = winning_slot.map(|slot| {
        let (path, value) = (slot.path(&loser.key), fate.text.filter(|_| matches!(loser.binding, Binding::Typed(_))));
        let title = format!("Move it to {}, where it wins", one_line(&path.join(".")));
        let change = Change::Move { entry: loser.id.entry, path, value: value.map(str::to_owned) };
        Fix::new(FixKind::Manual, title, [Intent::Edit { file: loser.id.file, change }])
    });
    let mut draft = Draft::at(model.unit.value_location(loser.id), message)
        .with(promotion)
        .with([remove("Remove this unused entry", loser)]);
    draft.related.extend(winner.location.clone().map(|location| (location, "This value wins".to_owned())));
    Some(
        draft.with(
            beater
                .filter(|beater| !model.is_read(beater.id))
                .map(|beater| remove("Remove the entry that beats it", beater)),
        ),
    )
}
