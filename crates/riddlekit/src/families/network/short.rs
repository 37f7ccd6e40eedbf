//! Short texts, read as one machine word.

/// The first eight bytes of a text.
#[inline(always)]
pub fn start_of(bytes: &[u8]) -> u64 {
    // Two loads that overlap take any length without a loop.
    match (bytes.first_chunk::<8>(), bytes.first_chunk::<4>().zip(bytes.last_chunk::<4>())) {
        (Some(all), _) => u64::from_le_bytes(*all),
        (_, Some((low, high))) => {
            u64::from(u32::from_le_bytes(*low))
                | u64::from(u32::from_le_bytes(*high)) << (8 * (bytes.len() - 4))
        }
        _ => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// A whole number of up to eight digits, which are all read at once.
#[inline(always)]
pub fn short_whole(field: &[u8]) -> Option<u32> {
    const ONES: u64 = u64::MAX / 255;
    if !(1..=8).contains(&field.len()) {
        return None;
    }
    // The shift puts zeros in front of the number.
    let digits = (start_of(field) ^ (ONES * u64::from(b'0'))) << (64 - 8 * field.len());
    if (digits | digits.wrapping_add(ONES * (0x80 - 10))) & (ONES << 7) != 0 {
        return None;
    }
    let pairs = (10 * digits + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (100 * pairs + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(fours.wrapping_mul(10_000).wrapping_add(fours >> 32) as u32)
}
