//! Writing for people: colour only on a terminal, and users' text never acts on it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};

use crate::workspace::Problem;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// One line in which control characters, line ends and marks that reorder text are spelt out as escapes.
pub fn safe(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (character.is_control() && character != '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Adds spaces up to `width` columns. Colours take none, and Chinese characters two.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(textwrap::core::display_width(text)))
}

/// "1 file", "2 files".
pub fn count(number: usize, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// `path` from the working directory, with forward slashes. Pass it through [`safe`] before showing it.
pub fn relative(path: &Path) -> String {
    static HERE: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());
    let from_here = HERE.ancestors().enumerate().find_map(|(steps_up, above)| {
        Some(PathBuf::from_iter(std::iter::repeat_n("..", steps_up)).join(path.strip_prefix(above).ok()?))
    });
    let text = from_here.as_deref().unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    if text.is_empty() { ".".to_owned() } else { text }
}

/// The columns that prose may fill.
pub fn width() -> usize {
    static WIDTH: LazyLock<usize> = LazyLock::new(|| {
        terminal_size::terminal_size_of(io::stdout()).map_or(100, |(width, _)| usize::from(width.0).clamp(40, 110))
    });
    *WIDTH
}

/// Breaks lines only at spaces, so that keys and paths stay whole.
pub fn wrapping<'a>(width: usize) -> textwrap::Options<'a> {
    textwrap::Options::new(width).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

/// Writes to standard output, without the colours unless that is a terminal.
pub fn print(text: &str) -> Result<()> {
    match anstream::AutoStream::choice(&io::stdout()) {
        // Stripping as it writes would cost a system call for each line.
        anstream::ColorChoice::Never => print_plain(&anstream::adapter::strip_str(text).to_string()),
        _ => write(anstream::stdout().lock(), text),
    }
}

/// Writes to standard output byte for byte.
pub fn print_plain(text: &str) -> Result<()> {
    write(io::stdout().lock(), text)
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print_plain(&(serde_json::to_string_pretty(value)? + "\n"))
}

fn write(mut output: impl Write, text: &str) -> Result<()> {
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Writes a line, already made safe, to standard error.
pub fn aside(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn error(message: &str) {
    aside(&format!("{}: {}", paint(RED.bold(), "error"), safe(message)));
}

pub fn warn(message: &str) {
    aside(&format!("{}: {}", paint(YELLOW.bold(), "warning"), safe(message)));
}

pub fn report(problem: &Problem) {
    let message = format!("{}: {}", relative(&problem.path), problem.reason);
    if problem.is_failure { error(&message) } else { warn(&message) }
}
