//! Hints that give away a little more each time, from the start or from the steps made so far.

mod hints;
pub(super) mod spare;

use self::hints::hints;
use super::Puzzle;
use super::check::follow_towards;
use super::puzzle::Held;
use super::solve::{gentlest, is_solvable};
use crate::base::named::named;
use crate::base::text::listed;
use crate::{Budget, ExplainOptions, InputError, Limit, Number, Status};

/// What a hint gives away, in the order in which they come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Whether the target can be made, and with what kind of steps.
    Outlook,
    /// That only some of the numbers make the target, and how to use up the others.
    Idea,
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
    Idea = "idea",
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

/// Gives hints towards the [`gentlest`] solution. Given steps that are false or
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
    let advice = gentlest(now, budget).and_then(|solution| match solution {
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
