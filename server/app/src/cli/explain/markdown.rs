//! Our Markdown pages, laid out for a terminal.

use std::mem::take;

use anstyle::Style;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use textwrap::core::display_width;

use crate::cli::terminal::{self, BOLD, CYAN, DIM, padded, paint, safe};

pub fn render(markdown: &str, width: usize) -> String {
    let mut page = Page { width, ..Page::default() };
    Parser::new_ext(markdown, Options::ENABLE_TABLES).for_each(|event| page.read(event));
    page.output.trim_end().to_owned() + "\n"
}

#[derive(Default)]
struct Page {
    width: usize,
    output: String,
    /// The paragraph, item or cell so far.
    inline: String,
    styles: Vec<Style>,
    /// For each open list, its next number.
    lists: Vec<Option<u64>>,
    /// The bullet that the next line starts with.
    marker: String,
    link: String,
    in_code_block: bool,
    rows: Vec<Vec<String>>,
}

impl Page {
    fn read(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            Event::Text(text) if self.in_code_block => {
                self.output.extend(text.lines().map(|line| format!("    {}\n", paint(CYAN, safe(line)))));
            }
            Event::Text(text) | Event::InlineHtml(text) | Event::Html(text) => {
                self.inline += &paint(self.styles.last().copied().unwrap_or_default(), safe(&text));
            }
            Event::Code(code) => self.inline += &paint(self.styles.last().copied().unwrap_or(CYAN), safe(&code)),
            Event::SoftBreak => self.inline.push(' '),
            Event::HardBreak => self.flush(),
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { .. } | Tag::Strong | Tag::TableHead => self.styles.push(BOLD),
            Tag::Emphasis => self.styles.push(Style::new().italic()),
            Tag::CodeBlock(_) => {
                self.flush();
                self.in_code_block = true;
            }
            Tag::List(first) => {
                self.flush();
                self.lists.push(first);
            }
            Tag::Item => {
                self.marker = match self.lists.last_mut() {
                    Some(Some(next)) => format!("{}. ", std::mem::replace(next, *next + 1)),
                    _ => "- ".to_owned(),
                };
            }
            Tag::Link { dest_url, .. } => self.link = safe(&dest_url),
            Tag::Table(_) => self.rows = vec![Vec::new()],
            Tag::TableRow => self.rows.push(Vec::new()),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        if matches!(tag, TagEnd::Heading(_) | TagEnd::Strong | TagEnd::TableHead | TagEnd::Emphasis) {
            self.styles.pop();
        }
        match tag {
            TagEnd::Heading(_) | TagEnd::Paragraph | TagEnd::HtmlBlock => self.end_block(),
            TagEnd::CodeBlock => {
                self.in_code_block = false;
                self.end_block();
            }
            TagEnd::Item => self.flush(),
            TagEnd::List(_) => {
                self.lists.pop();
                if self.lists.is_empty() {
                    self.end_block();
                }
            }
            TagEnd::Link => self.inline += &format!(" {}", paint(DIM, format!("<{}>", self.link))),
            TagEnd::TableCell => self.rows.last_mut().into_iter().for_each(|row| row.push(take(&mut self.inline))),
            TagEnd::Table => {
                self.table();
                self.end_block();
            }
            _ => {}
        }
    }

    fn flush(&mut self) {
        if !self.inline.is_empty() {
            let first = "  ".repeat(self.lists.len()) + &take(&mut self.marker);
            let text = take(&mut self.inline);
            self.hang(&first, &text);
        }
    }

    /// Wraps `text` to the right of `first`.
    fn hang(&mut self, first: &str, text: &str) {
        let rest = " ".repeat(display_width(first));
        self.output +=
            &textwrap::fill(text, terminal::wrapping(self.width).initial_indent(first).subsequent_indent(&rest));
        self.output.push('\n');
    }

    fn end_block(&mut self) {
        self.flush();
        if !self.output.ends_with("\n\n") {
            self.output.push('\n');
        }
    }

    /// Only the last column wraps.
    fn table(&mut self) {
        let rows = take(&mut self.rows);
        let width_of =
            |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell)).max();
        for row in rows.iter().filter(|row| row.iter().any(|cell| !cell.is_empty())) {
            let Some((last, cells)) = row.split_last() else { continue };
            let cells = cells.iter().enumerate().map(|(column, cell)| padded(cell, width_of(column).unwrap_or(0) + 2));
            self.hang(&format!("  {}", cells.collect::<String>()), last);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lays_out_each_kind_of_block() {
        let page = "# Title\n\nOne **two** `a.b-c` [four](https://example.com)\nfive six.\n\n- first item that wraps here\n- second\n\n\
                    ```\nx=1\n```\n\n| Key | Value |\n|---|---|\n| a | 1 |\n";
        let expected = "Title\n\nOne two a.b-c four\n<https://example.com>\nfive six.\n\n  - first item that\n    wraps here\n  - second\n\n    \
                        x=1\n\n  Key  Value\n  a    1\n";
        assert_eq!(anstream::adapter::strip_str(&render(page, 22)).to_string(), expected);
    }
}
