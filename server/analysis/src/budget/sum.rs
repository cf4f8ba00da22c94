//! The arithmetic for one deadline, in whole numbers.

use super::{Deadline, DeadlineKind};
use crate::{
    P99, keys,
    resolve::{Client, Pace},
    settings::Factor,
    wording::{brief, counted, in_seconds},
};
use std::time::Duration;

const DEFAULT_CEILING: Duration = Duration::from_secs(300);
const DEFAULT_FACTOR: Factor = Factor(2 * Factor::ONE);
const DEFAULT_TRANSACTION_TIMEOUT: i64 = 60_000;
const DEFAULT_RECORD_LOCK: i64 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Fits,
    OverCeiling,
    Tight,
    Exceeded,
}

/// The work and the time allowed for it, against one deadline.
#[derive(Clone, Copy, Debug)]
pub struct Sum {
    pub kind: DeadlineKind,
    pub allowed: Duration,
    pub ceiling: Option<Duration>,
    pub records: u64,
    /// Whether `max.poll.records` is the number of records.
    pub counts_batch: bool,
    pub overhead: Duration,
    pub factor: Factor,
}

impl Sum {
    pub(super) fn of(client: &Client, deadline: &Deadline) -> Option<Sum> {
        let (now, declared) = (client.now(), &client.declared);
        let allowed = match deadline.kind {
            DeadlineKind::RecordLock => DEFAULT_RECORD_LOCK,
            DeadlineKind::Transaction if client.setting(keys::TRANSACTION_TIMEOUT).is_none() => {
                DEFAULT_TRANSACTION_TIMEOUT
            }
            kind => now.number(kind.key())?,
        };
        let counts_batch = deadline.whole_batch && client.pace != Pace::ChosenByCode;
        let records = match &declared.p99 {
            _ if counts_batch => u64::try_from(now.number(keys::RECORDS)?).ok()?,
            Some(p99) if deadline.whole_batch => p99.value.records,
            _ => 1,
        };
        let ceiling = declared.ceiling.as_ref().map_or(Some(DEFAULT_CEILING), |ceiling| ceiling.value);
        (records > 0).then_some(Sum {
            kind: deadline.kind,
            allowed: Duration::from_millis(u64::try_from(allowed).ok().filter(|allowed| *allowed > 0)?),
            ceiling: ceiling.filter(|_| deadline.kind == DeadlineKind::Poll),
            records,
            counts_batch,
            overhead: declared
                .overhead
                .as_ref()
                .filter(|_| deadline.whole_batch)
                .map_or(Duration::ZERO, |overhead| overhead.value),
            factor: declared.factor.as_ref().map_or(DEFAULT_FACTOR, |factor| factor.value),
        })
    }

    /// The keys whose values take part.
    pub fn keys(&self) -> Vec<&'static str> {
        self.counts_batch.then_some(keys::RECORDS).into_iter().chain([self.kind.key()]).collect()
    }

    pub fn with_smallest_batch(&self) -> Sum {
        Sum { records: if self.counts_batch { 1 } else { self.records }, ..*self }
    }

    pub fn limit(&self) -> Duration {
        self.ceiling.map_or(self.allowed, |ceiling| ceiling.min(self.allowed))
    }

    /// The cost in nanoseconds, times the P99's number of records, which keeps it whole.
    fn scaled_cost(&self, p99: P99) -> u128 {
        u128::from(self.records) * p99.time.as_nanos() + self.overhead.as_nanos() * u128::from(p99.records)
    }

    fn cost_times(&self, p99: P99, factor: u128) -> Duration {
        let milliseconds = (self.scaled_cost(p99) * factor).div_ceil(u128::from(p99.records) * Factor::ONE * 1_000_000);
        Duration::from_millis(u64::try_from(milliseconds).unwrap_or(u64::MAX))
    }

    /// Rounded up to a millisecond, for showing.
    pub fn cost(&self, p99: P99) -> Duration {
        self.cost_times(p99, Factor::ONE)
    }

    pub fn cost_with_margin(&self, p99: P99) -> Duration {
        self.cost_times(p99, self.factor.0)
    }

    pub fn verdict(&self, p99: P99) -> Verdict {
        let is_over = |factor: u128, limit: Duration| {
            self.scaled_cost(p99) * factor > limit.as_nanos() * u128::from(p99.records) * Factor::ONE
        };
        if is_over(Factor::ONE, self.allowed) {
            Verdict::Exceeded
        } else if is_over(self.factor.0, self.allowed) {
            Verdict::Tight
        } else if is_over(self.factor.0, self.limit()) {
            Verdict::OverCeiling
        } else {
            Verdict::Fits
        }
    }

    /// The time left for records once the margin and the overhead are taken, in nanoseconds times the factor.
    fn scaled_room(&self) -> u128 {
        (self.limit().as_nanos() * Factor::ONE).saturating_sub(self.overhead.as_nanos() * self.factor.0)
    }

    pub fn largest_batch(&self, p99: P99) -> u64 {
        u64::try_from(self.scaled_room() * u128::from(p99.records) / (p99.time.as_nanos() * self.factor.0))
            .unwrap_or(u64::MAX)
    }

    /// The time for each record at which the deadline is just met.
    pub fn allowance(&self) -> Duration {
        nanoseconds(self.allowed.saturating_sub(self.overhead).as_nanos() / u128::from(self.records))
    }

    pub fn allowance_with_margin(&self) -> Duration {
        nanoseconds(self.scaled_room() / (self.factor.0 * u128::from(self.records)))
    }

    /// `500 records in 300 s: 600 ms each, 300 ms with margin`.
    pub fn allowance_in_words(&self) -> String {
        let ceiling = if self.limit() < self.allowed {
            format!(" under the {} ceiling", in_seconds(self.limit()))
        } else {
            String::new()
        };
        let deadline = if self.kind == DeadlineKind::Poll { String::new() } else { format!(" ({})", self.kind.key()) };
        let (allowed, with_margin) = (in_seconds(self.allowed), brief(self.allowance_with_margin()));
        match self.records {
            _ if self.counts_batch && self.records > 1 => format!(
                "{} records in {allowed}{deadline}: {} each, {with_margin} with margin{ceiling}",
                self.records,
                brief(self.allowance())
            ),
            _ if !self.counts_batch && self.kind == DeadlineKind::Poll => {
                format!("{allowed} between polls, {with_margin} with margin{ceiling}")
            }
            _ => format!("1 record in {allowed}{deadline}, {with_margin} with margin{ceiling}"),
        }
    }

    /// `500 records x 1.2 s = 600 s`, with an aside on where the number of records comes from.
    pub fn cost_in_words(&self, p99: P99, aside: &str) -> String {
        let each = if p99.records == 1 {
            in_seconds(p99.time)
        } else {
            format!("({} / {})", in_seconds(p99.time), p99.records)
        };
        let overhead =
            if self.overhead.is_zero() { String::new() } else { format!(" + {} overhead", in_seconds(self.overhead)) };
        format!("{}{aside} x {each}{overhead} = {}", counted(self.records, "record"), in_seconds(self.cost(p99)))
    }
}

fn nanoseconds(count: u128) -> Duration {
    Duration::from_nanos(u64::try_from(count).unwrap_or(u64::MAX))
}
