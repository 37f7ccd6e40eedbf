//! Pieces on a board, and the moves between positions.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;

use super::grid::Grid;
use super::links::{Link, Links};
use super::parse::{self, Typed, is_empty_mark};
use super::rigid::{self, Block, Shapes};
use super::rules::{MoveRule, RuleSet, Rules, Symbol};
use super::slips;
use crate::InputError;
use crate::base::text::quoted;

/// What all the positions of a puzzle share.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub grid: Grid,
    /// The name of each kind of piece, in the order of its symbol.
    pub kinds: IndexSet<String>,
    pub links: Links,
    /// On a board of blocks, the shape of each piece.
    pub shapes: Shapes,
    pub rules: RuleSet,
    /// Whether starts that are dealt keep the same kind leftmost. Typed under the same option, they
    /// then move the same way.
    pub keeps_leader: bool,
}

impl Board {
    /// The symbol that a name stands for.
    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        symbol(&self.kinds, name)
    }

    /// The name of a piece, or `0`.
    pub fn name(&self, symbol: Symbol) -> &str {
        symbol.checked_sub(1).map_or("0", |kind| &self.kinds[usize::from(kind)])
    }

    /// Such as `[1,2/3,0]`.
    pub fn list<'a>(&self, name: impl Fn(usize) -> &'a str) -> String {
        let row = |places: &[Option<usize>]| {
            let row = places.iter().map(|place| place.map_or("#", &name)).collect::<Vec<_>>();
            // Among blocks, a row with no comma has a character a cell.
            let is_one_word = matches!(row[..], [name] if name.chars().nth(1).is_some());
            row.join(",") + if is_one_word && self.rules.metric.is_some() { "," } else { "" }
        };
        let rows: Vec<_> = self.grid.places.chunks(self.grid.columns).map(row).collect();
        // One line of cars is a board of 6 by 6, unless it ends as a row does.
        let is_one_lane = rows.len() == 1 && self.rules.built_in == Some(Rules::Rush);
        format!("[{}{}]", rows.join("/"), if is_one_lane { "/" } else { "" })
    }
}

fn symbol(kinds: &IndexSet<String>, name: &str) -> Option<Symbol> {
    if is_empty_mark(name) {
        Some(0)
    } else {
        kinds.get_index_of(name).map(|kind| kind as Symbol + 1)
    }
}

/// The kind of the piece that stands furthest left.
fn leftmost(grid: &Grid, cells: &[Symbol]) -> Option<Symbol> {
    let occupied = (0..cells.len()).filter(|&cell| cells[cell] != 0);
    occupied.min_by_key(|&cell| grid.cells[cell].1).map(|cell| cells[cell])
}

/// A start that has been read, and has no rules yet.
pub(super) struct Start {
    pub grid: Grid,
    pub kinds: IndexSet<String>,
    cells: Box<[Symbol]>,
}

impl Start {
    /// Reads what a user typed. `rules` are the only ones, if they are built in.
    pub fn parse(text: &str, rules: Option<Rules>) -> Result<Self, InputError> {
        let mut typed = parse::typed(text, "the start")?;
        slips::mend_start(&mut typed, text, rules)?;
        Ok(Self::new(typed))
    }

    pub fn new(typed: Typed) -> Self {
        let names = || typed.cells.iter().map(|(name, _)| *name);
        let kinds = names().filter(|name| !is_empty_mark(name)).map(str::to_owned).collect();
        let cells = names().filter_map(|name| symbol(&kinds, name)).collect();
        Self { grid: typed.grid, kinds, cells }
    }

    pub fn kind(&self, name: &str) -> Result<Symbol, InputError> {
        let kind = symbol(&self.kinds, name).filter(|&symbol| symbol != 0);
        kind.ok_or_else(|| InputError::new(format!("the start has no piece {}", quoted(name))))
    }

    pub fn leftmost(&self) -> Option<Symbol> {
        leftmost(&self.grid, &self.cells)
    }

    pub fn under(self, mut rules: RuleSet) -> Result<Position, InputError> {
        let Self { grid, kinds, cells } = self;
        rules.own.iter_mut().for_each(MoveRule::tidy);
        let count = kinds.len() as Symbol;
        let links = Links::new(&grid, count, &rules.moves(count))?;
        let board =
            Board { grid, kinds, links, shapes: Shapes::default(), rules, keeps_leader: false };
        Ok(Position { board: Arc::new(board), cells })
    }
}

/// A move. Cells are numbered from 1 in reading order, and `Display` gives `2-3`, or `4x1` for a capture.
/// A block's cells are its first in reading order, before and after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The cell that the piece leaves.
    pub from: usize,
    /// The cell that it reaches.
    pub to: usize,
    /// The cell whose piece it removes.
    pub captured: Option<usize>,
}

impl From<&Link> for Move {
    fn from(link: &Link) -> Self {
        Self {
            from: link.from + 1,
            to: link.to + 1,
            captured: link.captured().map(|cell| cell + 1),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.from, if self.captured.is_some() { 'x' } else { '-' }, self.to)
    }
}

/// Pieces on a board with its rules. `Display` gives a list such as `[1,1,0,10,10]`, with `/` between rows.
#[derive(Clone, Debug)]
pub struct Position {
    pub(super) board: Arc<Board>,
    pub(super) cells: Box<[Symbol]>,
}

impl Position {
    /// Reads cells separated by spaces or commas, with `/` or a new line between rows. `0`, `_` and
    /// `.` are empty, `#` is no cell, and anything else is a piece. Under [`Rules::Blocks`] and
    /// [`Rules::Rush`], a row with no spaces has a character a cell.
    ///
    /// `rules` are [`Rules`] or an `Option` of them. With `None`, one row gets [`Rules::Row`], and
    /// what looks like a grid is refused.
    pub fn parse(text: &str, rules: impl Into<Option<Rules>>) -> Result<Self, InputError> {
        match rules.into() {
            Some(rules @ (Rules::Blocks | Rules::Rush)) => rigid::parse_start(text, rules),
            Some(rules) => Self::parse_cells(text, Some(rules)),
            None => Self::parse_cells(text, None).map_err(|error| slips::offer_blocks(error, text)),
        }
    }

    /// Reads a start whose pieces each have one cell.
    fn parse_cells(text: &str, stated: Option<Rules>) -> Result<Self, InputError> {
        let built_in = stated.unwrap_or_default();
        let start = Start::parse(text, Some(built_in))?;
        slips::require_separators(&start, text)?;
        if stated.is_none() {
            slips::require_row(&start)?;
        }
        let mut rules = RuleSet::default();
        rules.add_built_in(built_in, &start)?;
        let mut position = start.under(rules)?;
        Arc::get_mut(&mut position.board).expect("the board is new").keeps_leader =
            built_in == Rules::RowForward;
        Ok(position)
    }

    /// Reads another position of the same board, under the same rules.
    pub fn rearranged(&self, text: &str) -> Result<Self, InputError> {
        if self.metric().is_some() {
            return rigid::rearranged(self, text);
        }
        let typed = parse::typed_on(&self.board.grid, text, "the position")?;
        let symbol = |(name, span): (&str, _)| {
            self.board.symbol(name).ok_or_else(|| {
                InputError::new(format!("the puzzle has no piece {}", quoted(name))).at(span)
            })
        };
        Ok(self.with(typed.cells.into_iter().map(symbol).collect::<Result<_, _>>()?))
    }

    pub(super) fn with(&self, cells: Box<[Symbol]>) -> Self {
        Self { board: self.board.clone(), cells }
    }

    /// The name of the piece in a cell, counted from 1.
    pub fn piece(&self, cell: usize) -> Option<&str> {
        let symbol = *self.cells.get(cell.checked_sub(1)?)?;
        (symbol != 0).then(|| self.board.name(symbol))
    }

    /// The name of each kind of piece, whether or not one is left.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        self.board.kinds.iter().map(String::as_str)
    }

    /// The size of the board, with the places that are no cell.
    pub fn rows_and_columns(&self) -> (usize, usize) {
        (self.board.grid.rows(), self.board.grid.columns)
    }

    /// The row and the column of each cell, counted from 0.
    pub fn places(&self) -> &[(usize, usize)] {
        &self.board.grid.cells
    }

    /// Where each cell is drawn: how many half cells across, and how many rows down.
    pub fn layout(&self) -> Vec<[usize; 2]> {
        let grid = &self.board.grid;
        grid.offsets(self.board.rules.is_slanted)
            .into_iter()
            .zip(&grid.cells)
            .map(|(across, &(row, _))| [across, row])
            .collect()
    }

    /// The legal moves, from the lowest cell and then to the lowest cell.
    pub fn moves(&self) -> Vec<Move> {
        if let Some(metric) = self.metric() {
            return Block::all(self).flat_map(|block| block.moves(metric)).collect();
        }
        let links = &self.board.links;
        let mut moves: Vec<Move> = links
            .all
            .iter()
            .filter(|link| links.allows(link, &self.cells))
            .map(Move::from)
            .collect();
        moves.dedup();
        moves
    }

    /// The move between two cells, counted from 1, if it is legal.
    pub fn find_move(&self, from: usize, to: usize) -> Option<Move> {
        if let Some(metric) = self.metric() {
            let block = Block::at(self, from.checked_sub(1)?)?;
            let is_legal = block.first + 1 == from && block.reaches(to.checked_sub(1)?, metric);
            return is_legal.then_some(Move { from, to, captured: None });
        }
        let links = &self.board.links;
        let mut legal =
            links.from(from.checked_sub(1)?).iter().filter(|link| links.allows(link, &self.cells));
        legal.find(|link| link.to + 1 == to).map(Move::from)
    }

    /// The position after a move, if that is legal here.
    pub fn after(&self, step: Move) -> Option<Self> {
        self.find_move(step.from, step.to).filter(|legal| *legal == step)?;
        let mut after = self.clone();
        after.play(step);
        Some(after)
    }

    /// Makes a move that is legal here.
    pub(crate) fn play(&mut self, step: Move) {
        if self.metric().is_some() {
            return self.shift_block(step.from - 1, step.to - 1);
        }
        self.cells.swap(step.from - 1, step.to - 1);
        step.captured.into_iter().for_each(|cell| self.cells[cell - 1] = 0);
    }

    pub(super) fn leftmost(&self) -> Option<Symbol> {
        leftmost(&self.board.grid, &self.cells)
    }

    /// How many there are of each symbol, the empty cells first.
    pub(super) fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.board.kinds.len() + 1];
        self.cells.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        counts
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.board.list(|cell| self.board.name(self.cells[cell])))
    }
}
