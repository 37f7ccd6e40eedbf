//! Making puzzles.

use std::collections::BTreeSet;

use riddlekit::alphametic::{self, GenerateOptions, Operation, Puzzle, Theme, WordList};
use riddlekit::{Budget, Grade};

use crate::{base, check, on_threads, solve};

const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma \
                     tau upsilon phi chi psi omega";

fn generate(words: &WordList, set: impl FnOnce(&mut GenerateOptions)) -> Vec<String> {
    let (mut options, mut made) = (GenerateOptions::default(), Vec::new());
    set(&mut options);
    let mut stream = alphametic::generate(words, &options).unwrap();
    while let Some(found) = stream.next(&Budget::default()).unwrap() {
        assert!(check(&found.puzzle, &found.solution.unwrap().to_string()).is_correct());
        made.push(found.puzzle.to_string());
    }
    assert_eq!(made.iter().collect::<BTreeSet<_>>().len(), made.len());
    made
}

fn sorted(mut puzzles: Vec<String>) -> Vec<String> {
    puzzles.sort();
    puzzles
}

/// The counts of Cryptator's paper (ICTAI 2025).
#[test]
fn greek_letters() {
    let counts = [2, 3, 4].map(|addends| {
        generate(&WordList::parse(GREEK), |it| it.addends = addends..=addends).len()
    });
    assert_eq!(counts, [4, 38, 128]);
}

#[test]
fn the_list_is_what_solving_every_set_gives() {
    let words = WordList::parse(
        "a i to go no on out too tot toot noon onto ill bb send more money two square ééé été tête aaaaaaaaaaaaaaaaaaab baaaaaaaaaaaaaaaaaaa aaaaaaaaaaaaaaaaaaat",
    );
    let list: Vec<&str> = words.words().collect();
    for (operation, sign, radix) in [
        (Operation::Sum, '+', 10),
        (Operation::Sum, '+', 4),
        (Operation::Product, '*', 10),
        (Operation::Product, '*', 6),
    ] {
        let mut unique = Vec::new();
        for (index, a) in list.iter().enumerate() {
            for (b, c) in list[index + 1..]
                .iter()
                .flat_map(|b| list.iter().map(move |c| (b, c)))
                .filter(|(b, c)| c != b && *c != a)
            {
                let text = format!("{a}{sign}{b}={c}");
                unique.extend(
                    Puzzle::parse(&text, &base(radix))
                        .is_ok_and(|it| solve(&it).found == 1)
                        .then_some(text),
                );
            }
        }
        let made = generate(&words, |it| (it.operation, it.rules) = (operation, base(radix)));
        assert!(!unique.is_empty());
        assert_eq!(sorted(made), sorted(unique), "{operation} in base {radix}");
    }
}

#[test]
fn samples_are_seeded_and_can_take_all() {
    let words = WordList::parse(GREEK);
    let sample = |size, seed| {
        generate(&words, |it| {
            (it.addends, it.selection.sample, it.selection.seed) = (2..=3, Some(size), seed)
        })
    };
    assert_eq!(on_threads(1, || sample(20, 7)), on_threads(3, || sample(20, 7)));
    assert_eq!(sample(20, 7)[..5], sample(5, 7));
    assert_ne!(sample(20, 7), sample(20, 8));
    // A sample leaves out the six that are another with its letters renamed, as CHI for PHI.
    let (sampled, listed) = (sample(1000, 1), generate(&words, |it| it.addends = 2..=3));
    assert!(sampled.iter().all(|puzzle| listed.contains(puzzle)));
    assert_eq!((sampled.len(), listed.len()), (36, 42));
    let all = || generate(&Theme::Food.into(), |_| {});
    assert_eq!(on_threads(1, all), on_threads(3, all));
}

#[test]
fn every_theme_has_every_grade() {
    for theme in Theme::NAMES.iter().map(|name| name.parse::<Theme>().unwrap()) {
        assert!(WordList::from(theme).skipped().is_empty());
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert] {
            let made = generate(&theme.into(), |it| {
                (it.grade, it.selection.sample) = (Some(grade), Some(3))
            });
            let graded = |text: &String| {
                alphametic::grade(&text.parse().unwrap(), &Budget::default()).unwrap().grade
            };
            assert_eq!(made.iter().map(graded).collect::<Vec<_>>(), [Some(grade); 3], "{theme}");
        }
    }
}

#[test]
fn included_words_are_in_every_puzzle() {
    let words = WordList::parse(GREEK);
    let all = generate(&words, |it| it.addends = 3..=3);
    for wanted in [&["THETA"][..], &["THETA", "BETA"]] {
        let has_all =
            |text: &&String| wanted.iter().all(|word| text.split(['+', '=']).any(|it| it == *word));
        let made = generate(&words, |it| {
            (it.addends, it.include) = (3..=3, wanted.iter().map(|it| it.to_lowercase()).collect())
        });
        assert!(!made.is_empty());
        assert_eq!(sorted(made), sorted(all.iter().filter(has_all).cloned().collect()));
    }
    assert_eq!(
        generate(&WordList::parse("send more"), |it| it.include = vec!["Money".into()]),
        ["SEND+MORE=MONEY"]
    );
}

#[test]
fn doubly_true_sums() {
    let made = generate(&WordList::default(), |it| (it.doubly_true, it.addends) = (true, 2..=5));
    for known in ["FORTY+TEN+TEN=SIXTY", "THREE+THREE+TWO+TWO+ONE=ELEVEN", "SEVEN+SEVEN+SIX=TWENTY"]
    {
        assert!(made.contains(&known.to_owned()), "{known}: {made:?}");
    }
}

#[test]
fn lists_as_people_keep_them() {
    let list = WordList::parse(
        "\u{FEFF}# fruit\r\nApple\r\n\r\n APPLE \r\n\"café\",cafe\u{301}; pear\r\n- fig\r\ndon't\r\n",
    );
    assert_eq!(list.words().collect::<Vec<_>>(), ["APPLE", "CAFÉ", "PEAR", "FIG"]);
    assert_eq!(list.skipped(), [(7, "don't".to_owned())]);
}

#[test]
fn products_are_graded_by_their_cases() {
    let budget = Budget::default();
    // The squares of 0, 1, 5 and 6 end in their own digit, and only 25 squared starts with 62.
    let square = alphametic::grade(&"2A*2A=62A".parse().unwrap(), &budget).unwrap();
    assert_eq!(square.grade, Some(Grade::Easy));
    assert!(square.reasons[0].starts_with("needs 4 cases"), "{:?}", square.reasons);

    let mut options = GenerateOptions::default();
    options.operation = Operation::Product;
    let mut list = alphametic::generate(&Theme::Everyday.into(), &options).unwrap();
    for row in list.iter(&budget).take(30).map(Result::unwrap) {
        assert!(row.grade.is_some());
        assert_eq!(row.grade, alphametic::grade(&row.puzzle, &budget).unwrap().grade);
    }
}
