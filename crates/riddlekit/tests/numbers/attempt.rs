//! A puzzle in play.

use riddlekit::numbers::{self, Attempt, Game, GenerateOptions, Move, Puzzle};
use riddlekit::{Budget, Status};

fn attempt(id: &str) -> Attempt {
    Attempt::new(&Puzzle::from_id(id).unwrap())
}

#[test]
fn forbidden_moves_are_refused_and_change_nothing() {
    let mut attempt = attempt("numbers:countdown:2,3,7=13");
    for (left, sign, right) in [(0, '-', 1), (2, '/', 0), (1, '+', 1), (1, '+', 3), (0, '^', 1)] {
        assert!(attempt.make(Move { left, sign, right }).is_err(), "{left} {sign} {right}");
    }
    assert_eq!(attempt.slots().flatten().count(), 3);
}

#[test]
fn only_some_games_are_won_with_numbers_to_spare() {
    for (game, is_won) in [("countdown", true), ("24", false)] {
        let mut attempt = attempt(&format!("numbers:{game}:2,3,7=6"));
        attempt.make(Move { left: 0, sign: '*', right: 1 }).unwrap();
        assert_eq!(attempt.verdict().is_some_and(|it| it.is_correct()), is_won);
    }
}

#[test]
fn a_way_is_found_exactly_where_the_hints_see_one() {
    let budget = Budget::default();
    for game in [Game::TwentyFour, Game::Countdown, Game::Krypto] {
        let mut puzzles = numbers::generate(&GenerateOptions::from(game)).unwrap();
        for sign in "+*".repeat(15).chars() {
            let mut attempt = Attempt::new(&puzzles.next(&budget).unwrap().unwrap().puzzle);
            attempt.make(Move { left: 1, sign, right: 2 }).unwrap();
            let way = attempt.way(&budget).unwrap();
            assert_eq!(way.is_some(), attempt.explain(&budget).status == Status::Solved);
            let Some(way) = way else { continue };
            way.into_iter().for_each(|step| attempt.make(step).unwrap());
            assert!(attempt.verdict().unwrap().is_correct());
        }
    }
    assert!(attempt("numbers:24:1,1,1,1=24").way(&budget).unwrap().is_none());
}

#[test]
fn the_largest_hand_has_a_way() {
    let hand: Vec<String> = (0..1000).map(|place| (1 + place % 13).to_string()).collect();
    let mut attempt = attempt(&format!("numbers:24:{}=24", hand.join(",")));
    for step in attempt.way(&Budget::default()).unwrap().unwrap() {
        attempt.make(step).unwrap();
    }
    assert!(attempt.verdict().unwrap().is_correct());
}
