//! Positions, board files and answers. The setting is a start or a file, and the body its goal or
//! its answer.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::board::{self, CheckOptions, Position, Preset, Puzzle, Rules};
use riddlekit_fuzz::{budget, read, setting_and_body, text};

const RULES: [Rules; 7] = [
    Rules::Row,
    Rules::RowForward,
    Rules::Tiles,
    Rules::Knights,
    Rules::Pegs,
    Rules::Blocks,
    Rules::Rush,
];

fuzz_target!(|data: &[u8]| {
    let text = text(data);
    let (setting, body) = setting_and_body(&text);
    let (board, rules) = (setting.unwrap_or(body), RULES[text.len() % RULES.len()]);
    let from_start = read(board, Position::parse(board, rules)).and_then(|start| {
        let printed = start.to_string();
        assert_eq!(start.rearranged(&printed).expect(&printed).to_string(), printed);
        let stated = read(body, Puzzle::new(start.clone(), body));
        stated.or_else(|| Puzzle::with_usual_goal(start).ok())
    });
    if let Some(puzzle) = from_start.or_else(|| read(board, Puzzle::from_toml(board))) {
        let id = puzzle.id();
        assert_eq!(Puzzle::from_id(&id).expect(&id).id(), id);
        puzzle.prompt(true);
        for solution in board::solve(&puzzle, &Default::default(), &budget()).solutions {
            solution.drawn(80);
            solution.svg();
            let moves = solution.to_string();
            assert!(moves.is_empty() || is_correct(&puzzle, &moves), "{moves}");
        }
        is_correct(&puzzle, body);
    } else if setting.is_none() {
        for preset in [Preset::Coins, Preset::Klotski, Preset::Rush] {
            let puzzle = preset.puzzle(None).unwrap();
            is_correct(&puzzle, body);
            read(body, puzzle.starting_at(body));
        }
    }
});

fn is_correct(puzzle: &Puzzle, answer: &str) -> bool {
    let verdict = board::check(puzzle, answer, &CheckOptions::default(), &budget());
    if let Some(after) = read(answer, board::replay(puzzle, answer))
        && verdict.is_correct()
    {
        assert!(after.is_solved());
    }
    verdict.is_correct()
}
