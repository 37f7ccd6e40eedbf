//! Testing whether a set of words makes a puzzle with one solution, or with none.

use std::ops::ControlFlow;

use super::pool::Pool;
use super::{Generated, Operation};
use crate::alphametic::grade::quick_grade;
use crate::alphametic::search::{Engine, Halt, Linear, Pace, Stack, Stretch, Weighted};
use crate::alphametic::{Puzzle, Solution, check, solve_twice};
use crate::base::budget::Meter;
use crate::base::stream::Kind;
use crate::{Budget, Grade, Limit, Status};

/// About how many microseconds it takes to grade a puzzle, to parse and solve one, and to test a
/// sum of ten letters by its weights alone.
pub const WORK_OF_A_GRADE: u64 = 1000;
pub const WORK_OF_A_SOLUTION: u64 = 60;
const WORK_OF_A_TEST: u64 = 2;

/// The grade of a puzzle, unless another is wanted. The checker confirms its solution.
pub fn checked_grade(
    puzzle: &Puzzle,
    solution: &Solution,
    wanted: Option<Grade>,
    meter: &Meter,
    budget: &Budget,
) -> Result<Option<Grade>, Limit> {
    let grade = quick_grade(puzzle, wanted, meter)?;
    if wanted.is_none() || grade.is_some() {
        let verdict = check(puzzle, &solution.to_string(), budget);
        assert!(verdict.is_correct(), "the checker refuses {solution}: {}", verdict.message);
    }
    Ok(grade)
}

/// Some tests, and about how many microseconds they took.
#[derive(Default)]
pub struct Effort {
    pub tries: u64,
    pub work: u64,
}

/// One thread's room for tests, so that a sum that fails allocates nothing.
pub struct Judge<'a> {
    pool: &'a Pool,
    kind: Kind,
    /// Whether a solvable puzzle gets a grade even if none was asked for.
    grades: bool,
    budget: &'a Budget,
    meter: &'a Meter<'a>,
    pace: Pace<'a>,
    /// For each letter of the alphabet, one more than its index among the weights, or 0.
    slots: Vec<u8>,
    letters: Vec<usize>,
    weights: Vec<Weighted<i64>>,
    sorted: Vec<Weighted<i64>>,
    search: Linear<i64>,
    stack: Stack<i64>,
    effort: Effort,
}

impl<'a> Judge<'a> {
    pub fn new(pool: &'a Pool, kind: Kind, budget: &'a Budget, meter: &'a Meter<'a>) -> Self {
        Self {
            pool,
            kind,
            grades: pool.is_graded(),
            budget,
            meter,
            pace: Pace::new(meter),
            slots: vec![0; pool.alphabet],
            letters: Vec::new(),
            weights: Vec::new(),
            sorted: vec![Weighted::default(); pool.options.rules.base as usize],
            search: Linear::default(),
            stack: Stack::default(),
            effort: Effort::default(),
        }
    }

    pub fn grading(self, grades: bool) -> Self {
        Self { grades, ..self }
    }

    /// What it has spent since it was last asked.
    pub fn take_effort(&mut self) -> Effort {
        std::mem::take(&mut self.effort)
    }

    /// The puzzle, if it has one solution or none, as is wanted, and belongs in the set.
    pub fn test(
        &mut self,
        addends: &mut [usize],
        total: usize,
    ) -> Result<Option<Generated>, Limit> {
        let (options, entries) = (&self.pool.options, &self.pool.entries);
        self.effort.tries += 1;
        let is_sum = options.operation == Operation::Sum;
        // No addend is longer than the total, so all have weights if it has.
        let has_weights = is_sum && !entries[total].weights.is_empty();
        if has_weights && options.has_usual_digits() && !self.sum_fits(addends, total)? {
            return Ok(None);
        }
        addends.sort_by_key(|&index| (std::cmp::Reverse(entries[index].value), index));
        let words: Vec<&str> = addends.iter().map(|&index| entries[index].text.as_str()).collect();
        let text =
            format!("{}={}", words.join(if is_sum { "+" } else { "*" }), entries[total].text);
        // Only too many letters, or two that look the same, can be at fault here.
        let Ok(puzzle) = Puzzle::parse(&text, &options.rules) else { return Ok(None) };
        self.label(puzzle, [&*addends, &[total][..]].concat())
    }

    fn label(&mut self, puzzle: Puzzle, entries: Vec<usize>) -> Result<Option<Generated>, Limit> {
        let (options, mut report) = (&self.pool.options, solve_twice(&puzzle, self.budget));
        self.effort.work += WORK_OF_A_SOLUTION;
        if let Status::Incomplete(limit) = report.status {
            return Err(limit);
        }
        if report.found != u64::from(self.kind == Kind::Solvable) {
            return Ok(None);
        }
        let fingerprint = options.is_set().then(|| puzzle.fingerprint());
        if fingerprint.is_some_and(|fingerprint| !options.selection.takes(|| fingerprint)) {
            return Ok(None);
        }
        let (solution, mut grade) = (report.solutions.pop(), None);
        if let Some(solution) = solution.as_ref().filter(|_| self.grades || options.grade.is_some())
        {
            self.effort.work += WORK_OF_A_GRADE;
            grade = checked_grade(&puzzle, solution, options.grade, self.meter, self.budget)?;
            if options.grade.is_some() && grade.is_none() {
                return Ok(None);
            }
        }
        let may_be_unsolvable = options.selection.unsolvable > 0.0;
        Ok(Some(Generated { puzzle, solution, grade, fingerprint, entries, may_be_unsolvable }))
    }

    fn sum_fits(&mut self, addends: &[usize], total: usize) -> Result<bool, Limit> {
        if !self.weigh(addends, total) {
            return Ok(false);
        }
        // Two letters that are alike in weight and in their rules could swap digits.
        let are_twins = |pair: &[Weighted<i64>]| {
            pair[0].allowed != 0
                && (pair[0].weight, pair[0].allowed) == (pair[1].weight, pair[1].allowed)
        };
        let wanted = usize::from(self.kind == Kind::Solvable);
        if wanted == 1 && self.sorted.windows(2).any(are_twins) {
            return Ok(false);
        }
        self.effort.work += WORK_OF_A_TEST << self.letters.len().saturating_sub(10).min(20);
        self.search.reset(&self.sorted, 0);
        let mut found = 0;
        let mut count = |_: &[u8]| {
            found += 1;
            if found <= wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        match self.search.walk_on(
            &mut self.stack,
            Stretch::whole(self.search.unknowns()),
            &mut self.pace,
            &mut count,
        ) {
            Err(Halt::Limit(limit)) => Err(limit),
            _ => Ok(found == wanted),
        }
    }

    /// Sorts the sum's weights, and tells whether it has few enough letters.
    fn weigh(&mut self, addends: &[usize], total: usize) -> bool {
        let rules = &self.pool.options.rules;
        self.letters.drain(..).for_each(|letter| self.slots[letter] = 0);
        self.weights.clear();
        self.weights.resize(rules.base as usize, Weighted::default());
        for (sign, index) in addends.iter().map(|&index| (1, index)).chain([(-1, total)]) {
            let entry = &self.pool.entries[index];
            for &(letter, weight) in &entry.weights {
                if self.slots[letter] == 0 {
                    let unknown = self.letters.len();
                    if unknown == rules.most_letters() {
                        return false;
                    }
                    self.weights[unknown] =
                        Weighted { weight: 0, allowed: rules.digits(), unknown: unknown as u8 };
                    self.letters.push(letter);
                    self.slots[letter] = unknown as u8 + 1;
                }
                self.weights[usize::from(self.slots[letter] - 1)].weight += sign * weight;
            }
            self.weights[usize::from(self.slots[entry.weights[0].0] - 1)].allowed &=
                !u64::from(entry.length > 1);
        }
        // Counting what goes before each weight sorts so few with no branch to mispredict.
        for (index, entry) in self.weights.iter().enumerate() {
            let (before, after) = self.weights.split_at(index);
            let rank = before
                .iter()
                .map(|other| usize::from(other.weight <= entry.weight))
                .chain(after.iter().map(|other| usize::from(other.weight < entry.weight)));
            self.sorted[rank.sum::<usize>()] = entry.clone();
        }
        true
    }
}
