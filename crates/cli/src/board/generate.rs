//! `riddlekit board generate`.

use clap::{ArgGroup, Args};
use riddlekit::Grade;
use riddlekit::board::{self, GenerateOptions, Generated};
use serde_json::{Map, Value};

use super::puzzle::PuzzleArgs;
use crate::args::{Common, choice};
use crate::failure::Failure;
use crate::job::Exit;
use crate::set::{Row, SetArgs};

pub const EXAMPLES: &str = "\
Examples:
  riddlekit board generate --preset eight --moves 12 -n 5 --seed 7
  riddlekit board generate --preset triangle --grade easy -n 3
  riddlekit board generate --goal 'a a _ b b' --moves 4";

#[derive(Args)]
#[command(mut_arg("unsolvable", |it| it.hide(true)))]
#[command(group(ArgGroup::new("distance").required(true)))]
pub struct Generate {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The length of each start's shortest solution
    #[arg(long, value_name = "D", group = "distance")]
    moves: Option<usize>,
    /// In place of --moves and --size, for the presets coins, eight, triangle and guarini
    #[arg(long, group = "distance", conflicts_with = "size", value_parser = choice::<Grade>(Grade::NAMES))]
    grade: Option<Grade>,
    #[command(flatten)]
    set: SetArgs,
}

impl Generate {
    pub fn run(&self, common: &Common) -> Result<Exit, Failure> {
        let mut args = self.puzzle.clone();
        if let Some((preset, grade)) = args.preset.zip(self.grade) {
            args.size = preset.size_at(grade);
        }
        args.load()?;
        let mut options = GenerateOptions::default();
        options.moves = self.moves;
        options.grade = self.grade;
        options.selection = self.set.selection();
        let starts = board::generate(&args.puzzle_from_goal()?, &options)?;
        // With its rules, a row is a line for a batch.
        let rules = args.rule_keys();
        let to_json = |row: &Generated| {
            let mut keys: Map<_, _> =
                serde_json::from_str(&row.to_json()).expect("a row is a JSON object");
            keys.extend(rules.clone());
            Value::Object(keys).to_string()
        };
        self.set.write(starts, to_json, common)
    }
}

impl Row for Generated {
    fn puzzle(&self) -> String {
        self.puzzle.start().to_string()
    }

    fn solution(&self) -> Option<String> {
        Some(self.solution.to_string())
    }
}
