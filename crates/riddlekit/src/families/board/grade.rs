//! How hard a puzzle is: the length of its first shortest solution, and the ways to stray from that.

use std::collections::VecDeque;

use super::search::cells::{self, Key, Search, Space};
use super::search::dead_ends::DeadEnds;
use super::search::{Halt, Seen, Successors};
use super::{Move, Puzzle, SolveOptions, solve};
use crate::base::budget::Meter;
use crate::base::words::counted;
use crate::{Budget, Grade, Grading, Limit, Status};

/// What each move of the solution adds to the score, beside a point for each bit of choice there.
const MOVE_POINTS: f64 = 2.0;

/// What a step would add if every move there were a dead end.
const DEAD_END_POINTS: f64 = 2.5;

/// The least scores of medium, hard and expert. With the points above, they are fitted so that nearly
/// every start of a graded preset's length has that grade.
const THRESHOLDS: [f64; 3] = [19.5, 37.5, 51.5];

/// The same for blocks, whose puzzles are far longer. They part Rush Hour boards at about 10, 18 and
/// 28 moves.
const BLOCK_THRESHOLDS: [f64; 3] = [44.0, 82.0, 125.0];

/// The search for dead ends makes at most this many bytes of positions. That settles every move of
/// peg solitaire on 15 holes.
const MOST_PROBED_BYTES: usize = 160_000;

/// It starts from the end of the solution, where proofs are short, and goes at most this far back.
const MOST_PROBED_STEPS: usize = 500;

/// Grades a puzzle. It takes little longer than solving it.
pub fn grade(puzzle: &Puzzle, budget: &Budget) -> Grading {
    let report = solve(puzzle, &SolveOptions::default(), budget);
    let Some(solution) = report.solutions.first() else {
        let reason = report.ground.map(|ground| format!("has no solution: {ground}"));
        return Grading::ungraded(report.status, reason.as_deref());
    };
    match Work::of(puzzle, solution.moves(), budget) {
        Ok(work) => Grading::new(work.grade(), work.score(), work.reasons()),
        Err(limit) => Grading::ungraded(Status::Incomplete(limit), None),
    }
}

/// What a solver meets along a solution.
#[derive(Default)]
pub(super) struct Work {
    length: usize,
    /// The legal moves at all the steps, without those that take back the move before.
    choices: usize,
    /// The sum of the logarithm of each step's choices.
    bits: f64,
    /// How many moves off the solution were followed to the end, and how many of them lose.
    probed: usize,
    dead_ends: usize,
    /// The sum of the share of each step's choices that lose.
    risk: f64,
    is_of_blocks: bool,
}

impl Work {
    /// The moves are the puzzle's first shortest solution.
    pub fn of(puzzle: &Puzzle, moves: &[Move], budget: &Budget) -> Result<Self, Limit> {
        if puzzle.start.metric().is_some() {
            return Ok(Self::of_blocks(puzzle, moves));
        }
        let mut walk = Walk { puzzle, moves, work: Self::default() };
        cells::run(&puzzle.start, &mut walk, budget).map(|()| walk.work)
    }

    /// A block can always go back, so there is no dead end to look for.
    fn of_blocks(puzzle: &Puzzle, moves: &[Move]) -> Self {
        let mut work = Self { length: moves.len(), is_of_blocks: true, ..Self::default() };
        let mut position = puzzle.start.clone();
        for (made, &step) in moves.iter().enumerate() {
            let choices = position.moves().len() - usize::from(made > 0);
            work.choices += choices;
            work.bits += libm::log2(choices as f64);
            position.play(step);
        }
        work
    }

    /// Whether the moves alone leave the score of a puzzle of blocks low enough for a grade.
    pub fn could_have_grade_of_blocks(length: usize, grade: Grade) -> bool {
        Grade::by_score(MOVE_POINTS * length as f64, BLOCK_THRESHOLDS) <= grade
    }

    /// The same as [`Self::of`], for a search that has the puzzle's space already.
    pub fn within<K: Key>(
        space: &Space<K>,
        puzzle: &Puzzle,
        moves: &[Move],
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let can_lose = !puzzle.start.board.links.are_reversible();
        let mut work = Self { length: moves.len(), ..Self::default() };
        let mut key = space.pack(&puzzle.start.cells);
        let mut previous = None;
        // The last steps, each as its position and the results of the moves that stray from it.
        let mut forks = VecDeque::new();
        // The sum of the share of each step's choices that stray, and are not yet probed.
        let mut unprobed = 0.0;
        for &step in moves {
            meter.check()?;
            let mut choices = space.moves(&key);
            choices.retain(|(_, next)| Some(next) != previous.as_ref());
            work.choices += choices.len();
            work.bits += libm::log2(choices.len() as f64);
            unprobed += 1.0 - 1.0 / choices.len() as f64;
            let taken = choices.iter().position(|(other, _)| *other == step);
            let (_, next) = choices.remove(taken.expect("a shortest solution takes no move back"));
            if can_lose {
                forks.push_front((key.clone(), choices));
                forks.truncate(MOST_PROBED_STEPS.min(MOST_PROBED_BYTES / space.packed_bytes()));
            }
            previous = Some(std::mem::replace(&mut key, next));
        }

        let is_goal = |key: &K| puzzle.is_goal(space.symbols(key));
        let mut search = DeadEnds::new(space, is_goal, MOST_PROBED_BYTES / space.packed_bytes());
        for (key, strays) in &forks {
            search.note_alive(key);
            let share = 1.0 / (strays.len() + 1) as f64;
            for is_dead in strays.iter().map_while(|(_, next)| search.is_dead(next)) {
                work.probed += 1;
                work.dead_ends += usize::from(is_dead);
                work.risk += if is_dead { share } else { 0.0 };
                unprobed -= share;
            }
        }
        // The moves that there was no time for are taken to lose as often as the others.
        work.risk += unprobed.max(0.0) * work.dead_ends as f64 / work.probed.max(1) as f64;
        Ok(work)
    }

    pub fn score(&self) -> f64 {
        let score = MOVE_POINTS * self.length as f64 + self.bits + DEAD_END_POINTS * self.risk;
        (10.0 * score).round() / 10.0
    }

    pub fn grade(&self) -> Grade {
        Grade::by_score(self.score(), if self.is_of_blocks { BLOCK_THRESHOLDS } else { THRESHOLDS })
    }

    fn reasons(&self) -> Vec<String> {
        if self.length == 0 {
            return vec!["starts at its goal".to_owned()];
        }
        let others = self.choices - self.length;
        let mut reasons = vec![format!("takes {} at the fewest", counted(self.length, "move"))];
        reasons.push(match others {
            0 => "leaves no choice along the way".to_owned(),
            _ => format!("offers {} along the way", counted(others, "other move")),
        });
        if self.dead_ends > 0 {
            let bound = if self.probed < others { "at least " } else { "" };
            let count = counted(self.dead_ends, "dead end");
            reasons.push(format!(
                "has {bound}{count} among those, from which the goal cannot be reached"
            ));
        }
        reasons
    }
}

struct Walk<'a> {
    puzzle: &'a Puzzle,
    moves: &'a [Move],
    work: Work,
}

impl Search for Walk<'_> {
    fn run<K: Key>(
        &mut self,
        space: &Space<K>,
        _: &mut dyn Seen<Space<K>>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        self.work = Work::within(space, self.puzzle, self.moves, meter)?;
        Ok(())
    }
}
