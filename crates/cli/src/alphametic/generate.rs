//! `riddlekit alphametic generate`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use riddlekit::alphametic::{self, GenerateOptions, Generated, Operation, Theme, WordList};
use riddlekit::{Grade, Limit};

use super::puzzle::RuleArgs;
use crate::args::{Common, choice, parse_counts};
use crate::failure::Failure;
use crate::input::Text;
use crate::job::Exit;
use crate::output;
use crate::set::{Row, SetArgs};
use crate::watchdog::Watchdog;

pub const EXAMPLES: &str = "\
Examples:
  riddlekit alphametic generate -n 5 --grade easy --seed 7
  riddlekit alphametic generate --words words.txt --addends 3
  riddlekit alphametic generate --theme animals --include otter --solutions
  riddlekit alphametic generate --doubly-true";

const MOST_LIST_BYTES: usize = 64 << 20;

/// About what each byte of a list takes, once its words are indexed.
const MEMORY_A_BYTE: u64 = 32;

/// The options that say which alphametics there are to choose from.
#[derive(Args, Clone)]
pub struct DealArgs {
    /// A list of words, parted by lines, spaces or commas
    #[arg(long, value_name = "FILE", conflicts_with_all = ["theme", "doubly_true"])]
    pub words: Option<PathBuf>,
    /// A built-in list [default: everyday]
    #[arg(long, value_parser = choice::<Theme>(Theme::NAMES), conflicts_with = "doubly_true")]
    pub theme: Option<Theme>,
    /// Use English numbers that are true as they read too, as in FORTY+TEN+TEN=SIXTY
    #[arg(long)]
    doubly_true: bool,
    /// How many words stand before the =, or a range such as 2..4 [default: 2; doubly true, 2..7]
    #[arg(long, visible_alias = "factors", value_name = "K", value_parser = parse_counts)]
    addends: Option<RangeInclusive<usize>>,
    /// Whether the words are added or multiplied
    #[arg(long, default_value = "sum", value_parser = choice::<Operation>(Operation::NAMES))]
    operation: Operation,
    /// Put this word in every puzzle; may be given again
    #[arg(long, value_name = "WORD")]
    include: Vec<String>,
    #[command(flatten)]
    pub rules: RuleArgs,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    deal: DealArgs,
    /// Keep only sums of this grade
    #[arg(long, value_parser = choice::<Grade>(Grade::NAMES))]
    grade: Option<Grade>,
    #[command(flatten)]
    set: SetArgs,
}

fn read_list(path: &Path, common: &Common) -> Result<WordList, Failure> {
    let file = Text::read(path, MOST_LIST_BYTES)?;
    if file.text.len() as u64 * MEMORY_A_BYTE > common.limits.max_memory {
        return Err(Failure::Stopped(Limit::Memory));
    }
    let list = WordList::read(&file.text).map_err(|error| file.fault(error))?;
    if let [(line, entry), others @ ..] = list.skipped() {
        let more = if others.is_empty() {
            String::new()
        } else {
            format!(", with {} more", output::grouped(others.len()))
        };
        let entry: String = entry.chars().take(40).collect();
        output::warn(format_args!(
            "{}, line {line}: {entry:?} is not all letters, and is left out{more}",
            file.name
        ));
    }
    if let Some(reading) = list.reading() {
        output::warn(format_args!("{}: {reading}", file.name));
    }
    if list.words().len() == 0 {
        Err(Failure::new(format!("{} has no words", file.name)))
    } else {
        Ok(list)
    }
}

impl DealArgs {
    pub fn words(&self, common: &Common) -> Result<WordList, Failure> {
        match &self.words {
            Some(path) => read_list(path, common),
            None => Ok(self.theme.unwrap_or_default().into()),
        }
    }

    pub fn options(&self) -> GenerateOptions {
        let mut options = if self.doubly_true {
            GenerateOptions::doubly_true()
        } else {
            GenerateOptions::default()
        };
        options.addends = self.addends.clone().unwrap_or(options.addends);
        (options.operation, options.rules) = (self.operation, self.rules.rules());
        options.include = self.include.clone();
        options
    }
}

impl Generate {
    pub fn run(&self, common: &Common) -> Result<Exit, Failure> {
        let mut options = self.deal.options();
        (options.grade, options.selection) = (self.grade, self.set.selection());
        let watchdog = Watchdog::start(common);
        let rows = alphametic::generate(&self.deal.words(common)?, &options)?;
        drop(watchdog);
        self.set.write(rows, Generated::to_json, common)
    }
}

impl Row for Generated {
    fn puzzle(&self) -> String {
        match self.puzzle.rules().base {
            10 => self.puzzle.to_string(),
            base => format!("{} --base {base}", self.puzzle),
        }
    }

    fn solution(&self) -> Option<String> {
        self.solution.as_ref().map(ToString::to_string)
    }
}
