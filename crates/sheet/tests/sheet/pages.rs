//! The pages themselves.

use riddlekit::numbers::Game;
use riddlekit::{Budget, Grade, Limit};
use riddlekit_sheet::{Paper, Request, Sheet};

use crate::{alphametics, dealt, networks, numbers, texts};

fn every_kind() -> [Request; 5] {
    let [cards, tiles, krypto] = [Game::TwentyFour, Game::Countdown, Game::Krypto].map(numbers);
    [cards, tiles, krypto, alphametics(), networks()]
}

#[test]
fn a_default_sheet_is_one_page_and_its_key_on_either_paper() {
    for mut request in every_kind() {
        for paper in [Paper::A4, Paper::Letter] {
            (request.paper, request.grades) = (paper, Some(Grade::Easy..=Grade::Expert));
            let sheet = dealt(&request);
            assert_eq!((sheet.puzzle_pages(), sheet.key_pages()), (1, 1), "{}", sheet.command());
            let (pages, [name, key]) = (texts(&sheet), ["Name", "Key"].map(str::to_owned));
            assert!(pages[0].contains(&name) && !pages[0].contains(&key));
            assert!(pages[1].contains(&key) && !pages[1].contains(&name));
            assert!(pages[1].iter().any(|text| text == sheet.command()));
            assert!(!pages[0].iter().any(|text| text.contains("riddlekit") || text.contains("--")));
        }
    }
}

#[test]
fn many_puzzles_flow_on_and_stay_on_the_paper() {
    for mut request in every_kind() {
        (request.count, request.paper) = (25, Paper::Letter);
        let sheet = dealt(&request);
        let last = &texts(&sheet)[sheet.puzzle_pages() - 1];
        assert!(last.contains(&format!("Page {0} of {0}", sheet.puzzle_pages())));
        assert!(last.contains(&"25".to_owned()));
        for page in sheet.svg_pages() {
            let paths = page.split(" d=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
            let lengths = paths.flat_map(|path| path.split(['M', 'L', 'C', 'Z', ' ']));
            let lengths: Vec<f32> = lengths.filter_map(|it| it.parse().ok()).collect();
            let is_inside = |at: &[f32]| (30.0..582.0).contains(&at[0]) && at[1] < 762.0;
            assert!(lengths.chunks(2).all(is_inside));
        }
    }
}

#[test]
fn the_seed_alone_decides_the_pages() {
    for mut request in every_kind() {
        let first = dealt(&request);
        assert_eq!(dealt(&request).svg_pages(), first.svg_pages());
        request.seed = 1;
        assert_ne!(dealt(&request).ids(), first.ids());
    }
}

#[test]
fn a_title_stays_text() {
    let mut request = networks();
    request.title = Some("<b>Q & A</b>".into());
    let page = dealt(&request).svg_pages().remove(0);
    assert!(page.contains("&lt;b&gt;Q &amp; A&lt;/b&gt;") && !page.contains("<b>"));
}

#[cfg(feature = "pdf")]
#[test]
fn a_character_that_the_font_lacks_is_an_error() {
    let mut request = networks();
    request.title = Some("Сети · Δίκτυα · Réseaux".into());
    assert!(dealt(&request).pdf().unwrap().starts_with(b"%PDF"));
    request.title = Some("Week 1 数学".into());
    let error = dealt(&request).pdf().unwrap_err().to_string();
    assert_eq!(error, "the font has no '数' (U+6570), in Week 1 数学");
}

#[test]
fn pages_count_against_the_memory_limit() {
    let budget = Budget::default().with_memory(4_000_000);
    for is_worked in [false, true] {
        let mut request = numbers(Game::TwentyFour);
        request.is_worked = is_worked;
        assert!(Sheet::generate(&request, &budget).is_ok());
        request.count = 400;
        let stopped = Sheet::generate(&request, &budget).unwrap_err();
        assert_eq!(stopped, Limit::Memory.into());
    }
}
