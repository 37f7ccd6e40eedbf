//! The canonical form of a formula. Two trees have the same form exactly when they are the same
//! function of the dealt numbers, where equal numbers may swap.
//!
//! Sums and products are flattened and their operands sorted. A sum's operands carry the minus
//! signs and a product's the divisions; the sign of a factor moves out of its product. Of a sum and
//! its negative, the one with a plus on its first unbalanced operand is kept, and the sign moves
//! out. As each number occurs once, no other identity can apply.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::numbers::expression::{Node, fold};
use crate::numbers::rules::Op;

/// On an operand: subtracted from its sum, or a divisor of its product. On a whole form: negated.
const FLIPPED: u8 = 0x80;
/// Swapping equal numbers negates it, as in `a - a`, so that its sign means nothing.
const SIGNLESS: u8 = 0x40;
/// The other bits hold the index of a number, or one of the three marks below.
const TAG: u8 = 0x3F;
const SUM: u8 = 61;
const PRODUCT: u8 = 62;
const END: u8 = 63;

/// Room for any formula of eight numbers.
const INLINE: usize = 24;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Form(SmallVec<[u8; INLINE]>);

/// A form, or an operand inside one.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    head: u8,
    rest: &'a [u8],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Leaf(usize),
    Sum,
    Product,
}

impl Form {
    pub fn leaf(index: usize) -> Self {
        debug_assert!(index < SUM.into(), "a hand that can be indexed has few distinct numbers");
        Self(SmallVec::from_slice(&[index as u8]))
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

    pub fn term(&self) -> Term<'_> {
        Term { head: self.0[0], rest: &self.0[1..] }
    }

    pub fn negated_if(mut self, negate: bool) -> Self {
        if negate && self.0[0] & SIGNLESS == 0 {
            self.0[0] ^= FLIPPED;
        }
        self
    }
}

impl<'a> Term<'a> {
    pub fn kind(self) -> Kind {
        match self.head & TAG {
            SUM => Kind::Sum,
            PRODUCT => Kind::Product,
            index => Kind::Leaf(index.into()),
        }
    }

    pub fn is_flipped(self) -> bool {
        self.head & FLIPPED != 0
    }

    pub fn unflipped(self) -> Self {
        Self { head: self.head & !FLIPPED, ..self }
    }

    /// Whether it is the same operand as another, flip and all.
    pub fn repeats(self, other: Self) -> bool {
        self.head == other.head && self.compare(other).is_eq()
    }

    pub fn operands(self) -> impl Iterator<Item = Term<'a>> {
        let mut rest = self.rest;
        std::iter::from_fn(move || {
            let (&head, tail) = rest.split_first().filter(|(head, _)| **head != END)?;
            let (mut open, mut length) = (usize::from(head & TAG >= SUM), 0);
            while open > 0 {
                match tail[length] & TAG {
                    SUM | PRODUCT => open += 1,
                    END => open -= 1,
                    _ => {}
                }
                length += 1;
            }
            rest = &tail[length..];
            Some(Term { head, rest: &tail[..length] })
        })
    }

    fn is_signless(self) -> bool {
        self.head & SIGNLESS != 0
    }

    fn flipped_if(self, flip: bool) -> Self {
        Self { head: self.head ^ (u8::from(flip) * FLIPPED), ..self }
    }

    /// Orders operands whatever their flips.
    #[inline(always)]
    fn compare(self, other: Self) -> Ordering {
        let heads = (self.head & !FLIPPED).cmp(&(other.head & !FLIPPED));
        heads.then_with(|| self.rest.iter().cmp(other.rest))
    }
}

/// Gathers the operands of a sum or a product.
pub struct Builder<'a> {
    kind: Kind,
    negative: bool,
    operands: SmallVec<[Term<'a>; 8]>,
}

impl<'a> Builder<'a> {
    pub fn new(kind: Kind) -> Self {
        Self { kind, negative: false, operands: SmallVec::new() }
    }

    /// Adds or multiplies by a whole form; with `inverse`, subtracts or divides by it.
    pub fn push(&mut self, form: Term<'a>, inverse: bool) {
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
    pub fn finish(&mut self) -> Form {
        let (tag, signless) = if self.kind == Kind::Sum {
            (SUM, self.orient_sum())
        } else {
            self.sort();
            (PRODUCT, self.operands.iter().any(|operand| operand.is_signless()))
        };
        let marks = if self.operands.len() == 1 { 0 } else { 2 };
        let length = self.operands.iter().map(|operand| 1 + operand.rest.len()).sum::<usize>();
        let mut bytes = SmallVec::from_buf([END; INLINE]);
        bytes.resize(length + marks, END);
        bytes[0] = tag | (u8::from(signless) * SIGNLESS);
        // Forms are too short for a call that copies memory to pay.
        let mut slots = bytes[marks / 2..].iter_mut();
        for operand in &self.operands {
            let operand = std::iter::once(&operand.head).chain(operand.rest);
            operand.zip(&mut slots).for_each(|(&byte, slot)| *slot = byte);
        }
        Form(bytes).negated_if(self.negative)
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
        let minus = |run: &[Term]| run.iter().filter(|operand| operand.is_flipped()).count();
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
