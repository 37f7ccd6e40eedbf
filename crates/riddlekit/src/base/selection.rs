//! Which puzzles a set takes. A puzzle's split and shard follow from the puzzle alone, so that no
//! seed or deal can put it in two.

use std::fmt;
use std::str::FromStr;

use siphasher::sip128::SipHasher13;

use crate::InputError;
use crate::base::named::named;
use crate::base::text::quoted;

/// The version of the generators. Within one version, the same options give the same bytes.
pub const GENERATOR: u32 = 2;

/// One puzzle in this many is kept for testing.
pub(crate) const TEST_ONE_IN: u64 = 5;

/// The two parts of all puzzles, which share none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// About four fifths of them.
    Train,
    /// The other fifth.
    Test,
}

named!(Split, "a split", Train = "train", Test = "test");

/// One of some shards, which share no puzzle. It is read and written as `K/N`, with K from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// Shard `index` of `count`.
    pub fn new(index: u32, count: u32) -> Result<Self, InputError> {
        if index >= count {
            let message = format!("there is no shard {index}/{count}: K/N counts K from 0 to N-1");
            return Err(InputError::new(message));
        }
        Ok(Self { index, count })
    }
}

impl FromStr for Shard {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = |part: &str| part.trim().parse().ok();
        let parts =
            text.split_once('/').and_then(|(index, count)| number(index).zip(number(count)));
        let fault = || InputError::new(format!("{} is not a shard, such as 0/8", quoted(text)));
        parts.ok_or_else(fault).and_then(|(index, count)| Self::new(index, count))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// Which of the possible puzzles to make. The default is all that can be solved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Selection {
    /// Make only this many. A smaller sample is the start of a larger one.
    pub sample: Option<u64>,
    /// The same seed gives the same puzzles, on any platform and with any number of threads.
    pub seed: u64,
    /// Take only puzzles of this split.
    pub split: Option<Split>,
    /// Take only puzzles of this shard.
    pub shard: Option<Shard>,
    /// The share, from 0 to 1, of puzzles that are proved to have no solution. Each full thousand
    /// rows hold that share, at places that are drawn at random.
    pub unsolvable: f64,
}

impl Selection {
    /// Whether the puzzle with this fingerprint is in the split and the shard.
    pub(crate) fn takes(&self, fingerprint: impl FnOnce() -> Fingerprint) -> bool {
        if self.split.is_none() && self.shard.is_none() {
            return true;
        }
        let Fingerprint(for_split, for_shard) = fingerprint();
        self.split.is_none_or(|split| (split == Split::Test) == (for_split % TEST_ONE_IN == 0))
            && self
                .shard
                .is_none_or(|shard| for_shard % u64::from(shard.count) == u64::from(shard.index))
    }

    /// A seed that no other split or shard shares, even if `seed` is the same.
    pub(crate) fn own_seed(&self) -> u64 {
        let split = self.split.map_or("", Split::name);
        let shard = self.shard.map_or(String::new(), |shard| shard.to_string());
        Fingerprint::of(&format!("{} {split} {shard}", self.seed)).0
    }

    /// It takes about one puzzle in this many.
    pub(crate) fn rarity(&self) -> u64 {
        let split = if self.split == Some(Split::Test) { TEST_ONE_IN } else { 1 };
        split * self.shard.map_or(1, |shard| u64::from(shard.count))
    }
}

/// A digest of a puzzle that is the same however the puzzle is ordered or lettered. Splits rest on
/// it, so it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64, u64);

impl Fingerprint {
    pub fn of(canonical: &str) -> Self {
        let (first, second) = SipHasher13::new().hash(canonical.as_bytes()).as_u64();
        Self(first, second)
    }

    /// The same for all the puzzles that must be in one split.
    pub fn kind(self) -> u64 {
        self.0
    }

    /// The same puzzle, kept in the split of a wider kind that it belongs to.
    pub fn in_split_of(self, kind: Self) -> Self {
        Self(kind.0, self.1)
    }
}
