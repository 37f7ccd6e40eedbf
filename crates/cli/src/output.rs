//! Standard output and standard error. Styles reach only a terminal that wants them.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstyle::{AnsiColor, Style};

use crate::failure::Failure;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
const CAUTION: Style = AnsiColor::Yellow.on_default().bold();

const BUFFER_BYTES: usize = 1 << 16;

/// Writes text for people to standard output.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    buffered(anstream::stdout().lock(), write)
}

/// Writes data, which has no styles, to standard output.
pub fn print_data(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    buffered(io::stdout().lock(), write)
}

fn buffered(
    stream: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, stream);
    write(&mut out).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::new(format!("cannot write the output: {error}")),
    })
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn note(message: impl Display) {
    tell(format_args!("{STRONG}note:{STRONG:#} {message}"));
}

pub fn warn(message: impl Display) {
    tell(format_args!("{CAUTION}warning:{CAUTION:#} {message}"));
}

/// The rows of the terminal, if standard output is one.
pub fn screen_rows() -> Option<usize> {
    let rows = || terminal_size::terminal_size().map_or(24, |(_, rows)| rows.0.into());
    io::stdout().is_terminal().then(rows)
}

/// A count with commas between the thousands.
pub fn grouped(count: impl Display) -> String {
    let mut text = count.to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// A count and its noun, such as `1 hand` or `1,820 hands`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
