//! Verbs that print as they search, so that a long list is never held.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use riddlekit::Status;

use crate::terminal::failure::{Exit, Failure, conclude};
use crate::terminal::progress::Progress;
use crate::terminal::{interrupt, output};

/// The first lines are sent on at once, and later ones about this often.
const FLUSH_EVERY: Duration = Duration::from_millis(50);
const PROMPT_WRITES: usize = 200;

/// Runs a search that Ctrl-C stops, with standard output to write to.
pub fn run(
    progress: &Progress,
    search: impl FnOnce(&mut dyn Write) -> io::Result<Status>,
) -> Result<Exit, Failure> {
    let ended = interrupt::stoppable(|| {
        output::print(|out| {
            let on_screen = io::stdout().is_terminal();
            let mut out = Flowing {
                out,
                progress,
                on_screen,
                line: Vec::new(),
                sent: 0,
                flushed: Instant::now(),
            };
            let status = search(&mut out)?;
            out.flush().map(|()| status)
        })
    });
    progress.clear();
    Ok(conclude(ended?))
}

/// Calls `search` with a visitor that writes each item, and stops the search if a write fails.
pub fn each<T, R>(
    mut write: impl FnMut(T) -> io::Result<()>,
    search: impl FnOnce(&mut dyn FnMut(T) -> ControlFlow<()>) -> R,
) -> io::Result<R> {
    let mut written = Ok(());
    let result = search(&mut |item| {
        written = write(item);
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written.map(|()| result)
}

/// A writer that passes on whole lines in good time, around the progress bar.
struct Flowing<'a> {
    out: &'a mut dyn Write,
    progress: &'a Progress,
    on_screen: bool,
    line: Vec<u8>,
    sent: usize,
    flushed: Instant,
}

impl Write for Flowing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.line.extend_from_slice(bytes);
        if bytes.ends_with(b"\n") || self.line.len() > 1 << 16 {
            self.sent += 1;
            if self.sent <= PROMPT_WRITES || self.on_screen || self.flushed.elapsed() > FLUSH_EVERY
            {
                self.flush()?;
            } else {
                self.out.write_all(&self.line)?;
                self.line.clear();
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut result = Ok(());
        let mut send = || result = self.out.write_all(&self.line).and_then(|()| self.out.flush());
        if self.on_screen {
            self.progress.aside(send)
        } else {
            send()
        }
        self.line.clear();
        self.flushed = Instant::now();
        result
    }
}
