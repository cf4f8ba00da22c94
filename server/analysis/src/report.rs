//! Effective settings and budgets, for `explain`, `measure` and `alerts`.

use crate::{
    Location, P99, Source, State,
    budget::Budget,
    finding::audience::Audience,
    keys,
    resolve::{Client, Model, Pace},
    secrets,
};
use kafka_config_catalog::Role;
use kafka_config_project::Listener;
use std::{
    collections::{BTreeSet, HashMap},
    time::Duration,
};

#[derive(Clone, Debug)]
pub struct ClientReport {
    pub role: Role,
    pub dialect: &'static str,
    /// Its binding, channel, connector, block or listener.
    pub name: Option<String>,
    pub group: Option<String>,
    /// `spring.application.name`.
    pub application: Option<String>,
    pub listeners: Vec<Listener>,
    /// Its handler takes a whole poll at once.
    pub batch: bool,
    pub profiles: Vec<String>,
    pub location: Location,
    pub settings: Vec<SettingReport>,
    /// Sentences.
    pub assumptions: Vec<String>,
    pub budget: Option<BudgetReport>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SettingReport {
    pub key: String,
    /// None for a secret or an unresolved value.
    pub value: Option<String>,
    pub state: State,
    pub location: Option<Location>,
    /// Whose default it is, or where code sets it.
    pub note: Option<String>,
    /// Lowest first.
    pub overrides: Vec<(Option<String>, Location)>,
}

#[derive(Clone, Debug)]
pub struct BudgetReport {
    pub deadline_key: &'static str,
    pub deadline_ms: u64,
    pub ceiling_ms: Option<u64>,
    pub records: u64,
    pub p99: Option<(P99, Source)>,
    pub cost_ms: Option<u64>,
    pub cost_with_margin_ms: Option<u64>,
    pub largest_batch: Option<u64>,
    pub summary: String,
    budget: Budget,
}

impl BudgetReport {
    /// The largest safe batch if the P99 were this.
    pub fn largest_batch_at(&self, p99: P99) -> u64 {
        self.budget.largest_batch(p99)
    }

    fn new(client: &Client, budget: &Budget) -> BudgetReport {
        let milliseconds = |time: Duration| u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
        let sum = budget.sum();
        BudgetReport {
            deadline_key: sum.kind.key(),
            deadline_ms: milliseconds(sum.allowed),
            ceiling_ms: sum.ceiling.map(milliseconds),
            records: sum.records,
            p99: client.declared.p99.as_ref().map(|p99| (p99.value, p99.source.clone())),
            cost_ms: budget.p99.map(|p99| milliseconds(sum.cost(p99))),
            cost_with_margin_ms: budget.p99.map(|p99| milliseconds(sum.cost_with_margin(p99))),
            largest_batch: budget.p99.map(|p99| budget.largest_batch(p99)),
            summary: budget.summary(),
            budget: budget.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub consumers: usize,
    pub without_p99: usize,
}

pub(crate) fn tally(model: &Model) -> Tally {
    let mut has_p99 = HashMap::new();
    for client in model.clients.iter().filter(|client| client.is_consumer() && client.pace != Pace::Assigned) {
        *has_p99.entry((client.dialect, &client.name)).or_insert(false) |= client.declared.p99.is_some();
    }
    Tally { consumers: has_p99.len(), without_p99: has_p99.values().filter(|has| !**has).count() }
}

pub(crate) fn clients(model: &Model) -> Vec<ClientReport> {
    let mut reports: Vec<(ClientReport, Vec<usize>)> = Vec::new();
    let mut known = HashMap::new();
    for (index, client) in model.clients.iter().enumerate() {
        let report = describe(model, client);
        let budget = report.budget.as_ref().map(|budget| budget.summary.clone());
        let p99 = client.declared.source("p99").and_then(Source::location);
        let identity = (client.role, client.dialect, &client.name, report.settings.clone(), budget, p99);
        let position = *known.entry(identity).or_insert(reports.len());
        if position == reports.len() {
            reports.push((report, Vec::new()));
        }
        reports[position].1.push(index);
    }
    let audience = Audience::new(model);
    reports
        .into_iter()
        .map(|(report, clients)| ClientReport { profiles: audience.profiles(&clients), ..report })
        .collect()
}

fn describe(model: &Model, client: &Client) -> ClientReport {
    let mut shown: BTreeSet<&str> = client.settings.keys().map(String::as_str).collect();
    shown.extend(client.deadlines.iter().map(|deadline| deadline.kind.key()));
    if client.is_consumer() && client.pace != Pace::Assigned {
        shown.insert(keys::INTERVAL);
        shown.extend((client.pace != Pace::ChosenByCode).then_some(keys::RECORDS));
        shown.extend([keys::SESSION, keys::HEARTBEAT].into_iter().filter(|_| client.uses_classic_group()));
    }
    let application = model.tables[client.view].expand(model, "${spring.application.name}").ok();
    ClientReport {
        role: client.role,
        dialect: client.dialect,
        name: client.plain_name().map(str::to_owned),
        group: client
            .now()
            .text(keys::GROUP)
            .filter(|group| client.is_consumer() && !group.is_empty())
            .and_then(|_| setting(model, client, keys::GROUP)?.value)
            .map(|group| group.trim().to_owned()),
        application: application.filter(|_| model.dialect.is_framework()).map(|name| name.text),
        listeners: client.listeners.clone(),
        batch: client.batch,
        profiles: Vec::new(),
        location: client.location.clone(),
        settings: shown.into_iter().filter_map(|key| setting(model, client, key)).collect(),
        assumptions: assumptions(model, client),
        budget: client.budget.as_ref().map(|budget| BudgetReport::new(client, budget)),
    }
}

/// None where the key is neither set nor has a default.
pub(crate) fn setting(model: &Model, client: &Client, key: &str) -> Option<SettingReport> {
    let overridden = |(placed, text): &(usize, String)| {
        let id = model.placed[*placed].id;
        (secrets::shown(model, key, text, Some(id)).map(str::to_owned), model.unit.value_location(id))
    };
    let found = client.setting(key);
    let beaten = found.iter().flat_map(|setting| &setting.overrides);
    Some(SettingReport {
        key: key.to_owned(),
        value: match found {
            Some(setting) => secrets::shown_setting(model, key, setting)
                .filter(|_| setting.state != State::Unresolved)
                .map(str::to_owned),
            None => Some(client.now().text(key)?.to_owned()),
        },
        state: found.map_or(State::Defaulted, |setting| setting.state),
        location: found.and_then(|setting| setting.location.clone()),
        note: client.provenance(key),
        overrides: beaten.map(overridden).collect(),
    })
}

/// What the verdict on a client takes for granted.
pub(crate) fn assumptions(model: &Model, client: &Client) -> Vec<String> {
    let reason =
        client.version_from.as_deref().unwrap_or("the newest, as no build file or declaration gives a version");
    let version = format!("Assumes {} {}, {reason}.", client.library_name(), client.version);
    let doubt = client.doubt.as_ref().map(|doubt| format!("Assumes that {doubt}."));
    let unwritten =
        client.unwritten_from.map(|who| format!("Assumes that {who} the keys that are not written here as shown."));
    let remote =
        model.remote_source().map(|place| format!("The configuration source at {place} could override any value."));
    let pace = match client.pace {
        _ if !client.is_consumer() => None,
        Pace::Batches => None,
        Pace::Streams => {
            Some("Kafka Streams polls again at half the interval, so the cost of a whole batch is only a bound.")
        }
        Pace::ChosenByCode => {
            Some("Your code chooses how many records a poll takes: one, unless the P99 states a batch.")
        }
        Pace::Queued => {
            Some("SmallRye polls on a thread of its own, so slow work cannot overrun max.poll.interval.ms.")
        }
        Pace::Assigned => Some("MirrorMaker joins no group, so the poll interval and the session have no effect."),
    };
    let is_named_group =
        client.dialect == "micronaut" && client.is_consumer() && client.plain_name() != Some("default");
    let inheritance = is_named_group.then_some("A group's block does not inherit from kafka.consumers.default.");
    let built = client.built_at.as_ref().map(|site| {
        format!("The code at {site} builds this consumer, and takes from the files only what it reads itself.")
    });
    let notes = [doubt, built, unwritten, remote, pace.or(inheritance).map(str::to_owned), Some(version)];
    notes.into_iter().flatten().collect()
}
