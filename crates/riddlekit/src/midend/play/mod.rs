//! One game in progress, for the terminal and the page.
//!
//! A move is a line of text in its family's notation, whether it was typed or a tap made it. So a
//! game is saved as its puzzle's id and its moves, and is restored by playing them again.

mod alphametic;
mod board;
mod deal;
mod network;
mod numbers;
mod verbs;
pub mod views;

use std::sync::Arc;

pub use self::deal::{Choice, DealSpec, Dealer};
pub use self::verbs::{Deal, Hint, Look, Open, Reveal, SavedSpec, Show};
use self::views::{Scene, Verdict, Way};
use super::Error;
use super::sets::Puzzle;
use crate::{Budget, InputError, Limit, Status};

/// A puzzle of one family as it stands after some moves.
trait Standing: Send + Sync {
    /// What a move leads to. The error says why it cannot be made.
    fn after(&self, line: &str, budget: &Budget) -> Result<Progress, Error>;

    /// The mark for the moves so far, once there is something to say.
    fn verdict(&self, budget: &Budget) -> Result<Option<Verdict>, Limit>;

    /// What a host draws.
    fn scene(&self) -> Scene;

    /// Sentences that each give away more than the last.
    fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit>;

    /// Moves that win from here, unless it is a dead end.
    fn way(&self, budget: &Budget) -> Result<Option<Vec<String>>, Limit>;

    /// A solution of the whole puzzle, in lines of at most `width` columns where that can be done.
    fn solution(&self, width: usize, budget: &Budget) -> Result<Option<String>, Limit>;

    /// The rules, for a player.
    fn rules(&self) -> String;
}

enum Progress {
    Moved(Arc<dyn Standing>),
    /// The line is a whole answer and is right, for this reason.
    Answered(String),
}

impl Progress {
    fn to(standing: impl Standing + 'static) -> Result<Self, Error> {
        Ok(Self::Moved(Arc::new(standing)))
    }

    /// What a checker's verdict on a whole answer leads to.
    fn of_answer(status: Status, message: String) -> Result<Self, Error> {
        if status.is_solved()? { Ok(Self::Answered(message)) } else { Err(refusal(message)) }
    }
}

fn refusal(why: impl Into<String>) -> Error {
    InputError::new(why).into()
}

/// A budget for a search that only adds a remark, and so must not keep the player waiting.
fn brief(budget: &Budget, checks: u64) -> Budget {
    const MOST_BYTES: u64 = 32 << 20;
    let memory = budget.memory().map_or(MOST_BYTES, |bytes| bytes.min(MOST_BYTES));
    budget.capped(checks).with_memory(memory)
}

struct Turn {
    standing: Arc<dyn Standing>,
    verdict: Option<Verdict>,
}

impl Turn {
    fn at(standing: Arc<dyn Standing>, budget: &Budget) -> Result<Self, Limit> {
        Ok(Self { verdict: standing.verdict(budget)?, standing })
    }
}

/// A puzzle of any family, and the moves that a player has made in it.
pub struct Game {
    id: String,
    moves: Vec<String>,
    /// The start, and then what each move led to.
    turns: Vec<Turn>,
}

impl Game {
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        // An id may put cards or places in another order, and saved moves count in that order.
        let id = puzzle.id();
        let start: Arc<dyn Standing> = match &Puzzle::from_id(&id)? {
            Puzzle::Numbers(puzzle) => Arc::new(numbers::Hand::new(puzzle)),
            Puzzle::Alphametic(puzzle) => Arc::new(alphametic::Sum::new(puzzle)),
            Puzzle::Board(puzzle) => Arc::new(board::Board::new(puzzle)),
            Puzzle::Network(puzzle) => Arc::new(network::Map::new(puzzle)?),
        };
        Ok(Self { id, moves: Vec::new(), turns: vec![Turn::at(start, budget)?] })
    }

    /// The game that had this [`Game::id`] and these [`Game::moves`].
    pub fn restore(id: &str, moves: &[String], budget: &Budget) -> Result<Self, Error> {
        let mut game = Self::new(&Puzzle::from_id(id)?, budget)?;
        moves.iter().try_for_each(|line| game.play(line, budget))?;
        Ok(game)
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn moves(&self) -> &[String] {
        &self.moves
    }

    /// Makes a move, or takes a whole answer. One that is refused changes nothing.
    pub fn play(&mut self, line: &str, budget: &Budget) -> Result<(), Error> {
        if self.is_won() {
            return Err(refusal("the puzzle is solved already"));
        }
        let standing = &self.now().standing;
        let turn = match standing.after(line, budget)? {
            Progress::Moved(next) => Turn::at(next, budget)?,
            Progress::Answered(message) => {
                Turn { standing: standing.clone(), verdict: Some(Verdict::right(message)) }
            }
        };
        self.turns.push(turn);
        self.moves.push(line.to_owned());
        Ok(())
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        let had_moved = self.moves.pop().is_some();
        self.turns.truncate(self.moves.len() + 1);
        had_moved
    }

    pub fn rules(&self) -> String {
        self.now().standing.rules()
    }

    pub fn scene(&self) -> Scene {
        self.now().standing.scene()
    }

    /// Why the game is won, or what is amiss with moves that keep the rules.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.now().verdict.as_ref()
    }

    pub fn is_won(&self) -> bool {
        self.verdict().is_some_and(|verdict| verdict.correct)
    }

    /// Hints from where the player stands, each of which gives away more than the last.
    pub fn hints(&self, budget: &Budget) -> Result<Vec<String>, Limit> {
        if self.is_won() { Ok(Vec::new()) } else { self.now().standing.hints(budget) }
    }

    /// A way to win that keeps as many of the player's moves as it can.
    pub fn way(&self, budget: &Budget) -> Result<Way, Error> {
        if self.is_won() {
            return Ok(Way { kept: self.moves.len(), moves: Vec::new() });
        }
        for (kept, turn) in self.turns.iter().enumerate().rev() {
            if let Some(moves) = turn.standing.way(budget)? {
                return Ok(Way { kept, moves });
            }
        }
        Err(refusal("this puzzle has no solution"))
    }

    /// A solution from the start, as text for a screen of `width` columns.
    pub fn solution(&self, width: usize, budget: &Budget) -> Result<Option<String>, Limit> {
        self.turns[0].standing.solution(width, budget)
    }

    fn now(&self) -> &Turn {
        self.turns.last().expect("the start is a turn")
    }
}
