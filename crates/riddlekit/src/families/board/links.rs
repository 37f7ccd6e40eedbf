//! The moves between cells that a board's rules come down to.

use super::directions::Direction;
use super::grid::Grid;
use super::rules::{Kinds, MoveRule, Symbol};
use crate::InputError;

const MOST_LINKS: usize = 200_000;

/// A search from the goal has to try each kind as the one that was captured.
const MOST_CAPTURABLE_KINDS: usize = 64;

/// A move between two cells, which needs its target to be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
    /// The cell that a jump passes over.
    pub over: Option<usize>,
    pub captures: bool,
    /// The sets of the kinds that may make the move, and that may be passed over.
    pub movers: usize,
    pub hurdles: usize,
}

impl Link {
    pub fn captured(&self) -> Option<usize> {
        self.over.filter(|_| self.captures)
    }
}

/// Every move that a board allows. A board of blocks has none of these.
#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    /// By the cell that they leave, then the one that they reach.
    pub all: Vec<Link>,
    /// Sets of symbols, each a flag for every symbol. The first is every kind of piece.
    pub sets: Vec<Vec<bool>>,
}

impl Links {
    pub fn new(grid: &Grid, kinds: Symbol, rules: &[MoveRule]) -> Result<Self, InputError> {
        let mut sets = indexmap::IndexSet::new();
        let mut set = |members: &Kinds| {
            let has =
                |symbol| symbol > 0 && members.as_ref().is_none_or(|kinds| kinds.contains(&symbol));
            sets.insert_full((0..=kinds).map(has).collect::<Vec<bool>>()).0
        };
        set(&None);
        let mut all = Vec::new();
        for rule in rules {
            let (movers, hurdles) = (set(&rule.pieces), set(&rule.over));
            let path = |from: usize, direction: Direction| {
                let next = grid.step(from, direction)?;
                Some(if rule.jumps {
                    (from, Some(next), grid.step(next, direction)?)
                } else {
                    (from, None, next)
                })
            };
            let paths = rule
                .directions
                .iter()
                .flat_map(|&step| (0..grid.cells.len()).filter_map(move |from| path(from, step)));
            for (from, over, to) in paths.chain(rule.paths.iter().copied()) {
                all.push(Link { from, to, over, captures: rule.captures, movers, hurdles });
                if all.len() > MOST_LINKS {
                    return Err(InputError::new(format!(
                        "the rules allow more than {MOST_LINKS} moves between cells"
                    )));
                }
            }
        }
        all.sort();
        all.dedup();
        let links = Self { all, sets: sets.into_iter().collect() };
        if links.any_captures() && usize::from(kinds) > MOST_CAPTURABLE_KINDS {
            return Err(InputError::new(format!(
                "a puzzle with captures has at most {MOST_CAPTURABLE_KINDS} kinds of piece"
            )));
        }
        links.require_one_result().map(|()| links)
    }

    /// A move is named by its two cells, so those must settle what it captures.
    fn require_one_result(&self) -> Result<(), InputError> {
        let meet = |a: usize, b: usize| self.sets[a].iter().zip(&self.sets[b]).any(|(a, b)| a & b);
        let clash = |a: &Link, b: &Link| {
            a.captured() != b.captured()
                && meet(a.movers, b.movers)
                && (a.over != b.over || meet(a.hurdles, b.hurdles))
        };
        for group in self.all.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
            if let Some(Link { from, to, .. }) =
                group.iter().find(|a| group.iter().any(|b| clash(a, b)))
            {
                let message = format!(
                    "two rules move a piece from cell {} to {}, and differ in what they capture",
                    from + 1,
                    to + 1
                );
                return Err(InputError::new(message));
            }
        }
        Ok(())
    }

    pub fn any_captures(&self) -> bool {
        self.all.iter().any(|link| link.captures)
    }

    pub fn all_capture(&self) -> bool {
        self.any_captures() && self.all.iter().all(|link| link.captures)
    }

    /// Whether every move can be taken back by another.
    pub fn are_reversible(&self) -> bool {
        let has_inverse = |link: &Link| {
            self.all.binary_search(&Link { from: link.to, to: link.from, ..*link }).is_ok()
        };
        !self.any_captures() && self.all.iter().all(has_inverse)
    }

    pub fn from(&self, cell: usize) -> &[Link] {
        &self.all[self.all.partition_point(|link| link.from < cell)
            ..self.all.partition_point(|link| link.from <= cell)]
    }

    pub fn allows(&self, link: &Link, cells: &[Symbol]) -> bool {
        let has = |set: usize, cell: usize| self.sets[set][usize::from(cells[cell])];
        cells[link.to] == 0
            && has(link.movers, link.from)
            && link.over.is_none_or(|over| has(link.hurdles, over))
    }
}
