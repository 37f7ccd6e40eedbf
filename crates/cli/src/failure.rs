//! What ends a command early, and how the user hears of it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use riddlekit::{InputError, Limit, Status};

use crate::job::{self, Exit};
use crate::{json, limits, output};

/// Some lines of the input, and the bytes of them that are at fault.
pub struct Place {
    pub text: String,
    pub span: Range<usize>,
    /// The number of the first line.
    pub line: usize,
}

pub enum Failure {
    /// Bad input, perhaps with the text at fault and the place in it.
    Invalid { message: String, place: Option<Place> },
    /// Bad usage, or a request for help.
    Usage(clap::Error),
    /// Whoever read the output has had enough.
    ClosedPipe,
    /// A limit that was met before there was anything to print.
    Stopped(Limit),
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Invalid { message: message.into(), place: None }
    }

    /// An error that the library found in `text`.
    pub fn within(text: &str, error: InputError) -> Self {
        let place = error.span().map(|span| Place { text: text.to_owned(), span, line: 1 });
        Self::Invalid { message: spelled(&error), place }
    }

    pub fn message(&self) -> String {
        match self {
            Self::Invalid { message, .. } => message.clone(),
            Self::Usage(error) => {
                let text = error.to_string();
                let cause = text.split("\n\n").next().unwrap_or_default();
                cause.trim_start_matches("error: ").split_whitespace().collect::<Vec<_>>().join(" ")
            }
            Self::ClosedPipe => "the output was closed".into(),
            Self::Stopped(limit) => limits::describe(*limit).into(),
        }
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self, as_json: bool) -> Exit {
        match &self {
            Self::ClosedPipe => return Exit::Done,
            &Self::Stopped(limit) => {
                job::warn_incomplete(limit);
                if as_json {
                    let status = Status::Incomplete(limit);
                    let _ = output::print(|out| json::line(out, |object| object.status(status)));
                }
                return Exit::Incomplete;
            }
            Self::Usage(error) => {
                let _ = error.print();
                if !error.use_stderr() {
                    return Exit::Done;
                }
            }
            Self::Invalid { message, place } => {
                let mut report = Group::with_title(Level::ERROR.primary_title(message));
                if let Some(Place { text, span, line }) = place {
                    let pointer = AnnotationKind::Primary.span(span.clone());
                    report =
                        report.element(Snippet::source(text).line_start(*line).annotation(pointer));
                }
                output::tell(Renderer::styled().render(&[report]));
            }
        }
        if as_json {
            let _ = output::print(|out| json::line(out, |object| self.fill(object, None)));
        }
        Exit::Invalid
    }

    /// Writes the JSON for bad input, with its line if it came from a batch.
    pub fn fill(&self, object: &mut json::Object, line: Option<u64>) -> std::io::Result<()> {
        object.field("status", "invalid")?;
        line.map_or(Ok(()), |line| object.field("line", line))?;
        object.field("error", self.message())
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::new(spelled(&error))
    }
}

/// An error, with its options as they are typed on the command line.
pub fn spelled(error: &InputError) -> String {
    error.spelled(|mention| {
        let flag = format!("--{}", mention.option.replace('_', "-"));
        match mention.value.as_deref() {
            None | Some("true") => flag,
            Some(value) => format!("{flag} {value}"),
        }
    })
}
