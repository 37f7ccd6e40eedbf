//! The searches of blocks and cars, against a plain breadth-first search and published values.

use std::collections::HashMap;

use riddlekit::board::{Generated, Ground, Metric, Move};
use riddlekit::{Grade, Limit, Status};

use super::*;

const KLOTSKI: &str = "BAAC/BAAC/DEEF/DGHF/I..J";
const KLOTSKI_GOAL: &str = "????/????/????/?AA?/?AA?";
const METRICS: [Metric; 3] = [Metric::Step, Metric::Slide, Metric::Move];

fn rush(board: &str) -> Puzzle {
    Puzzle::new(
        Position::parse(board, Rules::Rush).unwrap(),
        "??????/??????/????AA/??????/??????/??????",
    )
    .unwrap()
}

/// The first shortest solution and how many there are, or else how many positions can be reached.
fn plain(puzzle: &Puzzle) -> Result<(Vec<Move>, u64), u64> {
    // Each layer is in the order of the first way to each position.
    let mut layer = vec![(puzzle.start().clone(), Vec::new(), 1)];
    let mut depths = HashMap::from([(puzzle.start().to_string(), (0, 0))]);
    for depth in 1.. {
        let solved: Vec<_> = layer
            .iter()
            .filter(|(position, ..)| puzzle.starting_at(&position.to_string()).unwrap().is_solved())
            .collect();
        if let Some((_, first, _)) = solved.first() {
            return Ok((first.clone(), solved.iter().map(|(.., ways)| ways).sum()));
        }
        let mut next = Vec::<(Position, Vec<Move>, u64)>::new();
        for (position, moves, ways) in &layer {
            for step in position.moves() {
                let after = position.after(step).unwrap();
                let &mut (seen_at, place) = depths.entry(after.to_string()).or_insert_with(|| {
                    next.push((after, [&moves[..], &[step]].concat(), 0));
                    (depth, next.len() - 1)
                });
                if seen_at == depth {
                    next[place].2 += ways;
                }
            }
        }
        layer = next;
        if layer.is_empty() {
            break;
        }
    }
    Err(depths.len() as u64)
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    /// Rows with a wall or none, and random shapes until few cells are empty.
    fn board(
        &mut self,
        (rows, columns): (usize, usize),
        shapes: &[&[(usize, usize)]],
        empty: usize,
    ) -> Vec<Vec<char>> {
        let mut board = vec![vec!['.'; columns]; rows];
        board[self.below(rows)][self.below(columns)] = ['.', '#'][self.below(2)];
        let mut names = ('A'..='N').peekable();
        for _ in 0..200 {
            let (row, column) = (self.below(rows), self.below(columns));
            let cells: Vec<_> = shapes[self.below(shapes.len())]
                .iter()
                .map(|(down, right)| (row + down, column + right))
                .collect();
            let room = board.iter().flatten().filter(|&&cell| cell == '.').count();
            let fits = cells
                .iter()
                .all(|&(row, column)| board.get(row).and_then(|row| row.get(column)) == Some(&'.'));
            if let Some(name) = names.next_if(|_| fits && room >= cells.len() + empty) {
                cells.iter().for_each(|&(row, column)| board[row][column] = name);
            }
        }
        board
    }

    /// A goal that keeps some pieces, and perhaps the empty cells, of a position some moves away.
    /// One time in four its pieces are mirrored, and may well be out of reach.
    fn puzzle(&mut self, board: Vec<Vec<char>>, rules: Rules) -> Option<Puzzle> {
        let text: Vec<String> = board.iter().map(String::from_iter).collect();
        let start = Position::parse(&text.join("/"), rules)
            .unwrap()
            .with_metric(METRICS[self.below(3)])
            .unwrap();
        let mut end = start.clone();
        for _ in 0..self.below(300) {
            let moves = end.moves();
            end = end.after(*moves.get(self.below(moves.len().max(1)))?).unwrap();
        }
        let (kept, is_mirrored) =
            (["A", "A", "AB", "A0", "ABCDEFGHIJKLMN0"][self.below(5)], self.below(4) == 0);
        let row = |row: &str| {
            let mut cells: Vec<&str> = row.split(',').collect();
            let walls: Vec<bool> = cells.iter().map(|&cell| cell == "#").collect();
            if is_mirrored {
                cells.reverse();
            }
            let cell = |(cell, is_wall): (&str, bool)| {
                if is_wall {
                    "#"
                } else if kept.contains(cell) {
                    cell
                } else {
                    "?"
                }
                .to_owned()
            };
            cells.into_iter().zip(walls).map(cell).collect::<Vec<_>>().join(" ")
        };
        let goal: Vec<String> =
            end.to_string().trim_matches(['[', ']']).split('/').map(row).collect();
        Puzzle::new(start, &goal.join("/")).ok()
    }
}

/// Gives the length, if there is a solution.
fn assert_agrees(puzzle: &Puzzle) -> Option<usize> {
    let (first, all) = (solve(puzzle, Want::First), solve(puzzle, Want::All));
    let Ok((moves, count)) = plain(puzzle) else {
        assert_eq!(
            (first.status, all.status),
            (Status::Impossible, Status::Impossible),
            "{}",
            puzzle.id()
        );
        return None;
    };
    assert_eq!(
        (first.solutions[0].moves(), all.solutions[0].moves()),
        (&moves[..], &moves[..]),
        "{}",
        puzzle.id()
    );
    assert_eq!(all.count, Some(count.into()), "{}", puzzle.id());
    first.length
}

#[test]
fn blocks_of_any_shape_match_the_plain_search() {
    let shapes: [&[_]; 7] = [
        &[(0, 0)],
        &[(0, 0), (0, 1)],
        &[(0, 0), (1, 0)],
        &[(0, 0), (0, 1), (1, 0), (1, 1)],
        &[(0, 1), (1, 0), (1, 1)],
        &[(0, 0), (0, 1), (1, 0)],
        &[(0, 0), (0, 2), (1, 0), (1, 1), (1, 2)],
    ];
    let mut dice = Dice(1);
    let mut lengths = Vec::new();
    for _ in 0..120 {
        let (size, empty) = ([(3, 3), (3, 4), (2, 5), (4, 3)][dice.below(4)], 2 + dice.below(3));
        let board = dice.board(size, &shapes, empty);
        // The plain search tells alike pieces apart, and so needs few of them.
        let pieces = ('A'..='N').filter(|name| board.concat().contains(name)).count();
        lengths.extend(
            dice.puzzle(board, Rules::Blocks)
                .filter(|_| pieces <= 5)
                .map(|puzzle| assert_agrees(&puzzle)),
        );
    }
    assert!(
        lengths.contains(&None) && lengths.iter().any(|&length| length > Some(6)),
        "{lengths:?}"
    );
}

#[test]
fn cars_match_the_plain_search() {
    let shapes: [&[_]; 4] = [
        &[(0, 0), (0, 1)],
        &[(0, 0), (1, 0)],
        &[(0, 0), (0, 1), (0, 2)],
        &[(0, 0), (1, 0), (2, 0)],
    ];
    let mut dice = Dice(2);
    let mut lengths = Vec::new();
    for _ in 0..150 {
        // The last two have the most places that a word holds, and one row more than that.
        let (size, empty) =
            [((4, 4), 5), ((5, 5), 7), ((6, 6), 9), ((2, 9), 9), ((8, 8), 57), ((9, 8), 65)]
                [dice.below(6)];
        let board = dice.board(size, &shapes, empty);
        let Some(puzzle) = dice.puzzle(board, Rules::Rush) else { continue };
        lengths.push(assert_agrees(&puzzle));
        if let (Err(reachable), Some(Ground::Reachable(seen))) =
            (plain(&puzzle), solve(&puzzle, Want::First).ground)
        {
            assert_eq!(
                (seen, board::survey(puzzle.start(), &Budget::default()).states()),
                (reachable, Some(reachable))
            );
        }
    }
    assert!(
        lengths.contains(&None) && lengths.iter().any(|&length| length > Some(8)),
        "{lengths:?}"
    );
}

#[test]
fn cars_with_more_berths_than_a_word_holds_are_solved_alike() {
    // Ten cars have seven berths each.
    let start = "AA....JB/CC....JB/DD....../EE....../FF....../GG....../HH....../II......";
    let goal = format!("??????AA{}", "/????????".repeat(7));
    assert_eq!(assert_agrees(&puzzle(start, &goal, Rules::Rush)), Some(3));
}

#[test]
fn klotski_has_its_published_lengths_and_positions() {
    let klotski = puzzle(KLOTSKI, KLOTSKI_GOAL, Rules::Blocks);
    let length =
        |metric| solve(&klotski.clone().with_metric(metric).unwrap(), Want::First).length.unwrap();
    assert_eq!(METRICS.map(length), [116, 90, 81]);
    assert_eq!(board::survey(klotski.start(), &Budget::default()).states(), Some(25_955));
}

#[test]
fn a_search_of_cars_stops_at_its_memory_and_claims_nothing() {
    let report = board::solve(
        &rush("ooBoooooBoooAABooooooooooooooooooooo"),
        &SolveOptions::default(),
        &Budget::default().with_memory(1000),
    );
    assert_eq!(
        (report.status, report.length, report.depth),
        (Status::Incomplete(Limit::Memory), None, Some(0))
    );
}

fn dealt(
    puzzle: &Puzzle,
    moves: Option<usize>,
    grade: Option<Grade>,
    count: u64,
) -> Vec<Generated> {
    let mut options = GenerateOptions::default();
    (options.moves, options.grade, options.selection.sample) = (moves, grade, Some(count));
    board::generate(puzzle, &options)
        .unwrap()
        .iter(&Budget::default())
        .map(Result::unwrap)
        .collect()
}

#[test]
fn dealt_cars_take_the_moves_asked_for_and_each_matters() {
    let lot = rush("xoooooooooooAAoooooooooooooooooooooo");
    let deal = |threads| on_threads(threads, || dealt(&lot, Some(12), None, 3));
    let ids = |rows: &[Generated]| rows.iter().map(|row| row.puzzle.id()).collect::<Vec<_>>();
    let rows = deal(1);
    assert_eq!((rows.len(), ids(&rows)), (3, ids(&deal(3))));
    for row in &rows {
        assert_eq!(plain(&row.puzzle).unwrap().0, row.solution.moves());
        assert_eq!((row.length, row.solution.moves().len()), (12, 12));
        let board = row.puzzle.start().to_string();
        assert!(board.starts_with("[#"));
        for car in ('B'..='Z').filter(|&car| board.contains(car)) {
            assert!(
                solve(&rush(&board.replace(car, "0")), Want::First).length < Some(12),
                "{car} in {board}"
            );
        }
    }
}

#[test]
fn dealt_boards_have_the_grade_asked_for() {
    let small = puzzle("AAB/CDB/C..", "???/???/??D", Rules::Blocks);
    let lot = rush("ooooooooooooAAoooooooooooooooooooooo");
    for (puzzle, grade) in
        [(&small, Grade::Easy), (&lot, Grade::Easy), (&lot, Grade::Medium), (&lot, Grade::Hard)]
    {
        let rows = dealt(puzzle, None, Some(grade), 2);
        assert_eq!(rows.len(), 2);
        rows.iter().for_each(|row| {
            assert_eq!(board::grade(&row.puzzle, &Budget::default()).grade, Some(grade))
        });
    }
    for row in dealt(&puzzle(KLOTSKI, KLOTSKI_GOAL, Rules::Blocks), Some(9), None, 3) {
        assert_eq!(solve(&row.puzzle, Want::First).solutions[0].moves(), row.solution.moves());
        assert_eq!(row.length, 9);
    }
}

#[test]
fn a_wall_on_the_exit_is_named() {
    let report = solve(
        &Puzzle::with_usual_goal(Position::parse("AA.x/....", Rules::Rush).unwrap()).unwrap(),
        Want::First,
    );
    assert_eq!(report.ground, Some(Ground::Walled));
}

#[test]
fn a_card_whose_red_car_is_x_is_not_solved_for_a() {
    let card = "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.";
    for typed in [card.to_owned(), card.to_lowercase()] {
        let refusal =
            Puzzle::with_usual_goal(Position::parse(&typed, Rules::Rush).unwrap()).unwrap_err();
        assert!(refusal.to_string().contains("name the red car"), "{refusal}");
    }
    let renamed = card.replace('A', "Z").replace('X', "A");
    assert_eq!(solve(&rush(&renamed), Want::First).length, Some(8));
}
