//! Running programs, and getting those that are missing.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the project").into()
}

/// Where cargo builds, and where the tools are kept.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A command in the project's folder, with arguments that are separated by spaces.
pub fn command(program: impl AsRef<OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    command
}

pub fn cargo(arguments: &str) -> Command {
    command(env!("CARGO"), arguments)
}

pub fn run(command: &mut Command) -> Outcome {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().map_err(|error| format!("cannot run {line}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{line} failed: {status}").into()) }
}

pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// The first of these programs that is on the `PATH`.
pub fn find(names: &[&str]) -> Option<PathBuf> {
    let endings: &[&str] = if cfg!(windows) { &["exe", "cmd"] } else { &[""] };
    let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
    let paths = names.iter().flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
    paths
        .flat_map(|path| endings.iter().map(move |ending| path.with_extension(ending)))
        .find(|path| path.is_file())
}

/// Debian's packages are installed only for root, as in a container: xtask never asks for rights.
pub fn can_install() -> bool {
    find(&["apt-get"]).is_some() && output(&mut command("id", "-u")).as_deref() == Some("0")
}

pub fn install(packages: &str) -> Outcome {
    if !can_install() {
        return Err(format!("please install what Debian calls {packages}").into());
    }
    run(&mut command("apt-get", "update -qq"))?;
    let arguments = format!("install -y -qq --no-install-recommends {packages}");
    run(command("apt-get", &arguments).env("DEBIAN_FRONTEND", "noninteractive"))
}

/// One of these programs, after installing the packages if none is there.
pub fn require(names: &[&str], packages: &str) -> Outcome<PathBuf> {
    if find(names).is_none() {
        install(packages)?;
    }
    find(names).ok_or_else(|| format!("{} is not on the PATH", names[0]).into())
}
