//! What a session needs of a game.

use riddlekit::{Budget, Grade, Limit, Status};

/// Deals the next round, unless there are no more.
pub type Dealer = Box<dyn FnMut(&Budget) -> Result<Option<Box<dyn Round>>, Limit>>;

/// A game, ready to play.
pub struct Table {
    /// How to write an answer, in a sentence or two.
    pub how_to_answer: &'static str,
    pub deal: Dealer,
}

/// What came of something that a player typed. Each text is the rest of a sentence.
pub enum Reply {
    Right(String),
    Wrong(String),
    /// It keeps the rules, and the puzzle has moved on.
    Moved,
}

impl Reply {
    /// The reply for a checker's verdict.
    pub fn of(status: Status, message: String) -> Result<Self, Limit> {
        Ok(if is_solved(status)? { Self::Right(message) } else { Self::Wrong(message) })
    }
}

/// One puzzle, and the moves that have been made in it.
pub trait Round {
    fn rules(&self) -> String;

    fn grade(&self) -> Option<Grade>;

    /// The puzzle as it now stands.
    fn picture(&self) -> String;

    fn answer(&mut self, text: &str, budget: &Budget) -> Result<Reply, Limit>;

    /// Takes back what last moved the puzzle on, and tells whether anything had.
    fn undo(&mut self) -> bool;

    /// Hints from the present position, each of which tells more than the last.
    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit>;

    /// A solution from the start.
    fn solution(&self, budget: &Budget) -> Result<String, Limit>;
}

/// Whether a search that must have finished found a solution.
pub fn is_solved(status: Status) -> Result<bool, Limit> {
    match status {
        Status::Incomplete(limit) => Err(limit),
        _ => Ok(status == Status::Solved),
    }
}
