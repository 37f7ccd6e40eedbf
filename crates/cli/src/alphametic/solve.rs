//! `riddlekit alphametic solve`.

use std::io::{self, Write};

use clap::Args;
use riddlekit::alphametic::{self, Method, Puzzle, Report, Solution, SolveOptions};
use riddlekit::{Budget, Status, Want};

use super::puzzle::PuzzleArgs;
use crate::args::{Common, choice};
use crate::batch::Batchable;
use crate::failure::Failure;
use crate::job::{Answer, Exit, Job};
use crate::json::{self, Object};
use crate::output::{BAD, FAINT, GOOD, STRONG, counted, grouped};
use crate::stream;
use crate::want::WantArgs;

pub const EXAMPLES: &str = "\
Examples:
  riddlekit SEND+MORE=MONEY
  riddlekit alphametic solve 'TWO*TWO=SQUARE' --count
  riddlekit alphametic solve TWO+TWO=FOUR --base 8 --limit 2
  riddlekit alphametic solve --file long-division.txt";

#[derive(Args, Clone)]
pub struct Solve {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args, Clone)]
pub struct SearchArgs {
    #[command(flatten)]
    want: WantArgs,
    /// How to search; brute force tests every assignment
    #[arg(long, default_value = "fast", value_parser = choice::<Method>(Method::NAMES))]
    method: Method,
}

impl SearchArgs {
    fn options(&self) -> SolveOptions {
        let mut options = SolveOptions::default();
        (options.want, options.limit) = self.want.options();
        options.method = self.method;
        options
    }

    /// Solves one puzzle, and prints each solution as it is found.
    pub fn stream(&self, puzzle: &Puzzle, common: &Common) -> Result<Exit, Failure> {
        let (options, mut status) = (self.options(), Status::Solved);
        stream::run(common, |budget, out| {
            let search = |each: &mut dyn FnMut(Solution) -> _| {
                alphametic::solve_each(puzzle, &options, budget, each)
            };
            if common.json {
                json::line(out, |object| {
                    let report = match options.want == Some(Want::Count) {
                        true => alphametic::solve(puzzle, &options, budget),
                        false => object.stream("solutions", |add| {
                            stream::each(
                                |solution| add(&|object| fill_solution(object, &solution)),
                                search,
                            )
                        })?,
                    };
                    status = report.status;
                    fill_summary(object, &report)
                })?;
            } else {
                let report = stream::each(|solution| write_solution(out, &solution), search)?;
                status = report.status;
                write_summary(out, puzzle, &report, options.limit)?;
            }
            Ok(Ok(status))
        })
    }
}

pub struct Solved {
    report: Report,
    want: Option<Want>,
}

impl Job for Solve {
    type Answer = Solved;

    fn run(&self, budget: &Budget) -> Result<Solved, Failure> {
        let (puzzle, options) = (self.puzzle.puzzle()?, self.search.options());
        Ok(Solved { report: alphametic::solve(&puzzle, &options, budget), want: options.want })
    }
}

impl Batchable for Solve {
    const PUZZLE_KEY: &str = "puzzle";

    fn set(&mut self, key: &str, value: &str) -> Result<bool, Failure> {
        match key {
            "method" => self.search.method = value.parse()?,
            _ => return Ok(self.search.want.set(key, value)? || self.puzzle.set(key, value)?),
        }
        Ok(true)
    }
}

impl Answer for Solved {
    fn status(&self) -> Status {
        self.report.status
    }

    fn write_json(&self, object: &mut Object) -> io::Result<()> {
        if self.want != Some(Want::Count) {
            object.objects("solutions", &self.report.solutions, fill_solution)?;
        }
        fill_summary(object, &self.report)
    }
}

pub fn fill_letters(object: &mut Object, solution: &Solution) -> io::Result<()> {
    object.object("letters", |letters| {
        solution.letters().try_for_each(|(letter, digit)| letters.entry(letter, digit))
    })
}

fn fill_solution(object: &mut Object, solution: &Solution) -> io::Result<()> {
    fill_letters(object, solution)?;
    let hidden: Vec<u8> = solution.hidden_digits().collect();
    if !hidden.is_empty() {
        object.field("hidden", hidden)?;
    }
    object.field("text", solution.to_string())
}

fn fill_summary(object: &mut Object, report: &Report) -> io::Result<()> {
    object.status(report.status)?;
    report.count.iter().try_for_each(|count| object.count("count", count))?;
    report.is_unique().map_or(Ok(()), |unique| object.field("unique", unique))?;
    report.tried.map_or(Ok(()), |tried| object.field("tried", tried))
}

fn write_solution(out: &mut dyn Write, solution: &Solution) -> io::Result<()> {
    let pairs: Vec<_> =
        solution.letters().map(|(letter, digit)| format!("{letter}={digit}")).collect();
    let key = if pairs.is_empty() {
        String::new()
    } else {
        format!("\n{FAINT}{}{FAINT:#}", pairs.join(" "))
    };
    writeln!(out, "{}{key}\n", solution.beside_letters())
}

/// What the puzzle on one line does not show.
fn remark(puzzle: &Puzzle) -> &'static str {
    if puzzle.has_working() { " with these rows of working" } else { "" }
}

fn write_summary(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    report: &Report,
    limit: Option<u64>,
) -> io::Result<()> {
    let solutions = |count| counted(count, "solution");
    match (report.status, &report.count) {
        (Status::Impossible, _) => {
            writeln!(out, "{BAD}No solution{BAD:#} to {puzzle}{}.", remark(puzzle))
        }
        (_, Some(_)) if report.found == 1 => {
            writeln!(out, "{GOOD}1 solution: it is unique.{GOOD:#}")
        }
        (_, Some(_)) => writeln!(out, "{STRONG}{}: not unique.{STRONG:#}", solutions(report.found)),
        (Status::Solved, None) => {
            writeln!(
                out,
                "{STRONG}More than {}: not unique.{STRONG:#}",
                solutions(limit.unwrap_or(1))
            )
        }
        _ => writeln!(out, "{} so far; there may be more.", solutions(report.found)),
    }?;
    report.tried.map_or(Ok(()), |tried| writeln!(out, "Assignments tried: {}.", grouped(tried)))
}
