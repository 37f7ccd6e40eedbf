//! Names that are one stem and a number, as `17`, `n17` or `stop 0017` are. Most large networks have such
//! names, and a list by number is far smaller and quicker than a hash table.

use super::UNKNOWN;
use crate::network::names::Names;
use crate::network::short::short_whole;

/// Fewer names are found quickly in any case.
const LEAST_NAMES: usize = 1 << 10;

/// The list has this many entries for each name that there is when it is made.
const ENTRIES_A_NAME: usize = 8;

/// It is made only if no more than one name in this many has no entry.
const NAMES_AN_OUTLIER: usize = 8;

/// About how many names are tried for that.
const SAMPLE: usize = 256;

/// How a number is made a name.
#[derive(Default)]
struct Spelling {
    stem: String,
    /// Zeros in front fill a number up to this many digits.
    least_digits: usize,
}

impl Spelling {
    /// The ways in which a name could have been made: with no zeros to fill its number, or with them.
    fn possible_for(name: &str) -> [Self; 2] {
        let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        [1, name.len() - stem.len()].map(|least_digits| Self { stem: stem.into(), least_digits })
    }

    /// No two names have the same.
    #[inline(always)]
    fn number_of(&self, name: &str) -> Option<usize> {
        let (stem, digits) = name.as_bytes().split_at_checked(self.stem.len())?;
        let number = short_whole(digits)? as usize;
        let is_filled_so = digits.len() == self.least_digits
            || digits.len() > self.least_digits && digits[0] != b'0';
        // A stem is too short to be worth a call that compares it.
        let has_stem = self.stem.bytes().zip(stem).all(|(own, &other)| own == other);
        (is_filled_so && has_stem).then_some(number)
    }
}

#[derive(Default)]
pub struct Numbered {
    spelling: Spelling,
    /// One more than the place of each number, or 0, so that unused pages are never touched.
    entries: Vec<u32>,
}

impl Numbered {
    /// An empty list for names that are spelled as nearly all of these are, if there is such a way.
    pub fn fitting(names: &Names) -> Option<Self> {
        if names.len() < LEAST_NAMES {
            return None;
        }
        let count = ENTRIES_A_NAME * names.len();
        let sample = (0..names.len() as u32).step_by(names.len() / SAMPLE).map(|at| names.get(at));
        let fits = |spelling: &Spelling| {
            let has_entry = |name| spelling.number_of(name).is_some_and(|number| number < count);
            sample.clone().filter(|&name| !has_entry(name)).count() * NAMES_AN_OUTLIER <= SAMPLE
        };
        // One model could be an outlier itself.
        let models = sample.clone().step_by(SAMPLE / 2);
        let spelling = models.flat_map(Spelling::possible_for).find(fits)?;
        Some(Self { spelling, entries: vec![0; count] })
    }

    pub fn is_in_use(&self) -> bool {
        !self.entries.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.entries[..])
    }

    /// The entry that a name has, or would have.
    #[inline(always)]
    pub fn entry_of(&self, name: &str) -> Option<usize> {
        if !self.is_in_use() {
            return None;
        }
        self.spelling.number_of(name).filter(|&number| number < self.entries.len())
    }

    /// The place in an entry, or [`UNKNOWN`].
    #[inline(always)]
    pub fn place(&self, entry: usize) -> u32 {
        self.entries[entry].checked_sub(1).unwrap_or(UNKNOWN)
    }

    /// The place that the entry has already, or else `place`, which it is given.
    #[inline]
    pub fn add(&mut self, entry: usize, place: u32) -> u32 {
        if self.entries[entry] == 0 {
            self.entries[entry] = place + 1;
        }
        self.place(entry)
    }
}
