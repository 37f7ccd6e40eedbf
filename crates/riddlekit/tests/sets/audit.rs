//! Auditing a set.

use riddlekit::Budget;
use riddlekit::sets::{Audit, Entry, Finding, Findings, Puzzle};

fn entries(puzzles: &[&str]) -> Vec<Entry> {
    let puzzle = |text: &str| Puzzle::from_row([("puzzle", text)]);
    (1..).zip(puzzles).map(|(row, text)| Entry::new(row, puzzle(text).unwrap())).collect()
}

fn audit(puzzles: &[&str], others: &[&str]) -> Findings {
    let mut audit = Audit::default();
    audit.avoid(&entries(others), &Budget::default()).unwrap();
    audit.examine(&entries(puzzles), &Budget::default()).unwrap();
    audit.finish()
}

#[test]
fn each_fault_is_found() {
    let found = audit(
        &["3 3 8 8", "1 1 1 1", "8 3 8 3", "TWO+TWO=FOUR", "SEND+MORE=MONEY", "AB+AB=C", "1 2 3 4"],
        &["6 6 6 6", "4 3 2 A"],
    );
    assert_eq!(
        (found.rows, found.unsolvable, found.ambiguous, found.needs_fractions),
        (7, vec![2, 6], vec![4], vec![1, 3])
    );
    assert_eq!(found.repeated.iter().map(|it| (it.row, it.first)).collect::<Vec<_>>(), [(3, 1)]);
    assert_eq!(found.overlap.iter().map(|it| (it.row, it.first)).collect::<Vec<_>>(), [(7, 2)]);
}

#[test]
fn renamed_letters_are_one_puzzle() {
    for same in [
        ["SEND+MORE=MONEY", "ABCDE=ABFD+GDCH"],
        ["AB+BC+CA=DE", "QP+RQ+PR=XY"],
        ["AB*C=DE; A+C=B", "Y=Z+X; VW=Z*XY"],
        ["A+B+C+D+E+F+G+H=IJ", "H+G+F+E+D+C+B+J=AI"],
    ] {
        assert_eq!(audit(&same, &[]).repeated.len(), 1, "{same:?}");
    }
    // In the second pair every letter has the same role, so only their order tells the two apart.
    for different in [
        ["SEND+MORE=MONEY", "SEND+MORE=MONYE"],
        ["AB+BC+CD+DA=EF", "AB+BA+CD+DC=EF"],
        ["AB-C=D", "C-AB=D"],
        ["A+1=B", "A+2=B"],
    ] {
        assert_eq!(audit(&different, &[]).repeated.len(), 0, "{different:?}");
    }
}

#[test]
fn a_row_that_another_sets_solution_solves_overlaps_it() {
    let entry = |row, id: &str, solution: Option<&str>| {
        let mut entry = Entry::new(row, Puzzle::from_id(id).unwrap());
        entry.solution = solution.map(str::to_owned);
        entry
    };
    let (mut audit, budget) = (Audit::default(), Budget::default());
    audit.avoid(&[entry(9, "numbers:countdown:2,3,100=103", Some("100 + 3"))], &budget).unwrap();
    let rows = [
        entry(1, "numbers:countdown:3,9,100=103", None),
        entry(2, "numbers:countdown:1,2,100=103", Some("100 + 1 + 2")),
        entry(3, "numbers:countdown:2,3,100=103", None),
    ];
    audit.examine(&rows, &budget).unwrap();
    let found = audit.finish();
    let rows = |findings: &[Finding]| {
        findings.iter().map(|found| (found.row, found.first)).collect::<Vec<_>>()
    };
    assert_eq!(rows(&found.overlap), [(1, 9), (3, 9)]);
    assert_eq!(rows(&found.leaked), [(1, 9)]);
}

#[test]
fn one_set_may_mix_the_families() {
    let found = audit(
        &[
            "board:coins,1:[1,0,10]",
            "network:AB1,AC1,BC1",
            "board:eight:[2,1,3/4,5,6/7,8,0]",
            "3 3 8 8",
            "network:AB1,CD2:connected",
        ],
        &["network:XY1,XZ1,YZ1"],
    );
    assert_eq!((found.unsolvable, found.ambiguous), (vec![3, 5], vec![2]));
    assert_eq!(found.overlap.iter().map(|found| found.row).collect::<Vec<_>>(), [2]);
}
