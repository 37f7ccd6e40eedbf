//! How pieces may move. Every puzzle's rules come down to a list of [`Link`]s between its cells.

use super::grid::Grid;
use crate::InputError;
use crate::base::named::named;

/// What stands in a cell: 0 for nothing, or a kind of piece counted from 1.
pub(super) type Symbol = u16;

/// Rows down and columns right.
pub(super) type Direction = (i32, i32);

pub(super) const LEFT: Direction = (0, -1);
pub(super) const RIGHT: Direction = (0, 1);
pub(super) const ORTHOGONAL: [Direction; 4] = [(-1, 0), LEFT, RIGHT, (1, 0)];
pub(super) const KNIGHT: [Direction; 8] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)];

const MOST_LINKS: usize = 200_000;

/// A search from the goal has to try each kind as the one that was captured.
const MOST_CAPTURABLE_KINDS: usize = 64;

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
}

named!(
    Rules,
    "a set of rules",
    Row = "row",
    RowForward = "row-forward",
    Tiles = "tiles",
    Knights = "knights",
    Pegs = "pegs"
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

impl Rules {
    /// These rules, with no piece going back. Only a row has a way forward.
    pub fn forward_only(self) -> Result<Self, InputError> {
        match self {
            Self::Row | Self::RowForward => Ok(Self::RowForward),
            _ => Err(InputError::new(format!("only a row can be forward only, and not {self}"))),
        }
    }

    /// The rules as data, for a start with these cells.
    pub(super) fn moves(self, grid: &Grid, start: &[Symbol], kinds: Symbol) -> Vec<MoveRule> {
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
                let occupied = (0..start.len()).filter(|&cell| start[cell] != 0);
                let leftmost =
                    occupied.min_by_key(|&cell| grid.cells[cell].1).map(|cell| start[cell]);
                let (ahead, others) = (1..=kinds).partition(|&kind| Some(kind) == leftmost);
                [slide_or_jump(Some(ahead), &[RIGHT]), slide_or_jump(Some(others), &[LEFT])]
                    .concat()
            }
            Self::Tiles => vec![slide(&ORTHOGONAL)],
            Self::Knights => vec![slide(&KNIGHT)],
            Self::Pegs => vec![MoveRule { jumps: true, captures: true, ..slide(&ORTHOGONAL) }],
        }
    }
}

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

/// Every move that a board allows.
#[derive(Debug)]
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
            let has = |symbol| symbol > 0 && members.as_ref().is_none_or(|it| it.contains(&symbol));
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
                .flat_map(|&it| (0..grid.cells.len()).filter_map(move |from| path(from, it)));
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
