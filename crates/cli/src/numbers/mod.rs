//! `riddlekit numbers`.

mod check;
mod puzzle;
mod solve;
mod survey;

use clap::Subcommand;

use crate::args::Common;
use crate::batch;
use crate::failure::Failure;
use crate::job::{self, Exit};

#[derive(Subcommand)]
pub enum Verb {
    /// Find the ways to make a target
    #[command(before_help = solve::EXAMPLES)]
    Solve(solve::Solve),
    /// Mark an answer
    #[command(before_help = check::EXAMPLES)]
    Check(check::Check),
    /// Count the solvable games among all that can be dealt
    #[command(before_help = survey::EXAMPLES)]
    Survey(survey::Survey),
}

pub fn run(verb: Verb, common: &Common) -> Result<Exit, Failure> {
    match verb {
        Verb::Solve(solve) => batch::run(&solve, solve.puzzle.batch.as_deref(), common),
        Verb::Check(check) => batch::run(&check, check.puzzle.batch.as_deref(), common),
        Verb::Survey(survey) => job::run(&survey, common),
    }
}
