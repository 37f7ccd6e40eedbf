//! Sets of alphametics.

use std::collections::BTreeSet;

use riddlekit::alphametic::{self, GenerateOptions, Generated, Puzzle, Theme, WordList};
use riddlekit::{Budget, Status};
use riddlekit::{Shard, Split};

use crate::{all, on_threads};

fn generate(set: impl FnOnce(&mut GenerateOptions)) -> Vec<Generated> {
    let mut options = GenerateOptions::default();
    set(&mut options);
    let words = "to go out so no oil it at ton tin tan an on in nut net too see eel add odd off egg all ill";
    all(&mut alphametic::generate(&WordList::parse(words), &options).unwrap())
}

/// Two sums with one solution each are the same but for their letters just if their digits are.
fn digits(row: &Generated) -> Vec<String> {
    let solution = row.solution.as_ref().unwrap().to_string();
    let mut numbers: Vec<_> = solution.split(['+', '=']).map(str::to_owned).collect();
    numbers.sort();
    numbers
}

#[test]
fn a_set_has_one_of_each_renaming_in_one_split_and_shard() {
    let list = generate(|it| it.addends = 2..=3);
    let different: BTreeSet<_> = list.iter().map(digits).collect();
    assert!(different.len() < list.len());
    let mut parts = Vec::new();
    for (seed, (split, shard)) in
        (0..).zip([(Split::Train, 0), (Split::Train, 1), (Split::Test, 0), (Split::Test, 1)])
    {
        let rows = generate(|it| {
            (it.addends, it.selection.seed, it.selection.split) = (2..=3, seed, Some(split));
            it.selection.shard = Some(Shard::new(shard, 2).unwrap());
        });
        assert!(!rows.is_empty());
        parts.extend(rows.iter().map(digits));
    }
    parts.sort();
    assert_eq!(parts, Vec::from_iter(different));
}

#[test]
fn labels_agree_with_the_solver_on_any_threads() {
    let sample = || {
        let mut options = GenerateOptions::default();
        (options.selection.sample, options.selection.unsolvable) = (Some(40), 0.5);
        all(&mut alphametic::generate(&Theme::Animals.into(), &options).unwrap())
    };
    let (rows, budget) = (on_threads(1, sample), Budget::default());
    assert!(
        rows.iter()
            .map(Generated::to_json)
            .eq(on_threads(3, sample).iter().map(Generated::to_json))
    );
    assert!((10..=30).contains(&rows.iter().filter(|row| row.solution.is_none()).count()));
    for row in rows {
        let puzzle = Puzzle::from_id(&row.puzzle.id()).unwrap();
        let grading = alphametic::grade(&puzzle, &budget).unwrap();
        assert_eq!(
            (grading.status == Status::Solved, grading.grade),
            (row.solution.is_some(), row.grade)
        );
        assert_eq!(
            alphametic::check(&puzzle, "No solution.", &budget).is_correct(),
            row.solution.is_none()
        );
    }
}

#[test]
fn the_answer_that_the_prompt_asks_for_is_right_in_any_base() {
    for base in [7, 10, 16] {
        let rows = generate(|it| (it.rules.base, it.selection.sample) = (base, Some(5)));
        assert_eq!(rows.len(), 5);
        for row in rows {
            let pairs = row
                .solution
                .iter()
                .flat_map(|it| it.letters())
                .map(|(letter, digit)| format!("{letter}={digit}"));
            let answer = format!("<answer>{}</answer>", pairs.collect::<Vec<_>>().join(", "));
            assert!(alphametic::check(&row.puzzle, &answer, &Budget::default()).is_correct());
            assert!(row.prompt().contains(&format!("from 0 to {}", base - 1)));
        }
    }
}

#[test]
fn ids_hold_every_kind_of_puzzle() {
    let mut rules = alphametic::Rules::default();
    rules.hidden_digits = Some("2357".parse().unwrap());
    for text in ["A+B=C; A*B=D", "  ???\nx  ??\n-----\n ????\n????\n-----\n?????"] {
        let puzzle = Puzzle::parse(text, &rules).unwrap();
        let again = Puzzle::from_id(&puzzle.id()).unwrap();
        assert_eq!((again.stacked(), again.rules()), (puzzle.stacked(), rules));
    }
}

#[test]
fn unsolvable_sums_have_the_shapes_of_solvable_ones() {
    let shape = |row: &Generated| {
        let text = row.puzzle.to_string();
        let mut lengths: Vec<_> = text.split(['+', '=']).map(str::len).collect();
        lengths.sort();
        (lengths, row.puzzle.letters().count())
    };
    let shapes: BTreeSet<_> = generate(|_| {}).iter().map(shape).collect();
    let unsolvable = generate(|options| options.selection.unsolvable = 1.0);
    assert!(unsolvable[..15].iter().all(|row| shapes.contains(&shape(row))));
    // The others follow, each once.
    assert!(unsolvable.iter().any(|row| !shapes.contains(&shape(row))));
    let ids: BTreeSet<_> = unsolvable.iter().map(|row| row.puzzle.id()).collect();
    let again =
        generate(|options| (options.selection.unsolvable, options.selection.seed) = (1.0, 5));
    assert_eq!([ids.len(), again.len()], [unsolvable.len(); 2]);
}
