//! Sets of several grades.

use std::collections::HashSet;

use riddlekit::numbers::{self, GenerateOptions, Generated};
use riddlekit::{Budget, Grade, Grades};

fn set(grades: &str, sample: Option<u64>, unsolvable: f64) -> (Vec<Generated>, Option<String>) {
    let mut options = GenerateOptions::default();
    options.selection.sample = sample;
    options.selection.unsolvable = unsolvable;
    let deal = |grade| {
        options.grade = Some(grade);
        numbers::generate(&options)
    };
    let mut set = grades.parse::<Grades>().unwrap().mix(deal, |row| row.puzzle.id()).unwrap();
    let rows = set.iter(&Budget::default()).map(Result::unwrap).collect();
    (rows, set.shortfall())
}

fn ids(rows: &[Generated], grade: Option<Grade>) -> Vec<String> {
    rows.iter().filter(|row| row.grade == grade).map(|row| row.puzzle.id()).collect()
}

fn counts(rows: &[Generated]) -> [usize; 4] {
    Grade::ALL.map(|grade| ids(rows, Some(grade)).len())
}

#[test]
fn grades_come_in_their_shares() {
    for (grades, expected) in [
        ("easy..hard", [20, 20, 20, 0]),
        ("Expert, easy", [30, 0, 0, 30]),
        ("easy:3,hard:1", [45, 0, 15, 0]),
        ("easy=0.5, medium=0, hard..expert=0.25", [30, 0, 15, 15]),
        ("medium:90%,hard:10%", [0, 54, 6, 0]),
    ] {
        assert_eq!(counts(&set(grades, Some(60), 0.0).0), expected, "{grades}");
    }
}

#[test]
fn each_grade_has_the_puzzles_that_it_has_alone() {
    let (mixed, alone) = (set("easy:3,hard:1", Some(80), 0.0).0, set("hard", Some(20), 0.0).0);
    assert_eq!(ids(&mixed, Some(Grade::Hard)), ids(&alone, Some(Grade::Hard)));
}

#[test]
fn a_range_outlasts_its_rarest_grade_and_shares_do_not() {
    let (all, shortfall) = set("easy..expert", None, 0.0);
    assert_eq!((all.len(), shortfall), (1362, None));
    let experts = counts(&all)[3];
    let (even, shortfall) = set("easy:1,expert:1", Some(1000), 0.0);
    assert!(matches!(counts(&even), [easy, 0, 0, all] if all == experts && easy - experts <= 1));
    assert!(shortfall.unwrap().starts_with(&format!("only {experts} such expert puzzles exist")));
}

#[test]
fn no_unsolvable_puzzle_comes_twice() {
    let unsolvable = ids(&set("easy..hard", Some(1000), 0.25).0, None);
    assert_eq!(unsolvable.len(), 250);
    assert_eq!(unsolvable.iter().collect::<HashSet<_>>().len(), 250);
}

#[test]
fn bad_grades_are_refused_with_the_cause() {
    for (grades, cause) in [
        ("", "is not a grade"),
        ("hard..easy", "easier grade first"),
        ("easy:3,hard", "has no share"),
        ("easy:-1", "is not a share"),
        ("easy:NaN", "is not a share"),
        ("easy:0", "every share is 0"),
        ("easy..hard,medium", "medium is given twice"),
    ] {
        let error = grades.parse::<Grades>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_first_rows_of_many_seeds_have_the_shares_too() {
    let is_hard_first = |&seed: &u64| {
        let mut options = riddlekit::network::GenerateOptions::default();
        options.selection.seed = seed;
        let deal = |grade| {
            options.grade = Some(grade);
            riddlekit::network::generate(&options)
        };
        let mut set =
            "easy:3,hard:1".parse::<Grades>().unwrap().mix(deal, |row| row.puzzle.id()).unwrap();
        set.next(&Budget::default()).unwrap().unwrap().grade == Grade::Hard
    };
    let hard = (0..200).filter(is_hard_first).count();
    assert!((35..=65).contains(&hard), "{hard}");
}
