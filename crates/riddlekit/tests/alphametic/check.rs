//! Marking answers.

use riddlekit::alphametic::{Puzzle, Reason, solve};

use crate::{FEYNMAN, base, check, puzzle};

#[track_caller]
fn assert_marks(puzzle: &Puzzle, reason: Option<Reason>, answers: &[&str]) {
    let verdicts = answers.iter().map(|answer| (answer, check(puzzle, answer)));
    let wrong: Vec<_> = verdicts.filter(|(_, verdict)| verdict.reason != reason).collect();
    assert!(wrong.is_empty(), "wanted {reason:?}: {wrong:#?}");
}

#[test]
fn the_usual_spellings() {
    let answers = [
        "T=2, O=1, G=8, U=0",
        "t = 2 o = 1 g = 8 u = 0.",
        "T=2;O=1;G=8;U=0;T=2",
        "t: 2\no: 1\ng: 8\nu: 0",
        "T -> 2, O → 1, G => 8, U - 0",
        "T is 2, O is 1, G is 8 and U is 0",
        "T2 O1 G8 U0",
        "2=T, 1=O, 8=G, 0=U",
        "TO=21, GO=81, OUT=102",
        r#"{"T": 2, "O": 1, "G": "8", "U": 0}"#,
        "- **T** = 2\n- **O** = 1\n* G = 8\n* U = 0",
        "1. T = 2\n2. O = 1\n3. G = 8\n4. U = 0",
        "| Letter | Digit |\n|---|---|\n| T | 2 |\n| O | 1 |\n| G | 8 |\n| U | 0 |",
        "| T | O | G | U |\n|---|---|---|---|\n| 2 | 1 | 8 | 0 |",
        "T, O, G, U = 2, 1, 8, 0",
        r"$T=2,\; O=1,\quad G=8,\ U=0$",
        "21+81=102",
        "２１ ＋ ８１ == １０２",
        "102 = 21 + 81",
        "  21\n+ 81\n----\n 102",
        "  2 1\n+ 8 1\n1 0 2",
        "TO+GO=OUT: 21+81=102",
        "T=2, O=1, G=8, U=0, so 21 + 81 = 102",
        "Let me think. Answer: 21+81=102",
        "<think>T=3?</think><answer>T=2,O=1,G=8,U=0</answer>",
        r"It is \boxed{21+81=102}.",
    ];
    assert_marks(&puzzle("TO+GO=OUT"), None, &answers);
    assert_marks(
        &puzzle("SEND+MORE=MONEY"),
        None,
        &["9,567 + 1,085 = 10,652", "9 567 + 1 085 = 10 652"],
    );
    assert_marks(&puzzle("AB+BA=CC"), None, &["27+72=99", "12+21=33", "A: 2\nB: 7\nC: 9"]);
    assert_marks(
        &puzzle("AB*C=DE"),
        None,
        &["13x4=52", "13, 4, 52", "13 x 4 = 52", r"13 \times 4 = 52", "13*4=52"],
    );
    assert_marks(&puzzle("AB^2=CDE"), None, &["17²=289", "17**2=289", "17^{2}=289"]);
    assert_marks(&puzzle("É+É=Ü"), None, &["e\u{301}=1, ü=2"]);
    assert_marks(
        &Puzzle::parse("P+Q=RS", &base(16)).unwrap(),
        None,
        &["a+b=15", "P=10, Q=b, R=1, S=5"],
    );
}

#[test]
fn each_fault_is_named() {
    let send = puzzle("SEND+MORE=MONEY");
    for (answer, reason, says) in [
        ("", Reason::Unreadable, "no final answer"),
        ("no idea", Reason::Unreadable, "not a number"),
        ("S=9.5", Reason::Unreadable, "no meaning"),
        ("<answer>S=9</answer><answer>S=8</answer>", Reason::Unreadable, "more than one"),
        ("S=9, Q=4", Reason::UnknownLetter, "no letter Q"),
        ("9567-1085=10652", Reason::WrongShape, "signs"),
        ("9567+185=10652", Reason::WrongShape, "4 places"),
        ("10652", Reason::WrongShape, "signs"),
        ("S=12", Reason::BadDigit, "base 10"),
        ("9567+1085=10653 Y=2", Reason::ConflictingDigits, "Y is both 2 and 3"),
        ("9567+1084=10651", Reason::ConflictingDigits, "E is both 5 and 4"),
        ("S=9 E=5 N=6 D=7 M=1 O=0", Reason::MissingLetter, "R and Y have no digit"),
        ("SEND+MORE=MONEY", Reason::MissingLetter, "no digit"),
        ("9000+1000=10000", Reason::SharedDigit, "share the digit 0"),
        ("2817+0368=03185", Reason::LeadingZero, "M starts `MORE`"),
        ("9567+1035=10652", Reason::WrongValue, "`9567+1035` is 10602, not 10652: the tens column"),
    ] {
        let verdict = check(&send, answer);
        assert!(
            verdict.reason == Some(reason) && verdict.message.contains(says),
            "{answer}: {verdict:?}"
        );
    }
    assert_eq!(check(&send, &"S".repeat(2_000_000)).reason, Some(Reason::TooLong));
    assert_eq!(check(&puzzle("AB+CD=EF"), "74+85=69").column, Some(2));
    assert_marks(&puzzle("A/B=C"), Some(Reason::DivisionByZero), &["1/0=2"]);
    assert_marks(&puzzle("A+7=B"), Some(Reason::WrongShape), &["1+8=9"]);
    let undecided = check(&puzzle("9^9^9^9=A^8^8^8"), "A=7");
    assert_eq!((undecided.status.name(), undecided.is_correct()), ("incomplete", false));
}

#[test]
fn working_is_checked_even_if_it_is_not_given() {
    let feynman = puzzle(FEYNMAN);
    assert_marks(&feynman, None, &["3527876 / 484 = 7289", "3527876 ÷ 484 = 7289"]);
    assert_marks(&feynman, Some(Reason::MissingLetter), &["A=8"]);
    // A true division that fits the head, and not the rows.
    assert!(!check(&feynman, "3043876 / 484 = 6289").is_correct());
    let mut primes = base(10);
    primes.hidden_digits = Some("2357".parse().unwrap());
    let product = Puzzle::parse("  ???\nx  ??\n ????\n????\n?????", &primes).unwrap();
    assert_marks(&product, None, &["775*33=25575"]);
    assert_marks(
        &product,
        Some(Reason::BadDigit),
        &["555*55=30525", "725*73=52925", "377*75=28275"],
    );
}

#[test]
fn clashes_name_shared_digits_and_leading_zeros() {
    let puzzle = "SEND+MORE=MONEY".parse().unwrap();
    let clashing = |given| riddlekit::alphametic::clashes(&puzzle, given).unwrap().letters;
    assert_eq!(clashing("E=5, N=6, Y=5"), ["E", "Y"]);
    assert_eq!(clashing("M=0, O=1"), ["M"]);
    assert!(clashing("M=7, O=0").is_empty());
}

#[test]
fn an_inequality_gives_no_digit() {
    let puzzle = "TO+GO=OUT".parse().unwrap();
    assert_marks(&puzzle, Some(Reason::Unreadable), &["T>2, O>1, G>8, U>0"]);
    assert_marks(&puzzle, None, &["> T=2, O=1\n> G=8, U=0"]);
}

#[test]
fn a_division_with_no_working_is_read_as_it_is_drawn() {
    assert_marks(&"A\nx|t\n".parse().unwrap(), None, &["    3\n  ---\n2 ) 6", "6 2 3"]);
}

#[test]
fn addends_and_factors_may_change_places() {
    let swapped = ["1085 + 9567 = 10652", "10652 = 1085 + 9567", " 1085\n+9567\n-----\n10652"];
    assert_marks(&puzzle("SEND+MORE=MONEY"), None, &swapped);
    assert_marks(
        &puzzle("FORTY+TEN+TEN=SIXTY"),
        None,
        &["850+29786+850=31486", "850\n850\n29786\n31486"],
    );
    assert_marks(&puzzle("AB*C=DE"), None, &["4*13=52"]);
    assert_marks(&puzzle("SEND+MORE=MONEY"), Some(Reason::WrongValue), &["1035+9567=10652"]);
    assert!(!check(&puzzle("SEND+MORE=MONEY"), "10652+1085=9567").is_correct());
    assert!(!check(&puzzle("MONEY-MORE=SEND"), "1085-10652=9567").is_correct());
}

#[test]
fn nothing_is_dropped_that_could_change_the_meaning() {
    let sum = puzzle("TO+GO=OUT");
    for answer in [
        "-21+81=102",
        "- 21+81=102",
        "21+81=1$02",
        "T=2, O=1, -8=G, U=0",
        "-21\n+81\n102",
        "21+81!=102",
    ] {
        assert!(!check(&sum, answer).is_correct(), "{answer}");
    }
    assert_marks(
        &sum,
        None,
        &["=21+81=102", "21+81=102!", "(21+81)=(102)", "- T=2, O=1\n- 21+81=102"],
    );
    assert_marks(&puzzle("A+B*C=DE"), None, &["4+(2*3)=10"]);
    assert_marks(&puzzle("A+B*C=DE"), Some(Reason::WrongShape), &["(4+2)*3=10"]);
    assert_marks(&puzzle("(A+B)*C=DE"), Some(Reason::WrongShape), &["4+2*3=18"]);
}

#[test]
fn an_attempt_has_many_digits() {
    let send = puzzle("SEND+MORE=MONEY");
    for (answer, is_attempt) in [
        ("9567+1035=10652", true),
        ("S=9 E=5 N=6 D=7 M=1 O=0 R=8 Y=8", true),
        ("1111+1111=11111", false),
        ("S=1 E=1 N=1 D=1 M=1 O=1 R=1 Y=2", false),
        ("S=9 E=5 N=6 D=7 M=1 O=0", false),
        ("no solution", false),
    ] {
        assert_eq!(check(&send, answer).is_attempt(), is_attempt, "{answer}");
    }
}

#[test]
fn printed_solutions_read_back_and_no_changed_digit_or_sign_does() {
    for text in
        ["SEND+MORE=MONEY", "FORTY+TEN+TEN=SIXTY", "MONEY-MORE=SEND", "ABCD*4=DCBA", FEYNMAN]
    {
        let puzzle = puzzle(text);
        let solution = solve(&puzzle, &Default::default(), &Default::default()).solutions.remove(0);
        let pairs: Vec<_> =
            solution.letters().map(|(letter, digit)| format!("{letter}={digit}")).collect();
        let pairs = (!puzzle.has_working()).then(|| pairs.join(", "));
        for printed in [solution.to_string(), solution.stacked()].into_iter().chain(pairs) {
            assert_marks(&puzzle, None, &[&printed]);
            for (at, old) in printed.char_indices() {
                let is_sign = "+-".contains(old) && !printed[at + 1..].starts_with(['-', '\n']);
                let others = if old.is_ascii_digit() {
                    "0123456789"
                } else if is_sign {
                    "+-*/"
                } else {
                    ""
                };
                for new in others.chars().filter(|&new| new != old) {
                    let changed = format!("{}{new}{}", &printed[..at], &printed[at + 1..]);
                    assert!(!check(&puzzle, &changed).is_correct(), "{changed}");
                }
            }
        }
    }
}
