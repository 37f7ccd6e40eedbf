//! Digit puzzles: published values, and the search against a plain one under random rules.

use std::collections::BTreeSet;

use riddlekit::numbers::{
    Extra, Extras, Fewest, Game, GenerateOptions, Table, TableOptions, parse_hand,
};
use riddlekit::{ExplainOptions, Limit, Number, Status};

use super::digit_oracle::{Value, Written, expressions};
use super::*;

/// The rules of an id.
fn spelled(rules: &str) -> Rules {
    Puzzle::from_id(&format!("numbers:{rules}:1=1")).unwrap().rules()
}

fn table(hand: &str, rules: Rules, targets: Option<std::ops::RangeInclusive<i64>>) -> Table {
    let mut options = TableOptions::default();
    options.targets = targets;
    numbers::table(&parse_hand(hand).unwrap(), rules, &options, &Budget::default()).unwrap()
}

fn gaps(table: &Table) -> Vec<i64> {
    let gaps = table.rows.iter().filter(|row| row.expression.is_none());
    gaps.map(|row| row.target.to_i64().unwrap()).collect()
}

fn texts(report: &Report) -> Vec<String> {
    report.solutions.iter().map(Expression::to_string).collect()
}

/// A seeded source of choices.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn rules(&mut self) -> Rules {
        let steps =
            self.pick(&["rational", "rational", "rational", "integer", "whole", "positive"]);
        let mut rules = rules(
            self.pick(&["all", "all", "any"]),
            steps,
            self.pick(&["+-*/", "+-*/", "+-*/", "+*", "-/", "+"]),
        );
        rules.allow =
            Extras::of(&Extras::ALL.iter().filter(|_| self.below(2) == 0).collect::<Vec<_>>());
        rules.in_order = self.below(2) == 0;
        rules.no_brackets = self.below(4) == 0;
        // The last is too large for machine words.
        rules.bound = self.pick(&["", "", "", "20", "1000", "9223372036854775808"]).parse().ok();
        rules
    }

    fn hand(&mut self, size: usize) -> Vec<Value> {
        let digits = [0, 0, 1, 1, 2, 2, 3, 4, 4, 5, 6, 8, 9, 12].map(|digit| (digit, 1));
        (0..size).map(|_| self.pick(&[&digits[..], &[(-3, 1), (1, 4)]].concat())).collect()
    }
}

fn number((top, bottom): Value) -> Number {
    format!("{top}/{bottom}").parse().unwrap()
}

fn typed(hand: &[Value]) -> String {
    hand.iter().map(|&value| number(value).to_string()).collect::<Vec<_>>().join(" ")
}

/// Random hands and rules that the plain solver can write out, with all its expressions.
fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Dice, String, Rules, Vec<Written>)> {
    (0..count as u64).map(move |case| {
        let mut dice = Dice(seed << 32 | case);
        let rules = dice.rules();
        let most =
            if rules.allow.iter().count() <= 1 + usize::from(rules.in_order) { 4 } else { 3 };
        let size = dice.pick(&[1, 2, 3, most, most]);
        let hand = dice.hand(size);
        let all = expressions(&hand, rules);
        (dice, typed(&hand), rules, all)
    })
}

/// The last class of operations that an expression takes.
fn class(text: &str, hand: &str) -> usize {
    let text = text.replace("-(", "-x(");
    let words = text.split([' ', '(', ')']).filter(|word| !word.is_empty());
    let is_dealt = |word: &str| hand.split(' ').any(|dealt| dealt == word);
    let of = |word: &str| match word {
        _ if word.contains("sqrt") || word.contains('!') => 3,
        "+" | "-" | "*" | "/" => 0,
        _ if is_dealt(word) => 0,
        _ if word.contains(['.', '^', '-']) => 2,
        _ => 1,
    };
    words.map(of).max().unwrap()
}

#[test]
fn the_solutions_are_those_of_the_plain_solver() {
    for (mut dice, hand, rules, all) in
        cases(1, 250).filter(|case| case.2.are_for_digits() && !case.3.is_empty())
    {
        let made = all[dice.below(all.len())].value;
        for target in
            [made, dice.pick(&[(0, 1), (1, 1), (-1, 1), (6, 1), (24, 1), (1, 2), (77, 1)])]
        {
            let puzzle = puzzle(&hand, &number(target).to_string(), rules);
            let expected: BTreeSet<_> = all
                .iter()
                .filter(|written| written.value == target)
                .map(|written| written.text.clone())
                .collect();
            let report = solve(&puzzle, Want::All, Distinct::Tree);
            assert_eq!(report.count, Some((expected.len() as u64).into()), "{}", puzzle.id());
            assert_eq!(BTreeSet::from_iter(texts(&report)), expected, "{}", puzzle.id());

            let counts = DISTINCT.map(|distinct| count(&puzzle, distinct));
            assert!(
                counts.is_sorted_by(
                    |finer, coarser| finer >= coarser && (*coarser > 0) == (*finer > 0)
                ),
                "{}",
                puzzle.id()
            );
            let first = solve(&puzzle, Want::First, Distinct::Idea);
            assert_eq!(first.solutions.len(), expected.len().min(1), "{}", puzzle.id());
            let ideas = solve(&puzzle, Want::All, Distinct::Idea).solutions;
            for solution in first
                .solutions
                .iter()
                .chain(ideas.iter().take(8))
                .chain(report.solutions.iter().rev().take(4))
            {
                assert!(expected.contains(&solution.to_string()), "{}: {solution}", puzzle.id());
                assert_solves(&puzzle, solution);
            }
            if expected.is_empty() {
                let key = |&(top, bottom): &Value| {
                    (
                        number(((top * target.1 - target.0 * bottom).abs(), bottom * target.1)),
                        number((top, bottom)),
                    )
                };
                let values: BTreeSet<Value> = all.iter().map(|written| written.value).collect();
                let nearest = values.into_iter().min_by_key(key).map(number);
                assert_eq!(
                    report.nearest.map(|nearest| nearest.value()),
                    nearest,
                    "{}",
                    puzzle.id()
                );
            }
        }
    }
}

#[test]
fn a_table_has_the_plain_solvers_integers_by_the_earliest_class_of_operations() {
    for (_, hand, rules, all) in cases(2, 250) {
        let integers = || all.iter().filter(|written| written.value.1 == 1);
        let positive: BTreeSet<Number> = integers()
            .filter(|written| written.value.0 > 0)
            .map(|written| number(written.value))
            .collect();
        let whole = table(&hand, rules, None);
        assert!(whole.rows.iter().map(|row| &row.target).eq(&positive), "{hand} under {rules:?}");
        assert_eq!(whole.made, Some(positive.len() as u64));
        // Few targets are settled one by one, and many at once.
        let rows =
            [table(&hand, rules, Some(-2..=3)).rows, table(&hand, rules, Some(-10..=40)).rows];
        for row in rows.iter().flatten().chain(whole.rows.iter().take(20)) {
            let ways = || {
                integers()
                    .filter(|written| Some(written.value.0) == row.target.to_i64().map(i128::from))
            };
            let text = row.expression.as_ref().map(Expression::to_string);
            assert!(
                text.as_ref().is_none_or(|text| ways().any(|way| way.text == *text)),
                "{hand}: {text:?} under {rules:?}"
            );
            let earliest = ways().map(|way| class(&way.text, &hand)).min();
            // The text does not tell a dealt 12 or -3 from one that is made.
            let is_clear = !hand.contains("12") && !hand.contains('-');
            assert_eq!(
                text.is_some(),
                earliest.is_some(),
                "{hand} = {} under {rules:?}",
                row.target
            );
            assert!(
                !is_clear || text.map(|text| class(&text, &hand)) == earliest,
                "{hand} = {} under {rules:?}",
                row.target
            );
        }
    }
}

#[test]
fn searching_backwards_agrees_with_the_table_on_larger_hands_and_on_any_threads() {
    let mut dice = Dice(3);
    for _ in 0..12 {
        let mut rules = dice.rules();
        (rules.in_order, rules.bound) = (true, "5000".parse().ok());
        let hand = typed(&dice.hand(5));
        let made = table(&hand, rules, Some(300..=330));
        for row in &made.rows {
            let puzzle = puzzle(&hand, &row.target.to_string(), rules);
            let mut options = SolveOptions::default();
            options.want = Some(Want::Count);
            let report = numbers::solve(&puzzle, &options, &Budget::default());
            assert_eq!(
                report.status == Status::Solved,
                row.expression.is_some(),
                "{}",
                puzzle.id()
            );
        }
    }
    let fewest = || {
        numbers::fewest(&7.into(), &1999.into(), Fewest::usual_rules(), &Budget::default())
            .expression
    };
    let listed = || {
        texts(&solve(
            &puzzle("2 3 4 5 6", "1001", spelled("digits,in-order")),
            Want::All,
            Distinct::Idea,
        ))
    };
    assert_eq!(on_threads(1, || (fewest(), listed())), on_threads(3, || (fewest(), listed())));
}

#[test]
fn with_a_bound_alone_it_counts_as_the_classic_search_does() {
    let mut dice = Dice(4);
    for _ in 0..60 {
        let classic = dice.pick(&[Game::TwentyFour, Game::Countdown, Game::Krypto]).rules();
        let mut bounded = classic;
        bounded.bound = "1e18".parse().ok();
        let hand: Vec<Value> = (0..4).map(|_| (1 + dice.below(9) as i128, 1)).collect();
        let [classic, bounded] = [classic, bounded].map(|rules| puzzle(&typed(&hand), "12", rules));
        for distinct in DISTINCT {
            assert_eq!(
                count(&bounded, distinct),
                count(&classic, distinct),
                "{} by {distinct}",
                classic.id()
            );
        }
    }
}

#[test]
fn four_fours_has_its_known_gaps() {
    let fours = table("4 4 4 4", Game::Digits.rules(), Some(0..=120));
    assert_eq!(gaps(&fours), [73, 77, 87, 103, 107, 113, 117]);
    let written = |target: usize| fours.rows[target].expression.as_ref().unwrap().to_string();
    assert_eq!([16, 10, 33].map(written), ["4 + 4 + 4 + 4", "(44 - 4) / 4", "(4 - .4) / .4 + 4!"]);
    assert_eq!(table("4 4 4 4", Rules::default(), Some(1..=100)).made, Some(23));
}

#[test]
fn one_to_nine_has_its_published_counts() {
    let hand = "1 2 3 4 5 6 7 8 9";
    let ways = |ops: &str| {
        count(
            &puzzle(hand, "100", spelled(&format!("all,rational,{ops},join,in-order,no-brackets"))),
            Distinct::Text,
        )
    };
    assert_eq!([ways("+-"), ways("+-*/")], [11, 101]);
    // Project Euler 259 gives their sum.
    let reachable = table(hand, spelled("24,join,in-order"), None).rows;
    assert_eq!(
        reachable.iter().map(|row| row.target.to_i64().unwrap()).sum::<i64>(),
        20_101_196_798
    );
}

#[test]
fn the_fewest_copies_are_tchislas_records() {
    let fewest = |digit: i64, target: i64, rules| {
        numbers::fewest(&digit.into(), &target.into(), rules, &Budget::default())
    };
    for (digit, target, copies) in [(4, 2016, 4), (9, 100, 4), (7, 2016, 6), (3, 720, 1), (0, 6, 3)]
    {
        let found = fewest(digit, target, Fewest::usual_rules());
        assert_eq!(
            (found.copies, found.ruled_out),
            (Some(copies), copies - 1),
            "{digit}s for {target}"
        );
        let hand = vec![digit.to_string(); copies].join(" ");
        assert_solves(
            &puzzle(&hand, &target.to_string(), Fewest::usual_rules()),
            &found.expression.unwrap(),
        );
    }
    // No search of a few copies proves anything of more.
    assert_eq!(fewest(2, 7, rules("all", "rational", "+")).status, Status::Incomplete(Limit::Size));
    assert_eq!(fewest(2, 1001, spelled("digits,bound=1000")).status, Status::Impossible);
}

#[test]
fn neutral_steps_and_repeats_do_not_multiply_the_solutions() {
    let all = |hand, target, rules, distinct| {
        texts(&solve(&puzzle(hand, target, spelled(rules)), Want::All, distinct))
    };
    assert_eq!(all("1", "1", "digits", Distinct::Tree), ["1"]);
    assert_eq!(all("0", "-1", "digits", Distinct::Formula), ["-0!", "-.0!"]);
    assert_eq!(all("2 5", "3", "24,negate", Distinct::Formula), ["5 - 2"]);
    assert_eq!(all("1 4", "24", "24,power,factorial", Distinct::Idea), ["1 * 4!", "(1 * 4)!"]);
}

#[test]
fn values_past_machine_words_are_exact() {
    let large = puzzle("4 4", "620448401733239439360004", spelled("digits,bound=1e30"));
    assert_eq!(texts(&solve(&large, Want::First, Distinct::Idea)), ["(4!)! + 4"]);
    let usual = puzzle("4 4", "620448401733239439360004", spelled("digits"));
    assert_eq!(solve(&usual, Want::First, Distinct::Idea).status, Status::Impossible);
    // The bound holds for steps, and a numeral is no step.
    let joined = puzzle(
        "12345678901 12345678901 1",
        "1234567890112345678901",
        spelled("any,rational,+,join,factorial"),
    );
    assert_eq!(texts(&solve(&joined, Want::All, Distinct::Idea)), ["1234567890112345678901"]);
}

#[test]
fn too_many_solutions_give_one_unless_all_were_asked_for() {
    let crowded = puzzle("1 2 3 4 5 6", "100", Game::Digits.rules());
    let report =
        numbers::solve(&crowded, &SolveOptions::default(), &Budget::default().with_memory(1 << 22));
    assert_eq!((report.status, report.count, report.solutions.len()), (Status::Solved, None, 1));
    let report =
        solve_within(&crowded, Want::All, Distinct::Idea, &Budget::default().with_memory(1 << 22));
    assert_eq!((report.status, report.count), (Status::Incomplete(Limit::Memory), None));
    assert_solves(&crowded, &report.solutions[0]);
}

#[test]
fn an_id_keeps_the_rules_and_the_order() {
    let mut dice = Dice(5);
    for _ in 0..200 {
        let mut rules = dice.rules();
        rules.in_order = true;
        let puzzle = puzzle(&typed(&dice.hand(3)), "7", rules);
        assert_eq!(Puzzle::from_id(&puzzle.id()).unwrap(), puzzle);
    }
    let year = puzzle("2 0 2 7", "5", spelled("digits,in-order,bound=1000000"));
    assert_eq!(year.id(), "numbers:digits,in-order,bound=1e6:2,0,2,7=5");
}

#[test]
fn hints_go_on_from_given_steps_without_joining_results() {
    let explain = |hand, target, rules, given: &str| {
        let mut options = ExplainOptions::default();
        options.given = Some(given.to_owned());
        numbers::explain(&puzzle(hand, target, spelled(rules)), &options, &Budget::default())
            .unwrap()
    };
    let hints = explain("4 4 4 4", "33", "digits", "").steps;
    assert_eq!(hints[0].text, "33 can be made, using a decimal point and a factorial.");
    assert_eq!(hints.last().unwrap().text, "(4 − .4) ÷ .4 + 4! = 33");
    assert_eq!(explain("1 2 4", "34", "24,join", "1 + 2 = 3").status, Status::Impossible);
    assert_eq!(
        explain("1 2 4", "12", "24,in-order,no-brackets", "1 + 2 = 3").status,
        Status::Impossible
    );
    assert_eq!(
        explain("1 2 4", "7", "24,in-order,no-brackets", "2 + 4 = 6").status,
        Status::Solved
    );
}

#[test]
fn generated_rows_give_their_bound_and_true_labels() {
    let mut options = GenerateOptions::from(Game::Digits);
    (options.sizes, options.rules.in_order) = (3..=3, true);
    (options.selection.sample, options.selection.unsolvable) = (Some(30), 0.3);
    let mut rows = numbers::generate(&options).unwrap();
    while let Some(row) = rows.next(&Budget::default()).unwrap() {
        let (hand, target) = (row.puzzle.numbers(), row.puzzle.target());
        let hand: Vec<Value> =
            hand.iter().map(|digit| (digit.to_i64().unwrap().into(), 1)).collect();
        let is_made = expressions(&hand, row.puzzle.rules())
            .iter()
            .any(|written| number(written.value) == *target);
        assert_eq!(
            (row.solution.is_some(), row.grade.is_some()),
            (is_made, is_made),
            "{}",
            row.puzzle.id()
        );
        assert!(row.puzzle.rules().allow.has(Extra::Root) && row.prompt().contains("10^18"));
    }
    assert_eq!(rows.made(), 30);
}

#[test]
fn hands_that_join_to_the_same_digits_stay_in_one_split() {
    let digits_in = |split| {
        let mut options = GenerateOptions::default();
        options.rules = spelled("24,join");
        (options.sizes, options.targets, options.selection.split) = (2..=3, 12..=16, Some(split));
        let digits = |row: Result<numbers::Generated, Limit>| {
            let puzzle = row.unwrap().puzzle;
            let mut digits: Vec<u8> = puzzle
                .numbers()
                .iter()
                .flat_map(|number| number.to_string().into_bytes())
                .collect();
            digits.sort();
            (digits, puzzle.target().clone())
        };
        numbers::generate(&options)
            .unwrap()
            .iter(&Budget::default())
            .map(digits)
            .collect::<BTreeSet<_>>()
    };
    let (train, test) = (digits_in(riddlekit::Split::Train), digits_in(riddlekit::Split::Test));
    assert!(test.len() > 50 && train.is_disjoint(&test));
}

#[test]
fn a_set_in_order_has_each_order_that_the_pool_can_deal() {
    let ids = |pool: &str, size, target| {
        let mut options = GenerateOptions::default();
        (options.rules, options.pool) =
            (spelled("all,rational,+,join,in-order"), pool.parse().unwrap());
        (options.sizes, options.targets) = (size..=size, target..=target);
        let mut rows = numbers::generate(&options).unwrap();
        let hand = |row: numbers::Generated| row.puzzle.id().rsplit(':').next().unwrap().to_owned();
        rows.iter(&Budget::default()).map(|row| hand(row.unwrap())).collect::<BTreeSet<_>>()
    };
    assert!(ids("1..2", 2, 21).iter().eq(["2,1=21"]));
    assert!(ids("1..2", 2, 3).iter().eq(["1,2=3", "2,1=3"]));
    // The bag has one 25, one 50 and one 75.
    assert!(ids("tiles", 2, 100).iter().eq(["25,75=100", "75,25=100"]));
}

#[test]
fn steps_in_order_that_need_brackets_are_refused_for_the_brackets() {
    let puzzle = puzzle("1 2 3 4", "13", spelled("24,in-order,no-brackets"));
    let reason = |answer| {
        numbers::check(&puzzle, answer, &CheckOptions::default(), &Budget::default()).reason
    };
    assert_eq!(reason("1+2=3, 3*3=9, 9+4=13"), Some(numbers::Reason::ForbiddenOperation));
    assert_eq!(reason("3*4+2-1"), Some(numbers::Reason::WrongNumbers));
}

#[test]
fn moves_of_cards_reach_what_the_plain_solver_does() {
    let budget = Budget::default();
    for (mut dice, hand, rules, all) in cases(9, 200).filter(|case| !case.3.is_empty()) {
        let target = number(all[dice.below(all.len())].value);
        let puzzle = puzzle(&hand, &target.to_string(), rules);
        let mut attempt = numbers::Attempt::new(&puzzle);
        for step in attempt.way(&budget).unwrap().unwrap_or_else(|| panic!("{}", puzzle.id())) {
            assert_eq!(attempt.explain(&budget).status, Status::Solved, "{}", puzzle.id());
            attempt.make(step).unwrap();
        }
        assert!(attempt.verdict().is_some_and(|verdict| verdict.is_correct()), "{}", puzzle.id());
    }
}

#[test]
fn no_moves_of_cards_make_what_the_plain_solver_cannot() {
    let signs: Vec<char> = "+-*/^&√!±.".chars().collect();
    // With no bound, a player's powers may pass those of a search.
    let cases = cases(10, 300).filter(|case| case.2.search_bound() == case.2.bound);
    let mut finished = 0;
    for (mut dice, hand, rules, all) in cases {
        let puzzle = puzzle(&hand, "1", rules);
        let (mut attempt, size) = (numbers::Attempt::new(&puzzle), puzzle.numbers().len());
        for _ in 0..200 {
            let (left, sign, right) = (dice.below(size), dice.pick(&signs), dice.below(size));
            let is_made = attempt.make(numbers::Move { left, sign, right }).is_ok();
            if is_made && let [last] = Vec::from_iter(attempt.slots().flatten())[..] {
                let is_known = all.iter().any(|written| number(written.value) == last.value());
                assert!(is_known, "{}: {last}", puzzle.id());
                finished += 1;
                break;
            }
        }
    }
    assert!(finished > 100, "{finished}");
}
