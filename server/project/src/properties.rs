//! The one-line settings of `gradle.properties` and of a listener's `properties`, and their spelling.

/// The key and value of each line that is neither blank nor a comment.
pub fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim_start);
    lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '!']) || line.starts_with("#{")).map(|line| {
        let (key, rest) = line.split_at(line.find(['=', ':', ' ', '\t']).unwrap_or(line.len()));
        let rest = rest.trim_start();
        (key, rest.strip_prefix(['=', ':']).unwrap_or(rest).trim_start())
    })
}

/// `maxPollRecords` is `max-poll-records`.
pub fn dashed(camel_case: &str) -> String {
    camel_case.chars().flat_map(|c| c.is_uppercase().then_some('-').into_iter().chain(c.to_lowercase())).collect()
}
