//! `riddlekit network`.

mod check;
mod explain;
mod generate;
mod puzzle;
mod solve;
mod table;

use clap::Subcommand;

use crate::args::Common;
use crate::batch;
use crate::failure::Failure;
use crate::job::Exit;

#[derive(Subcommand)]
pub enum Verb {
    /// Find the cheapest routes that connect every place
    #[command(before_help = solve::EXAMPLES)]
    Solve(solve::Solve),
    /// Mark a proposed tree
    #[command(before_help = check::EXAMPLES)]
    Check(check::Check),
    /// Say why each route is in the tree or out of it
    #[command(before_help = explain::EXAMPLES)]
    Explain(explain::Explain),
    /// Make small exercises with one cheapest tree
    #[command(before_help = generate::EXAMPLES)]
    Generate(generate::Generate),
}

pub fn run(verb: Verb, common: &Common) -> Result<Exit, Failure> {
    match verb {
        Verb::Solve(solve) => batch::run(&solve, solve.puzzle.load(common)?, common),
        Verb::Check(mut check) => {
            check.read_tree(common)?;
            batch::run(&check, check.puzzle.load(common)?, common)
        }
        Verb::Explain(explain) => batch::run(&explain, explain.puzzle.load(common)?, common),
        Verb::Generate(generate) => generate.run(common),
    }
}
