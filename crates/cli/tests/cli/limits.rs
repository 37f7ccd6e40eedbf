//! Input past the limits is refused clearly, in little memory.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::{Run, feed, finish, spawn_after};

/// Half of the largest input here. A cap on data, unlike one on addresses, is not spent on the
/// arenas that the allocator only reserves.
const CAP: &str = "ulimit -d 50000";

const NETWORK_VERBS: [&str; 3] =
    ["network solve -", "network explain -", "network check - --answer A-B"];

fn run_capped(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    feed(spawn_after(CAP, &format!("{arguments} --threads 1")), input.as_ref())
}

/// The same for input that is within one limit, and so is held whole, before it meets another.
fn run_roomily(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    feed(spawn_after("ulimit -d 120000", &format!("{arguments} --threads 1")), input.as_ref())
}

#[track_caller]
fn assert_ends(arguments: &str, input: impl AsRef<[u8]>, exit: i32, says: &str) {
    let Run { exit: found, out, err } = run_capped(arguments, input);
    let said = err + &out;
    assert!(said.len() < 2000, "{arguments}: it says {} bytes", said.len());
    assert!(found == exit && said.contains(says), "{arguments}: exit {found}: {said}");
}

/// Each family, with a row that states a puzzle.
fn puzzles() -> [(&'static str, Value); 4] {
    [
        ("numbers", json!({"numbers": [3, 3, 8, 8]})),
        ("alphametic", json!({"puzzle": "SEND+MORE=MONEY"})),
        ("board", json!({"preset": "coins"})),
        ("network", json!({"routes": "A B 1"})),
    ]
}

fn row(puzzle: &Value, key: &str, text: &str) -> String {
    format!("{},\"{key}\":\"{text}\"}}", puzzle.to_string().trim_end_matches('}'))
}

/// A gzip file that unpacks to a gigabyte of one piece.
fn swelling(piece: &str) -> Vec<u8> {
    let mut member = GzEncoder::new(Vec::new(), Compression::default());
    member.write_all(piece.repeat((1 << 20) / piece.len()).as_bytes()).unwrap();
    member.finish().unwrap().repeat(1 << 10)
}

#[test]
fn a_million_brackets() {
    let (open, balanced) = ("(".repeat(999_999), "(".repeat(1_000_000) + &")".repeat(1_000_000));
    for (family, puzzle) in puzzles() {
        let check = format!("{family} check --batch -");
        assert_ends(&check, row(&puzzle, "answer", &balanced), 0, "too_long");
        assert_ends(&check, row(&puzzle, "answer", &open), 0, r#""status":"wrong""#);
    }
    for (family, puzzle) in &puzzles()[..2] {
        let explain = format!("{family} explain --batch -");
        assert_ends(&explain, row(puzzle, "given", &open), 2, "line 1");
    }
    for verb in ["solve", "explain", "grade", "check --answer A=1"] {
        assert_ends(&format!("alphametic {verb} --file -"), &open, 2, "more than 100 deep");
        assert_ends(&format!("numbers {verb} --batch -"), &open, 2, "is not a number");
    }
    let lists = "[".repeat(999_000);
    let file = run_roomily("board solve --file -", format!("start = {lists}"));
    assert!(file.exit == 2 && file.err.contains("line 1"), "{}", file.err);
    assert_ends("board survey --batch -", &open, 2, "at most 40 bytes");
    assert_ends("numbers solve --batch -", format!("{{\"numbers\":{lists}"), 2, "bad JSON");
    assert_ends("audit -", &lists, 2, "bad JSON");
    assert_ends("network solve -", &open, 2, "no routes");
    assert_ends("sheet alphametic --list -", format!("A={open}"), 2, "longer than");
}

#[test]
fn an_answer_of_100_megabytes() {
    let answer = "1+".repeat(50_000_000);
    for (family, puzzle) in puzzles() {
        let line = row(&puzzle, "answer", &answer);
        assert_ends(&format!("{family} check --batch -"), &line, 2, "longer than 16 MB");
        if family == "numbers" {
            assert_ends("audit - --answers answer", &line, 2, "longer than 16 MB");
        }
    }
    assert_ends("network check network:AB1 --tree - --max-memory 40M", &answer, 2, "longer than");
    let played = run_capped("play --seed 1", &answer);
    assert!(played.exit == 0 && played.out.contains("Wrong"), "{}", played.err);
}

#[test]
fn numbers_of_too_many_digits() {
    let says = "more than 1000 digits";
    for number in ["7".repeat(100_000), "1e999999999".into(), "1e-999999999".into()] {
        for verb in ["solve", "explain", "grade", "check --answer 1"] {
            let command = format!("numbers {verb} --batch -");
            assert_ends(&command, format!("1 2 {number}"), 2, says);
            assert_ends(&command, format!(r#"{{"numbers":[1],"target":{number}}}"#), 2, says);
        }
        for verb in ["survey", "generate"] {
            let run = run_capped(&format!("numbers {verb} --targets 1..{number}"), "");
            assert!(run.exit == 2 && run.err.contains("64-bit integers"));
        }
        assert_ends("audit -", format!(r#"{{"numbers":[1,{number}]}}"#), 2, says);
        assert_ends("sheet numbers --list -", format!("1 2 3 {number}"), 2, says);
        for (family, puzzle) in puzzles() {
            let line = row(&puzzle, "answer", &number);
            assert_ends(&format!("{family} check --batch -"), line, 0, r#""status":"wrong""#);
        }
        for file in [
            format!("A,B,{number}\nB,C,1"),
            format!("A B 1\nB C {number}"),
            format!("x,y\n0,0\n1,{number}"),
            format!("p sp 2 1\na 1 2 {number}"),
            format!("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 {number}"),
        ] {
            // As a coordinate, a number that is too small to hold is 0.
            if !(file.starts_with('x') && number.contains('-')) {
                NETWORK_VERBS.iter().for_each(|verb| assert_ends(verb, &file, 2, says));
            }
        }
    }
    assert_ends("alphametic solve --batch -", "7".repeat(100_000) + "=A", 2, "100000 places");
}

#[test]
fn a_header_that_declares_too_many_places() {
    let files = |count: u64| {
        [
            format!("{count}\n1 2 5\n2 3 6"),
            format!("p sp {count} 1\na 1 2 5"),
            format!("%%MatrixMarket matrix coordinate real general\n{count} {count} 1\n1 2 5"),
            format!("%%MatrixMarket matrix array real general\n{count} {count}\n1"),
            format!("DIMENSION: {count}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_SECTION\n1"),
        ]
    };
    for verb in NETWORK_VERBS.into_iter().chain(["sheet network --list -"]) {
        for file in files(1_000_000_000_000) {
            assert_ends(verb, file, 2, "from 1 to 100000000");
        }
        for file in files(100_000_000) {
            assert_ends(verb, file, 3, "--max-memory");
        }
    }
}

#[test]
fn a_gzip_file_that_swells() {
    let (routes, one_line) = (swelling("A B 1\n"), swelling("A"));
    for verb in NETWORK_VERBS {
        assert_ends(&format!("{verb} --max-memory 30M"), &routes, 3, "--max-memory");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &routes).unwrap();
    let line = file.path().to_str().unwrap();
    assert_ends("network solve --batch - --max-memory 30M", line, 3, "--max-memory");
    for command in ["alphametic solve --file -", "board solve --file -", "sheet numbers --list -"] {
        assert_ends(command, &one_line, 2, "is longer than");
    }
    assert_ends("numbers solve --batch -", &one_line, 2, "line 1: the line has no end");
    assert_ends("audit -", &one_line, 2, "its headings name none");
    for command in ["numbers solve --batch -", "audit -"] {
        assert_ends(command, swelling("\n"), 2, "line 1: more than 1000000 blank lines");
    }
    let words = run_roomily("alphametic generate --words -", &one_line);
    assert!(words.exit == 2 && words.err.contains("longer than 64 MB"), "{}", words.err);
}

#[test]
fn a_response_of_10_megabytes() {
    let response = "<answer>1+".repeat(1_000_000);
    for (family, puzzle) in puzzles() {
        let line = row(&puzzle, "answer", &response);
        assert!(run_roomily(&format!("{family} check --batch -"), line).out.contains("wrong"));
    }
    // Only the final answer is held to the limit.
    let thoughts = format!("<think>{response}</think><answer>8/(3-8/3)</answer>");
    for (index, response, correct) in [(0, &response, 0), (1, &response, 0), (0, &thoughts, 1)] {
        let line = row(&puzzles()[index].1, "answer", response);
        let run = run_roomily("audit - --answers answer --json", line);
        assert_eq!(run.json()["correct"], correct);
    }
}

#[test]
fn lists_are_held_to_their_limits_before_any_work() {
    assert_ends("sheet numbers --list -", "1 1 1 1\n".repeat(100_000), 2, "1000 puzzles");
    let words = "WORD\n".repeat(200_000);
    assert_ends("alphametic generate --words - --max-memory 10M", words, 3, "--max-memory");
    let line = run_roomily("network solve -", "1 ".repeat(9 << 20));
    assert!(line.err.contains("line 1: the line is longer than 16 MB"), "{}", line.err);
}

#[test]
fn the_time_limit_ends_a_wait_for_input() {
    for command in ["network solve -", "audit -", "alphametic generate --words -"] {
        let mut child = spawn_after(CAP, &format!("{command} --threads 1 --timeout 0 --json"));
        let _kept_open = child.stdin.take();
        let run = finish(child);
        assert_eq!((run.exit, run.json()), (3, json!({"status": "incomplete", "limit": "time"})));
    }
}
