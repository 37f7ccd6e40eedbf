//! Testing whether a set of words makes a puzzle with one solution, or with none.

use std::ops::ControlFlow;

use super::carries::may_add_up;
use super::pool::Pool;
use super::{Generated, Operation};
use crate::alphametic::grade::quick_grade;
use crate::alphametic::search::{
    self, Engine, Halt, Linear, Pace, Stack, Stretch, Weighted, WeightedSum,
};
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
    sum: WeightedSum<i64>,
    search: Linear<i64>,
    stack: Stack<i64>,
    effort: Effort,
    /// Whether anyone asks for the work in its effort.
    counts_work: bool,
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
            sum: WeightedSum {
                weights: vec![Weighted::default(); pool.options.rules.base as usize],
                digits: pool.options.rules.digits(),
                constant: 0,
            },

            search: Linear::default(),
            stack: Stack::default(),
            effort: Effort::default(),
            counts_work: true,
        }
    }

    pub fn grading(self, grades: bool) -> Self {
        Self { grades, ..self }
    }

    pub fn counting_work(self, counts_work: bool) -> Self {
        Self { counts_work, ..self }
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
        let wanted = u64::from(self.kind == Kind::Solvable);
        let is_impossible = self.has_clashing_carries(addends, total);
        // The work that a sum is charged decides where a set ends, and follows from its weights.
        if is_impossible && !self.counts_work {
            return Ok(wanted == 0);
        }
        if !self.weigh(addends, total) {
            return Ok(false);
        }
        // Two letters that are alike in weight and in their rules could swap digits.
        let are_twins = |pair: &[Weighted<i64>]| {
            pair[0].allowed != 0
                && (pair[0].weight, pair[0].allowed) == (pair[1].weight, pair[1].allowed)
        };
        if wanted == 1 && self.sum.weights.windows(2).any(are_twins) {
            return Ok(false);
        }
        self.effort.work += WORK_OF_A_TEST << self.letters.len().saturating_sub(10).min(20);
        if is_impossible {
            return Ok(wanted == 0);
        }
        match self.count(wanted + 1) {
            Err(Halt::Limit(limit)) => Err(limit),
            found => Ok(found == Ok(wanted)),
        }
    }

    fn has_clashing_carries(&self, addends: &[usize], total: usize) -> bool {
        let row = |index: usize| self.pool.entries[index].row;
        let &[first, second] = addends else { return false };
        let (Some(first), Some(second), Some(total)) = (row(first), row(second), row(total)) else {
            return false;
        };
        !may_add_up([first, second], total)
    }

    /// How many solutions the sum that was weighed has, up to `most`.
    fn count(&mut self, most: u64) -> Result<u64, Halt> {
        if let Some(found) = search::count(&self.sum, most, None, &mut self.pace)? {
            return Ok(found);
        }
        self.search.reset(&self.sum);
        let mut found = 0;
        let mut count = |_: &[u8]| {
            found += 1;
            if found < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let whole = Stretch::whole(self.search.unknowns());
        match self.search.walk_on(&mut self.stack, whole, &mut self.pace, &mut count) {
            Ok(()) | Err(Halt::Enough) => Ok(found),
            Err(halt) => Err(halt),
        }
    }

    /// Sorts the sum's weights, and tells whether it has few enough letters.
    fn weigh(&mut self, addends: &[usize], total: usize) -> bool {
        let rules = &self.pool.options.rules;
        let (most_letters, allowed) = (rules.most_letters(), rules.digits());
        self.letters.drain(..).for_each(|letter| self.slots[letter] = 0);
        self.weights.clear();
        self.weights.resize(rules.base as usize, Weighted::default());
        for (sign, index) in addends.iter().map(|&index| (1, index)).chain([(-1, total)]) {
            let entry = &self.pool.entries[index];
            for &(letter, weight) in &entry.weights {
                if self.slots[letter] == 0 {
                    let unknown = self.letters.len();
                    if unknown == most_letters {
                        return false;
                    }
                    self.weights[unknown] = Weighted { weight: 0, allowed, unknown: unknown as u8 };
                    self.letters.push(letter);
                    self.slots[letter] = unknown as u8 + 1;
                }
                self.weights[usize::from(self.slots[letter] - 1)].weight += sign * weight;
            }
            self.weights[usize::from(self.slots[entry.weights[0].0] - 1)].allowed &=
                !u64::from(entry.length > 1);
        }
        self.sum.sort_from(&self.weights);
        true
    }
}
