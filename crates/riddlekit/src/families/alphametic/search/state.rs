//! The general search's digits, and the least and greatest value that they leave to each word.

use smallvec::SmallVec;

use super::int::Int;
use super::model::Model;
use super::plan::{Check, Column, Level, Pin};
use crate::alphametic::equation::Cell;
use crate::alphametic::value::exact::{Exact, NoValue};
use crate::alphametic::value::{self, Truth, enclosure};

/// The digits placed so far, and what follows from them.
#[derive(Clone)]
pub struct State<'a, T> {
    model: &'a Model<'a, T>,
    pub digits: Vec<u8>,
    is_placed: Vec<bool>,
    /// The digits that letters have.
    taken: u64,
    /// For each unknown of a pinned word, the digits that are left to it.
    pinned: Vec<u64>,
    /// Each word's bounds. The places below its lowest open one are the same in both.
    low: Vec<T>,
    high: Vec<T>,
    /// What one pass over the rules costs, so that the budget is checked in time.
    weight: u64,
}

impl<'a, T: Int> State<'a, T> {
    pub fn new(model: &'a Model<'a, T>) -> Self {
        let unknowns = model.uses.len();
        Self {
            model,
            digits: vec![0; unknowns],
            is_placed: vec![false; unknowns],
            taken: 0,
            pinned: vec![0; unknowns],
            low: model.low.clone(),
            high: model.high.clone(),
            weight: T::COST * (1 + model.problem.cells.len() as u64 / 256),
        }
    }

    pub fn cost(&self, level: &Level<T>, candidates: u64) -> u64 {
        let each = 1 + level.checks.first().map_or(0, Check::cost);
        let ahead = match level.pin {
            Some(Pin::Evaluate { .. }) => 30,
            _ => 1 + 2 * u64::from(level.pin.is_some() || level.column.is_some()),
        };
        self.weight * (ahead + each * u64::from(candidates.count_ones()))
    }

    /// The digits that the level's unknown may take.
    #[inline(always)]
    pub fn candidates(&mut self, level: &Level<T>) -> u64 {
        if level.pin.is_some_and(|pin| !self.pin(pin)) {
            return 0;
        }
        let open = self.open_digits(level.unknown, self.taken);
        match &level.column {
            _ if level.is_pinned => open & self.pinned[level.unknown],
            Some(column) => open & self.column_digits(level.unknown, column),
            None => open,
        }
    }

    #[inline]
    fn open_digits(&self, unknown: usize, taken: u64) -> u64 {
        let span = &self.model.spans[unknown];
        span.allowed & !(taken & span.distinct)
    }

    #[inline(always)]
    pub fn place(&mut self, unknown: usize, digit: u8) {
        (self.digits[unknown], self.is_placed[unknown]) = (digit, true);
        self.shift(unknown, 1);
    }

    #[inline(always)]
    pub fn lift(&mut self, unknown: usize) {
        self.is_placed[unknown] = false;
        self.shift(unknown, -1);
    }

    /// Gives a placed unknown another digit, which moves both bounds of its words alike.
    #[inline(always)]
    pub fn slide(&mut self, unknown: usize, digit: u8) {
        let old = std::mem::replace(&mut self.digits[unknown], digit);
        if old == digit {
            return;
        }
        self.taken ^= (1 << old | 1 << digit) & self.model.spans[unknown].distinct;
        for (word, weight) in &self.model.uses[unknown] {
            let change = weight.clone() * T::of(i64::from(digit) - i64::from(old));
            self.low[*word] += change.clone();
            self.high[*word] += change;
        }
    }

    #[inline(always)]
    fn shift(&mut self, unknown: usize, direction: i64) {
        let (span, digit) = (&self.model.spans[unknown], self.digits[unknown]);
        let (up, down) =
            (direction * i64::from(digit - span.least), direction * i64::from(span.most - digit));
        self.taken ^= 1 << digit & span.distinct;
        for (word, weight) in &self.model.uses[unknown] {
            self.low[*word] += weight.clone() * T::of(up);
            self.high[*word] -= weight.clone() * T::of(down);
        }
    }

    /// The digits that make a column come out. The columns below it do, so the polynomial is a
    /// multiple of its unit, and two values give the line that the unknown must put at 0.
    fn column_digits(&mut self, unknown: usize, Column { rule, unit }: &Column<T>) -> u64 {
        let (rule, uses, base) =
            (&self.model.rules[*rule], &self.model.uses[unknown], self.model.problem.rules.base);
        let at_least = rule.value(&self.low);
        uses.iter().for_each(|(word, weight)| self.low[*word] += weight.clone());
        let slope = rule.value(&self.low) - at_least.clone();
        uses.iter().for_each(|(word, weight)| self.low[*word] -= weight.clone());
        let [slope, offset] = [slope, at_least].map(|value| (value / unit.clone()).pop_digit(base));
        self.model.roots[slope * base as usize + offset] << self.model.spans[unknown].least
    }

    /// Works a word out, and tells whether it can have that value.
    fn pin(&mut self, pin: Pin) -> bool {
        match pin {
            Pin::Solve { rule, word } => {
                let (mut slope, mut rest) = (T::default(), T::default());
                let kept = std::mem::replace(&mut self.low[word], T::of(1));
                for term in self.model.rules[rule].terms() {
                    *if term.factors.contains(&word) { &mut slope } else { &mut rest } +=
                        term.value(&self.low);
                }
                self.low[word] = kept;
                if slope.is_zero() {
                    return rest.is_zero() && self.leave_open(word);
                }
                let value = -rest.clone() / slope.clone();
                value.clone() * slope == -rest && self.spell(word, value)
            }
            Pin::Evaluate { rule, word, is_left } => {
                let (problem, equation) = (self.model.problem, &self.model.problem.equations[rule]);
                let other = if is_left { &equation.right } else { &equation.left };
                match Exact::of(problem, other, &self.digits).map(|value| value.ratio()) {
                    Ok(Some(ratio)) => {
                        let whole = Some(ratio.into_parts()).filter(|(_, bottom)| bottom.is_one());
                        whole
                            .and_then(|(top, _)| T::try_from(top).ok())
                            .is_some_and(|value| self.spell(word, value))
                    }
                    Ok(None) | Err(NoValue::TooLarge) => self.leave_open(word),
                    Err(_) => false,
                }
            }
        }
    }

    fn leave_open(&mut self, word: usize) -> bool {
        let unknowns = self.model.words[word].iter().filter_map(|cell| cell.unknown());
        unknowns
            .filter(|&it| !self.is_placed[it])
            .for_each(|unknown| self.pinned[unknown] = u64::MAX);
        true
    }

    fn spell(&mut self, word: usize, mut value: T) -> bool {
        if value < self.low[word] || value > self.high[word] {
            return false;
        }
        let (base, mut taken) = (self.model.problem.rules.base, self.taken);
        let mut letters = SmallVec::<[usize; 8]>::new();
        for &cell in self.model.words[word].iter().rev() {
            let bit = 1 << value.pop_digit(base);
            let fits = match cell {
                Cell::Unknown(unknown) if !self.is_placed[unknown as usize] => {
                    let unknown = unknown as usize;
                    if !letters.contains(&unknown) {
                        self.pinned[unknown] = bit & self.open_digits(unknown, taken);
                        if self.model.problem.is_letter(unknown) {
                            letters.push(unknown);
                            taken |= bit;
                        }
                    }
                    self.pinned[unknown]
                }
                _ => 1 << cell.digit(&self.digits),
            };
            if fits != bit {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    pub fn passes(&self, checks: &[Check<T>]) -> bool {
        let (problem, rules) = (self.model.problem, &self.model.rules);
        checks.iter().all(|check| match check {
            Check::Multiple(rule, unit) => (rules[*rule].value(&self.low) % unit.clone()).is_zero(),
            Check::Bounds(rule) => {
                // No word is negative, so each term is monotonic in every one.
                let (mut least, mut most) = (T::default(), T::default());
                for term in rules[*rule].terms() {
                    let (low, high) = (term.value(&self.low), term.value(&self.high));
                    let (low, high) =
                        if term.coefficient.is_negative() { (high, low) } else { (low, high) };
                    least += low;
                    most += high;
                }
                least <= T::default() && !most.is_negative()
            }
            Check::Enclosure(rule) => {
                enclosure::may_hold(problem, &problem.equations[*rule], &|unknown| {
                    let (digit, span) = (self.digits[unknown], &self.model.spans[unknown]);
                    if self.is_placed[unknown] { (digit, digit) } else { (span.least, span.most) }
                })
            }
            Check::Confirm(rule) => {
                value::holds(problem, &problem.equations[*rule], &self.digits) != Truth::False
            }
        })
    }
}
