//! A start and a goal.

use super::position::{Move, Position};
use super::rules::{Rules, Symbol};
use super::{parse, slips};
use crate::InputError;

#[derive(Clone, Debug, PartialEq)]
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
    /// Whether it is from a set whose prompts ask for the answer in a block of code.
    pub(crate) wants_code_block: bool,
}

impl Puzzle {
    pub(super) fn aiming_at(start: Position, goal: Goal) -> Self {
        Self { start, goal, wants_code_block: false }
    }

    /// A puzzle whose goal is a position. In it, `?` or `*` is a cell that may hold anything,
    /// unless a piece has that name.
    pub fn new(start: Position, goal: &str) -> Result<Self, InputError> {
        if start.metric().is_some() {
            return Self::of_blocks(start, goal);
        }
        let board = start.board.clone();
        let typed = parse::typed_on(&board.grid, goal, "the goal")?;
        let is_free = |name| matches!(name, "?" | "*") && board.symbol(name).is_none();
        let wanted = typed.cells.iter().map(|&(name, _)| Some(name).filter(|name| !is_free(name)));
        let puzzle = Self::wanting(start, wanted);
        slips::check_goal(&puzzle, &typed).map(|()| puzzle)
    }

    /// A puzzle whose goal names what each cell must hold, if anything.
    pub(super) fn wanting<'a>(
        start: Position,
        names: impl Iterator<Item = Option<&'a str>>,
    ) -> Self {
        let board = &start.board;
        let mut strangers = indexmap::IndexSet::new();
        let mut symbol = |name: &str| {
            let stranger = || board.kinds.len() + 1 + strangers.insert_full(name.to_owned()).0;
            board.symbol(name).map_or_else(stranger, usize::from) as Symbol
        };
        let wanted = names.map(|name| name.map(&mut symbol)).collect();
        Self::aiming_at(start, Goal::Cells { wanted, strangers: strangers.into_iter().collect() })
    }

    /// A puzzle whose goal is to leave exactly this many pieces, anywhere.
    pub fn leaving(start: Position, pieces: usize) -> Self {
        Self::aiming_at(start, Goal::PiecesLeft(pieces))
    }

    /// Reads a puzzle file, which is TOML.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        super::file::read(text)
    }

    /// The start.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The same goal and rules, from another position of the board. Blocks may be other ones, as long
    /// as those that the goal names are there.
    pub fn starting_at(&self, position: &str) -> Result<Self, InputError> {
        if self.start.metric().is_some() {
            return self.with_other_blocks(position);
        }
        let puzzle = self.with_start(self.start.rearranged(position)?);
        slips::check_order(&puzzle).map(|()| puzzle)
    }

    /// What is left to solve after a move, if that is legal.
    pub fn after(&self, step: Move) -> Option<Self> {
        self.start.after(step).map(|start| self.with_start(start))
    }

    pub(super) fn with_start(&self, start: Position) -> Self {
        Self { start, goal: self.goal.clone(), ..*self }
    }

    /// The goal as a list of cells, unless it is a number of pieces.
    pub fn goal(&self) -> Option<String> {
        let Goal::Cells { wanted, .. } = &self.goal else { return None };
        let free = self.free_mark();
        Some(self.start.board.list(|cell| wanted[cell].map_or(free, |symbol| self.name(symbol))))
    }

    /// The piece that the goal has in each cell, or the mark for one that may hold anything.
    pub fn goal_cells(&self) -> Option<Vec<Option<String>>> {
        let Goal::Cells { wanted, .. } = &self.goal else { return None };
        let name = |cell: &Option<Symbol>| match *cell {
            Some(0) => None,
            Some(symbol) => Some(self.name(symbol).to_owned()),
            None => Some(self.free_mark().to_owned()),
        };
        Some(wanted.iter().map(name).collect())
    }

    /// What stands for a cell of the goal that may hold anything.
    pub fn free_mark(&self) -> &'static str {
        let is_stranger = matches!(&self.goal, Goal::Cells { strangers, .. } if strangers.iter().any(|name| name == "?"));
        if is_stranger || self.start.board.symbol("?").is_some() { "*" } else { "?" }
    }

    /// The built-in rules, if those are all that it has.
    pub fn rules(&self) -> Option<Rules> {
        let rules = &self.start.board.rules;
        rules.built_in.filter(|_| rules.own.is_empty())
    }

    /// The length of every solution, where each move captures and the goal has a fixed number of
    /// pieces, which is fewer than the start's.
    pub(super) fn fixed_length(&self) -> Option<usize> {
        let pieces = |cells: &[Symbol]| cells.iter().filter(|&&symbol| symbol != 0).count();
        let left = self.pieces_left().or_else(|| self.exact_goal().map(|goal| pieces(&goal)))?;
        let length = pieces(&self.start.cells).checked_sub(left)?;
        (length > 0 && self.start.board.links.all_capture()).then_some(length)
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
            Goal::Cells { wanted, .. } => wanted
                .iter()
                .zip(cells)
                .all(|(wanted, held)| wanted.is_none_or(|symbol| symbol == held)),
            Goal::PiecesLeft(pieces) if self.start.metric().is_some() => {
                self.start.board.kinds.len() == *pieces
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
