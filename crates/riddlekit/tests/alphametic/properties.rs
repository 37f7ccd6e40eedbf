//! The fast solver against brute force, and what holds of every solution.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use riddlekit::alphametic::{self, Asked, Method, Puzzle, Report, SolveOptions};
use riddlekit::{Budget, Limit, Status, Want};

use crate::random::Maker;
use crate::{base, check, on_threads, puzzle, solve};

fn brute_force(puzzle: &Puzzle) -> Report {
    let mut options = SolveOptions::default();
    options.method = Method::BruteForce;
    alphametic::solve(puzzle, &options, &Budget::default())
}

fn count(puzzle: &Puzzle) -> Report {
    let mut options = SolveOptions::default();
    options.want = Some(Want::Count);
    alphametic::solve(puzzle, &options, &Budget::default())
}

fn in_order(report: &Report) -> Vec<Vec<u8>> {
    let digits = |it: &alphametic::Solution| {
        it.letters().map(|(_, digit)| digit).chain(it.hidden_digits()).collect()
    };
    report.solutions.iter().map(digits).collect()
}

fn sorted(report: &Report) -> Vec<Vec<u8>> {
    let mut solutions = in_order(report);
    solutions.sort();
    solutions
}

fn matches_brute_force(kind: fn(&mut Maker) -> String, puzzles: u64) {
    let mut solved = 0;
    for puzzle in (0..puzzles).filter_map(|seed| Maker::new(seed).make(kind)) {
        let (fast, plain, stacked) = (solve(&puzzle), brute_force(&puzzle), puzzle.stacked());
        let name = format!("{:?}\n{stacked}", puzzle.rules());
        assert_eq!((fast.status, sorted(&fast)), (plain.status, sorted(&plain)), "{name}");
        let again = Puzzle::parse(&stacked, &puzzle.rules())
            .unwrap_or_else(|error| panic!("{error}: {name}"));
        assert_eq!(solve(&again).count, fast.count, "{name}");
        for solution in fast.solutions.iter().take(3) {
            for answer in [solution.to_string(), solution.stacked()] {
                let verdict = check(&puzzle, &answer);
                assert!(verdict.is_correct(), "{name}\n{answer}\n{verdict:?}");
            }
        }
        solved += u64::from(fast.status == Status::Solved);
    }
    assert!(solved > puzzles / 8 && solved < puzzles, "{solved} of {puzzles} have solutions");
}

#[test]
fn sums() {
    matches_brute_force(Maker::sum, 600);
}

#[test]
fn products_quotients_and_powers() {
    matches_brute_force(Maker::formula, 900);
}

#[test]
fn systems() {
    matches_brute_force(Maker::system, 400);
}

#[test]
fn words_past_128_bits() {
    matches_brute_force(Maker::long, 200);
}

#[test]
fn long_multiplications() {
    matches_brute_force(Maker::long_multiplication, 400);
}

#[test]
fn long_divisions() {
    matches_brute_force(Maker::long_division, 400);
}

/// Lists, counts, values and best values, under any rules for the letters.
fn matches_brute_force_freely(make: impl Fn(Maker) -> Option<Puzzle>, puzzles: u64) {
    let mut solved = 0;
    for puzzle in (0..puzzles).filter_map(|seed| make(Maker::new(seed))) {
        let (fast, plain) = (solve(&puzzle), brute_force(&puzzle));
        let name = format!("{:?}\n{puzzle}\n{:?}", puzzle.rules(), puzzle.question());
        assert_eq!((fast.status, sorted(&fast)), (plain.status, sorted(&plain)), "{name}");
        assert_eq!((&fast.values, &fast.best), (&plain.values, &plain.best), "{name}");
        assert_eq!(count(&puzzle).count, plain.count, "{name}");
        solved += u64::from(fast.status == Status::Solved);
    }
    assert!(solved > puzzles / 8 && solved < puzzles, "{solved} of {puzzles} have solutions");
}

#[test]
fn conditions() {
    matches_brute_force_freely(|maker| maker.make_freely(Maker::teaser, false), 1000);
}

#[test]
fn conditions_in_high_bases() {
    matches_brute_force_freely(
        |maker| maker.in_a_high_base().make_freely(Maker::teaser, false),
        300,
    );
}

#[test]
fn conditions_past_128_bits() {
    matches_brute_force_freely(|maker| maker.make_freely(Maker::long_teaser, false), 150);
}

#[test]
fn sums_under_other_rules() {
    matches_brute_force_freely(|maker| maker.make_freely(Maker::sum, false), 400);
}

#[test]
fn values_and_best_values() {
    matches_brute_force_freely(|maker| maker.make_freely(Maker::teaser, true), 600);
    matches_brute_force_freely(
        |maker| maker.in_a_high_base().make_freely(Maker::teaser, true),
        100,
    );
}

/// These outgrow a first try, and so use tuned orders, long tables, the memo and threads.
#[test]
fn large_searches_with_conditions() {
    for (text, question) in [
        ("ABCDEF%7=3; ABC<DEF", None),
        ("prime(AB); prime(CD); odd(E+F); C+D!=7", None),
        ("square(ABC+DEF); cube(FA-B)", None),
        ("AB+CD=EF+A; prime(FEDCBA)", None),
        ("triangular(ABCDEFAB); A+B>C", None),
        ("ABCD%EF=A", Some((Asked::Minimize, "ABC/DEF+FA/CE"))),
        ("prime(ABCDEF)", Some((Asked::Maximize, "AB*CD-FE*DA+BC*EA"))),
    ] {
        let mut puzzle = puzzle(text);
        if let Some((asked, expression)) = question {
            puzzle = puzzle.asking(asked, expression).unwrap();
        }
        let [one, three] = [1, 3].map(|threads| on_threads(threads, || solve(&puzzle)));
        let plain = brute_force(&puzzle);
        assert!(plain.found > 0 && in_order(&one) == in_order(&three), "{text}");
        assert!(sorted(&one) == sorted(&plain) && one.best == plain.best, "{text}");
        assert_eq!(count(&puzzle).count, plain.count, "{text}");
    }
}

fn with_repeats(text: &str) -> Puzzle {
    let mut rules = base(10);
    rules.repeats = true;
    Puzzle::parse(text, &rules).unwrap()
}

/// No search could try every assignment of these.
#[test]
fn conditions_prune() {
    assert_eq!(count(&puzzle("square(ABCDEFGHIJ)")).found, 87);
    // Each sum from 200,000 up is made of two six-digit numbers in one more way than the last.
    assert_eq!(count(&with_repeats("ABCDEF+GHIJKL=MNOPQR")).found, (1..=800_000).sum::<u64>());
    let independent = with_repeats("prime(ABCD); square(EFGH); cube(IJKL); prime(MNOP)");
    assert_eq!(count(&independent).found, 1061 * 68 * 12 * 1061);
    let sixth_powers = with_repeats("square(ABCDEFGHIJKL); cube(ABCDEFGHIJKL)");
    assert_eq!(solve(&sixth_powers).found, (69..100).count() as u64);

    let wide = Puzzle::parse("ABCDEFGH>IJKLMNOP", &base(16)).unwrap();
    let report = solve(&wide.asking(Asked::Maximize, "ABCDEFGH*IJKLMNOP").unwrap());
    assert_eq!(report.best.unwrap().to_string(), (0xfca8_6420u64 * 0xedb9_7531).to_string());
    assert_eq!(report.found, 1);
}

#[test]
fn a_count_past_64_bits_is_incomplete() {
    let report = count(&with_repeats("ABCDEFGHIJKLMNOPQRSTUVWXYZ%7=0"));
    assert_eq!((report.status, report.count), (Status::Incomplete(Limit::Size), None));
}

#[test]
fn high_bases() {
    for (text, radix) in [("AB+BA=CCD", 36), ("AB*C=CAB-BB", 36), ("ABA+B=CAC", 17), ("A*B=C?", 12)]
    {
        let puzzle = Puzzle::parse(text, &base(radix)).unwrap();
        assert_eq!(sorted(&solve(&puzzle)), sorted(&brute_force(&puzzle)), "{text}");
    }
}

#[test]
fn brute_force_tries_every_assignment() {
    assert_eq!(brute_force(&puzzle("TO+GO=OUT")).tried, Some(10 * 9 * 8 * 7));
    assert_eq!(brute_force(&puzzle("NO+NO+TOO=LATE")).tried, Some(10 * 9 * 8 * 7 * 6 * 5));
}

/// These outgrow a first try, so they are tuned, cut into parts and run on several threads.
#[test]
fn large_searches_keep_their_order_on_any_threads() {
    for (text, radix) in [("ABCD+EFGH=IJKL", 13), ("???*??=????", 10), ("AB*CD+E?=FG*H?", 10)] {
        let puzzle = Puzzle::parse(text, &base(radix)).unwrap();
        let [one, three] = [1, 3].map(|threads| in_order(&on_threads(threads, || solve(&puzzle))));
        assert!(one.len() > 1000 && one == three, "{text}");
    }
    let products = (100..1000).flat_map(|a| (10..100).map(move |b| a * b));
    assert_eq!(
        solve(&puzzle("???*??=????")).found,
        products.filter(|product| *product < 10_000).count() as u64
    );
    // A factor of 1 takes the same sum through the general search.
    let [linear, general] = ["ABCD+EFGH=IJKL", "ABCD*1+EFGH=IJKL"]
        .map(|text| sorted(&solve(&Puzzle::parse(text, &base(13)).unwrap())));
    assert!(linear == general);
}

#[test]
fn a_limit_lists_that_many_and_counts_only_if_that_is_all() {
    let mut options = SolveOptions::default();
    for (limit, listed, count) in
        [(1, 1, None), (95, 95, None), (96, 96, Some(96)), (500, 96, Some(96))]
    {
        options.limit = Some(limit);
        let report = alphametic::solve(&puzzle("NUM+BER=PLAY"), &options, &Budget::default());
        assert_eq!((report.status, report.is_unique()), (Status::Solved, Some(false)));
        assert_eq!((report.solutions.len(), report.count), (listed, count.map(Into::into)));
    }
}

#[test]
fn a_stopped_search_is_incomplete_and_true() {
    for text in ["ABCDEF+GHIJKL=MNOPQR", "ABC*DEF=GHIJKL+MN"] {
        let (puzzle, looks) = (Puzzle::parse(text, &base(24)).unwrap(), AtomicU32::new(0));
        let soon = Budget::default()
            .with_stop(move || (looks.fetch_add(1, Relaxed) > 20).then_some(Limit::Time));
        for (budget, limit) in
            [(soon, Limit::Time), (Budget::default().with_memory(10_000), Limit::Memory)]
        {
            let report = alphametic::solve(&puzzle, &SolveOptions::default(), &budget);
            assert_eq!((report.status, report.count), (Status::Incomplete(limit), None));
            assert!(
                report
                    .solutions
                    .iter()
                    .take(50)
                    .all(|it| check(&puzzle, &it.to_string()).is_correct())
            );
        }
    }
}
