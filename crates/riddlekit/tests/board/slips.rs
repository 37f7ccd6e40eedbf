//! A board that was mistyped is read as it was meant or refused, and is never called impossible.

use riddlekit::board::{Position, Preset, Puzzle, Rules};
use riddlekit::{InputError, Want};

use crate::solve;

fn length(start: &str, goal: &str, rules: Option<Rules>) -> Result<Option<usize>, InputError> {
    Ok(solve(&Puzzle::new(Position::parse(start, rules)?, goal)?, Want::First).length)
}

#[test]
fn a_grid_needs_rules() {
    let error = length("1 2 3 4 5 0 7 8 6", "1 2 3 4 5 6 7 8 0", None).unwrap_err();
    assert!(error.to_string().ends_with("give rules=tiles or rules=row"));
    assert_eq!(length("aa,_,bb", "bb,_,aa", None), Ok(Some(3)));
    let error = length("1 2/_ 3", "1 2/3 _", None).unwrap_err();
    assert!(
        !error.remedies().is_empty()
            && error.remedies().iter().all(|mention| mention.option == "rules")
    );
    assert_eq!(length("1 2/_ 3", "1 2/3 _", Some(Rules::Row)), Ok(Some(1)));
    assert_eq!(length("a _ b", "b _ a", None), Ok(Some(3)));
}

#[test]
fn tiles_on_one_line_are_their_square() {
    let tiles = Some(Rules::Tiles);
    assert_eq!(length("1 2 3 4 5 0 7 8 6", "1 2 3 4 5 6 7 8 0", tiles), Ok(Some(1)));
    assert_eq!(
        length(
            "1,2,3,4,5,6,7,8,9,10,11,0,13,14,15,12",
            "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
            tiles
        ),
        Ok(Some(1))
    );
    assert_eq!(length("1 2 _/4 5 3", "1 2 3 4 5 _", tiles), Ok(Some(1)));
    assert_eq!(length("_ 1 2 3 /", "1 2 3 _", tiles), Ok(Some(3)));
    let eight = Preset::Eight.puzzle(None).unwrap().starting_at("1 2 3 4 5 0 7 8 6").unwrap();
    assert_eq!(solve(&eight, Want::First).length, Some(1));
}

#[test]
fn likely_slips_are_refused() {
    let english = Preset::English.puzzle(None).unwrap().start().to_string().replace('/', ",");
    for (start, goal, rules, says) in [
        ("1 2 _ 4 5 3", "1 2 3 4 5 _", Rules::Tiles, "between its rows"),
        ("a b _ b a _", "a a b b _ _", Rules::Tiles, "between its rows"),
        ("W _ W _ _ _ B _ B", "B _ B _ _ _ W _ W", Rules::Knights, "between its rows"),
        (&english, &english, Rules::Pegs, "between its rows"),
        (
            "_ o o o o o o o o o o o o o o",
            "o _ _ _ _ _ _ _ _ _ _ _ _ _ _",
            Rules::Pegs,
            "between its rows",
        ),
        ("123/450/786", "123/456/780", Rules::Tiles, "separate its cells"),
        ("123 450 786", "123 456 780", Rules::Tiles, "separated by spaces"),
        ("TTT _ FFF", "FFF _ TTT", Rules::Row, "separate the cells"),
        ("1 2/x 3", "1 2/3 x", Rules::Tiles, "no empty cell"),
        ("1 2/_ 3", "1 2/3 x", Rules::Tiles, "an empty cell is written"),
        ("a _ _ b", "b - _ a", Rules::Row, "an empty cell is written"),
        ("o o _", "- - o", Rules::Pegs, "an empty cell is written"),
        ("T _ F", "f _ t", Rules::Row, "the start's `F`"),
        ("A _ B", "В _ A", Rules::Row, "the start's `B`"),
        ("1 _ 2", "02 _ 01", Rules::Row, "the start's `2`"),
        ("a\u{202E} _", "_ a", Rules::Row, "direction mark"),
        ("a _", "_ a\u{1B}", Rules::Row, "control code"),
    ] {
        let error = length(start, goal, Some(rules)).expect_err(start).to_string();
        assert!(error.contains(says), "{start}: {error}");
    }
}

#[test]
fn a_goal_that_plainly_cannot_be_met_is_still_impossible() {
    assert_eq!(length("a _ b", "c _ a", None), Ok(None));
    assert_eq!(length("a b _", "b a _", Some(Rules::Tiles)), Ok(None));
    assert_eq!(length("a _ A", "A _ A", None), Ok(None));
}
