//! A set that is made as it is read.

use std::fmt;

use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::base::selection::Selection;
use crate::base::words::{counted, grouped};
use crate::{Budget, Grade, InputError, Limit};

/// Shares are counted in millionths, so that no rounding builds up.
const WHOLE: usize = 1_000_000;

/// The share is met in each run of this many rows. In a short run, the rows so far would give away
/// the next; with no runs, a set of 2,000 would seldom have just the share that was asked for.
const RUN: usize = 1000;

/// Puzzles of one kind, none of them twice.
pub(crate) trait Source<T>: Send + Sync {
    /// The next puzzle, if any is left. `wanted` says about how many more will be asked for; it
    /// may change how far the source works ahead, but not what it gives.
    fn next(&mut self, wanted: u64, budget: &Budget) -> Result<Option<T>, Limit>;

    /// Whether its end proves that no more exist.
    fn is_exhaustive(&self) -> bool {
        true
    }

    /// Once it has given up: how many tries in a row were in vain.
    fn vain_tries(&self) -> Option<u64> {
        None
    }

    /// What to change, to have more puzzles.
    fn advice(&self) -> Option<String> {
        None
    }

    /// If a mix of grades has ended for want of one: that grade, and how many puzzles it had.
    fn scarce_grade(&self) -> Option<(Grade, u64)> {
        None
    }
}

/// A source whose puzzles are converted.
struct Mapped<T, Convert>(Box<dyn Source<T>>, Convert);

impl<T, U, Convert: Fn(T) -> U + Send + Sync> Source<U> for Mapped<T, Convert> {
    fn next(&mut self, wanted: u64, budget: &Budget) -> Result<Option<U>, Limit> {
        Ok(self.0.next(wanted, budget)?.map(&self.1))
    }

    fn is_exhaustive(&self) -> bool {
        self.0.is_exhaustive()
    }

    fn vain_tries(&self) -> Option<u64> {
        self.0.vain_tries()
    }

    fn advice(&self) -> Option<String> {
        self.0.advice()
    }

    fn scarce_grade(&self) -> Option<(Grade, u64)> {
        self.0.scarce_grade()
    }
}

/// Whether a source's puzzles have a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Solvable,
    Unsolvable,
}

/// Which rows are unsolvable. Every choice of places in a run is as likely as the next.
struct Places {
    /// A share that is too small to count still changes the prompts.
    may_be_unsolvable: bool,
    share: usize,
    /// The part of an unsolvable puzzle that is carried over to the next run.
    carried: usize,
    rows_left: usize,
    unsolvable_left: usize,
    random: Random,
}

impl Places {
    fn new(selection: &Selection) -> Self {
        let mut random = Random::new(selection.own_seed());
        let share = (selection.unsolvable * WHOLE as f64).round() as usize;
        Self {
            may_be_unsolvable: selection.unsolvable > 0.0,
            share,
            carried: random.below(WHOLE),
            rows_left: 0,
            unsolvable_left: 0,
            random,
        }
    }

    fn next(&mut self) -> Kind {
        if self.rows_left == 0 {
            let owed = self.carried + self.share * RUN;
            self.rows_left = RUN;
            self.unsolvable_left = owed / WHOLE;
            self.carried = owed % WHOLE;
        }
        let is_due = self.random.below(self.rows_left) < self.unsolvable_left;
        self.rows_left -= 1;
        self.unsolvable_left -= usize::from(is_due);
        if is_due { Kind::Unsolvable } else { Kind::Solvable }
    }
}

/// The puzzles of a set, one at a time.
pub struct Stream<T> {
    sources: [Box<dyn Source<T>>; 2],
    made: [u64; 2],
    sample: Option<u64>,
    places: Places,
    /// The kind that ran out, or the limit that was met.
    ended: Option<Result<Kind, Limit>>,
}

impl<T> Stream<T> {
    pub(crate) fn new(
        selection: &Selection,
        mut source: impl FnMut(Kind, u64) -> Box<dyn Source<T>>,
    ) -> Result<Self, InputError> {
        if !(0.0..=1.0).contains(&selection.unsolvable) {
            let message = "the share of unsolvable puzzles is from 0 to 1, such as 0.2";
            return Err(InputError::new(message).about("unsolvable"));
        }
        let mut random = Random::new(selection.seed);
        Ok(Self {
            sources: [Kind::Solvable, Kind::Unsolvable].map(|kind| source(kind, random.seed())),
            made: [0; 2],
            sample: selection.sample,
            places: Places::new(selection),
            ended: None,
        })
    }

    /// A stream of a family that makes no unsolvable puzzles.
    pub(crate) fn solvable(
        selection: &Selection,
        source: impl Fn(u64) -> Box<dyn Source<T>>,
    ) -> Result<Self, InputError> {
        if selection.unsolvable != 0.0 {
            return Err(InputError::new("only number puzzles and alphametics come unsolvable"));
        }
        Self::new(selection, |_, seed| source(seed))
    }

    /// One stream in place of some that have the same selection, and have given nothing yet.
    /// `join` is given the sources of one kind, and a seed.
    pub(crate) fn joined(
        streams: Vec<Self>,
        join: impl Fn(Kind, Vec<Box<dyn Source<T>>>, u64) -> Box<dyn Source<T>>,
    ) -> Self {
        let (mut solvable, mut unsolvable, mut shared) = (Vec::new(), Vec::new(), None);
        for Self { sources: [with_solution, without], sample, places, .. } in streams {
            solvable.push(with_solution);
            unsolvable.push(without);
            shared = Some((sample, places));
        }
        let (sample, mut places) = shared.expect("there is a stream");
        let seed = places.random.seed();
        let sources =
            [join(Kind::Solvable, solvable, seed), join(Kind::Unsolvable, unsolvable, seed)];
        Self { sources, made: [0; 2], sample, places, ended: None }
    }

    pub(crate) fn map<U>(
        self,
        convert: impl Fn(T) -> U + Clone + Send + Sync + 'static,
    ) -> Stream<U>
    where
        T: 'static,
    {
        let Self { sources, made, sample, places, ended } = self;
        let mapped = |source| -> Box<dyn Source<U>> { Box::new(Mapped(source, convert.clone())) };
        Stream { sources: sources.map(mapped), made, sample, places, ended }
    }

    /// Whether it may have puzzles with no solution.
    pub(crate) fn may_be_unsolvable(&self) -> bool {
        self.places.may_be_unsolvable
    }

    /// The rest of the puzzles, and last the limit if one is met.
    pub fn iter(&mut self, budget: &Budget) -> impl Iterator<Item = Result<T, Limit>> {
        std::iter::from_fn(move || self.ended.is_none().then(|| self.next(budget))?.transpose())
    }

    /// The next puzzle, or `None` at the end of the set. A stream that has met a limit gives no more.
    pub fn next(&mut self, budget: &Budget) -> Result<Option<T>, Limit> {
        if let Some(ended) = self.ended {
            return ended.map(|_| None);
        }
        let made = self.made();
        let wanted = self.sample.map_or(u64::MAX, |sample| sample - made);
        if wanted == 0 {
            return Ok(None);
        }
        let kind = self.places.next();
        let next = self.sources[kind as usize].next(wanted, budget);
        match next {
            Ok(Some(_)) => self.made[kind as usize] += 1,
            Ok(None) => self.ended = Some(Ok(kind)),
            Err(limit) => self.ended = Some(Err(limit)),
        }
        if let Some(sample) = self.sample {
            Meter::new(budget).report("making puzzles", made, sample);
        }
        next
    }

    /// How many puzzles it has given.
    pub fn made(&self) -> u64 {
        self.made[0] + self.made[1]
    }

    /// Whether the set has ended without a proof that no more puzzles exist.
    pub fn has_given_up(&self) -> bool {
        matches!(self.ended, Some(Ok(kind)) if !self.sources[kind as usize].is_exhaustive())
    }

    /// Once the set has ended with fewer puzzles than were asked for, or none: how many exist or
    /// turned up, and what to change.
    pub fn shortfall(&self) -> Option<String> {
        let kind = self.ended?.ok()?;
        let source = &self.sources[kind as usize];
        let tries = source.vain_tries().map(grouped);
        if self.sample.is_none() && self.made() > 0 && tries.is_none() {
            return None;
        }
        let made = self.made[kind as usize];
        let (noun, count) = match (kind, source.scarce_grade()) {
            (_, Some((grade, count))) => (format!("such {grade} puzzle"), count),
            (Kind::Unsolvable, _) => ("such unsolvable puzzle".to_owned(), made),
            _ if self.places.share > 0 => ("such solvable puzzle".to_owned(), made),
            _ => ("such puzzle".to_owned(), made),
        };
        let some = counted(count, &noun);
        let mut text = match (count, tries) {
            (0, Some(tries)) => format!("no {noun} turned up in {tries} tries"),
            (_, Some(tries)) => {
                format!("only {some} turned up, and none in the last {tries} tries")
            }
            (0, _) if self.has_given_up() => format!("no {noun} turned up"),
            _ if self.has_given_up() => format!("only {some} turned up"),
            (0, _) => format!("no {noun} exists"),
            (1, _) => format!("only {some} exists"),
            _ => format!("only {some} exist"),
        };
        if let Some(sample) = self.sample.filter(|_| self.made() > 0) {
            text += &format!(", so the set has {} of {sample}", self.made());
        }
        if let Some(advice) = source.advice().filter(|_| count == 0 || self.has_given_up()) {
            text += &format!(": {advice}");
        }
        Some(text)
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("made", &self.made()).finish_non_exhaustive()
    }
}
