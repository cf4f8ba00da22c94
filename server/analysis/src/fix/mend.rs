//! What a value that is refused or misread was meant to be.

use super::{Fix, FixKind, Intent};
use crate::{
    names,
    resolve::{Model, Setting},
    secrets,
    settings::parse_duration,
    wording::one_line,
};
use kafka_config_catalog::{SpringKind, Written};
use kafka_config_syntax::Change;

/// Splits `100 # small batches`.
pub fn split_comment(text: &str) -> (&str, Option<&str>) {
    let starts_comment = |(at, marker): &(usize, &str)| {
        let before = &text[..*at];
        !before.trim().is_empty() && (*marker == "#" || before.ends_with([' ', '\t']))
    };
    let comment = text.match_indices('#').chain(text.match_indices("//")).filter(starts_comment).min();
    comment.map_or((text, None), |(at, marker)| (&text[..at], Some(text[at + marker.len()..].trim())))
}

/// The first reading of `text` that `accepts` takes, and whether it is the only sensible one.
pub fn reading(text: &str, key: &str, choices: &[&str], accepts: impl Fn(&str) -> bool) -> Option<(String, FixKind)> {
    let bare = split_comment(text).0.trim().trim_end_matches([';', ',']).trim_matches(['"', '\'']).trim();
    let digits: String = bare.chars().filter(|character| !matches!(character, '_' | ',' | ' ')).collect();
    let switch = match bare.to_ascii_lowercase().as_str() {
        "yes" | "on" | "1" => Some("true"),
        "no" | "off" | "0" => Some("false"),
        _ => None,
    };
    let certain = [
        Some(bare.to_owned()),
        choices.iter().find(|choice| names::same_letters(choice, bare)).map(|choice| (*choice).to_owned()),
        switch.filter(|switch| choices.contains(switch)).map(str::to_owned),
        whole_number(&digits).filter(|_| bare.split(',').skip(1).all(|group| group.len() == 3)),
        in_base_unit(bare, key),
    ];
    let guess = names::nearest(bare, choices.iter().copied().filter(|choice| choice.len() > 3)).map(str::to_owned);
    let certain = certain.into_iter().flatten().map(|value| (value, FixKind::Safe));
    certain.chain(guess.map(|value| (value, FixKind::Unsafe))).find(|(value, _)| !value.is_empty() && accepts(value))
}

/// `300000L`, `3e5`, `300000.0` and `5*60*1000`.
fn whole_number(text: &str) -> Option<String> {
    let factors = text.trim_end_matches(['L', 'l']).split('*').map(|factor| factor.parse::<f64>().ok());
    let product: f64 = factors.product::<Option<f64>>()?;
    (product.fract() == 0.0 && product.abs() < 1e15).then(|| product.to_string())
}

fn in_base_unit(text: &str, key: &str) -> Option<String> {
    let converted = |kind: SpringKind, text: &str| kind.convert(text, Written::Text).ok().flatten();
    if key.ends_with(".ms") || ["interval", "timeout", "time", "wait", "delay"].iter().any(|end| key.ends_with(end)) {
        let exact = parse_duration(text).ok().filter(|time| time.subsec_nanos().is_multiple_of(1_000_000));
        exact.map(|time| time.as_millis().to_string()).or_else(|| converted(SpringKind::Duration, text))
    } else if ["bytes", "size", "memory"].iter().any(|end| key.ends_with(end)) {
        let size = text.to_ascii_uppercase().replace("IB", "B");
        converted(SpringKind::DataSize, &size).or_else(|| converted(SpringKind::DataSize, &format!("{size}B")))
    } else {
        None
    }
}

/// Writes `value` in the setting's place, and keeps a comment that was taken for part of it.
pub fn fix(model: &Model, setting: &Setting, (value, kind): (String, FixKind)) -> Option<Fix> {
    let placed = setting.placed()?;
    secrets::shown_setting(model, &model.placed[placed].key, setting)?;
    let id = model.placed[placed].id;
    let comment = split_comment(&setting.text).1.filter(|comment| !comment.is_empty());
    let title = match comment {
        Some(_) => "Move the comment to a line of its own".to_owned(),
        None => format!("Write {}", one_line(&value)),
    };
    let moved = comment.map(|text| Change::CommentAbove { entry: id.entry, text: text.to_owned() });
    let rewrite = Intent::Rewrite { placed, via: setting.via, value };
    Some(Fix::new(kind, title, [rewrite].into_iter().chain(moved.map(|change| Intent::Edit { file: id.file, change }))))
}
