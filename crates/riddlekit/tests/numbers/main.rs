//! Number puzzles, tested through the public API.

mod attempt;
mod check;
mod counts;
mod digit_answers;
mod digit_oracle;
mod digits;
mod grade;
mod hints;
mod input;
mod large;
mod oracle;
mod printed;
mod properties;
mod published;
mod survey;

use riddlekit::numbers::{
    self, CheckOptions, Distinct, Expression, Notation, Puzzle, Report, Rules, SolveOptions,
};
use riddlekit::{Budget, Want};

const DISTINCT: [Distinct; 4] = [Distinct::Tree, Distinct::Text, Distinct::Formula, Distinct::Idea];

const NOTATIONS: [Notation; 5] =
    [Notation::Infix, Notation::Prefix, Notation::Steps, Notation::Latex, Notation::Print];

fn puzzle(hand: &str, target: &str, rules: Rules) -> Puzzle {
    Puzzle::new(numbers::parse_hand(hand).unwrap(), target.parse().unwrap(), rules).unwrap()
}

fn rules(usage: &str, steps: &str, ops: &str) -> Rules {
    let mut rules = Rules::default();
    (rules.usage, rules.steps) = (usage.parse().unwrap(), steps.parse().unwrap());
    rules.ops = ops.parse().unwrap();
    rules
}

fn solve_within(puzzle: &Puzzle, want: Want, distinct: Distinct, budget: &Budget) -> Report {
    let mut options = SolveOptions::default();
    (options.want, options.distinct) = (Some(want), distinct);
    numbers::solve(puzzle, &options, budget)
}

fn solve(puzzle: &Puzzle, want: Want, distinct: Distinct) -> Report {
    solve_within(puzzle, want, distinct, &Budget::default())
}

fn count(puzzle: &Puzzle, distinct: Distinct) -> u64 {
    solve(puzzle, Want::Count, distinct).count.unwrap().to_u64().unwrap()
}

/// Reads a solution back in every notation that the checker knows.
#[track_caller]
fn assert_solves(puzzle: &Puzzle, solution: &Expression) {
    for notation in NOTATIONS {
        let text = solution.to_text(notation);
        let verdict = numbers::check(puzzle, &text, &CheckOptions::default(), &Budget::default());
        assert!(verdict.is_correct(), "{puzzle:?}: {text}: {}", verdict.message);
    }
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
