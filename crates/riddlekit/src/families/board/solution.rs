//! A way from a start to its goal.

use std::fmt;

use super::position::{Move, Position};

/// Legal moves from a start. `Display` gives them in a line, in the notation of
/// [`Position::spell`].
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) start: Position,
    pub(super) moves: Vec<Move>,
}

/// A position of a solution, with the move that led to it.
pub(super) struct Frame {
    pub caption: String,
    pub position: Position,
    pub step: Option<Move>,
}

impl Solution {
    pub(crate) fn start(&self) -> &Position {
        &self.start
    }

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

    /// How many of the moves are slides and how many are jumps, if the rules have both.
    pub fn slides_and_jumps(&self) -> Option<(usize, usize)> {
        let links = &self.start.board.links;
        let has = |jumps: bool| links.all.iter().any(|link| link.over.is_some() == jumps);
        if !has(false) || !has(true) {
            return None;
        }
        let is_slide = |(position, step): &(Position, &Move)| {
            links.from(step.from - 1).iter().any(|link| {
                link.over.is_none() && link.to + 1 == step.to && links.allows(link, &position.cells)
            })
        };
        let slides = self.positions().zip(&self.moves).filter(is_slide).count();
        Some((slides, self.moves.len() - slides))
    }

    /// Every position drawn in text, with its move marked, for a page of this width.
    pub fn drawn(&self, width: usize) -> String {
        super::draw::sequence(self, width)
    }

    /// Every position as one SVG picture.
    pub fn svg(&self) -> String {
        super::svg::sequence(self)
    }

    /// The start and the position after each move, to draw.
    pub(super) fn frames(&self) -> impl Iterator<Item = Frame> {
        let start = Frame { caption: "Start".to_owned(), position: self.start.clone(), step: None };
        let mut moves = (1..).zip(&self.moves);
        std::iter::successors(Some(start), move |Frame { position, .. }| {
            let (number, &step) = moves.next()?;
            let caption = format!("{number}. {}", position.spell(step));
            let position = position.after(step).expect("a solution's moves are legal");
            Some(Frame { caption, position, step: Some(step) })
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut position = self.start.clone();
        for (index, &step) in self.moves.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " " }, position.spell(step))?;
            position.play(step);
        }
        Ok(())
    }
}
