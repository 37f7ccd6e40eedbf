//! Hints that give away a little more each time, from the start or from the steps made so far.

use super::check::numbers_left;
use super::expression::{Node, NodeKind, Root, root};
use super::grade::Weighed;
use super::solve::{SMALL, first, is_solvable};
use super::{Expression, Notation, Puzzle, Usage};
use crate::base::named::named;
use crate::base::text::listed;
use crate::{Budget, ExplainOptions, InputError, Limit, Number, Status};

/// What a hint gives away, in the order in which they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Whether the target can be made, and with what kind of steps.
    Outlook,
    /// The last operation.
    Operation,
    /// The two values that the last step takes.
    Finish,
    /// Which numbers make each of those.
    Grouping,
    /// One step, worked out.
    Working,
    /// The whole solution.
    Solution,
}

named!(
    Stage,
    "a stage",
    Outlook = "outlook",
    Operation = "operation",
    Finish = "finish",
    Grouping = "grouping",
    Working = "working",
    Solution = "solution"
);

/// One hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How much it gives away.
    pub stage: Stage,
    /// The hint, as a sentence.
    pub text: String,
}

/// The way from where a player stands to the target.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the target can still be made, or else the limit that was met.
    pub status: Status,
    /// The numbers at hand after the given steps, in rising order.
    pub left: Vec<Number>,
    /// The first given step after which the target cannot be made, counted from 1. It is `None` if
    /// the target never could be.
    pub wrong_turn: Option<usize>,
    /// The hints.
    pub steps: Vec<Step>,
    /// How many more hints there are.
    pub withheld: usize,
}

/// Gives hints towards the solution that comes to mind most readily. Given steps that are false or
/// against the rules are an error.
///
/// ```
/// use riddlekit::ExplainOptions;
/// use riddlekit::numbers::{Puzzle, Rules, explain, parse_hand};
///
/// let puzzle = Puzzle::new(parse_hand("1 5 7 9")?, 24.into(), Rules::default())?;
/// let mut options = ExplainOptions::default();
/// options.given = Some("7 - 1 = 6, 6 + 9 = 15".into());
/// assert_eq!(explain(&puzzle, &options, &Default::default())?.wrong_turn, Some(2));
/// # Ok::<(), riddlekit::InputError>(())
/// ```
pub fn explain(
    puzzle: &Puzzle,
    options: &ExplainOptions,
    budget: &Budget,
) -> Result<Explanation, InputError> {
    let piles = numbers_left(puzzle, options.given.as_deref().unwrap_or_default())?;
    let positions: Vec<Puzzle> = piles.into_iter().map(|pile| puzzle.with_held(pile)).collect();
    let mut explanation = from_positions(&positions, budget);
    let shown = options.hints.unwrap_or(usize::MAX).min(explanation.steps.len());
    explanation.withheld = explanation.steps.drain(shown..).len();
    Ok(explanation)
}

/// Every hint for the last of the positions that a player has passed through.
pub(super) fn from_positions(positions: &[Puzzle], budget: &Budget) -> Explanation {
    let now = positions.last().expect("the start is a position");
    let mut explanation = Explanation {
        status: Status::Solved,
        left: now.numbers().to_vec(),
        wrong_turn: None,
        steps: Vec::new(),
        withheld: 0,
    };
    let advice = easiest(now, budget).and_then(|solution| match solution {
        Some(solution) => Ok(hints(now, &solution, positions.len() > 1)),
        None => {
            explanation.status = Status::Impossible;
            explanation.wrong_turn = wrong_turn(positions, budget)?;
            Ok(vec![dead_end(positions, explanation.wrong_turn)])
        }
    });
    match advice {
        Ok(steps) => explanation.steps = steps,
        Err(limit) => explanation.status = Status::Incomplete(limit),
    }
    explanation
}

pub(super) fn easiest(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Expression>, Limit> {
    if puzzle.numbers().len() > SMALL {
        return first(puzzle, budget);
    }
    Ok(Weighed::of(puzzle, budget)?.map(|weighed| weighed.easiest))
}

/// The step after the last position from which the target can be made.
fn wrong_turn(positions: &[Puzzle], budget: &Budget) -> Result<Option<usize>, Limit> {
    for (steps, position) in positions.iter().enumerate().rev().skip(1) {
        if is_solvable(position, budget)? {
            return Ok(Some(steps + 1));
        }
    }
    Ok(None)
}

fn dead_end(positions: &[Puzzle], wrong_turn: Option<usize>) -> Step {
    let lost = &positions[wrong_turn.unwrap_or(0)];
    let fact = format!("{} cannot be made from {}", lost.target(), listed(lost.numbers()));
    let text = match wrong_turn {
        None => format!("There is no solution: {fact}."),
        Some(step) if step + 1 == positions.len() => format!("{fact}. Take back your last step."),
        Some(step) => format!("After step {step}, {fact}. Go back to before that step."),
    };
    Step { stage: Stage::Outlook, text }
}

fn hints(puzzle: &Puzzle, solution: &Expression, has_begun: bool) -> Vec<Step> {
    let (target, step) = (puzzle.target(), |stage, text| Step { stage, text });
    let Root::Step(left, op, right) = root(&solution.tree) else {
        return vec![step(Stage::Solution, format!("You have {target} already."))];
    };
    let mut outlook = format!("{target} can {}be made", if has_begun { "still " } else { "" });
    if puzzle.rules().usage == Usage::Any {
        outlook += &format!(" with {} of the numbers", solution.len());
    }
    outlook +=
        if solution.has_fraction() { ", by way of a fraction." } else { ", with no fractions." };
    let operation = ["an addition", "a subtraction", "a multiplication", "a division"][op as usize];
    let mut steps = vec![
        step(Stage::Outlook, outlook),
        step(Stage::Operation, format!("Let the last step be {operation}.")),
    ];
    let mut working = Vec::new();
    solution.work_out(&mut |worked| working.push((worked.to_string(), worked.result.clone())));
    if let Some((last, _)) = working.last().filter(|_| solution.len() > 2) {
        steps.push(step(Stage::Finish, format!("Aim for {last}.")));
    }
    let recipes: Vec<_> = [left, right].iter().filter_map(|part| recipe(solution, part)).collect();
    if solution.len() > 3 {
        steps.push(step(Stage::Grouping, format!("Make {}.", recipes.join(", and "))));
    }
    working.pop();
    for (index, (worked, result)) in working.into_iter().enumerate() {
        let opening = if index == 0 { "Start with" } else { "Then" };
        steps.push(step(Stage::Working, format!("{opening} {worked} = {result}.")));
    }
    let written = solution.to_text(Notation::Print);
    steps.push(step(Stage::Solution, format!("{written} = {target}")));
    steps
}

/// What a part of a solution comes to and which numbers it takes, unless it is one number.
fn recipe(solution: &Expression, part: &[Node]) -> Option<String> {
    let number = |node: &Node| match node.kind() {
        NodeKind::Leaf(index) => Some(&solution.numbers[index]),
        NodeKind::Step(_) => None,
    };
    let mut numbers: Vec<_> = part.iter().filter_map(number).collect();
    numbers.sort();
    let value = Expression { tree: part.into(), numbers: solution.numbers.clone() }.value();
    (numbers.len() > 1).then(|| format!("{value} from {}", listed(numbers)))
}
