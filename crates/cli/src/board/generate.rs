//! `riddlekit board generate`.

use clap::Args;
use riddlekit::board::{self, GenerateOptions, Position};

use super::puzzle::PuzzleArgs;
use crate::args::Common;
use crate::failure::Failure;
use crate::job::Exit;
use crate::output::{self, counted};
use crate::{json, stream};

pub const EXAMPLES: &str = "\
Examples:
  riddlekit board generate --preset eight --moves 12 -n 5 --seed 7
  riddlekit board generate --goal 'a a _ b b' --moves 4";

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The length of each start's shortest solution
    #[arg(long, visible_alias = "distance", value_name = "D")]
    moves: usize,
    /// Deal N starts [default: all]
    #[arg(short = 'n', value_name = "N")]
    sample: Option<u64>,
    /// Which starts to deal
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
}

impl Generate {
    pub fn run(&self, common: &Common) -> Result<Exit, Failure> {
        self.puzzle.load()?;
        let (puzzle, mut options, mut made) =
            (self.puzzle.puzzle_from_goal()?, GenerateOptions::default(), 0);
        (options.moves, options.sample, options.seed) = (self.moves, self.sample, self.seed);
        let goal = puzzle.goal();
        let exit = stream::run(common, |budget, out| {
            let write = |start: Position| {
                made += 1;
                if !common.json {
                    return writeln!(out, "{start}");
                }
                json::line(out, |object| {
                    object.field("start", start.to_string())?;
                    goal.iter().try_for_each(|goal| object.field("goal", goal))?;
                    puzzle
                        .pieces_left()
                        .map_or(Ok(()), |pieces| object.field("pieces_left", pieces))?;
                    self.puzzle.fill_rules(object)?;
                    object.field("length", self.moves)
                })
            };
            stream::each(write, |each| board::generate(&puzzle, &options, budget, each)).map(Ok)
        })?;
        let distance = counted(self.moves, "move");
        if exit == Exit::No {
            output::note(format_args!("no start is exactly {distance} from the goal"));
        } else if exit == Exit::Done && self.sample.is_some_and(|wanted| made < wanted) {
            output::warn(format_args!(
                "at {distance} from the goal, {} is all there is",
                counted(made, "start")
            ));
        }
        Ok(exit)
    }
}
