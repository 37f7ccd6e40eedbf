//! How a command ends, and how the user hears of it.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use riddlekit::midend::options::flag;
use riddlekit::midend::views::{Ending, Invalid};
use riddlekit::{InputError, Limit, Status, midend};

use super::json;
use super::output::{self, printable};

pub const EXITS: &str =
    "0 solved or correct, 1 impossible or wrong, 2 bad input, 3 stopped at a limit.";

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Done = 0,
    /// Impossible, or wrong.
    No = 1,
    Invalid = 2,
    Incomplete = 3,
}

/// What ends a command early.
pub enum Failure {
    Invalid(InputError),
    /// Bad usage, or a request for help.
    Usage(clap::Error),
    /// Whoever read the output has had enough.
    ClosedPipe,
    /// A limit that was met before there was anything to print.
    Stopped(Limit),
}

/// The exit status for a finished job. Of a limit, the user is warned too.
pub fn conclude(status: Status) -> Exit {
    match status {
        Status::Solved => Exit::Done,
        Status::Impossible => Exit::No,
        Status::Incomplete(limit) => {
            output::warn(format_args!("incomplete: {}", describe(limit)));
            Exit::Incomplete
        }
    }
}

/// A result stands, whether or not its reader stayed to the end.
pub fn ignoring_closed_pipe(printed: Result<(), impl Into<Failure>>) -> Result<(), Failure> {
    match printed.map_err(Into::into) {
        Err(Failure::ClosedPipe) => Ok(()),
        other => other,
    }
}

/// What stopped a search, and what to do about it.
pub fn describe(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "stopped at the time limit, which --timeout raises",
        Limit::Memory => "stopped at the memory limit, which --max-memory raises",
        Limit::Cancelled => "stopped by Ctrl-C",
        _ => "the puzzle is too large to search or explain in full",
    }
}

/// An error, with its options as they are typed on the command line.
pub fn spelled(error: &InputError) -> String {
    error.spelled(|mention| match mention.value.as_deref() {
        None | Some("true") => flag(mention.option),
        Some(value) => format!("{} {value}", flag(mention.option)),
    })
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Invalid(InputError::new(message))
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self, as_json: bool) -> Exit {
        let error = match self {
            Self::ClosedPipe => return Exit::Done,
            Self::Stopped(limit) => {
                if as_json {
                    let _ = output::print(|out| json::line(out, &Ending::from(limit)));
                }
                return conclude(Status::Incomplete(limit));
            }
            Self::Usage(error) => {
                let _ = error.print();
                if !error.use_stderr() {
                    return Exit::Done;
                }
                without_usage(&error)
            }
            Self::Invalid(error) => {
                show(&error);
                error
            }
        };
        if as_json {
            let _ = output::print(|out| json::line(out, &Invalid::new(&error, spelled(&error))));
        }
        Exit::Invalid
    }
}

/// The cause of bad usage, on one line.
pub fn without_usage(error: &clap::Error) -> InputError {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    InputError::new(printable(&cause.split_whitespace().collect::<Vec<_>>().join(" ")))
}

fn show(error: &InputError) {
    let message = spelled(error);
    let mut report = Group::with_title(Level::ERROR.primary_title(printable(&message)));
    let is_plain = |text: &str| printable(&text.replace('\t', " ")).len() == text.len();
    if let Some(excerpt) = error.excerpt().filter(|excerpt| is_plain(&excerpt.text)) {
        let pointer = AnnotationKind::Primary.span(excerpt.span.clone());
        let lines = Snippet::source(&excerpt.text).line_start(error.line().unwrap_or(1));
        report = report.element(lines.annotation(pointer));
    }
    output::tell(Renderer::styled().render(&[report]));
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::Invalid(error)
    }
}

impl From<midend::Error> for Failure {
    fn from(error: midend::Error) -> Self {
        match error {
            midend::Error::Invalid(error) => Self::Invalid(error),
            midend::Error::Stopped(limit) => Self::Stopped(limit),
        }
    }
}

/// A failure to write to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format!("cannot write the output: {error}")),
        }
    }
}
