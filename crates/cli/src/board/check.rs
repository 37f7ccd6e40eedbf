//! `riddlekit board check`.

use std::io::{self, Write};

use clap::Args;
use riddlekit::board::{self, CheckOptions, Reason, Verdict};
use riddlekit::{Budget, Status};

use super::puzzle::{JSON_KEYS, Puzzles};
use crate::batch::{self, Batchable};
use crate::failure::Failure;
use crate::job::{Answer, Job};
use crate::json::Object;
use crate::verdict;

pub const EXAMPLES: &str = "\
Examples:
  riddlekit board check --preset coins --answer '2-3 4-2 5-4 3-5 1-3 2-1 4-2 3-4'
  riddlekit board check 'a _ b' --goal 'b _ a' --answer '[_ a b] [b a _] [b _ a]'";

#[derive(Args, Clone)]
pub struct Check {
    #[command(flatten)]
    pub puzzle: Puzzles,
    /// Moves between cells such as '2-3 4-2', the pieces to move, or each position in turn
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        required_unless_present = "batch"
    )]
    answer: Option<String>,
    /// Accept only a solution with the fewest moves
    #[arg(long)]
    shortest: bool,
}

impl Job for Check {
    type Answer = Verdict;

    fn run(&self, budget: &Budget) -> Result<Verdict, Failure> {
        let mut options = CheckOptions::default();
        options.shortest = self.shortest;
        Ok(board::check(
            &self.puzzle.args.puzzle()?,
            verdict::answer(self.answer.as_deref())?,
            &options,
            budget,
        ))
    }
}

impl Batchable for Check {
    const PUZZLE_KEY: &str = "start";
    const JSON_KEYS: &[&str] = JSON_KEYS;

    fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure> {
        match key {
            "answer" => self.answer = Some(value.to_owned()),
            "shortest" => self.shortest = batch::flag(key, value)?,
            _ => return self.puzzle.args.set(key, value),
        }
        Ok(true)
    }
}

impl Answer for Verdict {
    fn status(&self) -> Status {
        self.status
    }

    fn write_json(&self, object: &mut Object) -> io::Result<()> {
        verdict::fill(object, self.status, self.reason.map(Reason::name))?;
        for (key, count) in [
            ("step", self.step),
            ("length", self.length),
            ("shortest", self.shortest),
            ("remaining", self.remaining),
        ] {
            count.map_or(Ok(()), |count| object.field(key, count))?;
        }
        object.field("message", &self.message)
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        verdict::write(out, self.status, self.reason.map(Reason::name), &self.message)
    }
}
