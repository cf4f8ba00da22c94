//! A JAAS entry, split into tokens as Java's `StreamTokenizer` does for Kafka.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    NoModule,
    NoFlag,
    BadOption,
    NoSemicolon,
    SeveralModules,
}

impl Fault {
    pub fn in_words(self) -> &'static str {
        match self {
            Fault::NoModule => "does not start with a login module's class",
            Fault::NoFlag => {
                "needs required, requisite, sufficient or optional after the class, with no quotes around the whole"
            }
            Fault::BadOption => {
                "has an option that is not name=\"value\" (a value with digits first or with symbols needs the quotes)"
            }
            Fault::NoSemicolon => "does not end with a semicolon",
            Fault::SeveralModules => "has more after its first semicolon",
        }
    }
}

#[derive(PartialEq)]
enum Token<'a> {
    /// A word, or what stands between quotes.
    Text(&'a str),
    Number,
    Symbol(char),
}

/// The class of the one login module.
pub fn module(text: &str) -> Result<&str, Fault> {
    let mut tokens = tokens(text);
    let Some(Token::Text(class)) = tokens.next() else { return Err(Fault::NoModule) };
    let is_flag = |word: &str| {
        ["required", "requisite", "sufficient", "optional"].iter().any(|flag| flag.eq_ignore_ascii_case(word))
    };
    if !matches!(tokens.next(), Some(Token::Text(flag)) if is_flag(flag)) {
        return Err(Fault::NoFlag);
    }
    while tokens.next().ok_or(Fault::NoSemicolon)? != Token::Symbol(';') {
        if !matches!((tokens.next(), tokens.next()), (Some(Token::Symbol('=')), Some(Token::Text(_)))) {
            return Err(Fault::BadOption);
        }
    }
    tokens.next().map_or(Ok(class), |_| Err(Fault::SeveralModules))
}

fn tokens(mut rest: &str) -> impl Iterator<Item = Token<'_>> {
    let is_letter = |character: char| character.is_ascii_alphabetic() || matches!(character, '_' | '$' | '\u{a0}'..);
    let is_numeric = |character: char| character.is_ascii_digit() || matches!(character, '.' | '-');
    std::iter::from_fn(move || {
        rest = without_blanks(rest);
        let first = rest.chars().next()?;
        let after = &rest[first.len_utf8()..];
        let (token, tail) = if is_numeric(first) {
            (Token::Number, after.trim_start_matches(|next: char| next.is_ascii_digit() || next == '.'))
        } else if is_letter(first) {
            let tail = after.trim_start_matches(|next: char| is_letter(next) || is_numeric(next));
            (Token::Text(&rest[..rest.len() - tail.len()]), tail)
        } else if matches!(first, '"' | '\'') {
            let mut is_escaped = false;
            let end = after.find(|next: char| {
                let closes = !is_escaped && (next == first || matches!(next, '\n' | '\r'));
                is_escaped = !is_escaped && next == '\\';
                closes
            });
            end.map_or((Token::Text(after), ""), |end| (Token::Text(&after[..end]), &after[end + 1..]))
        } else {
            (Token::Symbol(first), after)
        };
        rest = tail;
        Some(token)
    })
}

/// Even a single slash starts a comment.
fn without_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|character: char| character <= ' ');
        text = match (text.strip_prefix("/*"), text.strip_prefix('/')) {
            (Some(comment), _) => comment.split_once("*/").map_or("", |(_, rest)| rest),
            (None, Some(comment)) => comment.split_once(['\n', '\r']).map_or("", |(_, rest)| rest),
            (None, None) => return text,
        };
    }
}
