//! What is at hand after some written steps, and how far that is from the target.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::check::{Reason, Verdict, follow_towards, plain_step, refusal};
use super::expression::step_count;
use super::next_steps::equations;
use super::operation::Binding;
use super::puzzle::Held;
use super::search::{exhaustive, few};
use super::solve::is_solvable;
use super::{Extra, Extras, Puzzle, Rules, Usage, digits};
use crate::base::outlook::Outlook;
use crate::{Budget, Limit, Number};

/// The most hands that the same steps may have left.
const MOST_HANDS: usize = 1000;

/// The numbers at hand. Under digit rules the same steps may leave any of several hands, as
/// `4 + 4 = 8` does among four fours in order. All are kept, and later steps narrow them down.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position(Vec<Puzzle>);

impl Position {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut numbers = puzzle.numbers().to_vec();
        if !puzzle.rules().in_order {
            numbers.sort();
        }
        Self(vec![puzzle.with_numbers(numbers)])
    }

    /// The position after a line of steps, which must be true and keep the rules.
    pub fn after(&self, line: &str) -> Result<Self, Verdict> {
        if let Some(numbers) = plain_step::left_by(&self.0[0], line) {
            let held = numbers.into_iter().map(|value| Held { value, binding: Binding::Dealt });
            return Ok(Self(vec![self.0[0].with_held(held.collect())]));
        }
        let (mut hands, mut furthest) = (Vec::new(), None::<Verdict>);
        for hand in &self.0 {
            match left_by(hand, line) {
                Ok(left) => hands.extend(left),
                Err(fault) if furthest.as_ref().is_none_or(|other| other.reason < fault.reason) => {
                    furthest = Some(fault)
                }
                Err(_) => {}
            }
        }
        hands.sort();
        hands.dedup();
        match hands.len() {
            0 => Err(furthest.expect("a position has a hand")),
            1..=MOST_HANDS => {
                Ok(Self(hands.into_iter().map(|held| self.0[0].with_held(held)).collect()))
            }
            _ => Err(refusal(Reason::TooLong, "it could take its numbers in too many ways")),
        }
    }

    pub fn is_goal(&self) -> bool {
        self.0.iter().any(is_goal)
    }

    /// Whether a step may lead somewhere that the search did not look.
    pub fn has_proviso(&self) -> bool {
        self.0[0].rules().is_endless()
    }

    /// A step is one operation, or the writing of one numeral such as `44` or `.4`.
    pub fn outlook(&self, budget: &Budget) -> Outlook {
        let outlooks = self.0.iter().map(|hand| outlook(hand, budget));
        outlooks.reduce(Outlook::or).expect("a position has a hand")
    }

    /// A line such as `8 - 3 = 5 (left: 3 5 8)` for each position that one step leads to.
    pub fn legal_steps(&self) -> Vec<String> {
        let mut lines = IndexSet::<_, FxBuildHasher>::default();
        let mut seen = IndexSet::<_, FxBuildHasher>::default();
        for equation in self.0.iter().flat_map(equations) {
            let Ok(next) = self.after(&equation) else { continue };
            if seen.insert(next.clone()) {
                // Hands that differ only in their order have one line, since a note is in any order.
                let mut hands = next.0;
                hands.sort_by_cached_key(sorted);
                hands.dedup_by_key(|hand| sorted(hand));
                lines.extend(
                    hands.iter().map(|hand| format!("{equation} (left: {})", spaced(hand))),
                );
            }
        }
        lines.into_iter().collect()
    }

    /// Such as `3 5 8`.
    pub fn text(&self) -> String {
        if let [hand] = &self.0[..] {
            return spaced(hand);
        }
        let mut hands: Vec<String> = self.0.iter().map(spaced).collect();
        hands.dedup();
        hands.join(" or ")
    }

    /// The text, with how each number was made where the rules care.
    pub fn key(&self) -> String {
        match self.0[0].rules().are_for_digits() {
            true => format!("{:?}", Vec::from_iter(self.0.iter().flat_map(|hand| hand.held()))),
            false => self.text(),
        }
    }
}

/// Each hand that a line could leave.
fn left_by(hand: &Puzzle, line: &str) -> Result<Vec<Vec<Held>>, Verdict> {
    let mut hands = Vec::new();
    let mut piles = follow_towards(hand, line, &mut |held| {
        hands.push(held.to_vec());
        false
    })?;
    let before = piles.remove(0);
    // Classic rules leave no choice, and none is put to the caller.
    if hands.is_empty() {
        hands.extend(piles.pop());
    }
    hands.retain(|held| *held != before);
    if hands.is_empty() {
        return Err(refusal(Reason::Unreadable, "there is no operation in it"));
    }
    Ok(hands)
}

fn is_goal(hand: &Puzzle) -> bool {
    let is_finished = hand.numbers().len() == 1 || hand.rules().usage == Usage::Any;
    is_finished && hand.numbers().contains(hand.target())
}

fn outlook(hand: &Puzzle, budget: &Budget) -> Outlook {
    let rules = hand.rules();
    if is_goal(hand) {
        return Outlook::GOAL;
    }
    if !rules.are_for_digits()
        && let Some(steps) = few::fewest_steps(hand)
    {
        return Ok(steps).into();
    }
    match is_solvable(hand, budget) {
        Ok(true) => fewest_steps(hand, budget).map_or_else(Outlook::far, Outlook::at),
        Ok(false) => Outlook::LOST,
        Err(limit) => Err(limit).into(),
    }
}

/// For a hand that is known to make its target.
fn fewest_steps(hand: &Puzzle, budget: &Budget) -> Result<usize, Limit> {
    let rules = hand.rules();
    // Only a join uses up more than one number a step, so + − × ÷ alone are as short as anything else.
    let plain = || hand.varied(hand.target().clone(), Rules { allow: Extras::default(), ..rules });
    if rules.usage == Usage::All
        && !rules.allow.has(Extra::Join)
        && (rules.allow.is_empty() || is_solvable(&plain(), budget)?)
    {
        return Ok(hand.numbers().len() - 1);
    }
    let shortest = match rules.are_for_digits() {
        true => digits::shortest(hand, budget)?,
        false => exhaustive::any(hand, budget)?,
    };
    Ok(step_count(&shortest.expect("it has a solution").tree))
}

fn sorted(hand: &Puzzle) -> Vec<Number> {
    let mut numbers = hand.numbers().to_vec();
    numbers.sort();
    numbers
}

fn spaced(hand: &Puzzle) -> String {
    let mut text = String::new();
    for number in hand.numbers() {
        text.extend((!text.is_empty()).then_some(' '));
        number.write_fraction(&mut text);
    }
    text
}
