//! The numbers of a digit puzzle: their parts, the numerals that a part spells, and how high its
//! values can be.

use std::sync::Arc;

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use smallvec::SmallVec;

use crate::base::number::MOST_DIGITS;
use crate::numbers::expression::{Node, Tree};
use crate::numbers::operation::{Binding, numeral};
use crate::numbers::puzzle::Held;
use crate::numbers::{Extra, Puzzle, Rules, Usage};
use crate::{Limit, Number};

/// No larger hand is searched.
pub const MOST_NUMBERS: usize = 30;

/// Some of the numbers, as indices into [`Hand::numbers`]: in the order of the deal if the rules
/// keep that, and else rising. Parts with equal numbers are equal, and so share their work.
pub type Part = SmallVec<[u8; 16]>;

/// It is shown each numeral with its value, and says whether it has seen enough.
pub type Visit<'a> = &'a mut dyn FnMut(Tree, Number) -> Result<bool, Limit>;

pub struct Hand {
    /// The different numbers.
    pub numbers: Arc<[Number]>,
    pub bindings: Vec<Binding>,
    /// The digits of each number that may be joined or take a point.
    digits: Vec<Option<String>>,
    pub whole: Part,
    pub rules: Rules,
}

impl Hand {
    pub fn new(puzzle: &Puzzle) -> Result<Self, Limit> {
        if puzzle.numbers().len() > MOST_NUMBERS {
            return Err(Limit::Size);
        }
        let rules = puzzle.rules();
        let mut different: Vec<Held> = puzzle.held().collect();
        different.sort();
        different.dedup();
        let index = |held: Held| different.partition_point(|other| *other < held) as u8;
        let mut whole: Part = puzzle.held().map(index).collect();
        if !rules.in_order {
            whole.sort_unstable();
        }
        let has_numerals = rules.allow.has(Extra::Join) || rules.allow.has(Extra::Point);
        let digits = |held: &Held| {
            let is_fit = has_numerals && held.binding == Binding::Dealt && held.value.is_whole();
            is_fit.then(|| held.value.to_string())
        };
        Ok(Self {
            numbers: different.iter().map(|held| held.value.clone()).collect(),
            bindings: different.iter().map(|held| held.binding).collect(),
            digits: different.iter().map(digits).collect(),
            whole,
            rules,
        })
    }

    /// Each way to split a part into a left and a right operand, with the longest left ones first.
    pub fn splits(&self, part: &[u8]) -> Vec<(Part, Part)> {
        if self.rules.in_order {
            let cut = |at: usize| (part[..at].into(), part[at..].into());
            return (1..part.len()).rev().map(cut).collect();
        }
        let mut splits = vec![(Part::new(), Part::new())];
        for run in part.chunk_by(|a, b| a == b) {
            let shared_out = |(left, right): &(Part, Part), taken: usize| {
                let extended =
                    |side: &Part, more: &[u8]| side.iter().chain(more).copied().collect();
                (extended(left, &run[..taken]), extended(right, &run[taken..]))
            };
            let each_share = (0..=run.len())
                .flat_map(|taken| splits.iter().map(move |split| shared_out(split, taken)));
            splits = each_share.collect();
        }
        splits.retain(|(left, right)| !left.is_empty() && !right.is_empty());
        splits.sort_by_key(|(_, right)| right.len());
        splits
    }

    /// About how many splits all the parts of the hand have together.
    pub fn split_count(&self) -> f64 {
        let size = self.whole.len() as f64;
        let runs = self.whole.chunk_by(|a, b| a == b).map(|run| run.len() as f64);
        match self.rules.in_order {
            true if self.rules.usage == Usage::All => size.powi(3) / 6.0,
            true => size / 2.0 * runs.map(|copies| copies + 1.0).product::<f64>(),
            false => runs.map(|copies| (copies + 1.0) * (copies + 2.0) / 2.0).product(),
        }
    }

    /// Every different part, the smallest first.
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::new()];
        for &number in &self.whole {
            let longer: Vec<Part> =
                parts.iter().map(|part| part.iter().copied().chain([number]).collect()).collect();
            parts.extend(longer);
            parts.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            parts.dedup();
        }
        parts.split_off(1)
    }

    /// The greatest height of a step that a part can make.
    ///
    /// With no power or factorial, the sum of a result's numerator and denominator is at most the
    /// product of those sums for its operands, and a root only lowers it.
    pub fn step_ceiling(&self, part: &[u8]) -> UBig {
        let bound = self.rules.search_bound().map(|bound| UBig::from(bound.get()));
        let sum_of_parts = |&index: &u8| {
            let number = &self.numbers[usize::from(index)];
            match self.digit_count(&[index]) {
                Some(digits) => UBig::from(10u8).pow(digits) << usize::from(self.has_points()),
                None => number.parts().0.unsigned_abs() + number.parts().1,
            }
        };
        let natural = (!self.rules.is_endless()).then(|| part.iter().map(sum_of_parts).product());
        [bound, natural].into_iter().flatten().min().expect("endless rules have a bound")
    }

    /// The greatest height of any value of a part. The bound does not hold for a number or a numeral.
    pub fn value_ceiling(&self, part: &[u8]) -> UBig {
        let dealt = part.iter().map(|&index| self.numbers[usize::from(index)].height());
        let lengths = part.iter().filter_map(|&index| self.digit_count(&[index]));
        let longest = if self.rules.allow.has(Extra::Join) {
            lengths.sum()
        } else {
            lengths.max().unwrap_or(0)
        };
        dealt.chain([UBig::from(10u8).pow(longest)]).fold(self.step_ceiling(part), UBig::max)
    }

    fn has_points(&self) -> bool {
        self.rules.allow.has(Extra::Point)
    }

    /// How many digits the numerals of a part have, if it has any.
    fn digit_count(&self, part: &[u8]) -> Option<usize> {
        let digits =
            part.iter().map(|&index| self.digits[usize::from(index)].as_ref().map(String::len));
        let count = digits.sum::<Option<usize>>()?;
        let is_allowed = part.len() == 1 || self.rules.allow.has(Extra::Join);
        (is_allowed && count < MOST_DIGITS).then_some(count)
    }

    /// At most how many ways there are to write a part with no step.
    pub fn numeral_count(&self, part: &[u8]) -> f64 {
        if self.digit_count(part).is_none() {
            return f64::from(part.len() == 1);
        }
        let factorial = |count: usize| (1..=count).map(|factor| factor as f64).product::<f64>();
        let repeats: f64 = part.chunk_by(|a, b| a == b).map(|run| factorial(run.len())).product();
        let orders = if self.rules.in_order { 1.0 } else { factorial(part.len()) / repeats };
        orders * if self.has_points() { part.len() as f64 + 1.0 } else { 1.0 }
    }

    /// Shows each way to write a part with no step: as its one number, or as a numeral.
    pub fn each_numeral(&self, part: &[u8], visit: Visit) -> Result<bool, Limit> {
        match (self.digit_count(part), part) {
            (Some(_), _) => self.arrange(&mut Part::new(), part, None, visit),
            (None, &[index]) => visit(
                Tree::from_slice(&[Node::leaf(index.into())]),
                self.numbers[usize::from(index)].clone(),
            ),
            (None, _) => Ok(false),
        }
    }

    /// The same, for the numerals with one value. It tries only the orders that spell its digits.
    pub fn each_numeral_of(
        &self,
        part: &[u8],
        value: &Number,
        visit: &mut dyn FnMut(Tree) -> Result<bool, Limit>,
    ) -> Result<bool, Limit> {
        let mut if_equal = |tree, made: Number| Ok(made == *value && visit(tree)?);
        let Some(count) = self.digit_count(part) else {
            return self.each_numeral(part, &mut if_equal);
        };
        let mut shifted = value.clone();
        let mut tried = Vec::new();
        for _ in 0..=if self.has_points() { count } else { 0 } {
            if shifted.is_whole() {
                let digits = format!("{:0>count$}", shifted.to_string());
                if digits.len() > count {
                    break;
                }
                if !tried.contains(&digits)
                    && self.arrange(&mut Part::new(), part, Some(&digits), &mut if_equal)?
                {
                    return Ok(true);
                }
                tried.push(digits);
            }
            shifted = shifted.times(&10.into());
        }
        Ok(false)
    }

    /// Puts the `rest` after the `placed` numbers in each order, or in those that spell `wanted`.
    fn arrange(
        &self,
        placed: &mut Part,
        rest: &[u8],
        wanted: Option<&str>,
        visit: Visit,
    ) -> Result<bool, Limit> {
        if rest.is_empty() {
            return self.with_each_point(placed, visit);
        }
        let choices = if self.rules.in_order { 1 } else { rest.len() };
        for place in (0..choices).filter(|&place| place == 0 || rest[place] != rest[place - 1]) {
            let still_wanted =
                wanted.map(|wanted| wanted.strip_prefix(self.digits_of(rest[place])));
            if still_wanted == Some(None) {
                continue;
            }
            let mut others = Part::from_slice(rest);
            placed.push(others.remove(place));
            if self.arrange(placed, &others, still_wanted.flatten(), visit)? {
                return Ok(true);
            }
            placed.pop();
        }
        Ok(false)
    }

    fn with_each_point(&self, order: &[u8], visit: Visit) -> Result<bool, Limit> {
        let digits: SmallVec<[&str; 16]> =
            order.iter().map(|&index| self.digits_of(index)).collect();
        let points = (0..order.len()).rev().filter(|_| self.has_points()).map(Some);
        for point in [None].into_iter().chain(points) {
            let Some(value) = numeral(&digits, point) else { continue };
            let mut tree = Tree::new();
            for (place, &index) in order.iter().enumerate() {
                tree.push(Node::leaf(index.into()));
                tree.extend((point == Some(place)).then_some(Node::POINT));
                tree.extend((place > 0).then_some(Node::JOIN));
            }
            if visit(tree, value)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn digits_of(&self, index: u8) -> &str {
        self.digits[usize::from(index)].as_deref().expect("only such numbers are arranged")
    }
}
