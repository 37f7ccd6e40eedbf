//! Blocks: rigid pieces of several cells, under the rules `blocks` and `rush`.
//!
//! Each symbol is one piece, and a piece is placed by its first cell in reading order. The moves here
//! are plain and share nothing with the search, so that the checker can vouch for it.

pub(super) mod describe;
pub(super) mod draw;
mod fingerprint;
mod goal;
mod read;
mod shapes;
mod sliding;
pub(super) mod svg;

pub(super) use self::fingerprint::fingerprint;
pub(super) use self::read::{parse_start, rearranged, suggested_rules};
pub(super) use self::shapes::Shapes;
pub(super) use self::sliding::{Block, Leg, Obstacle};
use super::{Position, Puzzle, Rules};
use crate::InputError;
use crate::base::named::named;

/// What counts as one move of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// A piece goes one cell.
    Step,
    /// A piece goes any distance in a line.
    Slide,
    /// A piece goes anywhere that it can reach.
    Move,
}

named!(Metric, "a metric", Step = "step", Slide = "slide", Move = "move");

impl Rules {
    /// How moves are counted unless that is stated. Only the rules of blocks have a metric.
    pub fn default_metric(self) -> Option<Metric> {
        match self {
            Self::Blocks => Some(Metric::Move),
            Self::Rush => Some(Metric::Slide),
            _ => None,
        }
    }
}

impl Position {
    /// What counts as one move, if the pieces are blocks.
    pub fn metric(&self) -> Option<Metric> {
        self.board.rules.metric
    }

    /// The same blocks, with their moves counted in another way.
    pub fn with_metric(&self, metric: Metric) -> Result<Self, InputError> {
        match self.metric() {
            None => Err(InputError::new("only the rules blocks and rush have a metric")),
            Some(own) if own == metric => Ok(self.clone()),
            Some(_) => {
                let mut board = (*self.board).clone();
                board.rules.metric = Some(metric);
                Ok(Self { board: board.into(), cells: self.cells.clone() })
            }
        }
    }

    /// Whether a piece slides only along its length, as a car does.
    pub fn slides_lengthwise(&self) -> bool {
        self.board.rules.built_in == Some(Rules::Rush)
    }
}

impl Puzzle {
    /// The same puzzle of blocks, with its moves counted in another way.
    pub fn with_metric(&self, metric: Metric) -> Result<Self, InputError> {
        Ok(self.with_start(self.start.with_metric(metric)?))
    }
}
