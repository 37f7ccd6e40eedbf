//! Grouping formulas into ideas.
//!
//! A neutral step is ×1, ÷1, +0 or −0 in any tree of a formula; ×a÷a and +a−a are among these, as
//! they can be bracketed to make the 1 or the 0. In a [`Form`] that is some terms of a sum that
//! add up to 0, or some factors of a product that make 1. Taking them out leaves a shorter formula
//! with the same value. Two solutions are one idea when they can be shortened to the same formula,
//! or are linked by a chain of solutions that can.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::form::{Builder, Cell, Form, Kind, Term};
use super::value::{Halt, Overflow, Value};
use crate::Number;
use crate::base::budget::Meter;
use crate::numbers::rules::Op;

/// Formulas that are shortened before the results are linked.
const BATCH: usize = 1 << 15;

/// Marks the first formula of each idea. `is_short` tells those that leave a number out, as only
/// they can also be what another formula shortens to. `leaf` gives the value of each number.
pub fn first_of_each<V: Value, C: Cell>(
    solutions: &[&Form<C>],
    is_short: impl Fn(usize) -> bool,
    leaf: impl Fn(usize) -> Result<V, Overflow> + Sync,
    may_negate: bool,
    meter: &Meter,
) -> Result<Vec<bool>, Halt> {
    if solutions.len() < 2 {
        return Ok(vec![true; solutions.len()]);
    }
    let [zero, one, minus_one] = [0, 1, -1].map(|n| V::from_number(&Number::from(n)));
    let shortener =
        Shortener { leaf, may_negate, meter, zero: zero?, one: one?, minus_one: minus_one? };
    let mut groups = Groups::new(solutions.len());
    for (solution, &form) in solutions.iter().enumerate().filter(|&(index, _)| is_short(index)) {
        groups.link(solution, form.clone());
    }
    let known = groups.forms.len();
    for (batch, forms) in solutions.chunks(BATCH).enumerate() {
        groups.link_all(batch * BATCH, shortener.shorten_all(forms)?, meter)?;
    }
    let mut next = known;
    while next < groups.forms.len() {
        let forms: Vec<_> = groups.forms[next..].iter().take(BATCH).collect();
        let (shorter, count) = (shortener.shorten_all(&forms)?, forms.len());
        groups.link_all(solutions.len() + next, shorter, meter)?;
        next += count;
    }
    Ok((0..solutions.len()).map(|solution| groups.leader(solution) == solution).collect())
}

/// A union-find over the solutions and then `forms`, in which the lowest member leads each group.
struct Groups<C> {
    parents: Vec<u32>,
    forms: IndexSet<Form<C>, FxBuildHasher>,
}

impl<C: Cell> Groups<C> {
    fn new(solutions: usize) -> Self {
        Self { parents: (0..solutions as u32).collect(), forms: IndexSet::default() }
    }

    fn leader(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    fn link(&mut self, member: usize, form: Form<C>) {
        let solutions = self.parents.len() - self.forms.len();
        let (index, new) = self.forms.insert_full(form);
        if new {
            self.parents.push(member as u32);
        } else {
            let (a, b) = (self.leader(member), self.leader(solutions + index));
            self.parents[a.max(b)] = a.min(b) as u32;
        }
    }

    fn link_all(
        &mut self,
        first: usize,
        shorter: Vec<Forms<C>>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        let known = self.forms.len();
        for (offset, forms) in shorter.into_iter().enumerate() {
            forms.into_iter().for_each(|form| self.link(first + offset, form));
        }
        Ok(meter.claim((self.forms.len() - known) * (size_of::<Form<C>>() + 32))?)
    }
}

type Forms<C> = SmallVec<[Form<C>; 2]>;

struct Shortener<'a, V, Leaf> {
    leaf: Leaf,
    /// Whether a minus may stand before one value, so that every form can be written.
    may_negate: bool,
    meter: &'a Meter<'a>,
    zero: V,
    one: V,
    minus_one: V,
}

/// A sum or a product, with the value of each operand.
struct Operands<'a, V, C> {
    kind: Kind,
    terms: SmallVec<[Term<'a, C>; 8]>,
    values: SmallVec<[V; 8]>,
}

impl<V: Value, C: Cell> Operands<'_, V, C> {
    #[inline(always)]
    fn combine(&self, total: &V, index: usize) -> Result<V, Halt> {
        let op = match (self.kind, self.terms[index].is_flipped()) {
            (Kind::Sum, false) => Op::Add,
            (Kind::Sum, true) => Op::Sub,
            (_, false) => Op::Mul,
            (_, true) => Op::Div,
        };
        Ok(V::apply(op, total, &self.values[index])?)
    }

    /// The operands whose indices pass `keep`, ready to be made into a form.
    fn gather(&self, keep: impl Fn(usize) -> bool) -> Builder<'_, C> {
        let mut builder = Builder::new(self.kind);
        for (_, term) in self.terms.iter().enumerate().filter(|&(index, _)| keep(index)) {
            builder.push(term.unflipped(), term.is_flipped());
        }
        builder
    }
}

impl<V: Value, Leaf: Fn(usize) -> Result<V, Overflow> + Sync> Shortener<'_, V, Leaf> {
    /// For each formula, all that are left when one neutral step is taken out.
    fn shorten_all<C: Cell>(&self, forms: &[&Form<C>]) -> Result<Vec<Forms<C>>, Halt> {
        self.meter.map("grouping solutions", forms.len() > 500, forms, |form| {
            self.meter.check()?;
            let mut shorter = Forms::new();
            self.shorten(form.term(), &mut shorter)?;
            for short in &mut shorter {
                *short = std::mem::take(short).negated_if(form.term().is_flipped());
            }
            shorter.retain(|short| {
                self.may_negate || can_write(short.term(), short.term().is_flipped())
            });
            Ok(shorter)
        })
    }

    /// Adds the shortenings of a term to `shorter` and gives its value, both without its flip.
    fn shorten<C: Cell>(&self, term: Term<C>, shorter: &mut Forms<C>) -> Result<V, Halt> {
        let identity = match term.kind() {
            Kind::Leaf(index) => return Ok((self.leaf)(index)?),
            Kind::Sum => &self.zero,
            Kind::Product => &self.one,
        };
        let terms = term.operands().collect();
        let mut node = Operands { kind: term.kind(), terms, values: SmallVec::new() };
        let mut total = identity.clone();
        for index in 0..node.terms.len() {
            let (operand, known) = (node.terms[index], shorter.len());
            node.values.push(self.shorten(operand, shorter)?);
            total = node.combine(&total, index)?;
            for short in &mut shorter[known..] {
                let inner = std::mem::take(short);
                let mut builder = node.gather(|other| other != index);
                builder.push(inner.term(), operand.is_flipped());
                *short = builder.finish();
            }
        }
        self.drop_neutral(&node, &mut SmallVec::new(), identity, shorter)?;
        Ok(total)
    }

    /// Tries each way to add later operands to `chosen`, which so far come to `total`.
    fn drop_neutral<C: Cell>(
        &self,
        node: &Operands<V, C>,
        chosen: &mut SmallVec<[usize; 8]>,
        total: &V,
        shorter: &mut Forms<C>,
    ) -> Result<(), Halt> {
        if chosen.len() > 8 {
            self.meter.check()?;
        }
        let start = chosen.last().map_or(0, |last| last + 1);
        for index in start..node.terms.len() {
            if index > start && node.terms[index].repeats(node.terms[index - 1]) {
                continue;
            }
            let total = node.combine(total, index)?;
            chosen.push(index);
            shorter.extend(self.without(node, chosen, &total));
            if chosen.len() + 1 < node.terms.len() {
                self.drop_neutral(node, chosen, &total, shorter)?;
            }
            chosen.pop();
        }
        Ok(())
    }

    /// What is left without the chosen operands, if they are neutral.
    fn without<C: Cell>(
        &self,
        node: &Operands<V, C>,
        chosen: &[usize],
        total: &V,
    ) -> Option<Form<C>> {
        let is_left = |index: usize| !chosen.contains(&index);
        if node.kind == Kind::Sum {
            return total.sign().is_eq().then(|| node.gather(is_left).finish());
        }
        // Factors that make −1 are neutral too if turning a difference round makes it 1.
        let negative = *total == self.minus_one;
        let neutral = (negative || *total == self.one)
            && (self.may_negate
                || can_multiply(chosen.iter().map(|&index| node.terms[index]), negative))
            && (0..node.terms.len()).any(|index| is_left(index) && !node.terms[index].is_flipped());
        neutral.then(|| node.gather(is_left).finish().negated_if(negative))
    }
}

/// Whether some tree is the term, or with `negated` its negative. There is no minus sign for one
/// operand, so that `-a - b` has no tree.
fn can_write<C: Cell>(term: Term<C>, negated: bool) -> bool {
    match term.kind() {
        Kind::Leaf(_) => !negated,
        Kind::Sum => term.operands().any(|first| can_write(first, negated ^ first.is_flipped())),
        Kind::Product => can_multiply(term.operands(), negated),
    }
}

fn can_multiply<'a, C: Cell>(
    factors: impl Iterator<Item = Term<'a, C>>,
    mut negated: bool,
) -> bool {
    for factor in factors {
        match (can_write(factor, false), can_write(factor, true)) {
            (true, true) => return true,
            (_, must_negate) => negated ^= must_negate,
        }
    }
    !negated
}
