use super::{Check, Definition};
use crate::{
    Severity,
    budget::DeadlineKind,
    finding::Draft,
    resolve::{Client, Pace},
};
use std::time::Duration;

pub(super) static RULE: Definition = Definition {
    name: "poll-allowance-low",
    severity: Severity::Info,
    summary: "No P99 is declared, and the interval leaves under 100 ms for each record.",
    page: "\
One call to a slow database or service takes longer than that.

```properties
max.poll.records=5000
```

Here 5000 records in 300 s leave 60 ms each. That is ample for work in memory or a bulk write: declare what a record \
really takes, as in `# kafka-config: p99=2ms`, and the budget is judged on that.",
    checks: &[Check::Client(check)],
};

const LOW: Duration = Duration::from_millis(100);

fn check(client: &Client) -> Option<Draft> {
    let budget = client.budget.as_ref().filter(|budget| budget.p99.is_none() && client.pace == Pace::Batches)?;
    let sum = budget.sums().iter().find(|sum| sum.kind == DeadlineKind::Poll && sum.allowance() < LOW)?;
    let advice = "Any slower and the consumer leaves its group. To have it checked, declare # kafka-config: p99=<time>";
    Some(Draft::about(client, &sum.keys(), format!("{}.\n{advice}", sum.allowance_in_words())))
}
