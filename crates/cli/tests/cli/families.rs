//! What is the same in every family.

use serde_json::json;

use crate::{run, run_on};

#[test]
fn an_id_is_a_whole_puzzle() {
    for (id, key, value, other_rules) in [
        ("numbers:countdown:3,7,100=97", "count", json!(1), Some("--target 24")),
        ("numbers:24:3,3,8,8=24", "count", json!(1), Some("--steps whole")),
        ("alphametic:10:TO+GO=OUT", "count", json!(1), Some("--base 16")),
        ("board:coins,2:[1,1,0,10,10]", "length", json!(8), Some("--rules tiles")),
        ("network:0.0,90.0,0.90:AB3,AC1,BC7", "total", json!("4"), None),
    ] {
        assert_eq!(run(&format!("{id} --json")).json()[key], value, "{id}");
        for refused in other_rules.map(|options| run(&format!("{id} {options}"))).iter() {
            assert!(refused.exit == 2 && refused.err.contains("disagree"), "{id}");
        }
    }
    assert_eq!(run("numbers:countdown:3,7,100=97 --rules countdown --target 97").exit, 0);
    assert_eq!(run("network:AB3,AC1,BC7 --max --json").json()["total"], "10");
}

#[test]
fn a_picture_can_take_the_place_of_the_text() {
    for puzzle in ["board solve --preset coins", "network:0.0,90.0,0.90:AB3,AC1,BC7"] {
        let picture = run(&format!("{puzzle} --svg -")).out;
        assert!(picture.starts_with("<svg") && picture.ends_with("</svg>\n"), "{picture}");
        assert_eq!(run(&format!("{puzzle} --svg - --json")).json()["status"], "invalid");
    }
}

#[test]
fn a_damaged_workbook_is_refused_by_every_reader() {
    for command in
        ["network solve -", "audit -", "alphametic generate --words -", "sheet numbers --list -"]
    {
        let refused = run_on(command, b"PK\x03\x04\x14\x00\x06\x00");
        assert!(
            refused.exit == 2 && refused.err.contains("the workbook cannot be read"),
            "{command}"
        );
    }
}

#[test]
fn no_option_exists_only_to_refuse() {
    for command in
        ["board survey 'a _' --goal '_ a'", "network generate --unsolvable 0.5", "play --rules 24"]
    {
        let run = run(command);
        assert!(run.exit == 2 && run.err.contains("unexpected argument"), "{command}: {}", run.err);
    }
}

#[test]
fn an_id_is_held_to_an_option_that_is_given_at_its_default() {
    for command in [
        "numbers:countdown:3,7,100=97 --rules 24",
        "numbers:countdown:3,7,100=97 --use all",
        "alphametic:8:TO+GO=OUT --base 10",
        "board:tiles:[1,2/0,3]=[1,2/3,0] --rules row",
        "network:AB3,AC1,BC7:clusters=2 --clusters 1",
    ] {
        let run = run(&format!("{command} --json"));
        assert!(run.exit == 2 && run.err.contains("disagrees"), "{command}: {}", run.err);
        assert_eq!(run.json()["option"], command.rsplit(' ').nth(1).unwrap()[2..]);
    }
}

#[test]
fn a_seed_of_another_generator_is_refused() {
    for command in
        ["numbers generate -n 1", "board generate --preset coins --moves 2", "sheet network"]
    {
        let refused = run(&format!("{command} --seed 7 --generator 1"));
        assert!(refused.exit == 2 && refused.err.contains("generator 1"), "{command}");
    }
}

#[test]
fn control_codes_and_direction_marks_never_reach_the_terminal() {
    let routes = "from,to,cost\nA\u{1B}[2Jb,C\u{202E}d,1\nC\u{202E}d,E\u{9B}f,2\n";
    for verb in [
        "solve",
        "solve --json",
        "solve --notation neighbours",
        "explain",
        "check --answer x-y",
        "solve --require y z",
    ] {
        let run = run_on(&format!("network {verb} -"), routes);
        let printed = run.out + &run.err;
        assert!(
            !printed.is_empty() && !printed.contains(['\u{1B}', '\u{202E}', '\u{9B}']),
            "{verb}: {printed:?}"
        );
    }
}
