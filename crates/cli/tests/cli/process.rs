//! Signals and pipes.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::Duration;

use crate::{finish, spawn};

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let mut child = spawn("1 2 3 4 5 6 --distinct tree");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.ends_with("= 24"));
    let run = finish(child);
    assert_eq!((run.exit, &run.err[..]), (0, ""));
}

#[test]
fn ctrl_c_prints_what_was_found() {
    let child = spawn("2 3 5 7 11 13 17 19 23 29 --target 2027 --all --json");
    // This search would take minutes, so the signal finds it running whenever it comes.
    std::thread::sleep(Duration::from_secs(1));
    let kill = Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status();
    assert!(kill.unwrap().success());
    let run = finish(child);
    let result = run.json();
    assert_eq!((run.exit, &result["limit"], result.get("count")), (3, &"cancelled".into(), None));
    assert!(!result["solutions"].as_array().unwrap().is_empty());
}

#[test]
fn a_job_with_no_end_in_sight_says_so() {
    let mut child = spawn("network generate -n 1000000000 --threads 1 --timeout 60");
    let mut rows = child.stdout.take().unwrap();
    std::thread::spawn(move || std::io::copy(&mut rows, &mut std::io::sink()));
    let note = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(note.contains("still making puzzles"), "{note}");
}
