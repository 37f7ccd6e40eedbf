//! Sets of number puzzles.

use std::collections::BTreeSet;

use riddlekit::numbers::{self, Deal, Game, GenerateOptions, Generated, Pool, Puzzle, Steps};
use riddlekit::{Budget, Grade, Limit, Status};
use riddlekit::{Shard, Split};

use crate::{all, on_threads};

fn generate(game: Game, set: impl FnOnce(&mut GenerateOptions)) -> Vec<Generated> {
    let mut options = game.into();
    set(&mut options);
    all(&mut numbers::generate(&options).unwrap())
}

/// The ids, which must all differ.
fn ids(rows: &[Generated]) -> BTreeSet<String> {
    let ids: BTreeSet<_> = rows.iter().map(|row| row.puzzle.id()).collect();
    assert_eq!(ids.len(), rows.len());
    ids
}

#[test]
fn the_24_game_has_1362_hands_and_says_so() {
    let mut options = GenerateOptions::default();
    options.selection.sample = Some(10_000);
    let mut stream = numbers::generate(&options).unwrap();
    let rows = all(&mut stream);
    assert_eq!(ids(&rows).len(), 1362);
    assert_eq!(rows.iter().filter(|row| row.needs_fractions).count(), 16);
    assert_eq!(
        stream.shortfall().unwrap(),
        "only 1,362 such puzzles exist, so the set has 1362 of 10000"
    );
    assert_eq!(ids(&generate(Game::TwentyFour, |it| it.selection.unsolvable = 1.0)).len(), 458);
}

#[test]
fn a_whole_deal_is_what_the_survey_counts() {
    for (game, pool, size) in [
        (Game::Countdown, Pool::Tiles, 3),
        (Game::Krypto, Pool::Range(-2..=5), 4),
        (Game::TwentyFour, Pool::Range(0..=3), 5),
    ] {
        let mut deal = Deal::from(game);
        (deal.pool, deal.size, deal.targets) = (pool.clone(), size, -1..=8);
        let survey = numbers::survey(&deal, game.rules(), &Budget::default()).unwrap();
        let count = |share| {
            let rows = generate(game, |it| {
                (it.pool, it.sizes, it.targets) = (pool.clone(), size..=size, -1..=8);
                it.selection.unsolvable = share;
            });
            ids(&rows).len() as u64
        };
        assert_eq!(
            (count(0.0), count(1.0)),
            (survey.solvable(), survey.games() - survey.solvable())
        );
    }
}

#[test]
fn splits_and_shards_part_the_puzzles_whatever_the_seeds() {
    let whole = ids(&generate(Game::TwentyFour, |_| {}));
    let part = |seed, split, shard| {
        generate(Game::TwentyFour, |it| {
            (it.selection.seed, it.selection.split) = (seed, Some(split));
            it.selection.shard = Some(Shard::new(shard, 3).unwrap());
        })
    };
    let test: Vec<_> = (0..3).flat_map(|shard| part(shard.into(), Split::Test, shard)).collect();
    let train: Vec<_> = (0..3).flat_map(|shard| part(42, Split::Train, shard)).collect();
    assert!((230..320).contains(&test.len()));
    assert_eq!(ids(&[test, train].concat()), whole);
}

#[test]
fn a_seed_gives_the_same_rows_on_any_threads_and_another_seed_others() {
    let sample = |size, seed| {
        let rows = generate(Game::Countdown, |it| {
            (it.pool, it.sizes) = (Pool::Range(1..=100), 2..=5);
            (it.selection.sample, it.selection.seed, it.selection.unsolvable) =
                (Some(size), seed, 0.3);
        });
        rows.iter().map(Generated::to_json).collect::<Vec<_>>()
    };
    let rows = on_threads(1, || sample(200, 42));
    assert_eq!(rows, on_threads(3, || sample(200, 42)));
    assert_eq!(rows[..50], sample(50, 42));
    assert!(sample(200, 43).iter().all(|row| !rows.contains(row)));
}

#[test]
fn labels_agree_with_the_solver() {
    let budget = Budget::default();
    let rows = generate(Game::TwentyFour, |it| {
        (it.sizes, it.targets, it.count) = (3..=5, 20..=60, true);
        (it.selection.sample, it.selection.unsolvable) = (Some(1000), 0.25);
    });
    assert_eq!(rows.iter().filter(|row| row.solution.is_none()).count(), 250);
    for size in 3..=5 {
        assert!(rows.iter().filter(|row| row.puzzle.numbers().len() == size).count() > 250);
    }
    for row in rows.into_iter().take(400) {
        let puzzle = Puzzle::from_id(&row.puzzle.id()).unwrap();
        let report = numbers::solve(&puzzle, &Default::default(), &budget);
        assert_eq!(
            (report.status == Status::Solved, &report.count),
            (row.solution.is_some(), &row.count)
        );
        assert_eq!(numbers::grade(&puzzle, &budget).score, row.score);
        let mut whole = puzzle.rules();
        whole.steps = Steps::Integer;
        let whole = Puzzle::new(puzzle.numbers().to_vec(), puzzle.target().clone(), whole).unwrap();
        let without = numbers::solve(&whole, &Default::default(), &budget).status;
        assert_eq!(row.needs_fractions, without != report.status);
        assert!(row.prompt().contains("no solution"));
    }
}

#[test]
fn every_game_has_every_grade() {
    for game in [Game::TwentyFour, Game::Countdown, Game::Krypto] {
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert] {
            let rows =
                generate(game, |it| (it.grade, it.selection.sample) = (Some(grade), Some(3)));
            assert_eq!(rows.iter().map(|row| row.grade).collect::<Vec<_>>(), [Some(grade); 3]);
        }
    }
}

#[test]
fn a_size_with_no_fit_game_does_not_hold_up_the_others() {
    let rows = generate(Game::TwentyFour, |it| {
        (it.pool, it.sizes, it.targets) = (Pool::Range(1..=1000), 1..=4, 2000..=1_000_000);
        it.selection.sample = Some(3);
    });
    assert_eq!(rows.len(), 3);
}

#[test]
fn large_hands_are_solved_but_not_graded() {
    let rows = generate(Game::Krypto, |it| (it.sizes, it.selection.sample) = (12..=20, Some(3)));
    assert!(
        rows.iter().all(|row| row.solution.is_some() && row.grade.is_none()) && rows.len() == 3
    );
}

#[test]
fn a_stopped_stream_claims_nothing() {
    let mut stream = numbers::generate(&GenerateOptions::default()).unwrap();
    let stopped = Budget::default().with_stop(|| Some(Limit::Cancelled));
    assert_eq!(stream.next(&stopped).unwrap_err(), Limit::Cancelled);
    assert!(stream.next(&Budget::default()).is_err() && stream.shortfall().is_none());
}

#[test]
fn bad_options_are_refused() {
    let faults: [fn(&mut GenerateOptions); 6] = [
        |it| it.sizes = 0..=4,
        |it| (it.pool, it.sizes) = (Pool::Tiles, 25..=25),
        |it| it.pool = Pool::Range(i64::MIN..=i64::MAX),
        |it| (it.pool, it.sizes) = (Pool::Range(1..=1000), 100..=100),
        |it| it.selection.unsolvable = f64::NAN,
        |it| (it.grade, it.sizes) = (Some(Grade::Easy), 9..=9),
    ];
    for fault in faults {
        let mut options = GenerateOptions::default();
        fault(&mut options);
        assert!(numbers::generate(&options).is_err(), "{options:?}");
    }
    assert!(["3/3", "1/0", "-1/2", "1"].iter().all(|shard| shard.parse::<Shard>().is_err()));
}

#[test]
fn ids_spell_the_puzzle_out() {
    for id in [
        "numbers:24:3,3,8,8=24",
        "numbers:countdown:3,100=97",
        "numbers:any,integer,+/:-1/2,0=-7/3",
    ] {
        assert_eq!(Puzzle::from_id(id).unwrap().id(), id);
    }
    assert_eq!(Puzzle::from_id("numbers:24:K,0.5=2.50").unwrap().id(), "numbers:24:1/2,13=5/2");
    assert!(
        ["numbers:24:3,3", "numbers:chess:1=1", "3 3 8 8"]
            .iter()
            .all(|id| Puzzle::from_id(id).is_err())
    );
}

#[test]
fn countdown_has_as_many_large_numbers_as_are_asked_for() {
    let mut hands = 0;
    for large in 0..=4 {
        let rows = generate(Game::Countdown, |options| {
            options.large = Some(large..=large);
            options.selection.sample = Some(10);
        });
        assert_eq!(rows.len(), 10);
        for row in rows {
            let held = row.puzzle.numbers().iter().filter(|&tile| *tile > 10.into());
            assert_eq!(held.count(), large);
        }
        let mut deal = Deal::from(Game::Countdown);
        deal.large = Some(large..=large);
        deal.size = 4;
        let survey = numbers::survey(&deal, Game::Countdown.rules(), &Budget::default()).unwrap();
        assert_eq!(survey.by_hand().count() as u64, survey.hands());
        hands += survey.hands();
    }
    // Four small, three and one large, two and two, one and three, and four large.
    assert_eq!(hands, 615 + 210 * 4 + 55 * 6 + 10 * 4 + 1);

    for (game, large, size) in
        [(Game::Krypto, 1, 5), (Game::Countdown, 5, 6), (Game::Countdown, 4, 3)]
    {
        let mut options = GenerateOptions::from(game);
        options.large = Some(large..=large);
        options.sizes = size..=size;
        assert_eq!(numbers::generate(&options).unwrap_err().option(), Some("large"));
    }
}
