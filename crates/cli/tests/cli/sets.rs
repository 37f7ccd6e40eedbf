//! `generate` and `audit`.

use std::fs;

use serde_json::json;

use crate::{run, run_on};

#[test]
fn generated_rows_go_straight_into_check() {
    for family in ["numbers generate --rules krypto --ops +-* --size 3", "alphametic generate"] {
        let rows = run(&format!("{family} -n 20 --unsolvable 0.5 --json")).json_lines();
        let answered = |mut row: serde_json::Value| {
            row["answer"] = row["solution"].as_str().unwrap_or("no solution").into();
            row.to_string() + "\n"
        };
        let check = format!("{} check --batch -", family.split(' ').next().unwrap());
        let marked = run_on(&check, rows.into_iter().map(answered).collect::<String>());
        assert_eq!(
            (marked.out.matches(r#""correct":true"#).count(), marked.err.as_str()),
            (20, "")
        );
    }
}

#[test]
fn plain_lines_are_a_batch_and_an_id_is_a_puzzle() {
    let lines = run("numbers generate -n 5 --solutions").out
        + &run("numbers generate -n 5 --targets 5..9 --solutions").out;
    assert_eq!(run_on("numbers solve --batch -", lines).out.matches("solved").count(), 10);
    assert_eq!(run("numbers:countdown:3,7,100=97").out, "100 - 3 = 97\n");
}

#[test]
fn a_file_appears_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.jsonl");
    let into = |options| run(&format!("numbers generate {options} -o '{}'", path.display()));
    assert_eq!(into("-n 7").exit, 0);
    let written = fs::read_to_string(&path).unwrap();
    assert_eq!(written, run("numbers generate -n 7 --json").out);
    assert_eq!(into("--rules countdown --timeout 0.2").exit, 3);
    assert_eq!(into("--size 1").exit, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), written);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn asking_for_too_many_says_how_many_exist() {
    let run = run("numbers generate -n 2000");
    assert_eq!(run.out.lines().count(), 1362);
    assert!(run.err.contains("only 1,362 such puzzles exist"));
}

#[test]
fn audit_reads_the_usual_layouts() {
    let layouts = [
        "nums,target,reply\n\"[4, 6]\",24,4*6\n\n[6 4],24,\"so\nAnswer: 4+6\"\n1 1,24,\n",
        "\u{FEFF}sep=;\r\n Reply ;Numbers\r\n4*6;4,6\r\n4+6;6,4\r\n;1,1\r\n;\r\n",
        r#"[{"nums": [4, 6], "reply": "4*6"}, {"nums": [6, 4], "reply": "4+6"}, {"nums": [1, 1]}]"#,
        r#"{"metadata": {"numbers": [4, 6], "target": 24}, "reply": [{"content": "4*6"}]}
           {"reward_model": {"ground_truth": {"numbers": [6, 4], "target": 24}}, "reply": "4+6"}
           {"id": "numbers:24:1,1=24", "reply": null}"#,
    ];
    for layout in layouts {
        let found = run_on("audit - -t 24 --answers reply --json", layout).json();
        let counts =
            ["rows", "repeated", "unsolvable", "correct"].map(|key| found[key].as_u64().unwrap());
        assert_eq!(counts, [3, 1, 1, 1], "{layout}");
        assert_eq!(found["reasons"], json!({"no_answer": 1, "wrong_value": 1}));
    }
    assert_eq!(
        run_on("audit - -t 24 --json", layouts[0]).json()["where"]["unsolvable"],
        json!([6])
    );
}

#[test]
fn audit_names_bad_rows_and_goes_on() {
    let audit = run_on(
        "audit - -t 24 --json",
        "{\"nums\": [1, 1], \"solvable\": true}\n\n{\"nums\": \"x\"}\n{oops\n{\"nums\": [24]}",
    );
    let found = audit.json();
    assert_eq!(
        (audit.exit, &found["rows"], &found["invalid"], &found["mislabelled"]),
        (2, &json!(2), &json!(2), &json!(1))
    );
    assert!(
        audit.err.contains("line 3: `x` is not a number") && audit.err.contains("line 4: bad JSON")
    );
    for (options, file, cause) in [
        ("", "a,b\n1,2", "none of the columns"),
        ("--answers reply", "nums\n24", "no column \"reply\""),
        ("", "nums,target\n4,6,24", "more cells"),
        ("", "card 1,card 2,card 3,goal\n,3,8,24", "cards is blank"),
        ("", "// exported\n{\"nums\": [3, 3, 8, 8]}\n", "line 1: bad JSON"),
        ("", "nums,score to reach\n3 3 8 8,10", "could be the target"),
        ("", "nums,goal,target\n3 3 8 8,10,24", "different targets"),
        ("", "nums\n\"4 6", "never closed"),
    ] {
        let audit = run_on(&format!("audit - {options}"), file);
        assert!(audit.exit == 2 && audit.err.contains(cause), "{}", audit.err);
    }
}

#[test]
fn audit_reads_chats_nested_truths_and_loose_labels() {
    let rows = [
        r#"{"nums": [4, 6], "target": 24, "x": NaN, "r": {"role": "assistant", "content": "4*6"}}"#,
        r#"{"ground_truth": "{\"nums\": [4, 7], \"target\": 28}", "r": [{"content": [{"text": "4*7"}]}]}"#,
        r#"{"ground_truth": "numbers:24:4,8=32", "solvable": 0, "r": [{"content": "4*8"}, {"role": "user"}]}"#,
        r#"{"nums": [4, 9], "target": 36, "r": ["4+9", "4*9"]}"#,
        r#"{"nums": [3, 3, 8, 8], "target": null, "r": ""}"#,
    ];
    let report = run_on("audit - --answers r --json", rows.join("\n")).json();
    assert_eq!([&report["correct"], &report["mislabelled"], &report["invalid"]], [3, 1, 2]);
    assert_eq!(run_on("audit -", "\n").exit, 2);
}

#[test]
fn generated_lines_keep_their_rules() {
    let boards =
        run("board generate 'T T _ F F' --goal 'F F _ T T' --forward-only --moves 5 --json");
    let solved = run_on("board solve --batch -", &boards.out).json_lines();
    assert!(!solved.is_empty() && solved.iter().all(|row| row["length"] == 5));

    for rules in ["--rules countdown --size 4", "--steps whole --ops '-*' --targets 10"] {
        let counts = |form: &str| {
            let set = run(&format!("numbers generate -n 5 {rules} {form}")).out;
            let rows = run_on("numbers solve --count --batch -", set).json_lines();
            rows.iter().map(|row| row["count"].as_u64().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(counts("--solutions"), counts("--json"));
    }

    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, run("board presets guarini").out.as_bytes()).unwrap();
    let rows =
        run(&format!("board generate --moves 4 -n 1 --json --file '{}'", file.path().display()));
    assert_eq!(run_on("board solve --batch -", rows.out).json()["length"], 4);
}

#[test]
fn an_audit_passes_over_titles() {
    let found =
        run_on("audit - --json", "sep=;\nWeek 3, Monday;\n\nNums;Target\n1 1;3\n1 2;3").json();
    assert_eq!((&found["rows"], &found["where"]["unsolvable"]), (&json!(2), &json!([5])));
}

#[test]
fn an_audit_takes_one_id_a_line() {
    let ids = "board:coins,1:[1,0,10]\r\nnumbers:24:1,1,1,1=24\n\nnetwork:AB1,AC1,BC1\n";
    let found = run_on("audit - --json", ids).json();
    assert_eq!([&found["rows"], &found["unsolvable"], &found["ambiguous"]], [3, 1, 1]);
}

#[test]
fn audit_lists_another_scorers_wrong_rewards() {
    let layouts = [
        "nums,reply,paid\n3 3 8 8,3*8,1\n3 3 8 8,8/(3-8/3),0.5\n3 3 8 8,3*8,0\n3 3 8 8,3*8,n/a",
        "nums;reply;paid\n3 3 8 8;3*8;TRUE\n3 3 8 8;8/(3-8/3);0,5\n3 3 8 8;3*8;FALSE\n3 3 8 8;3*8;",
        r#"
        {"nums": [3, 3, 8, 8], "reply": "3*8", "extra_info": {"paid": 1}}
        {"nums": [3, 3, 8, 8], "reply": "8/(3-8/3)", "paid": 0.5}
        {"nums": [3, 3, 8, 8], "reply": "3*8", "paid": -1}
        {"nums": [3, 3, 8, 8], "reply": "3*8"}"#,
    ];
    for layout in layouts {
        let audit = run_on("audit - --answers reply --rewards paid --json", layout);
        let places = &audit.json()["where"];
        let underpaid =
            json!([{"row": 3, "reward": 0.5, "reason": null, "message": "it makes 24"}]);
        assert_eq!((audit.exit, &places["underpaid"]), (0, &underpaid), "{layout}");
        assert_eq!(places["overpaid"][0]["reason"], "wrong_numbers");
        assert_eq!((&audit.json()["overpaid"], &places["unscored"]), (&json!(1), &json!([5])));
    }
    let percent = "nums,target,reply,paid\n4 6,24,4*6,100\n4 6,24,4+6,10";
    for (options, cause) in [
        ("--answers reply --rewards paid", "--full-reward"),
        ("--answers reply --rewards score", "no column \"score\""),
        ("--rewards paid", "--answers"),
    ] {
        let audit = run_on(&format!("audit - {options}"), percent);
        assert!(audit.exit == 2 && audit.err.contains(cause), "{}", audit.err);
    }
    let scaled = run_on("audit - --answers reply --rewards paid --full-reward 100", percent);
    assert!(scaled.out.contains("0 of 2 rewards wrong"), "{}", scaled.out);
}

#[test]
fn audit_gives_each_sources_rows_their_own_rules_whatever_the_options() {
    let rows = [
        r#"{"metadata": {"source_dataset": "countdown", "numbers": [2, 9], "target": 7}, "r": "-2+9"}"#,
        r#"{"meta": "{\"dataset_name\": \"game24\", \"question\": [24, 5], \"answer\": \"24 + 5 = 24\"}", "r": "24"}"#,
        r#"{"task_name": "nine_puzzle", "meta": {"question": [[1, 2], [4, 3]]}, "r": "R11"}"#,
        r#"{"nums": [24, 5], "target": 24, "r": "24"}"#,
    ];
    let audit = run_on("audit - --use any --answers r --json", rows.join("\n"));
    let found = audit.json();
    assert_eq!((&found["correct"], &found["where"]["mislabelled"]), (&json!(2), &json!([2])));
    assert!(audit.err.contains("line 3: riddlekit does not have the rules"), "{}", audit.err);
}
