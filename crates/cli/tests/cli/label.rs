//! The verb `label`.

use serde_json::json;

use crate::{run, run_on};

#[test]
fn every_family_labels_its_steps_and_exits_by_their_legality() {
    for (puzzle, legal, illegal) in [
        ("numbers label 1 5 7 9", "7-1=6", "7-1=5"),
        ("alphametic label TO+GO=OUT", "O=1", "O=0"),
        ("board label --preset coins", "2-3", "3-2"),
        ("network label network:AB3,AC1,BC7", "A-C", "A-D"),
    ] {
        let labelled = run(&format!("{puzzle} --given {legal} --json"));
        let json = labelled.json();
        assert_eq!((labelled.exit, &json["status"]), (0, &json!("correct")), "{puzzle}");
        let left = json["start"]["distance"].as_u64().unwrap() - 1;
        assert_eq!(json["steps"][0]["distance"], left, "{puzzle}");
        let labelled = run(&format!("{puzzle} --given {illegal}"));
        assert!(labelled.exit == 1 && labelled.out.contains("illegal: "), "{puzzle}");
        assert!(run(puzzle).err.contains("--given"), "{puzzle}");
    }
}

#[test]
fn a_batch_takes_lists_and_texts() {
    let lines = r#"{"numbers": [1, 5, 7, 9], "given": ["7-1=6, 9-5=4", "6+4=10"]}
{"id": "numbers:24:1,5,7,9=24", "given": "7-1=6, 9-5=4\n6*4=25"}
1 5 7 9 --given 'dead end'"#;
    let batch = run_on("numbers label --batch -", lines);
    let found = batch.json_lines().into_iter().map(|line| {
        json!([
            line["steps"].as_array().unwrap().len(),
            line["first_illegal"],
            line["first_losing"]
        ])
    });
    assert_eq!(json!(Vec::from_iter(found)), json!([[2, null, 2], [3, 3, null], [1, 1, null]]));
    assert_eq!(batch.exit, 0);
}

#[test]
fn a_limit_leaves_the_labels_incomplete() {
    let labelled = run("board label --preset klotski --given 'dead end' --max-memory 1K --json");
    assert_eq!((labelled.exit, &labelled.json()["start"]), (3, &json!({})));
    assert!(labelled.json()["steps"][0].get("legal").is_none());
}
