//! A deal that no puzzle fits ends, and says what to change.

use riddlekit::numbers::{self, Game, GenerateOptions};
use riddlekit::{Grade, Shard, Stream, alphametic, board};

use crate::{all, on_threads};

/// Why a set is empty, and whether that was left unproved.
fn ending<T>(mut stream: Stream<T>) -> (String, bool) {
    assert!(all(&mut stream).is_empty());
    (stream.shortfall().unwrap(), stream.has_given_up())
}

fn of_numbers(game: Game, set: impl FnOnce(&mut GenerateOptions)) -> (String, bool) {
    let mut options = game.into();
    set(&mut options);
    ending(numbers::generate(&options).unwrap())
}

#[test]
fn a_search_in_vain_ends_at_the_same_try_on_any_threads() {
    let end = || {
        of_numbers(Game::TwentyFour, |deal| {
            deal.rules.ops = "*".parse().unwrap();
            deal.sizes = 8..=8;
            deal.targets = 17..=17;
        })
    };
    let (why, has_given_up) = on_threads(1, end);
    assert!(
        has_given_up && why.starts_with("no such puzzle turned up in 258 tries: allow"),
        "{why}"
    );
    assert_eq!(on_threads(3, end).0, why);
}

#[test]
fn the_advice_names_the_grades_that_there_are() {
    let (why, _) = of_numbers(Game::TwentyFour, |deal| {
        deal.rules.ops = "+".parse().unwrap();
        deal.sizes = 2..=2;
        deal.grade = Some(Grade::Expert);
    });
    assert!(why.starts_with("no such puzzle exists: ask for easy puzzles, or "), "{why}");
}

#[test]
fn none_is_said_to_exist_only_once_all_were_tried() {
    let (why, has_given_up) = of_numbers(Game::TwentyFour, |deal| deal.targets = 99_999..=99_999);
    assert!(!has_given_up && why.starts_with("no such puzzle exists: allow more"), "{why}");
}

#[test]
fn unsolvable_puzzles_are_not_sought_for_ever() {
    let (why, has_given_up) = of_numbers(Game::TwentyFour, |deal| {
        deal.sizes = 200..=200;
        deal.selection.unsolvable = 1.0;
    });
    assert!(has_given_up && why.contains("tries: allow fewer numbers"), "{why}");
}

#[test]
fn a_rare_puzzle_is_waited_for() {
    let mut options = GenerateOptions::from(Game::Countdown);
    options.selection.shard = Some(Shard::new(0, 5000).unwrap());
    options.selection.sample = Some(5);
    assert_eq!(all(&mut numbers::generate(&options).unwrap()).len(), 5);
}

#[test]
fn a_tiny_shard_is_named_in_the_advice() {
    let mut sums = alphametic::GenerateOptions::default();
    sums.selection.shard = Some(Shard::new(0, u32::MAX).unwrap());
    let words = alphametic::WordList::parse("send more money base ball games");
    let (why, has_given_up) = ending(alphametic::generate(&words, &sums).unwrap());
    assert!(!has_given_up && why.contains("use fewer shards"), "{why}");
}

#[test]
fn a_start_beyond_the_longest_of_the_fifteen_puzzle_is_refused() {
    let mut options = board::GenerateOptions::default();
    options.moves = Some(81);
    assert!(board::generate(&board::Preset::Fifteen.puzzle(None).unwrap(), &options).is_err());
}
