//! What is known of the letters and the carries.

use smallvec::SmallVec;

use super::Fact;
use super::sheet::Sheet;
use super::values::Values;
use crate::alphametic::equation::Cell;
use crate::alphametic::value::{Truth, all_hold};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Var {
    Unknown(usize),
    /// The carry into this place, which is the carry out of the column with this number.
    Carry(usize),
}

impl Var {
    pub fn is_carry(self) -> bool {
        matches!(self, Self::Carry(_))
    }
}

/// Marks the digits of an unknown that a step has settled. No base has a digit this high.
const SETTLED: u64 = 1 << 63;

pub struct Board<'a> {
    pub sheet: &'a Sheet<'a>,
    /// Each unknown's digits as a step last left them, and so with those that were taken since.
    digits: SmallVec<[u64; 10]>,
    carries: SmallVec<[(i32, i32); 10]>,
    pub taken: u64,
}

/// Equal for boards on which the same is known.
pub type Key = Box<[u64]>;

impl Clone for Board<'_> {
    // A derived clone would copy item by item.
    fn clone(&self) -> Self {
        let digits = SmallVec::from_slice(&self.digits);
        Self { digits, carries: SmallVec::from_slice(&self.carries), ..*self }
    }
}

impl<'a> Board<'a> {
    /// What is known from the rules and the clues, and from these digits.
    pub fn new(sheet: &'a Sheet<'a>, given: &[(usize, u8)]) -> Self {
        let digits = sheet.problem.unknowns.iter().map(|unknown| unknown.allowed).collect();
        let mut carries = SmallVec::from_elem((i32::MIN, i32::MAX), sheet.columns.len() + 1);
        carries[0] = (0, 0);
        carries[sheet.columns.len()] = (0, 0);
        let mut board = Self { sheet, digits, carries, taken: 0 };
        for (unknown, digit) in sheet.problem.clues().chain(given.iter().copied()) {
            let var = Var::Unknown(unknown);
            // A clue whose digit is taken stays open, so that a step can say why it fails.
            if board.values(var).count() > 0 {
                board.set(var, board.values(var).within(digit.into()..=digit.into()));
            }
        }
        board.bound_carries();
        board.settle();
        board
    }

    pub fn values(&self, var: Var) -> Values {
        match var {
            Var::Carry(place) => Values::Range(self.carries[place].0, self.carries[place].1),
            Var::Unknown(unknown) => Values::Digits(self.digits_of(unknown)),
        }
    }

    pub fn digits_of(&self, unknown: usize) -> u64 {
        match self.digits[unknown] {
            digits if digits & SETTLED != 0 => digits & !SETTLED,
            digits => digits & !(self.taken & self.sheet.exclusive[unknown]),
        }
    }

    /// The values as a step last left them.
    pub fn last_said(&self, var: Var) -> Values {
        match var {
            Var::Unknown(unknown) => Values::Digits(self.digits[unknown] & !SETTLED),
            Var::Carry(_) => self.values(var),
        }
    }

    /// The digits that no letter has.
    pub fn digits_left(&self) -> Values {
        Values::Digits(self.sheet.letter_digits & !self.taken)
    }

    pub fn known(&self, var: Var) -> Option<i32> {
        match var {
            Var::Carry(place) => {
                let (least, most) = self.carries[place];
                (least == most).then_some(least)
            }
            Var::Unknown(unknown) => {
                let digits = self.digits[unknown];
                (digits & SETTLED != 0).then(|| digits.trailing_zeros() as i32)
            }
        }
    }

    pub fn digit(&self, cell: Cell) -> Option<i32> {
        match cell {
            Cell::Digit(digit) => Some(digit.into()),
            Cell::Unknown(unknown) => self.known(Var::Unknown(unknown as usize)),
        }
    }

    /// How often the addends count, once that is known.
    pub fn multiplier(&self) -> Option<i32> {
        self.sheet.multiplier.map_or(Some(1), |cell| self.digit(cell))
    }

    pub fn open_unknowns(&self) -> impl Iterator<Item = Var> + Clone {
        (0..self.digits.len()).map(Var::Unknown).filter(|&var| self.known(var).is_none())
    }

    pub fn open_carries(&self) -> impl Iterator<Item = Var> {
        (0..self.carries.len()).map(Var::Carry).filter(|&var| self.known(var).is_none())
    }

    /// The letter that has taken a digit.
    pub fn owner(&self, digit: i32) -> Option<Var> {
        (0..self.digits.len())
            .map(Var::Unknown)
            .find(|&var| self.sheet.is_exclusive(var) && self.known(var) == Some(digit))
    }

    pub fn set(&mut self, var: Var, values: Values) {
        match (var, values) {
            (Var::Unknown(unknown), Values::Digits(digits)) if digits.is_power_of_two() => {
                self.digits[unknown] = digits | SETTLED;
                self.taken |= digits & self.sheet.exclusive[unknown];
            }
            (Var::Unknown(unknown), Values::Digits(digits)) => self.digits[unknown] = digits,
            (Var::Carry(place), _) => self.carries[place] = values.extremes(),
            _ => unreachable!("an unknown's values are digits"),
        }
    }

    pub fn fix(&mut self, var: Var, value: i32) {
        self.set(var, self.values(var).none().with(value));
    }

    pub fn supposing(&self, var: Var, value: i32) -> Self {
        let mut board = self.clone();
        board.fix(var, value);
        board.settle();
        board
    }

    /// Notes the carries that need no step: one out of a finished column, and one that is all
    /// there is in its column. A carry that does not fit is left for a step to find.
    pub fn settle(&mut self) {
        let (sheet, Some(multiplier)) = (self.sheet, self.multiplier()) else { return };
        if sheet.multiplier.is_some() {
            self.bound_carries();
        }
        for (place, column) in sheet.columns.iter().enumerate() {
            let (carry_in, carry_out) = (Var::Carry(place), Var::Carry(place + 1));
            let balance = || {
                let start = column.digits.balance(multiplier);
                column.unknowns.iter().try_fold(start, |sum, &(unknown, sides)| {
                    match sides.balance(multiplier) {
                        0 => Some(sum),
                        weight => Some(sum + weight * self.known(Var::Unknown(unknown))?),
                    }
                })
            };
            let found = match (self.known(carry_in), self.known(carry_out)) {
                (Some(carry), None) => balance()
                    .filter(|balance| (balance + carry) % sheet.base == 0)
                    .map(|balance| (carry_out, (balance + carry) / sheet.base)),
                (None, Some(carry)) if column.addends.is_empty() => {
                    balance().map(|balance| (carry_in, sheet.base * carry - balance))
                }
                _ => None,
            };
            if let Some((var, value)) =
                found.filter(|&(var, value)| self.values(var).contains(value))
            {
                self.fix(var, value);
            }
        }
    }

    /// Keeps each carry to what its column could make with any digits.
    fn bound_carries(&mut self) {
        let (base, top) = (self.sheet.base, self.sheet.base - 1);
        let multiplier = self.multiplier().unwrap_or(top);
        let (mut least, mut most) = (0, 0);
        for (place, column) in self.sheet.columns.iter().enumerate() {
            least = (least - top * column.totals.len() as i32) / base;
            most = (most + top * multiplier * column.addends.len() as i32) / base;
            let bounded = self.values(Var::Carry(place + 1)).within(least..=most);
            if bounded.count() > 0 {
                self.carries[place + 1] = bounded.extremes();
            }
        }
    }

    /// The digit of each unknown, with 0 for one that is open.
    pub fn digits_so_far(&self) -> Vec<u8> {
        let digit = |unknown| self.known(Var::Unknown(unknown)).unwrap_or(0) as u8;
        (0..self.digits.len()).map(digit).collect()
    }

    /// The digits, once all are known and all holds.
    pub fn solution(&self) -> Option<Vec<u8>> {
        if self.open_unknowns().next().is_some() {
            return None;
        }
        let (digits, multiplier) = (self.digits_so_far(), self.multiplier()?);
        // A supposed carry may still be false of these digits, which then belong to another case.
        let mut carry = 0;
        let carries_fit = self.sheet.columns.iter().zip(1..).all(|(column, place)| {
            let unknowns = column.unknowns.iter();
            let terms = unknowns
                .map(|&(unknown, sides)| sides.balance(multiplier) * i32::from(digits[unknown]));
            carry =
                (carry + column.digits.balance(multiplier) + terms.sum::<i32>()) / self.sheet.base;
            self.values(Var::Carry(place)).contains(carry)
        });
        (carries_fit && all_hold(self.sheet.problem, &digits) == Truth::True).then_some(digits)
    }

    pub fn fact(&self, (var, values): (Var, Values)) -> Fact {
        Fact { subject: self.sheet.subject(var), values: values.iter().map(i64::from).collect() }
    }

    pub fn key(&self) -> Key {
        let digits = (0..self.digits.len())
            .map(|unknown| self.digits_of(unknown) | self.digits[unknown] & SETTLED);
        let packed =
            |&(least, most): &(i32, i32)| u64::from(least as u32) << 32 | u64::from(most as u32);
        digits.chain(self.carries.iter().map(packed)).collect()
    }
}
