//! The Python package, and its integrations with heavy tools. Each has a virtual environment.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::shell::{Outcome, command, install, require, run, target};

pub fn test() -> Outcome {
    let quick = Environment::quick()?;
    run(&mut quick.module("maturin develop --locked"))?;
    // The laws hold the page's engine to the other hosts.
    run(quick.module("pytest").env("PAGE_ENGINE", crate::web::build_engine()?))
}

pub fn lint() -> Outcome {
    let quick = Environment::quick()?;
    let checks = ["ruff check .", "ruff format --check .", "mypy"];
    checks.iter().try_for_each(|check| run(&mut quick.module(check)))
}

pub fn test_integrations() -> Outcome {
    // Spark runs on Java.
    require(&["java"], "default-jre-headless")?;
    let heavy = Environment::heavy()?;
    // Other tools find the package by its entry points, so it is installed as users have it.
    run(heavy.module("pip install --quiet --no-deps --force-reinstall").arg(build_wheel()?))?;
    // pip has compiled no bytecode, so Python must keep that of the modules that it imports.
    run(heavy.module("pytest python/integrations").env_remove("PYTHONDONTWRITEBYTECODE"))
}

pub fn lint_integrations() -> Outcome {
    run(&mut Environment::heavy()?.module("mypy --config-file python/integrations/mypy.ini"))
}

/// The build is that of `maturin develop`, so cargo compiles nothing after the quick tests.
fn build_wheel() -> Outcome<PathBuf> {
    let (quick, folder) = (Environment::quick()?, target().join("test-wheel"));
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut build = quick.module("maturin build --locked --auditwheel skip");
    run(build.arg("--interpreter").arg(quick.python()).arg("--out").arg(&folder))?;
    Ok(fs::read_dir(folder)?.next().ok_or("maturin made no wheel")??.path())
}

/// A virtual environment, by its folder under `target`.
struct Environment(&'static str);

impl Environment {
    fn quick() -> Outcome<Self> {
        Self("python").with("--requirement python/requirements-dev.txt")
    }

    /// Its requirements name every package. They are gigabytes, of which no second copy is kept.
    fn heavy() -> Outcome<Self> {
        Self("integrations").with(
            "--no-deps --no-cache-dir --no-compile \
             --requirement python/integrations/requirements.txt",
        )
    }

    /// Creates it if need be, and runs `pip install` with these arguments.
    fn with(self, arguments: &str) -> Outcome<Self> {
        if !self.module("pip --version").output().is_ok_and(|output| output.status.success()) {
            let python = require(&["python3", "python"], "python3")?;
            let create = || run(command(&python, "-m venv --clear").arg(self.folder()));
            create().or_else(|_| install("python3-venv").and_then(|()| create()))?;
        }
        run(&mut self.module(&format!("pip install --quiet {arguments}")))?;
        Ok(self)
    }

    fn folder(&self) -> PathBuf {
        target().join(self.0)
    }

    fn programs(&self) -> PathBuf {
        self.folder().join(if cfg!(windows) { "Scripts" } else { "bin" })
    }

    fn python(&self) -> PathBuf {
        self.programs().join("python").with_extension(std::env::consts::EXE_EXTENSION)
    }

    fn module(&self, arguments: &str) -> Command {
        let mut command = command(self.python(), &format!("-m {arguments}"));
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = [self.programs()].into_iter().chain(std::env::split_paths(&path));
        let path = std::env::join_paths(folders).expect("these were in a PATH");
        command.env("VIRTUAL_ENV", self.folder()).env("PATH", path);
        command
    }
}
