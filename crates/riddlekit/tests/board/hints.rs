//! Hints.

use riddlekit::Budget;
use riddlekit::board::{self, Position, Preset, Puzzle, Rules};

#[test]
fn hints_give_the_distance_the_piece_and_then_its_cell() {
    let explain = |hints| {
        let mut options = riddlekit::ExplainOptions::default();
        options.hints = hints;
        board::explain(&Preset::Coins.puzzle(None).unwrap(), &options, &Budget::default()).unwrap()
    };
    let hints: Vec<_> = explain(None).steps.into_iter().map(|step| step.text).collect();
    assert_eq!(
        hints,
        ["The goal is 8 moves away.", "Move the piece in cell 2.", "Move it to cell 3."]
    );
    let first = explain(Some(1));
    assert_eq!((first.withheld, first.best.is_none(), first.choices.len()), (2, true, 0));
}

#[test]
fn hints_name_a_block_and_spell_its_move() {
    let start = Position::parse("..B./AAB./..../....", Rules::Rush).unwrap();
    let puzzle = Puzzle::with_usual_goal(start).unwrap();
    let explanation = board::explain(&puzzle, &Default::default(), &Budget::default()).unwrap();
    let hints: Vec<_> = explanation.steps.into_iter().map(|step| step.text).collect();
    assert_eq!(hints, ["The goal is 2 moves away.", "Move B.", "Play B+2."]);
}

#[test]
fn hints_name_a_tile() {
    let puzzle = Puzzle::from_id("board:eight:[1,2,3/4,5,6/7,0,8]").unwrap();
    let explanation = board::explain(&puzzle, &Default::default(), &Budget::default()).unwrap();
    assert_eq!(explanation.steps[1].text, "Slide tile 8, which is in cell 9.");
}
