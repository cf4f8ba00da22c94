use super::{Check, Definition, overrun::Overrun};
use crate::{Severity, budget::Verdict, finding::Draft, resolve::Client};

pub(super) static RULE: Definition = Definition {
    name: "poll-budget-exceeded",
    severity: Severity::Error,
    summary: "At the declared P99, one batch takes longer than its deadline.",
    page: "\
A consumer that does not poll again within `max.poll.interval.ms` leaves its group. Its commit then fails, the next \
owner is handed the same batch, and takes just as long. `session.timeout.ms` has no part in this.

```properties
# kafka-config: p99=1.2s
max.poll.records=500
```

Here 500 x 1.2 s = 600 s, against the default of 300 s. The cost is `max.poll.records` x `p99` + `overhead`. The \
deadline is the interval or, where the files show a tighter one, the transaction timeout, SmallRye's record age or a \
share consumer's record lock. For Kafka Streams a whole batch is only a bound, so there it is a warning.

**Fixes.** Lower `max.poll.records` to the largest batch that fits with the margin. Or raise the deadline, and declare \
the matching `ceiling`; that is the only way when one record does not fit.",
    checks: &[Check::Client(check)],
};

fn check(client: &Client) -> Option<Draft> {
    let overrun = Overrun::of(client, Verdict::Exceeded)?;
    let verb = if client.pace == crate::resolve::Pace::Streams { "may" } else { "will" };
    Some(overrun.draft(&format!("{}, but {}.\nThe {}.", overrun.cost(), overrun.allowed(), overrun.consequence(verb))))
}
