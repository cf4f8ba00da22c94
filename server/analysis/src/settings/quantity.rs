//! Durations, P99s and factors, held exactly.

use crate::wording::decimal;
use std::{cmp::Ordering, fmt, time::Duration};

/// These bounds keep every product in the budget within 128 bits.
const LONGEST: Duration = Duration::from_secs(30 * 24 * 3600);
const LARGEST_BATCH: u64 = i32::MAX as u64;
const LARGEST_FACTOR: u128 = 1000;

const UNITS: [(&str, u128); 8] = [
    ("ns", 1),
    ("us", 1_000),
    ("µs", 1_000),
    ("ms", 1_000_000),
    ("s", 1_000_000_000),
    ("m", 60_000_000_000),
    ("min", 60_000_000_000),
    ("h", 3_600_000_000_000),
];

/// A plain decimal number times `scale`, rounded up.
fn scaled(number: &str, scale: u128) -> Option<u128> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = format!("{whole}{fraction}");
    let value: u64 = digits.parse().ok().filter(|_| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
    Some((u128::from(value) * scale).div_ceil(10_u128.checked_pow(u32::try_from(fraction.len()).ok()?)?))
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let number = number.trim_end();
    if unit.is_empty() && scaled(number, 1).is_some() {
        return Err(format!("needs a unit: write {number}ms or {number}s"));
    }
    let scale = UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit));
    let nanos =
        scale.and_then(|(_, scale)| scaled(number, *scale)).ok_or("must be a duration such as 40ms, 1.2s or 5m")?;
    let time = u64::try_from(nanos).map(Duration::from_nanos).ok();
    time.filter(|time| *time <= LONGEST).ok_or_else(|| "must be at most 720h".to_owned())
}

/// A duration as a declaration would state it.
pub fn declared_duration(time: Duration) -> String {
    match time.as_nanos() {
        nanos @ ..1_000_000_000 => format!("{}ms", decimal(nanos, 6)),
        nanos => format!("{}s", decimal(nanos, 9)),
    }
}

/// The time that a stated number of records takes.
#[derive(Clone, Copy, Debug)]
pub struct P99 {
    pub(crate) time: Duration,
    pub(crate) records: u64,
}

impl P99 {
    pub fn new(time: Duration, records: u64) -> Option<P99> {
        (!time.is_zero() && time <= LONGEST && (1..=LARGEST_BATCH).contains(&records)).then_some(P99 { time, records })
    }

    pub(crate) fn parse(text: &str) -> Result<P99, String> {
        let (time, records) = text.split_once('/').unwrap_or((text, "1"));
        let records =
            records.trim().parse().map_err(|_| "takes a number of records after the slash, as in 270s/500")?;
        P99::new(parse_duration(time.trim())?, records)
            .ok_or_else(|| "must be above zero, for a batch that Kafka could deliver".to_owned())
    }
}

impl fmt::Display for P99 {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&declared_duration(self.time))?;
        if self.records > 1 { write!(out, "/{}", self.records) } else { Ok(()) }
    }
}

impl Ord for P99 {
    fn cmp(&self, other: &P99) -> Ordering {
        (self.time.as_nanos() * u128::from(other.records)).cmp(&(other.time.as_nanos() * u128::from(self.records)))
    }
}

impl PartialOrd for P99 {
    fn partial_cmp(&self, other: &P99) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for P99 {
    fn eq(&self, other: &P99) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for P99 {}

/// A safety factor, in millionths.
#[derive(Clone, Copy, Debug)]
pub struct Factor(pub u128);

impl Factor {
    pub const ONE: u128 = 1_000_000;

    pub fn parse(text: &str) -> Result<Factor, String> {
        let millionths =
            scaled(text, Factor::ONE).filter(|factor| (Factor::ONE..=LARGEST_FACTOR * Factor::ONE).contains(factor));
        millionths.map(Factor).ok_or_else(|| format!("must be a number from 1 to {LARGEST_FACTOR}, such as 2 or 1.5"))
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x", decimal(self.0, 6))
    }
}
