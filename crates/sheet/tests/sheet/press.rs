//! One sheet after another, and the progress of each.

use std::sync::{Arc, Mutex};

use riddlekit::alphametic::WordList;
use riddlekit::board::Preset;
use riddlekit::numbers::Game;
use riddlekit::{Budget, Grade};
use riddlekit_sheet::{List, Paper, Press, Puzzles, Request, Sheet, Source, Words};

use crate::{alphametics, dealt, networks, numbers};

type Report = (&'static str, u64, u64);

/// What the press reports while it makes a sheet, which must be the one that a new press makes.
fn reports(press: &mut Press, request: &Request, source: &Source) -> Vec<Report> {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = heard.clone();
    let budget = Budget::default()
        .with_progress(move |now| log.lock().unwrap().push((now.stage, now.done, now.total)));
    let pages = |sheet: Sheet| sheet.svg_pages();
    let afresh = Sheet::from_source(request, source, &Budget::default());
    assert_eq!(press.sheet(request, source, &budget).map(pages), afresh.map(pages));
    heard.lock().unwrap().clone()
}

fn has_stage(reports: &[Report], wanted: &str) -> bool {
    reports.iter().any(|&(stage, ..)| stage == wanted)
}

fn boards() -> Request {
    Request::new(Puzzles::Board(Preset::Eight.into()))
}

#[test]
fn only_a_change_of_puzzles_deals_again() {
    let of_pages: [fn(&mut Request); 6] = [
        |request| request.title = Some("Friday".into()),
        |request| request.instructions = Some("Think.".into()),
        |request| request.paper = Paper::Letter,
        |request| request.is_worked = true,
        |request| request.has_example = true,
        |request| request.has_example = false,
    ];
    let of_puzzles: [fn(&mut Request); 4] = [
        |request| request.seed = 1,
        |request| request.count = 3,
        |request| request.versions = 2,
        |request| request.grades = Some(Grade::Easy..=Grade::Easy),
    ];
    let mut press = Press::default();
    for mut request in [numbers(Game::TwentyFour), alphametics(), boards(), networks()] {
        request.count = 2;
        let mut deals =
            |request: &Request| has_stage(&reports(&mut press, request, &Source::Deal), "dealing");
        assert!(deals(&request));
        for (changes, is_dealt) in [(&of_pages[..], false), (&of_puzzles[..], true)] {
            for change in changes {
                change(&mut request);
                assert_eq!(deals(&request), is_dealt, "{request:?}");
            }
        }
    }
}

#[test]
fn starters_come_and_go_on_the_same_puzzles() {
    let (mut press, mut request) = (Press::default(), alphametics());
    request.has_example = true;
    reports(&mut press, &request, &Source::Deal);
    for starters in [2, 1, 0, 2] {
        request.starters = starters;
        assert!(!has_stage(&reports(&mut press, &request, &Source::Deal), "dealing"));
    }
}

#[test]
fn starters_keep_the_grades_of_a_narrow_deal() {
    let words = Words::File("words".into(), WordList::parse("send more money base ball games"));
    let mut request = Request::new(Puzzles::Alphametic(words, Default::default()));
    request.count = 2;
    let dots = |request: &Request| {
        let page = dealt(request).svg_pages().remove(0);
        let is_dot = |line: &&str| line.contains('C') && line.ends_with("stroke-width=\"0.5\"/>");
        let fill = |line: &str| Some(line.split_once("fill=")?.1.to_owned());
        page.lines().filter(is_dot).filter_map(fill).collect::<Vec<_>>()
    };
    let plain = dots(&request);
    request.starters = 1;
    assert_eq!(plain.len(), 8);
    assert_eq!(dots(&request), plain);
}

#[test]
fn new_text_under_an_old_name_is_read_again() {
    let mut press = Press::default();
    let request = numbers(Game::TwentyFour);
    for (text, is_checked) in
        [("3 3 8 8", true), ("1 1 1 1", true), ("1 1 1 1", false), ("1 2 3 4", true)]
    {
        let source = Source::Lists(vec![List::new("list", text)]);
        assert_eq!(has_stage(&reports(&mut press, &request, &source), "checking"), is_checked);
    }
    for text in ["send more money", "base ball games"] {
        let words = Words::File("words".into(), WordList::parse(text));
        let mut request = Request::new(Puzzles::Alphametic(words, Default::default()));
        request.count = 1;
        assert!(has_stage(&reports(&mut press, &request, &Source::Deal), "dealing"));
    }
}

#[test]
fn progress_counts_the_puzzles_of_all_grades_and_versions() {
    for mut request in [numbers(Game::TwentyFour), alphametics(), boards(), networks()] {
        request.count = 3;
        request.versions = 2;
        request.grades = Some(Grade::Easy..=Grade::Medium);
        let expected: Vec<Report> = (0..=6).map(|done| ("dealing", done, 6)).collect();
        let mut heard = reports(&mut Press::default(), &request, &Source::Deal);
        heard.retain(|&(stage, ..)| stage != "setting the grades");
        assert_eq!(heard, expected);
    }
}
