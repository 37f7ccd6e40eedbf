//! A way from a start to its goal.

use std::fmt;

use super::position::{Move, Position};

/// Legal moves from a start. `Display` gives them in a line, such as `2-3 4-2`.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) start: Position,
    pub(super) moves: Vec<Move>,
}

impl Solution {
    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |position| {
            moves.next().map(|&step| position.after(step).expect("a solution's moves are legal"))
        })
    }

    /// Every position drawn in text, with its move marked, for a page of this width.
    pub fn drawn(&self, width: usize) -> String {
        super::draw::sequence(self, width)
    }

    /// Every position as one SVG picture.
    pub fn svg(&self) -> String {
        super::svg::sequence(self)
    }

    /// Each position, with the move that led to it.
    pub(super) fn frames(&self) -> impl Iterator<Item = (Position, Option<Move>)> {
        self.positions().zip([None].into_iter().chain(self.moves.iter().copied().map(Some)))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
    }
}
