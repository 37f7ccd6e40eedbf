//! The move that lost a puzzle.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use riddlekit::board::{self, Explanation, Preset, Puzzle, Rules};
use riddlekit::{Budget, ExplainOptions, Limit, Status, Want};

use crate::oracle::Plain;
use crate::properties::puzzles;
use crate::{puzzle, solve};

fn explain(puzzle: &Puzzle, given: &str, budget: &Budget) -> Explanation {
    let mut options = ExplainOptions::default();
    options.given = Some(given.to_owned());
    board::explain(puzzle, &options, budget).unwrap()
}

#[test]
fn the_hint_names_the_wrong_turn_and_the_way_back() {
    let lost = explain(&Preset::Toads.puzzle(None).unwrap(), "3-4 2-3 1-2", &Budget::default());
    assert_eq!((lost.wrong_turn, lost.take_back), (Some(2), Some(2)));
    assert_eq!(lost.wrong_move.unwrap().to_string(), "2-3");
    assert_eq!(
        lost.steps[0].text,
        "The goal cannot be reached from here. Move 2, 2-3, was the wrong turn: take back 2 moves."
    );
}

#[test]
fn a_puzzle_that_was_never_possible_has_no_wrong_turn() {
    let lost = explain(&puzzle("a b 0", "0 a b", Rules::RowForward), "1-3", &Budget::default());
    assert_eq!((lost.status, lost.wrong_turn, lost.take_back), (Status::Impossible, None, None));
    assert_eq!(lost.steps[0].text, "The goal cannot be reached from here, nor from the start.");
}

#[test]
fn the_wrong_turn_matches_a_plain_search() {
    let is_small =
        |plain: &Plain| plain.start.len() < 9 && plain.start.iter().all(|&place| place < b'd');
    let mut turns = 0;
    for (plain, puzzle) in puzzles(1000).filter(|(plain, _)| is_small(plain)) {
        let is_lost = |cells: &Vec<u8>| {
            !plain.layers(cells).iter().flat_map(|layer| layer.keys()).any(|end| plain.is_goal(end))
        };
        let (mut line, mut given) = (vec![plain.start.clone()], String::new());
        while let Some(((from, to), next)) = plain.moves(&line[line.len() - 1]).pop_last()
            && line.len() < 7
        {
            given += &format!("{from}-{to} ");
            line.push(next);
        }
        let wanted = line.iter().position(is_lost).filter(|&turn| turn > 0);
        let found = explain(&puzzle, &given, &Budget::default());
        assert_eq!(found.wrong_turn, wanted, "{}{given}", plain.toml());
        assert_eq!(found.take_back, wanted.map(|turn| line.len() - turn));
        turns += usize::from(wanted.is_some());
    }
    assert!(turns >= 5, "{turns}");
}

#[test]
fn bisection_finds_what_a_search_at_each_step_does() {
    let mut turns = BTreeSet::new();
    for (preset, seed) in (0..12).flat_map(|seed| [(Preset::Toads, seed), (Preset::Triangle, seed)])
    {
        let puzzle = preset.puzzle(None).unwrap();
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (mut given, mut wanted) = (String::new(), None);
        for turn in 1.. {
            let moves = board::replay(&puzzle, &given).unwrap().start().moves();
            let Some(step) = moves.get(random.next_u32() as usize % moves.len().max(1)) else {
                break;
            };
            given += &format!("{step} ");
            let status = solve(&board::replay(&puzzle, &given).unwrap(), Want::First).status;
            wanted = wanted.or((status == Status::Impossible).then_some(turn));
        }
        assert_eq!(explain(&puzzle, &given, &Budget::default()).wrong_turn, wanted, "{given}");
        turns.extend(wanted);
    }
    assert!(turns.len() > 3, "{turns:?}");
}

#[test]
fn no_wrong_turn_is_claimed_after_a_limit() {
    let triangle = Preset::Triangle.puzzle(None).unwrap();
    let (mut end, mut given) = (triangle.start().clone(), String::new());
    while let Some(step) = end.moves().pop() {
        given += &format!("{step} ");
        end = end.after(step).unwrap();
    }
    let whole = explain(&triangle, &given, &Budget::default()).wrong_turn.unwrap();
    let mut unfinished = 0;
    for checks in 0..12 {
        let made = AtomicU32::new(0);
        let stop = move || (made.fetch_add(1, Relaxed) >= checks).then_some(Limit::Time);
        let found = explain(&triangle, &given, &Budget::default().with_stop(stop));
        let is_whole = found.status == Status::Impossible && found.wrong_turn_limit.is_none();
        assert_eq!(found.wrong_turn, is_whole.then_some(whole));
        unfinished += usize::from(found.wrong_turn_limit.is_some());
    }
    assert!(unfinished > 0);
}
