use std::error::Error;

use riddlekit::Status;
use riddlekit::board::{self, CheckOptions, Position, Puzzle, SolveOptions};
use serde_json::{Value, json};

use super::{NO_SOLUTION, growing, verdict};
use crate::{Reply, budget, unfinished};

/// The cells, counted from 1, that each move leaves and reaches.
pub type State = Vec<(usize, usize)>;

pub struct Table {
    exercise: Puzzle,
    moves: State,
    now: Puzzle,
}

fn written(moves: &[(usize, usize)]) -> String {
    moves.iter().map(|(from, to)| format!("{from}-{to}")).collect::<Vec<_>>().join(" ")
}

/// The name of the piece in each cell.
pub fn pieces(position: &Position) -> Value {
    (1..=position.layout().len()).map(|cell| position.piece(cell)).collect()
}

impl super::Table for Table {
    type State = State;

    fn set(id: &str, moves: State) -> Result<Self, Box<dyn Error>> {
        let exercise = Puzzle::from_id(id)?;
        let now = board::replay(&exercise, &written(&moves))?;
        Ok(Self { exercise, moves, now })
    }

    fn view(&self) -> Reply {
        let (position, moves) = (self.now.start(), self.now.start().moves());
        let goal = self.now.goal().map(|goal| position.rearranged(&goal)).transpose()?;
        let is_over = self.now.is_solved() || moves.is_empty();
        let marked = (is_over && !self.moves.is_empty()).then(|| {
            let (puzzle, answer) = (&self.exercise, written(&self.moves));
            let marked = board::check(puzzle, &answer, &CheckOptions::default(), &budget());
            verdict(
                marked.is_correct(),
                if marked.is_correct() { &marked.message } else { "no move is left" },
            )
        });
        Ok(json!({
            "game": self.exercise.preset().map_or("board", |(preset, _)| preset.name()),
            "rules": self.exercise.describe(),
            "layout": position.layout(),
            "pieces": pieces(position),
            "goal": goal.as_ref().map(pieces),
            "moves": moves.iter().map(|step| (step.from, step.to)).collect::<State>(),
            "verdict": marked,
        }))
    }

    fn hints(&self) -> Reply {
        let explanation = board::explain(&self.now, &Default::default(), &budget())?;
        match explanation.status {
            Status::Incomplete(limit) => Err(unfinished(limit).into()),
            _ => Ok(explanation.steps.into_iter().map(|step| step.text).collect()),
        }
    }

    fn finish(&self) -> Reply {
        for kept in (0..=self.moves.len()).rev() {
            let position = board::replay(&self.exercise, &written(&self.moves[..kept]))?;
            let report = board::solve(&position, &SolveOptions::default(), &budget());
            if let Status::Incomplete(limit) = report.status {
                return Err(unfinished(limit).into());
            }
            if let Some(solution) = report.solutions.first() {
                let rest = solution.moves().iter().map(|step| (step.from, step.to));
                let moves: State = self.moves[..kept].iter().copied().chain(rest).collect();
                return growing(&moves, kept);
            }
        }
        Err(NO_SOLUTION.into())
    }
}
