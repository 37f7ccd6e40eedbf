//! Every printed solution reads back as correct, and no change of one character that alters its
//! meaning does.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use riddlekit::Want;
use riddlekit::numbers::{CheckOptions, Distinct, Notation, Puzzle, Rules, check};

use crate::{NOTATIONS, assert_solves, puzzle, solve};

fn is_correct(puzzle: &Puzzle, answer: &str) -> bool {
    check(puzzle, answer, &CheckOptions::default(), &Default::default()).is_correct()
}

/// A second reader, for ASCII infix and prefix on small integers, where doubles are exact enough.
struct Oracle<'a> {
    rest: &'a [u8],
    used: Vec<f64>,
}

impl Oracle<'_> {
    fn eat(&mut self, wanted: &[u8]) -> Option<u8> {
        let (&next, rest) = self.rest.trim_ascii_start().split_first()?;
        wanted.contains(&next).then(|| self.rest = rest).map(|()| next)
    }

    fn chain(&mut self, signs: &[u8]) -> Option<f64> {
        let operand =
            |oracle: &mut Self| if signs == b"+-" { oracle.chain(b"*/") } else { oracle.operand() };
        let mut value = operand(self)?;
        loop {
            let next = self.rest.trim_ascii_start().first().copied().unwrap_or(b' ');
            let is_implied = signs == b"*/" && (next == b'(' || next.is_ascii_digit());
            let Some(sign) = self.eat(signs).or(is_implied.then_some(b'*')) else {
                return Some(value);
            };
            value = apply(value, sign, operand(self)?);
        }
    }

    fn operand(&mut self) -> Option<f64> {
        if let Some(sign) = self.eat(b"+-*/") {
            self.eat(b"(")?;
            let left = self.chain(b"+-")?;
            self.eat(b",")?;
            let right = self.chain(b"+-")?;
            return self.eat(b")").map(|_| apply(left, sign, right));
        }
        if self.eat(b"(").is_some() {
            return self.chain(b"+-").filter(|_| self.eat(b")").is_some());
        }
        let text = self.rest.trim_ascii_start();
        let digits;
        (digits, self.rest) =
            text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.used.push(str::from_utf8(digits).ok()?.parse().ok()?);
        self.used.last().copied()
    }
}

fn apply(left: f64, sign: u8, right: f64) -> f64 {
    match sign {
        b'+' => left + right,
        b'-' => left - right,
        b'*' => left * right,
        _ => left / right,
    }
}

fn makes_24(text: &str, hand: &[u8]) -> bool {
    let mut oracle = Oracle { rest: text.as_bytes(), used: Vec::new() };
    let value = oracle.chain(b"+-").filter(|_| oracle.rest.trim_ascii().is_empty());
    let mut dealt: Vec<f64> = hand.iter().map(|&number| number.into()).collect();
    dealt.sort_by(f64::total_cmp);
    oracle.used.sort_by(f64::total_cmp);
    oracle.used == dealt && value.is_some_and(|value| (value - 24.0).abs() < 1e-9)
}

/// Each text that has one of some characters in place of one, or before one, or lacks one.
fn changes(text: &str, symbols: &str) -> Vec<String> {
    let mut changed = Vec::new();
    for (at, old) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + old.len_utf8()..]);
        changed.push(format!("{before}{after}"));
        for new in symbols.chars() {
            changed.push(format!("{before}{new}{after}"));
            changed.push(format!("{before}{new}{old}{after}"));
        }
    }
    changed
}

fn digits(text: &str) -> Vec<u64> {
    text.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|run| run.parse().ok()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_notation_reads_back(
        hand in prop::collection::vec(select(vec!["1", "2", "3", "8", "-3", "-1", "1/2", "8/3", "-0.5", "0", "100"]), 2..5),
        target in select(vec!["24", "1", "-1/2", "0", "8/3", "-6"]),
    ) {
        let puzzle = puzzle(&hand.join(" "), target, Rules::default());
        for solution in solve(&puzzle, Want::All, Distinct::Text).solutions.iter().take(30) {
            assert_solves(&puzzle, solution);
        }
    }

    #[test]
    fn no_change_of_meaning_passes(hand in prop::collection::vec(1..14u8, 4)) {
        let dealt: Vec<String> = hand.iter().map(u8::to_string).collect();
        let puzzle = puzzle(&dealt.join(" "), "24", Rules::default());
        let Some(solution) = solve(&puzzle, Want::First, Distinct::Idea).solutions.pop() else { return Ok(()) };
        for notation in [Notation::Infix, Notation::Prefix] {
            let text = solution.to_text(notation);
            for changed in changes(&text, "0137+-*/()_$#^!?") {
                // At the start, these are a bullet, a heading or emphasis.
                let bare = changed.trim_start_matches(['_', '$', '#']);
                let is_sound = makes_24(bare, &hand) || bare.strip_prefix("* ").is_some_and(|bare| makes_24(bare, &hand))
                    || bare.starts_with("**") && makes_24(&bare[1..], &hand);
                prop_assert!(is_sound || !is_correct(&puzzle, &changed), "{changed} from {text}");
            }
        }
        for text in NOTATIONS.map(|notation| solution.to_text(notation)) {
            for changed in changes(&text, "0137") {
                let alters = digits(&changed).iter().sum::<u64>() != digits(&text).iter().sum::<u64>()
                    && digits(&changed).len() == digits(&text).len();
                prop_assert!(!alters || !is_correct(&puzzle, &changed), "{changed} from {text}");
            }
        }
    }
}
