//! `riddlekit board solve`.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use riddlekit::board::{self, Ground, Move, Position, Report, Solution, SolveOptions, Want};
use riddlekit::{Budget, Status};

use super::puzzle::{JSON_KEYS, Puzzles};
use crate::args::Common;
use crate::batch::{self, Batchable};
use crate::failure::Failure;
use crate::job::{Answer, Exit, Job};
use crate::json::{self, Object};
use crate::output::{self, BAD, GOOD, counted, page_width};
use crate::{files, stream};

pub const EXAMPLES: &str = "\
Examples:
  riddlekit board solve --preset coins
  riddlekit board solve '8 6 7 / 2 5 4 / 3 _ 1' --goal '1 2 3 / 4 5 6 / 7 8 _' --rules tiles
  riddlekit board solve --preset triangle --count
  riddlekit board solve --file puzzle.toml --svg solution.svg";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Notation {
    /// Each position drawn, with its move marked
    Diagram,
    /// Only the positions, one a line
    List,
    /// Only the moves, one solution a line
    Moves,
}

#[derive(Args, Clone)]
pub struct Solve {
    #[command(flatten)]
    pub puzzle: Puzzles,
    /// List and count every shortest solution
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Count the shortest solutions, and list none
    #[arg(long)]
    count: bool,
    /// As --all, but list at most this many
    #[arg(long, value_name = "N", conflicts_with = "count")]
    limit: Option<NonZeroU64>,
    /// How to print a solution
    #[arg(long, default_value = "diagram")]
    notation: Notation,
    /// Also draw the first solution as a picture; - prints only that
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "batch"], num_args = 0..=1, default_missing_value = "-")]
    svg: Option<PathBuf>,
}

impl Solve {
    fn options(&self) -> SolveOptions {
        let mut options = SolveOptions::default();
        options.limit = self.limit.map(u64::from);
        options.want = match (self.count, self.all || self.limit.is_some()) {
            (true, _) => Want::Count,
            (_, true) => Want::All,
            _ => Want::First,
        };
        options
    }

    /// Solves one puzzle, and prints each solution as it is found.
    pub fn stream(&self, common: &Common) -> Result<Exit, Failure> {
        let (puzzle, mut options) = (self.puzzle.args.puzzle()?, self.options());
        let only_picture = self.svg.as_deref() == Some(Path::new("-"));
        if only_picture && common.json {
            return Err(Failure::new(
                "the picture and the JSON cannot both be printed: give --svg a file",
            ));
        }
        options.want = if only_picture { Want::First } else { options.want };
        let (mut first, mut aside) = (None, None);
        let exit = stream::run(common, |budget, out| {
            let search = |each: &mut dyn FnMut(Solution) -> _| {
                board::solve_each(&puzzle, &options, budget, each)
            };
            let mut status = Status::Solved;
            if common.json {
                json::line(out, |object| {
                    let report = match options.want {
                        Want::All => object.stream("solutions", |add| {
                            let write = |solution| {
                                add(&|object| fill_moves(object, &solution))
                                    .map(|()| _ = first.get_or_insert(solution))
                            };
                            stream::each(write, search)
                        })?,
                        _ => {
                            let mut report = board::solve(&puzzle, &options, budget);
                            first = report.solutions.pop();
                            report
                        }
                    };
                    status = report.status;
                    fill_report(object, &report, first.as_ref())
                })?;
            } else {
                let write = |solution: Solution| {
                    let is_first = first.is_none();
                    first.get_or_insert_with(|| solution.clone());
                    if only_picture {
                        Ok(())
                    } else {
                        self.write_solution(out, &solution, is_first)
                    }
                };
                let report = stream::each(write, search)?;
                status = report.status;
                match self.count || self.notation == Notation::Diagram && !only_picture {
                    true => writeln!(out, "{}", summary(&report))?,
                    false => aside = (status != Status::Solved).then(|| summary(&report)),
                }
            }
            Ok(Ok(status))
        });
        aside.into_iter().for_each(output::tell);
        if let Some((path, solution)) = self.svg.as_deref().zip(first) {
            files::write(path, |out| out.write_all(solution.svg().as_bytes()))?;
        }
        exit
    }

    fn write_solution(
        &self,
        out: &mut dyn Write,
        solution: &Solution,
        is_first: bool,
    ) -> io::Result<()> {
        match self.notation {
            Notation::Diagram => writeln!(out, "{}\n", solution.drawn(page_width())),
            Notation::Moves => writeln!(out, "{solution}"),
            Notation::List => {
                write!(out, "{}", if is_first { "" } else { "\n" })?;
                solution.positions().try_for_each(|position| writeln!(out, "{position}"))
            }
        }
    }
}

fn summary(report: &Report) -> String {
    let moves = |count| counted(count, "move");
    match (&report.ground, report.length, &report.count) {
        (Some(ground), ..) => impossible(ground),
        (_, Some(length), Some(count)) => {
            format!("{GOOD}{}{GOOD:#}, of {}.", counted(count, "shortest solution"), moves(length))
        }
        (_, Some(length), None) => format!("{GOOD}{}{GOOD:#}, the fewest possible.", moves(length)),
        _ => format!(
            "No solution has {} or fewer; a longer one may exist.",
            moves(report.depth.unwrap_or(0))
        ),
    }
}

pub fn impossible(ground: &Ground) -> String {
    format!("{BAD}Impossible:{BAD:#} {ground}.")
}

pub fn fill_ground(object: &mut Object, ground: &Ground) -> io::Result<()> {
    object.field("ground", ground.name())?;
    if let Ground::Reachable(states) | Ground::Leading(states) = ground {
        object.field("states", states)?;
    }
    object.field("message", ground.to_string())
}

/// A move from a position.
pub fn fill_move(object: &mut Object, position: &Position, step: Move) -> io::Result<()> {
    object.field("from", step.from)?;
    object.field("to", step.to)?;
    object.field("piece", position.piece(step.from))?;
    step.captured.map_or(Ok(()), |cell| object.field("captured", cell))
}

fn fill_moves(object: &mut Object, solution: &Solution) -> io::Result<()> {
    let moves = solution.positions().zip(solution.moves());
    object.objects("moves", moves, |object, (position, &step)| fill_move(object, &position, step))
}

fn fill_report(object: &mut Object, report: &Report, first: Option<&Solution>) -> io::Result<()> {
    object.status(report.status)?;
    report.length.map_or(Ok(()), |length| object.field("length", length))?;
    report.count.iter().try_for_each(|count| object.count("count", count))?;
    report.depth.map_or(Ok(()), |depth| object.field("depth", depth))?;
    report.ground.iter().try_for_each(|ground| fill_ground(object, ground))?;
    first.map_or(Ok(()), |solution| fill_moves(object, solution))
}

pub struct Solved {
    report: Report,
    want: Want,
}

impl Job for Solve {
    type Answer = Solved;

    fn run(&self, budget: &Budget) -> Result<Solved, Failure> {
        let options = self.options();
        Ok(Solved {
            report: board::solve(&self.puzzle.args.puzzle()?, &options, budget),
            want: options.want,
        })
    }
}

impl Batchable for Solve {
    const PUZZLE_KEY: &str = "start";
    const JSON_KEYS: &[&str] = JSON_KEYS;

    fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure> {
        match key {
            "all" => (self.all, self.count) = (batch::flag(key, value)?, false),
            "count" => self.count = batch::flag(key, value)?,
            "limit" => (self.limit, self.count) = (Some(batch::number(key, value)?), false),
            // A batch prints JSON, which has one form.
            "notation" => {}
            _ => return self.puzzle.args.set(key, value),
        }
        Ok(true)
    }
}

impl Answer for Solved {
    fn status(&self) -> Status {
        self.report.status
    }

    fn write_json(&self, object: &mut Object) -> io::Result<()> {
        if self.want == Want::All {
            object.objects("solutions", &self.report.solutions, fill_moves)?;
        }
        fill_report(object, &self.report, self.report.solutions.first())
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", summary(&self.report))
    }
}
