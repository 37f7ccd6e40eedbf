//! Which puzzles a sheet gets, and what its key says of them.

use std::collections::BTreeSet;

use riddlekit::midend::scale::placing;
use riddlekit::network;
use riddlekit::numbers::{self, CheckOptions, Game, GenerateOptions, Puzzle, Steps};
use riddlekit::{Budget, Grade, Grading, Limit, alphametic};
use riddlekit_sheet::{Error, Puzzles, Request, Sheet, Words};

use crate::{alphametics, dealt, key_texts, networks, numbers, refusal, texts};

fn grading(id: &str) -> Grading {
    match Puzzle::from_id(id) {
        Ok(puzzle) => numbers::grade(&puzzle, &Budget::default()),
        Err(_) if id.starts_with("network:") => {
            network::grade(&network::Puzzle::from_id(id).unwrap(), &Budget::default())
        }
        Err(_) => {
            let puzzle = alphametic::Puzzle::from_id(id).unwrap();
            alphametic::grade(&puzzle, &Budget::default()).unwrap()
        }
    }
}

/// Each puzzle with the solution that the key prints, which follows the hand.
fn solutions(sheet: &Sheet) -> Vec<(Puzzle, String)> {
    let texts = key_texts(sheet);
    let is_hand = |text: &str| text.contains(", ") && !text.contains('=');
    let answers = texts.windows(2).filter(|pair| is_hand(&pair[0])).map(|pair| pair[1].clone());
    let puzzles = sheet.ids()[0].iter().map(|id| Puzzle::from_id(id).unwrap());
    let solutions: Vec<_> = puzzles.zip(answers).collect();
    assert_eq!(solutions.len(), sheet.ids()[0].len());
    solutions
}

fn passes(puzzle: &Puzzle, answer: &str) -> bool {
    numbers::check(puzzle, answer, &CheckOptions::default(), &Budget::default()).is_correct()
}

#[test]
fn printed_keys_solve_their_puzzles() {
    for game in [Game::TwentyFour, Game::Countdown, Game::Krypto] {
        for (puzzle, answer) in solutions(&dealt(&numbers(game))) {
            assert!(passes(&puzzle, &answer), "{answer} for {}", puzzle.id());
        }
    }
}

#[test]
fn a_class_without_division_meets_none() {
    let mut options = GenerateOptions::default();
    options.rules.ops = "+-*".parse().unwrap();
    let mut request = Request::new(Puzzles::Numbers(options));
    request.count = 60;
    assert!(texts(&dealt(&request)).concat().iter().all(|text| !text.contains(['÷', '/'])));
}

#[test]
fn no_easy_key_has_a_fraction_or_a_negative_number() {
    let mut request = numbers(Game::TwentyFour);
    (request.grades, request.count) = (Some(Grade::Easy..=Grade::Easy), 400);
    for (puzzle, answer) in solutions(&dealt(&request)) {
        let mut rules = puzzle.rules();
        rules.steps = Steps::Whole;
        let gentle = Puzzle::new(puzzle.numbers().to_vec(), 24.into(), rules).unwrap();
        assert!(passes(&gentle, &answer), "{answer}");
    }
}

#[test]
fn grades_rise_in_equal_shares() {
    for mut request in [numbers(Game::TwentyFour), alphametics()] {
        (request.grades, request.count) = (Some(Grade::Easy..=Grade::Hard), 7);
        let gradings: Vec<_> = dealt(&request).ids()[0].iter().map(|id| grading(id)).collect();
        let grades: Vec<_> = gradings.iter().map(|it| it.grade.unwrap() as u8).collect();
        assert_eq!(grades, [0, 0, 0, 1, 1, 2, 2]);
        assert!(gradings.is_sorted_by_key(|it| it.score));
    }
}

#[test]
fn versions_are_equally_hard_and_share_nothing() {
    for mut request in [numbers(Game::TwentyFour), alphametics()] {
        (request.grades, request.versions) = (Some(Grade::Easy..=Grade::Expert), 3);
        let sheet = dealt(&request);
        let different: BTreeSet<_> = sheet.ids().iter().flatten().collect();
        assert_eq!(different.len(), 3 * request.count);

        let gradings = |ids: &Vec<String>| ids.iter().map(|id| grading(id)).collect::<Vec<_>>();
        let versions: Vec<_> = sheet.ids().iter().map(gradings).collect();
        let total = |version: &[Grading]| version.iter().map(|it| it.score.unwrap()).sum::<f64>();
        for version in &versions {
            assert!(version.iter().zip(&versions[0]).all(|(a, b)| a.grade == b.grade));
            assert!((total(version) / total(&versions[0]) - 1.0).abs() < 0.05);
        }
        let is_tag = |text: &String| text.contains("Version");
        let tags: Vec<_> = texts(&sheet).concat().into_iter().filter(is_tag).collect();
        assert_eq!(tags[..3], ["Version A", "Version B", "Version C"]);
        assert_eq!(tags[3..], ["Key · Version A", "Key · Version B", "Key · Version C"]);
    }
}

#[test]
fn networks_of_every_grade_can_be_drawn_and_have_their_trees_in_the_key() {
    let mut request = networks();
    (request.grades, request.count) = (Some(Grade::Easy..=Grade::Expert), 200);
    let sheet = dealt(&request);
    let total = |id: &String| {
        let puzzle = network::Puzzle::from_id(id).unwrap();
        let report = network::solve(puzzle.network(), puzzle.options(), &Default::default());
        format!("Total weight {}", report.unwrap().tree.unwrap().total())
    };
    let printed = key_texts(&sheet).into_iter().filter(|text| text.starts_with("Total"));
    assert!(printed.eq(sheet.ids()[0].iter().map(total)));
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let mut options = GenerateOptions::default();
    options.pool = "6..6".parse().unwrap();
    let scarce = Request::new(Puzzles::Numbers(options));
    assert!(refusal(&scarce).starts_with("the sheet needs 12 puzzles, but only 1 turned up:"));

    let changed = |change: fn(&mut Request)| {
        let mut request = numbers(Game::TwentyFour);
        change(&mut request);
        refusal(&request)
    };
    assert!(changed(|it| it.count = 0).contains("from 1 to 1000 puzzles"));
    assert!(changed(|it| it.count = usize::MAX).contains("from 1 to 1000 puzzles"));
    assert!(changed(|it| it.versions = 0).contains("from 1 to 26 versions"));
    assert!(changed(|it| it.grades = Some(Grade::Hard..=Grade::Easy)).contains("easier grade"));
    assert!(changed(|it| it.title = Some("a\nb".into())).contains("one line"));
    assert!(changed(|it| it.title = Some("long ".repeat(40))).contains("too long"));
}

#[test]
fn a_stopped_search_is_not_a_shortage() {
    let budget = Budget::default().with_stop(|| Some(Limit::Time));
    let error = Sheet::generate(&numbers(Game::Countdown), &budget).unwrap_err();
    assert_eq!(error, Error::Stopped(Limit::Time));
}

fn young_class() -> Request {
    let mut options = GenerateOptions::default();
    options.rules.ops = "+-".parse().unwrap();
    options.rules.steps = Steps::Whole;
    options.pool = "1..9".parse().unwrap();
    options.sizes = 3..=3;
    options.targets = 5..=20;
    Request::new(Puzzles::Numbers(options))
}

fn short_list() -> Request {
    let list =
        "send more money base ball games cross roads danger to go out no gun hunt eat that apple";
    let words = Words::File("list.txt".to_owned(), alphametic::WordList::parse(list));
    let mut request = Request::new(Puzzles::Alphametic(words, Default::default()));
    request.count = 4;
    request
}

fn small_networks() -> Request {
    let mut options = network::GenerateOptions::default();
    options.places = Some(5);
    options.routes = Some(7);
    Request::new(Puzzles::Network(options))
}

fn scores(request: &Request) -> Vec<f64> {
    let score = |id: &String| {
        let Grading { grade, score, .. } = grading(id);
        let Ok(hand) = Puzzle::from_id(id) else { return score.unwrap() };
        placing(&hand, grade.zip(score), &Budget::default()).unwrap().unwrap().1
    };
    dealt(request).ids()[0].iter().map(score).collect()
}

#[test]
fn a_narrow_deal_has_four_grades_of_its_own() {
    for mut request in [young_class(), short_list(), small_networks()] {
        request.grades = Some(Grade::Easy..=Grade::Expert);
        let rising = scores(&request);
        assert!(rising.is_sorted() && rising[0] < rising[request.count - 1], "{rising:?}");
        let totals = Grade::ALL.map(|grade| {
            request.grades = Some(grade..=grade);
            scores(&request).iter().sum::<f64>()
        });
        assert!(totals.is_sorted() && totals[0] < totals[3], "{totals:?}");
    }
}

#[test]
fn the_grades_of_a_narrow_deal_do_not_overlap_from_seed_to_seed() {
    let mut request = young_class();
    let sheets = Grade::ALL.map(|grade| {
        request.grades = Some(grade..=grade);
        request.seed += 1;
        request.versions = 2;
        scores(&request)
    });
    assert!(sheets.windows(2).all(|pair| pair[0].last() < pair[1].first()), "{sheets:?}");
}

#[test]
fn a_deal_with_every_grade_keeps_its_familys() {
    let mut options = GenerateOptions::default();
    options.rules.ops = "+-*".parse().unwrap();
    let mut request = Request::new(Puzzles::Numbers(options));
    request.grades = Some(Grade::Hard..=Grade::Hard);
    assert!(dealt(&request).ids()[0].iter().all(|id| grading(id).grade == Some(Grade::Hard)));
}

#[test]
fn a_key_has_the_first_solution_of_solve() {
    for (puzzle, answer) in solutions(&dealt(&young_class())) {
        let report = numbers::solve(&puzzle, &Default::default(), &Budget::default());
        assert!(answer.starts_with(&report.solutions[0].to_text(numbers::Notation::Print)));
    }
}

#[test]
fn a_deal_with_no_puzzle_is_refused_with_advice() {
    let mut options = GenerateOptions::default();
    options.targets = 99_999..=99_999;
    let why = refusal(&Request::new(Puzzles::Numbers(options)));
    assert!(why.starts_with("no such puzzle exists: allow more"), "{why}");
}

#[test]
fn boards_of_one_length_rise_too() {
    let mut boards = riddlekit_sheet::Boards::from(riddlekit::board::Preset::Eight);
    boards.moves = Some(8);
    let mut request = Request::new(Puzzles::Board(boards));
    request.grades = Some(Grade::Easy..=Grade::Expert);
    let score = |id: &String| {
        let puzzle = riddlekit::board::Puzzle::from_id(id).unwrap();
        riddlekit::board::grade(&puzzle, &Budget::default()).score.unwrap()
    };
    let scores: Vec<_> = dealt(&request).ids()[0].iter().map(score).collect();
    assert!(scores.is_sorted() && scores[0] < scores[3], "{scores:?}");
}

#[test]
fn a_young_class_starts_by_adding_or_cancelling_and_ends_by_subtracting_past_ten() {
    let mut request = young_class();
    request.grades = Some(Grade::Easy..=Grade::Expert);
    let solutions = solutions(&dealt(&request));
    let (first, answer) = &solutions[0];
    assert!(!answer.contains('−') || first.numbers().contains(first.target()), "{answer}");
    let (_, last) = solutions.last().unwrap();
    let added = last.split_once(" − ").unwrap().0.split(" + ");
    assert!(added.map(|card| card.parse::<u8>().unwrap()).sum::<u8>() > 10, "{last}");
}

#[test]
fn numbers_that_cancel_are_easy_and_a_step_out_of_turn_is_hard() {
    let score = |id: &str| {
        let graded = Some((Grade::Easy, 0.0));
        placing(&Puzzle::from_id(id).unwrap(), graded, &Budget::default()).unwrap().unwrap().1
    };
    let sum = |hand: &str| score(&format!("numbers:all,whole,+-:{hand}"));
    assert!(sum("9,9,9=9").max(sum("5,5,9=9")) < sum("2,3,4=9"));
    let ordered = |hand: &str| score(&format!("numbers:24,in-order,no-brackets:{hand}"));
    assert!(ordered("9,8,6=66") < ordered("2,3,4=14"));
}

#[test]
fn targets_that_no_hand_is_large_enough_for_are_refused_without_a_search() {
    let mut options = GenerateOptions::from(Game::Countdown);
    options.rules.ops = "+".parse().unwrap();
    options.large = Some(0..=0);
    let why = refusal(&Request::new(Puzzles::Numbers(options.clone())));
    assert!(why.starts_with("no such puzzle exists: allow more"), "{why}");
    // Two each of 8, 9 and 10 are just enough.
    options.targets = 54..=54;
    assert!(numbers::generate(&options).unwrap().next(&Budget::default()).unwrap().is_some());
}

#[test]
fn networks_that_are_trees_already_are_refused() {
    let mut options = network::GenerateOptions::default();
    options.places = Some(4);
    options.routes = Some(3);
    assert!(refusal(&Request::new(Puzzles::Network(options))).contains("nothing to choose"));
}
