//! What the three grades of an overrun budget share: the sum in words, the place, and the ways out.

use crate::{
    Fix, FixKind, Location, P99, Source,
    budget::{Budget, DeadlineKind, Sum, Verdict},
    finding::Draft,
    fix::Intent,
    keys,
    resolve::{Client, Pace},
    settings::declared_duration,
    wording::{capitalized, counted, in_seconds, joined},
};

pub struct Overrun<'a> {
    client: &'a Client,
    budget: &'a Budget,
    pub sum: &'a Sum,
    pub p99: P99,
}

/// The records, else the deadline, else the P99's comment, else the consumer's first key.
pub fn place<'a>(client: &'a Client, sum: &Sum) -> &'a Location {
    let comment = || match client.declared.source("p99")? {
        Source::Comment(location) => Some(location),
        _ => None,
    };
    sum.keys().iter().find_map(|key| client.own_location(key)).or_else(comment).unwrap_or(&client.location)
}

impl<'a> Overrun<'a> {
    pub fn of(client: &'a Client, verdict: Verdict) -> Option<Overrun<'a>> {
        let budget = client.budget.as_ref().filter(|budget| budget.verdict() == Some(verdict))?;
        Some(Overrun { client, budget, sum: budget.sum(), p99: budget.p99? })
    }

    /// `500 records x 1.2 s = 600 s between polls`.
    pub fn cost(&self) -> String {
        let source = if self.sum.counts_batch { self.client.aside(keys::RECORDS) } else { String::new() };
        let span = match self.sum.kind {
            DeadlineKind::Poll => "between polls",
            DeadlineKind::Transaction => "in one transaction",
            DeadlineKind::RecordAge | DeadlineKind::RecordLock => "before the acknowledgement",
        };
        format!("{} {span}", self.sum.cost_in_words(self.p99, &source))
    }

    /// `, or 1200 s with a 2x margin`.
    pub fn margin(&self) -> String {
        format!("or {} with a {} margin", in_seconds(self.sum.cost_with_margin(self.p99)), self.sum.factor)
    }

    /// `max.poll.interval.ms allows 300 s (Kafka's default)`.
    pub fn allowed(&self) -> String {
        let key = self.sum.kind.key();
        format!("{key} allows {}{}", in_seconds(self.sum.allowed), self.client.aside(key))
    }

    /// Completes a sentence whose verb is "will" or "would".
    pub fn consequence(&self, verb: &str) -> String {
        match self.sum.kind {
            DeadlineKind::Poll => format!("consumer {verb} leave its group and the batch {verb} be delivered again"),
            DeadlineKind::Transaction => {
                format!("broker {verb} abort the transaction and the work {verb} be done again")
            }
            DeadlineKind::RecordAge => format!("channel {verb} fail and close its consumer"),
            DeadlineKind::RecordLock => format!("locks {verb} run out and the records {verb} be delivered again"),
        }
    }

    /// Adds the way out to `message`, and the places and fixes.
    pub fn draft(&self, message: &str) -> Draft {
        let Overrun { client, sum, .. } = self;
        let mut draft = Draft::about(client, &sum.keys(), format!("{message} {}", self.way_out()));
        draft.location = place(client, sum).clone();
        for name in ["p99", "overhead", "safety-factor", "ceiling"] {
            draft = draft.resting_on(name, client.declared.source(name));
        }
        let for_batch = self.later_deadline(self.budget.sums(), None);
        let kind = if for_batch.is_some() { FixKind::Manual } else { FixKind::Unsafe };
        let draft =
            draft.with(self.smaller_batch()).with(for_batch).with(self.single_records().map(|fix| fix.of_kind(kind)));

        if sum.kind == DeadlineKind::RecordLock {
            draft.uncertain("This assumes that the brokers keep their default lock.")
        } else if client.pace == Pace::Streams && sum.with_smallest_batch().verdict(self.p99) != Verdict::Exceeded {
            draft.uncertain("Kafka Streams tries to poll again at half the interval, so this is the worst case.")
        } else {
            draft
        }
    }

    fn way_out(&self) -> String {
        let (sum, largest) = (self.sum, self.budget.largest_batch(self.p99));
        let ceiling = sum.ceiling.filter(|ceiling| *ceiling < sum.allowed);
        let ceiling = ceiling.map(|ceiling| format!(" under the {} ceiling", in_seconds(ceiling))).unwrap_or_default();
        let single = sum.with_smallest_batch();
        let needed = in_seconds(single.cost_with_margin(self.p99))
            + if single.records < sum.records { " for a batch of 1" } else { "" };
        match largest {
            0 if single.cost_with_margin(self.p99) <= sum.allowed => {
                format!("Not even one record fits{ceiling}: declare one of {needed}.")
            }
            0 => format!(
                "Not even one record fits with a {} margin{ceiling}: allow {needed}, or shorten the work.",
                sum.factor
            ),
            1 => format!("Only 1 record fits with a {} margin{ceiling}.", sum.factor),
            _ => format!("At most {} fit with a {} margin{ceiling}.", counted(largest, "record"), sum.factor),
        }
    }

    fn smaller_batch(&self) -> Option<Fix> {
        let largest = self.budget.largest_batch(self.p99);
        (largest > 0 && self.sum.counts_batch && self.client.can_set(keys::RECORDS))
            .then(|| Fix::set(keys::RECORDS, largest))
    }

    /// Where no batch fits, the shortest deadline that can do.
    fn single_records(&self) -> Option<Fix> {
        let is_needed = self.budget.largest_batch(self.p99) == 0 && self.sum.counts_batch && self.sum.records > 1;
        let sums: Vec<Sum> = self.budget.sums().iter().map(Sum::with_smallest_batch).collect();
        (is_needed && self.client.can_set(keys::RECORDS)).then(|| self.later_deadline(&sums, Some(1)))?
    }

    fn later_deadline(&self, sums: &[Sum], records: Option<u64>) -> Option<Fix> {
        let mut intents: Vec<Intent> = records.map(|records| Intent::set(keys::RECORDS, records)).into_iter().collect();
        let mut steps: Vec<String> =
            records.map(|records| format!("set {} to {records}", keys::RECORDS)).into_iter().collect();
        for sum in sums.iter().filter(|sum| sum.verdict(self.p99) != Verdict::Fits) {
            let (key, needed) = (sum.kind.key(), sum.cost_with_margin(self.p99));
            if needed > sum.allowed {
                let milliseconds = Some(needed.as_millis()).filter(|needed| *needed <= sum.kind.longest())?;
                intents.push(Some(Intent::set(key, milliseconds)).filter(|_| self.client.can_set(key))?);
                let prefix = self.client.home_of(key).map_or("", |(_, prefix)| prefix);
                steps.push(format!("raise {prefix}{key} to {milliseconds} ({})", in_seconds(needed)));
            }
            if sum.ceiling.is_some_and(|ceiling| needed > ceiling) {
                intents.push(Intent::Declare { name: "ceiling", value: declared_duration(needed), beside: key });
                let ceiling = if steps.is_empty() {
                    format!("a ceiling of {}", in_seconds(needed))
                } else {
                    "a ceiling to match".to_owned()
                };
                steps.push(format!("declare {ceiling}"));
            }
        }
        Some(Fix::new(
            FixKind::Unsafe,
            capitalized(&joined(&steps.iter().map(String::as_str).collect::<Vec<_>>())),
            intents,
        ))
    }
}
