//! `riddlekit network generate`.

use clap::Args;
use riddlekit::Grade;
use riddlekit::network::{self, GenerateOptions, Generated};

use crate::args::{Common, choice};
use crate::failure::Failure;
use crate::job::Exit;
use crate::set::{Row, SetArgs};

pub const EXAMPLES: &str = "\
Examples:
  riddlekit network generate --seed 7 > exercise.txt
  riddlekit network generate -n 12 --places 6 --routes 10 --solutions";

const NEXT: &str = "\n# next exercise\n";

#[derive(Args)]
#[command(mut_arg("sample", |it| it.default_value("1").help("Make N puzzles")))]
#[command(mut_arg("unsolvable", |it| it.hide(true)))]
pub struct Generate {
    /// A size by its grade: 5, 7, 10 or 13 places
    #[arg(long, value_parser = choice::<Grade>(Grade::NAMES))]
    grade: Option<Grade>,
    #[command(flatten)]
    deal: DealArgs,
    #[command(flatten)]
    set: SetArgs,
}

#[derive(Args)]
pub struct DealArgs {
    /// How many places, from 3 to 26 [default: 7; by grade, 5, 7, 10 or 13]
    #[arg(long, value_name = "N", conflicts_with = "grade")]
    places: Option<usize>,
    /// How many routes [default: a little under twice the places]
    #[arg(long, value_name = "N")]
    routes: Option<usize>,
}

impl DealArgs {
    pub fn options(&self, grade: Option<Grade>) -> GenerateOptions {
        let mut options = GenerateOptions::default();
        options.grade = grade;
        (options.places, options.routes) = (self.places, self.routes);
        options
    }
}

impl Generate {
    pub fn run(&self, common: &Common) -> Result<Exit, Failure> {
        let mut options = self.deal.options(self.grade);
        options.selection = self.set.selection();
        self.set.write(network::generate(&options)?, Generated::to_json, common)
    }
}

/// Whether a text is several exercises as they are printed, which would pass for one network.
pub fn is_set(text: &str) -> bool {
    text.starts_with("A ") && text.get(..4096).unwrap_or(text).contains(NEXT)
}

impl Row for Generated {
    const BETWEEN: &str = NEXT;
    const BEFORE_SOLUTION: &str = "\n";

    fn puzzle(&self) -> String {
        self.puzzle.to_string().trim_end().to_owned()
    }

    fn solution(&self) -> Option<String> {
        let tree = &self.tree;
        Some(format!("{tree}\n# total {}", tree.total()))
    }
}
