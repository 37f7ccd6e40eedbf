//! How pieces may move.

use super::directions::{Direction, KNIGHT, LEFT, ORTHOGONAL, RIGHT};
use super::grid::Grid;
pub(super) use super::links::Link;
use super::position::Start;
use super::rigid::Metric;
use crate::InputError;
use crate::base::named::named;

/// What stands in a cell: 0 for nothing, or a kind of piece counted from 1.
pub(super) type Symbol = u16;

pub(super) const MOST_RULES: usize = 1000;

/// The built-in rules. A puzzle file can state others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// A piece slides left or right into an empty cell, or jumps one piece into one.
    #[default]
    Row,
    /// As `Row`, but the kind that stands leftmost moves only right, and the others only left.
    RowForward,
    /// A piece slides up, down, left or right.
    Tiles,
    /// A piece makes a knight's move.
    Knights,
    /// A piece jumps its neighbour up, down, left or right, and the neighbour is removed.
    Pegs,
    /// The cells of one name are one rigid piece, which slides up, down, left or right.
    Blocks,
    /// As `Blocks`, but each piece is a car, which slides only along its length.
    Rush,
}

named!(
    Rules,
    "a set of rules",
    Row = "row",
    RowForward = "row-forward",
    Tiles = "tiles",
    Knights = "knights",
    Pegs = "pegs",
    Blocks = "blocks",
    Rush = "rush"
);

/// Some kinds of piece, or with `None` all.
pub(super) type Kinds = Option<Vec<Symbol>>;

/// One way to move.
#[derive(Clone, Debug, Default)]
pub(super) struct MoveRule {
    pub pieces: Kinds,
    /// A slide goes one such step, and a jump two.
    pub directions: Vec<Direction>,
    /// Further moves, as the cells from, over and to.
    pub paths: Vec<(usize, Option<usize>, usize)>,
    pub jumps: bool,
    /// The kinds that a jump may pass over.
    pub over: Kinds,
    pub captures: bool,
}

impl MoveRule {
    /// Adds the moves along a line of cells, which are counted from 1.
    pub fn add_path(
        &mut self,
        cells: &[usize],
        is_two_way: bool,
        grid: &Grid,
    ) -> Result<(), InputError> {
        let last = grid.cells.len();
        if let Some(cell) = cells.iter().find(|cell| !(1..=last).contains(cell)) {
            return Err(InputError::new(format!(
                "there is no cell {cell}: they run from 1 to {last}"
            )));
        }
        let length = 2 + usize::from(self.jumps);
        let repeats = |window: &[usize]| (1..length).any(|at| window[..at].contains(&window[at]));
        if cells.len() < length || cells.windows(length).any(repeats) {
            return Err(InputError::new(format!(
                "a path here needs {length} or more cells, each unlike its neighbours"
            )));
        }
        for window in cells.windows(length) {
            let (from, to) = (window[0] - 1, window[length - 1] - 1);
            let over = self.jumps.then(|| window[1] - 1);
            self.paths.push((from, over, to));
            self.paths.extend(is_two_way.then_some((to, over, from)));
        }
        Ok(())
    }

    /// The cells of each move along the paths, counted from 1, and whether it goes both ways.
    pub fn lines(&self) -> impl Iterator<Item = (Vec<usize>, bool)> {
        self.paths.iter().filter_map(|&(from, over, to)| {
            let is_two_way = self.paths.binary_search(&(to, over, from)).is_ok();
            let cells = [Some(from), over, Some(to)].into_iter().flatten().map(|cell| cell + 1);
            (from < to || !is_two_way).then(|| (cells.collect(), is_two_way))
        })
    }

    /// Sorts its lists and drops what they repeat, so that one rule has one spelling.
    pub fn tidy(&mut self) {
        fn tidy<T: Ord>(list: &mut Vec<T>) {
            list.sort_unstable();
            list.dedup();
        }
        tidy(&mut self.directions);
        tidy(&mut self.paths);
        [&mut self.pieces, &mut self.over].into_iter().flatten().for_each(tidy);
    }
}

/// A puzzle's rules, as they were stated.
#[derive(Clone, Debug, Default)]
pub(super) struct RuleSet {
    pub built_in: Option<Rules>,
    /// Under `RowForward`, the kind that moves right.
    pub leader: Option<Symbol>,
    /// Under `Blocks` and `Rush`, what counts as one move.
    pub metric: Option<Metric>,
    pub own: Vec<MoveRule>,
    pub is_slanted: bool,
    /// Whether `U D L R` give the way in which a piece goes into the one gap, and not the gap's way.
    pub directs_pieces: bool,
}

impl RuleSet {
    pub fn add_built_in(&mut self, rules: Rules, start: &Start) -> Result<(), InputError> {
        if rules.default_metric().is_some() {
            return Err(rules.stand_alone());
        }
        if self.is_slanted && !matches!(rules, Rules::Row | Rules::RowForward) {
            return Err(InputError::new(
                "these rules are for square cells: a slanted board takes a `[[slide]]` or `[[jump]]` \
                 with `directions = [\"hexagonal\"]`",
            ));
        }
        self.built_in = Some(rules);
        self.leader = start.leftmost().filter(|_| rules == Rules::RowForward);
        Ok(())
    }

    /// Every way to move, for this many kinds of piece.
    pub fn moves(&self, kinds: Symbol) -> Vec<MoveRule> {
        let built_in = self.built_in.into_iter().flat_map(|rules| rules.moves(self.leader, kinds));
        built_in.chain(self.own.iter().cloned()).collect()
    }
}

impl Rules {
    /// These rules, with no piece going back. Only a row has a way forward.
    pub fn forward_only(self) -> Result<Self, InputError> {
        match self {
            Self::Row | Self::RowForward => Ok(Self::RowForward),
            _ => Err(InputError::new(format!("only a row can be forward only, and not {self}"))),
        }
    }

    /// The error for rules of blocks that are mixed with others.
    pub(super) fn stand_alone(self) -> InputError {
        InputError::new(format!("the rules {self} take no other moves, and no slanted board"))
    }

    /// The rules as data, for this many kinds of piece.
    fn moves(self, leader: Option<Symbol>, kinds: Symbol) -> Vec<MoveRule> {
        let slide = |directions: &[Direction]| MoveRule {
            directions: directions.to_vec(),
            ..MoveRule::default()
        };
        let slide_or_jump = |pieces: Kinds, directions: &[Direction]| {
            [false, true].map(|jumps| MoveRule {
                pieces: pieces.clone(),
                jumps,
                ..slide(directions)
            })
        };
        match self {
            Self::Row => slide_or_jump(None, &[LEFT, RIGHT]).into(),
            Self::RowForward => {
                let (ahead, others) = (1..=kinds).partition(|&kind| Some(kind) == leader);
                [slide_or_jump(Some(ahead), &[RIGHT]), slide_or_jump(Some(others), &[LEFT])]
                    .concat()
            }
            Self::Tiles => vec![slide(&ORTHOGONAL)],
            Self::Knights => vec![slide(&KNIGHT)],
            Self::Pegs => vec![MoveRule { jumps: true, captures: true, ..slide(&ORTHOGONAL) }],
            Self::Blocks | Self::Rush => Vec::new(),
        }
    }
}
