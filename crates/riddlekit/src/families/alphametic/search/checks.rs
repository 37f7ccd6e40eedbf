//! The checks of the general search: what bounds and remainders say about a [`State`].

use smallvec::SmallVec;

use super::clause::{Target, Written};
use super::int::Int;
use super::model::{Ends, Form, HIGH, LOW};
use super::plan::{Check, Screen};
use super::sets;
use super::state::State;
use crate::alphametic::value::{Truth, enclosure};
use crate::base::bits::ones;

impl<T: Int> State<'_, T> {
    /// The digits with which the rule's target has a value between its bounds.
    #[inline(always)]
    pub fn screen(&self, screen: &Screen<T>, digits: u64) -> u64 {
        let [low, high] = self.bounds(screen.rule, |slot, end| self.slots[slot][end].clone());
        let at_zero = [low - screen.ends[LOW].clone(), high - screen.ends[HIGH].clone()];
        let weight = &screen.weight;
        match self.model.rules[screen.rule].target() {
            Some(Target::Zero) => keep(digits, at_zero, weight, has_zero),
            Some(Target::NotNegative) => {
                keep(digits, at_zero, weight, |_, high| !high.is_negative())
            }
            Some(target) => self.screen_slowly(target, digits, at_zero, weight),
            None => digits,
        }
    }

    #[inline(never)]
    fn screen_slowly(
        &self,
        target: &Target<T, usize>,
        digits: u64,
        at_zero: Ends<T>,
        weight: &T,
    ) -> u64 {
        match (self.divisor(target), target) {
            (Some(divisor), _) => {
                keep(digits, at_zero, weight, |low, high| has_multiple(divisor, low, high))
            }
            (_, Target::Passing(test)) => {
                keep(digits, at_zero, weight, |low, high| sets::meets(*test, low, high))
            }
            _ => keep(digits, at_zero, weight, |low, high| self.meets(target, low, high)),
        }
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

    /// The polynomial's bounds, given each end of each slot.
    #[inline(always)]
    fn bounds(&self, rule: usize, ends: impl Fn(usize, usize) -> T) -> Ends<T> {
        let (mut low, mut high) = (ends(rule, LOW), ends(rule, HIGH));
        for product in &self.model.rules[rule].products {
            // No word is negative, so each product is monotonic in every one.
            let least = usize::from(product.coefficient.is_negative());
            low += product.value(|slot| ends(slot, least));
            high += product.value(|slot| ends(slot, 1 - least));
        }
        [low, high]
    }

    /// Whether the rule's target has a value between the polynomial's bounds.
    #[inline(always)]
    fn within(&self, rule: usize, ends: impl Fn(usize, usize) -> T) -> bool {
        let [low, high] = self.bounds(rule, ends);
        match self.model.rules[rule].target() {
            Some(Target::Zero) => has_zero(low, high),
            target => target.is_none_or(|target| self.meets(target, low, high)),
        }
    }

    /// What the target's values are multiples of, if that is known and is not 0.
    #[inline(always)]
    fn divisor<'b>(&'b self, target: &'b Target<T, usize>) -> Option<&'b T> {
        match target {
            Target::Multiple(modulus) => Some(modulus),
            Target::MultipleOfWord(slot) => {
                let [least, most] = &self.slots[*slot];
                (least == most && !least.is_zero()).then_some(least)
            }
            _ => None,
        }
    }

    fn meets(&self, target: &Target<T, usize>, low: T, high: T) -> bool {
        match target {
            Target::Zero => has_zero(low, high),
            Target::NotZero => !(low.is_zero() && high.is_zero()),
            Target::NotNegative => !high.is_negative(),
            Target::Passing(test) => sets::meets(*test, low, high),
            _ => self.divisor(target).is_none_or(|divisor| has_multiple(divisor, low, high)),
        }
    }
}

/// The digits that pass a test of bounds, which each one more moves by a weight.
#[inline(always)]
fn keep<T: Int>(digits: u64, [low, high]: Ends<T>, weight: &T, test: impl Fn(T, T) -> bool) -> u64 {
    let mut kept = 0;
    for digit in ones(digits) {
        let shift = weight.clone() * T::of(digit as i64);
        kept |= u64::from(test(low.clone() + shift.clone(), high.clone() + shift)) << digit;
    }
    kept
}

#[inline(always)]
fn has_zero<T: Int>(low: T, high: T) -> bool {
    (low <= T::default()) & !high.is_negative()
}

#[inline(always)]
fn has_multiple<T: Int>(divisor: &T, low: T, high: T) -> bool {
    let rest = high.clone() % divisor.clone();
    (if rest.is_negative() { rest + divisor.clone() } else { rest }) <= high - low
}
