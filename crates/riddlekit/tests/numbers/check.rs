//! Marking answers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use riddlekit::numbers::{CheckOptions, Game, Puzzle, Reason, Rules, Verdict, check};

use crate::{puzzle, rules};

fn mark(puzzle: &Puzzle, answer: &str) -> Verdict {
    check(puzzle, answer, &CheckOptions::default(), &Default::default())
}

fn hand(hand: &str) -> Puzzle {
    puzzle(hand, "24", Rules::default())
}

#[track_caller]
fn assert_marks(puzzle: &Puzzle, reason: Option<Reason>, answers: &[&str]) {
    let wrong = answers.iter().map(|answer| (answer, mark(puzzle, answer)));
    let wrong: Vec<_> = wrong.filter(|(_, verdict)| verdict.reason != reason).collect();
    assert!(wrong.is_empty(), "wanted {reason:?}: {wrong:#?}");
}

#[test]
fn signs_and_brackets_as_people_type_them() {
    let answers = [
        "(1+2+3)*4",
        "(1 + 2 + 3) × 4",
        "(1+2+3)x4",
        "4 X (1+2+3)",
        "4·(1+2+3)",
        "4(1+2+3)",
        "(1+2+3)4",
        "(4+2)(3+1)",
        "[1+2+3]*4",
        "{1+2+3}*4",
        "【1+2+3】×4",
        "（１＋２＋３）＊４＝２４",
        "4\u{202F}×\u{A0}(A+2+3)",
        "ax2x3x4",
        "4*3*2÷1",
        "4*3*2:1",
        "4 times (1 plus 2 plus 3)",
        "4.0*3*2*1",
        "24 = 4*(1+2+3)",
        "4*(1+2+3) == 24.",
        "4*(1+2+3) = 4*6 = 24",
        "4*(1+2+3)\n= 4*6\n= 24",
        "4 *\n(1+2+3)",
    ];
    assert_marks(&hand("1 2 3 4"), None, &answers);
    assert_marks(&hand("3 3 8 8"), None, &["8÷(3−8÷3)", "8/(3–8/3)"]);
}

#[test]
fn latex_markdown_and_wrappers() {
    let answers = [
        r"$4\cdot(1+2+3)$",
        r"\[ 4 \times \left( 1+2+3 \right) = 24 \]",
        r"\(4\,\bigl(1+2+3\bigr)\)",
        r"\frac{4 \times 3 \times 2}{1}",
        r"\dfrac41\cdot3\cdot2",
        r"So we get \boxed{4(1+2+3)}, as wanted.",
        r"4(1+2+3) = \boxed{24}",
        r"\text{Answer: } 1*2*3*4",
        "\\begin{align*}1+2+3&=6\\\\6\\times4&=24\\end{align*}",
        "`1*2*3*4`",
        "```python\n1*2*3*4\n```",
        "**1*2*3*4**",
        "*1*2*3*4*",
        "1*2*3*4 = **24**",
        r"1\*2\*3\*4",
        "> 1*2*3*4",
        "Answer: 1*2*3*4 = 24",
        "**Answer:** 1*2*3*4",
        "**Final answer**: 1*2*3*4",
        "**Answer: 1*2*3*4**",
        "The answer is 1*2*3*4.",
        "1+2 is no use.\nANSWER:\n1*2*3*4",
        "<think>4*6?</think><answer> 1*2*3*4 </answer>",
        "<answer>1*2*3*4</answer> <answer>1*2*3*4</answer>",
        "Answer: 1*2*3*4\n\nThis uses each number once.",
    ];
    assert_marks(&hand("1 2 3 4"), None, &answers);
}

#[test]
fn lists_of_steps() {
    let answers = [
        "7-1=6, 9-5=4, 6*4=24",
        "7-1=6; 9-5=4; 6*4=24",
        "7-1=6\r\n9-5=4\r\n6*4=24\r\n",
        "7-1, 9-5, 6*4",
        "1. 7-1=6\n2. 9-5=4\n3. 6*4=24",
        "Step 1: 7-1=6\nStep 2: 6*(9-5)=24",
        "6=7-1, 4=9-5, 24=6*4",
        "* 7-1=6\n* 9-5=4\n* 6*4=24",
        "7-1=6 → 9-5=4 → 6×4=24",
        "7-1=6, then 9-5=4, so 6*4=24",
        "1-7=-6, 5-9=-4, -6*-4=24",
        "7 - 1 = 6 (left: 5 6 9)\n9 - 5 = 4 (left: 4 6)\n4 * 6 = 24 (left: 24)",
        "7-1=6, 9-5=4, 6*4=24, so (7-1)*(9-5)=24",
    ];
    assert_marks(&hand("1 5 7 9"), None, &answers);
    assert_marks(
        &hand("3 3 8 8"),
        None,
        &["8/3=8/3, 3-8/3=1/3, 8/(1/3)=24", "3-8/3=1/3, 8 ÷ 1/3 = 24", "3-8/3=⅓, 8/⅓=24"],
    );
    let tiles = puzzle("100 25 5 600", "500", Game::Countdown.rules());
    assert_marks(&tiles, None, &["100*25=2,500, 2,500/5=500", "25/5=5,100*5=500"]);
}

#[test]
fn working_in_the_words_of_pupils_and_models() {
    let answers = [
        "7-1=6\n9-5=4\n6*4=24\nAnswer: 24",
        "E = 24\nThe answer is 24.",
        "\\boxed{E}\n**Final Answer:** 24",
        "The final answer is $\\boxed{E}$.\n\n**Answer:** E = 24",
        "I will put it in <answer> </answer> tags. <answer>E</answer>",
        "I will use <answer> tags. <answer>E</answer>",
        "<think>Use <answer>1+1</answer>.</think>\n<answer>E</answer>",
        "24 = E = 6*4",
        "24 = 6*4 = E",
        "So it is \\boxed{E} = 24, as wanted.",
        "(1) 7-1=6\n(2) 9-5=4\n(3) 6*4=24",
        "1: 7-1=6\n2: 9-5=4\n3: 6*4=24",
        "Solution: E",
        "Therefore, E=24",
        "### Answer\nE",
        "We get $E = \\boxed{24}$",
        "Answer: E = 24. This uses all numbers.",
        "E = 24 \\quad \\checkmark",
        "First, 7-1=6. Next, 9-5=4. Finally, 6*4=24.",
    ];
    let spelled = |answer: &str| answer.replace('E', "(7-1)*(9-5)");
    let assert_reason = |reason, answers: &[&str]| {
        answers
            .iter()
            .for_each(|answer| assert_marks(&hand("1 5 7 9"), reason, &[&spelled(answer)]));
    };
    assert_reason(None, &answers);
    assert_reason(
        Some(Reason::WrongNumbers),
        &["Answer: 24", "E\nAnswer: 25", "E <answer>24</answer>", "\\boxed{E} + 100 = 124"],
    );
    assert_reason(Some(Reason::FalseStep), &["\\boxed{E} = 25", "Answer: E\nAnswer: E = 25"]);
    assert_reason(Some(Reason::Unreadable), &["Answer: E = 24\nAnswer: E = 25"]);
}

#[test]
fn steps_on_one_line() {
    let answers = [
        "1. 7-1=6; 2. 9-5=4; 3. 6*4=24",
        "Step 1: 7-1=6, Step 2: 9-5=4, Step 3: 6*4=24",
        "7-1=6 9-5=4 6x4=24",
        "I got (7-1) multiplied by (9-5), which equals 24.",
        "(7-1)(9-5) divided by 1 = 24",
    ];
    assert_marks(&hand("1 5 7 9"), None, &answers[..4]);
    assert_marks(&hand("1 1 5 7 9"), None, &answers[4..]);
    let spaced = ["7-1=6 (9-5)*6=24", "1-7=-6 5-9=-4 -6*-4=24", "$7-1=6$ $9-5=4$ $6*4=24$"];
    assert_marks(&hand("1 5 7 9"), None, &spaced);
    assert_marks(&hand("1 2 3 4"), None, &["4(1+2+3) = 4 (6) = 24"]);
}

#[test]
fn a_running_total_is_named() {
    let running = mark(&hand("1 2 3 4"), "1+2+3=6x4=24");
    assert_eq!(
        running.message,
        "it keeps a running total, but `=` joins equal values: `1+2+3` is 6, and `6x4` is 24. Start a new step after each result"
    );
    for (dealt, answer) in [
        ("1 2 3 4", "1+2+3=6x4"),
        ("1 2 3 4", "1+2+3=7x4=28"),
        ("1 2 3 4", "1+2=3, 3+3=6*4=24"),
        ("10 5 5 13", "5÷5=1+13=14+10=24"),
        ("1 5 7 9", "1-7=-6*(5-9)=24"),
    ] {
        let verdict = mark(&hand(dealt), answer);
        assert_eq!(verdict.reason, Some(Reason::FalseStep), "{answer}");
        assert!(verdict.detail().starts_with("it keeps a running total"), "{}", verdict.message);
    }
}

#[test]
fn a_message_about_a_bracket_is_true() {
    let message = |answer| mark(&hand("10 5 5 13"), answer).message;
    assert!(message("1+13+10=24 (5/5=1)").starts_with("an `=` comes while a bracket is open"));
    assert_eq!(message("(5/5, 13)+10"), "a step ends while a bracket is open");
    assert_eq!(message("(5/5+13+10"), "a bracket is never closed");
}

#[test]
fn an_equals_sign_may_open_or_close_and_the_target_may_be_cheered() {
    let answers = [
        "=(7-1)*(9-5)",
        "(7-1)*(9-5)=",
        "(7-1)*(9-5) = 24!",
        "**(7-1)*(9-5) = 24!!**",
        "*(-(7, 1), -(9, 5)) = 24",
    ];
    assert_marks(&hand("1 5 7 9"), None, &answers);
    assert_marks(&hand("4"), Some(Reason::ForbiddenOperation), &["24 = 4!", "4! = 24!"]);
}

#[test]
fn nothing_is_dropped_that_could_change_the_meaning() {
    for stray in ["_", "$", "\"", "`", "``", "✓", r"\)", r"\]", "$$", "(left: 6)", r"\begin{a}"] {
        let answer = format!("(7-1){stray}(9-5)");
        assert!(!mark(&hand("1 5 7 9"), &answer).is_correct(), "{answer}");
    }
    assert_marks(&hand("1 5 7 9"), Some(Reason::Unreadable), &["(7_-1)*(9-5)", "(7-1)*$(9-5)"]);
    assert_marks(&hand("1 5 7 9"), None, &["$(7-1)$ * $(9-5)$", "- 7-1=6\n- 6*(9-5)=24"]);
    let negated =
        ["- (7-1)*(9-5)", r"\boxed{- (7-1)*(9-5)}", r"-\boxed{(7-1)*(9-5)}", "(7-1)*\n- (9-5)"];
    assert_marks(&hand("1 5 7 9"), Some(Reason::ForbiddenOperation), &negated);
}

#[test]
fn a_note_of_what_is_left_must_be_true() {
    let verdict = mark(&hand("1 5 7 9"), "7-1=6 (left: 5 6 9)\n9-5=4 (left: 4 7)\n6*4=24");
    assert_eq!((verdict.reason, verdict.step), (Some(Reason::FalseStep), Some(2)));
    assert_eq!(verdict.detail(), "what is left is 4 and 6, not 4 and 7");
    let thirds = "8/3=8/3 (left: 3 8 8/3)\n3-8/3=1/3 (left: 8, 1/3)\n8/(1/3)=24 (left: 24)";
    assert_marks(&hand("3 3 8 8"), None, &[thirds]);
}

#[test]
fn an_attempt_works_the_hand() {
    let countdown = puzzle("1 3 8 25", "24", Game::Countdown.rules());
    for (puzzle, answer, is_attempt) in [
        (&hand("1 5 7 9"), "1+5+7+9", true),
        (&hand("1 5 7 9"), "1+5+7+9 = 24", true),
        (&hand("1 5 7 9"), "1+5", false),
        (&hand("1 5 7 9"), "24", false),
        (&hand("1 5 7 9"), "no solution", false),
        (&countdown, "25-3", true),
        (&countdown, "25", false),
        (&countdown, "((25)) = 24", false),
        (&countdown, "1, 25", false),
        (&countdown, "20+4", false),
        (&hand("24"), "24", true),
    ] {
        assert_eq!(mark(puzzle, answer).is_attempt(), is_attempt, "{answer}");
    }
}

#[test]
fn mixed_numbers_are_sums() {
    let steps =
        ["8÷3=2⅔, 3-2⅔=⅓, 8÷⅓=24", "8/3=2 2/3, 3-2 2/3=1/3, 8÷1/3=24", "8/(3-8/3)=8÷1/3=24"];
    assert_marks(&hand("3 3 8 8"), None, &steps);
    assert_marks(&hand("3 3 7 7"), None, &[r"3÷7=\frac37, 3+\frac37=3\frac37, 3\frac37\times7=24"]);
    assert_marks(&hand("1 2 4 12"), Some(Reason::WrongNumbers), &[r"4\frac{1}{2}\times12"]);
}

#[test]
fn a_division_is_not_taken_for_a_dealt_decimal() {
    assert_marks(&puzzle("1 2 1 0.5", "-1", Rules::default()), None, &["1 / 2 - (0.5) - 1"]);
    assert_marks(&puzzle("1 2 3 0.5", "3", Rules::default()), None, &["3 / (1 / 2) * (0.5)"]);
    assert_marks(&puzzle("0.5 -0.5", "-1", Rules::default()), None, &["-0.5 - 0.5"]);
}

#[test]
fn the_first_false_step_is_named() {
    let verdict = mark(&hand("1 5 7 9"), "7-1=6, 9-5=3, 6*3=24");
    assert_eq!((verdict.reason, verdict.step), (Some(Reason::FalseStep), Some(2)));
    assert_eq!(verdict.message, "in step 2, `9-5` is 4, not 3");
    assert!(
        mark(&hand("1 5 7 9"), "7-1=5, 9-5=4, 6*4=24")
            .message
            .ends_with("in step 1, `7-1` is 6, not 5")
    );
    assert_marks(&hand("3 3 8 8"), Some(Reason::FalseStep), &["8/3=2.67, 3-2.67=0.33, 8/0.33=24"]);
    assert_marks(
        &hand("1 2 3 4"),
        Some(Reason::FalseStep),
        &["1+2+3+4 = 24", "1*2*3*4 = 25", "1*2*3*4=25=24"],
    );
}

#[test]
fn numbers_are_tracked() {
    let answers = [
        "24",
        "3*8",
        "1*2*3*4",
        "3*8*8/8",
        "3*8+33-33",
        "8*3=24, 8-3=5",
        "3*8 = 3*8+3-3+8-8",
        "3*8*(-5)/(-5)",
    ];
    assert_marks(&hand("3 3 8 8"), Some(Reason::WrongNumbers), &answers);
    assert_marks(
        &hand("1 2 5 8"),
        Some(Reason::WrongNumbers),
        &["1.5*8*2", "12*(8-5)", "8-5=3, 3*8=24"],
    );
    assert_eq!(mark(&hand("3 3 8 8"), "3*8").message, "it leaves 3 and 8 unused");
    assert_eq!(mark(&hand("3 3 8 8"), "8*8-8").message, "8 is used too often");
}

#[test]
fn dealt_negatives_and_fractions_are_single_numbers() {
    assert_marks(&hand("-3 -8"), None, &["(-3)*(-8)", "-3*-8", "−3 × −8"]);
    assert_marks(
        &hand("1/2 48"),
        None,
        &["48*(1/2)", "48 * 1/2", "0.5*48", r"48\cdot\frac{1}{2}", "48 × ½"],
    );
    assert_marks(&hand("-1/2 -48"), None, &[r"-\frac{1}{2}\times(-48)"]);
    assert_marks(&hand("-3 -8"), Some(Reason::WrongNumbers), &["3*8"]);
}

#[test]
fn operations_outside_the_rules() {
    let answers = [
        "5**2-1*1",
        "5^2-1*1",
        "5^{2}-1*1",
        "5²-1*1",
        "5*5//1-1",
        "5*5%1-1",
        "(5-1)!*1",
        "(5-1)! = 24",
        "sqrt(5)*2",
        r"\sqrt{5}*2",
        "√5*2",
        "5<<2|1",
        "5 mod 2",
        "-1+5*(2+1)",
        "9**9**9**9",
        "**5**2-1*1**",
    ];
    assert_marks(&hand("1 1 2 5"), Some(Reason::ForbiddenOperation), &answers);
    let no_product = puzzle("1 2 3 4", "24", rules("all", "rational", "+-/"));
    assert_marks(&no_product, Some(Reason::ForbiddenOperation), &["4*(1+2+3)", "4(1+2+3)"]);
}

#[test]
fn steps_and_values() {
    assert_marks(
        &hand("3 3 8 8 8"),
        Some(Reason::DivisionByZero),
        &["3*8+3/(8-8)", "8-8=0, 3/0=0, 3*8+0=24"],
    );
    let countdown = puzzle("3 3 8 8", "24", Game::Countdown.rules());
    assert_marks(&countdown, None, &["3*8", "8+3=11, 3*8=24"]);
    assert_marks(
        &countdown,
        Some(Reason::ForbiddenStep),
        &["8/(3-8/3)", "(3-3)*8+8", "3-8=-5, 3*8=24"],
    );
    assert_marks(
        &puzzle("3 3 8 8", "24", Game::Krypto.rules()),
        Some(Reason::WrongValue),
        &["(3-3)*8+8"],
    );
    let near_miss = mark(&puzzle("25 20 1 30 40", "500", Rules::default()), "25*20+1/(30*40)");
    assert_eq!(near_miss.message, "it makes 600001/1200, not 500");
}

#[test]
fn what_is_no_arithmetic() {
    let answers = [
        "",
        " \n",
        "no solution",
        "1 2 3 4",
        "(1+2+3*4",
        "(1+2+3]*4",
        "1*2*3*4*",
        "1*2 = = 3*4",
        "=",
        "()1*2*3*4",
        "1*2*3*4 # 5",
        "1*2*3*4 or 4*3",
        "1e0*2*3*4",
        "1_2*3*4",
        "__import__('os')",
        r"\frac{1}",
        "1*2*3*4 ≈ 24",
        "<answer>1+2+3+4</answer><answer>1*2*3*4</answer>",
        r"\boxed{1+2+3+4} \boxed{1*2*3*4}",
        "Answer: 1+2+3+4\nAnswer: 1*2*3*4",
        "Answer: 1*2*3*4\n\nOr perhaps 1+2+3+4",
    ];
    assert_marks(&hand("1 2 3 4"), Some(Reason::Unreadable), &answers);
}

#[test]
fn strict_reads_plain_ascii_only() {
    let mut options = CheckOptions::default();
    options.strict = true;
    let reason = |answer| check(&hand("1 2 3 4"), answer, &options, &Default::default()).reason;
    assert_eq!(reason(" (1 + 2 + 3) * 4\n"), None);
    for answer in [
        "(1+2+3)×4",
        "4(1+2+3)",
        "[1+2+3]*4",
        "1*2*3*4=24",
        "A*2*3*4",
        "１*2*3*4",
        "`1*2*3*4`",
        "1.0*2*3*4",
    ] {
        assert_eq!(reason(answer), Some(Reason::Unreadable), "{answer}");
    }
    assert_eq!(reason("1**2*3*4"), Some(Reason::ForbiddenOperation));
}

#[test]
fn long_answers_are_refused_and_deep_ones_are_not() {
    let nines = "9".repeat(900);
    let long = [
        "(".repeat(2_000_000),
        "1+".repeat(50_000) + "1",
        "9".repeat(5000),
        vec![&nines[..]; 500].join("*"),
    ];
    assert_marks(&hand("1 2 3 4"), Some(Reason::TooLong), &long.each_ref().map(String::as_str));
    let deep = format!("{}1*2*3*4{}", "(".repeat(5000), ")".repeat(5000));
    assert_marks(&hand("1 2 3 4"), None, &[&deep]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(24), failure_persistence: None, ..Default::default() })]

    /// No text can be a correct answer to a puzzle that has none.
    #[test]
    fn nothing_solves_an_impossible_puzzle(pieces in proptest::collection::vec(proptest::sample::select(&[
        "1", "1", "1", "2", "4", "24", "A", "+", "-", "*", "/", "(", ")", "=", ",", ".", " ", "\n", "**", "×", "{", "}",
        r"\frac", r"\boxed{", r"\", "Answer:", "<answer>", "Step ", "é", "½", "!", "```",
    ]), 0..14)) {
        prop_assert!(!mark(&hand("1 1"), &pieces.concat()).is_correct());
    }
}
