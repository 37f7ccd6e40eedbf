//! The canonical form of a formula. Two trees have the same form exactly when they are the same
//! function of the dealt numbers, where equal numbers may swap.
//!
//! Sums and products are flattened and their operands sorted. A sum's operands carry the minus
//! signs and a product's the divisions; the sign of a factor moves out of its product. Of a sum and
//! its negative, the one with a plus on its first unbalanced operand is kept, and the sign moves
//! out. As each number occurs once, no other identity can apply.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use smallvec::SmallVec;

use crate::numbers::expression::{Node, fold};
use crate::numbers::rules::Op;

/// What a form is spelled in: a byte for a hand's own numbers, or a word where there are many more leaves.
pub trait Cell:
    Copy
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// On an operand: subtracted from its sum, or a divisor of its product. On a whole form: negated.
    const FLIPPED: Self;
    /// Swapping equal numbers negates it, as in `a - a`, so that its sign means nothing.
    const SIGNLESS: Self;
    /// The other bits hold the index of a number, or one of the three marks below.
    const TAG: Self;
    const SUM: Self;
    const PRODUCT: Self;
    const END: Self;

    fn from_index(index: usize) -> Self;

    fn index(self) -> usize;

    #[inline(always)]
    fn has(self, flag: Self) -> bool {
        self & flag == flag
    }

    #[inline(always)]
    fn only_if(self, is_kept: bool) -> Self {
        if is_kept { self } else { Self::default() }
    }
}

macro_rules! cells {
    ($($type:ty),+) => {$(
        impl Cell for $type {
            const FLIPPED: Self = 1 << (Self::BITS - 1);
            const SIGNLESS: Self = Self::FLIPPED >> 1;
            const TAG: Self = Self::SIGNLESS - 1;
            const SUM: Self = Self::TAG - 2;
            const PRODUCT: Self = Self::TAG - 1;
            const END: Self = Self::TAG;

            fn from_index(index: usize) -> Self {
                index as Self
            }

            fn index(self) -> usize {
                self as usize
            }
        }
    )+};
}

cells!(u8, u32);

/// Room for any formula of eight numbers.
const INLINE: usize = 24;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Form<C = u8>(SmallVec<[C; INLINE]>);

/// A form, or an operand inside one.
#[derive(Clone, Copy)]
pub struct Term<'a, C> {
    head: C,
    rest: &'a [C],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Leaf(usize),
    Sum,
    Product,
}

impl<C: Cell> Form<C> {
    pub fn leaf(index: usize) -> Self {
        debug_assert!(
            index < C::SUM.index(),
            "a hand that can be indexed has few distinct numbers"
        );
        Self(SmallVec::from_slice(&[C::from_index(index)]))
    }

    pub fn step(left: &Self, op: Op, right: &Self) -> Self {
        let mut builder = Builder::new(if op.binds_tightly() { Kind::Product } else { Kind::Sum });
        builder.push(left.term(), false);
        builder.push(right.term(), !op.commutes());
        builder.finish()
    }

    pub fn of_tree(tree: &[Node]) -> Self {
        fold(tree, &mut Self::leaf, &mut |left, op, right| Self::step(&left, op, &right))
    }

    pub fn term(&self) -> Term<'_, C> {
        Term { head: self.0[0], rest: &self.0[1..] }
    }

    pub fn negated_if(mut self, negate: bool) -> Self {
        if negate && !self.0[0].has(C::SIGNLESS) {
            self.0[0] = self.0[0] ^ C::FLIPPED;
        }
        self
    }
}

impl<'a, C: Cell> Term<'a, C> {
    pub fn kind(self) -> Kind {
        match self.head & C::TAG {
            tag if tag == C::SUM => Kind::Sum,
            tag if tag == C::PRODUCT => Kind::Product,
            index => Kind::Leaf(index.index()),
        }
    }

    pub fn is_flipped(self) -> bool {
        self.head.has(C::FLIPPED)
    }

    pub fn unflipped(self) -> Self {
        Self { head: self.head & !C::FLIPPED, ..self }
    }

    /// Whether it is the same operand as another, flip and all.
    pub fn repeats(self, other: Self) -> bool {
        self.head == other.head && self.compare(other).is_eq()
    }

    pub fn operands(self) -> impl Iterator<Item = Self> {
        let mut rest = self.rest;
        std::iter::from_fn(move || {
            let (&head, tail) = rest.split_first().filter(|(head, _)| **head != C::END)?;
            let (mut open, mut length) = (usize::from(head & C::TAG >= C::SUM), 0);
            while open > 0 {
                match tail[length] & C::TAG {
                    tag if tag == C::END => open -= 1,
                    tag if tag >= C::SUM => open += 1,
                    _ => {}
                }
                length += 1;
            }
            rest = &tail[length..];
            Some(Term { head, rest: &tail[..length] })
        })
    }

    fn is_signless(self) -> bool {
        self.head.has(C::SIGNLESS)
    }

    fn flipped_if(self, flip: bool) -> Self {
        Self { head: self.head ^ C::FLIPPED.only_if(flip), ..self }
    }

    /// Orders operands whatever their flips.
    #[inline(always)]
    fn compare(self, other: Self) -> Ordering {
        let heads = (self.head & !C::FLIPPED).cmp(&(other.head & !C::FLIPPED));
        heads.then_with(|| self.rest.iter().cmp(other.rest))
    }
}

/// Gathers the operands of a sum or a product.
pub struct Builder<'a, C> {
    kind: Kind,
    negative: bool,
    operands: SmallVec<[Term<'a, C>; 8]>,
}

impl<'a, C: Cell> Builder<'a, C> {
    pub fn new(kind: Kind) -> Self {
        Self { kind, negative: false, operands: SmallVec::new() }
    }

    /// Adds or multiplies by a whole form; with `inverse`, subtracts or divides by it.
    pub fn push(&mut self, form: Term<'a, C>, inverse: bool) {
        let is_sum = self.kind == Kind::Sum;
        self.negative ^= !is_sum && form.is_flipped();
        let flip = inverse ^ (is_sum && form.is_flipped());
        if form.kind() == self.kind {
            for operand in form.operands() {
                self.operands.push(operand.flipped_if(flip));
            }
        } else {
            self.operands.push(form.unflipped().flipped_if(flip));
        }
    }

    /// The form. A product must have an operand that is not a divisor.
    pub fn finish(&mut self) -> Form<C> {
        let (tag, signless) = if self.kind == Kind::Sum {
            (C::SUM, self.orient_sum())
        } else {
            self.sort();
            (C::PRODUCT, self.operands.iter().any(|operand| operand.is_signless()))
        };
        let marks = if self.operands.len() == 1 { 0 } else { 2 };
        let length = self.operands.iter().map(|operand| 1 + operand.rest.len()).sum::<usize>();
        let mut cells = SmallVec::from_buf([C::END; INLINE]);
        cells.resize(length + marks, C::END);
        cells[0] = tag | C::SIGNLESS.only_if(signless);
        // Forms are too short for a call that copies memory to pay.
        let mut slots = cells[marks / 2..].iter_mut();
        for operand in &self.operands {
            let operand = std::iter::once(&operand.head).chain(operand.rest);
            operand.zip(&mut slots).for_each(|(&cell, slot)| *slot = cell);
        }
        Form(cells).negated_if(self.negative)
    }

    fn sort(&mut self) {
        self.operands.sort_unstable_by(|a, b| a.compare(*b).then(a.head.cmp(&b.head)));
    }

    /// Sorts a sum and chooses its sign. Returns whether it is its own negative.
    fn orient_sum(&mut self) -> bool {
        for operand in self.operands.iter_mut().filter(|operand| operand.is_signless()) {
            *operand = operand.unflipped();
        }
        self.sort();
        let minus = |run: &[Term<C>]| run.iter().filter(|operand| operand.is_flipped()).count();
        let mut runs = self.operands.chunk_by(|a, b| a.compare(*b).is_eq());
        let Some(run) = runs.find(|run| !run[0].is_signless() && 2 * minus(run) != run.len())
        else {
            return true;
        };
        self.negative = 2 * minus(run) > run.len();
        if self.negative {
            for operand in &mut self.operands {
                *operand = operand.flipped_if(!operand.is_signless());
            }
            self.sort();
        }
        false
    }
}
