//! Grades, and sets that are dealt by grade.

use riddlekit::board::{self, CheckOptions, GenerateOptions, Generated, Preset, Puzzle, Rules};
use riddlekit::{Budget, Grade, Status, Want};

use crate::properties::puzzles;
use crate::{puzzle, solve};

const GRADES: [Grade; 4] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

/// Deals some starts, and holds each to what the other verbs say of it.
fn deal(puzzle: &Puzzle, moves: Option<usize>, grade: Option<Grade>) -> Vec<Generated> {
    let budget = Budget::default();
    let mut options = GenerateOptions::default();
    options.moves = moves;
    options.grade = grade;
    options.selection.sample = Some(4);
    let rows: Vec<_> =
        board::generate(puzzle, &options).unwrap().iter(&budget).map(Result::unwrap).collect();
    for row in &rows {
        let opened = Puzzle::from_id(&row.puzzle.id()).unwrap();
        let grading = board::grade(&opened, &budget);
        assert_eq!(
            (grading.grade, grading.score),
            (Some(row.grade), Some(row.score)),
            "{}",
            opened.id()
        );
        assert!(grade.is_none_or(|grade| grade == row.grade));
        assert_eq!(row.solution.moves(), solve(&opened, Want::First).solutions[0].moves());
        assert!(
            board::check(&opened, &row.solution.to_string(), &CheckOptions::default(), &budget)
                .is_correct()
        );
    }
    rows
}

#[test]
fn the_graded_presets_keep_their_sizes_and_lengths() {
    for &preset in Preset::GRADED {
        for grade in GRADES {
            let rows = deal(&preset.puzzle(preset.size_at(grade)).unwrap(), None, Some(grade));
            let lengths: Vec<_> = rows.iter().map(|row| Some(row.length)).collect();
            assert_eq!(lengths, [preset.moves_at(grade); 4], "{preset} {grade}");
        }
    }
}

#[test]
fn any_board_is_dealt_by_grade() {
    let tiles = "1 2 3 4/5 6 7 0";
    let pegs = Puzzle::from_id("board:pegs:[o,0,o,o/o,o,o,o/o,o,o,o/o,o,o,o]=1").unwrap();
    for puzzle in
        [puzzle(tiles, tiles, Rules::Tiles), Preset::Toads.puzzle(Some((5, 5))).unwrap(), pegs]
    {
        for grade in GRADES {
            assert!(!deal(&puzzle, None, Some(grade)).is_empty(), "{} {grade}", puzzle.id());
        }
    }
    assert!(deal(&puzzle("a _ b", "b _ a", Rules::Row), None, Some(Grade::Hard)).is_empty());
    assert!(board::generate(&Preset::Eight.puzzle(None).unwrap(), &Default::default()).is_err());
}

#[test]
fn rows_of_random_boards_agree_with_the_solver_and_the_grader() {
    let rows: usize = puzzles(120).map(|(_, puzzle)| deal(&puzzle, Some(3), None).len()).sum();
    assert!(rows > 100, "{rows}");
}

#[test]
fn the_reasons_count_the_moves_that_lose() {
    let budget = Budget::default();
    for preset in [Preset::Toads, Preset::Triangle] {
        let puzzle = preset.puzzle(None).unwrap();
        let solution = solve(&puzzle, Want::First).solutions.remove(0);
        let (mut others, mut losing) = (0, 0);
        for position in solution.positions() {
            let moves = position.moves();
            others += moves.len().saturating_sub(1);
            let after =
                |step| puzzle.starting_at(&position.after(step).unwrap().to_string()).unwrap();
            losing += moves
                .into_iter()
                .filter(|&step| solve(&after(step), Want::First).length.is_none())
                .count();
        }
        let wanted = [
            format!("takes {} moves at the fewest", solution.moves().len()),
            format!("offers {others} other moves along the way"),
            format!("has {losing} dead ends among those, from which the goal cannot be reached"),
        ];
        assert_eq!(board::grade(&puzzle, &budget).reasons, wanted);
    }
    let grading = board::grade(&puzzle("a b _", "_ b a", Rules::Tiles), &budget);
    assert_eq!((grading.status, grading.grade), (Status::Impossible, None));
}
