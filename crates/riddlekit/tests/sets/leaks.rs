//! What a set of number puzzles must not give away, and the index that finds what others do.

use std::collections::BTreeSet;

use riddlekit::numbers::{self, Game, GenerateOptions, Generated, LeakIndex, Pool, Puzzle, Usage};
use riddlekit::{Budget, Number, Shard, Split, Status};

use crate::all;

fn generate(game: Game, set: impl FnOnce(&mut GenerateOptions)) -> Vec<Generated> {
    let mut options = game.into();
    set(&mut options);
    all(&mut numbers::generate(&options).unwrap())
}

#[test]
fn where_numbers_may_be_left_out_the_splits_share_no_target() {
    let part = |split, shard| {
        generate(Game::Countdown, |options| {
            options.sizes = 2..=2;
            options.pool = Pool::Range(-6..=9);
            options.targets = -6..=23;
            options.selection.split = split;
            options.selection.shard = shard;
        })
    };
    let [train, test] = [Split::Train, Split::Test]
        .map(|split| [0, 1].map(|shard| part(Some(split), Shard::new(shard, 2).ok())).concat());
    let targets = |rows: &[Generated]| -> BTreeSet<Number> {
        rows.iter().map(|row| row.puzzle.target().clone()).collect()
    };
    assert!(targets(&train).is_disjoint(&targets(&test)));
    assert!((4..=7).contains(&targets(&test).len()));
    let ids = |rows: Vec<Generated>| {
        let mut ids: Vec<_> = rows.iter().map(|row| row.puzzle.id()).collect();
        ids.sort();
        ids
    };
    assert_eq!(ids([train, test].concat()), ids(part(None, None)));
}

#[test]
fn too_few_targets_to_split_are_refused() {
    let mut options = GenerateOptions::from(Game::Countdown);
    options.selection.split = Some(Split::Train);
    for start in (-20..20).chain([i64::MIN, i64::MAX - 14]) {
        options.targets = start..=start;
        assert!(numbers::generate(&options).unwrap_err().message().contains("too few"));
        options.targets = start..=start + 14;
        assert!(numbers::generate(&options).is_ok());
    }
}

#[test]
fn a_place_tells_nothing() {
    let places = |split, shard| -> BTreeSet<usize> {
        let rows = generate(Game::Krypto, |options| {
            options.sizes = 3..=3;
            options.targets = 1..=60;
            options.selection.sample = Some(2000);
            options.selection.unsolvable = 0.1;
            options.selection.split = Some(split);
            options.selection.shard = shard;
        });
        (0..2000).filter(|&place| rows[place].solution.is_none()).collect()
    };
    let train = places(Split::Train, None);
    assert_eq!(train.len(), 200);
    let in_tens: BTreeSet<_> =
        (0..200).map(|ten| train.range(10 * ten..10 * ten + 10).count()).collect();
    assert!(in_tens.is_superset(&[0, 1, 2, 3].into()));
    for last_digit in 0..10 {
        assert!((8..=34).contains(&train.iter().filter(|&place| place % 10 == last_digit).count()));
    }
    for other in [places(Split::Test, None), places(Split::Train, Shard::new(0, 2).ok())] {
        // By chance they share about 20.
        assert!(train.intersection(&other).count() < 40);
    }
}

#[test]
fn product_over_target_tells_little() {
    let rows = generate(Game::Countdown, |options| {
        options.sizes = 4..=4;
        options.selection.sample = Some(1000);
        options.selection.unsolvable = 0.5;
    });
    let ratio = |row: &Generated| {
        row.puzzle.numbers().iter().map(Number::to_f64).product::<f64>()
            / row.puzzle.target().to_f64()
    };
    let mut labels: Vec<_> = rows.iter().map(|row| (ratio(row), row.solution.is_some())).collect();
    labels.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut right = 500;
    for (_, is_solvable) in labels {
        right += if is_solvable { -1 } else { 1 };
        assert!((440..=560).contains(&right), "a threshold gets {right} of 1000");
    }
}

/// The rule of [`LeakIndex`], for one pair of rows.
fn leak(a: &(Puzzle, Option<String>), b: &(Puzzle, Option<String>)) -> bool {
    let budget = Budget::default();
    let solves = |solution: &Option<String>, puzzle| {
        solution
            .iter()
            .any(|text| numbers::check(puzzle, text, &Default::default(), &budget).is_correct())
    };
    if a.0.target() != b.0.target() {
        return false;
    }
    if a.1.is_some() || b.1.is_some() {
        return solves(&a.1, &b.0) || solves(&b.1, &a.0);
    }
    let mut rest = b.0.numbers().to_vec();
    let mut shared = a.0.numbers().to_vec();
    shared.retain(|number| {
        rest.iter().position(|other| other == number).map(|place| rest.remove(place)).is_some()
    });
    let mut rules = a.0.rules();
    for puzzle in [&a.0, &b.0].into_iter().filter(|puzzle| puzzle.rules().usage == Usage::All) {
        if puzzle.numbers().len() > shared.len() {
            return false;
        }
        rules.usage = Usage::All;
    }
    Puzzle::new(shared, a.0.target().clone(), rules).is_ok_and(|puzzle| {
        numbers::solve(&puzzle, &Default::default(), &budget).status == Status::Solved
    })
}

#[test]
fn the_index_finds_the_row_that_comparing_every_pair_finds() {
    // One target, so that most rows are filed and not scanned.
    let rows = |count, seed| {
        let of = |usage, count| {
            generate(Game::Countdown, |options| {
                options.rules.usage = usage;
                options.sizes = 3..=4;
                options.pool = Pool::Range(1..=45);
                options.targets = 97..=97;
                options.selection.sample = Some(count);
                options.selection.seed = seed;
            })
        };
        let rows =
            [of(Usage::All, count / 5), of(Usage::Any, count)].concat().into_iter().enumerate();
        let stated = |(index, row): (usize, Generated)| {
            (
                row.puzzle,
                row.solution.filter(|_| index % 2 == 0).map(|solution| solution.to_string()),
            )
        };
        rows.map(stated).collect::<Vec<_>>()
    };
    let (train, budget) = (rows(1200, 1), Budget::default());
    let mut index = LeakIndex::default();
    for (label, (puzzle, solution)) in (0..).zip(&train) {
        index.add(label, puzzle, solution.as_deref(), &budget);
    }
    assert!(index.bytes() > 50 * train.len());
    let mut found = Vec::new();
    for row in rows(150, 2) {
        let first = train.iter().position(|other| leak(&row, other)).map(|place| place as u64);
        assert_eq!(index.first_leak(&row.0, row.1.as_deref(), &budget), Ok(first), "{row:?}");
        found.push(first);
    }
    assert!(found.contains(&None) && found.iter().any(|&first| first > Some(800)));
}

#[test]
fn a_claim_of_no_solution_is_no_leak() {
    let (mut index, budget) = (LeakIndex::default(), Budget::default());
    let puzzle = |id| Puzzle::from_id(id).unwrap();
    index.add(1, &puzzle("numbers:countdown:1,2,3=100"), Some("no solution"), &budget);
    let other = puzzle("numbers:countdown:1,2,4=100");
    assert_eq!(index.first_leak(&other, Some("no solution"), &budget), Ok(None));
}
