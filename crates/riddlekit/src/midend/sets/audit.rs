//! Finding what is wrong with a set that was made elsewhere.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use serde::Serialize;

use super::scorer::Comparison;
use super::{FullReward, Mark, Puzzle, Response, WrongReward};
use crate::base::budget::Meter;
use crate::base::selection::Fingerprint;
use crate::midend::Soundness;
use crate::numbers::LeakIndex;
use crate::{Budget, Limit};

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
    /// What another scorer paid for that answer.
    pub reward: Option<f64>,
    /// Whether the set says that it can be solved.
    pub solvable: Option<bool>,
    /// The set's own solution, which another set's puzzle must not share.
    pub solution: Option<String>,
}

impl Entry {
    /// A row with no answer.
    pub fn new(row: u64, puzzle: Puzzle) -> Self {
        Self { row, puzzle, answer: None, reward: None, solvable: None, solution: None }
    }
}

/// A row that is the same puzzle as another, or shares its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The row.
    pub row: u64,
    /// The first row with that puzzle.
    pub first: u64,
}

/// What an audit found. Two rows are the same puzzle if they differ only in order, or in the names
/// of their letters, pieces or places. Number puzzles and alphametics may differ in their rules too.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// How many rows were examined.
    pub rows: u64,
    /// The rows that are proved to have no solution, whatever their label.
    pub unsolvable: Vec<u64>,
    /// The alphametics that have more than one solution, and the networks with more than one tree.
    pub ambiguous: Vec<u64>,
    /// The number puzzles that can be solved only through a fraction.
    pub needs_fractions: Vec<u64>,
    /// The rows whose label says that they can be solved when they cannot, or the reverse.
    pub mislabelled: Vec<u64>,
    /// The rows that are too large to settle in the memory given.
    pub undecided: Vec<u64>,
    /// The rows that repeat an earlier one.
    pub repeated: Vec<Finding>,
    /// The rows that the other set has too, or gives away.
    pub overlap: Vec<Finding>,
    /// Those of them that are other puzzles than the other set's, but share a solution with one.
    pub leaked: Vec<Finding>,
    /// How many rows have an answer.
    pub answered: u64,
    /// How many of those are right.
    pub correct: u64,
    /// The rows of the wrong answers, by [`Mark::reason`](super::Mark::reason).
    pub wrong: BTreeMap<&'static str, Vec<u64>>,
    /// How many of another scorer's rewards were compared with a settled mark.
    pub compared: u64,
    /// The wrong answers for which that scorer paid in full.
    pub overpaid: Vec<WrongReward>,
    /// The right answers for which it did not.
    pub underpaid: Vec<WrongReward>,
    /// The rows with an answer, for which it gave no number.
    pub unscored: Vec<u64>,
}

/// An audit under way. It takes the rows in pieces, and keeps only a digest of each.
#[derive(Debug, Default)]
pub struct Audit {
    findings: Findings,
    seen: FxHashMap<Fingerprint, u64>,
    other: FxHashMap<Fingerprint, u64>,
    other_solutions: LeakIndex,
    /// It is given if another scorer is audited.
    full_reward: Option<FullReward>,
    /// What the rows on which that scorer was wrong take.
    wrong_reward_bytes: usize,
}

/// What is found of one row, whatever the rows before it.
struct Examined {
    fingerprint: Fingerprint,
    /// `None` if the row is too large to settle.
    soundness: Option<Soundness>,
    /// The row of the other set that shares a solution with it.
    leak: Option<u64>,
    mark: Option<Mark>,
    comparison: Option<Comparison>,
    /// The verdict in words, where another scorer was wrong.
    message: String,
}

impl Audit {
    /// An audit that also finds where another scorer's [rewards](Entry::reward) are wrong.
    pub fn of_scorer(full_reward: FullReward) -> Self {
        Self { full_reward: Some(full_reward), ..Self::default() }
    }

    /// Takes rows of the other set, which this one should not overlap. They come first.
    pub fn avoid(&mut self, entries: &[Entry], budget: &Budget) -> Result<(), Limit> {
        self.make_room(entries, budget)?;
        let prints: Vec<_> = entries.par_iter().map(|entry| entry.puzzle.fingerprint()).collect();
        for (print, entry) in prints.into_iter().zip(entries) {
            self.other.entry(print).or_insert(entry.row);
            if let Puzzle::Numbers(puzzle) = &entry.puzzle {
                self.other_solutions.add(entry.row, puzzle, entry.solution.as_deref(), budget);
            }
        }
        Ok(())
    }

    /// Examines the next rows. At a limit, the findings cover those before the one that met it.
    pub fn examine(&mut self, entries: &[Entry], budget: &Budget) -> Result<(), Limit> {
        self.make_room(entries, budget)?;
        let budget = &budget.silent();
        let examined: Vec<_> =
            entries.par_iter().with_max_len(16).map(|entry| self.examined(entry, budget)).collect();
        for (entry, examined) in entries.iter().zip(examined) {
            self.record(entry, examined?);
        }
        Ok(())
    }

    /// What it has found in all the rows so far.
    pub fn finish(self) -> Findings {
        self.findings
    }

    fn examined(&self, entry: &Entry, budget: &Budget) -> Result<Examined, Limit> {
        Meter::new(budget).check()?;
        let Entry { puzzle, answer, solution, .. } = entry;
        let fingerprint = puzzle.fingerprint();
        let leak = match puzzle {
            Puzzle::Numbers(puzzle) if !self.other.contains_key(&fingerprint) => {
                self.other_solutions.first_leak(puzzle, solution.as_deref(), budget)
            }
            _ => Ok(None),
        };
        let (leak, soundness) = match leak.and_then(|leak| Ok((leak, puzzle.soundness(budget)?))) {
            Ok((leak, soundness)) => (leak, Some(soundness)),
            Err(Limit::Memory | Limit::Size) => (leak.unwrap_or_default(), None),
            Err(limit) => return Err(limit),
        };
        let response = answer.as_deref().map(Response::read);
        let mark = response.as_ref().map(|response| puzzle.mark(response, budget));
        let comparison = self
            .full_reward
            .zip(mark.as_ref())
            .map(|(full, mark)| full.compare(entry.reward, mark));
        let message = match (comparison, response) {
            (Some(Comparison::Wrong(_)), Some(response)) => {
                puzzle.verdict_in_words(&response, budget)
            }
            _ => String::new(),
        };
        Ok(Examined { fingerprint, soundness, leak, mark, comparison, message })
    }

    fn record(&mut self, &Entry { row, solvable, .. }: &Entry, examined: Examined) {
        let Examined { fingerprint, soundness, leak, mark, comparison, message } = examined;
        let findings = &mut self.findings;
        findings.rows += 1;
        match soundness {
            Some(Soundness::Sound) => {}
            Some(Soundness::Unsolvable) => findings.unsolvable.push(row),
            Some(Soundness::Ambiguous) => findings.ambiguous.push(row),
            Some(Soundness::NeedsFractions) => findings.needs_fractions.push(row),
            None => findings.undecided.push(row),
        }
        let is_solvable = soundness.map(|soundness| soundness != Soundness::Unsolvable);
        if solvable.zip(is_solvable).is_some_and(|(label, truth)| label != truth) {
            findings.mislabelled.push(row);
        }
        match self.seen.entry(fingerprint) {
            Occupied(first) => findings.repeated.push(Finding { row, first: *first.get() }),
            Vacant(place) => _ = place.insert(row),
        }
        let finding = |first| Finding { row, first };
        findings.overlap.extend(self.other.get(&fingerprint).copied().or(leak).map(finding));
        findings.leaked.extend(leak.map(finding));
        findings.answered += u64::from(mark.is_some());
        let Some(Mark { reason, .. }) = mark else { return };
        match reason {
            Some(reason) => findings.wrong.entry(reason).or_default().push(row),
            None => findings.correct += 1,
        }
        match comparison {
            Some(Comparison::Agreed) => findings.compared += 1,
            Some(Comparison::Wrong(reward)) => {
                findings.compared += 1;
                self.wrong_reward_bytes += 2 * size_of::<WrongReward>() + message.capacity();
                let rows =
                    if reason.is_some() { &mut findings.overpaid } else { &mut findings.underpaid };
                rows.push(WrongReward { row, reward, reason, message });
            }
            Some(Comparison::Unscored) => findings.unscored.push(row),
            Some(Comparison::Undecided) | None => {}
        }
    }

    fn make_room(&self, entries: &[Entry], budget: &Budget) -> Result<(), Limit> {
        let meter = Meter::new(budget);
        meter.check()?;
        let puzzles = self.seen.len() + self.other.len() + entries.len();
        meter.claim(
            puzzles * BYTES_A_PUZZLE + self.other_solutions.bytes() + self.wrong_reward_bytes,
        )
    }
}
