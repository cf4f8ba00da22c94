use super::{Check, Definition};
use crate::{Fix, Severity, finding::Draft, keys, resolve::Client, wording::seconds};

pub(super) static RULE: Definition = Definition {
    name: "retry-outlasts-poll",
    severity: Severity::Warning,
    summary: "The sleeps between one record's retries add up to the poll interval or more.",
    page: "\
Spring Cloud Stream retries a record inside the listener, and does not poll while it sleeps. One record that keeps \
failing then costs the consumer its membership before the last attempt, so it never reaches the dead-letter topic and \
is delivered again. No P99 is needed to see this, and the back-off is never multiplied by the batch.

```yaml
spring.cloud.stream.bindings.pay-in-0.consumer:
  max-attempts: 20
  back-off-initial-interval: 30000
  back-off-max-interval: 30000
```

**Fix.** Lower `max-attempts` until the sleeps take at most half the interval. For long waits use a retry topic.",
    checks: &[Check::Client(check)],
};

const ATTEMPTS: &str = "max-attempts";
const KEYS: [&str; 5] =
    [ATTEMPTS, "back-off-initial-interval", "back-off-max-interval", "back-off-multiplier", keys::INTERVAL];

struct BackOff {
    first: f64,
    longest: f64,
    multiplier: f64,
}

impl BackOff {
    /// In milliseconds.
    fn total(&self, sleeps: i64) -> f64 {
        let (sleeps, first) = (sleeps as f64, self.first.min(self.longest));
        if self.multiplier <= 1.0 {
            return first * sleeps;
        }
        let growing = (self.longest / first).log(self.multiplier).ceil().min(sleeps);
        first * (self.multiplier.powf(growing) - 1.0) / (self.multiplier - 1.0) + (sleeps - growing) * self.longest
    }
}

fn check(client: &Client) -> Option<Draft> {
    let now = Some(client.now()).filter(|_| client.retries_in_listener)?;
    let positive = |key: &str| now.text(key)?.parse::<f64>().ok().filter(|number| *number > 0.0);
    let back_off = BackOff { first: positive(KEYS[1])?, longest: positive(KEYS[2])?, multiplier: positive(KEYS[3])? };
    let (attempts, interval) = (now.number(ATTEMPTS).filter(|attempts| *attempts > 1)?, positive(keys::INTERVAL)?);
    let total = Some(back_off.total(attempts - 1).round()).filter(|total| *total >= interval)?;

    let (mut fitting, mut too_many) = (1, attempts);
    while too_many - fitting > 1 {
        let middle = fitting.midpoint(too_many);
        *if back_off.total(middle - 1) * 2.0 <= interval { &mut fitting } else { &mut too_many } = middle;
    }
    let message = format!(
        "{attempts} attempts at one record sleep for {} with no poll, but {}.\n\
         A record that keeps failing puts the consumer out of its group, and is delivered again. \
         The sleeps of {fitting} fit in half the interval.",
        seconds(total as u64),
        client.stated(keys::INTERVAL)?,
    );
    Some(Draft::about(client, &KEYS, message).with(client.is_written(ATTEMPTS).then(|| Fix::set(ATTEMPTS, fitting))))
}
