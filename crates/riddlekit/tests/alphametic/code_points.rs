//! Counting a vowel sign as a letter of its own.

use riddlekit::Budget;
use riddlekit::alphametic::{self, Draft, GenerateOptions, Puzzle, Rules, WordList};

use super::{check, puzzle, texts};

/// SEND+MORE=MONEY, with a vowel sign for E, a virama for O and a nukta for D.
const SUM: &str = "सीन\u{93C}+म्री=म्नीय";

fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.code_points = true;
    rules
}

fn counted(text: &str) -> Puzzle {
    Puzzle::parse(text, &rules()).unwrap()
}

#[test]
fn each_code_point_is_a_letter_as_it_was_typed() {
    assert_eq!(texts(&counted(SUM)), ["9567+1085=10652"]);
    assert_eq!(puzzle(SUM).letters().count(), 6);
    // Composition would split the first, and compatibility forms the second.
    for letter in ["\u{95D}", "\u{E33}"] {
        assert_eq!(
            counted(&format!("{letter}+{letter}=4")).letters().collect::<Vec<_>>(),
            [letter]
        );
    }
    assert_eq!(texts(&counted("é² = ßÉ; ß = 2")), texts(&puzzle("A^2 = BA; B = 2")));
}

#[test]
fn one_letter_that_is_typed_in_two_ways_is_refused() {
    let error = Puzzle::parse("É+E\u{301}=AB", &rules()).unwrap_err();
    assert!(error.message().contains("type it in one way"), "{error}");
}

#[test]
fn every_form_reads_back() {
    let long = "  कि\n× ◌् क\n---\n ???\n???\n----\n????";
    for original in [counted(SUM), counted("कि*ि=्क; ्+ि=क"), counted(long)] {
        assert_eq!(counted(&original.stacked()).id(), original.id());
        assert_eq!(Puzzle::from_id(&original.id()).unwrap().stacked(), original.stacked());
    }
    let stacked = counted(SUM).stacked();
    assert!(stacked.split_whitespace().take(4).eq(["स", "◌ी", "न", "◌\u{93C}"]));
}

#[test]
fn an_answer_may_name_a_bare_sign() {
    let sum = counted(SUM);
    let answer = "स=9, ी=5, न=6, \u{93C}=7, म=1, ्=0, र=8, य=2";
    let on_circles = "स: 9\n◌ी: 5\nन: 6\n◌\u{93C}: 7\nम: 1\n◌्: 0\nर: 8\nय: 2";
    let by_words = "सीन\u{93C}=9567, म्री=1085, म्नीय=10652";
    let printed = super::solve(&sum).solutions[0].pairs();
    assert!(printed.starts_with("स=9 ◌ी=5"));
    for right in [answer, &printed, on_circles, by_words, "9567+1085=10652"] {
        assert!(check(&sum, right).is_correct(), "{right}: {}", check(&sum, right).message);
    }
    assert!(!check(&sum, &answer.replace('5', "4")).is_correct());
}

#[test]
fn too_many_letters_are_refused_with_the_option_if_it_helps() {
    let remedies = |text: &str| text.parse::<Puzzle>().unwrap_err().remedies().len();
    assert_eq!(remedies("ककाकिकी+ततातिती=ननानिनी"), 1);
    assert_eq!(remedies("कखगघा+चछजझ=टठडढ"), 0);
}

#[test]
fn lists_and_drafts_count_in_the_same_way() {
    let words = SUM.replace(['+', '='], " ");
    let mut options = GenerateOptions::default();
    options.rules = rules();
    let mut sums = alphametic::generate(&WordList::parse(&words), &options).unwrap();
    assert_eq!(sums.next(&Budget::default()).unwrap().unwrap().puzzle.id(), counted(SUM).id());

    let mut draft = Draft::new(&rules()).unwrap();
    words.split(' ').for_each(|word| draft.add(word).unwrap());
    assert_eq!(draft.puzzle().unwrap().id(), counted(SUM).id());
}
