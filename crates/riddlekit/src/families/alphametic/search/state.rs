//! The general search's digits, and the least and greatest value that they leave to each slot.

use smallvec::SmallVec;

use super::clause::{Target, Written};
use super::int::Int;
use super::model::{Ends, Form, HIGH, LOW, Model};
use super::plan::{Check, Column, Level, Pin, Plan};
use super::sets;
use crate::alphametic::equation::Cell;
use crate::alphametic::value::exact::{Exact, NoValue};
use crate::alphametic::value::{self, Truth, enclosure};

/// The digits placed so far, and what follows from them.
#[derive(Clone)]
pub struct State<'a, T> {
    model: &'a Model<'a, T>,
    plan: &'a Plan<'a, T>,
    pub digits: Vec<u8>,
    is_placed: Vec<bool>,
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
        let ahead = match level.pin {
            Some(Pin::Evaluate { .. }) => 30,
            _ => 1 + 2 * u64::from(level.pin.is_some() || level.column.is_some()),
        };
        self.weight * (ahead + each * u64::from(candidates.count_ones()))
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
        let slope = column.slope.unwrap_or_else(|| {
            let uses = self.model.uses(unknown);
            uses.iter().for_each(|used| self.slots[used.slot][LOW] += used.weight.clone());
            let slope = self.value(column.rule) - at_low.clone();
            uses.iter().for_each(|used| self.slots[used.slot][LOW] -= used.weight.clone());
            in_column(slope)
        });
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

    #[inline(always)]
    pub fn passes(&self, checks: &[Check<T>]) -> bool {
        for check in checks {
            let passes = match check {
                Check::Bounds(rule) => {
                    self.within(*rule, |slot, end| self.slots[slot][end].clone())
                }
                Check::Multiple(rule, unit) => (self.value(*rule) % unit.clone()).is_zero(),
                _ => self.passes_slowly(check),
            };
            if !passes {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn passes_slowly(&self, check: &Check<T>) -> bool {
        let (problem, rules) = (self.model.problem, &self.model.rules);
        match check {
            Check::Residue(rule, residues) => {
                residues[self.value(*rule).pop_digit(residues.len() as u32)]
            }
            Check::Ranked => self.model.objective.as_ref().is_none_or(|objective| {
                let ends: SmallVec<[_; 4]> = objective
                    .ranked
                    .iter()
                    .map(|(slot, weights)| (*slot, self.ranked(*slot, weights)))
                    .collect();
                self.within(objective.rule, |slot, end| {
                    ends[ends.partition_point(|(other, _)| *other < slot)].1[end].clone()
                })
            }),
            Check::Enclosure(rule) | Check::Confirm(rule) => match (check, &rules[*rule].form) {
                (Check::Enclosure(_), Form::Opaque(Written::Equation(equation))) => {
                    enclosure::may_hold(problem, equation, &|unknown| {
                        let (digit, span) = (self.digits[unknown], &self.model.spans[unknown]);
                        if self.is_placed[unknown] {
                            (digit, digit)
                        } else {
                            (span.least, span.most)
                        }
                    })
                }
                (_, Form::Opaque(written) | Form::Confirmation(written)) => {
                    written.truth(problem, &self.digits) != Truth::False
                }
                _ => unreachable!("only a written rule is confirmed"),
            },
            Check::Bounds(_) | Check::Multiple(..) => unreachable!("these are checked in line"),
        }
    }

    /// A slot's ends, if its open letters differ. The positive weights add the most when the
    /// heaviest has the highest free digit, the next the next, and so on. So for the other cases.
    fn ranked(&self, slot: usize, weights: &[(usize, T)]) -> Ends<T> {
        let free = self.model.problem.rules.letter_digits() & !self.taken;
        // By sign: the digits that are left to take from below, and from above.
        let mut pools = [[free; 2]; 2];
        let [mut low, mut high] = self.slots[slot].clone();
        for (unknown, weight) in weights {
            let span = &self.model.spans[*unknown];
            if self.is_placed[*unknown] || span.distinct == 0 {
                continue;
            }
            let [rising, falling] = &mut pools[usize::from(weight.is_negative())];
            let Some(highest) = falling.checked_ilog2() else { return self.slots[slot].clone() };
            let lowest = rising.trailing_zeros();
            *rising ^= 1 << lowest;
            *falling ^= 1 << highest;
            let up = weight.clone() * T::of(i64::from(lowest) - i64::from(span.least));
            let down = weight.clone() * T::of(i64::from(highest) - i64::from(span.most));
            let (to_low, to_high) = if weight.is_negative() { (down, up) } else { (up, down) };
            low += to_low;
            high += to_high;
        }
        [low.max(self.slots[slot][LOW].clone()), high.min(self.slots[slot][HIGH].clone())]
    }

    /// Whether the rule's target has a value between the polynomial's bounds.
    #[inline(always)]
    fn within(&self, index: usize, ends: impl Fn(usize, usize) -> T) -> bool {
        let rule = &self.model.rules[index];
        let (mut low, mut high) = (ends(index, LOW), ends(index, HIGH));
        for product in &rule.products {
            // No word is negative, so each product is monotonic in every one.
            let least = usize::from(product.coefficient.is_negative());
            low += product.value(|slot| ends(slot, least));
            high += product.value(|slot| ends(slot, 1 - least));
        }
        match &rule.form {
            Form::Polynomial(Target::Zero) => (low <= T::default()) & !high.is_negative(),
            Form::Polynomial(Target::NotNegative) => !high.is_negative(),
            Form::Polynomial(target) => self.meets(target, low, high),
            _ => true,
        }
    }

    #[inline(never)]
    fn meets(&self, target: &Target<T, usize>, low: T, high: T) -> bool {
        let has_multiple = |divisor: &T| {
            let rest = high.clone() % divisor.clone();
            (if rest.is_negative() { rest + divisor.clone() } else { rest })
                <= high.clone() - low.clone()
        };
        match target {
            Target::Multiple(modulus) => has_multiple(modulus),
            Target::MultipleOfWord(slot) => match &self.slots[*slot] {
                [least, most] if least < most => true,
                [divisor, _] => !divisor.is_zero() && has_multiple(divisor),
            },
            Target::Passing(test) => sets::meets(*test, low, high),
            Target::NotZero => !(low.is_zero() && high.is_zero()),
            Target::Zero | Target::NotNegative => unreachable!("these are checked in line"),
        }
    }
}
