//! Exact division by one multiplication, for many dividends and one divisor.

/// A positive divisor, as a power of two and the inverse of its odd part modulo 2^64.
#[derive(Clone, Copy)]
pub struct Divisor {
    inverse: u64,
    twos: u32,
}

impl Divisor {
    #[inline(always)]
    pub fn new(divisor: u64) -> Self {
        let twos = divisor.trailing_zeros();
        let odd = divisor >> twos;
        // The first guess is right in five bits, and each of Newton's steps doubles that.
        let mut inverse = odd.wrapping_mul(3) ^ 2;
        for _ in 0..4 {
            inverse = inverse.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(inverse)));
        }
        Self { inverse, twos }
    }

    /// The quotient if it is whole, and otherwise something above `u64::MAX / divisor`.
    ///
    /// The map is one to one, and the multiples of the divisor take all the results up to there.
    #[inline(always)]
    pub fn divide(self, dividend: u64) -> u64 {
        dividend.wrapping_mul(self.inverse).rotate_right(self.twos)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotient_is_exact_or_out_of_range() {
        for divisor in (1..200).chain([1 << 20, 999_983, (1 << 26) - 1]) {
            for dividend in (0..500).chain((0..500).map(|near| (divisor << 26) - near)) {
                let quotient = Divisor::new(divisor).divide(dividend);
                let found = (quotient <= u64::MAX / divisor).then_some(quotient);
                assert_eq!(found, dividend.is_multiple_of(divisor).then_some(dividend / divisor));
            }
        }
    }
}
