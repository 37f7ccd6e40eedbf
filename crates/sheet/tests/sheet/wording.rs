//! What the pupils' page says, and what it keeps back.

use riddlekit::numbers::{Game, GenerateOptions, Steps};
use riddlekit_sheet::{Puzzles, Request};

use crate::{alphametics, dealt, listed, numbers, refusal, texts};

fn page(request: &Request, list: &str) -> String {
    texts(&listed(request, list).unwrap())[0].join(" ")
}

fn under(ops: &str, steps: Steps) -> Request {
    let mut options = GenerateOptions::from(Game::TwentyFour);
    options.rules.ops = ops.parse().unwrap();
    options.rules.steps = steps;
    Request::new(Puzzles::Numbers(options))
}

#[test]
fn fractions_and_negative_numbers_are_named_only_if_a_key_has_them() {
    let request = numbers(Game::TwentyFour);
    for (list, named) in [
        ("1 2 3 4", [false, false]),
        ("1 2 3 4\n3 3 8 8", [true, false]),
        ("1 2 3 4 = -2", [false, true]),
    ] {
        let page = page(&request, list);
        assert_eq!(["fraction", "negative"].map(|word| page.contains(word)), named, "{page}");
    }
}

#[test]
fn a_limit_is_stated_for_the_operations_that_could_break_it() {
    for (ops, stated) in [("+*", [false, false]), ("+-", [false, true]), ("+-*/", [true, true])] {
        let page = page(&under(ops, Steps::Whole), "6 6 6 6");
        assert_eq!(["remainder", "bigger"].map(|word| page.contains(word)), stated, "{page}");
        assert!(!page.contains("fraction"));
    }
}

#[test]
fn alphametics_have_only_the_rules_that_bear_on_them() {
    for (list, stated) in [
        ("TO+GO=OUT", [true, true, false]),
        ("1A+1A=24", [true, false, false]),
        ("1?+13=27", [false, false, true]),
    ] {
        let page = page(&alphametics(), list);
        let rules = ["Each letter", "starts with 0", "hides"];
        assert_eq!(rules.map(|rule| page.contains(rule)), stated, "{page}");
    }
}

#[test]
fn a_teachers_instructions_take_the_place_of_the_rules() {
    let mut request = numbers(Game::TwentyFour);
    request.instructions = Some("Faites 24.\nBonne chance !".into());
    let page = page(&request, "1 2 3 4");
    assert!(page.contains("Faites 24. Bonne chance !") && !page.contains("exactly once"));
    for unfit in [" ".to_owned(), "go ".repeat(300), "a\u{7}".to_owned()] {
        request.instructions = Some(unfit);
        assert!(refusal(&request).contains("the instructions must be"));
    }
}

#[test]
fn a_code_matches_each_version_to_its_key_and_only_the_key_has_the_seed() {
    let mut request = numbers(Game::TwentyFour);
    (request.count, request.versions, request.seed) = (2, 2, 987_654);
    let pages = texts(&dealt(&request));
    let code = |page: &[String]| {
        page.iter().find_map(|text| text.strip_prefix("Sheet ").map(str::to_owned))
    };
    assert_ne!(code(&pages[0]), code(&pages[1]));
    for (page, key) in pages[..2].iter().zip(&pages[2..]) {
        let key = key.join(" ");
        assert!(key.contains(&format!("Key to sheet {}.", code(page).unwrap())));
        assert!(key.contains("987654") && !page.join(" ").contains("987654"));
    }
}

#[test]
fn there_is_a_writing_line_for_each_step() {
    let mut options = GenerateOptions::from(Game::TwentyFour);
    options.sizes = 2..=6;
    let request = Request::new(Puzzles::Numbers(options));
    let lines = |hand: &str| {
        let page = listed(&request, hand).unwrap().svg_pages().remove(0);
        // One more such line is above the footer.
        page.matches(r##"stroke="#c4c4c4" stroke-width="0.5""##).count() - 1
    };
    assert_eq!(["4 6", "1 2 3 4", "1 1 1 2 3 4"].map(lines), [1, 3, 5]);
}

#[test]
fn no_page_has_a_caret() {
    let mut options = GenerateOptions::from(Game::TwentyFour);
    options.rules.allow = "power".parse().unwrap();
    let mut request = Request::new(Puzzles::Numbers(options));
    request.is_worked = true;
    let pages = texts(&listed(&request, "2 5 = 32\n2 3 4 = 128").unwrap()).concat().join(" ");
    assert!(pages.contains("2⁵ = 32") && !pages.contains('^'), "{pages}");
}

fn allowing(extras: &str) -> Request {
    let mut options = GenerateOptions::from(Game::TwentyFour);
    options.rules.allow = extras.parse().unwrap();
    Request::new(Puzzles::Numbers(options))
}

#[test]
fn a_root_or_a_factorial_has_a_line_of_its_own() {
    let page = listed(&allowing("root,factorial"), "9 4 = 144").unwrap().svg_pages().remove(0);
    // √9, its factorial, 4! and their product, and the line above the footer.
    assert_eq!(page.matches(r##"stroke="#c4c4c4" stroke-width="0.5""##).count(), 5);
}

#[test]
fn only_a_page_with_a_zero_has_the_rule_for_one() {
    let warns = |list| page(&allowing("join"), list).contains("may not start with 0");
    assert!(warns("1 2 = 12\n2 0 = 20") && !warns("1 2 = 12"));
}

#[test]
fn a_page_without_brackets_says_what_goes_first() {
    let mut options = GenerateOptions::from(Game::TwentyFour);
    options.rules.no_brackets = true;
    let page = page(&Request::new(Puzzles::Numbers(options)), "2 3 4 = 14");
    assert!(page.contains("Order of operations") && page.contains("× and ÷ before + and −"));
}

#[test]
fn a_worked_key_has_true_minus_signs_and_no_needless_brackets() {
    let mut request = allowing("point,negate");
    request.is_worked = true;
    let key = crate::key_texts(&listed(&request, "9 3 3 = 29\n2 5 = -10").unwrap()).join(" ");
    assert!(key.contains("8.7 ÷ .3") && !key.contains("= -"), "{key}");
}

#[test]
fn a_young_class_meets_no_ace_and_no_game_that_it_did_not_ask_for() {
    let mut options = GenerateOptions::from(Game::Krypto);
    options.pool = "1..9".parse().unwrap();
    options.sizes = 3..=3;
    let sheet = listed(&Request::new(Puzzles::Numbers(options)), "1 2 3 = 6").unwrap();
    assert!(!sheet.command().contains("krypto") && !texts(&sheet)[0].contains(&"A".to_owned()));
}
