//! `--diff`. It has no context lines: they could hold secrets that are none of Kafka's.

use anstyle::Style;
use anyhow::Result;
use similar::udiff::UnifiedHunkHeader;

use super::fixing::Rewrites;
use super::mask::Secrets;
use crate::cli::terminal::{self, BOLD, CYAN, GREEN, RED, paint};
use crate::workspace::fix::{Revision, Rewrite};
use crate::workspace::{Lines, changed_lines};

pub fn print(rewrites: &Rewrites) -> Result<()> {
    let mut output = String::new();
    for (path, Rewrite { before, after, .. }) in rewrites {
        let path = terminal::safe(&terminal::relative(path));
        // `patch` takes a name with spaces only if a tab ends it.
        let end = if path.contains(' ') { "\t" } else { "" };
        for header in ["--- a", "+++ b"] {
            output += &format!("{}{end}\n", paint(BOLD, format!("{header}/{path}")));
        }
        let (old, new) = (Side::new(before, '-', RED), Side::new(after, '+', GREEN));
        for change in changed_lines(old.text, new.text) {
            output += &format!("{}\n", paint(CYAN, UnifiedHunkHeader::new(&[change])));
            output.extend(change.old_range().map(|line| old.line(line)));
            output.extend(change.new_range().map(|line| new.line(line)));
        }
    }
    terminal::print(&output)
}

struct Side<'a> {
    text: &'a str,
    lines: Lines,
    secrets: Secrets,
    sign: char,
    style: Style,
}

impl Side<'_> {
    fn new(revision: &Revision, sign: char, style: Style) -> Side<'_> {
        let text = revision.document.text();
        Side { text, lines: Lines::of_buffer(text), secrets: Secrets::new(revision.secrets.clone()), sign, style }
    }

    fn line(&self, index: usize) -> String {
        let span = self.lines.line_span(index);
        let end = match &self.text[span.end..] {
            "" => "\n\\ No newline at end of file\n",
            rest if rest.starts_with("\r\n") => "\r\n",
            _ => "\n",
        };
        paint(self.style, format!("{}{}", self.sign, self.secrets.quote(self.text, span))) + end
    }
}
