//! What digit puzzles add to the rules: further operations, and a bound on their results.

use std::fmt;
use std::num::NonZeroU128;
use std::str::FromStr;

use crate::base::named::named;
use crate::base::text::{quoted, span_in};
use crate::{InputError, Number};

/// An operation beyond + − × ÷.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extra {
    /// Dealt whole numbers side by side, as in `44`. No whole part starts with a needless 0.
    Join,
    /// A decimal point before a dealt whole number, as in `.4` or, with joining, `4.4`.
    Point,
    /// `a^b`, where that is rational. `0^0` is 1, and a negative base needs an integer exponent.
    Power,
    /// The square root, where that is rational.
    Root,
    /// The factorial of a whole number.
    Factorial,
    /// A minus before one value.
    Negate,
}

named!(
    Extra,
    "an operation to allow",
    Join = "join",
    Point = "point",
    Power = "power",
    Root = "root" | "sqrt",
    Factorial = "factorial",
    Negate = "negate",
);

impl Extra {
    const ALL: [Self; 6] =
        [Self::Join, Self::Point, Self::Power, Self::Root, Self::Factorial, Self::Negate];
}

/// A set of [`Extra`] operations, read from text such as `join,root`, `all` or `none`. The default
/// is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Extras(u8);

impl Extras {
    /// All six.
    pub const ALL: Self = Self::of(&Extra::ALL);

    /// The set of these operations.
    pub const fn of(extras: &[Extra]) -> Self {
        match extras {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    /// Whether it holds an operation.
    pub fn has(self, extra: Extra) -> bool {
        self.0 >> extra as u8 & 1 == 1
    }

    /// Whether it holds none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Its operations.
    pub fn iter(self) -> impl Iterator<Item = Extra> {
        Extra::ALL.into_iter().filter(move |&extra| self.has(extra))
    }

    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromStr for Extras {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let read = |word: &str| match word {
            _ if word.is_empty() || word.eq_ignore_ascii_case("none") => Ok(Self::default()),
            _ if word.eq_ignore_ascii_case("all") => Ok(Self::ALL),
            _ => word.parse().map(|extra| Self::of(&[extra])),
        };
        text.split([',', ' ']).try_fold(Self::default(), |extras, word| {
            Ok(extras.with(read(word).map_err(|error| error.at(span_in(text, word)))?))
        })
    }
}

impl fmt::Display for Extras {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.iter().map(Extra::name).collect();
        f.pad(&if names.is_empty() { "none".to_owned() } else { names.join(",") })
    }
}

/// The largest numerator or denominator that a step may give: a whole number from 1 to 10^38. It is
/// read from text such as `1000`, `1e18` or `10^18`, and displays in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bound(NonZeroU128);

impl Bound {
    /// What a search with powers or factorials keeps to, unless the rules give a bound.
    pub const USUAL: Self = Self(NonZeroU128::new(10u128.pow(18)).unwrap());

    const LARGEST: u128 = 10u128.pow(38);

    /// The bound as an integer.
    pub fn get(self) -> u128 {
        self.0.get()
    }

    /// The bound for people: `10^18` for a large power of ten, and else its digits.
    pub fn in_short(self) -> String {
        self.exponent().map_or_else(|| self.to_string(), |exponent| format!("10^{exponent}"))
    }

    pub(crate) fn exponent(self) -> Option<u32> {
        let exponent = self.0.ilog10();
        (exponent >= 6 && 10u128.pow(exponent) == self.get()).then_some(exponent)
    }

    pub(crate) fn admits(self, result: &Number) -> bool {
        result.height() <= self.get().into()
    }
}

impl FromStr for Bound {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let exponent = text.trim().strip_prefix("10^").or_else(|| text.trim().strip_prefix("10**"));
        let number = exponent.map_or_else(|| text.parse(), |power| format!("1e{power}").parse());
        let whole = number.ok().and_then(|number: Number| number.to_string().parse().ok());
        whole.map(Self).filter(|bound| bound.get() <= Self::LARGEST).ok_or_else(|| {
            InputError::new(format!("{} is not a whole number from 1 to 10^38", quoted(text)))
        })
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
