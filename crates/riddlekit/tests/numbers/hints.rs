//! Hints lead to the simplest solution, and speak of its idea.

use std::collections::BTreeSet;

use riddlekit::numbers::{
    self, Attempt, Distinct, Expression, Game, GenerateOptions, Generated, Notation, Puzzle, Rules,
    Stage, Step,
};
use riddlekit::{Budget, ExplainOptions, Want};

use crate::{puzzle, rules, solve};

fn hints_after(puzzle: &Puzzle, given: &str) -> Vec<Step> {
    let mut options = ExplainOptions::default();
    options.given = Some(given.to_owned());
    numbers::explain(puzzle, &options, &Budget::default()).unwrap().steps
}

fn texts(puzzle: &Puzzle, stage: Stage) -> Vec<String> {
    let steps = hints_after(puzzle, "").into_iter();
    steps.filter(|step| step.stage == stage).map(|step| step.text).collect()
}

/// All the 1,362 hands of the 24 game, and some games of Countdown and Krypto.
fn games() -> Vec<Generated> {
    let dealt = |(game, count): (Game, u64)| {
        let mut options = GenerateOptions::from(game);
        options.selection.sample = Some(count);
        let mut rows = numbers::generate(&options).unwrap();
        rows.iter(&Budget::default()).map(Result::unwrap).collect::<Vec<_>>()
    };
    let counts = [(Game::TwentyFour, 1362), (Game::Countdown, 30), (Game::Krypto, 150)];
    counts.into_iter().flat_map(dealt).collect()
}

#[test]
fn hints_and_the_way_have_the_first_solution_of_solve() {
    for Generated { puzzle, .. } in games() {
        let simplest = solve(&puzzle, Want::All, Distinct::Idea).solutions.remove(0);
        let whole = format!("{} = {}", simplest.to_text(Notation::Print), puzzle.target());
        assert_eq!(texts(&puzzle, Stage::Solution), [whole]);

        let mut attempt = Attempt::new(&puzzle);
        for step in attempt.way(&Budget::default()).unwrap().unwrap() {
            attempt.make(step).unwrap();
        }
        // A made number and a dealt one of the same value may change places.
        let steps = |way: &Expression| {
            way.to_text(Notation::Steps).split(", ").map(str::to_owned).collect::<BTreeSet<_>>()
        };
        assert!(
            attempt.slots().flatten().any(|held| steps(held) == steps(&simplest)),
            "{simplest}"
        );
    }
}

#[test]
fn no_hint_aims_for_a_step_that_changes_nothing() {
    for Generated { puzzle, .. } in games() {
        assert!(hints_after(&puzzle, "").is_sorted_by_key(|step| step.stage));
        for finish in texts(&puzzle, Stage::Finish) {
            let endings = [" + 0.", " − 0.", " × 1.", " ÷ 1.", " × 0."];
            let openings = ["Aim for 0 ", "Aim for 1 ×"];
            assert!(!endings.iter().any(|ending| finish.ends_with(ending)), "{finish}");
            assert!(!openings.iter().any(|opening| finish.starts_with(opening)), "{finish}");
        }
    }
}

#[test]
fn where_numbers_are_spare_the_working_makes_the_target_first() {
    let mut with_spares = 0;
    for Generated { puzzle, .. } in games() {
        let working = texts(&puzzle, Stage::Working);
        let given = working.join("\n").replace("Start with", "").replace("Then", "");
        let after = hints_after(&puzzle, &given);
        assert_eq!(after.last().unwrap().stage, Stage::Solution, "{given}");

        let Some(idea) = texts(&puzzle, Stage::Idea).pop() else { continue };
        let Some(core) = idea.strip_prefix(&format!("Make {} from ", puzzle.target())) else {
            continue;
        };
        let core = core.split('.').next().unwrap().replace(" and", ",");
        let steps = core.split(',').count() - 1;
        assert!(working[steps - 1].ends_with(&format!("= {}.", puzzle.target())), "{working:?}");
        with_spares += 1;
    }
    assert!(with_spares > 170);
}

#[test]
fn each_way_to_spend_spare_numbers_has_its_words() {
    for (hand, idea) in [
        (
            "8 5 5 3",
            "Make 24 from 3 and 8. Then cancel the two 5s: add one, and take the other away.",
        ),
        ("1 9 11 12", "Make 24 from 9, 11 and 12. Then multiply by the 1."),
        ("9 10 12 12", "Make 24 from 12 and 12. Then make 1 from 9 and 10, and multiply by that."),
        ("3 3 5 8 8", "Make 24 from 3 and 8. Then let 3 and 5 cancel against 8."),
        ("24 0", "Keep the 24, and add the 0."),
        ("24 5 5 7", "Keep the 24, and make 0 from 5 and 5, multiply it by 7, and add that 0."),
    ] {
        assert_eq!(texts(&puzzle(hand, "24", Rules::default()), Stage::Idea)[1], idea);
    }
    assert_eq!(
        texts(&puzzle("8 5 5 3", "24", rules("all", "rational", "*/")), Stage::Idea)[1],
        "Make 24 from 3 and 8. Then cancel the two 5s: multiply by one, and divide by the other."
    );
    assert_eq!(
        texts(&puzzle("5 5 7", "0", Rules::default()), Stage::Idea)[1],
        "Make 0 from 5 and 5. Then multiply it by 7."
    );
}

#[test]
fn fractions_are_not_spoken_of_where_none_can_arise() {
    let young = puzzle("6 2 1", "5", rules("all", "whole", "+-"));
    assert_eq!(texts(&young, Stage::Outlook), ["5 can be made."]);
    assert_eq!(texts(&young, Stage::Solution), ["6 + 1 − 2 = 5"]);
}
