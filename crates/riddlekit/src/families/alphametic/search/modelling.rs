//! Making a [`Model`] from clauses.

use dashu_base::BitTest;
use dashu_int::IBig;
use indexmap::IndexSet;

use super::clause::{Clause, Target, Written};
use super::int::Int;
use super::model::{Form, HIGH, LOW, Member, Model, Product, Rule, Span, Use};
use super::polynomial::{Polynomial, Term};
use crate::alphametic::condition::Test;
use crate::alphametic::equation::{Cell, Word};
use crate::alphametic::puzzle::Problem;

/// `None` if some unknown has no digit. `T` must hold what each clause needs.
pub fn model<'a, T: Int>(problem: &'a Problem, clauses: Vec<Clause<'a>>) -> Option<Model<'a, T>> {
    let mut maker = Maker::<T> {
        model: Model {
            problem,
            words: IndexSet::default(),
            slots: Vec::with_capacity(3 * clauses.len()),
            uses: Vec::with_capacity(problem.cells.len()),
            spans: spans(problem)?,
            rules: Vec::with_capacity(clauses.len()),
            members: Vec::with_capacity(problem.cells.len()),
            objective: None,
            has_doubts: false,
            roots: roots(problem.rules.base as usize),
        },
        rules: clauses.len(),
        latest: vec![usize::MAX; problem.unknowns.len()],
    };
    maker.model.slots.resize(clauses.len(), Default::default());
    clauses.into_iter().for_each(|clause| maker.add(clause));
    let mut model = maker.model;
    model.uses.sort_by_key(|used| used.unknown);
    for (index, used) in model.uses.iter_mut().enumerate() {
        let span = &mut model.spans[used.unknown];
        span.uses = if span.uses.is_empty() { index } else { span.uses.start }..index + 1;
        used.ends = [span.least, span.most].map(|digit| used.weight.clone() * T::of(digit));
        if used.weight.is_negative() {
            used.ends.reverse();
        }
        for end in [LOW, HIGH] {
            model.slots[used.slot][end] += used.ends[end].clone();
        }
    }
    Some(model)
}

/// A letter with only one digit keeps it from the others.
fn spans(problem: &Problem) -> Option<Vec<Span>> {
    let unknowns = || problem.unknowns.iter().map(|unknown| unknown.allowed).enumerate();
    let is_fixed = |allowed: u64| allowed.is_power_of_two();
    let fixed =
        unknowns().filter(|&(index, allowed)| is_fixed(allowed) && problem.is_exclusive(index));
    let taken = fixed.fold(0, |taken, (_, allowed)| taken | allowed);
    let mut spans = Vec::with_capacity(problem.unknowns.len());
    for (index, allowed) in unknowns() {
        let distinct = if problem.is_exclusive(index) { u64::MAX } else { 0 };
        let allowed = if is_fixed(allowed) { allowed } else { allowed & !(taken & distinct) };
        let (least, most) = (allowed.trailing_zeros() as u8, allowed.checked_ilog2()? as u8);
        spans.push(Span { allowed, least, most, distinct, uses: 0..0 });
    }
    Some(spans)
}

struct Maker<'a, T> {
    model: Model<'a, T>,
    rules: usize,
    /// For each unknown, its last member so far.
    latest: Vec<usize>,
}

fn fit<T: Int>(number: IBig) -> T {
    T::try_from(number).ok().expect("the type was chosen to fit")
}

/// Each unknown of a word with its place, from the units.
fn places(cells: &[Cell]) -> impl Iterator<Item = (u32, usize)> {
    (0..).zip(cells.iter().rev()).filter_map(|(place, cell)| Some((place, cell.unknown()?)))
}

impl<'a, T: Int> Maker<'a, T> {
    fn add(&mut self, clause: Clause<'a>) {
        let first = self.model.members.len();
        let mut rule = match clause {
            Clause::Polynomial(polynomial, target) => self.polynomial(polynomial, target),
            Clause::Opaque(written) => {
                self.model.has_doubts = true;
                self.written(written, Form::Opaque(written), 1.0)
            }
            Clause::Confirmation(written) => {
                self.written(written, Form::Confirmation(written), 0.0)
            }
        };
        rule.members = first..self.model.members.len();
        self.model.members[first..]
            .iter()
            .for_each(|member| self.latest[member.unknown] = usize::MAX);
        self.model.rules.push(rule);
    }

    /// The unknown's member of the rule in hand.
    #[inline]
    fn member(&mut self, unknown: usize, slot: usize) -> &mut Member<T> {
        if self.latest[unknown] == usize::MAX {
            self.latest[unknown] = self.model.members.len();
            self.model.members.push(Member {
                unknown,
                rule: self.model.rules.len(),
                weight: T::default(),
                column: u32::MAX,
                reach: 0,
                rises: true,
                in_product: false,
                is_squared: false,
                home: Some(slot),
            });
        }
        let member = &mut self.model.members[self.latest[unknown]];
        member.home = member.home.filter(|&home| home == slot);
        member
    }

    /// Bounds gain most from high places, and a long word may follow from the short ones.
    fn written(&mut self, written: Written<'a>, form: Form<'a, T>, gain: f32) -> Rule<'a, T> {
        let mut words = written.words();
        words.sort_by_key(|word| word.len());
        for word in words {
            for unknown in self.model.problem.cells(word).iter().filter_map(|cell| cell.unknown()) {
                self.member(unknown, 0).column = 0;
            }
        }
        Rule { form, products: Vec::new(), members: 0..0, word: None, table: None, gain }
    }

    fn polynomial(&mut self, polynomial: Polynomial, target: Target<IBig, Word>) -> Rule<'a, T> {
        let (problem, first) = (self.model.problem, self.model.members.len());
        let word = match &polynomial.0[..] {
            [Term { coefficient, factors }] if coefficient.is_one() && factors.len() == 1 => {
                Some(problem.cells(factors[0]))
            }
            _ => None,
        };
        let mut products = Vec::new();
        for term in polynomial.0.into_iter().filter(|term| !term.coefficient.is_zero()) {
            products.extend(self.term(term));
        }
        let target = match target {
            Target::Zero => Target::Zero,
            Target::NotZero => Target::NotZero,
            Target::NotNegative => Target::NotNegative,
            Target::Multiple(modulus) => Target::Multiple(fit(modulus)),
            Target::MultipleOfWord(divisor) => {
                let slot = self.slot(problem.cells(divisor));
                for (_, unknown) in places(problem.cells(divisor)) {
                    // Nothing can be told until the divisor is known.
                    let member = self.member(unknown, slot);
                    member.in_product = true;
                    member.reach = u32::MAX;
                }
                Target::MultipleOfWord(slot)
            }
            Target::Passing(test) => {
                self.model.has_doubts |= test == Test::Prime && size_of::<T>() > size_of::<i64>();
                Target::Passing(test)
            }
        };
        self.settle_members(first, &target);
        let gain = self.gain(first, &target);
        Rule { form: Form::Polynomial(target), products, members: 0..0, word, table: None, gain }
    }

    fn term(&mut self, term: Term) -> Option<Product<T>> {
        let (problem, rule, base) = (self.model.problem, self.model.rules.len(), self.model.base());
        let size =
            (term.coefficient.bit_len().saturating_sub(1) as u32) / (base * base).ilog2() * 2;
        let coefficient: T = fit(term.coefficient);
        let (shift, rises) = (coefficient.zeros(base), !coefficient.is_negative());
        let touch = |member: &mut Member<T>, place: u32, others: u32| {
            member.column = member.column.min(shift + place);
            if size + place + others >= member.reach {
                member.reach = size + place + others;
                member.rises = rises;
            }
        };
        if term.factors.len() <= 1 {
            let cells =
                term.factors.first().map_or(&[Cell::Digit(1)][..], |&word| problem.cells(word));
            let mut weight = coefficient;
            for (place, cell) in (0..).zip(cells.iter().rev()) {
                match *cell {
                    Cell::Digit(digit) => self.add_constant(rule, weight.clone() * T::of(digit)),
                    Cell::Unknown(unknown) => {
                        let member = self.member(unknown as usize, rule);
                        member.weight += weight.clone();
                        touch(member, place, 0);
                    }
                }
                weight = weight * T::of(base);
            }
            return None;
        }
        let length: usize = term.factors.iter().map(|word| word.len()).sum();
        let mut product =
            Product { coefficient, pair: [0; 2], more: vec![0; term.factors.len() - 2].into() };
        for (index, &word) in term.factors.iter().enumerate() {
            let (cells, slot) = (problem.cells(word), self.slot(problem.cells(word)));
            *if index < 2 { &mut product.pair[index] } else { &mut product.more[index - 2] } = slot;
            let is_repeat = term.factors[..index]
                .iter()
                .any(|&other| problem.cells(other).last() == cells.last());
            for (place, unknown) in places(cells) {
                let member = self.member(unknown, slot);
                member.in_product = true;
                member.is_squared |= place == 0 && is_repeat;
                touch(member, place, (length - word.len()) as u32);
            }
        }
        Some(product)
    }

    fn add_constant(&mut self, slot: usize, value: T) {
        self.model.slots[slot].iter_mut().for_each(|end| *end += value.clone());
    }

    fn slot(&mut self, cells: &'a [Cell]) -> usize {
        let (index, is_new) = self.model.words.insert_full(cells);
        let slot = self.rules + index;
        if is_new {
            self.model.slots.push(Default::default());
            let (first, mut weight) = (self.model.uses.len(), T::of(1));
            for cell in cells.iter().rev() {
                match *cell {
                    Cell::Digit(digit) => self.add_constant(slot, weight.clone() * T::of(digit)),
                    Cell::Unknown(unknown) => {
                        let (unknown, uses) = (unknown as usize, &mut self.model.uses);
                        match uses[first..].iter_mut().find(|used| used.unknown == unknown) {
                            Some(used) => used.weight += weight.clone(),
                            None => uses.push(Use {
                                unknown,
                                slot,
                                weight: weight.clone(),
                                ends: Default::default(),
                            }),
                        }
                    }
                }
                weight = weight * T::of(self.model.base());
            }
        }
        slot
    }

    /// Drops the members that change nothing, and sorts the rest.
    fn settle_members(&mut self, first: usize, target: &Target<T, usize>) {
        let (base, model) = (self.model.base(), &mut self.model);
        let mut kept = first;
        for index in first..model.members.len() {
            let member = &mut model.members[index];
            if matches!(target, Target::Multiple(modulus) if (member.weight.clone() % modulus.clone()).is_zero())
            {
                member.weight = T::default();
            }
            if !member.weight.is_zero() {
                let (unknown, slot, weight) = (member.unknown, member.rule, member.weight.clone());
                // A letter may cancel in its lowest columns.
                if !member.in_product && model.problem.is_letter(unknown) {
                    member.column = weight.zeros(base);
                }
                model.uses.push(Use { unknown, slot, weight, ends: Default::default() });
            } else if !member.in_product {
                self.latest[member.unknown] = usize::MAX;
                continue;
            }
            model.members.swap(kept, index);
            kept += 1;
        }
        model.members.truncate(kept);
        model.members[first..].sort_by_key(|member| member.column);
    }

    /// A guess, for the order of the search. Logarithms are by bits, to be the same everywhere.
    fn gain(&self, first: usize, target: &Target<T, usize>) -> f32 {
        let in_places = |bits: usize| 4.0 * bits as f32 / self.model.base().pow(4).ilog2() as f32;
        let reaches = self.model.members[first..].iter().map(|member| member.reach);
        let places = || 1.0 + reaches.max().unwrap_or(0) as f32;
        match target {
            Target::Zero => 1.0,
            Target::NotZero => 0.05,
            Target::NotNegative => in_places(1),
            Target::Multiple(modulus) => in_places(modulus.clone().into().bit_len() - 1),
            Target::MultipleOfWord(slot) => self.model.words[slot - self.rules].len() as f32 - 0.4,
            Target::Passing(Test::Prime) => in_places(3),
            Target::Passing(Test::Cube) => places() * 2.0 / 3.0 + 0.2,
            Target::Passing(Test::Square) => places() / 2.0 + 0.1,
            Target::Passing(_) => places() / 2.0,
        }
    }
}

fn roots(base: usize) -> Vec<u64> {
    let mut roots = vec![0; base * base];
    for (slope, row) in roots.chunks_exact_mut(base).enumerate() {
        let mut offset = 0;
        for t in 0..base {
            row[offset] |= 1 << t;
            offset = if offset >= slope { offset - slope } else { offset + base - slope };
        }
    }
    roots
}
