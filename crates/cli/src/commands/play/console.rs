//! The player's lines: edited on a terminal, and read plainly from anything else.

use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rustyline::{Config, DefaultEditor};

use crate::terminal::failure::Failure;
use crate::terminal::{interrupt, output};

const PROMPT: &str = "> ";

/// The rest of a longer line is dropped. It is far more than any answer needs.
const MOST_LINE_BYTES: u64 = 1 << 16;

/// How often a wait for a line looks out for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// The terminals on which the editor reads plainly, and so would not hear Ctrl-C.
const PLAIN_TERMINALS: &[&str] = &["dumb", "cons25", "emacs"];

pub enum Console {
    Editor(Box<DefaultEditor>),
    Plain(Receiver<String>),
}

impl Console {
    pub fn open() -> Self {
        let is_plain = std::env::var("TERM").is_ok_and(|name| PLAIN_TERMINALS.contains(&&*name));
        let can_edit = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_plain;
        let config = Config::builder().auto_add_history(true).build();
        match can_edit.then(|| DefaultEditor::with_config(config)) {
            Some(Ok(editor)) => Self::Editor(Box::new(editor)),
            _ => Self::Plain(read_in_background()),
        }
    }

    /// The next line, or `None` at the end of the input and at Ctrl-C.
    pub fn read(&mut self) -> Result<Option<String>, Failure> {
        let lines = match self {
            _ if interrupt::was_pressed() => return Ok(None),
            Self::Editor(editor) => return Ok(editor.readline(PROMPT).ok()),
            Self::Plain(lines) => lines,
        };
        output::print(|out| write!(out, "{PROMPT}"))?;
        let line = loop {
            match lines.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if !interrupt::was_pressed() => {}
                line => break line.ok(),
            }
        };
        // A terminal has shown the line already. Without one, the transcript would lack it.
        if line.is_none() || !io::stdin().is_terminal() {
            output::print(|out| writeln!(out, "{}", line.as_deref().unwrap_or_default()))?;
        }
        Ok(line)
    }
}

/// A read cannot be interrupted, so it is left to a thread that nobody waits for.
fn read_in_background() -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(line) = read_line(&mut input) {
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    lines
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    let length = input.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
    if length as u64 == MOST_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    let line = String::from_utf8_lossy(&bytes).replace(char::is_control, " ");
    (length > 0).then(|| line.trim_start_matches('\u{FEFF}').trim().to_owned())
}
