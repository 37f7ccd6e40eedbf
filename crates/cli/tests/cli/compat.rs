//! What a release promises, held against the records in `compat/`.

use serde_json::Value;

use crate::Run;
use crate::transcript::{assert_holds, assert_same, printed, replayed, root};

/// A value with types in place of its contents.
fn shape(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Bool(_) => "bool".into(),
        Value::Number(number) if number.as_str().contains('.') => "float".into(),
        Value::Number(_) => "int".into(),
        Value::String(_) => "string".into(),
        Value::Array(items) => {
            let mut shapes: Vec<_> = items.iter().map(shape).collect();
            shapes.sort();
            shapes.dedup();
            format!("[{}]", shapes.join(" | "))
        }
        Value::Object(fields) => {
            let fields: Vec<_> =
                fields.iter().map(|(key, it)| format!("{key}: {}", shape(it))).collect();
            format!("{{{}}}", fields.join(", "))
        }
    }
}

#[test]
fn the_shapes_of_json_are_as_recorded() {
    let page = root().join("compat/json.md");
    let shapes = |run: Run| {
        let lines: String = run.json_lines().iter().map(|line| shape(line) + "\n").collect();
        format!("{lines}exit {}", run.exit)
    };
    assert_holds(&page, &replayed(&page, shapes));
}

#[test]
fn stored_ids_rows_and_board_files_open_whole() {
    let page = root().join("compat/stored.md");
    assert_same(&page, &replayed(&page, printed));
}

#[test]
fn a_seed_gives_other_puzzles_only_under_another_generator() {
    let page = root().join("compat/seeds.md");
    assert_same(&page, &replayed(&page, printed));
}
