//! Numbers, hands, ranges, the values of options, and the ids of every family.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::numbers::{self, Ops, Pool, Rules};
use riddlekit::{Grades, Number, Shard, alphametic, board, network};
use riddlekit_fuzz::{read, text};

/// What is read prints as text that reads back and prints the same.
macro_rules! reads_back {
    ($text:expr, $read:expr, $print:expr) => {
        if let Some(value) = read($text, $read($text)) {
            let printed: String = $print(&value);
            assert_eq!($print(&$read(&printed).expect(&printed)), printed);
        }
    };
}

fuzz_target!(|data: &[u8]| {
    let text = &text(data)[..];
    reads_back!(text, str::parse::<Number>, Number::to_string);
    reads_back!(text, numbers::parse_number, Number::to_string);
    reads_back!(text, numbers::parse_range, |range| format!("{range:?}"));
    reads_back!(text, str::parse::<Ops>, Ops::to_string);
    reads_back!(text, str::parse::<Shard>, Shard::to_string);
    reads_back!(text, str::parse::<alphametic::Digits>, alphametic::Digits::to_string);
    reads_back!(text, numbers::Puzzle::from_id, numbers::Puzzle::id);
    reads_back!(text, alphametic::Puzzle::from_id, alphametic::Puzzle::id);
    reads_back!(text, board::Puzzle::from_id, board::Puzzle::id);
    reads_back!(text, network::Puzzle::from_id, network::Puzzle::id);
    read(text, text.parse::<Pool>());
    read(text, text.parse::<Grades>());

    let hand = read(text, numbers::parse_hand(text));
    if let Some((stated, None)) = read(text, numbers::parse_puzzle(text)) {
        assert_eq!(Some(stated), hand);
    }
    if let Some(mut hand) = hand {
        let id = numbers::Puzzle::new(hand.clone(), 24.into(), Rules::default()).unwrap().id();
        hand.sort();
        assert_eq!(numbers::Puzzle::from_id(&id).expect(&id).numbers(), hand);
    }
    if let Ok(puzzle) = network::Puzzle::from_id(text) {
        assert!(puzzle.advice(&[]).is_none_or(|advice| advice.adds));
        puzzle.prompt(true);
    }
});
