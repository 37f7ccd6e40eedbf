//! Answers to number puzzles, the steps given to `explain`, and moves in play. The setting is a puzzle's id.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::midend::play::Game;
use riddlekit::numbers::{self, CheckOptions, Notation, Puzzle, Rules};
use riddlekit::{ExplainOptions, Number};
use riddlekit_fuzz::{arithmetic, budget, read, setting_and_body, text};

fuzz_target!(|data: &[u8]| {
    let text = text(data);
    let (id, answer) = setting_and_body(&text);
    let mix = data.iter().fold(0usize, |mix, &byte| mix.wrapping_mul(31).wrapping_add(byte.into()));
    let worked = arithmetic::evaluate(answer).map(|(value, integers)| {
        let number = |text: String| text.parse::<Number>().unwrap();
        let integers: Vec<Number> = integers.iter().map(|it| number(it.to_string())).collect();
        (number(value.to_string()), integers)
    });
    if let Some((value, integers)) = worked.clone() {
        // Whatever else is allowed, plain arithmetic on the numbers in their order stays right.
        let mut lenient = digit_rules(Rules::default(), mix);
        lenient.no_brackets = false;
        lenient.bound = None;
        for rules in [Rules::default(), lenient] {
            let own = Puzzle::new(integers.clone(), value.clone(), rules).unwrap();
            assert!(is_correct(&own, answer, false) && is_correct(&own, answer, true));
        }
    }

    let Ok(puzzle) = Puzzle::from_id(id.unwrap_or("numbers:24:1,5,7,9=24")) else { return };
    let rules = digit_rules(puzzle.rules(), mix);
    let varied = Puzzle::new(puzzle.numbers().to_vec(), puzzle.target().clone(), rules).unwrap();
    for (puzzle, strict) in [(&puzzle, false), (&puzzle, true), (&varied, false), (&varied, true)] {
        if is_correct(puzzle, answer, strict)
            && let Some((value, _)) = &worked
        {
            assert_eq!(value, puzzle.target());
        }
    }
    let mut options = ExplainOptions::default();
    options.given = Some(answer.to_owned());
    read(answer, numbers::explain(&puzzle, &options, &budget()));

    play(&varied, answer);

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

/// Each line is a move. One that is refused changes nothing.
fn play(puzzle: &Puzzle, lines: &str) {
    let Ok(mut game) = Game::restore(&puzzle.id(), &[], &budget()) else { return };
    for line in lines.lines().take(20) {
        let made = game.moves().len();
        let is_made = game.play(line, &budget()).is_ok();
        assert_eq!(game.moves().len(), made + usize::from(is_made));
        _ = game.scene();
    }
}

/// Some rules, with the digit rules that the bits of `mix` choose.
fn digit_rules(mut rules: Rules, mix: usize) -> Rules {
    let has = |bit: usize| mix >> bit & 1 == 1;
    let extras = ["join", "point", "power", "root", "factorial", "negate"];
    let allowed: Vec<_> =
        (0..extras.len()).filter(|&bit| has(bit)).map(|bit| extras[bit]).collect();
    rules.allow = allowed.join(",").parse().unwrap();
    rules.in_order = has(6);
    rules.no_brackets = has(7);
    rules.bound = has(8).then(|| "1000".parse().unwrap());
    rules
}

fn is_correct(puzzle: &Puzzle, answer: &str, strict: bool) -> bool {
    let mut options = CheckOptions::default();
    options.strict = strict;
    let verdict = numbers::check(puzzle, answer, &options, &budget());
    if verdict.is_correct() {
        assert!(verdict.reason.is_none() && verdict.value.iter().all(|it| it == puzzle.target()));
    }
    verdict.is_correct()
}
