//! The general search's digits, and the least and greatest value that they leave to each slot.

use super::int::Int;
use super::model::{Ends, HIGH, LOW, Model};
use super::plan::{Check, Column, Level, Pin, Plan};
use crate::alphametic::equation::Cell;
use crate::alphametic::value;
use crate::alphametic::value::exact::{Exact, NoValue};

/// The digits placed so far, and what follows from them.
#[derive(Clone)]
pub struct State<'a, T> {
    pub model: &'a Model<'a, T>,
    plan: &'a Plan<'a, T>,
    pub digits: Vec<u8>,
    pub is_placed: Vec<bool>,
    /// The digits that no other letter may have.
    pub taken: u64,
    /// For each unknown of a pinned word, the digits that are left to it.
    pinned: Vec<u64>,
    /// The columns below a slot's lowest open one are the same at both ends.
    pub slots: Vec<Ends<T>>,
    /// The nodes of the tries along the present path.
    pub cursors: Vec<usize>,
    /// What one pass over the rules costs, so that the budget is checked in time.
    weight: u64,
}

impl<'a, T: Int> State<'a, T> {
    pub fn new(model: &'a Model<'a, T>, plan: &'a Plan<'a, T>) -> Self {
        let unknowns = model.spans.len();
        Self {
            model,
            plan,
            digits: vec![0; unknowns],
            is_placed: vec![false; unknowns],
            taken: 0,
            pinned: vec![0; unknowns],
            slots: model.slots.clone(),
            cursors: plan.start.clone(),
            weight: T::COST * (1 + model.problem.cells.len() as u64 / 256),
        }
    }

    #[inline(always)]
    pub fn cost(&self, level: &Level<T>, candidates: u64) -> u64 {
        let each = 1 + self.plan.checks(level).first().map_or(0, Check::cost);
        let screens = 3 * level.screens.len() as u64;
        let ahead = match level.pin {
            Some(Pin::Evaluate { .. }) => 30,
            _ => 1 + 2 * u64::from(level.pin.is_some() || level.column.is_some()),
        };
        self.weight * (ahead + screens + each * u64::from(candidates.count_ones()))
    }

    /// The digits that the level's unknown may take.
    #[inline(always)]
    pub fn candidates(&mut self, level: &Level<T>) -> u64 {
        let mut digits = self.open_digits(level.unknown, self.taken);
        if level.is_pinned {
            if level.pin.is_some_and(|pin| !self.pin(pin)) {
                return 0;
            }
            digits &= self.pinned[level.unknown];
        }
        for at in level.cursors.clone() {
            digits &= self.plan.nodes[self.cursors[self.plan.cursors[at]]].digits;
        }
        if let Some(column) = &level.column {
            digits &= self.column_digits(level.unknown, column);
        }
        for screen in &self.plan.screens[level.screens.clone()] {
            if digits == 0 {
                break;
            }
            digits = self.screen(screen, digits);
        }
        digits
    }

    #[inline(always)]
    fn open_digits(&self, unknown: usize, taken: u64) -> u64 {
        let span = &self.model.spans[unknown];
        span.allowed & !(taken & span.distinct)
    }

    #[inline(always)]
    pub fn place(&mut self, unknown: usize, digit: u8) {
        self.digits[unknown] = digit;
        self.is_placed[unknown] = true;
        self.taken ^= 1 << digit & self.model.spans[unknown].distinct;
        for used in self.model.uses(unknown) {
            let (value, slot) = (used.weight.clone() * T::of(digit), &mut self.slots[used.slot]);
            slot[LOW] += value.clone() - used.ends[LOW].clone();
            slot[HIGH] += value - used.ends[HIGH].clone();
        }
    }

    #[inline(always)]
    pub fn lift(&mut self, unknown: usize) {
        let digit = self.digits[unknown];
        self.is_placed[unknown] = false;
        self.taken ^= 1 << digit & self.model.spans[unknown].distinct;
        for used in self.model.uses(unknown) {
            let (value, slot) = (used.weight.clone() * T::of(digit), &mut self.slots[used.slot]);
            slot[LOW] -= value.clone() - used.ends[LOW].clone();
            slot[HIGH] -= value - used.ends[HIGH].clone();
        }
    }

    /// Gives a placed unknown another digit, which moves both ends of its slots alike.
    #[inline(always)]
    pub fn slide(&mut self, unknown: usize, digit: u8) {
        let old = std::mem::replace(&mut self.digits[unknown], digit);
        self.taken ^= (1 << old ^ 1 << digit) & self.model.spans[unknown].distinct;
        for used in self.model.uses(unknown) {
            self.raise(used.slot, used.weight.clone() * T::of(i64::from(digit) - i64::from(old)));
        }
    }

    #[inline(always)]
    pub fn raise(&mut self, slot: usize, change: T) {
        let slot = &mut self.slots[slot];
        slot[LOW] += change.clone();
        slot[HIGH] += change;
    }

    /// Follows the level's digit down the tries.
    #[inline(always)]
    pub fn follow(&mut self, level: &Level<T>) {
        for at in level.cursors.clone() {
            let cursor = self.plan.cursors[at];
            self.cursors[cursor + 1] =
                self.plan.nodes[self.cursors[cursor]].child(self.digits[level.unknown]);
        }
    }

    /// The polynomial with each slot at its low end. It is right in the complete columns.
    #[inline(always)]
    pub fn value(&self, rule: usize) -> T {
        let mut value = self.slots[rule][LOW].clone();
        for product in &self.model.rules[rule].products {
            value += product.value(|slot| self.slots[slot][LOW].clone());
        }
        value
    }

    /// The digits that make a column come out. The columns below it do, so the polynomial is a
    /// multiple of its unit, and two values give the line that the unknown must put at 0.
    #[inline(always)]
    fn column_digits(&mut self, unknown: usize, column: &Column<T>) -> u64 {
        let (base, at_low) = (self.model.base(), self.value(column.rule));
        let in_column = |value: T| (value / column.unit.clone()).pop_digit(base);
        let slope = if let Some(slope) = column.slope {
            slope
        } else {
            let uses = self.model.uses(unknown);
            uses.iter().for_each(|used| self.slots[used.slot][LOW] += used.weight.clone());
            let slope = self.value(column.rule) - at_low.clone();
            uses.iter().for_each(|used| self.slots[used.slot][LOW] -= used.weight.clone());
            in_column(slope)
        };
        let offset = in_column(at_low + column.correction.clone());
        self.model.roots[slope * base as usize + offset] << self.model.spans[unknown].least
    }

    /// Works a word out, and tells whether it can have that value.
    #[inline(never)]
    fn pin(&mut self, pin: Pin) -> bool {
        match pin {
            Pin::Solve { rule, slot } => {
                let kept = std::mem::take(&mut self.slots[slot][LOW]);
                let rest = self.value(rule);
                self.slots[slot][LOW] = T::of(1);
                let slope = self.value(rule) - rest.clone();
                self.slots[slot][LOW] = kept;
                let word = self.model.word(slot);
                if slope.is_zero() {
                    return rest.is_zero() && self.leave_open(word);
                }
                let value = -rest.clone() / slope.clone();
                value.clone() * slope == -rest
                    && value <= self.slots[slot][HIGH]
                    && self.spell(word, value)
            }
            Pin::Digits { rule } => self.pin_digits(rule),
            Pin::Evaluate { word, other } => {
                let problem = self.model.problem;
                if let Some(value) = value::small(problem, other, &self.digits) {
                    return self.spell(word, T::of(value));
                }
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

    fn pin_digits(&mut self, rule: usize) -> bool {
        let model = self.model;
        let members = model.members(rule).iter();
        let mut open = members.filter(|member| !self.is_placed[member.unknown]).peekable();
        let Some(unit) = open.peek().map(|member| member.weight.clone()) else { return true };
        // This is the polynomial with each open unknown at its least digit.
        let [low, high] = self.slots[rule].clone();
        let rest = self.value(rule) + if unit.is_negative() { high - low } else { T::default() };
        let mut value = -rest.clone() / unit.clone();
        if value.is_negative() || value.clone() * unit != -rest {
            return false;
        }
        for member in open {
            value += T::of(model.spans[member.unknown].least);
            let digit = 1 << value.pop_digit(model.base());
            if digit & self.open_digits(member.unknown, self.taken) == 0 {
                return false;
            }
            self.pinned[member.unknown] = digit;
        }
        value.is_zero()
    }

    fn leave_open(&mut self, word: &[Cell]) -> bool {
        for unknown in word.iter().filter_map(|cell| cell.unknown()) {
            self.pinned[unknown] = u64::MAX;
        }
        true
    }

    fn spell(&mut self, word: &[Cell], mut value: T) -> bool {
        if value.is_negative() {
            return false;
        }
        self.leave_open(word);
        for &cell in word.iter().rev() {
            let bit = 1 << value.pop_digit(self.model.base());
            let fits = match cell.unknown().filter(|&unknown| !self.is_placed[unknown]) {
                Some(unknown) => {
                    self.pinned[unknown] &= bit & self.open_digits(unknown, self.taken);
                    self.pinned[unknown]
                }
                None => 1 << cell.digit(&self.digits),
            };
            if fits != bit {
                return false;
            }
        }
        value.is_zero()
    }
}
