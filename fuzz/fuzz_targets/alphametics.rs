//! Alphametics, word lists, answers and given digits. The setting is the puzzle of an answer.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::Status;
use riddlekit::alphametic::{self, Asked, Draft, Puzzle, Rules, SolveOptions, WordList};
use riddlekit_fuzz::{budget, read, setting_and_body, text};

fuzz_target!(|data: &[u8]| {
    let text = text(data);
    let (setting, body) = setting_and_body(&text);
    let mut rules = Rules::default();
    rules.base = [10, 10, 10, 2, 16, 36][text.len() % 6];
    rules.leading_zeros = text.len().is_multiple_of(7);
    rules.repeats = text.len().is_multiple_of(11);
    rules.code_points = text.len().is_multiple_of(5);
    let parse = |text| Puzzle::from_id(text).or_else(|_| Puzzle::parse(text, &rules));
    let is_typed = Puzzle::from_id(setting.unwrap_or(body)).is_err();
    match setting {
        Some(puzzle) => parse(puzzle).iter().for_each(|puzzle| answer(puzzle, body, is_typed)),
        None => {
            read(body, parse(body)).iter().for_each(|read| puzzle(read, is_typed));
            words(body);
        }
    }
});

fn puzzle(puzzle: &Puzzle, is_typed: bool) {
    let (id, stacked) = (puzzle.id(), puzzle.stacked());
    // Padding, and the middle of a chain written twice, may take a long puzzle past the limits.
    if stacked.len() < 100_000 {
        assert_eq!(Puzzle::from_id(&id).expect(&id).id(), id);
        // An id is taken at its word, so it may spell what would be refused as doubtful if typed.
        if is_typed {
            let again = Puzzle::parse(&stacked, &puzzle.rules()).expect(&stacked);
            assert_eq!(again.stacked(), stacked);
        }
    }
    let mut options = SolveOptions::default();
    options.limit = Some(1);
    for solution in alphametic::solve(puzzle, &options, &budget()).solutions {
        let verdict = alphametic::check(puzzle, &solution.stacked(), &budget());
        assert_ne!(verdict.status, Status::Impossible, "{solution}: {}", verdict.message);
    }
    _ = alphametic::explain(puzzle, &Default::default(), &budget());
}

fn answer(puzzle: &Puzzle, answer: &str, is_typed: bool) {
    let test = |puzzle: &Puzzle| self::puzzle(puzzle, is_typed);
    read(answer, alphametic::clashes(puzzle, answer));
    read(answer, puzzle.with_clues(answer)).iter().for_each(test);
    read(answer, puzzle.asking(Asked::Maximize, answer)).iter().for_each(test);
    let verdict = alphametic::check(puzzle, answer, &budget());
    if verdict.is_correct() && verdict.message != "there is no solution" {
        let mut options = SolveOptions::default();
        options.limit = Some(1);
        assert_ne!(alphametic::solve(puzzle, &options, &budget()).status, Status::Impossible);
    }
}

fn words(text: &str) {
    read(text, WordList::read(text));
    let list = WordList::parse(text);
    let again = WordList::parse(&list.words().collect::<Vec<_>>().join("\n"));
    assert!(list.words().eq(again.words()));
    let mut draft = Draft::new(&Rules::default()).unwrap();
    text.split(' ').take(4).for_each(|word| _ = read(word, draft.add(word)));
    _ = draft.puzzle();
}
