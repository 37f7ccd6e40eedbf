//! The rules of number puzzles, as far as a child needs them.

use riddlekit::Budget;
use riddlekit::numbers::{self, CheckOptions, Puzzle, Rules, Steps};

use crate::entry::Wording;

/// The rules for puzzles of one hand whose keys have these answers. What the rules allow goes unsaid unless a
/// key makes use of it.
pub fn wording(rules: Rules, keys: &[(&Puzzle, &str)], budget: &Budget) -> Wording {
    let breaks = |steps: Steps| {
        let mut stricter = rules;
        stricter.steps = steps;
        keys.iter().any(|(puzzle, answer)| {
            let strict = Puzzle::new(puzzle.numbers().to_vec(), puzzle.target().clone(), stricter);
            let check = |strict| numbers::check(&strict, answer, &CheckOptions::default(), budget);
            strict.is_ok_and(|strict| !check(strict).is_correct())
        })
    };
    let hand = keys.first().map_or(&[][..], |(puzzle, _)| puzzle.numbers());
    let mut sentences = rules.for_children(hand);
    if rules.steps == Steps::Rational && breaks(Steps::Integer) {
        sentences.push("You may need fractions along the way.".to_owned());
    } else if matches!(rules.steps, Steps::Rational | Steps::Integer) && breaks(Steps::Whole) {
        sentences.push("You may need negative numbers along the way.".to_owned());
    }
    // A list's hands are read under the rules of the sheet, and so cannot differ in them.
    Wording { shared: String::new(), sentences }
}
