//! Worked keys, examples and starter digits.

use riddlekit::alphametic::{self, Puzzle};
use riddlekit::numbers::{Game, GenerateOptions};
use riddlekit::{Budget, ExplainOptions};
use riddlekit_sheet::{Paper, Puzzles, Request};

use crate::{alphametics, dealt, key_texts, listed, numbers, refusal, texts};

#[test]
fn a_long_working_keeps_every_step_and_stays_on_the_paper() {
    let sums = ["SEND+MORE=MONEY", "DONALD+GERALD=ROBERT", "CROSS+ROADS=DANGER", "BASE+BALL=GAMES"];
    let mut request = alphametics();
    (request.is_worked, request.paper) = (true, Paper::Letter);
    let sheet = listed(&request, &sums.join("\n")).unwrap();
    let key = key_texts(&sheet).join(" ");
    assert!(sheet.key_pages() > 1 && key.contains("cont.") && key.contains("digits left"));
    for sum in sums {
        let (puzzle, options): (Puzzle, _) = (sum.parse().unwrap(), ExplainOptions::default());
        for step in alphametic::explain(&puzzle, &options, &Budget::default()).unwrap().steps {
            assert!(key.contains(&step.text), "{}", step.text);
            let cells = step.table.into_iter().flat_map(|table| table.rows.concat());
            cells.for_each(|cell| assert!(key.contains(&cell), "{cell}"));
        }
    }
    for page in sheet.svg_pages() {
        let mut depths = page.split(" y=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        assert!(depths.all(|depth| depth.parse::<f32>().unwrap() < 770.0));
    }
}

#[test]
fn only_the_key_of_a_hand_is_worked() {
    let mut request = numbers(Game::TwentyFour);
    let plain = listed(&request, "3 3 8 8").unwrap();
    request.is_worked = true;
    let worked = listed(&request, "3 3 8 8").unwrap();
    assert_eq!(plain.svg_pages()[0], worked.svg_pages()[0]);
    let has_steps = |sheet| key_texts(sheet).contains(&"2.".to_owned());
    assert!(has_steps(&worked) && !has_steps(&plain));
}

#[test]
fn an_example_is_the_one_hand_that_is_not_a_question() {
    let mut options = GenerateOptions::from(Game::TwentyFour);
    (options.sizes, options.pool) = (2..=2, "1..9".parse().unwrap());
    let mut request = Request::new(Puzzles::Numbers(options));
    request.has_example = true;
    for (question, example) in [("3 8", ["4 × 6", "6 × 4"]), ("6 4", ["3 × 8", "8 × 3"])] {
        let sheet = listed(&request, question).unwrap();
        let page = texts(&sheet)[0].join(" ");
        assert!(page.contains("Example") && example.iter().any(|way| page.contains(way)), "{page}");
        assert_eq!(sheet.ids()[0].len(), 1);
    }
    let error = listed(&request, "3 8\n4 6").unwrap_err().to_string();
    assert!(error.contains("would give a question away"), "{error}");
}

#[test]
fn an_example_leaves_the_questions_as_they_were() {
    let mut request = numbers(Game::TwentyFour);
    request.count = 4;
    let plain = dealt(&request);
    request.has_example = true;
    assert_eq!(dealt(&request).ids(), plain.ids());
}

#[test]
fn a_starter_is_the_digit_that_helps_most_and_the_id_marks_a_full_answer() {
    let (sum, budget) = ("SEND+MORE=MONEY", Budget::default());
    let mut request = alphametics();
    request.starters = 1;
    let sheet = listed(&request, sum).unwrap();
    let helped = Puzzle::from_id(&sheet.ids()[0][0]).unwrap();
    let pairs = "S=9, E=5, N=6, D=7, M=1, O=0, R=8, Y=2";
    for (answer, is_right) in [(pairs, true), ("9567+1085=10652", true), ("9567+1085=10653", false)]
    {
        assert_eq!(alphametic::check(&helped, answer, &budget).is_correct(), is_right, "{answer}");
    }
    let score = |puzzle: &Puzzle| alphametic::grade(puzzle, &budget).unwrap().score.unwrap();
    for clue in pairs.split(", ") {
        let other = sum.parse::<Puzzle>().unwrap().with_clues(clue).unwrap();
        assert!(score(&helped) <= score(&other), "{clue}");
    }
    // Each digit is in the row to cross out; the starter is in its boxes and in the table too.
    let (letter, digit) = helped.clues().next().unwrap();
    let shown =
        |digit: u8| texts(&sheet)[0].iter().filter(|text| **text == digit.to_string()).count();
    assert_eq!(shown(digit), sum.matches(letter).count() + 2);
}

#[test]
fn starters_leave_two_letters_to_find() {
    let mut request = alphametics();
    request.starters = 99;
    let sheet = listed(&request, "TO+GO=OUT").unwrap();
    assert_eq!(Puzzle::from_id(&sheet.ids()[0][0]).unwrap().clues().count(), 2);
    request.puzzles = Puzzles::Numbers(Game::TwentyFour.into());
    assert!(refusal(&request).contains("only alphametics"));
}

#[test]
fn a_worked_hand_has_each_step_once() {
    let mut request = numbers(Game::TwentyFour);
    request.is_worked = true;
    for hand in ["1 5 7 9", "8 5 5 3"] {
        let key = key_texts(&listed(&request, hand).unwrap());
        // The solution, and its three steps.
        assert_eq!(key.concat().matches(" = ").count(), 4, "{key:?}");
    }
}

#[test]
fn an_example_looks_like_a_question_and_has_no_spare_numbers() {
    let mut request = numbers(Game::Krypto);
    (request.count, request.has_example, request.seed) = (2, true, 3);
    let page = texts(&dealt(&request))[0].join(" ");
    assert!(page.matches("TARGET").count() == 3 && !page.contains("use up"), "{page}");
}

#[test]
fn a_working_says_which_digits_were_given() {
    let mut request = alphametics();
    (request.starters, request.is_worked) = (1, true);
    let sheet = listed(&request, "TO+GO=OUT").unwrap();
    let helped = Puzzle::from_id(&sheet.ids()[0][0]).unwrap();
    let (letter, digit) = helped.clues().next().unwrap();
    assert!(key_texts(&sheet).contains(&format!("Given at the start: {letter} = {digit}.")));
}
