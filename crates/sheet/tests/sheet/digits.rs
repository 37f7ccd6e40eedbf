//! Digit puzzles, and tables of one hand.

use riddlekit::Budget;
use riddlekit::numbers::{self, CheckOptions, Game, GenerateOptions, Puzzle, parse_hand};
use riddlekit_sheet::{List, Paper, Puzzles, Request, Sheet};

use crate::{dealt, key_texts, texts};

fn request(game: Game, change: impl Fn(&mut GenerateOptions)) -> Request {
    let mut options = game.into();
    change(&mut options);
    Request::new(Puzzles::Numbers(options))
}

fn table(request: &Request, hand: &str) -> Sheet {
    Sheet::table(request, &parse_hand(hand).unwrap(), &Budget::default()).unwrap()
}

fn passes(id: &str, answer: &str) -> bool {
    let puzzle = Puzzle::from_id(id).unwrap();
    numbers::check(&puzzle, answer, &CheckOptions::default(), &Budget::default()).is_correct()
}

#[test]
fn a_dealt_sheet_states_its_rules_and_shows_digits_in_their_order() {
    let sheet = dealt(&request(Game::Digits, |options| {
        options.pool = "1..9".parse().unwrap();
        options.sizes = 3..=3;
        // A raised exponent is a text of its own, which could not be read back.
        options.rules.allow = "join,point,root,factorial,negate".parse().unwrap();
        options.rules.in_order = true;
    }));
    let page = &texts(&sheet)[0];
    for rule in ["in the order given", "square roots (√4)", "not results"] {
        assert!(page.join(" ").contains(rule), "{rule}");
    }
    let key = key_texts(&sheet);
    for id in &sheet.ids()[0] {
        let puzzle = Puzzle::from_id(id).unwrap();
        let mut shown: Vec<_> = puzzle.numbers().iter().map(ToString::to_string).collect();
        shown.extend(["TARGET".to_owned(), puzzle.target().to_string()]);
        assert!(page.windows(shown.len()).any(|texts| texts == shown), "{id}");
        assert!(key.iter().any(|answer| passes(id, answer)), "{id}");
    }
    assert!(key.iter().all(|text| !text.contains(['*']) && !text.contains("sqrt")));
}

#[test]
fn a_list_may_have_ids_generated_lines_and_hands_of_any_size() {
    let request = request(Game::Digits, |options| options.rules.in_order = true);
    let listed = |text| Sheet::from_lists(&request, &[List::new("list", text)], &Budget::default());
    let text = "numbers:digits,in-order,bound=1e18:3,1=31\n\
        9 2 = 5\n\
        4 1 --target 25 --rules digits --in-order --bound \"10^18\"";
    let ids = [",bound=1e18:3,1=31", ":9,2=5", ":4,1=25"];
    assert_eq!(
        listed(text).unwrap().ids()[0],
        ids.map(|id| format!("numbers:digits,in-order{id}"))
    );
    for (text, cause) in [
        ("numbers:digits:1,3=31", "other rules"),
        ("1 3 --target 31 --rules digits", "other rules"),
        ("1 3 = 31", "cannot make 31 where every step is rational"),
    ] {
        assert!(listed(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_table_sets_only_what_can_be_made() {
    let sheet = table(&request(Game::TwentyFour, |options| options.targets = 8..=16), "4 4 4 4");
    let made = [8, 9, 12, 15, 16].map(|target| format!("numbers:24:4,4,4,4={target}"));
    assert_eq!((sheet.title(), &sheet.ids()[0][..]), ("Make 8 to 16", &made[..]));
    for page in texts(&sheet) {
        let gaps = page.windows(2).filter(|pair| pair[1] == "cannot be made");
        assert!(gaps.map(|pair| &pair[0]).eq(["10", "11", "13", "14"]));
    }
    let key = key_texts(&sheet);
    assert!(key.join(" ").contains("4 cannot be made: 10, 11, 13, 14."));
    let answers = key.windows(2).filter(|pair| pair[0] == "=").map(|pair| &pair[1]);
    assert_eq!(made.iter().zip(answers).filter(|(id, answer)| passes(id, answer)).count(), 5);
    assert!(!texts(&sheet)[0].iter().any(|text| passes(&made[0], text)));
}

#[test]
fn the_key_of_a_table_names_its_proviso_and_a_hundred_lines_take_two_pages() {
    for paper in [Paper::A4, Paper::Letter] {
        let mut request = request(Game::Digits, |_| {});
        request.paper = paper;
        let sheet = table(&request, "4 4 4");
        assert_eq!(sheet.puzzle_pages(), 2);
        assert!(key_texts(&sheet).join(" ").contains("is proved where every step is rational"));
        #[cfg(feature = "pdf")]
        assert!(sheet.pdf().is_ok());
    }
}
