//! Sets in random letters, and sets under other rules.

use std::collections::{BTreeMap, BTreeSet};

use riddlekit::alphametic::{
    self, GenerateOptions, Generated, Method, Operation, Puzzle, Rules, SolveOptions, WordList,
};
use riddlekit::{Budget, Grade, Split};

use super::{base, on_threads, solve};

fn deal(sample: u64, change: impl FnOnce(&mut GenerateOptions)) -> GenerateOptions {
    let mut options = GenerateOptions::default();
    options.random_letters = true;
    options.ungraded = true;
    options.selection.sample = Some(sample);
    change(&mut options);
    options
}

fn rows_of(words: &str, options: &GenerateOptions) -> Vec<Generated> {
    let mut stream = alphametic::generate(&WordList::parse(words), options).unwrap();
    stream.iter(&Budget::default()).map(Result::unwrap).collect()
}

fn rows(options: &GenerateOptions) -> Vec<Generated> {
    rows_of("", options)
}

fn texts(options: &GenerateOptions) -> Vec<String> {
    rows(options).iter().map(|row| row.puzzle.to_string()).collect()
}

fn count_by_brute_force(puzzle: &Puzzle) -> u64 {
    let mut options = SolveOptions::default();
    options.method = Method::BruteForce;
    alphametic::solve(puzzle, &options, &Budget::default()).found
}

/// A sum, whatever the names of its letters and their order within the columns of the addends:
/// for each letter, the places in which it stands and whether that is in the total.
fn shape(text: &str) -> Shape {
    let mut letters = BTreeMap::<char, Vec<_>>::new();
    for (index, word) in text.rsplit(['+', '=']).enumerate() {
        for (place, letter) in word.chars().rev().enumerate() {
            letters.entry(letter).or_default().push((place, index == 0));
        }
    }
    let mut shape: Shape = letters.into_values().collect();
    shape.iter_mut().for_each(|places| places.sort());
    shape.sort();
    shape
}

type Shape = Vec<Vec<(usize, bool)>>;

fn shapes(options: &GenerateOptions) -> BTreeSet<Shape> {
    texts(options).iter().map(|text| shape(text)).collect()
}

#[test]
fn every_row_has_the_solutions_that_it_claims() {
    let changes: [fn(&mut GenerateOptions); 8] = [
        |_| {},
        |options| options.addends = 3..=5,
        |options| options.operation = Operation::Product,
        |options| options.rules.base = 7,
        |options| options.rules.classic = true,
        |options| options.rules.digits = Some("1..8".parse().unwrap()),
        |options| options.rules.leading_zeros = true,
        |options| options.rules.repeats = true,
    ];
    for change in changes {
        let mut options = deal(12, change);
        options.letters = Some(3..=4);
        options.selection.unsolvable = 0.3;
        let rows = rows(&options);
        assert_eq!(rows.len(), 12, "{options:?}");
        for row in rows {
            let typed = Puzzle::parse(&row.puzzle.to_string(), &options.rules).unwrap();
            assert_eq!(count_by_brute_force(&typed), u64::from(row.solution.is_some()), "{typed}");
            assert!((3..=4).contains(&typed.letters().count()), "{typed}");
        }
    }
}

#[test]
fn a_set_depends_only_on_its_options() {
    let mixed = |sample| deal(sample, |options| options.selection.unsolvable = 0.2);
    let many = on_threads(1, || texts(&mixed(300)));
    assert_eq!(on_threads(3, || texts(&mixed(300))), many);
    assert_eq!(texts(&mixed(7)), many[..7]);
    assert_ne!(texts(&deal(7, |options| options.selection.seed = 1)), texts(&deal(7, |_| {})));
}

#[test]
fn a_small_deal_gives_each_of_its_puzzles_once_and_ends() {
    let words: Vec<String> = (0..5 * 6u8)
        .map(|code| {
            [code % 5, code / 5]
                .iter()
                .filter(|&&letter| letter < 5)
                .map(|letter| char::from(b'A' + letter))
                .collect()
        })
        .collect();
    let totals: Vec<String> = (words.iter().cloned())
        .chain(words.iter().flat_map(|word| ('A'..='E').map(move |first| format!("{first}{word}"))))
        .collect();
    let (mut unique, mut others) = (BTreeSet::new(), BTreeSet::new());
    for first in words.iter().filter(|word| ["A", "AA", "AB"].contains(&word.as_str())) {
        for second in &words {
            for text in totals.iter().map(|total| format!("{first}+{second}={total}")) {
                let is_unique =
                    Puzzle::parse(&text, &base(5)).is_ok_and(|sum| solve(&sum).found == 1);
                if is_unique { &mut unique } else { &mut others }.insert(shape(&text));
            }
        }
    }

    let options = deal(1000, |options| {
        options.lengths = Some(1..=2);
        options.rules.base = 5;
    });
    let dealt = shapes(&options);
    assert_eq!(dealt.len(), texts(&options).len());
    // Which letter of a column starts its word may decide whether a shape has one solution.
    assert!(dealt.is_subset(&unique) && (&unique - &others).is_subset(&dealt));
}

#[test]
fn no_two_rows_differ_only_within_columns() {
    for addends in [2, 3] {
        let options = deal(150, |options| {
            options.addends = addends..=addends;
            options.lengths = Some(2..=3);
            options.selection.unsolvable = 0.3;
        });
        let texts = texts(&options);
        assert_eq!(texts.iter().map(|text| shape(text)).collect::<BTreeSet<_>>().len(), 150);
    }
}

#[test]
fn splits_and_shards_share_nothing_under_any_seed() {
    let small = |seed, change: &dyn Fn(&mut GenerateOptions)| {
        shapes(&deal(150, |options| {
            options.lengths = Some(3..=3);
            options.selection.seed = seed;
            change(options);
        }))
    };
    assert!(!small(1, &|_| {}).is_disjoint(&small(2, &|_| {})));
    let train = small(1, &|options| options.selection.split = Some(Split::Train));
    let test = small(2, &|options| options.selection.split = Some(Split::Test));
    assert!(train.is_disjoint(&test) && train.len() == 150 && test.len() == 150);
    let first = small(1, &|options| options.selection.shard = "0/2".parse().ok());
    assert!(first.is_disjoint(&small(2, &|options| options.selection.shard = "1/2".parse().ok())));
}

#[test]
fn names_say_nothing_of_digits() {
    let rows = rows(&deal(1500, |options| options.letters = Some(5..=6)));
    let pairs: BTreeSet<(&str, u8)> =
        rows.iter().flat_map(|row| row.solution.as_ref().unwrap().letters()).collect();
    assert_eq!(pairs.len(), 19 * 10);
    assert!(pairs.iter().all(|(letter, _)| !"AEIOUXY".contains(letter)));
    assert!(rows.iter().all(|row| !row.puzzle.to_string().contains("KKK")));
}

#[test]
fn decoys_have_the_sizes_of_the_others() {
    let means = |share| {
        let rows = rows(&deal(600, |options| options.selection.unsolvable = share));
        let mean = |size: fn(&Puzzle) -> usize| {
            rows.iter().map(|row| size(&row.puzzle)).sum::<usize>() as f64 / 600.0
        };
        [mean(|puzzle| puzzle.letters().count()), mean(|puzzle| puzzle.to_string().len())]
    };
    for (solvable, decoy) in means(0.0).into_iter().zip(means(1.0)) {
        assert!((solvable - decoy).abs() < 0.3, "{solvable} and {decoy}");
    }
}

#[test]
fn a_grade_is_that_of_the_grader() {
    for row in rows(&deal(5, |options| options.grade = Some(Grade::Medium))) {
        let grading = alphametic::grade(&row.puzzle, &Budget::default()).unwrap();
        assert_eq!([row.grade, grading.grade], [Some(Grade::Medium); 2]);
    }
}

#[test]
fn a_deal_that_cannot_be_met_is_refused() {
    let refused = |change: fn(&mut GenerateOptions)| {
        alphametic::generate(&WordList::default(), &deal(1, change)).unwrap_err().option()
    };
    assert_eq!(refused(|options| options.letters = Some(11..=12)), Some("letters"));
    assert_eq!(refused(|options| options.lengths = Some(0..=2)), Some("lengths"));
    assert_eq!(refused(|options| options.lengths = Some(2..=usize::MAX)), Some("lengths"));
    assert_eq!(refused(|options| options.include = vec!["cat".into()]), Some("include"));
    let backwards = deal(1, |options| options.lengths = Some(std::ops::RangeInclusive::new(5, 3)));
    let error = alphametic::generate(&WordList::default(), &backwards).unwrap_err();
    assert!(error.message().ends_with("write 3..5"));
    let too_few_places = |options: &mut GenerateOptions| {
        options.lengths = Some(2..=2);
        options.letters = Some(8..=8);
    };
    assert_eq!(refused(too_few_places), Some("letters"));
    let with_words = |options: &mut GenerateOptions| {
        options.random_letters = false;
        options.letters = Some(5..=5);
    };
    assert_eq!(refused(with_words), Some("letters"));
}

#[test]
fn a_list_of_words_keeps_to_any_rules() {
    let words = ["A", "AB", "BA", "BB", "CA", "ABC", "BAA", "CCB", "DAB"];
    let changes: [fn(&mut Rules); 3] = [
        |rules| rules.digits = Some("1..6".parse().unwrap()),
        |rules| rules.leading_zeros = true,
        |rules| rules.repeats = true,
    ];
    for change in changes {
        let mut options = GenerateOptions::default();
        change(&mut options.rules);
        let mut expected = BTreeSet::new();
        for (index, first) in words.iter().enumerate() {
            for second in &words[index + 1..] {
                let totals = words.iter().filter(|total| ![first, second].contains(total));
                expected.extend(totals.map(|total| format!("{first}+{second}={total}")));
            }
        }
        expected.retain(|text| solve(&Puzzle::parse(text, &options.rules).unwrap()).found == 1);
        let made = rows_of(&words.join(" "), &options);
        assert!(!expected.is_empty());
        assert_eq!(
            made.iter().map(|row| row.puzzle.to_string()).collect::<BTreeSet<_>>(),
            expected
        );
    }
}
