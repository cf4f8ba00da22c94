//! Numbers, lists and users' text as they appear in messages and Markdown.

use std::time::Duration;

/// `1.2 s`. Messages use seconds throughout, so that the two sides of a sum compare at a glance.
pub fn seconds(milliseconds: u64) -> String {
    in_seconds(Duration::from_millis(milliseconds))
}

pub fn in_seconds(time: Duration) -> String {
    format!("{} s", decimal(time.as_nanos(), 9))
}

/// `600 ms` or `1.5 s`, rounded down, for a time that stands alone.
pub fn brief(time: Duration) -> String {
    match time.as_micros() {
        micros @ ..1_000 => format!("{} ms", decimal(micros, 3)),
        micros @ ..10_000 => format!("{} ms", decimal(micros / 100, 1)),
        micros @ ..1_000_000 => format!("{} ms", micros / 1_000),
        micros => format!("{} s", decimal(micros / 100_000, 1)),
    }
}

/// `scaled` divided by ten to the power `places`, without trailing zeros.
pub fn decimal(scaled: u128, places: u32) -> String {
    let unit = 10_u128.pow(places);
    let text = format!("{}.{:0width$}", scaled / unit, scaled % unit, width = places as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `profile prod`, `profiles a, b, c, d and 3 more`.
pub fn listed(noun: &str, names: &[&str]) -> String {
    const SHOWN: usize = 4;
    let plural = if names.len() == 1 { "" } else { "s" };
    let shown: Vec<String> = names.iter().take(SHOWN).map(|name| one_line(name)).collect();
    let more = if names.len() > SHOWN { format!(" and {} more", names.len() - SHOWN) } else { String::new() };
    format!("{noun}{plural} {}{more}", shown.join(", "))
}

/// `a, b and c`.
pub fn joined(words: &[&str]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => words.concat(),
    }
}

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_uppercase().chain(characters).collect()).unwrap_or_default()
}

/// Users' text, cut to a length that fits a message and free of control characters.
pub fn one_line(text: &str) -> String {
    const LONGEST: usize = 120;
    let shown = text.chars().take(LONGEST).map(|character| if character.is_control() { ' ' } else { character });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// A Markdown code span that no text can break out of.
pub fn code(text: &str) -> String {
    let text = one_line(text);
    match text.split(|character| character != '`').map(str::len).max() {
        _ if text.is_empty() => "(empty)".to_owned(),
        Some(run @ 1..) => format!("{0} {text} {0}", "`".repeat(run + 1)),
        _ => format!("`{text}`"),
    }
}

/// Plain text as Markdown.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if "\\`*_[]<>|&~!#".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
