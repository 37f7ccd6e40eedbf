//! The command, tested from outside.

mod alphametic;
mod batch;
mod board;
mod compat;
mod docs;
mod families;
#[cfg(target_os = "linux")]
mod files;
mod label;
#[cfg(target_os = "linux")]
mod limits;
mod mark;
mod network;
mod numbers;
mod play;
#[cfg(unix)]
mod process;
mod sets;
mod sheet;
mod transcript;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_riddlekit");

struct Run {
    exit: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn command(arguments: &str) -> Command {
    piped(Command::new(PROGRAM), arguments)
}

fn piped(mut command: Command, arguments: &str) -> Command {
    command
        .args(shlex::split(arguments).unwrap())
        .env_remove("CLICOLOR_FORCE")
        .env_remove("COLUMNS");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Starts the command in a shell that has first done `setup`, such as `ulimit -d 1000`.
#[cfg(target_os = "linux")]
fn spawn_after(setup: &str, arguments: &str) -> Child {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!(r#"{setup} && exec "$0" "$@""#), PROGRAM]);
    piped(shell, arguments).spawn().unwrap()
}

fn spawn(arguments: &str) -> Child {
    command(arguments).spawn().unwrap()
}

fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { exit: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run_on(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    feed(spawn(arguments), input.as_ref())
}

fn feed(mut child: Child, input: &[u8]) -> Run {
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        finish(child)
    })
}

fn run(arguments: &str) -> Run {
    run_on(arguments, "")
}
