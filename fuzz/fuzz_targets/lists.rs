//! A teacher's lists of each family, as far as the pages.

#![no_main]

use libfuzzer_sys::fuzz_target;
use riddlekit::alphametic::Theme;
use riddlekit::numbers::Game;
use riddlekit_fuzz::{budget, text};
use riddlekit_sheet::{Error, List, Puzzles, Request, Sheet, Words};

fuzz_target!(|data: &[u8]| {
    let text = text(data);
    let game = [Game::TwentyFour, Game::TwentyFour, Game::Countdown, Game::Krypto][text.len() % 4];
    for puzzles in [
        Puzzles::Numbers(game.into()),
        Puzzles::Alphametic(Words::Theme(Theme::Everyday), Default::default()),
        Puzzles::Network(Default::default()),
    ] {
        let lists = [List::new("list", &text)];
        let faults = match Sheet::from_lists(&Request::new(puzzles), &lists, &budget()) {
            Ok(sheet) => {
                let pages = sheet.svg_pages();
                assert_eq!(pages.len(), sheet.puzzle_pages() + sheet.key_pages());
                assert!(!pages.concat().contains(|symbol| symbol < ' ' && symbol != '\n'));
                sheet.warnings().to_vec()
            }
            Err(Error::Refused(faults)) => faults,
            Err(_) => continue,
        };
        let lines = 1..=text.split(['\n', '\r']).count();
        for fault in faults {
            assert!(fault.line().is_none_or(|line| lines.contains(&line)), "{fault}");
            assert!(!fault.message().contains("the checker refuses"), "{fault}");
        }
    }
});
