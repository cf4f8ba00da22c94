use super::{Check, Definition, overrun::Overrun};
use crate::{Severity, budget::Verdict, finding::Draft, resolve::Client, wording::in_seconds};

pub(super) static RULE: Definition = Definition {
    name: "poll-ceiling-exceeded",
    severity: Severity::Warning,
    summary: "A batch fits the raised interval, but with its margin it passes the ceiling, 300 s by default.",
    page: "\
The ceiling is this tool's policy, not Kafka's. Brokers do not clamp `max.poll.interval.ms`: a larger value is \
honoured. But it is also how long a hung consumer holds its partitions, and how long it can stall a rebalance.

```properties
# kafka-config: p99=1.2s
max.poll.records=500
max.poll.interval.ms=1200000
```

**Fixes.** Lower `max.poll.records`. If long batches are what you want, say so with `ceiling=20m` or `ceiling=off`.",
    checks: &[Check::Client(check)],
};

fn check(client: &Client) -> Option<Draft> {
    let overrun = Overrun::of(client, Verdict::OverCeiling)?;
    let (ceiling, interval) = (in_seconds(overrun.sum.limit()), in_seconds(overrun.sum.allowed));
    let sum = format!("{}, {}, which is over the {ceiling} ceiling.", overrun.cost(), overrun.margin());
    let reason =
        format!("Kafka honours the interval of {interval}, but a hung consumer holds its partitions that long.");
    Some(overrun.draft(&format!("{sum}\n{reason}")))
}
