//! Taking neutral steps out of a formula.
//!
//! A neutral step is ×1, ÷1, +0 or −0 in any tree of a formula; ×a÷a and +a−a are among these, as
//! they can be bracketed to make the 1 or the 0. In a [`Form`] that is some terms of a sum that
//! add up to 0, or some factors of a product that make 1. Taking them out leaves a shorter formula
//! with the same value.

use smallvec::SmallVec;

use super::form::{Builder, Form, Kind, Term};
use super::residues::{Residue, rule_out_neutral_steps};
use super::value::{Halt, Overflow, Value};
use crate::Number;
use crate::base::budget::Meter;
use crate::numbers::rules::Op;

pub struct Shortener<'a, V, Leaf> {
    leaf: Leaf,
    /// Whether a minus may stand before one value, so that every form can be written.
    may_negate: bool,
    meter: &'a Meter<'a>,
    zero: V,
    one: V,
    minus_one: V,
}

/// A sum or a product, with the value of each operand.
struct Operands<'a, V, F: Form> {
    kind: Kind,
    terms: SmallVec<[F::Term<'a>; 8]>,
    values: SmallVec<[V; 8]>,
}

impl<'a, V: Value, F: Form> Operands<'a, V, F> {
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
    #[inline(always)]
    fn gather<'b>(&self, keep: impl Fn(usize) -> bool) -> Builder<'b, F>
    where
        'a: 'b,
    {
        let mut builder = Builder::new(self.kind);
        for (_, &term) in self.terms.iter().enumerate().filter(|&(index, _)| keep(index)) {
            builder.push(F::reborrow::<'b, 'a>(term.unflipped()), term.is_flipped());
        }
        builder
    }
}

impl<'a, V: Value, Leaf: Fn(usize) -> Result<V, Overflow>> Shortener<'a, V, Leaf> {
    /// `leaf` gives the value of each number.
    pub fn new(leaf: Leaf, may_negate: bool, meter: &'a Meter<'a>) -> Result<Self, Overflow> {
        let [zero, one, minus_one] = [0, 1, -1].map(|n| V::from_number(&Number::from(n)));
        Ok(Self { leaf, may_negate, meter, zero: zero?, one: one?, minus_one: minus_one? })
    }

    /// Fills an empty list with all that is left of a formula when one neutral step is taken out.
    pub fn shorten<F: Form>(&self, form: &F, shorter: &mut Vec<F>) -> Result<(), Halt> {
        let residue = |index| Residue::of(&(self.leaf)(index).ok()?);
        if rule_out_neutral_steps(form.term(), &residue) {
            return Ok(());
        }
        self.shorten_term(form.term(), shorter)?;
        shorter.retain_mut(|short| {
            *short = std::mem::take(short).negated_if(form.term().is_flipped());
            self.may_negate || can_write(short.term(), short.term().is_flipped())
        });
        Ok(())
    }

    /// Adds the shortenings of a term to `shorter` and gives its value, both without its flip.
    #[inline(always)]
    fn shorten_term<F: Form>(&self, term: F::Term<'_>, shorter: &mut Vec<F>) -> Result<V, Halt> {
        match term.kind() {
            Kind::Leaf(index) => Ok((self.leaf)(index)?),
            Kind::Sum => self.shorten_operands(term, &self.zero, shorter),
            Kind::Product => self.shorten_operands(term, &self.one, shorter),
        }
    }

    fn shorten_operands<F: Form>(
        &self,
        term: F::Term<'_>,
        identity: &V,
        shorter: &mut Vec<F>,
    ) -> Result<V, Halt> {
        let terms = term.operands().collect();
        let mut node = Operands::<V, F> { kind: term.kind(), terms, values: SmallVec::new() };
        let mut total = identity.clone();
        for index in 0..node.terms.len() {
            let (operand, known) = (node.terms[index], shorter.len());
            node.values.push(self.shorten_term(operand, shorter)?);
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
    fn drop_neutral<F: Form>(
        &self,
        node: &Operands<V, F>,
        chosen: &mut SmallVec<[usize; 8]>,
        total: &V,
        shorter: &mut Vec<F>,
    ) -> Result<(), Halt> {
        if chosen.len() > 8 {
            self.meter.check()?;
        }
        let start = chosen.last().map_or(0, |last| last + 1);
        for index in start..node.terms.len() {
            if index > start && node.terms[index] == node.terms[index - 1] {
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
    fn without<F: Form>(&self, node: &Operands<V, F>, chosen: &[usize], total: &V) -> Option<F> {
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
fn can_write(term: impl Term, negated: bool) -> bool {
    match term.kind() {
        Kind::Leaf(_) => !negated,
        Kind::Sum => term.operands().any(|first| can_write(first, negated ^ first.is_flipped())),
        Kind::Product => can_multiply(term.operands(), negated),
    }
}

fn can_multiply(factors: impl Iterator<Item = impl Term>, mut negated: bool) -> bool {
    for factor in factors {
        match (can_write(factor, false), can_write(factor, true)) {
            (true, true) => return true,
            (_, must_negate) => negated ^= must_negate,
        }
    }
    !negated
}
