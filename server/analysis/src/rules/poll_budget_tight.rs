use super::{Check, Definition, overrun::Overrun};
use crate::{Severity, budget::Verdict, finding::Draft, resolve::Client};

pub(super) static RULE: Definition = Definition {
    name: "poll-budget-tight",
    severity: Severity::Warning,
    summary: "A batch meets its deadline, but not with the safety factor.",
    page: "\
The batch fits at the declared P99, and a slower day would push it over. The `safety-factor`, 2 by default, says how \
much slower a day it must survive.

```properties
# kafka-config: p99=400ms
max.poll.records=500
```

Here 500 x 0.4 s = 200 s fits in 300 s, and twice that does not.

**Fixes.** Lower `max.poll.records`, or raise the deadline. If the P99 is already that of your worst incident, you can \
declare a smaller `safety-factor`.",
    checks: &[Check::Client(check)],
};

fn check(client: &Client) -> Option<Draft> {
    let overrun = Overrun::of(client, Verdict::Tight)?;
    let sum = format!("{}, {}, but {}.", overrun.cost(), overrun.margin(), overrun.allowed());
    Some(overrun.draft(&format!("{sum}\nIn a slowdown the {}.", overrun.consequence("would"))))
}
