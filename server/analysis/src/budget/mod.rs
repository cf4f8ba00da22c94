//! The poll budget. Message, hover, hint, fix and alert all read this one result.
//!
//!     cost = records x p99 + overhead
//!     safe when cost x factor <= min(deadline, ceiling)

mod deadline;
mod sum;

pub use deadline::{Deadline, DeadlineKind};
pub use sum::{Sum, Verdict};

use crate::{
    P99,
    resolve::{Client, Pace},
    wording::in_seconds,
};
use kafka_config_catalog::Role;

#[derive(Clone, Debug)]
pub struct Budget {
    /// The one that binds comes first.
    sums: Vec<Sum>,
    pub p99: Option<P99>,
}

impl Budget {
    /// None where there is no deadline, or a value that it needs is unknown.
    pub fn of(client: &Client) -> Option<Budget> {
        if client.role != Role::Consumer || client.pace == Pace::Assigned {
            return None;
        }
        let whole_batch = |kind: DeadlineKind| Deadline { kind, whole_batch: true, home: None };
        let poll = (client.pace != Pace::Queued).then(|| whole_batch(DeadlineKind::Poll));
        let lock = client.is_share_consumer().then(|| whole_batch(DeadlineKind::RecordLock));
        let mut sums: Vec<Sum> = poll
            .iter()
            .chain(&lock)
            .chain(&client.deadlines)
            .filter_map(|deadline| Sum::of(client, deadline))
            .collect();
        let p99 = client.declared.p99.as_ref().map(|p99| p99.value);
        sums.sort_by_key(|sum| (std::cmp::Reverse(p99.map(|p99| sum.verdict(p99))), sum.allowance_with_margin()));
        (!sums.is_empty()).then_some(Budget { sums, p99 })
    }

    pub fn sum(&self) -> &Sum {
        &self.sums[0]
    }

    pub fn sums(&self) -> &[Sum] {
        &self.sums
    }

    /// The cost with its margin against the lower limit, rounded up.
    pub fn percent_used(&self) -> Option<u128> {
        let sum = self.sum();
        self.p99.map(|p99| (sum.cost_with_margin(p99).as_nanos() * 100).div_ceil(sum.limit().as_nanos()))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.p99.map(|p99| self.sum().verdict(p99))
    }

    /// The largest `max.poll.records` that is safe under every deadline; 0 if one record does not fit.
    pub fn largest_batch(&self, p99: P99) -> u64 {
        let allowed = |sum: &Sum| {
            if sum.counts_batch || sum.verdict(p99) != Verdict::Fits { sum.largest_batch(p99) } else { u64::MAX }
        };
        self.sums.iter().map(allowed).min().unwrap_or_default().min(i32::MAX as u64)
    }

    /// The sum with this consumer's numbers or, with no P99, the time that each record may take.
    pub fn summary(&self) -> String {
        let sum = self.sum();
        let Some(p99) = self.p99 else { return sum.allowance_in_words() + "." };
        let limit = if sum.limit() < sum.allowed { "the ceiling" } else { sum.kind.key() };
        format!(
            "{}, or {} with a {} margin; {limit} allows {}.",
            sum.cost_in_words(p99, ""),
            in_seconds(sum.cost_with_margin(p99)),
            sum.factor,
            in_seconds(sum.limit())
        )
    }
}
