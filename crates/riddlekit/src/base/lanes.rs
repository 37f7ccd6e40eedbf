//! AVX2's vectors as numbers, for kernels that the compiler cannot vectorise by itself.
//!
//! A vector can be made only from an [`Avx2`], so having one proves that the processor has the
//! instructions. They are inlined, and so quick, only inside [`vectorised`](super::cpu::vectorised).
//! All arithmetic wraps.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

use bytemuck::cast;

/// How many 32-bit numbers a vector holds.
pub const LANES: usize = 8;

/// Calls intrinsics of AVX2 that touch no memory, where an [`Avx2`] or a vector is at hand.
macro_rules! avx2 {
    ($call:expr) => {{
        // SAFETY: an `Avx2` has been made, so the processor has these instructions.
        #[allow(unsafe_code)]
        let result = unsafe { $call };
        result
    }};
}

/// The proof that the processor has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline(always)]
    pub fn load(self, lanes: [i32; LANES]) -> I32x8 {
        I32x8(cast(lanes))
    }

    #[inline(always)]
    pub fn splat(self, value: i32) -> I32x8 {
        I32x8(avx2!(_mm256_set1_epi32(value)))
    }

    #[inline(always)]
    pub fn splat_low_bits(self, value: i32) -> U16x16 {
        U16x16(avx2!(_mm256_set1_epi16(value as i16)))
    }
}

#[derive(Clone, Copy)]
pub struct I32x8(__m256i);

#[derive(Clone, Copy)]
pub struct U16x16(__m256i);

macro_rules! operators {
    ($vector:ident: $($operator:ident $method:ident $intrinsic:ident),+) => {$(
        impl $operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($intrinsic(self.0, other.0)))
            }
        }
    )+};
}

operators!(I32x8: Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32);
operators!(I32x8: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256);
operators!(I32x8: BitXor bitxor _mm256_xor_si256);
operators!(U16x16: Add add _mm256_add_epi16, Sub sub _mm256_sub_epi16, Mul mul _mm256_mullo_epi16);
operators!(U16x16: BitOr bitor _mm256_or_si256);

/// For each set of lanes, its members as bytes, from the lowest.
static MEMBERS: [i64; 1 << LANES] = {
    let (mut table, mut set) = ([0; 1 << LANES], 1usize);
    while set < table.len() {
        table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as i64;
        set += 1;
    }
    table
};

impl I32x8 {
    /// The lanes that are below 0, as bits.
    #[inline(always)]
    pub fn negative_lanes(self) -> u8 {
        avx2!(_mm256_movemask_ps(cast(self.0))) as u8
    }

    /// Takes the lowest bit out of each lane, and gives that bit and its position. The position
    /// means nothing for the sign bit, or where there is no bit.
    #[inline(always)]
    pub fn pop_lowest(&mut self) -> (Self, Self) {
        let splat = |value| Avx2(()).splat(value);
        let bit = *self & (splat(0) - *self);
        *self = *self ^ bit;
        // No instruction counts zeros, but the exponent of a float is the same number.
        let exponent = Self(avx2!(_mm256_srli_epi32::<23>(cast(_mm256_cvtepi32_ps(bit.0)))));
        (bit, exponent - splat(127))
    }

    /// The chosen lanes in order, and then values that mean nothing.
    #[inline(always)]
    pub fn compressed(self, chosen: u8) -> [i32; LANES] {
        let members = MEMBERS[usize::from(chosen)];
        let order = avx2!(_mm256_cvtepu8_epi32(_mm_cvtsi64_si128(members)));
        cast(avx2!(_mm256_permutevar8x32_epi32(self.0, order)))
    }
}

impl U16x16 {
    /// The low 16 bits of each lane of two vectors.
    #[inline(always)]
    pub fn low_bits([first, second]: [I32x8; 2]) -> Self {
        Self(avx2!(_mm256_blend_epi16::<0b1010_1010>(first.0, _mm256_slli_epi32::<16>(second.0))))
    }

    /// All ones in the lanes that are equal, and 0 in the rest.
    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        Self(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    /// The lanes whose top bit is set, as bits for each of the vectors of [`Self::low_bits`].
    #[inline(always)]
    pub fn marked_lanes(self) -> [u8; 2] {
        let first = I32x8(avx2!(_mm256_slli_epi32::<16>(self.0)));
        [first.negative_lanes(), I32x8(self.0).negative_lanes()]
    }
}
