//! A start and a goal.

use super::parse;
use super::position::Position;
use super::rules::Symbol;
use crate::InputError;

#[derive(Clone, Debug)]
pub(super) enum Goal {
    /// What each cell must hold, if anything. A symbol past the board's is one of the strangers.
    Cells {
        wanted: Vec<Option<Symbol>>,
        strangers: Vec<String>,
    },
    PiecesLeft(usize),
}

/// A position to start from, and a goal to reach in the fewest moves.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) start: Position,
    pub(super) goal: Goal,
}

impl Puzzle {
    /// A puzzle whose goal is a position. In it, `?` or `*` is a cell that may hold anything,
    /// unless a piece has that name.
    pub fn new(start: Position, goal: &str) -> Result<Self, InputError> {
        let (board, mut strangers) = (&start.board, indexmap::IndexSet::new());
        let typed = parse::typed_on(&board.grid, goal, "the goal")?;
        let symbol = |&(name, _): &(&str, _)| match board.symbol(name) {
            None if matches!(name, "?" | "*") => None,
            None => {
                Some((board.kinds.len() + 1 + strangers.insert_full(name.to_owned()).0) as Symbol)
            }
            known => known,
        };
        let wanted = typed.cells.iter().map(symbol).collect();
        Ok(Self { start, goal: Goal::Cells { wanted, strangers: strangers.into_iter().collect() } })
    }

    /// A puzzle whose goal is to leave exactly this many pieces, anywhere.
    pub fn leaving(start: Position, pieces: usize) -> Self {
        Self { start, goal: Goal::PiecesLeft(pieces) }
    }

    /// Reads a puzzle file, which is TOML.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        super::file::read(text)
    }

    /// The start.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The same goal and rules, from another position of the board.
    pub fn starting_at(&self, position: &str) -> Result<Self, InputError> {
        Ok(self.with_start(self.start.rearranged(position)?))
    }

    pub(super) fn with_start(&self, start: Position) -> Self {
        Self { start, goal: self.goal.clone() }
    }

    /// The goal as a list of cells, unless it is a number of pieces.
    pub fn goal(&self) -> Option<String> {
        let Goal::Cells { wanted, .. } = &self.goal else { return None };
        let free = if self.start.board.symbol("?").is_some() { "*" } else { "?" };
        Some(self.start.board.list(|cell| wanted[cell].map_or(free, |symbol| self.name(symbol))))
    }

    /// How many pieces are to be left, if that is the goal.
    pub fn pieces_left(&self) -> Option<usize> {
        if let Goal::PiecesLeft(pieces) = self.goal { Some(pieces) } else { None }
    }

    /// Whether the start meets the goal already.
    pub fn is_solved(&self) -> bool {
        self.is_goal(self.start.cells.iter().copied())
    }

    pub(super) fn is_goal(&self, cells: impl Iterator<Item = Symbol>) -> bool {
        match &self.goal {
            Goal::Cells { wanted, .. } => {
                wanted.iter().zip(cells).all(|(wanted, held)| wanted.is_none_or(|it| it == held))
            }
            Goal::PiecesLeft(pieces) => cells.filter(|&symbol| symbol != 0).count() == *pieces,
        }
    }

    /// The one position that meets the goal, if it names every cell.
    pub(super) fn exact_goal(&self) -> Option<Vec<Symbol>> {
        let Goal::Cells { wanted, .. } = &self.goal else { return None };
        wanted.iter().copied().collect()
    }

    /// The name of a symbol of the board or of the goal.
    pub(super) fn name(&self, symbol: Symbol) -> &str {
        match (&self.goal, usize::from(symbol).checked_sub(self.start.board.kinds.len() + 1)) {
            (Goal::Cells { strangers, .. }, Some(stranger)) => &strangers[stranger],
            _ => self.start.board.name(symbol),
        }
    }
}
