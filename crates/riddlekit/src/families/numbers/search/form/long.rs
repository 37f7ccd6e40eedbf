//! Forms of any length, as a list of cells in prefix order.

use std::cmp::Ordering;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use smallvec::SmallVec;

use super::{Form, Kind, Term};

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
    const FLIPPED: Self;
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
pub struct LongForm<C = u8>(SmallVec<[C; INLINE]>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LongTerm<'a, C> {
    head: C,
    rest: &'a [C],
}

impl<C: Cell> Form for LongForm<C> {
    type Term<'a> = LongTerm<'a, C>;

    fn leaf(index: usize) -> Self {
        debug_assert!(
            index < C::SUM.index(),
            "a hand that can be indexed has few distinct numbers"
        );
        Self(SmallVec::from_slice(&[C::from_index(index)]))
    }

    fn join(kind: Kind, is_signless: bool, operands: &[LongTerm<C>]) -> Self {
        let marks = if operands.len() == 1 { 0 } else { 2 };
        let length = operands.iter().map(|operand| 1 + operand.rest.len()).sum::<usize>();
        let mut cells = SmallVec::from_buf([C::END; INLINE]);
        cells.resize(length + marks, C::END);
        let tag = if kind == Kind::Sum { C::SUM } else { C::PRODUCT };
        cells[0] = tag | C::SIGNLESS.only_if(is_signless);
        // Forms are too short for a call that copies memory to pay.
        let mut slots = cells[marks / 2..].iter_mut();
        for operand in operands {
            let operand = std::iter::once(&operand.head).chain(operand.rest);
            operand.zip(&mut slots).for_each(|(&cell, slot)| *slot = cell);
        }
        Self(cells)
    }

    fn term(&self) -> LongTerm<'_, C> {
        LongTerm { head: self.0[0], rest: &self.0[1..] }
    }

    fn reborrow<'short, 'long: 'short>(term: LongTerm<'long, C>) -> LongTerm<'short, C> {
        term
    }

    fn negated_if(mut self, negate: bool) -> Self {
        if negate && !self.0[0].has(C::SIGNLESS) {
            self.0[0] = self.0[0] ^ C::FLIPPED;
        }
        self
    }
}

impl<C: Cell> Term for LongTerm<'_, C> {
    fn kind(self) -> Kind {
        match self.head & C::TAG {
            tag if tag == C::SUM => Kind::Sum,
            tag if tag == C::PRODUCT => Kind::Product,
            index => Kind::Leaf(index.index()),
        }
    }

    fn is_flipped(self) -> bool {
        self.head.has(C::FLIPPED)
    }

    fn is_signless(self) -> bool {
        self.head.has(C::SIGNLESS)
    }

    fn flipped_if(self, flip: bool) -> Self {
        Self { head: self.head ^ C::FLIPPED.only_if(flip), ..self }
    }

    fn operands(self) -> impl Iterator<Item = Self> {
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
            Some(Self { head, rest: &tail[..length] })
        })
    }
}

impl<C: Cell> PartialOrd for LongTerm<'_, C> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cell> Ord for LongTerm<'_, C> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let heads = (self.head & !C::FLIPPED).cmp(&(other.head & !C::FLIPPED));
        heads.then_with(|| self.rest.iter().cmp(other.rest)).then(self.head.cmp(&other.head))
    }
}
