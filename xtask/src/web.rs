//! The browser page.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::browsers::{chromium, firefox, or_skip, webkit_driver};
use crate::shell::{Outcome, cargo, command, find, output, require, root, run, target};

const WASM: &str = "wasm32-unknown-unknown";

/// For a machine on which rustup cannot add the target.
const CONDA_RUST: &str = "rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0";

pub fn build() -> Outcome {
    let engine = build_engine()?;
    run(npm("run --silent build --")?.arg(engine).arg(page()))
}

/// Builds the page's engine, and gives its file.
pub fn build_engine() -> Outcome<PathBuf> {
    let arguments =
        format!("build --locked --package riddlekit-wasm --profile web --target {WASM}");
    let (rustc, folder) = (compiler()?, target().join("web"));
    // Messages of panics name source files, and the builder's folders are no business of the page.
    let home = env::home_dir().unwrap_or_else(root);
    let flags = format!("target.{WASM}.rustflags=['--remap-path-prefix={}=~']", home.display());
    let mut build = cargo(&arguments);
    run(build.args(["--config", &flags]).env("RUSTC", rustc).env("CARGO_TARGET_DIR", &folder))?;
    Ok(folder.join(WASM).join("web/riddlekit_wasm.wasm"))
}

pub fn test() -> Outcome {
    build()?;
    run(&mut cargo("build --locked"))?;
    let binary = target().join("debug/riddlekit").with_extension(env::consts::EXE_EXTENSION);
    let run_tests = |browser: &str, variable: &str, program: PathBuf| {
        let mut tests = npm(&format!("run test:{browser}"))?;
        tests.env("PAGE", page()).env("RIDDLEKIT", &binary);
        run(tests.env("TEST_BROWSER", browser).env(variable, program))
    };
    run_tests("chromium", "CHROMIUM", chromium()?)?;
    if let Some(firefox) = or_skip("Firefox", firefox())? {
        run_tests("firefox", "FIREFOX", firefox)?;
    }
    if let Some(driver) = or_skip("WebKit", webkit_driver())? {
        run_tests("webkit", "WEBKIT_DRIVER", driver)?;
    }
    Ok(())
}

pub fn lint() -> Outcome {
    // This writes the page's types from the results in Rust, and fails if they were stale.
    run(&mut cargo("test --locked --package riddlekit-wasm --features typescript"))?;
    run(&mut npm("run lint")?)
}

fn page() -> PathBuf {
    root().join("dist/riddlekit.html")
}

/// An npm command in `web/`, once its packages are as the lock file has them.
fn npm(arguments: &str) -> Outcome<Command> {
    let (npm, web) = (require(&["npm"], "npm")?, root().join("web"));
    let changed = |path: &str| web.join(path).metadata().and_then(|data| data.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(command(&npm, "ci --ignore-scripts --no-audit --no-fund").current_dir(&web))?;
    }
    let mut command = command(npm, arguments);
    command.current_dir(web);
    Ok(command)
}

/// A `rustc` that can build for WebAssembly.
fn compiler() -> Outcome<PathBuf> {
    let has_target = |rustc: &Path| {
        let folder = output(&mut command(rustc, &format!("--print target-libdir --target {WASM}")));
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    };
    let prefix = target().join("wasm-rust");
    let own = PathBuf::from(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let fetched = prefix.join("bin/rustc");
    if let Some(rustc) = [&own, &fetched].into_iter().find(|rustc| has_target(rustc)) {
        return Ok(rustc.clone());
    }
    if run(&mut command("rustup", &format!("target add {WASM}"))).is_ok() {
        return Ok(own);
    }
    let advice = format!("add the target {WASM} to your Rust, or install micromamba");
    let conda = find(&["micromamba", "mamba", "conda"]).ok_or(advice)?;
    let arguments = format!("create --yes --quiet --channel conda-forge {CONDA_RUST} --prefix");
    run(command(conda, &arguments).arg(prefix))?;
    Ok(fetched)
}
