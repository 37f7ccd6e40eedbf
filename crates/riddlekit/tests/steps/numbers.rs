use std::collections::BTreeSet;

use riddlekit::{Budget, Limit};

use crate::{Dice, assert_distance_fits_successors, labeller, labels, puzzle, summary};

/// In lowest terms, with a positive denominator.
type Fraction = (i128, i128);

fn apply((a, b): Fraction, sign: char, (c, d): Fraction) -> Option<Fraction> {
    let (top, bottom) = match sign {
        '+' => (a * d + c * b, b * d),
        '-' => (a * d - c * b, b * d),
        '*' => (a * c, b * d),
        _ => (a * d, b * c),
    };
    let (mut divisor, mut rest) = (top.abs(), bottom.abs());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (bottom != 0).then(|| (top / divisor * bottom.signum(), bottom.abs() / divisor))
}

fn written((top, bottom): Fraction) -> String {
    if bottom == 1 { top.to_string() } else { format!("{top}/{bottom}") }
}

#[derive(Clone, Copy)]
struct Game {
    name: &'static str,
    uses_all: bool,
    signs: &'static str,
    allows: fn(Fraction) -> bool,
}

const GAMES: [Game; 5] = [
    Game { name: "24", uses_all: true, signs: "+-*/", allows: |_| true },
    Game { name: "countdown", uses_all: false, signs: "+-*/", allows: |(a, b)| a > 0 && b == 1 },
    Game { name: "krypto", uses_all: true, signs: "+-*/", allows: |(a, b)| a >= 0 && b == 1 },
    Game { name: "any,rational,+-*/", uses_all: false, signs: "+-*/", allows: |_| true },
    Game { name: "all,integer,-*", uses_all: true, signs: "-*", allows: |(_, b)| b == 1 },
];

impl Game {
    fn after(
        &self,
        hand: &[Fraction],
        left: usize,
        sign: char,
        right: usize,
    ) -> Option<Vec<Fraction>> {
        let result = apply(hand[left], sign, hand[right])?;
        let others = (0..hand.len()).filter(|&place| place != left && place != right);
        let mut next: Vec<Fraction> = others.map(|place| hand[place]).chain([result]).collect();
        next.sort_by(|one, other| (one.0 * other.1).cmp(&(other.0 * one.1)));
        ((self.allows)(result) && self.signs.contains(sign)).then_some(next)
    }

    fn successors(&self, hand: &[Fraction]) -> BTreeSet<Vec<Fraction>> {
        let mut successors = BTreeSet::new();
        for left in 0..hand.len() {
            for right in (0..hand.len()).filter(|&right| right != left) {
                successors
                    .extend("+-*/".chars().filter_map(|sign| self.after(hand, left, sign, right)));
            }
        }
        successors
    }

    fn distance(&self, hand: &[Fraction], target: Fraction) -> Option<usize> {
        if hand.contains(&target) && (hand.len() == 1 || !self.uses_all) {
            return Some(0);
        }
        self.successors(hand).iter().filter_map(|next| Some(self.distance(next, target)? + 1)).min()
    }
}

fn spaced(hand: &[Fraction]) -> String {
    hand.iter().copied().map(written).collect::<Vec<_>>().join(" ")
}

#[test]
fn labels_agree_with_trying_every_step() {
    let (mut dice, budget) = (Dice(1), Budget::default());
    let (mut losing, mut illegal) = (0, 0);
    for round in 0..250 {
        let game = dice.pick(&GAMES);
        let size = if round % 25 == 0 { 5 } else { 3 + dice.below(2) };
        let mut hand: Vec<Fraction> = (0..size).map(|_| (dice.below(11) as i128, 1)).collect();
        hand.sort();
        let target = (dice.pick(&[24, 24, 7, 0, -3, 12]), 1);
        let id = format!("numbers:{}:{}={}", game.name, spaced(&hand).replace(' ', ","), target.0);
        let (mut labeller, mut hands) = (labeller(&id), vec![hand]);
        let mut before = game.distance(&hands[0], target);
        assert_eq!(labeller.outlook(&budget).distance, before, "{id}");
        for _ in 0..8 {
            let hand = hands[hands.len() - 1].clone();
            let keys = assert_distance_fits_successors(&mut labeller, &id);
            let expected = game.successors(&hand).into_iter().map(|next| spaced(&next));
            assert_eq!(keys.len(), expected.len(), "{id}");
            assert_eq!(BTreeSet::from_iter(keys), expected.collect(), "{id}");

            let (step, is_legal) = if hand.len() == 1 || dice.below(6) == 0 {
                let can_undo = hands.len() > 1;
                hands.truncate(hands.len() - usize::from(can_undo));
                ("undo".to_owned(), can_undo)
            } else {
                let left = dice.below(hand.len());
                let right = (left + 1 + dice.below(hand.len() - 1)) % hand.len();
                let sign = dice.pick(&['+', '-', '*', '/']);
                let result = apply(hand[left], sign, hand[right]).unwrap_or((0, 1));
                let is_true = dice.below(6) > 0;
                let stated = (result.0 + if is_true { 0 } else { result.1 }, result.1);
                let next = game.after(&hand, left, sign, right).filter(|_| is_true);
                let [left, right] = [left, right].map(|place| written(hand[place]));
                let is_legal = next.is_some();
                hands.extend(next);
                (format!("({left}) {sign} ({right}) = {}", written(stated)), is_legal)
            };
            let (label, hand) = (labeller.label(&step, &budget), &hands[hands.len() - 1]);
            let after = game.distance(hand, target);
            assert_eq!(label.legal, Some(is_legal), "{id}: {label:?}");
            assert_eq!(label.position, spaced(hand), "{id}: {step}");
            assert_eq!(label.outlook.distance, after, "{id}: {label:?}");
            assert_eq!(label.outlook.reachable, Some(after.is_some()));
            assert_eq!(label.losing, Some(before.is_some() && after.is_none()));
            losing += usize::from(label.losing == Some(true));
            illegal += usize::from(!is_legal);
            before = after;
        }
    }
    assert!(losing > 50 && illegal > 200, "{losing} losing, {illegal} illegal");
}

/// The successors come from the checker, and the distances from the solver, which share no search.
#[test]
fn the_distances_of_digit_puzzles_fit_their_steps() {
    let rules = [
        "24,join",
        "24,join,point",
        "24,in-order",
        "24,join,in-order,no-brackets",
        "24,no-brackets",
        "24,power,bound=1000",
        "24,root,factorial,bound=1000",
        "24,negate",
        "countdown,join,in-order",
        "countdown,factorial,bound=200",
        "digits,bound=100",
        "digits,in-order,no-brackets,bound=100",
    ];
    let (mut dice, budget, mut solvable) = (Dice(2), Budget::default(), 0);
    for rules in rules.iter().cycle().take(60) {
        let hand: Vec<String> =
            (0..3).map(|_| dice.pick(&[0, 1, 2, 3, 4, 4, 9]).to_string()).collect();
        let id =
            format!("numbers:{rules}:{}={}", hand.join(","), dice.pick(&[0, 1, 2, 4, 6, 12, 24]));
        let mut labeller = labeller(&id);
        solvable += usize::from(labeller.outlook(&budget).reachable == Some(true));
        for _ in 0..3 {
            assert_distance_fits_successors(&mut labeller, &id);
            let mut successors = labeller.successors(&budget);
            if successors.iter().any(|next| next.outlook.distance.is_some()) {
                successors.retain(|next| next.outlook.distance.is_some());
            }
            if !successors.is_empty() {
                labeller.label(&dice.pick(&successors).step, &budget);
            }
        }
    }
    assert!(solvable > 25, "{solvable}");
}

#[test]
fn a_digit_puzzle_keeps_every_hand_that_its_steps_could_leave() {
    let id = "numbers:24,in-order:4,4,4,4=2";
    assert_eq!(labels(id, "4 + 4 = 8").steps[0].position, "4 4 8 or 4 8 4 or 8 4 4");
    assert_eq!(summary(id, "4 / 4 = 1\n4 / 4 = 1\n1 + 1 = 2"), "2 1 0");
    let id = "numbers:digits:4,4=46";
    assert_eq!(summary(id, "44 = 44\nundo\n4! = 24"), "lost lost lost");
    assert_eq!(summary("numbers:digits:4,4,4=46", "44\nsqrt(4) = 2\n44 + 2 = 46"), "2 1 0");
}

#[test]
fn a_false_step_is_a_label_and_changes_nothing() {
    let id = "numbers:24:4,4,6,8=24";
    assert_eq!(
        summary(id, "4 + 8 = 12 (left: 6 4 12)\n6 - 4 = 2 (left: 2 12)\n2 * 12 = 24 (left: 24)"),
        "2 1 0"
    );
    let steps = "4 + 8 = 12 (left: 6 12)\n12 * 2 = 24\n4 + 8 = 13\n4 ^ 4 = 256\n4 / (4 - 4)\nHmm\n4 = 4\n4 + 8 = 12";
    assert_eq!(
        summary(id, steps),
        "false_step wrong_numbers false_step forbidden_operation wrong_numbers unreadable unreadable 2"
    );
    let labels = labels(id, "4 + 8 = 12\n8 - 6 = 2\n4 + 6 = 10");
    assert_eq!(labels.steps[1].message.as_deref(), Some("8 is not at hand"));
    assert_eq!((labels.first_illegal, labels.first_losing), (Some(2), Some(3)));
    assert_eq!(
        summary("numbers:countdown:3,7,100=97", "3 - 7 = -4\n100 - 3 = 97"),
        "forbidden_step 0"
    );
}

#[test]
fn steps_are_read_as_answers_are() {
    for steps in [
        "8 ÷ 3 = 8/3\n3 − 8/3 = 1/3\n8 ÷ 1/3 = 24",
        "1. $\\frac{8}{3} = \\frac{8}{3}$\n2. $3 - \\frac{8}{3} = \\frac{1}{3}$\n3. $8 \\div \\frac{1}{3} = 24$",
        "- 8 / 3 = 8/3 (left: 3, 8, 8/3)\n- 3 - 8/3 = 1/3 (left: 1/3, 8)\n- 8 / (1/3) = 24 (left: 24)",
        "**Step 1:** 8 : 3 = 8/3\r\n**Step 2:** 3 - (8/3) = 1/3\r\n**Step 3:** 8 / (1/3) = 24",
        "8/3=8/3, 3-8/3=1/3, 8/(1/3)=24",
    ] {
        assert_eq!(summary("numbers:24:3,3,8,8=24", steps), "2 1 0", "{steps}");
    }
    let id = "numbers:24:1,5,5,5=24";
    assert_eq!(summary(id, "1 / 5 = 0.2 (left: 0.2 5 5)\n5 - 0.2 = 4.8\n4.8 × 5 = 24"), "2 1 0");
    assert_eq!(summary("numbers:24:3,3,8,8=24", "8 / 3 = 2.67"), "false_step");
    assert_eq!(summary("numbers:24:-3,5,12=24", "- 3 + 5 = 2\n2 * 12 = 24"), "1 0");
}

#[test]
fn an_unfinished_search_is_unknown() {
    let stopped = Budget::default().with_stop(|| Some(Limit::Time));
    let puzzle = puzzle("numbers:countdown:3,6,25,50,75,100=962");
    let labels =
        riddlekit::steps::label(&puzzle, &["3 + 6 = 9", "dead end", "no solution"], &stopped);
    let labels = labels.unwrap();
    assert_eq!((labels.start.reachable, labels.limit), (None, Some(Limit::Time)));
    let legal: Vec<_> = labels.steps.iter().map(|step| step.legal).collect();
    assert_eq!(legal, [Some(true), None, None]);
    assert_eq!((labels.steps[0].outlook.reachable, labels.steps[0].losing), (None, None));
    assert_eq!((labels.first_losing, labels.first_illegal, labels.solved), (None, None, false));
}
