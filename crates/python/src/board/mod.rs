//! `riddlekit.board`.

mod puzzle;

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use riddlekit::Status;
use riddlekit::board::{
    self, CheckOptions, GenerateOptions, Generated, Ground, Move, Position, Reason, Solution,
    SolveOptions,
};

use self::puzzle::{Arguments, Stated};
use crate::arguments::{self, Value, named, whole};
use crate::error::OrInvalid;
use crate::limits::{Kept, Limits};
use crate::results::{integer, limit, mark, record, tuple};
use crate::run::run;
use crate::sets::{Rows, selection};

/// About what a solution takes, here and in Python, besides its moves.
const OBJECT_BYTES: usize = 250;
const MOVE_BYTES: usize = 48;

#[pyclass(frozen, module = "riddlekit._native")]
pub struct Board(Stated);

#[pymethods]
impl Board {
    #[new]
    fn new(arguments: Arguments) -> PyResult<Self> {
        arguments.read().map(Self)
    }

    fn solve<'py>(&self, wanted: &Value<'py>, limits: &Limits) -> PyResult<Value<'py>> {
        let (py, puzzle, mut options) = (wanted.py(), self.0.puzzle()?, SolveOptions::default());
        (options.want, options.limit) = arguments::wanted(wanted)?;
        let max_memory = limits.max_memory;
        let (report, kept) = run(py, limits, move |budget| {
            let mut kept = Kept::within(max_memory);
            let keep = |solution: Solution| {
                let bytes = OBJECT_BYTES + MOVE_BYTES * solution.moves().len();
                kept.push(solution, bytes)
            };
            (board::solve_each(&puzzle, &options, budget, keep), kept)
        })?;
        let (status, mut moves) = (kept.status(report.status), Moves::new(py));
        let positions = kept.items.first().into_iter().flat_map(Solution::positions);
        record!(py, board.Report {
            status: status.name(),
            limit: limit(status),
            length: report.length,
            count: report.count.as_ref().map(|count| integer(py, count)).transpose()?,
            positions: written(py, positions)?,
            solutions: tuple(py, &kept.items, |solution| moves.solution(solution))?,
            depth: report.depth,
            ground: report.ground.as_ref().map(Ground::name),
            states: report.ground.as_ref().and_then(states),
            message: report.ground.as_ref().map(Ground::to_string),
        })
    }

    fn check<'py>(
        &self,
        answer: &Value<'py>,
        shortest: bool,
        limits: &Limits,
    ) -> PyResult<Value<'py>> {
        let (py, puzzle, mut options) = (answer.py(), self.0.puzzle()?, CheckOptions::default());
        let answer = arguments::answer(answer)?.to_owned();
        options.shortest = shortest;
        let verdict =
            run(py, limits, move |budget| board::check(&puzzle, &answer, &options, budget))?;
        record!(py, board.Verdict {
            status: mark(verdict.status),
            correct: verdict.status == Status::Solved,
            reason: verdict.reason.map(Reason::name),
            message: &verdict.message,
            limit: limit(verdict.status),
            step: verdict.step,
            length: verdict.length,
            shortest: verdict.shortest,
            remaining: verdict.remaining,
        })
    }

    fn explain<'py>(
        &self,
        hint: &Value<'py>,
        given: &Value,
        limits: &Limits,
    ) -> PyResult<Value<'py>> {
        let (py, puzzle) = (hint.py(), self.0.puzzle()?);
        let options = arguments::explain_options(hint, given)?;
        let explanation = run(py, limits, move |budget| board::explain(&puzzle, &options, budget))?
            .or_invalid()?;
        let position = explanation.position.clone();
        let (ground, mut moves) = (explanation.ground.as_ref(), Moves::new(py));
        let best = explanation.best.as_ref().map(|best| moves.get(&position, best.moves()[0]));
        let choices = tuple(py, &explanation.choices, |choice| {
            record!(py, board.Choice {
                move: moves.get(&position, choice.step)?,
                status: choice.status.name(),
                length: choice.length,
            })
        })?;
        record!(py, board.Explanation {
            status: explanation.status.name(),
            limit: limit(explanation.status),
            position: position.to_string(),
            steps: tuple(py, &explanation.steps, |step| record!(py, board.Step { text: &step.text }))?,
            withheld: explanation.withheld,
            length: explanation.length,
            best: best.transpose()?,
            choices: choices,
            ground: ground.map(Ground::name),
            states: ground.and_then(states),
            message: ground.map(Ground::to_string),
        })
    }

    fn survey<'py>(&self, py: Python<'py>, limits: &Limits) -> PyResult<Value<'py>> {
        let start = self.0.start.clone();
        let survey = run(py, limits, move |budget| board::survey(&start, budget))?;
        record!(py, board.Survey {
            status: survey.status.name(),
            limit: limit(survey.status),
            states: survey.states(),
            farthest: survey.farthest(),
            layers: PyTuple::new(py, &survey.layers)?,
            hardest: written(py, survey.hardest)?,
        })
    }

    fn generate(&self, moves: &Value, _solve: bool, chosen: &Bound<PyTuple>) -> PyResult<Rows> {
        let mut options = GenerateOptions::default();
        options.moves = Some(whole(moves, "moves")?);
        options.selection = selection(chosen)?;
        let starts = board::generate(&self.0.puzzle()?, &options).or_invalid()?;
        Ok(Rows::new(starts, Generated::to_json))
    }

    /// The size and the moves of a preset at a grade.
    #[staticmethod]
    fn measures(preset: &Value, grade: &Value) -> PyResult<(Option<usize>, Option<usize>)> {
        let (preset, grade): (board::Preset, _) =
            (named(preset, "preset")?, named(grade, "grade")?);
        Ok((preset.size_at(grade).map(|size| size.0), preset.moves_at(grade)))
    }
}

fn states(ground: &Ground) -> Option<u64> {
    if let Ground::Reachable(states) | Ground::Leading(states) = *ground {
        Some(states)
    } else {
        None
    }
}

fn written(
    py: Python<'_>,
    positions: impl IntoIterator<Item = Position>,
) -> PyResult<Bound<'_, PyTuple>> {
    tuple(py, positions, |position| {
        py.check_signals()?;
        Ok(position.to_string().into_pyobject(py)?.into_any())
    })
}

/// Many solutions are made of few moves, so each is made once.
struct Moves<'py> {
    py: Python<'py>,
    made: HashMap<(usize, usize, String), Value<'py>>,
}

impl<'py> Moves<'py> {
    fn new(py: Python<'py>) -> Self {
        Self { py, made: HashMap::new() }
    }

    fn get(&mut self, position: &Position, step: Move) -> PyResult<Value<'py>> {
        let piece = position.piece(step.from).unwrap_or_default();
        let key = (step.from, step.to, piece.to_owned());
        if let Some(made) = self.made.get(&key) {
            return Ok(made.clone());
        }
        let made = record!(self.py, board.Move {
            from_: step.from,
            to: step.to,
            piece: piece,
            captured: step.captured,
        })?;
        Ok(self.made.entry(key).or_insert(made).clone())
    }

    fn solution(&mut self, solution: &Solution) -> PyResult<Value<'py>> {
        let (py, steps) = (self.py, solution.positions().zip(solution.moves()));
        let moves = tuple(py, steps, |(position, &step)| self.get(&position, step))?;
        record!(py, board.Solution { moves: moves })
    }
}
