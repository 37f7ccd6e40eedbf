//! `riddlekit network`.

use std::io::Write;

use serde_json::json;

use crate::{run, run_on};

const TOWNS: &str = "von;nach;km\r\nKöln;Bonn;25,5\r\nBonn;Mainz;140,25\r\nKöln;Mainz;170\r\n";

fn zipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn any_encoding_gives_the_same_tree() {
    let edges = json!([{"from": "Bonn", "to": "Köln", "cost": "25.5"}, {"from": "Bonn", "to": "Mainz", "cost": "140.25"}]);
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let latin = TOWNS.chars().map(|symbol| symbol as u8).collect();
    for bytes in [TOWNS.into(), wide(&format!("\u{FEFF}{TOWNS}")), latin, zipped(TOWNS.as_bytes())]
    {
        let wanted = json!({"status": "solved", "total": "165.75", "nodes": 3, "components": 1, "edges": edges});
        let mut solved = run_on("network solve - --json", bytes).json();
        let reading = solved.as_object_mut().unwrap().remove("reading").unwrap();
        assert!(reading.as_str().unwrap().contains("decimal comma"));
        assert_eq!(solved, wanted);
    }
    assert!(run_on("network solve -", wide(TOWNS)).err.contains("--encoding"));
    assert_eq!(
        run_on("network solve - --json --encoding utf-16le", wide(TOWNS)).json()["edges"],
        edges
    );
}

#[test]
fn faults_have_their_line_and_limits_are_incomplete() {
    let broken = run_on("network solve -", "A B 1\r\rB C NaN\r");
    assert!(broken.exit == 2 && broken.err.contains("line 3: `NaN`"), "{}", broken.err);
    let swollen = run_on(
        "network solve - --max-memory 1M --json",
        zipped("A B 1\n".repeat(1 << 19).as_bytes()),
    );
    assert_eq!(
        (swollen.exit, swollen.json()),
        (3, json!({"status": "incomplete", "limit": "memory"}))
    );
    assert_eq!(run_on("network solve -", &zipped(TOWNS.as_bytes())[..30]).exit, 2);
    assert!(
        run_on("network solve -", "A B 1\nC D 2")
            .err
            .contains("warning: the network has 2 connected components")
    );
}

#[test]
fn every_notation_of_a_tree_passes_the_check() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("towns.csv");
    std::fs::write(&path, TOWNS).unwrap();
    for notation in ["--json", "--notation csv", ""] {
        let tree = run(&format!("network solve '{}' {notation}", path.display())).out;
        let marked = run_on(&format!("network check '{}' --tree -", path.display()), tree);
        assert_eq!(marked.exit, 0, "{notation}: {}", marked.out);
    }
    let line = format!("'{}' --require Köln Mainz", path.display());
    assert_eq!(run_on("network solve --batch -", line).json()["total"], "195.5");
}

#[test]
fn distances_are_rounded_for_people_and_still_pass_the_check() {
    let id = "network:A@0/0,B@1/0,C@1/2:metric=great-circle";
    for verb in ["solve", "explain", "explain --method kruskal"] {
        let text = run(&format!("network {verb} {id}")).out;
        assert!(text.contains("Total 333.59 km,") && text.contains("222.39"), "{text}");
        assert!(!text.contains("111.19"), "{text}");
    }
    let table = run(&format!("network solve {id}")).out;
    assert_eq!(run_on(&format!("network check {id} --tree -"), table).exit, 0);
    let total = run(&format!("network solve {id} --json")).json()["total"].clone();
    assert!(total.as_str().unwrap().starts_with("333.58524070"));
}

#[test]
fn exercises_go_straight_into_a_batch() {
    let exercises = run("network generate -n 3 --seed 4 --json");
    let totals = |run: &crate::Run| {
        run.json_lines().iter().map(|row| row["total"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(totals(&run_on("network solve --batch -", &exercises.out)), totals(&exercises));
    assert_eq!(totals(&exercises).len(), 3);
}

#[test]
fn a_set_of_exercises_never_passes_for_one_network() {
    for options in ["-n 2", "-n 2 --solutions", "-n 2 --json"] {
        let refused = run_on("network solve -", run(&format!("network generate {options}")).out);
        assert!(refused.exit == 2 && refused.err.contains("--batch"), "{options}");
    }
    assert_eq!(run_on("network solve -", run("network generate --solutions").out).exit, 0);
}

#[test]
fn a_rows_routes_may_be_a_list_of_triples() {
    let row = r#"{"routes": [["New York", "Boston", 1], ["Boston", "Rye", 2.5]]}"#;
    assert_eq!(run_on("network solve --batch -", row).json()["total"], "3.5");
}

#[test]
fn what_explain_prints_passes_check() {
    let id = "network:AB7,AC9,AD16,BC11,BD14,CD20,DE18";
    for (method, form) in [("kruskal", ""), ("kruskal", "--json"), ("prim", "--matrix")] {
        let working = run(&format!("network explain {id} --method {method} {form}")).out;
        let answer = shlex::try_quote(&working).unwrap();
        let marked = run(&format!("network check {id} --method {method} --answer {answer}")).out;
        assert!(marked.starts_with("Correct"), "{working}\n{marked}");
    }
}

#[test]
fn a_large_file_is_solved_in_less_memory_than_its_text_and_a_fault_has_its_line() {
    let remark = "remark ".repeat(40);
    let row = |place: usize| format!("n{place},n{},{},{remark}\r\n", place / 2, place % 97);
    let text = "from,to,cost,note\r\n".to_owned() + &(1..55_000).map(row).collect::<String>();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.csv");
    let solve = |text: &str, flags: &str| {
        std::fs::write(&path, text).unwrap();
        run(&format!("network solve '{}' --json --threads 2 {flags}", path.display())).json()
    };
    let (solved, piped) =
        (solve(&text, "--max-memory 14M"), run_on("network solve - --json", &text));
    assert!(text.len() > 15 << 20 && solved["edges"].as_array().unwrap().len() == 54_999);
    assert!(solved["edges"] == piped.json()["edges"]);
    assert_eq!(solve(&text, "--max-memory 5M")["limit"], "memory");
    let refused = solve(&(text + "n1,n2,many\r\n"), "").to_string();
    assert!(refused.contains("55001") && refused.contains("`many` is not a number"), "{refused}");
}
