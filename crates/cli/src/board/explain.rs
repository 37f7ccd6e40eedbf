//! `riddlekit board explain`.

use std::io::{self, Write};

use clap::Args;
use riddlekit::board::{self, Explanation, Position};
use riddlekit::{Budget, Status};

use super::puzzle::{JSON_KEYS, Puzzles};
use super::solve::{fill_ground, fill_move, impossible};
use crate::batch::Batchable;
use crate::failure::Failure;
use crate::job::{Answer, Job};
use crate::json::Object;
use crate::output::{GOOD, counted, page_width};

pub const EXAMPLES: &str = "\
Examples:
  riddlekit board explain --preset toads --after '3-4 5-3'
  riddlekit board explain --preset eight '1 2 3 / 4 _ 6 / 7 5 8'";

#[derive(Args, Clone)]
pub struct Explain {
    #[command(flatten)]
    pub puzzle: Puzzles,
    /// The moves made so far, written as for check
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    after: Option<String>,
}

pub struct Explained {
    position: Position,
    explanation: Explanation,
}

impl Job for Explain {
    type Answer = Explained;

    fn run(&self, budget: &Budget) -> Result<Explained, Failure> {
        let puzzle =
            board::replay(&self.puzzle.args.puzzle()?, self.after.as_deref().unwrap_or_default())?;
        Ok(Explained {
            position: puzzle.start().clone(),
            explanation: board::explain(&puzzle, budget),
        })
    }
}

impl Batchable for Explain {
    const PUZZLE_KEY: &str = "start";
    const JSON_KEYS: &[&str] = JSON_KEYS;

    fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure> {
        if key != "after" {
            return self.puzzle.args.set(key, value);
        }
        self.after = Some(value.to_owned());
        Ok(true)
    }
}

impl Answer for Explained {
    fn status(&self) -> Status {
        self.explanation.status
    }

    fn write_json(&self, object: &mut Object) -> io::Result<()> {
        let Explanation { length, best, choices, ground, .. } = &self.explanation;
        object.status(self.status())?;
        object.field("position", self.position.to_string())?;
        length.map_or(Ok(()), |length| object.field("length", length))?;
        ground.iter().try_for_each(|ground| fill_ground(object, ground))?;
        best.iter().try_for_each(|best| {
            object.object("best", |object| fill_move(object, &self.position, best.moves()[0]))
        })?;
        object.objects("choices", choices, |object, choice| {
            fill_move(object, &self.position, choice.step)?;
            object.status(choice.status)?;
            choice.length.map_or(Ok(()), |length| object.field("length", length))
        })
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (best, length) = match &self.explanation {
            Explanation { best: Some(best), length: Some(length), .. } => (best, *length),
            Explanation { ground: Some(ground), .. } => {
                return writeln!(out, "{}", impossible(ground));
            }
            Explanation { length: Some(0), .. } => {
                return writeln!(out, "This is the goal already.");
            }
            _ => return writeln!(out, "The best move is not known."),
        };
        let step = best.moves()[0];
        let piece = self.position.piece(step.from).unwrap_or_default();
        writeln!(out, "{}\n", best.drawn(page_width()))?;
        writeln!(
            out,
            "{GOOD}Move {piece} from cell {} to cell {}.{GOOD:#} The goal is {} away, this one included.",
            step.from,
            step.to,
            counted(length, "move")
        )?;
        for choice in self.explanation.choices.iter().filter(|choice| choice.step != step) {
            let outlook = match choice.length {
                Some(other) if other == length => "is as good".to_owned(),
                Some(other) => format!("takes {} more", counted(other - length, "move")),
                None if choice.status == Status::Impossible => {
                    "can never reach the goal".to_owned()
                }
                None => "was not searched to the end".to_owned(),
            };
            writeln!(out, "{} {outlook}.", choice.step)?;
        }
        Ok(())
    }
}
