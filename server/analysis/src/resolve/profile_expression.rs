//! The expressions of `spring.config.activate.on-profile` and `@Profile`.

use kafka_config_project::{Listener, Presence};

const MAX_NESTING: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Profile(String),
    Not(Box<Expression>),
    All(Vec<Expression>),
    Any(Vec<Expression>),
}

impl Expression {
    /// A comma list means any of its items. None where Spring calls the expression malformed.
    pub fn parse(text: &str) -> Option<Expression> {
        let item = |mut text: &str| group(&mut text, 0).filter(|_| text.is_empty());
        text.split(',').map(item).collect::<Option<_>>().map(Expression::Any)
    }

    /// When a listener runs. None where that cannot be evaluated.
    pub fn of_listener(listener: &Listener) -> Option<Expression> {
        match &listener.presence {
            Presence::Always => Some(Expression::All(Vec::new())),
            Presence::InProfiles(profiles) => Expression::parse(profiles),
            Presence::Sometimes => None,
        }
    }

    pub fn holds(&self, active: &[String]) -> bool {
        match self {
            Expression::Profile(name) => active.contains(name),
            Expression::Not(inner) => !inner.holds(active),
            Expression::All(parts) => parts.iter().all(|part| part.holds(active)),
            Expression::Any(parts) => parts.iter().any(|part| part.holds(active)),
        }
    }

    pub fn profiles<'a>(&'a self, found: &mut Vec<&'a str>) {
        match self {
            Expression::Profile(name) => found.push(name),
            Expression::Not(inner) => inner.profiles(found),
            Expression::All(parts) | Expression::Any(parts) => parts.iter().for_each(|part| part.profiles(found)),
        }
    }

    /// Profiles to switch on so that it holds, without searching their combinations.
    pub fn witness(&self, found: &mut Vec<String>) {
        match self {
            Expression::Profile(name) if !found.contains(name) => found.push(name.clone()),
            Expression::All(parts) => parts.iter().for_each(|part| part.witness(found)),
            Expression::Any(parts) => parts.iter().take(1).for_each(|part| part.witness(found)),
            Expression::Profile(_) | Expression::Not(_) => {}
        }
    }
}

fn group(text: &mut &str, depth: usize) -> Option<Expression> {
    let mut parts = vec![operand(text, depth)?];
    let operator = text.chars().next().filter(|next| matches!(next, '&' | '|'));
    while let Some(rest) = operator.and_then(|operator| text.strip_prefix(operator)) {
        *text = rest;
        parts.push(operand(text, depth)?);
    }
    Some(if operator == Some('&') { Expression::All(parts) } else { Expression::Any(parts) })
}

fn operand(text: &mut &str, depth: usize) -> Option<Expression> {
    *text = text.trim_start();
    if depth > MAX_NESTING {
        None
    } else if let Some(rest) = text.strip_prefix('!') {
        *text = rest;
        Some(Expression::Not(Box::new(operand(text, depth + 1)?)))
    } else if let Some(rest) = text.strip_prefix('(') {
        *text = rest;
        let inner = group(text, depth + 1)?;
        *text = text.strip_prefix(')')?.trim_start();
        Some(inner)
    } else {
        let (name, rest) = text.split_at(text.find(['(', ')', '&', '|', '!']).unwrap_or(text.len()));
        *text = rest;
        (!name.trim().is_empty()).then(|| Expression::Profile(name.trim().to_owned()))
    }
}
