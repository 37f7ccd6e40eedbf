//! `cargo xtask`: the jobs that need more than cargo. Each sets up its own tools.

mod browsers;
mod python;
mod shell;
mod web;

use std::process::ExitCode;

use crate::shell::{Outcome, cargo, root, run};

const USAGE: &str = "\
cargo xtask web                           Build dist/riddlekit.html
cargo xtask test [rust] [web] [python]    Run the tests of these parts, or of some
cargo xtask lint [rust] [web] [python]    Check formatting, lints and types
cargo xtask test integrations             Test with TRL, verl, Inspect, verifiers and Spark
cargo xtask lint integrations             Check the types of the modules that need those";

/// The integrations install gigabytes, so they run only when they are named.
const PARTS: [&str; 3] = ["rust", "web", "python"];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["web"] => web::build(),
        [job @ ("test" | "lint")] => PARTS.iter().try_for_each(|part| check(job, part)),
        [job @ ("test" | "lint"), ref parts @ ..] => parts.iter().try_for_each(|it| check(job, it)),
        _ => Err(USAGE.into()),
    };
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn check(job: &str, part: &str) -> Outcome {
    match (job, part) {
        ("test", "rust") => run(&mut cargo("test --locked")),
        ("test", "web") => web::test(),
        ("test", "python") => python::test(),
        ("test", "integrations") => python::test_integrations(),
        ("lint", "rust") => lint_rust(),
        ("lint", "web") => web::lint(),
        ("lint", "python") => python::lint(),
        ("lint", "integrations") => python::lint_integrations(),
        _ => Err(USAGE.into()),
    }
}

fn lint_rust() -> Outcome {
    for workspace in [root(), root().join("bench"), root().join("fuzz")] {
        run(cargo("fmt --check").current_dir(&workspace))?;
        run(cargo("clippy --locked --workspace --all-targets -- -D warnings")
            .current_dir(&workspace))?;
    }
    run(cargo("doc --locked --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}
