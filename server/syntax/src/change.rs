//! Intents, and the edits that carry them out.

use crate::Span;

/// An intent. `entry` indexes [`crate::Document::entries`].
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Rewrites a scalar where its text is written (in the anchor, if it came by alias), keeping its quoting.
    Rewrite { entry: usize, value: String },
    /// Makes `path` hold `value` in a section, and changes no other entry: an existing entry that is its own is
    /// rewritten, a shared one (alias, merge, anchor in use) is overridden for this path alone, and a new one goes
    /// under the deepest existing mapping. `path` is a list of names that may hold dots, such as
    /// `["spring", "kafka", "consumer", "properties", "max.poll.records"]`; missing names are nested, one a level.
    /// Existing parents match whatever their case, dashes, underscores or dotted grouping.
    Set { section: usize, path: Vec<String>, value: String },
    /// Removes an entry, and the parents that this leaves empty. Comments stay.
    Remove { entry: usize },
    /// Gives an entry a new path (as in `Set`), in place if the parent stays, keeping its value as written
    /// (unless `value` is given) and its trailing comment.
    Move { entry: usize, path: Vec<String>, value: Option<String> },
    /// Writes a comment line (`text` has no marker) above an entry, never where it would cancel a separator.
    CommentAbove { entry: usize, text: String },
    /// Writes a comment line in a section, before its first entry if that cancels no separator, else right after it.
    CommentInSection { section: usize, text: String },
    /// Replaces bytes as they stand, for text that is not an entry: part of a comment, a BOM. Not read back.
    Splice { span: Span, text: String },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextEdit {
    pub span: Span,
    pub text: String,
}

/// Why a change cannot be made safely, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

/// Applies sorted, non-overlapping edits.
pub fn apply(text: &str, edits: &[TextEdit]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        result.push_str(&text[copied..edit.span.start]);
        result.push_str(&edit.text);
        copied = edit.span.end;
    }
    result + &text[copied..]
}
