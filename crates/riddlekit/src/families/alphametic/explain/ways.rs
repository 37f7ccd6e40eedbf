//! The ways to fill in a column or a condition.

use smallvec::SmallVec;

use super::board::{Board, Var};
use super::moves::Facts;
use super::values::Values;
use crate::alphametic::value::{Truth, meets};
use crate::base::bits::ones;

/// The most letters and carries that one way has.
pub const MOST_VARS: usize = 6;

/// A value for each variable.
pub type Way = [i32; MOST_VARS];

pub struct Ways {
    pub vars: SmallVec<[Var; MOST_VARS]>,
    pub list: SmallVec<[Way; 5]>,
}

impl Ways {
    pub fn new(vars: impl Iterator<Item = Var>) -> Self {
        Self { vars: vars.collect(), list: SmallVec::new() }
    }

    /// The ways to meet a side condition, if they take at most this many tries and all are decided.
    pub fn of_condition(board: &Board, index: usize, most_tries: usize) -> Option<Self> {
        let mut ways = Self::new(open_in_condition(board, index));
        if ways.vars.len() > MOST_VARS || condition_tries(board, index) > most_tries {
            return None;
        }
        ways.try_digits(board, index, &mut board.digits_so_far(), 0, 0)?;
        Some(ways)
    }

    fn try_digits(
        &mut self,
        board: &Board,
        index: usize,
        digits: &mut [u8],
        filled: usize,
        taken: u64,
    ) -> Option<()> {
        let sheet = board.sheet;
        if let Some(&Var::Unknown(unknown)) = self.vars.get(filled) {
            let exclusive = sheet.exclusive[unknown];
            return ones(board.digits_of(unknown) & !(taken & exclusive)).try_for_each(|digit| {
                digits[unknown] = digit as u8;
                self.try_digits(board, index, digits, filled + 1, taken | 1 << digit & exclusive)
            });
        }
        match meets(sheet.problem, &sheet.conditions[index].condition, digits) {
            Truth::True => self.list.push(std::array::from_fn(|at| match self.vars.get(at) {
                Some(&Var::Unknown(unknown)) => digits[unknown].into(),
                _ => 0,
            })),
            Truth::False => {}
            Truth::Undecided => return None,
        }
        Some(())
    }

    /// What each variable is in some way.
    pub fn facts(&self, board: &Board) -> Facts {
        let fact = |(index, &var): (usize, &Var)| {
            (
                var,
                self.list.iter().map(|way| way[index]).fold(board.values(var).none(), Values::with),
            )
        };
        self.vars.iter().enumerate().map(fact).collect()
    }

    /// The board with one way filled in.
    pub fn filled<'a>(&self, board: &Board<'a>, way: &Way) -> Board<'a> {
        let mut board = board.clone();
        self.vars.iter().zip(way).for_each(|(&var, &value)| board.fix(var, value));
        board
    }
}

pub fn open_in_condition<'a>(board: &'a Board, index: usize) -> impl Iterator<Item = Var> + 'a {
    let unknowns = board.sheet.conditions[index].unknowns.iter().copied().map(Var::Unknown);
    unknowns.filter(|&var| board.known(var).is_none())
}

pub fn condition_tries(board: &Board, index: usize) -> usize {
    open_in_condition(board, index)
        .map(|var| board.values(var).count())
        .fold(1, usize::saturating_mul)
}
