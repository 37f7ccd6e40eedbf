//! The verbs of boards.

use std::ops::ControlFlow;

use super::views::{Checked, Choice, Explained, Move, Solution, Solved, Step, Surveyed};
use super::{PuzzleSpec, StartSpec};
use crate::base::budget;
use crate::base::named::named;
use crate::board::{self, CheckOptions, Position, Puzzle, Reason, SolveOptions};
use crate::midend::options::{Hints, Json, Wanted};
use crate::midend::verb::require_answer;
use crate::midend::views::Marking;
use crate::midend::{Context, Error, Verb};
use crate::{Budget, Want, choices, options};

/// About what each move of a listed solution takes, in a host's objects too.
const MOVE_BYTES: usize = 300;

options! {
    pub struct Solve {
        /// How to write a solution: each position drawn, only the positions, or only the moves
        /// [default: diagram]
        notation: Option<Notation>,
        /// For sliding tiles, give some solution at once, which may not be the shortest
        quick: bool,
        ..wanted: Wanted,
    }
    only one of ["quick", "all", "count", "limit"];

    pub struct Check {
        /// Moves between cells such as '2-3 4-2', the pieces to move, or each position in turn
        answer: Option<Json>,
        /// Accept only a solution with the fewest moves
        shortest: bool,
    }

    pub struct Explain {
        /// Go on from the moves made so far, such as '2-3 4-2'
        given: Option<Json>,
        ..hints: Hints,
    }

    pub struct Survey {}
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Diagram,
    List,
    Moves,
}

named!(Notation, "a notation", Diagram = "diagram", List = "list", Moves = "moves");
choices!(Notation);

impl Solve {
    /// Hands over each solution in order. The result has only the first.
    pub fn stream(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        mut each: impl FnMut(board::Solution) -> ControlFlow<()>,
    ) -> Solved {
        let options = SolveOptions {
            want: self.wanted.want(),
            limit: self.wanted.limit(),
            quick: self.quick,
        };
        let mut first = None;
        let report = board::solve_each(puzzle, &options, budget, |solution| {
            first.get_or_insert_with(|| solution.clone());
            each(solution)
        });
        let listed = first.as_ref().filter(|_| self.notation == Some(Notation::List));
        let slides_and_jumps = first.as_ref().and_then(board::Solution::slides_and_jumps);
        Solved {
            solutions: None,
            ending: report.status.into(),
            length: report.length.or(report.quick_length),
            is_shortest: self
                .quick
                .then_some(report.quick_length.is_none())
                .filter(|_| first.is_some()),
            slides: slides_and_jumps.map(|(slides, _)| slides),
            jumps: slides_and_jumps.map(|(_, jumps)| jumps),
            has_quick_solution: (report.depth.is_some() && puzzle.has_quick_solution())
                .then_some(true),
            count: report.count,
            depth: report.depth,
            proof: report.ground.into(),
            moves: first.as_ref().map(|first| Solution::from(first).moves),
            positions: listed
                .map(|first| first.positions().map(|position| position.to_string()).collect()),
            first,
        }
    }
}

impl Verb for Solve {
    type Spec = PuzzleSpec;
    type Outcome = Solved;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Solved, Error> {
        let budget = context.budget;
        if self.wanted.want() != Some(Want::All) {
            return Ok(self.stream(puzzle, budget, |_| ControlFlow::Continue(())));
        }
        let bytes = |solution: &Solution| MOVE_BYTES * solution.moves.len();
        let (solved, solutions, limit) = budget::collect(budget, bytes, |keep| {
            self.stream(puzzle, budget, |solution| keep(Solution::from(&solution)))
        });
        let ending = limit.map_or(solved.ending, Into::into);
        Ok(Solved { solutions: Some(solutions), ending, ..solved })
    }
}

impl Verb for Check {
    type Spec = PuzzleSpec;
    type Outcome = Checked;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Checked, Error> {
        let options = CheckOptions { shortest: self.shortest, ..CheckOptions::default() };
        let Json(answer) = require_answer(&self.answer)?;
        let verdict = board::check(puzzle, answer, &options, context.budget);
        Ok(Checked {
            step: verdict.step,
            length: verdict.length,
            moves: verdict.length.map(|_| Move::along(puzzle.start(), &verdict.moves)),
            shortest: verdict.shortest,
            remaining: verdict.remaining,
            marking: Marking::new(
                verdict.status,
                verdict.reason.map(Reason::name),
                verdict.message,
            ),
        })
    }
}

impl Verb for Explain {
    type Spec = PuzzleSpec;
    type Outcome = Explained;

    fn run(&self, puzzle: &Puzzle, context: &mut Context) -> Result<Explained, Error> {
        let explanation =
            board::explain(puzzle, &self.hints.after(self.given.clone()), context.budget)?;
        let position = &explanation.position;
        let choice = |choice: &board::Choice| Choice {
            step: Move::new(position, choice.step),
            ending: choice.status.into(),
            length: choice.length,
        };
        Ok(Explained {
            ending: explanation.status.into(),
            position: position.to_string(),
            length: explanation.length,
            proof: explanation.ground.into(),
            best: explanation.best.as_ref().map(|best| Move::new(position, best.moves()[0])),
            steps: explanation.steps.into_iter().map(|step| Step { text: step.text }).collect(),
            withheld: explanation.withheld,
            wrong_turn: explanation.wrong_turn,
            take_back: explanation.take_back,
            choices: explanation.choices.iter().map(choice).collect(),
            way: explanation.best,
        })
    }
}

impl Verb for Survey {
    type Spec = StartSpec;
    type Outcome = Surveyed;

    fn run(&self, start: &Position, context: &mut Context) -> Result<Surveyed, Error> {
        let survey = board::survey(start, context.budget);
        let is_whole = survey.states().is_some();
        Ok(Surveyed {
            ending: survey.status.into(),
            states: survey.states(),
            farthest: survey.farthest(),
            hardest: is_whole.then(|| survey.hardest.iter().map(Position::to_string).collect()),
            depth: (!is_whole).then(|| survey.layers.len() - 1),
            layers: survey.layers,
        })
    }
}
