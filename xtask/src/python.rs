//! The Python package, in a virtual environment of its own.

use std::path::PathBuf;
use std::process::Command;

use crate::shell::{Outcome, command, install, require, run, target};

pub fn test() -> Outcome {
    // Spark runs on Java.
    require(&["java"], "default-jre-headless")?;
    set_up()?;
    run(&mut module("maturin develop --locked"))?;
    // The laws hold the page's engine to the other hosts.
    run(module("pytest").env("PAGE_ENGINE", crate::web::build_engine()?))
}

pub fn lint() -> Outcome {
    set_up()?;
    ["ruff check .", "ruff format --check .", "mypy"].iter().try_for_each(|it| run(&mut module(it)))
}

fn environment() -> PathBuf {
    target().join("python")
}

fn module(arguments: &str) -> Command {
    let programs = environment().join(if cfg!(windows) { "Scripts" } else { "bin" });
    let mut command = command(programs.join("python"), &format!("-m {arguments}"));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([programs].into_iter().chain(std::env::split_paths(&path)));
    command.env("VIRTUAL_ENV", environment()).env("PATH", path.expect("these were in a PATH"));
    command
}

fn set_up() -> Outcome {
    if !module("pip --version").output().is_ok_and(|output| output.status.success()) {
        let python = require(&["python3", "python"], "python3")?;
        let create = || run(command(&python, "-m venv --clear").arg(environment()));
        create().or_else(|_| install("python3-venv").and_then(|()| create()))?;
    }
    run(&mut module("pip install --quiet --requirement python/requirements-dev.txt"))
}
