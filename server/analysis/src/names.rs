//! Property names as Spring splits and compares them.

pub struct Segment<'a> {
    pub text: &'a str,
    /// Written in brackets, so taken exactly as it stands.
    pub exact: bool,
}

fn split_first(path: &str) -> Option<(Segment<'_>, &str)> {
    let path = path.trim_start_matches('.');
    let (text, exact, rest) = match path.as_bytes().first()? {
        b'[' => {
            let mut depth = 0;
            let close = path.bytes().position(|byte| {
                depth += i32::from(byte == b'[') - i32::from(byte == b']');
                depth == 0
            });
            close.map_or((path, false, ""), |close| (&path[1..close], true, &path[close + 1..]))
        }
        first => {
            // MicroProfile quotes a channel name that holds dots.
            let quoted = if *first == b'"' { path[1..].find('"').map_or(0, |close| close + 1) } else { 0 };
            let end = path[quoted..].find(['.', '[']).map_or(path.len(), |end| quoted + end);
            (&path[..end], false, &path[end..])
        }
    };
    Some((Segment { text, exact }, rest.trim_start_matches('.')))
}

pub fn segments(mut path: &str) -> impl Iterator<Item = Segment<'_>> {
    std::iter::from_fn(move || {
        let (segment, rest) = split_first(path)?;
        path = rest;
        Some(segment)
    })
}

pub fn significant(name: &str) -> impl DoubleEndedIterator<Item = u8> {
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
}

/// A name without its case and punctuation.
pub fn letters(name: &str) -> String {
    significant(name).map(char::from).collect()
}

pub fn same_letters(left: &str, right: &str) -> bool {
    significant(left).eq(significant(right))
}

/// One form for all the spellings that Spring binds alike.
pub fn relaxed(path: &str) -> String {
    let mut relaxed = String::with_capacity(path.len());
    for byte in path.bytes() {
        match byte {
            b'.' | b'[' if !relaxed.ends_with('.') => relaxed.push('.'),
            _ if byte.is_ascii_alphanumeric() => relaxed.push(char::from(byte.to_ascii_lowercase())),
            _ => {}
        }
    }
    relaxed
}

/// Matches the start of `path` against a dotted pattern in any spelling. Gives what `*` stood for, and the rest.
#[inline]
pub fn strip<'a>(path: &'a str, pattern: &str) -> Option<(&'a str, &'a str)> {
    // Every entry of a file comes through here, and most differ within a letter or two.
    let mut written = significant(path);
    let mut fixed = pattern.bytes().take_while(|byte| *byte != b'*').filter(u8::is_ascii_alphanumeric);
    fixed.all(|wanted| written.next() == Some(wanted.to_ascii_lowercase())).then(|| strip_segments(path, pattern))?
}

fn strip_segments<'a>(path: &'a str, pattern: &str) -> Option<(&'a str, &'a str)> {
    let (mut name, mut rest) = ("", path);
    for wanted in pattern.split_terminator('.') {
        let (segment, tail) = split_first(rest)?;
        if wanted == "*" {
            name = segment.text;
        } else if !same_letters(segment.text, wanted) {
            return None;
        }
        rest = tail;
    }
    Some((name, rest))
}

pub fn is(path: &str, pattern: &str) -> bool {
    strip(path, pattern).is_some_and(|(_, rest)| rest.is_empty())
}

/// What comes before `key`, if whole segments at the end of `path` spell it in any way.
pub fn strip_tail<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    let mut written = path.bytes().enumerate().rev().filter(|(_, byte)| byte.is_ascii_alphanumeric());
    let mut start = path.len();
    for wanted in significant(key).rev() {
        (start, _) = written.next().filter(|(_, byte)| byte.eq_ignore_ascii_case(&wanted))?;
    }
    let prefix = &path[..start];
    (prefix.is_empty() || prefix.ends_with(['.', '['])).then(|| prefix.trim_end_matches(['.', '[']))
}

/// The key that Spring puts in a `Map<String, String>`: case, dashes and underscores are kept.
pub fn map_key(rest: &str) -> String {
    let kept = |segment: Segment<'_>| -> String {
        let valid =
            |character: &char| segment.exact || character.is_ascii_alphanumeric() || matches!(character, '-' | '_');
        segment.text.chars().filter(valid).collect()
    };
    segments(rest).map(kept).collect::<Vec<_>>().join(".")
}

/// Splits `servers[2]` into `servers` and 2.
pub fn split_index(path: &str) -> Option<(&str, usize)> {
    let (stem, index) = path.strip_suffix(']')?.rsplit_once('[')?;
    Some((stem, index.parse().ok()?))
}

/// `a.b.c`, `a.b`, `a`.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once(path).chain(path.rmatch_indices(['.', '[']).map(|(end, _)| &path[..end]))
}

/// The candidate that a slip of the fingers would turn into `word`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distances =
        candidates.into_iter().map(|candidate| (strsim::osa_distance(&letters(word), &letters(candidate)), candidate));
    distances
        .filter(|(distance, candidate)| *distance <= candidate.len().div_ceil(4))
        .min()
        .map(|(_, candidate)| candidate)
}
