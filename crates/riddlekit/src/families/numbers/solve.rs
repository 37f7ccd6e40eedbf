//! Solving one puzzle: which search to run, and what to say when there is no solution.

use std::borrow::Cow;

use super::rules::Op;
use super::search::exhaustive::{self, Listing};
use super::search::four_cards::Closest;
use super::search::shrink;
use super::{Expression, Puzzle, Rules, Steps, Usage, digits};
use crate::base::named::named;
use crate::{Budget, Count, Limit, Number, Status, Want};

/// Hands up to this size are listed in full by default, and their first solution is the simplest.
pub(super) const SMALL: usize = 6;

/// For a larger hand, proving that there is no gentler solution takes too long.
const MOST_MADE_GENTLE: usize = 7;

/// The attempts that are made on a hand too large to search, before giving up.
const MOST_ATTEMPTS: u32 = 100_000;

/// How many checks of the budget may go into finding one solution after a stop.
const GRACE: u64 = 20_000;

/// When two solutions are one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distinct {
    /// When they are the same expression tree.
    Tree,
    /// When they read the same in infix with only the needed brackets.
    Text,
    /// When they are the same function of the dealt numbers; equal numbers may swap.
    Formula,
    /// As `Formula`, and also when they differ only in how they spend neutral steps such as ×1.
    #[default]
    Idea,
}

named!(
    Distinct,
    "a meaning of distinct",
    Tree = "tree",
    Text = "text",
    Formula = "formula",
    Idea = "idea"
);

/// How to solve.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// What to deliver. `None` means all solutions for up to six numbers, and the first for more.
    /// A digit puzzle with too many solutions to list in a second or two also gives the first.
    pub want: Option<Want>,
    /// List at most this many. The count is still of all.
    pub limit: Option<u64>,
    /// When two solutions are one.
    pub distinct: Distinct,
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// How it ended.
    pub status: Status,
    /// The solutions, simplest first. A stopped search gives some of those that it had met.
    pub solutions: Vec<Expression>,
    /// The number of distinct solutions, if all were counted.
    pub count: Option<Count>,
    /// For an impossible puzzle, an expression for the nearest value, the lower one on a tie. It is
    /// not sought for [`Want::Count`], and is missing if the budget ends first.
    pub nearest: Option<Expression>,
    /// For an impossible puzzle, a solution through fractions that the rules forbid. It is sought
    /// when `nearest` is.
    pub with_fractions: Option<Expression>,
}

/// Solves a puzzle.
pub fn solve(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Report {
    let mut report = search(puzzle, options, budget);
    report
        .solutions
        .truncate(options.limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX));
    report
}

fn search(puzzle: &Puzzle, options: &SolveOptions, budget: &Budget) -> Report {
    let small = puzzle.numbers().len() <= SMALL;
    let want = options.want.unwrap_or(if small { Want::All } else { Want::First });
    if (want == Want::First || matches!(options.distinct, Distinct::Formula | Distinct::Idea))
        && let Some(closest) = Closest::new(puzzle)
    {
        return four_cards(&closest, want, options.distinct, budget);
    }
    let (mut solutions, count) = if want == Want::First {
        match first(puzzle, budget) {
            Ok(Some(solution)) => (vec![solution], Ok(None)),
            Ok(None) => (Vec::new(), Ok(Some(Count::default()))),
            Err(limit) => (Vec::new(), Err(limit)),
        }
    } else if puzzle.rules().are_for_digits() {
        match digits::every(puzzle, options.distinct, options.want.is_some(), budget) {
            Ok(all) => {
                let count = Some(Count::from(all.len() as u64));
                (if want == Want::All { all } else { Vec::new() }, Ok(count))
            }
            Err(Limit::Size | Limit::Memory) if options.want.is_none() => {
                return search(
                    puzzle,
                    &SolveOptions { want: Some(Want::First), ..*options },
                    budget,
                );
            }
            Err(limit) => (Vec::new(), Err(limit)),
        }
    } else {
        let Listing { solutions, count } =
            exhaustive::every(puzzle, options.distinct, want == Want::Count, budget);
        (solutions, count.map(Some))
    };
    let status = match &count {
        Ok(Some(count)) if *count == Count::default() => Status::Impossible,
        Ok(_) => Status::Solved,
        Err(limit) => Status::Incomplete(*limit),
    };
    if let Err(limit) = count
        && want == Want::All
        && solutions.is_empty()
    {
        solutions.extend(after_a_stop(puzzle, limit, budget));
    }
    let explain = status == Status::Impossible && want != Want::Count;
    Report {
        status,
        solutions,
        count: count.unwrap_or(None),
        nearest: explain.then(|| nearest(puzzle, budget)).flatten(),
        with_fractions: explain.then(|| with_fractions(puzzle, budget)).flatten(),
    }
}

/// One solution, if a little more work finds it.
fn after_a_stop(puzzle: &Puzzle, limit: Limit, budget: &Budget) -> Option<Expression> {
    let grace = match limit {
        Limit::Memory | Limit::Size => budget.capped(5 * GRACE),
        _ => budget.grace(GRACE / slowness(puzzle.numbers())),
    };
    match puzzle.numbers().len() {
        _ if puzzle.rules().are_for_digits() => digits::any(puzzle, &grace).ok()?,
        ..=SMALL => None,
        _ => shrink::attempt(puzzle, 0..MOST_ATTEMPTS, &grace).ok()?,
    }
}

/// About how many times longer a step takes with these numbers than with small ones.
pub(super) fn slowness(numbers: &[Number]) -> u64 {
    let bits = numbers.iter().map(Number::bits).max().unwrap_or(0);
    (1 + bits as u64 / 16).pow(2)
}

fn four_cards(closest: &Closest, want: Want, distinct: Distinct, budget: &Budget) -> Report {
    let mut report = Report {
        status: Status::Solved,
        solutions: Vec::new(),
        count: None,
        nearest: None,
        with_fractions: None,
    };
    if !closest.solved {
        (report.status, report.count) = (Status::Impossible, Some(Count::default()));
        report.nearest = closest.simplest().filter(|_| want != Want::Count);
    } else if want == Want::First {
        report.solutions.extend(closest.simplest());
    } else {
        match closest.distinct(distinct == Distinct::Idea, budget) {
            Ok(solutions) => {
                report.count = Some((solutions.len() as u64).into());
                report.solutions = if want == Want::All { solutions } else { Vec::new() };
            }
            Err(limit) => report.status = Status::Incomplete(limit),
        }
    }
    report
}

/// Whether there is a solution, where the 24 game's own path can tell at once.
pub(super) fn plainly_solvable(puzzle: &Puzzle) -> Option<bool> {
    // Stricter steps or fewer operations solve nothing that the 24 game's rules do not.
    let rules = puzzle.rules();
    if rules.usage != Usage::All || !rules.allow.is_empty() {
        return None;
    }
    let solved = Closest::ignoring_rules(puzzle)?.solved;
    (!solved || rules == Rules::default()).then_some(solved)
}

pub(super) fn is_solvable(puzzle: &Puzzle, budget: &Budget) -> Result<bool, Limit> {
    let puzzle = &without_needless_negation(puzzle);
    match plainly_solvable(puzzle) {
        Some(is_solvable) => Ok(is_solvable),
        None => Ok(any(puzzle, budget)?.is_some()),
    }
}

/// Whether every solution passes through a fraction, or `None` if there is no solution.
pub(crate) fn needs_fractions(puzzle: &Puzzle, budget: &Budget) -> Result<Option<bool>, Limit> {
    Ok(whole_if_possible(&without_needless_negation(puzzle), budget)?
        .map(|solution| solution.has_fraction()))
}

/// The puzzle under classic rules, whose searches are far faster, if a minus before a value solves
/// nothing more. With + and −, the size of any step can be made from the sizes of its operands. So
/// where no dealt number and no target is negative, each solution has a twin with no negative value.
fn without_needless_negation(puzzle: &Puzzle) -> Cow<'_, Puzzle> {
    let rules = puzzle.rules();
    let is_needless = rules.only_add_negation()
        && rules.ops.has(Op::Add)
        && rules.ops.has(Op::Sub)
        && puzzle.numbers().iter().chain([puzzle.target()]).all(|number| number.sign().is_ge());
    match is_needless {
        true => Cow::Owned(puzzle.varied(puzzle.target().clone(), rules.classic())),
        false => Cow::Borrowed(puzzle),
    }
}

/// A solution that has a fraction only if all have.
pub(super) fn whole_if_possible(
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Option<Expression>, Limit> {
    let rules = puzzle.rules();
    if plainly_solvable(puzzle) == Some(false) {
        return Ok(None);
    }
    if rules.steps == Steps::Rational {
        let whole =
            puzzle.varied(puzzle.target().clone(), Rules { steps: Steps::Integer, ..rules });
        if let Some(solution) = any(&whole, budget)? {
            return Ok(Some(solution));
        }
    }
    any(puzzle, budget)
}

/// The solution to teach from, which keys and hints show. It is the first that [`solve`] gives,
/// unless another does without its fractions, or without both those and its negative steps. A class
/// that has met neither can then follow it, whatever the rules allow.
pub fn gentlest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    let simplest = |puzzle: &Puzzle| match Closest::new(puzzle) {
        Some(closest) => Ok(closest.solved.then(|| closest.simplest()).flatten()),
        None => first(puzzle, budget),
    };
    let (rules, Some(solution)) = (puzzle.rules(), simplest(puzzle)?) else { return Ok(None) };
    let stricter: &[Steps] = match rules.steps {
        _ if puzzle.numbers().len() > MOST_MADE_GENTLE => &[],
        // Avoiding a fraction could take a heap of roots and factorials, which is no gentler.
        _ if !rules.allow.is_empty() => &[],
        Steps::Rational => &[Steps::Whole, Steps::Integer],
        Steps::Integer => &[Steps::Whole],
        _ => &[],
    };
    for &steps in stricter {
        let strict = Rules { steps, ..rules };
        if solution.keeps_steps(strict) {
            break;
        }
        if let Some(gentler) = simplest(&puzzle.varied(puzzle.target().clone(), strict))? {
            return Ok(Some(gentler));
        }
    }
    Ok(Some(solution))
}

/// The solution that is quickest to find.
fn any(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    if puzzle.rules().are_for_digits() {
        digits::any(puzzle, budget)
    } else if puzzle.numbers().len() <= SMALL {
        exhaustive::any(puzzle, budget)
    } else {
        first(puzzle, budget)
    }
}

pub(super) fn first(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    if puzzle.rules().are_for_digits() {
        return digits::first(puzzle, budget);
    }
    if puzzle.numbers().len() <= SMALL {
        return exhaustive::simplest(puzzle, budget);
    }
    let quick = quick_attempts(puzzle);
    if let Some(solution) = shrink::attempt(puzzle, 0..quick, budget)? {
        return Ok(Some(solution));
    }
    match exhaustive::any(puzzle, budget) {
        Err(limit @ (Limit::Size | Limit::Memory)) => {
            shrink::attempt(puzzle, quick..MOST_ATTEMPTS, budget)?.map(Some).ok_or(limit)
        }
        finished => finished,
    }
}

/// How many attempts to make first: a small share of what the exhaustive search would cost.
pub(super) fn quick_attempts(puzzle: &Puzzle) -> u32 {
    let mut numbers: Vec<_> = puzzle.numbers().iter().collect();
    numbers.sort();
    // Repeats leave fewer parts to search, as in a smaller hand.
    let copies = numbers.chunk_by(|a, b| a == b).map(<[_]>::len);
    let parts = copies.fold(1usize, |parts, copies| parts.saturating_mul(copies + 1));
    match (parts.ilog2() as usize).max(numbers.len() * 2 / 3) {
        ..=7 => 4,
        8 => 32,
        9 => 500,
        _ => 10_000,
    }
}

fn nearest(puzzle: &Puzzle, budget: &Budget) -> Option<Expression> {
    let nearest =
        if puzzle.rules().are_for_digits() { digits::nearest } else { exhaustive::nearest };
    let value = nearest(puzzle, budget).ok()??;
    first(&puzzle.varied(value, puzzle.rules()), budget).ok()?
}

fn with_fractions(puzzle: &Puzzle, budget: &Budget) -> Option<Expression> {
    if puzzle.rules().steps == Steps::Rational {
        return None;
    }
    let loose =
        puzzle.varied(puzzle.target().clone(), Rules { steps: Steps::Rational, ..puzzle.rules() });
    // Past eight numbers, a full search with fractions would take far longer than the proof did.
    let found = match puzzle.numbers().len() {
        _ if puzzle.rules().are_for_digits() => digits::briefly(&loose, budget),
        ..=8 => first(&loose, budget),
        _ => shrink::attempt(&loose, 0..500, budget),
    };
    found.ok()?.filter(Expression::has_fraction)
}
