//! The options that mean the same in every family.

/// What a search should deliver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Want {
    /// Every solution, and their count.
    All,
    /// One solution: the first of that list.
    First,
    /// The count alone.
    Count,
}

/// How much to explain, and from where. The default is everything, from the start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// Give only this many steps.
    pub hints: Option<usize>,
    /// What the player has done so far, written as an answer is: `7-1=6`, `M=1, O=0` or `2-3 4-2`.
    pub given: Option<String>,
}
