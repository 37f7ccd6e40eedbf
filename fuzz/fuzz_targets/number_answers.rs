//! Answers to number puzzles, and the steps given to `explain`. The setting is a puzzle's id.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::numbers::{self, CheckOptions, Notation, Puzzle, Rules};
use riddlekit::{ExplainOptions, Number};
use riddlekit_fuzz::{arithmetic, budget, read, setting_and_body, text};

fuzz_target!(|data: &[u8]| {
    let text = text(data);
    let (id, answer) = setting_and_body(&text);
    let worked = arithmetic::evaluate(answer).map(|(value, integers)| {
        let number = |text: String| text.parse::<Number>().unwrap();
        let integers: Vec<Number> = integers.iter().map(|it| number(it.to_string())).collect();
        (number(value.to_string()), integers)
    });
    if let Some((value, integers)) = worked.clone() {
        let own = Puzzle::new(integers, value, Rules::default()).unwrap();
        assert!(is_correct(&own, answer, false) && is_correct(&own, answer, true));
    }

    let Ok(puzzle) = Puzzle::from_id(id.unwrap_or("numbers:24:1,5,7,9=24")) else { return };
    for strict in [false, true] {
        if is_correct(&puzzle, answer, strict)
            && let Some((value, _)) = &worked
        {
            assert_eq!(value, puzzle.target());
        }
    }
    let mut options = ExplainOptions::default();
    options.given = Some(answer.to_owned());
    read(answer, numbers::explain(&puzzle, &options, &budget()));

    // With no answer, the puzzle's own solution stands in for one, in each notation.
    if answer.is_empty() {
        for solution in numbers::solve(&puzzle, &Default::default(), &budget()).solutions {
            for notation in [
                Notation::Infix,
                Notation::Prefix,
                Notation::Steps,
                Notation::Latex,
                Notation::Print,
            ] {
                let printed = solution.to_text(notation);
                assert!(is_correct(&puzzle, &printed, false), "{printed}");
            }
        }
    }
});

fn is_correct(puzzle: &Puzzle, answer: &str, strict: bool) -> bool {
    let mut options = CheckOptions::default();
    options.strict = strict;
    let verdict = numbers::check(puzzle, answer, &options, &budget());
    if verdict.is_correct() {
        assert!(verdict.reason.is_none() && verdict.value.iter().all(|it| it == puzzle.target()));
    }
    verdict.is_correct()
}
