//! The best next move, and what each of the others costs; or the move that lost the puzzle.

use super::check::follow;
use super::pegs::{Pegs, Plan};
use super::{Ground, Move, Position, Puzzle, Solution, SolveOptions, solve};
use crate::base::budget::Meter;
use crate::base::words::counted;
use crate::{Budget, ExplainOptions, InputError, Limit, Status};

const LOST: &str = "The goal cannot be reached from here.";

/// How many looks at the budget the general search gets to weigh a move, where moves capture.
const MOST_CHECKS: u64 = 512;

/// A legal move, and what follows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub step: Move,
    /// Whether the goal can still be reached after it, or else the limit that was met. That is
    /// [`Limit::Size`] for a move that was too hard to settle, which leaves the explanation whole.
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
    /// The first of the given moves, counted from 1, after which the goal cannot be reached. There
    /// is none if it never could be.
    pub wrong_turn: Option<usize>,
    /// That move.
    pub wrong_move: Option<Move>,
    /// How many moves to take back, that one included.
    pub take_back: Option<usize>,
    /// The limit that stopped the search for the wrong turn, which is then not known.
    pub wrong_turn_limit: Option<Limit>,
}

/// Gives hints, and weighs up every move. If any hint is withheld, so are the best move and the
/// choices. Given moves that are not legal are an error.
pub fn explain(
    puzzle: &Puzzle,
    options: &ExplainOptions,
    budget: &Budget,
) -> Result<Explanation, InputError> {
    let (now, given) = follow(puzzle, options.given.as_deref().unwrap_or_default())
        .map_err(|verdict| InputError::new(verdict.message))?;
    let mut report = solve(&now, &SolveOptions::default(), budget);
    let mut best = report.solutions.pop().filter(|solution| !solution.moves.is_empty());
    best.iter_mut().for_each(|solution| solution.moves.truncate(1));
    let first = best.as_ref().map(|best| best.moves[0]);
    let mut explanation = Explanation {
        status: report.status,
        position: now.start.clone(),
        steps: Vec::new(),
        withheld: 0,
        length: report.length,
        best: None,
        choices: Vec::new(),
        ground: report.ground,
        wrong_turn: None,
        wrong_move: None,
        take_back: None,
        wrong_turn_limit: None,
    };
    let texts = match report.status {
        Status::Impossible => vec![explanation.look_back(puzzle, &given, budget)],
        _ => way_on(&now.start, report.length, first),
    };
    explanation.steps = texts.into_iter().map(|text| Step { text }).collect();
    let shown = options.hints.unwrap_or(usize::MAX).min(explanation.steps.len());
    explanation.withheld = explanation.steps.drain(shown..).len();
    if let Some(first) = first.filter(|_| explanation.withheld == 0) {
        explanation.best = best;
        explanation.weigh_moves(&now, first, budget);
    }
    Ok(explanation)
}

/// The hints alone, for which no other move than the best is weighed.
pub(crate) fn hints(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<String>, Limit> {
    let report = solve(puzzle, &SolveOptions::default(), budget);
    let first = report.solutions.first().and_then(|solution| solution.moves.first().copied());
    match report.status {
        Status::Incomplete(limit) => Err(limit),
        Status::Impossible => Ok(vec![format!("{LOST} Take back a move.")]),
        _ => Ok(way_on(&puzzle.start, report.length, first)),
    }
}

fn way_on(position: &Position, length: Option<usize>, first: Option<Move>) -> Vec<String> {
    let Some((length, first)) = length.zip(first) else { return Vec::new() };
    let onward = format!("Move it to cell {}.", first.to);
    let [piece, way] = match position.piece(first.from) {
        Some(block) if position.metric().is_some() => {
            [format!("Move {block}."), format!("Play {}.", position.spell(first))]
        }
        Some(tile) if position.board.rules.built_in == Some(super::Rules::Tiles) => {
            [format!("Slide tile {tile}, which is in cell {}.", first.from), onward]
        }
        _ => [format!("Move the piece in cell {}.", first.from), onward],
    };
    vec![format!("The goal is {} away.", counted(length, "move")), piece, way]
}

impl Explanation {
    /// Finds the given move that lost the puzzle, and gives the hint.
    fn look_back(&mut self, puzzle: &Puzzle, given: &[Move], budget: &Budget) -> String {
        match first_lost(puzzle, given, budget) {
            Ok(0) if given.is_empty() => LOST.to_owned(),
            Ok(0) => "The goal cannot be reached from here, nor from the start.".to_owned(),
            Ok(turn) => {
                let (step, back) = (given[turn - 1], given.len() + 1 - turn);
                self.wrong_turn = Some(turn);
                self.wrong_move = Some(step);
                self.take_back = Some(back);
                let step = after(puzzle, &given[..turn - 1]).start.spell(step);
                let moves = counted(back, "move");
                format!("{LOST} Move {turn}, {step}, was the wrong turn: take back {moves}.")
            }
            Err(limit) => {
                self.wrong_turn_limit = Some(limit);
                format!("{LOST} The search for the wrong turn was not finished.")
            }
        }
    }

    fn weigh_moves(&mut self, puzzle: &Puzzle, best: Move, budget: &Budget) {
        let weigh = |step: Move| {
            let rest = if step == best {
                Ok(self.length.map(|length| length - 1))
            } else {
                brief_distance(&after(puzzle, &[step]), budget)
            };
            let status = match rest {
                Ok(Some(_)) => Status::Solved,
                Ok(None) => Status::Impossible,
                Err(limit) => Status::Incomplete(limit),
            };
            Choice { step, status, length: rest.ok().flatten().map(|length| length + 1) }
        };
        self.choices = puzzle.start.moves().into_iter().map(weigh).collect();
        self.choices.sort_by_key(|choice| choice.length.unwrap_or(usize::MAX));
        let is_stopped =
            |status: &Status| matches!(status, Status::Incomplete(limit) if *limit != Limit::Size);
        let stopped = self.choices.iter().map(|choice| choice.status).find(is_stopped);
        self.status = stopped.unwrap_or(self.status);
    }
}

fn after(puzzle: &Puzzle, moves: &[Move]) -> Puzzle {
    let play = |position: Position, &step| position.after(step).expect("the move is legal");
    puzzle.with_start(moves.iter().fold(puzzle.start.clone(), play))
}

/// After how many of the moves the puzzle is first lost, if it is lost after them all. Whatever
/// follows a lost position is lost too, so bisection finds it.
fn first_lost(puzzle: &Puzzle, moves: &[Move], budget: &Budget) -> Result<usize, Limit> {
    let is_reversible =
        puzzle.start.metric().is_some() || puzzle.start.board.links.are_reversible();
    if is_reversible || Ground::without_search(puzzle).is_some() {
        return Ok(0);
    }
    let (mut earliest, mut lost) = (0, moves.len());
    while earliest < lost {
        let middle = earliest.midpoint(lost);
        match distance(&after(puzzle, &moves[..middle]), Plan::ANY, budget)? {
            Some(_) => earliest = middle + 1,
            None => lost = middle,
        }
    }
    Ok(lost)
}

/// The fewest moves to the goal, if it can be reached. A peg board is searched by the plan.
fn distance(puzzle: &Puzzle, plan: Plan, budget: &Budget) -> Result<Option<usize>, Limit> {
    if let Some(pegs) = Pegs::new(puzzle) {
        let meter = Meter::new(budget);
        meter.check()?;
        for game in pegs.games() {
            if plan.solve(&game, &meter)?.is_some() {
                return Ok(Some(game.length));
            }
        }
        return Ok(None);
    }
    let report = solve(puzzle, &SolveOptions::default(), budget);
    match report.status {
        Status::Incomplete(limit) => Err(limit),
        _ => Ok(report.length),
    }
}

/// As [`distance`], with a bound on the work where moves capture, past which the limit is `Size`.
/// There, to prove that a move loses can take far longer than to find one that wins.
fn brief_distance(puzzle: &Puzzle, budget: &Budget) -> Result<Option<usize>, Limit> {
    if !puzzle.start.board.links.any_captures() || Pegs::new(puzzle).is_some() {
        return distance(puzzle, Plan::BRIEF, budget);
    }
    distance(puzzle, Plan::BRIEF, &budget.capped(MOST_CHECKS)).map_err(|limit| match limit {
        Limit::Time => Meter::new(budget).check().err().unwrap_or(Limit::Size),
        limit => limit,
    })
}
