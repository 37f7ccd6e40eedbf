//! Reading positions and puzzle files, and refusing bad ones with the place.

use riddlekit::Want;
use riddlekit::board::{Position, Puzzle, Rules};

use crate::solve;

#[test]
fn one_position_in_many_spellings() {
    for text in [
        "1 2 #/3 0 4",
        "1 2 #; 3 0 4",
        "(1,2,#/3,0,4)",
        "[['1','2','#'],['3','_','4']]",
        "[1,2,#/3,_,4]",
        " 1 2 #\r\n 3 . 4\r\n",
        r##"[[1, 2, "#"], [3, 0, 4]]"##,
    ] {
        assert_eq!(Position::parse(text, Rules::Tiles).unwrap().to_string(), "[1,2,#/3,0,4]");
    }
}

#[test]
fn a_name_in_many_quotes_prints_as_it_reads_back() {
    let position = Position::parse(r#"''a'' "'b'" 0"#, Rules::Row).unwrap();
    assert_eq!(position.to_string(), "[a,b,0]");
}

#[test]
fn faults_in_positions() {
    for (text, says) in [
        ("", "no cells"),
        ("# #", "no cells"),
        ("a b/c", "row 2"),
        ("TT_FF", "separate its cells"),
        ("12/3_", "separate its cells"),
        (&"a ".repeat(5000), "4096"),
    ] {
        assert!(
            Position::parse(text, Rules::Row).unwrap_err().to_string().contains(says),
            "{text}"
        );
    }
    let start = Position::parse("a _ #", Rules::Row).unwrap();
    for (goal, says) in [("a _", "the goal has 2 cells"), ("# a _", "other places")] {
        assert!(Puzzle::new(start.clone(), goal).unwrap_err().to_string().contains(says));
    }
}

#[test]
fn faults_in_files_are_pointed_at() {
    let head = "version = 1\nstart = 'a _ b'\ngoal = 'b _ a'\n";
    for (text, says, place) in [
        ("version = 2\nnew = 1".to_owned(), "version 1", "2"),
        ("start = 'a _'".to_owned(), "`version = 1`", ""),
        ("version = 1\nstart = '''\na b\nc\n'''".to_owned(), "row 2", "c"),
        (format!("{head}rule = 'row'"), "unknown field", "rule"),
        (format!("{head}rules = 'chess'"), "choose from", "'chess'"),
        (head.to_owned(), "how these pieces move", "'a _ b'"),
        (format!("{head}rules = 'row'\npieces_left = 1"), "not both", "1"),
        (format!("{head}[[slide]]\ndirections = ['left', 'north']"), "a direction is", "'north'"),
        (format!("{head}[[slide]]\ndirections = [[0, 0]]"), "a direction is", "[0, 0]"),
        (format!("{head}[[slide]]\npieces = ['z']\ndirections = ['left']"), "no piece `z`", "'z'"),
        (format!("{head}[[slide]]\npaths = [[1, 4]]"), "no cell 4", "[1, 4]"),
        (format!("{head}[[jump]]\npaths = [[1, 2, 1]]"), "3 or more cells", "[1, 2, 1]"),
    ] {
        let error = Puzzle::from_toml(&text).unwrap_err();
        assert!(error.to_string().contains(says), "{text}: {error}");
        assert_eq!(&text[error.span().unwrap()], place, "{text}");
    }
}

#[test]
fn directions_follow_the_drawing_of_a_slanted_board() {
    let file = "version = 1\nstart = '_ # #/o o #/o o o'\npieces_left = 4\nslanted = true\n[[jump]]\ncapture = true\ndirections = ['up-right']";
    assert_eq!(
        solve(&Puzzle::from_toml(file).unwrap(), Want::First).solutions[0].to_string(),
        "4x1"
    );
}

#[test]
fn paths_join_any_cells() {
    let ring = |one_way| {
        format!(
            "version = 1\nstart = 'a _ _ _'\ngoal = '_ _ _ a'\n[[slide]]\npaths = [[1, 2, 3, 4, 1]]\none_way = {one_way}"
        )
    };
    let moves = |one_way| {
        solve(&Puzzle::from_toml(&ring(one_way)).unwrap(), Want::First).solutions[0].to_string()
    };
    assert_eq!([moves(false), moves(true)], ["1-4", "1-2 2-3 3-4"]);
}

#[test]
fn square_rules_are_refused_on_a_slanted_board() {
    let file = "version = 1\nslanted = true\nrules = 'pegs'\nstart = 'o o _'\npieces_left = 1";
    assert!(Puzzle::from_toml(file).unwrap_err().to_string().contains("hexagonal"));
}
