//! Quotes a file without its secrets or its control characters.

use kafka_config_syntax::Span;

use crate::cli::terminal;

/// The same for every secret, so that its length is hidden too.
const MASK: &str = "********";

/// Sorted and disjoint.
pub struct Secrets(Vec<Span>);

impl Secrets {
    pub fn new(mut spans: Vec<Span>) -> Secrets {
        spans.retain(|span| span.start < span.end);
        spans.sort();
        spans.dedup_by(|next, kept| {
            let joins = next.start <= kept.end;
            if joins {
                kept.end = kept.end.max(next.end);
            }
            joins
        });
        Secrets(spans)
    }

    pub fn overlap(&self, span: Span) -> bool {
        self.within(span).next().is_some()
    }

    /// `span` lies within one line of `text`.
    pub fn quote(&self, text: &str, span: Span) -> String {
        let mut quoted = String::new();
        let mut next = span.start;
        for secret in self.within(span) {
            quoted += &terminal::safe(&text[next..secret.start.max(next)]);
            quoted += MASK;
            next = secret.end.min(span.end);
        }
        quoted + &terminal::safe(&text[next..span.end])
    }

    fn within(&self, span: Span) -> impl Iterator<Item = &Span> {
        let first = self.0.partition_point(|secret| secret.end <= span.start);
        self.0[first..].iter().take_while(move |secret| secret.start < span.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_whatever_part_of_a_secret_is_quoted() {
        let text = "a=hunter2 \u{1b}b=swordfish";
        let secrets = Secrets::new(vec![Span::new(13, 22), Span::new(2, 9), Span::new(4, 6)]);
        assert_eq!(secrets.quote(text, Span::new(0, 22)), "a=******** \\u{1b}b=********");
        assert_eq!(secrets.quote(text, Span::new(5, 10)), "******** ");
        assert_eq!(secrets.quote(text, Span::new(0, 4)), "a=********");
        assert!(!secrets.overlap(Span::new(9, 13)));
    }
}
