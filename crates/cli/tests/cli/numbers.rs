//! `riddlekit numbers`.

use serde_json::json;

use crate::run;

#[test]
fn the_main_job_prints_one_plain_line() {
    for arguments in
        ["3 3 8 8", "3,3,8,8", "'[3, 3, 8, 8]'", "numbers solve '3 3' 8 8", "--threads 1 3 3 8 8"]
    {
        let run = run(arguments);
        assert_eq!((run.exit, &run.out[..], &run.err[..]), (0, "8 / (3 - 8 / 3) = 24\n", ""));
    }
}

#[test]
fn json_for_each_outcome() {
    let solved = run("-3 -8 --json");
    assert_eq!(
        solved.json(),
        json!({"status": "solved", "count": 1, "target": "24", "solutions": [{"expression": "(-3) * (-8)"}]})
    );

    let impossible = run("1 1 1 1 --json");
    let nearest = json!({"value": "4", "expression": "1 + 1 + 1 + 1"});
    assert_eq!(impossible.exit, 1);
    assert_eq!(
        impossible.json(),
        json!({"status": "impossible", "count": 0, "target": "24", "solutions": [], "nearest": nearest})
    );
    assert_eq!(run("1 1 1 1 --count --json").json(), json!({"status": "impossible", "count": 0}));

    let stopped = run("2 3 5 7 11 13 17 19 23 29 31 37 --count --timeout 0.05 --json");
    assert_eq!(
        (stopped.exit, stopped.json()),
        (3, json!({"status": "incomplete", "limit": "time"}))
    );
    let full = run("2 3 5 7 11 13 17 19 23 29 31 37 --count --max-memory 4M --json");
    assert_eq!((full.exit, full.json()), (3, json!({"status": "incomplete", "limit": "memory"})));

    let invalid = run("3 3 8 Joker --json");
    assert_eq!(
        (invalid.exit, invalid.json()),
        (
            2,
            json!({"status": "invalid", "line": 1, "column": 7, "error": "`Joker` is not a number"})
        )
    );
}

#[test]
fn flags_override_each_part_of_the_rules() {
    let exits = [
        ("3 3 8 8 --rules krypto -t 24", 1),
        ("3 3 8 8 --rules krypto -t 24 --steps rational", 0),
        ("3 3 8 8 --rules krypto -t 24 --use any", 0),
        ("3 3 8 8 --ops '-*+'", 1),
        ("1 2 --target -1/2 --ops /", 1),
        ("--target=-1 -- -1/2 2", 0),
    ];
    for (arguments, exit) in exits {
        assert_eq!(run(arguments).exit, exit, "{arguments}");
    }
}

#[test]
fn bad_usage_is_exit_2_with_its_cause() {
    let cases = [
        ("1 2 3 --rules countdown", "--target"),
        ("1 2 10 --range 1..9", "`10` is outside"),
        ("1 2 --ops '+^'", "`^`"),
        ("1 2 --all --count", "only one of"),
        ("1 2 --threads 0", "--threads"),
        ("1 2 --timeout -1", "seconds"),
        ("1 2 --max-memory lots", "512M"),
        ("numbers check 1 2", "--answer"),
        ("numbers survey --size 0", "at least one"),
        ("numbres solve 1", "numbers"),
        ("--batch no-such-file", "no-such-file"),
    ];
    for (arguments, cause) in cases {
        let run = run(arguments);
        assert_eq!((run.exit, &run.out[..]), (2, ""), "{arguments}");
        assert!(run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_large_hand_gets_one_solution_and_a_way_to_more() {
    let run = run("1 2 3 4 5 6 7 8 -t 999");
    assert_eq!((run.exit, run.out.lines().count()), (0, 1));
    assert!(run.err.contains("--all"));
}

#[test]
fn check_gives_a_code_and_words() {
    let run = run("numbers check 1 2 3 4 --answer 1+2+3+4 --json");
    let wanted = json!({
        "status": "wrong", "correct": false, "reason": "wrong_value", "value": "10", "message": "it makes 10, not 24",
    });
    assert_eq!((run.exit, run.json()), (1, wanted));
}

#[test]
fn survey_tables() {
    let deal = "numbers survey --pool 1..2 --size 2 --targets 3..4";
    assert_eq!(run(&format!("{deal} --csv")).out, "target,solvable,games\n3,1,3\n4,1,3\n");
    assert_eq!(
        run(&format!("{deal} --csv --by hand")).out,
        "hand,solvable,games\n1 1,0,2\n1 2,1,2\n2 2,1,2\n"
    );
    let by_target = json!([{"target": 3, "solvable": 1}, {"target": 4, "solvable": 1}]);
    let wanted =
        json!({"status": "solved", "hands": 3, "games": 6, "solvable": 2, "by_target": by_target});
    assert_eq!(run(&format!("{deal} --json --by target")).json(), wanted);

    let stopped = run("numbers survey --timeout 0 --json");
    assert_eq!((stopped.exit, stopped.json().get("solvable")), (3, None));
}

#[test]
fn a_table_as_csv_stays_text_in_a_spreadsheet() {
    let table = run("numbers table 4 4 --allow negate --targets -1..3 --csv");
    let rows = "target,expression\n-1,(-(4 / 4))\n0,(4 - 4)\n1,(4 / 4)\n2,\n3,\n";
    assert_eq!((table.exit, &table.out[..]), (0, rows));
}

#[test]
fn digits_that_are_typed_together_draw_a_warning() {
    for verb in ["table 2027 --targets 1..3", "solve 2027 --target 1"] {
        assert!(run(&format!("numbers {verb} --rules digits")).err.contains("write 2 0 2 7"));
    }
}
