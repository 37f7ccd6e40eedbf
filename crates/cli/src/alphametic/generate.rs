//! `riddlekit alphametic generate`.

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use riddlekit::alphametic::{self, GenerateOptions, Generated, Operation, Theme, WordList};
use riddlekit::{Grade, Status};

use super::puzzle::RuleArgs;
use super::solve::fill_letters;
use crate::args::{Common, choice};
use crate::failure::Failure;
use crate::input::Text;
use crate::job::Exit;
use crate::output::{self, FAINT, counted};
use crate::{json, stream};

pub const EXAMPLES: &str = "\
Examples:
  riddlekit alphametic generate -n 5 --grade easy --seed 7
  riddlekit alphametic generate --words words.txt --addends 3
  riddlekit alphametic generate --theme animals --include otter --solutions
  riddlekit alphametic generate --doubly-true";

const MOST_LIST_BYTES: usize = 64 << 20;

#[derive(Args)]
pub struct Generate {
    /// A list of words, parted by lines, spaces or commas
    #[arg(long, value_name = "FILE", conflicts_with_all = ["theme", "doubly_true"])]
    words: Option<PathBuf>,
    /// A built-in list [default: everyday]
    #[arg(long, value_parser = choice::<Theme>(Theme::NAMES), conflicts_with = "doubly_true")]
    theme: Option<Theme>,
    /// Use English numbers that are true as they read too, as in FORTY+TEN+TEN=SIXTY
    #[arg(long)]
    doubly_true: bool,
    /// How many words stand before the =, or a range such as 2..4 [default: 2; doubly true, 2..7]
    #[arg(long, visible_alias = "factors", value_name = "K", value_parser = parse_addends)]
    addends: Option<RangeInclusive<usize>>,
    /// Whether the words are added or multiplied
    #[arg(long, default_value = "sum", value_parser = choice::<Operation>(Operation::NAMES))]
    operation: Operation,
    /// Put this word in every puzzle; may be given again
    #[arg(long, value_name = "WORD")]
    include: Vec<String>,
    /// Keep only sums of this grade
    #[arg(long, value_parser = choice::<Grade>(Grade::NAMES))]
    grade: Option<Grade>,
    /// Make a sample of N puzzles [default: all]
    #[arg(short = 'n', value_name = "N")]
    sample: Option<u64>,
    /// Which sample to make
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,
    /// Print each puzzle's solution beside it
    #[arg(long)]
    solutions: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

fn parse_addends(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let range = least.parse().ok().zip(most.parse().ok()).map(|(least, most)| least..=most);
    range.ok_or_else(|| "give a number, or a range such as 2..4".into())
}

fn read_list(path: &Path) -> Result<WordList, Failure> {
    let file = Text::read(path, MOST_LIST_BYTES)?;
    let list = WordList::parse(&file.text);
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
    if list.words().len() == 0 {
        Err(Failure::new(format!("{} has no words", file.name)))
    } else {
        Ok(list)
    }
}

impl Generate {
    fn options(&self) -> GenerateOptions {
        let mut options = GenerateOptions::default();
        options.addends =
            self.addends.clone().unwrap_or(if self.doubly_true { 2..=7 } else { 2..=2 });
        (options.operation, options.rules) = (self.operation, self.rules.rules());
        (options.include, options.doubly_true) = (self.include.clone(), self.doubly_true);
        (options.grade, options.sample, options.seed) = (self.grade, self.sample, self.seed);
        options
    }

    pub fn run(&self, common: &Common) -> Result<Exit, Failure> {
        let list = self
            .words
            .as_deref()
            .map_or_else(|| Ok(self.theme.unwrap_or_default().into()), read_list)?;
        let (options, mut made) = (self.options(), 0);
        let exit = stream::run(common, |budget, out| {
            let write = |found| {
                made += 1;
                self.write(out, &found, common.json)
            };
            let status =
                stream::each(write, |each| alphametic::generate(&list, &options, budget, each))?;
            Ok(status.map_err(Failure::from))
        })?;
        if exit == Status::Impossible.into() {
            output::note("these words make no such puzzle with exactly one solution");
        } else if exit == Exit::Done && self.sample.is_some_and(|wanted| made < wanted) {
            output::warn(format_args!("these words make only {}", counted(made, "such puzzle")));
        }
        Ok(exit)
    }

    fn write(
        &self,
        out: &mut dyn Write,
        Generated { puzzle, solution, .. }: &Generated,
        as_json: bool,
    ) -> io::Result<()> {
        if !as_json {
            return match self.solutions {
                true => writeln!(out, "{puzzle}  {FAINT}# {solution}{FAINT:#}"),
                false => writeln!(out, "{puzzle}"),
            };
        }
        json::line(out, |object| {
            object.field("puzzle", puzzle.to_string())?;
            object.field("base", puzzle.rules().base)?;
            object.field("solution", solution.to_string())?;
            fill_letters(object, solution)?;
            self.grade.map_or(Ok(()), |grade| object.field("grade", grade.name()))
        })
    }
}
