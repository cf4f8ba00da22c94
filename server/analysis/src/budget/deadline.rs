//! The clocks that a consumer's work can run out.

use crate::{
    dialects::{layer::Slot, quarkus},
    keys,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadlineKind {
    Poll,
    Transaction,
    /// SmallRye's limit on an unacknowledged record.
    RecordAge,
    /// The brokers' lock on a share consumer's records.
    RecordLock,
}

impl DeadlineKind {
    pub fn key(self) -> &'static str {
        match self {
            DeadlineKind::Poll => keys::INTERVAL,
            DeadlineKind::Transaction => keys::TRANSACTION_TIMEOUT,
            DeadlineKind::RecordAge => quarkus::MAX_AGE,
            DeadlineKind::RecordLock => "share.record.lock.duration.ms",
        }
    }

    /// The most milliseconds that a client's file can ask for, with brokers at their defaults.
    pub fn longest(self) -> u128 {
        match self {
            DeadlineKind::Poll | DeadlineKind::RecordAge => i32::MAX as u128,
            DeadlineKind::Transaction => 900_000,
            DeadlineKind::RecordLock => 0,
        }
    }
}

#[derive(Clone)]
pub struct Deadline {
    pub kind: DeadlineKind,
    /// Otherwise it starts again for each record.
    pub whole_batch: bool,
    /// Where its key goes if it is not the consumer's own, and the prefix that it takes there.
    pub home: Option<(Slot, &'static str)>,
}
