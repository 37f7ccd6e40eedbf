//! The plan of the general search. Which unknowns have digits at a depth is the same on every path,
//! so what can be deduced or tested there is settled before the search starts.

use std::ops::Range;

use super::model::Ends;
use super::table::Node;
use crate::alphametic::equation::{Cell, Expr};

/// A word whose value follows from the others of a rule.
#[derive(Clone, Copy)]
pub enum Pin<'a> {
    /// The rule's polynomial is linear in the slot's word, and has no other open unknown.
    Solve { rule: usize, slot: usize },
    /// The rule's open unknowns are in no product, and each weighs the base times the one before.
    Digits { rule: usize },
    /// The word is one side of an equation, and the expression is the other.
    Evaluate { word: &'a [Cell], other: &'a Expr },
}

/// An equation's lowest unsettled column, in which one unknown is left and is linear.
pub struct Column<T> {
    pub rule: usize,
    /// The value of that column's place.
    pub unit: T,
    /// What one more adds to the column, unless that depends on other factors.
    pub slope: Option<usize>,
    /// What the rule's slot gains over its low end when the unknown has its least digit.
    pub correction: T,
}

/// A check of bounds that is made for all of an unknown's digits at once, before it is placed.
/// The unknown is in no product of the rule, so each digit only shifts the bounds.
pub struct Screen<T> {
    pub rule: usize,
    pub weight: T,
    /// The unknown's part in the bounds while it is open.
    pub ends: Ends<T>,
}

pub enum Check<T> {
    /// The rule's polynomial has its final remainder by this number, and that must be 0.
    Multiple(usize, T),
    /// As `Multiple`, with a mark for each remainder that will do.
    Residue(usize, Box<[bool]>),
    /// The polynomial's bounds take in a value of its target. With no unknown open, this is exact.
    Bounds(usize),
    /// The same for the objective, with bounds that give different letters different digits.
    Ranked,
    /// The bounds of the written equation's sides allow it.
    Enclosure(usize),
    /// The written rule holds.
    Confirm(usize),
}

impl<T> Check<T> {
    /// About what the check costs, in nodes of the search for sums.
    pub fn cost(&self) -> u64 {
        match self {
            Self::Multiple(..) | Self::Residue(..) | Self::Bounds(_) => 1,
            Self::Ranked => 4,
            Self::Enclosure(_) | Self::Confirm(_) => 8,
        }
    }
}

pub struct Level<'a, T> {
    pub unknown: usize,
    /// What to work out first, for this level and the next ones.
    pub pin: Option<Pin<'a>>,
    pub is_pinned: bool,
    /// Whether it has about one digit to try, or none.
    pub is_forced: bool,
    /// Whether high digits are tried first.
    pub falls: bool,
    pub column: Option<Column<T>>,
    /// For each trie that has the unknown, the cursor at its node. The next cursor gets the child.
    pub cursors: Range<usize>,
    pub screens: Range<usize>,
    /// What to test once the unknown has its digit.
    pub checks: Range<usize>,
}

pub struct Plan<'a, T> {
    pub levels: Vec<Level<'a, T>>,
    /// The levels' checks, after those that need no digit.
    pub checks: Vec<Check<T>>,
    pub opening_checks: usize,
    pub screens: Vec<Screen<T>>,
    /// The levels' cursors.
    pub cursors: Vec<usize>,
    pub nodes: Vec<Node>,
    /// The node of each cursor at the start. Only those at the roots matter.
    pub start: Vec<usize>,
    /// For each rule with a table, its first cursor.
    pub roots: Vec<(usize, usize)>,
}

impl<T> Plan<'_, T> {
    /// The unknowns that are chosen, and not worked out.
    pub fn choices(&self) -> Vec<usize> {
        self.levels.iter().filter(|level| !level.is_forced).map(|level| level.unknown).collect()
    }

    #[inline(always)]
    pub fn checks(&self, level: &Level<T>) -> &[Check<T>] {
        &self.checks[level.checks.clone()]
    }
}
