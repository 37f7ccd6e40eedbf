//! The canonical form of a formula. Two trees have the same form exactly when they are the same
//! function of the dealt numbers, where equal numbers may swap.
//!
//! Sums and products are flattened and their operands sorted. A sum's operands carry the minus
//! signs and a product's the divisions; the sign of a factor moves out of its product. Of a sum and
//! its negative, the one with a plus on its first unbalanced operand is kept, and the sign moves
//! out. As each number occurs once, no other identity can apply.

mod long;
mod packed;
#[cfg(test)]
mod tests;

use std::hash::Hash;

use smallvec::SmallVec;

pub use self::long::LongForm;
pub use self::packed::PackedForm;
use crate::numbers::expression::{Node, fold};
use crate::numbers::rules::Op;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Leaf(usize),
    Sum,
    Product,
}

/// A way to store canonical forms.
pub trait Form: Clone + Default + Eq + Hash + Send + Sync + 'static {
    type Term<'a>: Term;

    fn leaf(index: usize) -> Self;

    /// The sum or product of some operands, which are in order. One operand stands for itself.
    fn join(kind: Kind, is_signless: bool, operands: &[Self::Term<'_>]) -> Self;

    fn term(&self) -> Self::Term<'_>;

    /// The same term for a shorter time, which the compiler cannot see for itself.
    fn reborrow<'short, 'long: 'short>(term: Self::Term<'long>) -> Self::Term<'short>;

    /// A signless form stays as it is.
    fn negated_if(self, negate: bool) -> Self;

    #[inline]
    fn step(left: &Self, op: Op, right: &Self) -> Self {
        Builder::step(left, op, right)
    }

    fn of_tree(tree: &[Node]) -> Self {
        fold(tree, &mut Self::leaf, &mut |left, op, right| Self::step(&left, op, &right))
    }
}

/// A form, or an operand inside one. Terms that differ only in their flips are next in order.
pub trait Term: Copy + Ord {
    fn kind(self) -> Kind;

    /// An operand is subtracted from its sum, or divides its product. A whole form is negated.
    fn is_flipped(self) -> bool;

    /// Swapping equal numbers negates it, as in `a - a`, so that its sign means nothing.
    fn is_signless(self) -> bool;

    fn flipped_if(self, flip: bool) -> Self;

    fn operands(self) -> impl Iterator<Item = Self>;

    #[inline(always)]
    fn unflipped(self) -> Self {
        self.flipped_if(self.is_flipped())
    }
}

/// Gathers the operands of a sum or a product.
pub struct Builder<'a, F: Form> {
    kind: Kind,
    negative: bool,
    operands: SmallVec<[F::Term<'a>; 8]>,
}

impl<'a, F: Form> Builder<'a, F> {
    #[inline(always)]
    pub fn new(kind: Kind) -> Self {
        Self { kind, negative: false, operands: SmallVec::new() }
    }

    pub fn step(left: &'a F, op: Op, right: &'a F) -> F {
        let mut builder = Self::new(if op.binds_tightly() { Kind::Product } else { Kind::Sum });
        builder.push(left.term(), false);
        builder.push(right.term(), !op.commutes());
        builder.finish()
    }

    /// Adds or multiplies by a whole form; with `inverse`, subtracts or divides by it.
    #[inline(always)]
    pub fn push(&mut self, form: F::Term<'a>, inverse: bool) {
        let is_sum = self.kind == Kind::Sum;
        self.negative ^= !is_sum & form.is_flipped();
        let flip = inverse ^ (is_sum & form.is_flipped());
        if form.kind() == self.kind {
            for operand in form.operands() {
                self.operands.push(operand.flipped_if(flip));
            }
        } else {
            self.operands.push(form.unflipped().flipped_if(flip));
        }
    }

    /// The form. A product must have an operand that is not a divisor.
    pub fn finish(&mut self) -> F {
        let operands = &mut self.operands[..];
        let (is_signless, negative) = if self.kind == Kind::Sum {
            orient_sum(operands).map_or((true, false), |negative| (false, negative))
        } else {
            operands.sort_unstable();
            (operands.iter().any(|operand| operand.is_signless()), self.negative)
        };
        F::join(self.kind, is_signless, operands).negated_if(negative)
    }
}

/// Sorts a sum and chooses its sign. Says whether it was negated, unless it is its own negative.
#[inline(always)]
fn orient_sum<T: Term>(operands: &mut [T]) -> Option<bool> {
    for operand in operands.iter_mut().filter(|operand| operand.is_signless()) {
        *operand = operand.unflipped();
    }
    operands.sort_unstable();
    let minus = |run: &[T]| run.iter().filter(|operand| operand.is_flipped()).count();
    let mut runs = operands.chunk_by(|a, b| a.unflipped() == b.unflipped());
    let run = runs.find(|run| !run[0].is_signless() && 2 * minus(run) != run.len())?;
    let negative = 2 * minus(run) > run.len();
    if negative {
        for operand in operands.iter_mut() {
            *operand = operand.flipped_if(!operand.is_signless());
        }
        operands.sort_unstable();
    }
    Some(negative)
}
