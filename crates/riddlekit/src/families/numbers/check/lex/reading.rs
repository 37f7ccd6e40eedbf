//! The ways to read a text that could be read in several.

use crate::numbers::{Extra, Rules};

/// One way to read a text. The default is the likeliest.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub strict: bool,
    /// Whether `=2,500` is one number, and not the end of one step and the start of the next.
    pub groups_thousands: bool,
    /// Whether `=6 (9-5)` and `=6 -4` end a step at the space, and are not a product and a difference.
    pub splits_at_spaces: bool,
    /// Whether `= 3!` is a factorial even if 3 is the target.
    pub never_cheers: bool,
    /// Whether `√4!` is `(√4)!`, and not `√(4!)`.
    pub takes_roots_first: bool,
}

impl Reading {
    /// The readings besides the default that could make a difference to a text.
    pub fn others(text: &str, rules: Rules) -> impl Iterator<Item = Self> {
        let has_factorial = rules.allow.has(Extra::Factorial) && text.contains(['!', '！']);
        let has_bare_root = || {
            let mut after_names = text.split("sqrt").skip(1);
            text.contains('√') || after_names.any(|rest| !rest.starts_with(['(', '{']))
        };
        let doubts = u8::from(text.contains(','))
            | u8::from(text.matches('=').nth(1).is_some()) << 1
            | u8::from(has_factorial && text.contains(['=', '＝'])) << 2
            | u8::from(has_factorial && has_bare_root()) << 3;
        (1..=doubts).filter(move |mix| mix & !doubts == 0).map(|mix| Self {
            strict: false,
            groups_thousands: mix & 1 != 0,
            splits_at_spaces: mix & 2 != 0,
            never_cheers: mix & 4 != 0,
            takes_roots_first: mix & 8 != 0,
        })
    }
}
