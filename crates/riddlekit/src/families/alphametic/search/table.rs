//! Dealing a word from the numbers that pass its test.
//!
//! A [`Table`] lists those that fit the word's pattern. A plan sorts them into a trie by its own
//! order of the unknowns, so each node tells which digits the next one may take.

use smallvec::SmallVec;

use super::clause::Target;
use super::driver::{Halt, Pace};
use super::int::Int;
use super::model::Model;
use super::sets;
use crate::alphametic::condition::Test;
use crate::alphametic::equation::Cell;

/// A word with more rows is left to bounds and residues.
const MOST_ROWS: usize = 1 << 17;

/// A tight budget of memory lowers that limit, but not below this.
const LEAST_ROWS: usize = 1 << 12;

/// What a row takes at most, with its nodes in two plans.
const ROW_BYTES: usize = 512;

/// Places are looked up in groups that have no more values than this.
const MOST_IN_A_GROUP: u32 = 1296;

/// No digit has this bit.
const MISFIT: u64 = 1 << 63;

/// Each row packs a digit for each of the rule's members, the first in the lowest bits.
pub struct Table {
    pub rows: Vec<u64>,
}

fn bits_a_digit(base: u32) -> usize {
    (base - 1).ilog2() as usize + 1
}

/// Lists the rows of each test of a word that has at most `most` numbers to look through.
pub fn tabulate<T: Int>(model: &mut Model<T>, most: u64, pace: &mut Pace) -> Result<(), Halt> {
    for rule in 0..model.rules.len() {
        if model.rules[rule].table.is_none()
            && let Some(&Target::Passing(test)) = model.rules[rule].target()
            && let Some(cells) = model.rules[rule].word
        {
            let most_rows = (pace.room(MOST_ROWS * ROW_BYTES) / ROW_BYTES).max(LEAST_ROWS);
            model.rules[rule].table =
                Lister::new(model, rule, cells, most_rows).list(test, most, pace)?;
        }
    }
    Ok(())
}

/// What one place of a word must be.
struct Place {
    allowed: u64,
    distinct: u64,
    /// Where its digit is in a row, or `None` for a given digit.
    shift: Option<usize>,
    /// Whether a lower place has the same unknown.
    is_repeat: bool,
}

struct Lister {
    base: u32,
    /// From the units up.
    places: SmallVec<[Place; 12]>,
    /// `None` if the word is too long for a table.
    range: Option<(u64, u64)>,
    assignments: u64,
    most_rows: usize,
}

impl Lister {
    fn new<T: Int>(model: &Model<T>, rule: usize, cells: &[Cell], most_rows: usize) -> Self {
        let (members, bits) = (model.members(rule), bits_a_digit(model.base()));
        let [low, high] =
            model.slots[rule].clone().map(|end| end.try_into().ok().map(|end: i64| end as u64));
        let range = low.zip(high).filter(|&(_, high)| {
            high < sets::SMALL && cells.len() <= 64 && (1..=64).contains(&(members.len() * bits))
        });
        let place = |(index, cell): (usize, &Cell)| match *cell {
            Cell::Digit(digit) => {
                Place { allowed: 1 << digit, distinct: 0, shift: None, is_repeat: false }
            }
            Cell::Unknown(unknown) => {
                let span = &model.spans[unknown as usize];
                let member = members.iter().position(|member| member.unknown == unknown as usize);
                Place {
                    allowed: span.allowed,
                    distinct: span.distinct,
                    shift: member.map(|member| member * bits),
                    is_repeat: cells[index + 1..].contains(cell),
                }
            }
        };
        let choices = members.iter().map(|member| model.spans[member.unknown].allowed.count_ones());
        Self {
            base: model.base(),
            places: range.iter().flat_map(|_| cells.iter().enumerate().rev().map(place)).collect(),
            range,
            most_rows,
            assignments: choices.fold(1, |product, choices| product.saturating_mul(choices.into())),
        }
    }

    fn list(&self, test: Test, most: u64, pace: &mut Pace) -> Result<Option<Table>, Halt> {
        let Some((low, high)) = self.range else { return Ok(None) };
        // A word with few letters is quicker to try in every way.
        let most = most.min(self.assignments);
        match test {
            // About one number in eight is prime, at these sizes.
            Test::Prime if high >= sets::SIEVED || (high - low) / 8 > most => Ok(None),
            Test::Prime => self.rows(sets::primes(low, high), pace),
            _ => {
                let first = low.checked_sub(1).map_or(0, |below| sets::rank(test, below) + 1);
                let sides = first..sets::rank(test, high) + 1;
                if sides.end - sides.start > most {
                    return Ok(None);
                }
                self.rows(sides.map(|side| sets::nth(test, side)), pace)
            }
        }
    }

    fn rows(
        &self,
        numbers: impl Iterator<Item = u64>,
        pace: &mut Pace,
    ) -> Result<Option<Table>, Halt> {
        // Division by a constant is several times faster.
        match self.base {
            10 => self.rows_in(10, 1000, numbers, pace),
            16 => self.rows_in(16, 256, numbers, pace),
            base => {
                self.rows_in(base, base.pow(MOST_IN_A_GROUP.ilog(base)) as usize, numbers, pace)
            }
        }
    }

    #[inline(always)]
    fn rows_in(
        &self,
        base: u32,
        group: usize,
        numbers: impl Iterator<Item = u64>,
        pace: &mut Pace,
    ) -> Result<Option<Table>, Halt> {
        let is_long = numbers.size_hint().0 > 8 * group;
        let sieve = if is_long { self.sieve(group) } else { Vec::new() };
        let mut rows = Vec::with_capacity(64);
        for (index, number) in numbers.enumerate() {
            if index % 16 == 0 {
                pace.spend(8)?;
            }
            let (mut rest, mut taken, mut faults) = (number, MISFIT, 0);
            for digits in sieve.chunks_exact(group) {
                let digits = digits[(rest % group as u64) as usize];
                rest /= group as u64;
                faults |= taken & digits;
                taken |= digits;
            }
            if faults == 0
                && let Some(row) = self.row(number, base)
            {
                rows.push(row);
                if rows.len() > self.most_rows {
                    return Ok(None);
                }
            }
        }
        Ok(Some(Table { rows }))
    }

    /// For each group of places and each value of it, the digits that its letters take, or
    /// [`MISFIT`]. A few look-ups then rule out most numbers.
    fn sieve(&self, group: usize) -> Vec<u64> {
        let mut sieve = Vec::new();
        for places in self.places.chunks(group.ilog(self.base as usize) as usize) {
            let first = sieve.len();
            sieve.resize(first + group, MISFIT);
            let (sieve, mut size) = (&mut sieve[first..], 1);
            sieve[0] = 0;
            for place in places {
                for digit in (0..self.base as usize).rev() {
                    let own = if place.is_repeat { 0 } else { 1 << digit & place.distinct };
                    for lower in 0..size {
                        let fits = place.allowed >> digit & 1 == 1 && sieve[lower] & own == 0;
                        sieve[digit * size + lower] =
                            if fits { sieve[lower] | own } else { MISFIT };
                    }
                }
                size *= self.base as usize;
            }
        }
        sieve
    }

    /// The number is within the word's range, so it has no digit beyond the word's places.
    #[inline(always)]
    fn row(&self, mut number: u64, base: u32) -> Option<u64> {
        let (mut row, mut taken, mut faults) = (0, 0, 0);
        for place in &self.places {
            let digit = number % u64::from(base);
            number /= u64::from(base);
            match place.shift {
                Some(shift) if place.is_repeat => {
                    faults |= (row >> shift ^ digit) & ((1 << bits_a_digit(base)) - 1);
                }
                shift => {
                    faults |= 1 << digit & (!place.allowed | taken & place.distinct);
                    taken |= 1 << digit & place.distinct;
                    row |= shift.map_or(0, |shift| digit << shift);
                }
            }
        }
        (faults == 0).then_some(row)
    }
}

/// A node of a trie. Its children follow each other, in the order of their digits.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub digits: u64,
    children: usize,
}

impl Node {
    #[inline(always)]
    pub fn child(self, digit: u8) -> usize {
        self.children + (self.digits & ((1 << digit) - 1)).count_ones() as usize
    }
}

impl Table {
    /// Adds the trie that takes the members in this order, with its root first.
    pub fn grow(&self, order: &[usize], base: u32, nodes: &mut Vec<Node>) {
        let bits = bits_a_digit(base);
        let digit = |packed: u64, index: usize| packed >> (index * bits) & ((1 << bits) - 1);
        let key =
            |&row: &u64| order.iter().fold(0, |key, &member| key << bits | digit(row, member));
        let mut keys: Vec<u64> = self.rows.iter().map(key).collect();
        keys.sort_unstable();
        let mut parents = nodes.len();
        nodes.push(Node::default());
        for index in (0..order.len()).rev() {
            // `index` digits of a key come after this one.
            let first_child = nodes.len();
            let (mut parent, mut children) = (parents, 0);
            nodes[parent].children = first_child;
            let mut last = keys.first().map_or(0, |key| key >> (index * bits));
            for key in &keys {
                let start = key >> (index * bits);
                if start >> bits != last >> bits {
                    children += nodes[parent].digits.count_ones() as usize;
                    parent += 1;
                    nodes[parent].children = first_child + children;
                }
                nodes[parent].digits |= 1 << digit(start, 0);
                last = start;
            }
            children += nodes[parent].digits.count_ones() as usize;
            if index == 0 || children == 0 {
                return;
            }
            nodes.resize(first_child + children, Node::default());
            parents = first_child;
        }
    }
}
