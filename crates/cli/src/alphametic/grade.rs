//! `riddlekit alphametic grade`.

use std::io::{self, Write};

use clap::Args;
use riddlekit::alphametic::{self, Grading};
use riddlekit::{Budget, Status};

use super::puzzle::PuzzleArgs;
use crate::batch::Batchable;
use crate::failure::Failure;
use crate::job::{Answer, Job};
use crate::json::Object;
use crate::output::STRONG;

pub const EXAMPLES: &str = "\
Examples:
  riddlekit alphametic grade SEND+MORE=MONEY
  riddlekit alphametic grade --batch sums.txt";

#[derive(Args, Clone)]
pub struct Grade {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

impl Job for Grade {
    type Answer = Grading;

    fn run(&self, budget: &Budget) -> Result<Grading, Failure> {
        Ok(alphametic::grade(&self.puzzle.puzzle()?, budget)?)
    }
}

impl Batchable for Grade {
    const PUZZLE_KEY: &str = "puzzle";

    fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure> {
        self.puzzle.set(key, value)
    }
}

impl Answer for Grading {
    fn status(&self) -> Status {
        self.status
    }

    fn write_json(&self, object: &mut Object) -> io::Result<()> {
        object.status(self.status)?;
        if let Some((grade, score)) = self.grade.zip(self.score) {
            object.field("grade", grade.name())?;
            object.field("score", score)?;
        }
        object.field("reasons", &self.reasons)
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.grade.zip(self.score) {
            Some((grade, score)) => writeln!(out, "{STRONG}{grade}{STRONG:#} (score {score})"),
            None => writeln!(out, "Not graded."),
        }?;
        self.reasons.iter().try_for_each(|reason| writeln!(out, "It {reason}."))
    }
}
