//! Finding what is wrong with a set that was made elsewhere.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Puzzle, Response};
use crate::base::budget::Meter;
use crate::base::selection::Fingerprint;
use crate::{Budget, Limit, Status, alphametic, numbers};

/// What a remembered puzzle takes, with the room that its table keeps spare.
const BYTES_A_PUZZLE: usize = 64;

/// A row of a set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Where it is, such as its line.
    pub row: u64,
    /// Its puzzle.
    pub puzzle: Puzzle,
    /// An answer, or a model's whole response, to be marked.
    pub answer: Option<String>,
    /// Whether the set says that it can be solved.
    pub solvable: Option<bool>,
}

impl Entry {
    /// A row with no answer.
    pub fn new(row: u64, puzzle: Puzzle) -> Self {
        Self { row, puzzle, answer: None, solvable: None }
    }
}

/// A row that is the same puzzle as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The row.
    pub row: u64,
    /// The first row with that puzzle.
    pub first: u64,
}

/// What an audit found. Two rows are the same puzzle if they differ only in the order of their
/// numbers or addends, in the names of their letters, or in their rules.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// How many rows were examined.
    pub rows: u64,
    /// The rows that are proved to have no solution, whatever their label.
    pub unsolvable: Vec<u64>,
    /// The alphametics that have more than one solution.
    pub ambiguous: Vec<u64>,
    /// The number puzzles that can be solved only through a fraction.
    pub needs_fractions: Vec<u64>,
    /// The rows whose label says that they can be solved when they cannot, or the reverse.
    pub mislabelled: Vec<u64>,
    /// The rows that are too large to settle in the memory given.
    pub undecided: Vec<u64>,
    /// The rows that repeat an earlier one.
    pub repeated: Vec<Finding>,
    /// The rows that the other set has too.
    pub overlap: Vec<Finding>,
    /// How many rows have an answer.
    pub answered: u64,
    /// How many of those are right.
    pub correct: u64,
    /// The rows of the wrong answers, by [`Mark::reason`](super::Mark::reason).
    pub wrong: BTreeMap<&'static str, Vec<u64>>,
}

/// An audit under way. It takes the rows in pieces, and keeps only a digest of each.
#[derive(Debug, Default)]
pub struct Audit {
    findings: Findings,
    seen: FxHashMap<Fingerprint, u64>,
    other: FxHashMap<Fingerprint, u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Sound,
    Unsolvable,
    Ambiguous,
    NeedsFractions,
    Undecided,
}

impl Audit {
    /// Takes rows of the other set, which this one should not overlap. They come first.
    pub fn avoid(&mut self, entries: &[Entry], budget: &Budget) -> Result<(), Limit> {
        self.make_room(entries, budget)?;
        let prints: Vec<_> = entries.par_iter().map(|entry| entry.puzzle.fingerprint()).collect();
        for (print, entry) in prints.into_iter().zip(entries) {
            self.other.entry(print).or_insert(entry.row);
        }
        Ok(())
    }

    /// Examines the next rows. At a limit, the findings cover those before the one that met it.
    pub fn examine(&mut self, entries: &[Entry], budget: &Budget) -> Result<(), Limit> {
        self.make_room(entries, budget)?;
        let budget = &budget.silent();
        let judge = |entry: &Entry| {
            let standing =
                Meter::new(budget).check().and_then(|()| standing(&entry.puzzle, budget));
            let standing = match standing {
                Err(Limit::Memory | Limit::Size) => Standing::Undecided,
                standing => standing?,
            };
            let mark = entry
                .answer
                .as_ref()
                .map(|answer| entry.puzzle.mark(&Response::read(answer), budget));
            Ok((entry.puzzle.fingerprint(), standing, mark))
        };
        let judged: Vec<Result<_, Limit>> =
            entries.par_iter().with_max_len(16).map(judge).collect();
        let findings = &mut self.findings;
        for (&Entry { row, solvable, .. }, judged) in entries.iter().zip(judged) {
            let (print, standing, mark) = judged?;
            findings.rows += 1;
            match standing {
                Standing::Sound => {}
                Standing::Unsolvable => findings.unsolvable.push(row),
                Standing::Ambiguous => findings.ambiguous.push(row),
                Standing::NeedsFractions => findings.needs_fractions.push(row),
                Standing::Undecided => findings.undecided.push(row),
            }
            if standing != Standing::Undecided && solvable == Some(standing == Standing::Unsolvable)
            {
                findings.mislabelled.push(row);
            }
            match self.seen.entry(print) {
                Occupied(first) => findings.repeated.push(Finding { row, first: *first.get() }),
                Vacant(place) => _ = place.insert(row),
            }
            findings.overlap.extend(self.other.get(&print).map(|&first| Finding { row, first }));
            findings.answered += u64::from(mark.is_some());
            match mark.map(|mark| mark.reason) {
                Some(Some(reason)) => findings.wrong.entry(reason).or_default().push(row),
                Some(None) => findings.correct += 1,
                None => {}
            }
        }
        Ok(())
    }

    /// What it has found in all the rows so far.
    pub fn finish(self) -> Findings {
        self.findings
    }

    fn make_room(&self, entries: &[Entry], budget: &Budget) -> Result<(), Limit> {
        let meter = Meter::new(budget);
        meter.check()?;
        meter.claim((self.seen.len() + self.other.len() + entries.len()) * BYTES_A_PUZZLE)
    }
}

fn standing(puzzle: &Puzzle, budget: &Budget) -> Result<Standing, Limit> {
    match puzzle {
        Puzzle::Numbers(puzzle) => Ok(match numbers::needs_fractions(puzzle, budget)? {
            None => Standing::Unsolvable,
            Some(true) => Standing::NeedsFractions,
            Some(false) => Standing::Sound,
        }),
        Puzzle::Alphametic(puzzle) => match alphametic::solve_twice(puzzle, budget) {
            report if report.found > 1 => Ok(Standing::Ambiguous),
            alphametic::Report { status: Status::Incomplete(limit), .. } => Err(limit),
            report if report.found == 0 => Ok(Standing::Unsolvable),
            _ => Ok(Standing::Sound),
        },
    }
}
