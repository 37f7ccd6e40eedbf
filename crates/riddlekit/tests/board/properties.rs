//! The engine against a plain search, on random boards and rules.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use riddlekit::Want;
use riddlekit::board::{self, CheckOptions, Ground, Preset, Puzzle, Rules, SolveOptions};
use riddlekit::{Budget, Limit, Status};

use crate::oracle::Plain;
use crate::{generate, on_threads, puzzle, solve};

/// A few random rule sets give one move two results, and a few starts have no empty cell. Both are
/// rightly refused.
pub fn puzzles(count: u64) -> impl Iterator<Item = (Plain, Puzzle)> {
    accepted((0..count).map(Plain::random))
}

fn accepted(plains: impl Iterator<Item = Plain>) -> impl Iterator<Item = (Plain, Puzzle)> {
    plains.filter_map(|plain| match Puzzle::from_toml(&plain.toml()) {
        Ok(puzzle) => Some((plain, puzzle)),
        Err(error)
            if error.to_string().starts_with("two rules") || !plain.start.contains(&b'0') =>
        {
            None
        }
        Err(error) => panic!("{error}\n{}", plain.toml()),
    })
}

#[test]
fn solutions_counts_and_surveys_match() {
    let (mut grounds, mut longest) = (BTreeSet::new(), 0);
    for (plain, puzzle) in puzzles(1500).chain(accepted((0..200).map(Plain::symmetric))) {
        let (name, layers) = (plain.toml(), plain.layers(&plain.start));
        let sizes: Vec<u64> = layers.iter().map(|layer| layer.len() as u64).collect();
        let survey = board::survey(puzzle.start(), &Budget::default());
        assert_eq!(survey.layers, sizes, "{name}");
        let farthest: BTreeSet<_> =
            layers.last().unwrap().keys().map(|cells| plain.list(cells)).collect();
        assert!(survey.hardest.iter().all(|position| farthest.contains(&position.to_string())));

        let (first, all) = (solve(&puzzle, Want::First), solve(&puzzle, Want::All));
        let length = layers.iter().position(|layer| layer.keys().any(|cells| plain.is_goal(cells)));
        assert_eq!((first.length, all.length), (length, length), "{name}");
        let Some(length) = length else {
            for ground in [first.ground.unwrap(), all.ground.unwrap()] {
                assert!(
                    !matches!(ground, Ground::Reachable(seen) if Some(seen) != survey.states()),
                    "{name}"
                );
                grounds.insert(ground.name());
            }
            continue;
        };
        longest = longest.max(length);
        let count: u128 = layers[length]
            .iter()
            .filter(|(cells, _)| plain.is_goal(cells))
            .map(|(_, ways)| ways)
            .sum();
        assert_eq!(all.count.unwrap().to_string(), count.to_string(), "{name}");
        let pairs = |it: &board::Solution| {
            it.moves().iter().map(|step| (step.from, step.to)).collect::<Vec<_>>()
        };
        let wanted = plain.solutions(&layers[..=length], 20);
        assert_eq!(all.solutions.iter().map(pairs).collect::<Vec<_>>(), wanted, "{name}");
        assert_eq!(pairs(&first.solutions[0]), wanted[0], "{name}");

        let solution = &first.solutions[0];
        let positions: Vec<_> = solution.positions().map(|position| position.to_string()).collect();
        for answer in [solution.to_string(), positions.join("\n")].iter().filter(|_| length > 0) {
            let verdict =
                board::check(&puzzle, answer, &CheckOptions::default(), &Budget::default());
            assert_eq!((verdict.reason, verdict.shortest), (None, Some(length)), "{name}{answer}");
        }
    }
    assert!(longest > 10 && grounds.len() >= 4, "{longest} {grounds:?}");
}

#[test]
fn dealt_starts_are_at_their_distance_and_none_is_missed() {
    for (plain, puzzle) in puzzles(250).filter(|(plain, _)| plain.start.len() < 10) {
        let distance = |start: &Vec<u8>| {
            plain.layers(start).iter().position(|it| it.keys().any(|cells| plain.is_goal(cells)))
        };
        let own = distance(&plain.start);
        let starts = generate(&puzzle, own.unwrap_or(2), None, 0);
        assert_eq!(starts.contains(&plain.list(&plain.start)), own.is_some(), "{}", plain.toml());
        assert_eq!(starts.iter().collect::<BTreeSet<_>>().len(), starts.len());
        for start in starts.iter().take(4) {
            let cells = start.bytes().filter(|byte| !b"[],/".contains(byte)).collect();
            assert_eq!(distance(&cells), Some(own.unwrap_or(2)), "{}{start}", plain.toml());
        }
    }
}

#[test]
fn large_puzzles_are_dealt_by_climbing() {
    let fifteen = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0";
    for (puzzle, moves) in
        [(puzzle(fifteen, fifteen, Rules::Tiles), 24), (Preset::English.puzzle(None).unwrap(), 12)]
    {
        let starts = generate(&puzzle, moves, Some(3), 1);
        let length =
            |start: &String| solve(&puzzle.starting_at(start).unwrap(), Want::First).length;
        assert_eq!(starts.iter().map(length).collect::<Vec<_>>(), [Some(moves); 3]);
    }
}

#[test]
fn threads_change_nothing() {
    let knights = puzzle(
        "a b c 0/0 0 0 0/0 0 0 0/0 0 0 0/0 c b a",
        "c 0 0 0/0 a 0 b/0 0 0 0/b 0 a 0/0 0 0 c",
        Rules::Knights,
    );
    let forward = puzzle(
        "a a a a 0 0 0 0 0 0 0 0 0 0 b b b b",
        "b b b b 0 0 0 0 0 0 0 0 0 0 a a a a",
        Rules::RowForward,
    );
    for puzzle in [Preset::Coins.puzzle(Some((9, 9))).unwrap(), knights, forward] {
        let results = || {
            let (report, survey) =
                (solve(&puzzle, Want::All), board::survey(puzzle.start(), &Budget::default()));
            let texts: Vec<_> = report.solutions.iter().map(ToString::to_string).collect();
            (
                texts,
                report.count,
                survey.layers,
                survey.hardest[0].to_string(),
                generate(&puzzle, 6, Some(3), 5),
            )
        };
        assert_eq!(on_threads(1, results), on_threads(3, results));
    }
}

#[test]
fn a_stopped_search_claims_only_its_depth() {
    let (coins, looks) = (Preset::Coins.puzzle(Some((9, 9))).unwrap(), AtomicU32::new(0));
    let soon = Budget::default()
        .with_stop(move || (looks.fetch_add(1, Relaxed) > 60).then_some(Limit::Time));
    for (budget, limit) in
        [(soon, Limit::Time), (Budget::default().with_memory(100_000), Limit::Memory)]
    {
        let report = board::solve(&coins, &SolveOptions::default(), &budget);
        assert_eq!(
            (report.status, report.length, report.ground),
            (Status::Incomplete(limit), None, None)
        );
        assert!((1..99).contains(&report.depth.unwrap()));
        assert_eq!(board::survey(coins.start(), &budget).states(), None);
    }
}
