//! Hints that give away a little more each time, from the start or from the steps made so far.

use super::check::follow_towards;
use super::expression::{Root, leaves, root};
use super::grade::Weighed;
use super::operation::{Binary, Unary};
use super::puzzle::Held;
use super::solve::{SMALL, first, is_solvable};
use super::{Expression, Extra, Extras, Notation, Puzzle, Usage};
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
    /// The numbers at hand after the given steps, in rising order unless the rules keep their order.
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
    let given = options.given.as_deref().unwrap_or_default();
    // Only under digit rules can the same steps leave several positions.
    let mut is_hopeful = |held: &[Held]| {
        given.is_empty()
            || !puzzle.rules().are_for_digits()
            || is_solvable(&puzzle.with_held(held.to_vec()), budget) != Ok(false)
    };
    let piles = follow_towards(puzzle, given, &mut is_hopeful).map_err(|fault| {
        InputError::new(format!("the given steps do not hold: {}", fault.message))
    })?;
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
    let proviso =
        lost.rules().proviso().map(|proviso| format!(", where {proviso}")).unwrap_or_default();
    let fact = format!("{} cannot be made from {}{proviso}", lost.target(), listed(lost.numbers()));
    let text = match wrong_turn {
        None => format!("There is no solution: {fact}."),
        Some(step) if step + 1 == positions.len() => format!("{fact}. Take back your last step."),
        Some(step) => format!("After step {step}, {fact}. Go back to before that step."),
    };
    Step { stage: Stage::Outlook, text }
}

fn hints(puzzle: &Puzzle, solution: &Expression, has_begun: bool) -> Vec<Step> {
    let (target, step) = (puzzle.target(), |stage, text| Step { stage, text });
    let written = solution.to_text(Notation::Print);
    let (operation, operands) = match root(&solution.tree) {
        Root::Leaf(_) => return vec![step(Stage::Solution, format!("You have {target} already."))],
        Root::Numeral => {
            return vec![step(Stage::Solution, format!("Write the digits as {written}."))];
        }
        Root::Unary(Unary::Negate, operand) => ("a change of sign", vec![operand]),
        Root::Unary(op, operand) => (op.extra().in_words(), vec![operand]),
        Root::Binary(left, Binary::Power, right) => (Extra::Power.in_words(), vec![left, right]),
        Root::Binary(left, Binary::Arithmetic(op), right) => {
            let names = ["an addition", "a subtraction", "a multiplication", "a division"];
            (names[op as usize], vec![left, right])
        }
    };
    let mut steps = vec![
        step(Stage::Outlook, outlook(puzzle, solution, has_begun)),
        step(Stage::Operation, format!("Let the last step be {operation}.")),
    ];
    let mut working = Vec::new();
    solution.walk(&mut |worked| {
        working.push((worked.in_print(&solution.numbers), worked.result.clone()))
    });
    if let Some((last, _)) = working.pop().filter(|_| !working.is_empty()) {
        steps.push(step(Stage::Finish, format!("Aim for {last}.")));
    }
    let recipes: Vec<_> =
        operands.iter().filter_map(|part| recipe(puzzle, &solution.part(part))).collect();
    if solution.len() > 3 && operands.len() > 1 {
        steps.push(step(Stage::Grouping, format!("Make {}.", recipes.join(", and "))));
    }
    for (index, (worked, result)) in working.into_iter().enumerate() {
        let opening = if index == 0 { "Start with" } else { "Then" };
        steps.push(step(Stage::Working, format!("{opening} {worked} = {result}.")));
    }
    steps.push(step(Stage::Solution, format!("{written} = {target}")));
    steps
}

fn outlook(puzzle: &Puzzle, solution: &Expression, has_begun: bool) -> String {
    let mut outlook =
        format!("{} can {}be made", puzzle.target(), if has_begun { "still " } else { "" });
    if puzzle.rules().usage == Usage::Any {
        outlook += &format!(" with {} of the numbers", solution.len());
    }
    let extras: Vec<_> =
        Extras::ALL.iter().filter(|&extra| solution.uses(extra) > 0).map(Extra::in_words).collect();
    match (extras.is_empty(), solution.has_fraction()) {
        (true, true) => format!("{outlook}, by way of a fraction."),
        (true, false) => format!("{outlook}, with no fractions."),
        (false, _) => format!("{outlook}, using {}.", listed(extras)),
    }
}

/// What a part of a solution comes to and which numbers it takes, unless it is one number.
fn recipe(puzzle: &Puzzle, part: &Expression) -> Option<String> {
    let mut numbers: Vec<_> = leaves(&part.tree).map(|index| &part.numbers[index]).collect();
    if !puzzle.rules().in_order {
        numbers.sort();
    }
    (numbers.len() > 1).then(|| format!("{} from {}", part.value(), listed(numbers)))
}
