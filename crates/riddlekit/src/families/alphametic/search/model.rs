//! A puzzle as the general search sees it: a rule for each clause, over numbered slots.
//!
//! A slot is a weighted sum of unknowns. Each rule has one, under its own number, for the terms
//! that are no products, so a letter that comes in several words has one weight there. The words
//! of products and the divisors have the slots after those.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::clause::{Target, Written};
use super::int::Int;
use super::table::Table;
use crate::alphametic::equation::Cell;
use crate::alphametic::puzzle::Problem;

/// The least and the greatest value of a slot, at [`LOW`] and [`HIGH`].
pub type Ends<T> = [T; 2];
pub const LOW: usize = 0;
pub const HIGH: usize = 1;

pub struct Product<T> {
    pub coefficient: T,
    pub pair: [usize; 2],
    pub more: Box<[usize]>,
}

impl<T: Int> Product<T> {
    pub fn factors(&self) -> impl Iterator<Item = usize> {
        self.pair.iter().chain(&self.more).copied()
    }

    #[inline(always)]
    pub fn value(&self, word: impl Fn(usize) -> T) -> T {
        let mut value = self.coefficient.clone() * word(self.pair[0]) * word(self.pair[1]);
        for &factor in &self.more {
            value = value * word(factor);
        }
        value
    }
}

pub enum Form<'a, T> {
    Polynomial(Target<T, usize>),
    Opaque(Written<'a>),
    Confirmation(Written<'a>),
}

pub struct Rule<'a, T> {
    pub form: Form<'a, T>,
    pub products: Vec<Product<T>>,
    /// Where its unknowns are among the model's members, in the order of their columns.
    pub members: Range<usize>,
    /// The word that a test is of, if it is of just that.
    pub word: Option<&'a [Cell]>,
    /// The digits with which that word passes, if they have been listed.
    pub table: Option<Table>,
    /// About how many places' worth of assignments it rules out.
    pub gain: f32,
}

impl<T: Int> Rule<'_, T> {
    pub fn target(&self) -> Option<&Target<T, usize>> {
        if let Form::Polynomial(target) = &self.form { Some(target) } else { None }
    }

    pub fn is_equation(&self) -> bool {
        matches!(self.form, Form::Polynomial(Target::Zero))
    }
}

/// An unknown's part in a rule.
#[derive(Clone)]
pub struct Member<T> {
    pub unknown: usize,
    pub rule: usize,
    /// Its weight in the rule's own slot.
    pub weight: T,
    /// It changes the polynomial only by multiples of the base to this power.
    pub column: u32,
    /// About the highest column that it changes.
    pub reach: u32,
    /// Whether the polynomial tends to rise with it.
    pub rises: bool,
    pub in_product: bool,
    /// Whether it is the units of two factors of a product, and so not linear in its column.
    pub is_squared: bool,
    /// The one slot that has it, if there is just one.
    pub home: Option<usize>,
}

/// An unknown's part in a slot.
pub struct Use<T> {
    pub unknown: usize,
    pub slot: usize,
    pub weight: T,
    /// The least and the most that it can add.
    pub ends: Ends<T>,
}

/// An unknown's digits.
pub struct Span {
    pub allowed: u64,
    pub least: u8,
    pub most: u8,
    /// All bits if no other such unknown may have its digit, or else none.
    pub distinct: u64,
    /// Where its uses are among the model's.
    pub uses: Range<usize>,
}

/// The rule about the value that is to be made as large as possible.
pub struct Ranking<T> {
    pub rule: usize,
    /// For each of the rule's slots, its unknowns and their weights from the heaviest down.
    pub ranked: Vec<(usize, Vec<(usize, T)>)>,
}

pub struct Model<'a, T> {
    pub problem: &'a Problem,
    /// The words that have slots. Words that read alike are one.
    pub words: IndexSet<&'a [Cell], FxBuildHasher>,
    /// Each slot's ends before any digit is chosen.
    pub slots: Vec<Ends<T>>,
    pub uses: Vec<Use<T>>,
    pub spans: Vec<Span>,
    pub rules: Vec<Rule<'a, T>>,
    pub members: Vec<Member<T>>,
    pub objective: Option<Ranking<T>>,
    /// Whether a check may let through an assignment that is too large to decide.
    pub has_doubts: bool,
    /// At `slope * base + offset`, each `t` with `offset + slope * t` a multiple of the base.
    pub roots: Vec<u64>,
}

impl<'a, T: Int> Model<'a, T> {
    pub fn base(&self) -> u32 {
        self.problem.rules.base
    }

    pub fn members(&self, rule: usize) -> &[Member<T>] {
        &self.members[self.rules[rule].members.clone()]
    }

    #[inline(always)]
    pub fn uses(&self, unknown: usize) -> &[Use<T>] {
        &self.uses[self.spans[unknown].uses.clone()]
    }

    pub fn word(&self, slot: usize) -> &'a [Cell] {
        self.words[slot - self.rules.len()]
    }

    /// Every slot that a rule reads.
    pub fn slots_of(&self, rule: usize) -> Vec<usize> {
        let mut slots = vec![rule];
        slots.extend(self.rules[rule].products.iter().flat_map(Product::factors));
        if let Some(Target::MultipleOfWord(divisor)) = self.rules[rule].target() {
            slots.push(*divisor);
        }
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    /// Makes the last rule the objective.
    pub fn optimise(&mut self) {
        let rule = self.rules.len() - 1;
        let rank = |slot: usize| {
            let uses = self.uses.iter().filter(|used| used.slot == slot);
            let mut weights: Vec<_> =
                uses.map(|used| (used.unknown, used.weight.clone())).collect();
            weights.sort_by_key(|(_, weight)| -weight.clone().max(-weight.clone()));
            (slot, weights)
        };
        let ranked = self.slots_of(rule).into_iter().map(rank).collect();
        self.objective = Some(Ranking { rule, ranked });
    }
}
