//! Standard output and standard error. Styles reach only a terminal that wants them.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::LazyLock;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use rayon::prelude::*;
pub use riddlekit::words::{counted, grouped, printable};

pub const GOOD: Paint = Paint(AnsiColor::Green.on_default().bold());
pub const BAD: Paint = Paint(AnsiColor::Red.on_default().bold());
pub const RED: Paint = Paint(AnsiColor::Red.on_default().bold());
pub const STRONG: Paint = Paint(Style::new().bold());
pub const FAINT: Paint = Paint(Style::new().dimmed());

const BUFFER_BYTES: usize = 1 << 16;

static IN_COLOUR: LazyLock<bool> =
    LazyLock::new(|| AutoStream::choice(&io::stdout()) != ColorChoice::Never);

/// A style for standard output, begun with `{PAINT}` and ended with `{PAINT:#}`. It writes nothing
/// where colour is not wanted, so that long lists need not be stripped afterwards.
pub struct Paint(Style);

impl Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *IN_COLOUR { self.0.fmt(f) } else { Ok(()) }
    }
}

/// Writes to standard output.
pub fn print<T>(write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let choice = if *IN_COLOUR { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
    let mut out =
        BufWriter::with_capacity(BUFFER_BYTES, AutoStream::new(io::stdout().lock(), choice));
    let result = write(&mut out)?;
    out.flush().map(|()| result)
}

/// Writes the item at each index. A long list is put into words on all threads, a block at a time,
/// while the block before is written.
pub fn write_each(
    out: &mut dyn Write,
    count: usize,
    write: impl Fn(&mut Vec<u8>, usize) -> io::Result<()> + Sync,
) -> io::Result<()> {
    const PIECE: usize = 2048;
    const BLOCK: usize = 32 * PIECE;
    let fill = |text: &mut Vec<u8>, start: usize| {
        text.clear();
        (start..count.min(start + PIECE)).try_for_each(|index| write(text, index))
    };
    let (mut ready, mut next) = (Vec::<Vec<u8>>::new(), Vec::new());
    for block in (0..count).step_by(BLOCK) {
        next.resize_with(BLOCK.min(count - block).div_ceil(PIECE), Vec::new);
        let mut filled = Ok(());
        rayon::in_place_scope(|scope| {
            let pieces = next.par_iter_mut().enumerate().with_max_len(1);
            scope.spawn(|_| {
                filled = pieces.try_for_each(|(at, text)| fill(text, block + at * PIECE))
            });
            ready.iter().try_for_each(|text| out.write_all(text))
        })?;
        filled?;
        std::mem::swap(&mut ready, &mut next);
    }
    ready.iter().try_for_each(|text| out.write_all(text))
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn note(message: impl Display) {
    let label = Style::new().bold();
    tell(format_args!("{label}note:{label:#} {}", printable(&message.to_string())));
}

pub fn warn(message: impl Display) {
    let label = AnsiColor::Yellow.on_default().bold();
    tell(format_args!("{label}warning:{label:#} {}", printable(&message.to_string())));
}

/// A percentage that is 0 or 100 only if it is so exactly.
pub fn share(part: u64, whole: u64) -> String {
    let percent = 100.0 * part as f64 / whole.max(1) as f64;
    format!("{:.1}%", if part == 0 || part == whole { percent } else { percent.clamp(0.1, 99.9) })
}

/// The width to lay text out for.
pub fn page_width() -> usize {
    let screen = terminal_size::terminal_size().filter(|_| io::stdout().is_terminal());
    screen.map_or(96, |(columns, _)| usize::from(columns.0).min(120))
}

/// The rows of the terminal, if standard output is one.
pub fn screen_rows() -> Option<usize> {
    let rows = || terminal_size::terminal_size().map_or(24, |(_, rows)| rows.0.into());
    io::stdout().is_terminal().then(rows)
}
