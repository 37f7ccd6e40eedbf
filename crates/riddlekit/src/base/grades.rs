//! Several grades in one set: a range of them, or a mix in given shares.

use std::hash::Hash;
use std::str::FromStr;

use rustc_hash::FxHashSet;

use crate::base::random::Random;
use crate::base::stream::{Kind, Source};
use crate::base::text::quoted;
use crate::{Budget, Grade, InputError, Limit, Stream};

/// The weight of the greatest share. Every number up to 16 divides it, so small ratios are exact.
const GREATEST_WEIGHT: f64 = 720_720_000.0;

/// A mix starts at one of its first so many turns, chosen by the seed. Otherwise every set of one
/// puzzle would have the same grade.
const FIRST_TURNS: usize = 1200;

/// The grades that a set is to have. It is read from `hard`, `easy..hard`, `easy,hard` or
/// `easy:3,hard:1`.
///
/// Grades without shares take equal turns for as long as each has puzzles. Shares are kept
/// throughout, so such a set ends when one of its grades runs out.
///
/// ```
/// use riddlekit::numbers::{self, GenerateOptions};
/// use riddlekit::{Budget, Grade, Grades};
///
/// let mut options = GenerateOptions::default();
/// options.selection.sample = Some(8);
/// let deal = |grade| {
///     options.grade = Some(grade);
///     numbers::generate(&options)
/// };
/// let mut set = "easy:3,hard:1".parse::<Grades>()?.mix(deal, |row| row.puzzle.id())?;
/// let budget = Budget::default();
/// assert_eq!(set.iter(&budget).flatten().filter(|row| row.grade == Some(Grade::Hard)).count(), 2);
/// # Ok::<(), riddlekit::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grades {
    /// At least one grade, from the easiest, each with a weight above 0.
    weights: Vec<(Grade, u64)>,
    keeps_shares: bool,
}

impl From<Grade> for Grades {
    fn from(grade: Grade) -> Self {
        Self { weights: vec![(grade, 1)], keeps_shares: false }
    }
}

impl FromStr for Grades {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let keeps_shares = text.contains([':', '=']);
        let mut shares = Vec::new();
        for part in text.split(',') {
            let (names, share) = match part.split_once([':', '=']) {
                Some((names, share)) => (names, read_share(share)?),
                None if keeps_shares => {
                    let message = format!("{} has no share, as in easy:3,hard:1", quoted(part));
                    return Err(InputError::new(message));
                }
                None => (part, 1.0),
            };
            shares.extend(read_range(names)?.map(|grade| (grade, share)));
        }
        shares.sort_by_key(|&(grade, _)| grade);
        if let Some(pair) = shares.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(InputError::new(format!("{} is given twice", pair[0].0)));
        }
        shares.retain(|&(_, share)| share > 0.0);
        let greatest = shares.iter().map(|&(_, share)| share).reduce(f64::max);
        let greatest = greatest.ok_or_else(|| InputError::new("every share is 0"))?;
        let weight = |share: f64| (share / greatest * GREATEST_WEIGHT).round().max(1.0) as u64;
        let weights = shares.into_iter().map(|(grade, share)| (grade, weight(share))).collect();
        Ok(Self { weights, keeps_shares })
    }
}

fn read_share(text: &str) -> Result<f64, InputError> {
    let share = text.trim().trim_end_matches('%').parse().ok();
    share.filter(|share: &f64| share.is_finite() && *share >= 0.0).ok_or_else(|| {
        InputError::new(format!("{} is not a share, such as 3, 0.25 or 25%", quoted(text)))
    })
}

fn read_range(text: &str) -> Result<impl Iterator<Item = Grade> + use<>, InputError> {
    let (easiest, hardest) = text.split_once("..").unwrap_or((text, text));
    let range = easiest.trim().parse::<Grade>()?..=hardest.trim().parse()?;
    if range.is_empty() {
        return Err(InputError::new(format!("in {}, put the easier grade first", quoted(text))));
    }
    Ok(Grade::ALL.into_iter().filter(move |grade| range.contains(grade)))
}

impl Grades {
    /// One set, drawn from the sets that `deal` gives for each grade. They must differ in nothing
    /// else. An unsolvable puzzle has no grade and may be in several of them, so it is known by `id`.
    pub fn mix<T: 'static, Id: Hash + Eq + Send + Sync + 'static, E>(
        &self,
        mut deal: impl FnMut(Grade) -> Result<Stream<T>, E>,
        id: fn(&T) -> Id,
    ) -> Result<Stream<T>, E> {
        if let [(grade, _)] = self.weights[..] {
            return deal(grade);
        }
        let sets = self.weights.iter().map(|&(grade, _)| deal(grade)).collect::<Result<_, E>>()?;
        Ok(Stream::joined(sets, |kind, sources, seed| {
            let share =
                |(&(grade, weight), source)| Share { grade, weight, source, turns: 0, made: 0 };
            let is_solvable = kind == Kind::Solvable;
            let mut mix = Mix {
                shares: self.weights.iter().zip(sources).map(share).collect(),
                spent: Vec::new(),
                keeps_shares: self.keeps_shares && is_solvable,
                seen: (!is_solvable).then(FxHashSet::default),
                id,
            };
            mix.skip_turns(Random::new(seed).below(FIRST_TURNS));
            Box::new(mix)
        }))
    }
}

struct Share<T> {
    grade: Grade,
    weight: u64,
    source: Box<dyn Source<T>>,
    turns: u64,
    made: u64,
}

struct Mix<T, Id> {
    shares: Vec<Share<T>>,
    /// The shares that have run out.
    spent: Vec<Share<T>>,
    keeps_shares: bool,
    /// The puzzles so far, if the sources may repeat each other.
    seen: Option<FxHashSet<Id>>,
    id: fn(&T) -> Id,
}

impl<T, Id> Mix<T, Id> {
    fn skip_turns(&mut self, count: usize) {
        for _ in 0..count {
            let due = self.due().expect("no share has run out yet");
            self.shares[due].turns += 1;
        }
    }

    /// The share whose turn it is, by Webster's method of apportionment. However early the set is
    /// cut off, each grade then has close to its share.
    fn due(&self) -> Option<usize> {
        let claim = |own: usize, other: usize| {
            u128::from(self.shares[own].weight) * (2 * u128::from(self.shares[other].turns) + 1)
        };
        (0..self.shares.len())
            .min_by(|&first, &second| claim(second, first).cmp(&claim(first, second)))
    }
}

impl<T, Id: Hash + Eq + Send + Sync> Source<T> for Mix<T, Id> {
    fn next(&mut self, wanted: u64, budget: &Budget) -> Result<Option<T>, Limit> {
        while let Some(due) = self.due() {
            let total: u64 = self.shares.iter().map(|share| share.weight).sum();
            let share = &mut self.shares[due];
            let own = (u128::from(wanted) * u128::from(share.weight)).div_ceil(total.into());
            let Some(puzzle) = share.source.next(own as u64, budget)? else {
                self.spent.push(self.shares.remove(due));
                if self.keeps_shares {
                    break;
                }
                continue;
            };
            if self.seen.as_mut().is_none_or(|seen| seen.insert((self.id)(&puzzle))) {
                share.turns += 1;
                share.made += 1;
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    fn is_exhaustive(&self) -> bool {
        self.spent.iter().all(|share| share.source.is_exhaustive())
    }

    fn vain_tries(&self) -> Option<u64> {
        self.spent.iter().rev().find_map(|share| share.source.vain_tries())
    }

    fn advice(&self) -> Option<String> {
        self.spent.last()?.source.advice()
    }

    fn scarce_grade(&self) -> Option<(Grade, u64)> {
        self.spent.last().filter(|_| self.keeps_shares).map(|share| (share.grade, share.made))
    }
}
