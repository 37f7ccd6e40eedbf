//! `--batch`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{finish, run, run_on, spawn};

fn column(rows: &[Value], key: &str) -> Value {
    rows.iter().map(|row| row[key].clone()).collect()
}

#[test]
fn a_bad_line_loses_no_other() {
    let input =
        "3 3 8 8\n\n3 3 oops\n{\"numbers\": [1, 1\n1 1 1 1\n1 2 --nonsense\n{\"target\": 3}";
    let run = run_on("--batch - --count", input);
    let rows = run.json_lines();
    assert_eq!(column(&rows, "line"), json!([null, 3, 4, null, 6, 7]));
    assert_eq!(column(&rows, "count"), json!([1, null, null, 0, null, null]));
    assert_eq!(run.exit, 2);
    assert!(run.err.contains("line 3: `oops` is not a number"));
}

#[test]
fn lines_override_the_options_of_the_command() {
    let input = [
        "2 3",
        "2 3 --target 5 --all",
        r#"{"numbers": [0.1, "1/5"], "target": 0.3, "first": true, "count": false, "source": 7}"#,
        r#"{"numbers": [79228162514264337593543950337, 1], "target": 79228162514264337593543950338}"#,
        r#"{"numbers": "3 3 8 8", "target": 24, "rules": "krypto"}"#,
    ];
    let run = run_on("--batch - --count --target 6", input.join("\n"));
    let rows = run.json_lines();
    assert_eq!(column(&rows, "count"), json!([1, 1, null, 1, 0]));
    assert_eq!(rows[1]["solutions"], json!([{"expression": "3 + 2"}]));
    assert_eq!(rows[2]["status"], "solved");
    assert_eq!(run.exit, 0, "an impossible puzzle is no failure of the batch");
    assert!(run.err.contains("\"source\" is not an option"));
}

#[test]
fn every_option_of_a_verb_can_be_set_by_a_line() {
    for verb in ["numbers solve", "numbers check"] {
        let help = run(&format!("{verb} --help")).out;
        let (_, options) = help.split_once("Options:").unwrap();
        let named = options.lines().filter_map(|line| {
            line.get(..8)?.ends_with(" --").then(|| line[8..].split(' ').next())?
        });
        let keys: Vec<_> =
            named.filter(|key| !["help", "batch", "encoding"].contains(key)).collect();
        assert!(keys.contains(&"target"));
        for key in keys {
            let run = run_on(&format!("{verb} --batch -"), format!(r#"{{"{key}": "?"}}"#));
            assert!(!run.err.contains("not an option"), "{verb}: {}", run.err);
        }
    }
}

#[test]
fn a_stopped_line_makes_exit_3_and_the_rest_go_on() {
    let run = run_on("--batch - --count", "2 3 5 7 11 13 17 19 23 29 31 37 --timeout 0.05\n3 8");
    assert_eq!(
        (run.exit, column(&run.json_lines(), "status")),
        (3, json!(["incomplete", "solved"]))
    );
}

#[test]
fn files_as_people_save_them() {
    let text = "1 2 3 4 --answer '4×(1+2+3)'\n\n1 2 oops --answer 1\n";
    let wanted = run_on("numbers check --batch -", text).out;
    assert!(wanted.contains("\"correct\":true") && wanted.contains("\"line\":3"));
    let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let variants: [Vec<u8>; 5] = [
        marked.clone().into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.chars().map(|symbol| symbol as u8).collect(),
    ];
    for bytes in variants {
        assert_eq!(run_on("numbers check --batch -", bytes).out, wanted);
    }
}

#[test]
fn the_bytes_are_the_same_for_every_thread_count() {
    let input: String =
        (0..3000).map(|n| format!("{} {} {} {} 3\n", n % 13, n % 11, n % 7, n % 5)).collect();
    let one = run_on("--batch - --threads 1", &input).out;
    assert_eq!(one.lines().count(), 3000);
    assert_eq!(one, run_on("--batch - --threads 5", &input).out);
}

#[test]
fn each_answer_comes_before_the_next_puzzle_is_written() {
    let mut child = spawn("--batch - --count");
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (puzzle, status) in [("24", "solved"), ("1 1", "impossible")] {
        write!(stdin, "{puzzle}\r\n\n").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(status));
    }
    drop(stdin);
    assert_eq!(finish(child).exit, 0);
}

#[test]
fn a_line_may_have_a_short_option_or_only_an_id() {
    let lines = "1 1 -1 1 -t 4\n{\"id\": \"numbers:24:4,6=10\"}";
    let rows = run_on("numbers solve --first --batch -", lines).json_lines();
    assert_eq!(rows.iter().map(|row| &row["status"]).collect::<Vec<_>>(), ["solved"; 2]);
}

#[test]
fn an_error_escapes_the_names_of_files_and_options() {
    for line in [r#"{"file": "a\u008d\nb.csv"}"#, "a.csv --m\u{90}x"] {
        let run = run_on("network solve --batch -", line);
        assert!(!run.json()["error"].as_str().unwrap().contains(char::is_control), "{}", run.out);
    }
}

#[test]
fn a_name_or_an_id_is_carried_through() {
    let input = [
        r#"{"Name": "Ada", "id": 17, "answer": "4*6"}"#,
        r#"{"id": "s042", "name": 7, "numbers": [3, 8], "answer": "3*8"}"#,
        r#"{"id": [1.50], "numbers": "oops", "answer": "1"}"#,
        r#"{"id": "numbers:24:2,12=24", "answer": "2*12"}"#,
        "--name 'Ben Ray' --answer 4+6 --id=9",
        "--nonsense --name Cleo",
        "--answer --name",
    ];
    let run = run_on("numbers check 4 6 --batch -", input.join("\n"));
    let rows = run.json_lines();
    assert_eq!(column(&rows, "name"), json!(["Ada", 7, null, null, "Ben Ray", "Cleo", null]));
    let ids = r#"[17,"s042",[1.50],"numbers:24:2,12=24","9",null,null]"#;
    assert_eq!(column(&rows, "id").to_string(), ids);
    let statuses = ["correct", "correct", "invalid", "correct", "wrong", "invalid", "wrong"];
    assert_eq!(column(&rows, "status"), json!(statuses));
    assert!(!run.err.contains("not an option"), "{}", run.err);
}

#[test]
fn every_family_carries_an_id_of_its_own() {
    for (verb, puzzle) in [
        ("numbers grade", r#""numbers": [4, 6]"#),
        ("alphametic solve", r#""puzzle": "TO+GO=OUT""#),
        ("board solve", r#""preset": "coins""#),
        ("network solve", r#""routes": "A B 1""#),
    ] {
        let run = run_on(&format!("{verb} --batch -"), format!(r#"{{"id": 17, {puzzle}}}"#));
        assert_eq!((run.exit, &run.json()["id"], &run.err[..]), (0, &json!(17), ""), "{verb}");
    }
}
