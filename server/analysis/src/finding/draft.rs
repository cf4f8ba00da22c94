//! A finding as a rule states it, for one client or entry.

use crate::{Fix, Location, Severity, resolve::Client, wording::one_line};

pub struct Draft {
    pub location: Location,
    pub message: String,
    pub related: Vec<(Location, String)>,
    pub fixes: Vec<Fix>,
    pub(super) at_most: Severity,
    pub(super) clients: Vec<usize>,
    /// For one about an entry: where it holds, if not in every view that loads the entry.
    pub(super) views: Vec<usize>,
    /// Apart from the message, so that clients which differ only in this share a finding.
    pub(super) doubt: Option<String>,
    /// The keys whose values took part.
    keys: Vec<String>,
    /// A declaration of the user's took part, so it stands even if every key is a guess.
    declared: bool,
}

impl Draft {
    pub fn at(location: Location, message: impl Into<String>) -> Draft {
        Draft {
            location,
            message: message.into(),
            related: Vec::new(),
            fixes: Vec::new(),
            at_most: Severity::Error,
            clients: Vec::new(),
            views: Vec::new(),
            doubt: None,
            keys: Vec::new(),
            declared: false,
        }
    }

    /// Sits on the first of `keys` that the client has in a file, and points at the others.
    pub fn about(client: &Client, keys: &[&str], message: impl Into<String>) -> Draft {
        let own = keys.iter().find_map(|key| client.own_location(key));
        let mut draft = Draft::at(own.unwrap_or(&client.location).clone(), message);
        draft.keys = keys.iter().map(|key| (*key).to_owned()).collect();
        let places = keys.iter().filter_map(|key| Some((client.setting(key)?.anywhere()?, key)));
        let elsewhere = places.filter(|(location, _)| *location != draft.location);
        draft.related = elsewhere.map(|(location, key)| (location, format!("{} is set here", one_line(key)))).collect();
        let sources = keys.iter().filter_map(|key| Some((client.setting(key)?.via_location.clone()?, key)));
        draft.related.extend(sources.map(|(location, key)| (location, format!("{} takes this value", one_line(key)))));
        draft
    }

    /// Points at a declaration that took part.
    pub fn resting_on(mut self, name: &str, source: Option<&crate::Source>) -> Draft {
        self.declared |= source.is_some();
        let elsewhere = source.and_then(crate::Source::location).filter(|location| **location != self.location);
        self.related.extend(elsewhere.map(|location| (location.clone(), format!("{name} is declared here"))));
        self
    }

    pub fn with(mut self, fixes: impl IntoIterator<Item = Fix>) -> Draft {
        self.fixes.extend(fixes);
        self
    }

    /// Makes it at most a warning, with a last line that says why it is not certain.
    pub fn uncertain(mut self, reason: &str) -> Draft {
        self.at_most = Severity::Warning;
        self.message = format!("{}\n{reason}", self.message);
        self
    }

    pub fn in_views(mut self, views: impl IntoIterator<Item = usize>) -> Draft {
        self.views.extend(views);
        self
    }

    /// For a key that is missing. Under a framework, the environment often supplies what the files leave out.
    pub fn unless_supplied(self, client: &Client) -> Draft {
        if client.in_framework { self.uncertain("This assumes that the environment does not supply it.") } else { self }
    }

    /// None where it would rest on guesses alone.
    pub(super) fn for_client(mut self, index: usize, client: &Client) -> Option<Draft> {
        self.clients.push(index);
        if client.doubt.is_some() {
            return Some(Draft { doubt: client.doubt.clone(), at_most: Severity::Warning, ..self });
        }
        let guessed: Vec<&str> = self.keys.iter().map(String::as_str).filter(|key| client.is_guess(key)).collect();
        match client.unwritten_from {
            Some(_) if guessed.len() == self.keys.len() && !self.declared => None,
            Some(who) if !guessed.is_empty() => {
                let reason = format!("This assumes that {who} {} as shown.", guessed.join(" and "));
                Some(self.uncertain(&reason))
            }
            _ => Some(self),
        }
    }

    pub(super) fn absorb(&mut self, mut other: Draft) {
        self.clients.append(&mut other.clients);
        self.views.append(&mut other.views);
        self.related.append(&mut other.related);
    }
}
