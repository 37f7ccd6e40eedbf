//! Why there is no sheet.

use riddlekit::{InputError, Limit, Status};

/// Why no sheet was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request cannot be met, for this reason.
    #[error("{0}")]
    Invalid(String),
    /// The library refuses the request. The error names its options as data.
    #[error(transparent)]
    Input(#[from] InputError),
    /// Every puzzle of a list that is unfit for a sheet, each with its file and line.
    #[error("{}", .0.iter().map(InputError::to_string).collect::<Vec<_>>().join("\n"))]
    Refused(Vec<InputError>),
    /// The budget ran out.
    #[error("the search stopped at a limit: {}", .0.name())]
    Stopped(Limit),
}

impl Error {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::Invalid(message.into())
    }

    /// Lets only a key through that the checker has accepted.
    pub(crate) fn unless_accepted(status: Status, message: &str) -> Result<(), Self> {
        let refusal = || Self::Invalid(format!("the checker refuses the key: {message}"));
        status.is_solved()?.then_some(()).ok_or_else(refusal)
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}
