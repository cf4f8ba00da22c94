//! One effective value and where it came from.

use super::placeholder::Failure;
use crate::location::{EntryId, Location};
use kafka_config_project::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Written,
    Defaulted,
    /// Comes from somewhere that we cannot see. It never falls back to a default, and is never a finding.
    Unresolved,
    Invalid,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            State::Written => "written",
            State::Defaulted => "default",
            State::Unresolved => "unresolved",
            State::Invalid => "invalid",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// Indexes the model's placed entries.
    Entry(usize),
    Code(Site),
    /// Whose default, in words.
    Default(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// Completes "must be ...".
    Framework(String),
    Client,
    Placeholder(Failure),
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub state: State,
    /// As handed to the client, or as written if it never gets that far.
    pub text: String,
    /// What the client makes of the text, where that differs.
    pub parsed: Option<String>,
    pub origin: Origin,
    /// Its value in a configuration file.
    pub location: Option<Location>,
    /// The entry that a placeholder took the whole value from.
    pub via: Option<EntryId>,
    pub via_location: Option<Location>,
    pub refusal: Option<Refusal>,
    /// The application converts it, so a value that Kafka would refuse is only unknown.
    pub lenient: bool,
    /// It comes from one of Boot's own keys.
    pub is_typed: bool,
    /// The placed entries that it beats, each with its text, lowest first.
    pub overrides: Vec<(usize, String)>,
}

impl Setting {
    pub fn new(state: State, text: &str, origin: Origin) -> Setting {
        Setting {
            state,
            text: text.to_owned(),
            parsed: None,
            origin,
            location: None,
            via: None,
            via_location: None,
            refusal: None,
            lenient: false,
            is_typed: false,
            overrides: Vec::new(),
        }
    }

    pub fn value(&self) -> Option<&str> {
        matches!(self.state, State::Written | State::Defaulted).then(|| self.parsed.as_deref().unwrap_or(&self.text))
    }

    pub fn placed(&self) -> Option<usize> {
        match self.origin {
            Origin::Entry(placed) => Some(placed),
            Origin::Code(_) | Origin::Default(_) => None,
        }
    }

    pub fn is_written(&self) -> bool {
        !matches!(self.origin, Origin::Default(_))
    }

    /// Its place in a file, or else in code.
    pub fn anywhere(&self) -> Option<Location> {
        match &self.origin {
            Origin::Code(site) if self.location.is_none() => Some(Location {
                path: site.path.clone(),
                span: kafka_config_syntax::Span::new(site.bytes.start, site.bytes.end),
            }),
            _ => self.location.clone(),
        }
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        if self.lenient
            || super::placeholder::is_blank_to_fill(&self.text) && !matches!(refusal, Refusal::Placeholder(_))
        {
            self.state = State::Unresolved;
        } else {
            self.state = State::Invalid;
            self.refusal = Some(refusal);
        }
    }

    /// Takes the place of `lower`, remembering it.
    pub fn beat(&mut self, lower: Setting) {
        let mut beaten = lower.overrides;
        if let Origin::Entry(placed) = lower.origin {
            beaten.push((placed, lower.text));
        }
        beaten.append(&mut self.overrides);
        beaten.retain(|(placed, _)| Some(*placed) != self.placed());
        self.overrides = beaten;
    }
}
