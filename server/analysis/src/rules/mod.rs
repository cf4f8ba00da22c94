//! The table of rules. It feeds the checks, `explain`, the rule reference and SARIF.

mod ack_mode_conflict;
mod delivery_timeout_too_short;
mod deprecated_key;
mod heartbeat_exceeds_session;
mod heartbeat_too_slow;
mod idempotence_conflict;
mod idempotence_disabled;
mod ignored_key;
mod interval_under_session;
mod invalid_directive;
mod invalid_jaas;
mod invalid_server_list;
mod invalid_value;
mod limits_conflict;
mod misread_value;
pub(crate) mod overrun;
mod poll_allowance_low;
mod poll_budget_exceeded;
mod poll_budget_tight;
mod poll_ceiling_exceeded;
mod protocol_conflict;
mod retry_outlasts_poll;
mod session_out_of_range;
mod session_too_short;
mod shadowed_setting;
mod ssl_conflict;
mod syntax_error;
mod timeouts_conflated;
mod transaction_conflict;

use crate::{
    Severity,
    finding::Draft,
    resolve::{At, Client, Model},
};
use std::fmt;

static RULES: [&Definition; 28] = [
    &poll_budget_exceeded::RULE,
    &poll_budget_tight::RULE,
    &poll_ceiling_exceeded::RULE,
    &poll_allowance_low::RULE,
    &retry_outlasts_poll::RULE,
    &timeouts_conflated::RULE,
    &session_too_short::RULE,
    &session_out_of_range::RULE,
    &heartbeat_exceeds_session::RULE,
    &heartbeat_too_slow::RULE,
    &interval_under_session::RULE,
    &ignored_key::RULE,
    &shadowed_setting::RULE,
    &deprecated_key::RULE,
    &invalid_value::RULE,
    &misread_value::RULE,
    &invalid_server_list::RULE,
    &invalid_jaas::RULE,
    &ssl_conflict::RULE,
    &protocol_conflict::RULE,
    &ack_mode_conflict::RULE,
    &idempotence_conflict::RULE,
    &idempotence_disabled::RULE,
    &delivery_timeout_too_short::RULE,
    &transaction_conflict::RULE,
    &limits_conflict::RULE,
    &syntax_error::RULE,
    &invalid_directive::RULE,
];

struct Definition {
    name: &'static str,
    severity: Severity,
    /// One plain sentence.
    summary: &'static str,
    /// Markdown.
    page: &'static str,
    checks: &'static [Check],
}

pub(crate) enum Check {
    Client(fn(&Client) -> Option<Draft>),
    /// Where the version is unknown, it is run for each supported one.
    Version(fn(At<'_>) -> Option<Draft>),
    /// For each value of a client.
    Settings(fn(&Model, &Client) -> Vec<Draft>),
    /// About entries, whichever clients they reach.
    Files(fn(&Model) -> Vec<Draft>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rule(usize);

impl Rule {
    pub fn all() -> impl Iterator<Item = Rule> + Clone {
        (0..RULES.len()).map(Rule)
    }

    pub fn named(name: &str) -> Option<Rule> {
        Rule::all().find(|rule| rule.name() == name)
    }

    pub fn name(self) -> &'static str {
        RULES[self.0].name
    }

    pub fn summary(self) -> &'static str {
        RULES[self.0].summary
    }

    /// The most that it can be, unless a user says otherwise.
    pub fn severity(self) -> Severity {
        RULES[self.0].severity
    }

    /// Markdown, under a first-level heading.
    pub fn page(self) -> String {
        let Definition { name, severity, summary, page, .. } = RULES[self.0];
        format!("# {name}\n\n**{}**: {summary}\n\n{page}\n", severity.name())
    }

    pub(crate) fn checks(self) -> &'static [Check] {
        RULES[self.0].checks
    }

    fn is_among(self, rules: &[&Definition]) -> bool {
        rules.iter().any(|rule| rule.name == self.name())
    }

    /// Grades of one fault count as one, so that a fix cannot trade one for another.
    pub(crate) fn is_like(self, other: Rule) -> bool {
        self == other || (self.is_about_budget() && other.is_about_budget())
    }

    /// Other fixes change the numbers in its sum, so it is best mended last.
    pub fn is_about_budget(self) -> bool {
        self.is_among(&[&poll_budget_exceeded::RULE, &poll_budget_tight::RULE, &poll_ceiling_exceeded::RULE])
    }

    /// While its finding stands, the other rules do not see the value that was meant.
    pub(crate) fn hides_others(self) -> bool {
        self.is_among(&[&invalid_value::RULE, &misread_value::RULE, &invalid_directive::RULE])
    }

    pub(crate) fn is_about_text(self) -> bool {
        self.is_among(&[&syntax_error::RULE, &invalid_directive::RULE])
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
