//! Grades that are relative to a deal, for sheets and for play.
//!
//! A family's grades were made for its usual deals. All the puzzles of a young class's deal may be
//! easy, and yet some are easier than others. So a deal that lacks a grade is divided into four
//! grades of its own. A generated row is not: its grade is that of its id.

use super::options::Settings;
use crate::base::selection::Fingerprint;
use crate::{Budget, Grade, Limit, numbers};

/// How many puzzles show what a deal is like.
const SAMPLE: usize = 120;

/// A deal has a grade if one puzzle in this many has it.
const RAREST: usize = 24;

/// A deal that the sample holds whole has a grade if it has a page of it.
const PAGE: usize = 12;

/// How many places near each quarter of a sample are tried as the start of a grade.
const PLACES_TRIED: usize = 6;

/// A puzzle's place in the order from easy to hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty {
    grade: Grade,
    hundredths: i64,
    /// It orders puzzles that are equally hard.
    lot: u64,
}

impl Difficulty {
    pub fn new(grade: Grade, score: f64, id: &str) -> Self {
        Self { grade, hundredths: (100.0 * score).round() as i64, lot: Fingerprint::of(id).kind() }
    }

    fn first_of_its_equals(self) -> Self {
        Self { lot: 0, ..self }
    }
}

/// The grade and the score that place a number puzzle in its deal, given its family's. Where the
/// working says more than those, it has the score of that and no grade above the first.
pub fn placing(
    puzzle: &numbers::Puzzle,
    graded: Option<(Grade, f64)>,
    budget: &Budget,
) -> Result<Option<(Grade, f64)>, Limit> {
    let Some(graded) = graded else { return Ok(None) };
    Ok(Some(numbers::working_score(puzzle, budget)?.map_or(graded, |score| (Grade::Easy, score))))
}

/// The grades of one deal.
#[derive(Clone, Debug)]
pub struct Scale {
    /// Where medium, hard and expert start. A deal of under four puzzles has fewer.
    starts: Vec<Difficulty>,
}

impl Scale {
    /// The sample is dealt from this seed and with no grade, so that a deal has one scale.
    pub const SEED: u64 = 0;

    /// The sample of puzzles that are slow to deal or to grade.
    pub const LEAST_SAMPLE: usize = 24;

    /// Whether a deal with these options is one that its family's grades were made for.
    pub fn is_needless(deal: &Settings) -> bool {
        deal.iter().all(|(name, _)| matches!(name, "rules" | "theme" | "preset"))
    }

    /// How many puzzles to sample. `numbers` is the deal, if it is one of number puzzles.
    pub fn sample_size(numbers: Option<&numbers::GenerateOptions>) -> usize {
        match numbers.map(numbers::GenerateOptions::graded_a_second) {
            None => SAMPLE,
            Some(None) => 0,
            Some(Some(affordable)) => (affordable as usize).clamp(Self::LEAST_SAMPLE, SAMPLE),
        }
    }

    /// The scale of a deal, unless its family's grades suit it. `size` puzzles were asked for.
    pub fn of(sample: Vec<Difficulty>, size: usize) -> Option<Self> {
        let least = if sample.len() < size { PAGE } else { size / RAREST };
        let has = |grade| sample.iter().filter(|puzzle| puzzle.grade == grade).count() >= least;
        let is_suited = sample.is_empty() || Grade::ALL.into_iter().all(has);
        (!is_suited).then(|| Self::dividing(sample))
    }

    /// The scale that divides a sample into four grades.
    pub fn dividing(mut sample: Vec<Difficulty>) -> Self {
        sample.sort();
        let starts = match between_scores(&sample) {
            Some(places) => places.map(|place| sample[place].first_of_its_equals()).into(),
            None => {
                quarters(sample.len()).iter().filter_map(|&at| sample.get(at)).copied().collect()
            }
        };
        Self { starts }
    }

    pub fn grade(&self, puzzle: Difficulty) -> Grade {
        Grade::ALL[self.starts.partition_point(|&start| start <= puzzle)]
    }

    /// That grade, or the hardest that the deal has.
    pub fn nearest(&self, grade: Grade) -> Grade {
        grade.min(Grade::ALL[self.starts.len()])
    }
}

/// Where the last three of four equal shares start. Any that are left over go to the first.
fn quarters(count: usize) -> [usize; 3] {
    [1, 2, 3].map(|shares| shares * (count / 4) + shares.min(count % 4))
}

/// The most even starts that part no equally hard puzzles, if they leave no grade rare.
fn between_scores(sample: &[Difficulty]) -> Option<[usize; 3]> {
    let level = |place: usize| sample[place].first_of_its_equals();
    let rises: Vec<_> =
        (1..sample.len()).filter(|&place| level(place - 1) < level(place)).collect();
    let even = quarters(sample.len());
    let [first, second, third] = even.map(|quarter| {
        let mut near = rises.clone();
        near.sort_by_key(|place| place.abs_diff(quarter));
        near.truncate(PLACES_TRIED);
        near
    });
    let mut choices = Vec::new();
    for &medium in &first {
        for &hard in &second {
            choices.extend(third.iter().map(|&expert| [medium, hard, expert]));
        }
    }
    let least = sample.len().div_ceil(RAREST);
    choices.retain(|&[medium, hard, expert]| {
        [0, medium, hard, expert, sample.len()].windows(2).all(|ends| ends[0] + least <= ends[1])
    });
    let unevenness = |starts: &[usize; 3]| -> usize {
        starts.iter().zip(even).map(|(start, quarter)| start.abs_diff(quarter).pow(2)).sum()
    };
    choices.into_iter().min_by_key(unevenness)
}
