//! One P99 from a listener's series. Where they do not settle it, it errs upwards.

use std::collections::BTreeMap;
use std::time::Duration;

use super::export::Series;

/// Longer than any interval that Kafka accepts.
const LONGEST: Duration = Duration::from_millis(i32::MAX as u64);

#[derive(Clone, Copy)]
pub enum Basis {
    Histogram,
    /// The highest of this many published quantiles, which cannot be merged.
    Quantiles(usize),
}

/// Why there is no P99.
#[derive(Clone, Copy)]
pub enum Gap {
    NoSamples,
    /// The observation is in the export, but its timer is not.
    NoTimer,
    OnlyMean,
    /// A published quantile covers the last minutes, and those were idle.
    Expired,
    /// It is in `+Inf`, above this bound.
    Beyond(Duration),
}

pub fn samples(series: &[Series]) -> u64 {
    series.iter().map(Series::samples).sum::<f64>() as u64
}

pub fn p99(series: &[Series]) -> Result<(Duration, Basis), Gap> {
    if series.is_empty() {
        return Err(Gap::NoTimer);
    }
    let mut quantiles = Vec::new();
    let mut histograms = Vec::new();
    let mut gap = Gap::NoSamples;
    for series in series {
        match series.quantile_99 {
            Some(time) if !time.is_zero() => quantiles.push(time),
            _ if series.samples() == 0.0 => {}
            _ if !series.buckets.is_empty() => histograms.push(series),
            Some(_) => gap = Gap::Expired,
            // Even one such series could hold all the slow samples.
            None => return Err(Gap::OnlyMean),
        }
    }
    let from_quantiles = quantiles.iter().map(|time| (*time, Basis::Quantiles(quantiles.len())));
    let from_histograms = (!histograms.is_empty()).then(|| bucket_bound(&histograms)).transpose()?;
    let estimates = from_quantiles.chain(from_histograms.map(|time| (time, Basis::Histogram)));
    let (time, basis) = estimates.max_by_key(|(time, _)| *time).ok_or(gap)?;
    if time > LONGEST { Err(Gap::Beyond(LONGEST)) } else { Ok((round_up(time), basis)) }
}

/// The lowest bound that 99% of all samples are known to be under. The histograms' bounds need not agree.
fn bucket_bound(histograms: &[&Series]) -> Result<Duration, Gap> {
    let mut gains: BTreeMap<Duration, f64> = BTreeMap::new();
    for series in histograms {
        let mut below = 0.0;
        for (bound, count) in series.buckets.range(..LONGEST) {
            *gains.entry(*bound).or_default() += (count - below).max(0.0);
            below = count.max(below);
        }
    }
    let total: f64 = histograms.iter().map(|series| series.samples()).sum();
    let mut covered = 0.0;
    for (bound, gain) in &gains {
        covered += gain;
        if covered * 100.0 >= total * 99.0 {
            return Ok(*bound);
        }
    }
    Err(gains.last_key_value().map_or(Gap::OnlyMean, |(bound, _)| Gap::Beyond(*bound)))
}

/// To three significant digits and whole microseconds, so that a declaration is easy to read.
fn round_up(time: Duration) -> Duration {
    let microseconds = (time.as_nanos() as u64).div_ceil(1000).max(1);
    let step = 10_u64.pow(microseconds.ilog10().saturating_sub(2));
    Duration::from_micros(microseconds.next_multiple_of(step))
}
