//! Forms of up to eleven numbers, in one 128-bit integer.
//!
//! From the lowest bit up, a term is a head of six bits and then its operands. A term of `n` numbers
//! is padded with zeros to the `2n - 1` heads that it could need, so its head alone tells its width.
//! Sums and products alternate, so only the outermost is marked as one or the other.

use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

use super::{Builder, Form, Kind, Term};
use crate::numbers::rules::Op;

const MOST_NUMBERS: usize = 11;

/// A head is a flip, and above it a tag.
const HEAD_BITS: u32 = 6;
const FLIPPED: u128 = 1;
const PRODUCT: u128 = 1 << 127;

/// Tags count up from these: by the index of a number, and then by the size of a sum or a product,
/// from 2. No tag is 0, which ends the operands.
const FIRST_LEAF: usize = 1;
const FIRST_SIGNED: usize = FIRST_LEAF + MOST_NUMBERS;
const FIRST_SIGNLESS: usize = FIRST_SIGNED + MOST_NUMBERS - 1;
const TAGS: usize = FIRST_SIGNLESS + MOST_NUMBERS - 1;

/// What a tag tells of its term.
#[derive(Clone, Copy)]
struct Extent {
    numbers: u32,
    bits: u32,
    /// The term's own bits, and for a sum or a product also the one that tells which it is.
    mask: u128,
}

static EXTENTS: [Extent; TAGS] = {
    let mut extents = [Extent { numbers: 0, bits: 0, mask: 0 }; TAGS];
    let mut tag = FIRST_LEAF;
    while tag < TAGS {
        let numbers = match tag {
            ..FIRST_SIGNED => 1,
            FIRST_SIGNED..FIRST_SIGNLESS => 2 + (tag - FIRST_SIGNED) as u32,
            _ => 2 + (tag - FIRST_SIGNLESS) as u32,
        };
        let bits = HEAD_BITS * (2 * numbers - 1);
        let mask = ((1 << bits) - 1) | if numbers > 1 { PRODUCT } else { 0 };
        extents[tag] = Extent { numbers, bits, mask };
        tag += 1;
    }
    extents
};

/// It is its own [`Term`]. It is packed so that a map from millions of forms has no padding.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub struct PackedForm(u128);

impl PackedForm {
    pub const MOST_NUMBERS: usize = MOST_NUMBERS;

    /// A sum or a product of so many numbers, whose operands have left room for its head.
    #[inline(always)]
    fn with_head(kind: Kind, is_signless: bool, numbers: u32, operands: u128) -> Self {
        let tag = if is_signless { FIRST_SIGNLESS } else { FIRST_SIGNED } + numbers as usize - 2;
        let mark = if kind == Kind::Product { PRODUCT } else { 0 };
        Self(mark | operands | (tag << 1) as u128)
    }

    #[inline(always)]
    fn tag(self) -> usize {
        (self.0 >> 1) as usize % TAGS
    }
}

impl Form for PackedForm {
    type Term<'a> = Self;

    #[inline]
    fn leaf(index: usize) -> Self {
        debug_assert!(index < MOST_NUMBERS);
        Self(((FIRST_LEAF + index) << 1) as u128)
    }

    #[inline(always)]
    fn join(kind: Kind, is_signless: bool, operands: &[Self]) -> Self {
        if let [only] = operands {
            return *only;
        }
        let (mut packed, mut numbers) = (0, 0);
        for operand in operands.iter().rev() {
            let extent = &EXTENTS[operand.tag()];
            packed = packed << extent.bits | operand.0 & !PRODUCT;
            numbers += extent.numbers;
        }
        Self::with_head(kind, is_signless, numbers, packed << HEAD_BITS)
    }

    #[inline(always)]
    fn term(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn reborrow<'short, 'long: 'short>(term: Self::Term<'long>) -> Self::Term<'short> {
        term
    }

    #[inline(always)]
    fn negated_if(self, negate: bool) -> Self {
        self.flipped_if(negate & !self.is_signless())
    }

    #[inline(always)]
    fn step(left: &Self, op: Op, right: &Self) -> Self {
        merge(*left, op, *right).unwrap_or_else(|| Builder::step(left, op, right))
    }
}

impl Term for PackedForm {
    #[inline(always)]
    fn kind(self) -> Kind {
        match self.tag() {
            tag @ ..FIRST_SIGNED => Kind::Leaf(tag - FIRST_LEAF),
            _ if self.0 & PRODUCT == 0 => Kind::Sum,
            _ => Kind::Product,
        }
    }

    #[inline(always)]
    fn is_flipped(self) -> bool {
        self.0 & FLIPPED != 0
    }

    #[inline(always)]
    fn is_signless(self) -> bool {
        self.tag() >= FIRST_SIGNLESS
    }

    #[inline(always)]
    fn flipped_if(self, flip: bool) -> Self {
        Self(self.0 ^ u128::from(flip))
    }

    #[inline(always)]
    fn operands(self) -> impl Iterator<Item = Self> {
        let other_kind = !self.0 & PRODUCT;
        let mut rest = (self.0 & !PRODUCT) >> HEAD_BITS;
        std::iter::from_fn(move || {
            let extent = (rest != 0).then(|| &EXTENTS[Self(rest).tag()])?;
            let operand = Self((rest | other_kind) & extent.mask);
            rest >>= extent.bits;
            Some(operand)
        })
    }
}

/// The operands that one side of a step gives to its sum or product, in order.
#[derive(Clone, Copy)]
struct Side {
    operands: u128,
    /// Whether each is still to be flipped.
    flip: bool,
}

impl Side {
    #[inline(always)]
    fn new(form: PackedForm, kind: Kind, inverse: bool) -> Self {
        let whole = form.0 & !(PRODUCT | FLIPPED);
        let operands = if form.kind() == kind { whole >> HEAD_BITS } else { whole };
        Self { operands, flip: inverse ^ (kind == Kind::Sum && form.is_flipped()) }
    }

    #[inline(always)]
    fn select(takes_first: bool, first: Self, second: Self) -> Self {
        Self {
            operands: select_unpredictable(takes_first, first.operands, second.operands),
            flip: select_unpredictable(takes_first, first.flip, second.flip),
        }
    }

    /// The first operand, or 0 at the end.
    #[inline(always)]
    fn first(self) -> u128 {
        self.operands & EXTENTS[PackedForm(self.operands).tag()].mask
    }
}

/// The usual step, in which no operand is signless or like another. The operands of each side are
/// in order already, and the first of all gives a sum its sign.
#[inline]
fn merge(left: PackedForm, op: Op, right: PackedForm) -> Option<PackedForm> {
    let kind = if op.binds_tightly() { Kind::Product } else { Kind::Sum };
    let (mut next, mut other) =
        (Side::new(left, kind, false), Side::new(right, kind, !op.commutes()));
    let (mut packed, mut width, mut previous) = (0, HEAD_BITS, 0);
    let mut sum_is_negated = false;
    while next.operands | other.operands != 0 {
        // Less 1, a side that has ended comes last.
        let turn = other.first().wrapping_sub(1) < next.first().wrapping_sub(1);
        (next, other) = (Side::select(turn, other, next), Side::select(turn, next, other));
        let operand = PackedForm(next.first()).flipped_if(next.flip);
        if operand.is_signless() || operand.0 & !FLIPPED == previous {
            return None;
        }
        sum_is_negated |= (previous == 0) & (kind == Kind::Sum) & operand.is_flipped();
        previous = operand.0 & !FLIPPED;
        packed |= operand.flipped_if(sum_is_negated).0 << width;
        let bits = EXTENTS[operand.tag()].bits;
        next.operands >>= bits;
        width += bits;
    }
    let numbers = EXTENTS[left.tag()].numbers + EXTENTS[right.tag()].numbers;
    let form = PackedForm::with_head(kind, false, numbers, packed);
    Some(form.flipped_if(match kind {
        Kind::Sum => sum_is_negated,
        _ => left.is_flipped() ^ right.is_flipped(),
    }))
}

impl Hash for PackedForm {
    /// Forms often differ only in their high bits, which a multiplying hash alone mixes badly.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let low = self.0 as u64 ^ 0x9E37_79B9_7F4A_7C15;
        let high = (self.0 >> 64) as u64 ^ 0xD1B5_4A32_D192_ED03;
        let product = u128::from(low) * u128::from(high);
        state.write_u64(product as u64 ^ (product >> 64) as u64);
    }
}
