//! `riddlekit mark`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Run, command, finish, run};

const PUZZLES: &str = "numbers:24:1,5,7,9=24\nalphametic:10:TO+GO=OUT\n";
const ANSWERS: &str = "Name,Q1,Q2\nZoë,=(7-1)*(9-5),21+81=102\nBen,7+9+5+1,\n";

fn folder(puzzles: &str, answers: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("puzzles"), puzzles).unwrap();
    fs::write(folder.path().join("answers.csv"), answers).unwrap();
    folder
}

fn run_in(folder: &TempDir, arguments: &str) -> Run {
    finish(command(arguments).current_dir(folder).spawn().unwrap())
}

fn mark(folder: &TempDir, options: &str) -> Run {
    run_in(folder, &format!("mark puzzles answers.csv {options}"))
}

#[test]
fn a_mixed_set_is_marked_as_check_marks_it() {
    let sets = ["numbers", "alphametic", "board", "network"].into_iter().zip([
        "--rules countdown",
        "--theme animals",
        "--preset coins --moves 3",
        "",
    ]);
    let rows: Vec<(&str, Value)> = sets
        .map(|(family, deal)| {
            (family, run(&format!("{family} generate {deal} -n 1 --json")).json())
        })
        .collect();
    let puzzles: String = rows.iter().map(|(_, row)| format!("{row}\n")).collect();
    let key: Vec<&str> = rows.iter().map(|(_, row)| row["solution"].as_str().unwrap()).collect();
    let slips = ["1+2", "A=1", "2-3", "A-B"];
    let answers = format!("Key\t\"{}\"\nBen\t{}", key.join("\"\t\""), slips.join("\t"));
    let marked = mark(&folder(&puzzles, &answers), "--json");
    let pupils = &marked.json()["pupils"];
    assert_eq!((marked.exit, &pupils[0]["score"]), (0, &json!(4)));
    for (index, (family, row)) in rows.iter().enumerate() {
        let (id, answer) = (row["id"].as_str().unwrap(), slips[index]);
        let checked = run(&format!("{family} check '{id}' --answer {answer} --json")).json();
        for key in ["status", "reason", "message"] {
            assert_eq!(pupils[1]["marks"][index][key], checked[key], "{id}");
        }
    }
}

#[test]
fn the_json_of_a_sheet_gives_the_versions() {
    let folder = folder("", "");
    let sheet = run_in(&folder, "sheet numbers -n 1 --versions 2 --seed 1 -o sheet.pdf --json");
    let id = sheet.json()["versions"][1][0].as_str().unwrap().to_owned();
    let solved = run(&format!("{id} --first --json")).json();
    let answer = solved["solutions"][0]["expression"].as_str().unwrap();
    let answers = format!("Name,Version,Q1\nAda,B,{answer}\nBen,A,{answer}");
    let pupils = &mark(&self::folder(&sheet.out, &answers), "--json").json()["pupils"];
    assert_eq!([&pupils[0]["score"], &pupils[1]["score"]], [1, 0]);
}

#[test]
fn a_printed_table_is_marked_by_the_numbers_of_its_lines() {
    let sheet = "sheet numbers --table 1 2 3 4 --targets 28..30 -o sheet.pdf --json";
    let sheet = run_in(&folder("", ""), sheet);
    let out = mark(&folder(&sheet.out, "Name,Q28,Q29,Q30\nAda,4*(2*3+1),,1+2"), "").out;
    assert!(out.contains("28 30\n") && out.contains("  30. 1+2"), "{out}");
}

#[test]
fn only_a_csv_file_is_said_to_lose_formulas() {
    let folder = folder(PUZZLES, "Name,Q1,Q2\nCy,24,");
    assert!(mark(&folder, "").err.contains("mark the xlsx"));
    fs::copy(folder.path().join("answers.csv"), folder.path().join("answers.xlsx")).unwrap();
    assert_eq!(run_in(&folder, "mark puzzles answers.xlsx").err, "");
}

#[test]
fn the_marks_go_to_a_file_that_is_no_input() {
    let folder = folder(PUZZLES, ANSWERS);
    assert!(mark(&folder, "-o marks.csv").out.contains("Wrote marks.csv"));
    let written = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    assert!(written.contains("\r\n\"Zoë\",2,2,1,1,\"'=(7-1)*(9-5)\""), "{written}");
    assert_eq!(mark(&folder, "-o -").out, written);
    for options in ["-o answers.csv", "-o ./puzzles", "-o marks.xlsx", "-o - --json"] {
        assert_eq!(mark(&folder, options).exit, 2, "{options}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("answers.csv")).unwrap(), ANSWERS);
}

#[test]
fn a_limit_is_exit_3_and_bad_input_names_its_file() {
    let stopped = mark(&folder(PUZZLES, ANSWERS), "--timeout 0 --json");
    assert_eq!((stopped.exit, &stopped.json()["limit"]), (3, &json!("time")));
    let refused = mark(&folder(PUZZLES, "\nAda,1+2"), "");
    assert!(refused.exit == 2 && refused.err.contains("answers.csv, line 2"), "{}", refused.err);
}

#[test]
fn control_codes_do_not_reach_the_terminal() {
    let row = "A\u{1B}[2J\u{202E}b,1\u{1B}[0m+2,\n";
    let folder = folder(PUZZLES, &format!("Name,Q1,Q2\n{row}{row}"));
    for options in ["", "--json"] {
        let Run { exit, out, err } = mark(&folder, options);
        assert!(exit == 0 && !(out + &err).contains(['\u{1B}', '\u{202E}']));
    }
}
