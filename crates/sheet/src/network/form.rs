//! The ways to set a network on a page.

use riddlekit::{choices, named};

/// How a network is set on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetworkForm {
    /// Vertices joined by lines.
    Drawing,
    /// A table of weights.
    Matrix,
}

named!(NetworkForm, "a form", Drawing = "drawing", Matrix = "matrix");
choices!(NetworkForm);
