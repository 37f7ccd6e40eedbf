//! Sets of small whole numbers as bits, on which adding or subtracting a constant is a shift.

pub fn words_for(highest: u64) -> usize {
    (highest / 64) as usize + 1
}

#[inline(always)]
pub fn insert(bits: &mut [u64], value: u64) {
    bits[(value / 64) as usize] |= 1 << (value % 64);
}

#[inline(always)]
pub fn insert_all(into: &mut [u64], from: &[u64]) {
    into.iter_mut().zip(from).for_each(|(word, more)| *word |= more);
}

/// Inserts `value + offset` for each value of `from`, as far as `into` reaches.
#[inline(always)]
pub fn insert_raised(into: &mut [u64], from: &[u64], offset: u64) {
    let shift = offset % 64;
    let Some([first, rest @ ..]) = into.get_mut((offset / 64) as usize..) else { return };
    *first |= from[0] << shift;
    // Shifting twice makes a shift by 64 come out as 0, and leaves the loop free to be vectorised.
    for ((word, below), at) in rest.iter_mut().zip(from).zip(&from[1..]) {
        *word |= at << shift | below >> 1 >> (63 - shift);
    }
}

/// Inserts `value - offset` for each value of `from`, which must reach a word past all that matter.
#[inline(always)]
pub fn insert_lowered(into: &mut [u64], from: &[u64], offset: u64) {
    let (from, shift) = (&from[(offset / 64) as usize..], offset % 64);
    for ((word, at), above) in into.iter_mut().zip(from).zip(&from[1..]) {
        *word |= at >> shift | above << 1 << (63 - shift);
    }
}

/// How many members a set has.
#[inline(always)]
pub fn count(bits: &[u64]) -> usize {
    bits.iter().map(|word| word.count_ones() as usize).sum()
}

/// The positions of a word's set bits.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros().into());
        word &= word.wrapping_sub(1);
        position
    })
}

/// The members of a set, in rising order.
#[inline(always)]
pub fn members(bits: &[u64]) -> impl Iterator<Item = u64> {
    bits.iter().zip(0..).flat_map(|(&word, index)| ones(word).map(move |bit| index * 64 + bit))
}

/// 64 bytes of 0 or 1, as the bits of a word.
#[inline(always)]
pub fn packed(bytes: &[u8]) -> u64 {
    // The product gathers the low bit of each of eight bytes in its top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    bytes.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | gather(eight))
}
