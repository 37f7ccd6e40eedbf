//! The best next move, and what each of the others costs.

use super::{Ground, Move, Position, Puzzle, Solution, SolveOptions, replay, solve};
use crate::base::words::counted;
use crate::{Budget, ExplainOptions, InputError, Limit, Status};

/// A legal move, and what follows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub step: Move,
    /// Whether the goal can still be reached after it, or else the limit that was met.
    pub status: Status,
    /// The fewest moves to the goal by way of this one, itself included.
    pub length: Option<usize>,
}

/// One hint.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The hint, as a sentence.
    pub text: String,
}

/// The way from where a player stands to the goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Whether the goal can be reached, or else the limit that was met.
    pub status: Status,
    /// The position after the given moves.
    pub position: Position,
    /// The hints: how far the goal is, which piece to move, and where.
    pub steps: Vec<Step>,
    /// How many more hints there are.
    pub withheld: usize,
    /// The fewest moves to the goal.
    pub length: Option<usize>,
    /// The first move of the first shortest solution, alone, unless the goal is reached already.
    pub best: Option<Solution>,
    /// Every legal move, the better ones first.
    pub choices: Vec<Choice>,
    /// Why the goal cannot be reached.
    pub ground: Option<Ground>,
}

/// Gives hints, and weighs up every move. If any hint is withheld, so are the best move and the
/// choices. Given moves that are not legal are an error.
pub fn explain(
    puzzle: &Puzzle,
    options: &ExplainOptions,
    budget: &Budget,
) -> Result<Explanation, InputError> {
    let puzzle = replay(puzzle, options.given.as_deref().unwrap_or_default())?;
    let mut explanation = weigh_moves(&puzzle, budget);
    let first = explanation.best.as_ref().map(|best| best.moves[0]);
    let texts = hint_texts(explanation.status, explanation.length, first);
    explanation.steps = texts.into_iter().map(|text| Step { text }).collect();
    let shown = options.hints.unwrap_or(usize::MAX).min(explanation.steps.len());
    explanation.withheld = explanation.steps.drain(shown..).len();
    if explanation.withheld > 0 {
        (explanation.best, explanation.choices) = (None, Vec::new());
    }
    Ok(explanation)
}

/// The hints alone, for which no other move than the best is weighed.
pub(crate) fn hints(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<String>, Limit> {
    let report = solve(puzzle, &SolveOptions::default(), budget);
    let first = report.solutions.first().and_then(|solution| solution.moves.first().copied());
    match report.status {
        Status::Incomplete(limit) => Err(limit),
        status => Ok(hint_texts(status, report.length, first)),
    }
}

fn hint_texts(status: Status, length: Option<usize>, first: Option<Move>) -> Vec<String> {
    match (status, length, first) {
        (_, Some(length), Some(first)) => vec![
            format!("The goal is {} away.", counted(length, "move")),
            format!("Move the piece in cell {}.", first.from),
            format!("Move it to cell {}.", first.to),
        ],
        (Status::Impossible, ..) => {
            vec!["The goal cannot be reached from here. Take back a move.".to_owned()]
        }
        _ => Vec::new(),
    }
}

fn weigh_moves(puzzle: &Puzzle, budget: &Budget) -> Explanation {
    let mut report = solve(puzzle, &SolveOptions::default(), budget);
    let mut best = report.solutions.pop().filter(|solution| !solution.moves.is_empty());
    best.iter_mut().for_each(|solution| solution.moves.truncate(1));
    let weigh = |step: Move| {
        if best.as_ref().is_some_and(|best| best.moves[0] == step) {
            return Choice { step, status: Status::Solved, length: report.length };
        }
        let after = puzzle.with_start(puzzle.start.after(step).expect("the move is legal"));
        let rest = solve(&after, &SolveOptions::default(), budget);
        Choice { step, status: rest.status, length: rest.length.map(|length| length + 1) }
    };
    let mut choices: Vec<Choice> =
        best.iter().flat_map(|_| puzzle.start.moves()).map(weigh).collect();
    choices.sort_by_key(|choice| choice.length.unwrap_or(usize::MAX));
    let stopped = choices
        .iter()
        .map(|choice| choice.status)
        .find(|status| matches!(status, Status::Incomplete(_)));
    Explanation {
        status: stopped.unwrap_or(report.status),
        position: puzzle.start.clone(),
        steps: Vec::new(),
        withheld: 0,
        length: report.length,
        best,
        choices,
        ground: report.ground,
    }
}
