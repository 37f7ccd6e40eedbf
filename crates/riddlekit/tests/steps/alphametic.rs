use std::collections::BTreeMap;

use riddlekit::Budget;

use crate::{Dice, assert_distance_fits_successors, labeller, labels, summary};

type Digits = BTreeMap<char, usize>;

fn breaks_a_rule(words: &[String], digits: &Digits) -> bool {
    let is_shared =
        |(letter, digit)| digits.iter().any(|other| other.0 != letter && other.1 == digit);
    let starts_with_zero =
        |word: &String| word.len() > 1 && digits.get(&word.chars().next().unwrap()) == Some(&0);
    digits.iter().any(is_shared) || words.iter().any(starts_with_zero)
}

/// Every solution of a sum of two words, in base 6.
fn solutions(words: &[String], letters: &[char], digits: &mut Digits) -> Vec<Digits> {
    let Some((&letter, others)) = letters.split_first() else {
        let value =
            |word: &String| word.chars().fold(0, |value, letter| 6 * value + digits[&letter]);
        let holds = value(&words[0]) + value(&words[1]) == value(&words[2]);
        return Vec::from_iter(holds.then(|| digits.clone()));
    };
    let mut found = Vec::new();
    for digit in 0..6 {
        digits.insert(letter, digit);
        if !breaks_a_rule(words, digits) {
            found.extend(solutions(words, others, digits));
        }
    }
    digits.remove(&letter);
    found
}

#[test]
fn a_digit_keeps_the_goal_in_reach_if_some_solution_has_it() {
    let (mut dice, budget) = (Dice(3), Budget::default());
    let (mut losing, mut ambiguous) = (0, 0);
    for _ in 0..150 {
        let lengths = [2, 1 + dice.below(2), 2 + dice.below(2)];
        let word = |length| (0..length).map(|_| dice.pick(&['P', 'Q', 'R', 'S', 'T'])).collect();
        let words: [String; 3] = lengths.map(word);
        let mut letters: Vec<char> = words.concat().chars().collect();
        letters.sort_unstable();
        letters.dedup();
        let solutions = solutions(&words, &letters, &mut Digits::new());
        ambiguous += usize::from(solutions.len() > 1);
        let id = format!("alphametic:6:{}+{}={}", words[0], words[1], words[2]);
        let (mut labeller, mut digits) = (labeller(&id), Digits::new());
        for _ in 0..10 {
            let (letter, digit, mut next) = (dice.pick(&letters), dice.below(8), digits.clone());
            let (step, is_legal) = if digit == 7 {
                next.remove(&letter);
                (format!("{letter}=?"), true)
            } else {
                let is_free = next.insert(letter, digit).is_none_or(|earlier| earlier == digit);
                (format!("{letter}={digit}"), is_free && digit < 6 && !breaks_a_rule(&words, &next))
            };
            let is_listed = labeller.legal_steps().contains(&step);
            assert_eq!(is_listed, is_legal && next.len() > digits.len(), "{id}: {step}");
            if is_legal {
                digits = next;
            }
            let agrees =
                |solution: &Digits| digits.iter().all(|(letter, digit)| solution[letter] == *digit);
            let distance = solutions.iter().any(agrees).then_some(letters.len() - digits.len());
            let label = labeller.label(&step, &budget);
            assert_eq!(
                (label.legal, label.outlook.distance),
                (Some(is_legal), distance),
                "{id}: {label:?}"
            );
            losing += usize::from(label.losing == Some(true));
        }
        assert_distance_fits_successors(&mut labeller, &id);
    }
    assert!(losing > 30 && ambiguous > 10, "{losing} losing, {ambiguous} ambiguous");
}

#[test]
fn only_what_breaks_a_rule_at_once_is_illegal() {
    let id = "alphametic:10:SEND+MORE=MONEY";
    let steps = "M=1\nO=1\nS=0\nM=2\nE=12\nZ=3\nperhaps\nM=1\nE=4\nE=?\ns: 9\n$O \\to 0$\nE is 5";
    assert_eq!(
        summary(id, steps),
        "7 shared_digit leading_zero conflicting_digits bad_digit unknown_letter unreadable 7 lost 7 6 5 4"
    );
    assert_eq!(summary(id, "S=9, E=5, N=6, D=7, M=1, O=0, R=8, Y=3"), "7 6 5 4 3 2 1 lost");
    assert_eq!(summary(id, "SEND = 9567\n9567 + 1085 = 10652"), "4 0");
}

#[test]
fn clues_hidden_digits_and_questions_are_kept_to() {
    assert_eq!(
        summary("alphametic:10:TO+GO=OUT;O=1", "O=2\nO=?\nT=2"),
        "conflicting_digits conflicting_digits 2"
    );
    let id = "alphametic:10:?7*?=?1?";
    assert_eq!(summary(id, "?1=0\n?1=1\n?2=7\n?3=1\n?4=9"), "leading_zero 3 2 1 0");
    assert!(labels(id, "17*7=119").solved);
    let id = "alphametic:10,maximize=C:A+B=C";
    assert_eq!(summary(id, "C=8\nundo\nC=9\nA=2\nB=7"), "lost 3 2 1 0");
    assert_eq!(summary("alphametic:10,value=C:A+B=C", "C=2\nundo\nC=8\nA=2\nB=6"), "lost 3 2 1 0");
}
