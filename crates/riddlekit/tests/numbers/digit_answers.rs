//! Marking answers to digit puzzles.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riddlekit::ExplainOptions;
use riddlekit::numbers::Reason::{self, *};
use riddlekit::numbers::{CheckOptions, Puzzle, Verdict, check, explain};

/// A puzzle is given as the rest of its id.
fn puzzle(id: &str) -> Puzzle {
    Puzzle::from_id(&format!("numbers:{id}")).unwrap()
}

fn mark(id: &str, answer: &str) -> Verdict {
    check(&puzzle(id), answer, &CheckOptions::default(), &Default::default())
}

#[track_caller]
fn assert_marks(reason: Option<Reason>, cases: &[(&str, &[&str])]) {
    let answers =
        cases.iter().flat_map(|&(id, answers)| answers.iter().map(move |text| (id, text)));
    let wrong: Vec<_> = answers
        .map(|(id, answer)| (id, answer, mark(id, answer)))
        .filter(|(_, _, verdict)| verdict.reason != reason)
        .map(|(id, answer, verdict)| {
            format!("{id} {answer:.80} {:?} {}", verdict.reason, verdict.message)
        })
        .collect();
    assert!(wrong.is_empty(), "wanted {reason:?}: {wrong:#?}");
}

#[test]
fn roots_powers_and_factorials_as_people_write_them() {
    assert_marks(
        None,
        &[
            (
                "digits:4=2",
                &[
                    "√4",
                    "√(4)",
                    "sqrt(4)",
                    "sqrt 4",
                    "Sqrt4",
                    r"\sqrt{4}",
                    r"\sqrt4",
                    "math.sqrt(4)",
                    "sqrt(4)!",
                    "√4!",
                    r"\sqrt{4}!",
                    "2 = √4",
                ],
            ),
            ("digits:16=2", &["√√16", r"\sqrt{\sqrt{16}}", "√16 = 4, √4 = 2", "√16=4 √4=2"]),
            (
                "digits:4=24",
                &[
                    "4!",
                    "factorial(4)",
                    "math.factorial(4)",
                    "4! = 24",
                    "24 = 4!",
                    "4! = 24!",
                    "**4!**",
                    "４！",
                ],
            ),
            ("digits:1,3=24", &["1+3 = 4, 4! = 24", "(1+3)! = 4! = 24"]),
            ("digits:3=720", &["(3!)!", r"\left(3!\right)!", "factorial(factorial(3))"]),
            ("digits:3,4,8=3", &["3 = 3!*4/8"]),
            ("digits:2,3=3", &["6 = 3!, 6/2 = 3", "3!/2 = 3!"]),
            (
                "digits:4,4=256",
                &[
                    "4^4",
                    "4**4",
                    "4 ** 4",
                    "4^{4}",
                    "pow(4,4)",
                    "math.pow(4, 4)",
                    "4⁴",
                    "^(4,4)",
                    "**4**4**",
                ],
            ),
            ("digits:0,1,2=1024", &["2¹⁰", "2^10", "2^{10}"]),
            ("digits:2,3=1/8", &["2⁻³", "2^-3", "2**-3", "2^(-3)", "^(2,-(3))"]),
            ("digits:4,32=4", &["32^.4", "32**.4", "^(32,.4)"]),
            ("digits:4,4=8", &["4√4", r"4\sqrt{4}", "4sqrt(4)", "4xsqrt(4)", "√4×4"]),
            ("digits:3,4=8", &["√4^3", "√4³"]),
            ("digits:2,2,3=512", &["2^3^2", "2^3²"]),
            ("digits:2,2=24", &["2²!", "2^{2}!"]),
            ("digits:2,3=64", &["2^3!"]),
            ("digits:2,4=-16", &["-4^2", "-4²"]),
            ("digits:2,4=16", &["(-4)^2"]),
            ("digits:4,4=-8", &["√4 × (−4)", "-(4) = -4, sqrt(4) = 2, 2 * (-4) = -8"]),
            ("digits:4,5=3", &["√(4 + 5)", "sqrt(+(4,5))"]),
            ("digits:4,4=8", &["4 - -4", "-(4,-(4))"]),
            ("digits:4,4=10", &[r"\frac{4}{.4}", "4/.4 = 10", "10 = 4/.4"]),
            (
                "digits:4,4,4,4=33",
                &[
                    "(4 - .4) / .4 + 4!",
                    "4 - .4 = 3.6, (3.6) / .4 = 9, 4! = 24, 9 + 24 = 33",
                    "+(/(-(4,.4),.4),factorial(4))",
                    "The answer is 4! + (4 - .4) / .4. This uses four fours.",
                    "After some thought we get 4! + (4 - .4) / .4 = 33!",
                    "Answer: 4! + sqrt(4) / .4 + 4",
                    "<answer>.4^-√4 * 4 + 4! / 3</answer> No. Let me try again. <answer>4! + (4 - .4) / .4</answer>",
                ],
            ),
        ],
    );
}

#[test]
fn what_only_looks_like_an_operation_of_the_game() {
    let repeating = ["4/.4\u{307}", "4/.(4)", r"4/.\overline{4}", "4/.4...", "4/.4…", ".(4)*4"];
    assert_marks(
        Some(ForbiddenOperation),
        &[
            ("digits:3=720", &["3!!", "3! !", "3‼"]),
            ("digits:3,8=2", &[r"\sqrt[3]{8}", "∛8", "8%3", "8//3", "floor(8/3)"]),
            ("digits:4,4=10", &repeating),
            ("digits:4,4=100", &["4/4%"]),
            ("24,power:4,4=6", &["4!/4", "4+√4", "4+sqrt(4)", "-4+4"]),
            ("24,root:4,4=256", &["4^4", "4⁴", "pow(4,4)", "4**4"]),
        ],
    );
    assert!(mark("digits:3=720", "3!!").message.contains("write (3!)!"));
    assert_eq!(mark("24,power:4=2", "√4").message, "a square root is not allowed here");
}

#[test]
fn numerals_are_spelled_with_dealt_numbers() {
    assert_marks(
        None,
        &[
            ("digits:4,4,4,4=1", &["44/44", "4.4/4.4", ".44/.44"]),
            ("digits:0,4=2/5", &["0.4", ".40", ".4+0"]),
            ("digits:0,4=4", &["4.0"]),
            ("digits:1,2,12,25=1237", &["1212+25", "12+1225"]),
            ("digits:1,2,12,3=135", &["12+123", "123+12"]),
            ("digits:1,12,23=135", &["123+12"]),
            ("digits:4,4,40,4=1", &["40+4=44, 44/44=1"]),
            ("digits:2,2,4,4=11", &["2+2=4, 44/4=11"]),
            ("digits:2,4,5=10", &["2/5=.4, 4/.4=10", "2/5=0.4, 4/0.4=10", "2/5=2/5, 4 ÷ 2/5=10"]),
            ("all,positive,+-*/,point,bound=10:4,4=10", &["4/.4"]),
            ("24,join,bound=10:4,4,4,4=1", &["44/44"]),
            ("24,power:-3,2=9", &["(-3)^2"]),
            ("24,root:1/4,4=2", &["4*√(1/4)", r"4\sqrt{\frac{1}{4}}"]),
        ],
    );
    assert_marks(
        Some(WrongNumbers),
        &[
            ("digits:4,4=10", &["4/0.4", "4/.40", "4.0/.4", "04/.4", "4/.44", "10"]),
            ("digits:0,4=4", &["04"]),
            ("digits:4,4,4,4=24", &["4²+4+4"]),
            ("digits:2,2,4=44", &["2+2=4, 44"]),
            ("digits:2,2,8=20", &["2+2=4, 8/.4=20"]),
            ("digits:5,12=6", &["5*1.2"]),
            ("digits:1,2=12", &["Q"]),
            ("24,point:4,4=4.4", &["4.4"]),
            ("24,join:4,4=10", &["4/.4"]),
            ("24,power:4,4=44", &["44"]),
            ("24,power:-3,2=9", &["3^2"]),
        ],
    );
    assert_eq!(mark("digits:4,4=10", "4/0.4").message, "0.4 uses a 0 as well: write .4");
}

#[test]
fn numbers_keep_their_order() {
    assert_marks(
        None,
        &[
            ("24,in-order:1,2,4=12", &["(1+2)*4", "1+2=3, 3*4=12"]),
            ("24,in-order:1,2,3,4=21", &["3+4=7, 1+2=3, 3*7=21"]),
            ("24,in-order:4,4,4,4=2", &["4+4=8, 8/4=2, 4-2=2"]),
            ("24,join,in-order:1,2,3,4,5,6,7,8,9=100", &["123-45-67+89"]),
            ("any,rational,+-*/,join,in-order:1,2,3,4=17", &["13+4"]),
            ("any,rational,+-*/,in-order:2,1,2,3=6", &["2+3=5, 1+5=6"]),
        ],
    );
    let disordered: &[(&str, &[&str])] = &[
        ("24,in-order:1,2,4=12", &["4*(1+2)", "1+2=3, 4*3=12", "(2+1)*4"]),
        ("24,in-order:1,2,4=10", &["1+4=5, 5*2=10", "1+4=5, 2*5=10"]),
        ("24,join,in-order:1,2=21", &["21"]),
        ("any,rational,+-*/,in-order:1,2,4=10", &["1+4=5, 5*2=10"]),
    ];
    assert_marks(Some(WrongNumbers), disordered);
    for (id, answers) in disordered {
        assert!(answers.iter().all(|answer| mark(id, answer).message.contains("in the order")));
    }
    assert_eq!(mark("24,in-order:1,2,4=12", "2*6").message, "6 was not dealt");
}

#[test]
fn only_needless_brackets_pass() {
    assert_marks(
        None,
        &[
            ("24,no-brackets:2,3,4=14", &["2+3*4", "(2+(3*4))", "3*4=12, 2+12=14"]),
            ("24,no-brackets:2,3,4=1", &["2+(3-4)", "3-4=-1, 2+(-1)=1"]),
            ("24,no-brackets:2,3,4=3/2", &["2*(3/4)"]),
            ("24,no-brackets:2,2,4,3=16", &["2+2=4, 4*3=12, 12+4=16"]),
            ("digits,no-brackets:2,3=-6", &["2*-3", "2*(-3)"]),
            ("digits,no-brackets:2,3=1/8", &["2^-3"]),
            ("digits,no-brackets:4=2", &["sqrt(4)"]),
            ("digits,no-brackets:-3,2=9", &["(-3)^2"]),
        ],
    );
    assert_marks(
        Some(ForbiddenOperation),
        &[
            (
                "24,no-brackets:2,3,4=20",
                &["(2+3)*4", "2+3=5, 5*4=20", "2-(3+4)", "2/(3*4)", r"\frac{2+3}{4}"],
            ),
            ("digits,no-brackets:3=720", &["(3!)!", "3!=6, 6!=720"]),
            ("digits,no-brackets:4,5=3", &["sqrt(4+5)", "(-4)^5"]),
            ("24,no-brackets,bound=10:9,8,7=10", &["9+(8-7)", "8-7=1, 9+1=10"]),
        ],
    );
}

#[test]
fn every_step_keeps_the_rules() {
    assert_marks(
        Some(ForbiddenStep),
        &[
            ("digits:2,2=2", &["√2*√2", "2^.2", ".2!+2", "(-2)!+2", "√-2+2", "(-2)^.2"]),
            ("all,integer,+-*/,power,negate:2,2,4=1", &["2^-2*4"]),
            ("all,whole,+-*/,negate:2,4=2", &["-2+4"]),
            ("digits,bound=100:4,5=30", &["5!/4"]),
            ("digits,bound=1e18:9,9,9,9=1", &["9^9^9^9", "((9!)!)!*999"]),
        ],
    );
    assert_marks(
        Some(DivisionByZero),
        &[("digits:0,1=1", &["0^-1"]), ("digits:0,9=1", &["(9!)!/0"])],
    );
    assert!(mark("digits:2=2", "√2").message.ends_with("every step must be rational"));
}

#[test]
fn huge_values_are_not_worked_out() {
    assert_marks(
        None,
        &[
            ("digits:4,4,4,4=24", &["(4!)!/(4!-4/4)!"]),
            ("digits:4,4=64", &["sqrt(sqrt(sqrt(4^4!)))"]),
            ("digits:99,100=100", &["100!/99!"]),
            ("digits:1,2,100,0,0,0=2", &["(2^100)^.01+0+0"]),
            ("digits:0,9,9,9=0", &["0*9^9^9", "0/(9^9^9)", "0^9^9^9"]),
            ("digits:0,9,9,9=1", &["(9^9^9)^0"]),
            ("digits:1,9=1", &["1^((9!)!)!"]),
            ("digits:1=1", &[&("√".repeat(10_000) + "1")]),
        ],
    );
    assert_marks(
        Some(TooLong),
        &[
            ("digits:9,9,9,9=1", &["9^9^9^9", "9^9^9^9 = 1", "(99!)!/(99!)!"]),
            ("digits:9=1", &["((9!)!)!"]),
            ("digits:0,1,9,9=0", &["0*(1/((9!)!-(9!)!))"]),
            ("digits:0,9=0", &["0*√((9!)!)"]),
        ],
    );
    let many = |term: &str, copies| vec![term; copies].join("+");
    assert_marks(
        Some(WrongNumbers),
        &[(
            "digits:9,9=1",
            &["9^9^9^9", &many("3^2500", 4900), &many("5000!", 6000), &many("(3^1000)^.001", 1000)],
        )],
    );
}

#[test]
fn the_search_for_a_match_is_bounded() {
    let hand = vec!["1"; 40].join(",");
    let steps = |last| "1+1=2, ".repeat(12) + last;
    let id = format!("any,rational,+-*/,in-order:{hand}=4");
    assert_marks(None, &[(&id, &[&steps("2+2=4")])]);
    assert_marks(Some(TooLong), &[(&id, &[&steps("2+7=9")])]);
}

#[test]
fn strict_reads_what_infix_prints() {
    let mut options = CheckOptions::default();
    options.strict = true;
    let reason = |id, answer| check(&puzzle(id), answer, &options, &Default::default()).reason;
    assert_eq!(reason("digits:4,4,4,4=33", "4! + sqrt(4) / .4 + 4"), None);
    assert_eq!(reason("digits:4,4,4,4=1", "4.4^(4 + -4)"), None);
    for answer in ["4√4", "4sqrt(4)", "4**4", "4⁴", "4*sqrt 4", "4!.4"] {
        assert_eq!(reason("digits:4,4=8", answer), Some(Unreadable), "{answer}");
    }
    assert_eq!(reason("24,join:4,4=10", "4/.4"), Some(Unreadable));
}

#[test]
fn a_lone_numeral_is_no_attempt() {
    for (answer, is_attempt) in [("44", false), ("4.4", false), ("4^4", true), ("4+4=8, 8!", true)]
    {
        assert_eq!(mark("digits:4,4=1", answer).is_attempt(), is_attempt, "{answer}");
    }
}

#[test]
fn given_steps_leave_numbers_in_their_order() {
    let left = |id, given: &str| {
        let mut options = ExplainOptions::default();
        options.given = Some(given.to_owned());
        let explanation = explain(&puzzle(id), &options, &Default::default()).ok()?;
        Some(explanation.left.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(left("24,in-order:9,2,3,1=46", "2+3=5").as_deref(), Some("9 5 1"));
    assert_eq!(left("digits:4,4=48", "4!=24, √4=2, -(2)=-2").as_deref(), Some("-2 24"));
    assert_eq!(left("24,in-order:9,2,3,1=46", "9+3=12"), None);
    assert_eq!(left("24,no-brackets:9,2,3,1=46", "2+3=5, 9*5=45"), None);
}

/// An expression on digits, with all that is needed to mark it.
#[derive(Clone, Debug)]
struct Written {
    infix: String,
    prefix: String,
    /// The steps that make it, and how a later step names it.
    steps: Vec<String>,
    name: String,
    digits: Vec<u8>,
    extras: Vec<&'static str>,
    /// From 0 for a sum to 6 for a numeral.
    binding: u8,
    needs_brackets: bool,
    has_fraction: bool,
    value: Fraction,
}

type Fraction = (i128, i128);

/// In lowest terms, if it is a number and not a large one.
fn fraction(top: i128, bottom: i128) -> Option<Fraction> {
    fn gcd(one: i128, other: i128) -> i128 {
        if other == 0 { one.abs() } else { gcd(other, one % other) }
    }
    let divisor = (bottom != 0).then(|| gcd(top, bottom) * bottom.signum())?;
    Some((top / divisor, bottom / divisor)).filter(|(top, bottom)| top.abs().max(*bottom) < 1 << 40)
}

fn spelled((top, bottom): Fraction) -> String {
    if bottom == 1 { top.to_string() } else { format!("{top}/{bottom}") }
}

fn numeral(digits: Vec<u8>, has_point: bool) -> Written {
    let text: String = digits.iter().map(u8::to_string).collect();
    let scale = if has_point { 10i128.pow(digits.len() as u32) } else { 1 };
    let name = if has_point { format!(".{text}") } else { text.clone() };
    let extras = [(digits.len() > 1).then_some("join"), has_point.then_some("point")];
    Written {
        infix: name.clone(),
        prefix: name.clone(),
        steps: Vec::new(),
        name,
        digits,
        extras: extras.into_iter().flatten().collect(),
        binding: 6,
        needs_brackets: false,
        has_fraction: false,
        value: fraction(text.parse().unwrap(), scale).unwrap(),
    }
}

/// `r`, `!` and `n` are a root, a factorial and a negation, and take only the left operand.
fn operation(sign: char, left: &Written, right: &Written) -> Option<Written> {
    let ((a, b), (c, d)) = (left.value, right.value);
    let root = |square: i128| square.checked_isqrt().filter(|root| root * root == square);
    let power = |base: i128| base.checked_pow(c.unsigned_abs().try_into().ok()?);
    let (value, binding, loosest, extra) = match sign {
        '+' => (fraction(a * d + c * b, b * d), 0, [0, 1], None),
        '-' => (fraction(a * d - c * b, b * d), 0, [0, 1], None),
        '*' => (fraction(a * c, b * d), 1, [1, 2], None),
        '/' => (fraction(a * d, b * c), 1, [1, 2], None),
        '^' if d == 1 && c < 0 => (fraction(power(b)?, power(a)?), 3, [4, 2], Some("power")),
        '^' if d == 1 => (fraction(power(a)?, power(b)?), 3, [4, 2], Some("power")),
        'n' => (fraction(-a, b), 2, [2, 0], Some("negate")),
        'r' => (fraction(root(a)?, root(b)?), 4, [4, 0], Some("root")),
        '!' if b == 1 && (0..15).contains(&a) => {
            (fraction((1..=a).product(), 1), 5, [6, 0], Some("factorial"))
        }
        _ => return None,
    };
    let value = value?;
    let bare = |operand: &Written, loosest| match operand.binding < loosest {
        true => format!("({})", operand.infix),
        false => operand.infix.clone(),
    };
    let (first, second) = (bare(left, loosest[0]), bare(right, loosest[1]));
    let (one, other) = (&left.prefix, &right.prefix);
    let (infix, prefix, step) = match sign {
        'n' => (format!("-{first}"), format!("-({one})"), format!("-({})", left.name)),
        'r' => (format!("sqrt({})", left.infix), format!("sqrt({one})"), format!("√{}", left.name)),
        '!' => (format!("{first}!"), format!("factorial({one})"), format!("{}!", left.name)),
        _ => (
            format!("{first} {sign} {second}"),
            format!("{sign}({one},{other})"),
            format!("{} {sign} {}", left.name, right.name),
        ),
    };
    let operands = &[left, right][..if "nr!".contains(sign) { 1 } else { 2 }];
    let carries_on = "+*".contains(sign) && right.binding == binding;
    let result = spelled(value);
    Some(Written {
        infix,
        prefix,
        steps: operands
            .iter()
            .flat_map(|operand| operand.steps.clone())
            .chain([format!("{step} = {result}")])
            .collect(),
        name: if value.0 < 0 || value.1 > 1 { format!("({result})") } else { result },
        digits: operands.iter().flat_map(|operand| operand.digits.clone()).collect(),
        extras: operands.iter().flat_map(|operand| operand.extras.clone()).chain(extra).collect(),
        binding,
        needs_brackets: left.binding < loosest[0]
            || right.binding < loosest[1] && !carries_on
            || operands.iter().any(|operand| operand.needs_brackets),
        has_fraction: value.1 > 1 || operands.iter().any(|operand| operand.has_fraction),
        value,
    })
}

fn expressions() -> impl Strategy<Value = Written> {
    let digits = prop_oneof![4 => Just(1), 1 => Just(2)]
        .prop_flat_map(|length| proptest::collection::vec(1..5u8, length));
    let numerals = (digits, proptest::bool::weighted(0.15))
        .prop_map(|(digits, has_point)| numeral(digits, has_point));
    numerals.prop_recursive(4, 12, 2, |inner| {
        let signs = proptest::sample::select(&['+', '-', '*', '/', '^', 'n', 'r', '!'][..]);
        (signs, inner.clone(), inner)
            .prop_map(|(sign, left, right)| operation(sign, &left, &right).unwrap_or(left))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(4444), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_checker_agrees_with_plain_arithmetic(
        written in expressions(),
        barred in proptest::sample::select(&["", "", "", "", "join", "point", "power", "root", "factorial", "negate"][..]),
        (in_order, no_brackets, is_reversed, misses, is_any) in any::<(bool, bool, bool, bool, bool)>(),
        is_integer in proptest::bool::weighted(0.25),
    ) {
        let mut digits = written.digits.clone();
        if is_reversed {
            digits.reverse();
        }
        let extras = ["join", "point", "power", "root", "factorial", "negate"];
        let mut words = vec![if is_any { "any" } else { "all" }, if is_integer { "integer" } else { "rational" }, "+-*/"];
        words.extend(extras.into_iter().filter(|&extra| extra != barred));
        words.extend(in_order.then_some("in-order"));
        words.extend(no_brackets.then_some("no-brackets"));
        let hand: Vec<_> = digits.iter().map(u8::to_string).collect();
        let (top, bottom) = written.value;
        let target = spelled((top + bottom * i128::from(misses), bottom));
        let id = format!("{}:{}={target}", words.join(","), hand.join(","));

        let is_barred = written.extras.contains(&barred);
        let faults = [
            (is_barred && !["join", "point"].contains(&barred) || no_brackets && written.needs_brackets, ForbiddenOperation),
            (is_barred || in_order && digits != written.digits, WrongNumbers),
            (is_integer && written.has_fraction, ForbiddenStep),
            (misses, WrongValue),
        ];
        let reason = faults.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason);
        let lawful = reason.is_none_or(|reason| reason == WrongValue);
        for answer in [&written.infix, &written.prefix] {
            let verdict = mark(&id, answer);
            // A `-3` that cannot be a negation may be named as a number that was not dealt.
            let is_stray = barred == "negate" && verdict.reason == Some(WrongNumbers) && !lawful;
            prop_assert!(verdict.reason == reason || is_stray, "{id}: {answer}: {verdict:?}");
        }
        // Steps may amount to other expressions too, and so be lawful when this one is not.
        if lawful && !written.steps.is_empty() {
            let steps = written.steps.join(", ");
            prop_assert_eq!(mark(&id, &steps).reason, reason, "{}: {}", id, steps);
        }
    }
}
