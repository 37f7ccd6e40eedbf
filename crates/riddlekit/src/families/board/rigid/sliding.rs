//! Where a block can go while the others stand still. Cells are counted from 0.

use std::collections::VecDeque;

use super::Metric;
use crate::board::directions::{Direction, ORTHOGONAL};
use crate::board::rules::Symbol;
use crate::board::{Move, Position};

/// A straight part of a block's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub direction: Direction,
    pub cells: usize,
}

/// What keeps a block from going one cell further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Edge,
    Wall,
    Piece(Symbol),
}

/// One piece of a position.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    position: &'a Position,
    pub symbol: Symbol,
    /// Its first cell in reading order.
    pub first: usize,
}

impl<'a> Block<'a> {
    /// The piece that covers a cell.
    pub fn at(position: &'a Position, cell: usize) -> Option<Self> {
        Self::of(position, *position.cells.get(cell)?)
    }

    pub fn of(position: &'a Position, symbol: Symbol) -> Option<Self> {
        let first = position.cells.iter().position(|&held| held == symbol)?;
        (symbol != 0).then_some(Self { position, symbol, first })
    }

    /// Every piece, by its first cell.
    pub fn all(position: &'a Position) -> impl Iterator<Item = Self> {
        let mut is_seen = vec![false; position.board.kinds.len() + 1];
        position.cells.iter().enumerate().filter_map(move |(first, &symbol)| {
            let is_new = !std::mem::replace(&mut is_seen[usize::from(symbol)], true);
            (is_new && symbol != 0).then_some(Self { position, symbol, first })
        })
    }

    pub fn name(self) -> &'a str {
        self.position.board.name(self.symbol)
    }

    pub fn shape(self) -> &'a [Direction] {
        self.position.board.shapes.of(self.symbol)
    }

    /// Whether the rules let it go this way at all.
    pub fn may_go(self, direction: Direction) -> bool {
        !self.position.slides_lengthwise() || (self.shape()[1].0 == 0) == (direction.0 == 0)
    }

    /// Where its first cell comes to, if that is at `from` and the piece goes one cell on.
    pub fn step(self, from: usize, (down, right): Direction) -> Result<usize, Obstacle> {
        let grid = &self.position.board.grid;
        let (top, left) = grid.cells[from];
        let mut first = None;
        for offset in self.shape() {
            let row = top.checked_add_signed((down + offset.0) as isize);
            let column = left.checked_add_signed((right + offset.1) as isize);
            let column = column.filter(|&column| column < grid.columns);
            let place = row.zip(column).map(|(row, column)| row * grid.columns + column);
            let place = place.and_then(|place| grid.places.get(place)).ok_or(Obstacle::Edge)?;
            let cell = place.ok_or(Obstacle::Wall)?;
            let held = self.position.cells[cell];
            if held != 0 && held != self.symbol {
                return Err(Obstacle::Piece(held));
            }
            first.get_or_insert(cell);
        }
        Ok(first.expect("a piece has a cell"))
    }

    /// The cells that its first cell passes in one direction, the nearest first.
    fn ray(self, from: usize, direction: Direction) -> impl Iterator<Item = usize> {
        let next = move |cell: &usize| self.step(*cell, direction).ok();
        std::iter::successors(self.may_go(direction).then_some(from), next).skip(1)
    }

    /// For each cell that it can reach, the last leg of a way there with the fewest legs, and where
    /// that leg starts. No leg is longer than `most`.
    fn last_legs(self, most: usize) -> Vec<Option<(usize, Leg)>> {
        let mut last_legs = vec![None; self.position.cells.len()];
        let mut pending = VecDeque::from([self.first]);
        while let Some(from) = pending.pop_front() {
            for direction in ORTHOGONAL {
                for (cells, to) in (1..=most).zip(self.ray(from, direction)) {
                    if to != self.first && last_legs[to].is_none() {
                        last_legs[to] = Some((from, Leg { direction, cells }));
                        pending.push_back(to);
                    }
                }
            }
        }
        last_legs
    }

    /// The one leg that takes it to a cell, if nothing is in the way.
    fn straight_to(self, to: usize) -> Option<Leg> {
        let cells = &self.position.board.grid.cells;
        let (from, end) = (cells[self.first], *cells.get(to)?);
        let direction = (end.0.cmp(&from.0) as i32, end.1.cmp(&from.1) as i32);
        let cells = from.0.abs_diff(end.0) + from.1.abs_diff(end.1);
        let is_free = ORTHOGONAL.contains(&direction)
            && self.ray(self.first, direction).nth(cells - 1).is_some();
        is_free.then_some(Leg { direction, cells })
    }

    /// A way to a cell, which may take several moves. It has the fewest steps under that metric, and
    /// the fewest legs under the others.
    pub fn route(self, to: usize, metric: Metric) -> Option<Vec<Leg>> {
        if let Some(leg) = self.straight_to(to) {
            return Some(vec![leg]);
        }
        let last_legs = self.last_legs(if metric == Metric::Step { 1 } else { usize::MAX });
        let last = (*last_legs.get(to)?)?;
        let backwards = std::iter::successors(Some(last), |&(from, _)| last_legs[from]);
        let mut legs: Vec<Leg> = backwards.map(|(_, leg)| leg).collect();
        legs.reverse();
        Some(legs)
    }

    /// Whether one move takes it to a cell.
    pub fn reaches(self, to: usize, metric: Metric) -> bool {
        match (self.straight_to(to), metric) {
            (Some(leg), Metric::Step) => leg.cells == 1,
            (Some(_), _) => true,
            (None, Metric::Move) => self.route(to, metric).is_some(),
            (None, _) => false,
        }
    }

    /// Its moves, to the lowest cell first.
    pub fn moves(self, metric: Metric) -> impl Iterator<Item = Move> {
        let in_line = |most: usize| {
            ORTHOGONAL.into_iter().flat_map(move |way| self.ray(self.first, way).take(most))
        };
        let mut ends: Vec<usize> = match metric {
            Metric::Step => in_line(1).collect(),
            Metric::Slide => in_line(usize::MAX).collect(),
            Metric::Move => (0..)
                .zip(self.last_legs(usize::MAX))
                .filter_map(|(to, leg)| leg.map(|_| to))
                .collect(),
        };
        ends.sort_unstable();
        ends.into_iter().map(move |to| Move { from: self.first + 1, to: to + 1, captured: None })
    }
}

impl Position {
    /// Lifts the block whose first cell is `from`, and sets it down with that cell at `to`.
    pub(in crate::families::board) fn shift_block(&mut self, from: usize, to: usize) {
        let symbol = self.cells[from];
        let grid = &self.board.grid;
        for (first, held) in [(from, 0), (to, symbol)] {
            let (top, left) = grid.cells[first];
            for &(down, right) in self.board.shapes.of(symbol) {
                let place = (top + down as usize) * grid.columns + (left as i32 + right) as usize;
                self.cells[grid.places[place].expect("the block fits")] = held;
            }
        }
    }

    /// A move from this position in the board's notation, which [`check`](crate::board::check) reads.
    /// A car's is `B+3`, where plus is right or down. A block's is `G:D2L`, for two cells down and one
    /// left. Any other is `2-3`, or `4x1` for a capture.
    pub fn spell(&self, step: Move) -> String {
        let Some((block, legs)) = self.way_of(step) else { return step.to_string() };
        let mut text = block.name().to_owned();
        // A car with a number for its name would be taken for a cell in `2-1`.
        if self.slides_lengthwise() && text.starts_with(char::is_alphabetic) {
            text.push(if step.to > step.from { '+' } else { '-' });
            return text + itoa::Buffer::new().format(legs[0].cells);
        }
        text.push(':');
        for Leg { direction, cells } in legs {
            let way = ORTHOGONAL.iter().position(|&way| way == direction);
            text.extend(way.map(|way| ['U', 'L', 'R', 'D'][way]));
            if cells > 1 {
                text += itoa::Buffer::new().format(cells);
            }
        }
        text
    }

    /// A block's move in words, such as `G down 2 left 1`, if the pieces have plain names.
    pub fn spell_in_words(&self, step: Move) -> Option<String> {
        let (block, legs) = self.way_of(step)?;
        let mut text = block.name().to_owned();
        for Leg { direction, cells } in legs {
            let way = ORTHOGONAL.iter().position(|&way| way == direction)?;
            text += &format!(" {} {cells}", ["up", "left", "right", "down"][way]);
        }
        Some(text)
    }

    /// The block that a move takes and the way that it goes, if a move can be written so.
    fn way_of(&self, step: Move) -> Option<(Block<'_>, Vec<Leg>)> {
        self.metric().filter(|_| self.has_plain_names())?;
        let block = Block::at(self, step.from.checked_sub(1)?)?;
        Some((block, block.route(step.to.checked_sub(1)?, Metric::Move)?))
    }

    /// Whether every piece's name can be told from the marks of a move.
    pub(in crate::families::board) fn has_plain_names(&self) -> bool {
        self.board.kinds.iter().all(|name| name.chars().all(char::is_alphanumeric))
    }
}
