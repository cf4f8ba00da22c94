//! Byte offsets to lines and columns, and back.

use kafka_config_syntax::Span;
use ropey::Rope;

use super::text::BOM;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    Bytes,
    Utf16,
    Characters,
}

/// Lines and columns count from 0. LF, CRLF and CR all end a line. Cheap to clone.
#[derive(Clone, Default)]
pub struct Lines {
    rope: Rope,
    /// The bytes before the first column.
    hidden: usize,
}

impl Lines {
    /// For an editor's buffer, where every character has a column.
    pub fn of_buffer(text: &str) -> Lines {
        Lines { rope: Rope::from_str(text), hidden: 0 }
    }

    /// For a saved file, whose byte order mark no editor shows.
    pub fn of_file(text: &str) -> Lines {
        let shown = text.strip_prefix(BOM).unwrap_or(text);
        Lines { rope: Rope::from_str(shown), hidden: text.len() - shown.len() }
    }

    pub fn byte_count(&self) -> usize {
        self.hidden + self.rope.len_bytes()
    }

    pub fn text(&self) -> String {
        self.rope.to_string()
    }

    pub fn replace(&mut self, span: Span, text: &str) {
        let (start, end) = (self.character_at(span.start), self.character_at(span.end));
        self.rope.remove(start..end);
        self.rope.insert(start, text);
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.rope.char_to_line(self.character_at(offset))
    }

    pub fn position(&self, offset: usize, columns: Columns) -> (usize, usize) {
        let line = self.line_at(offset);
        let count = |character| self.units_before(character, columns);
        (line, count(self.character_at(offset)) - count(self.rope.line_to_char(line)))
    }

    /// A column past the line's end means its end, and a line past the last means the end of the text.
    pub fn offset(&self, line: usize, column: usize, columns: Columns) -> usize {
        let span = self.line_span(line);
        let count = |offset| self.units_before(self.character_at(offset), columns);
        let units = count(span.start).saturating_add(column).min(count(span.end));
        let character = match columns {
            Columns::Bytes => self.rope.byte_to_char(units),
            Columns::Utf16 => self.rope.utf16_cu_to_char(units),
            Columns::Characters => units,
        };
        self.hidden + self.rope.char_to_byte(character)
    }

    /// Without the line's end.
    pub fn line_span(&self, line: usize) -> Span {
        let Some(text) = self.rope.get_line(line) else {
            return Span::new(self.byte_count(), self.byte_count());
        };
        let backwards = text.bytes_at(text.len_bytes()).reversed();
        let line_end = backwards.take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let start = self.hidden + self.rope.line_to_byte(line);
        Span::new(start, start + text.len_bytes() - line_end)
    }

    /// `span` widened to whole lines.
    pub fn whole_lines(&self, span: Span) -> Span {
        Span::new(self.line_span(self.line_at(span.start)).start, self.line_span(self.line_at(span.end)).end)
    }

    fn character_at(&self, offset: usize) -> usize {
        self.rope.byte_to_char(offset.saturating_sub(self.hidden).min(self.rope.len_bytes()))
    }

    fn units_before(&self, character: usize, columns: Columns) -> usize {
        match columns {
            Columns::Bytes => self.rope.char_to_byte(character),
            Columns::Utf16 => self.rope.char_to_utf16_cu(character),
            Columns::Characters => character,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_survives_the_round_trip() {
        let text = "a=é\r\n每😀x\rb\u{2028}c\n";
        let lines = Lines::of_buffer(text);
        for columns in [Columns::Bytes, Columns::Utf16, Columns::Characters] {
            for (offset, _) in text.char_indices().filter(|&(at, _)| !text[..at].ends_with("é\r")) {
                let (line, column) = lines.position(offset, columns);
                assert_eq!(lines.offset(line, column, columns), offset);
            }
        }
        assert_eq!(lines.position(text.find('x').unwrap(), Columns::Utf16), (1, 3));
        assert_eq!(lines.position(text.find('c').unwrap(), Columns::Characters), (2, 2));
    }

    #[test]
    fn positions_out_of_range_are_brought_in() {
        let lines = Lines::of_buffer("😀\r\nb");
        assert_eq!(lines.offset(0, 99, Columns::Utf16), 4);
        assert_eq!(lines.offset(0, 1, Columns::Utf16), 0);
        assert_eq!(lines.offset(0, 2, Columns::Bytes), 0);
        assert_eq!(lines.offset(9, 0, Columns::Bytes), 7);
    }

    #[test]
    fn a_saved_byte_order_mark_has_no_column() {
        assert_eq!(Lines::of_file("\u{feff}a=1").position(5, Columns::Utf16), (0, 2));
        assert_eq!(Lines::of_buffer("\u{feff}a=1").position(5, Columns::Utf16), (0, 3));
    }
}
