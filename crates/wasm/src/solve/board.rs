use riddlekit::board::{self, Position, Preset, Puzzle, Rules, SolveOptions};
use serde::Deserialize;
use serde_json::json;

use super::stopped;
use crate::play::board::pieces;
use crate::{Reply, budget};

#[derive(Deserialize)]
pub struct Request {
    /// Built-in rules, or the name of a preset, which needs no start or goal.
    rules: String,
    start: String,
    goal: String,
}

impl Request {
    pub fn reply(self) -> Reply {
        let puzzle = match self.rules.parse::<Preset>() {
            Ok(preset) => preset.puzzle(None)?,
            Err(_) => {
                let (rules, has_goal) =
                    (self.rules.parse::<Rules>()?, !self.goal.trim().is_empty());
                let start = Position::parse(&self.start, rules)?;
                if has_goal || rules != Rules::Pegs {
                    Puzzle::new(start, &self.goal)?
                } else {
                    Puzzle::leaving(start, 1)
                }
            }
        };
        let report = board::solve(&puzzle, &SolveOptions::default(), &budget());
        let way = report.solutions.first().map(|solution| {
            json!({
                "positions": solution.positions().map(|it| pieces(&it)).collect::<Vec<_>>(),
                "moves": solution.moves().iter().map(|it| (it.from, it.to)).collect::<Vec<_>>(),
            })
        });
        Ok(json!({
            "stopped": stopped(report.status),
            "layout": puzzle.start().layout(),
            "ground": report.ground.map(|ground| ground.to_string()),
            "way": way,
        }))
    }
}
