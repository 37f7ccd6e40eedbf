//! Reading numbers, hands, ranges and operations.

use riddlekit::Number;
use riddlekit::numbers::{Ops, parse_hand, parse_number, parse_puzzle, parse_range};

#[test]
fn hands_as_people_type_them() {
    let wanted = parse_hand("1 12 -3 1/2").unwrap();
    for text in ["A,q,-3,0.5", " [1, 12, −3, .5] ", "１\u{A0}１２，-3\t2/4", "+1 1.2e1 -3.0 5e-1"]
    {
        assert_eq!(parse_hand(text).unwrap(), wanted, "{text}");
    }
}

#[test]
fn numbers_print_as_they_were_meant() {
    for (typed, shown) in
        [("0.250", "0.25"), ("-0.05", "-0.05"), ("6/4", "3/2"), ("2.0", "2"), ("1e3", "1000")]
    {
        assert_eq!(parse_number(typed).unwrap().to_string(), shown);
    }
}

#[test]
fn errors_name_the_fault_and_its_place() {
    let cases = [
        ("3 3 8 Joker", "Joker", "not a number"),
        ("× 5/0 2", "×", "not a number"),
        ("1 5/0 2", "5/0", "divides by zero"),
        ("1 1e999999999", "1e999999999", "more than 1000 digits"),
        ("[1 2", "[1", "not a number"),
        ("1 2.3.4", "2.3.4", "not a number"),
        ("1 5²", "5²", "not a number"),
        ("1 --2", "--2", "not a number"),
    ];
    for (text, place, words) in cases {
        let error = parse_hand(text).unwrap_err();
        assert_eq!(&text[error.span().unwrap()], place);
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(parse_hand(" , ").unwrap_err().to_string().contains("at least one"));
    assert!(parse_hand(&"1 ".repeat(1001)).unwrap_err().to_string().contains("at most 1000"));
}

#[test]
fn a_range_has_integers_or_cards_for_its_ends() {
    assert_eq!(parse_range("-5..K").unwrap(), -5..=13);
    assert_eq!(parse_range("24").unwrap(), 24..=24);
    assert!(["9..1", "1..", "0.5..2", ""].iter().all(|text| parse_range(text).is_err()));
}

#[test]
fn operations_in_any_spelling() {
    assert_eq!("÷, x, −".parse::<Ops>().unwrap().to_string(), "-*/");
    assert_eq!("+^".parse::<Ops>().unwrap_err().span(), Some(1..2));
    assert!("".parse::<Ops>().is_err());
}

#[test]
fn a_thousands_comma_is_not_two_numbers() {
    assert_eq!(parse_hand("1,000 2").unwrap_err().span(), Some(0..5));
    assert_eq!(parse_hand("1,100,0").unwrap().len(), 3);
}

#[test]
fn a_number_is_refused_if_it_would_not_read_back() {
    assert!("1e-991/4229649996".parse::<Number>().is_err());
    assert!(".2e-999".parse::<Number>().is_err());
    let longest: Number = "1e-990/7".parse().unwrap();
    assert_eq!(longest.to_string().parse(), Ok(longest));
}

#[test]
fn a_mark_that_could_be_part_of_a_number_is_refused() {
    for (text, place) in [
        ("1,250 5", "1,250"),
        ("5, 1,250", "1,250"),
        ("1,250", "1,250"),
        ("2 1,250,500.5", "1,250,500.5"),
        ("-1,5 2", "-1,5"),
        ("1.250,5 2", "1.250,5"),
        ("1.250 5", "1.250"),
        ("1 000 5", "1 000"),
        ("1,000,000", "1,000"),
        ("1\u{202F}250 5", "1\u{202F}250"),
        ("1\u{200B}2 5", "1\u{200B}2"),
    ] {
        let error = parse_hand(text).unwrap_err();
        assert_eq!(&text[error.span().unwrap()], place);
        assert!(error.message().contains("could be"), "{error}");
    }
}

#[test]
fn lists_are_lists() {
    for (text, meant) in [
        ("3,3,8,8", "3 3 8 8"),
        ("25,50,75,100,3,6", "25 50 75 100 3 6"),
        ("100,200,50", "100 200 50"),
        ("1, 250, 5", "1 250 5"),
        ("[1,250 1.250]", "1 250 1.25"),
        ("1\u{A0}250\u{A0}5", "1 250 5"),
        ("1.125 0.250", "9/8 1/4"),
        ("(3, 8,)", "3 8"),
        ("['3', \"1/2\", np.int64(8)]", "3 1/2 8"),
        ("\"3 8\"", "3 8"),
    ] {
        assert_eq!(parse_hand(text), parse_hand(meant), "{text}");
    }
    let id = "numbers:24:1,250=251";
    assert_eq!(riddlekit::numbers::Puzzle::from_id(id).unwrap().id(), id);
}

#[test]
fn a_target_may_follow_the_hand() {
    let hand = parse_hand("3 3 8 8").unwrap();
    assert_eq!(parse_puzzle("3 3 8 8"), Ok((hand.clone(), None)));
    for text in ["3 3 8 8 = 24", "3,3,8,8=24", "(3, 3, 8, 8) -> '24'", "[3 3 8 8] → 24"] {
        assert_eq!(parse_puzzle(text), Ok((hand.clone(), Some(24.into()))), "{text}");
    }
    for (text, place) in [("1 2 = 1,250", "1,250"), ("1 2 =", "="), ("1 2 = 3 = 4", "3 = 4")] {
        assert_eq!(&text[parse_puzzle(text).unwrap_err().span().unwrap()], place);
    }
}
