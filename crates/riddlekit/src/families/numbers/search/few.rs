//! The fewest steps for two or three numbers, which are quicker to try out than to build tables for.

use super::domain::Domain;
use super::value::{Overflow, Value, Word};
use crate::numbers::{Puzzle, Usage};

const MOST_NUMBERS: usize = 3;

/// The fewest steps that make the target under classic rules, if any do. The outer `None` is for a
/// larger hand, or for values that machine words cannot hold.
pub fn fewest_steps(puzzle: &Puzzle) -> Option<Option<usize>> {
    let mut room = [Word::small(0); MOST_NUMBERS];
    let hand = room.get_mut(..puzzle.numbers().len())?;
    for (word, number) in hand.iter_mut().zip(puzzle.numbers()) {
        *word = Word::from_number(number).ok()?;
    }
    let (rules, target) = (puzzle.rules(), Word::from_number(puzzle.target()).ok()?);
    let least = if rules.usage == Usage::All { hand.len() - 1 } else { 0 };
    for steps in least..hand.len() {
        if makes(hand, steps, &target, &Domain::full(rules)).ok()? {
            return Some(Some(steps));
        }
    }
    Some(None)
}

/// Whether the target is at hand after exactly so many steps.
fn makes(hand: &[Word], steps: usize, target: &Word, domain: &Domain) -> Result<bool, Overflow> {
    if steps == 0 {
        return Ok(hand.contains(target));
    }
    for left in 0..hand.len() {
        for right in (0..hand.len()).filter(|&right| right != left) {
            let other = (0..hand.len()).find(|&other| other != left && other != right);
            for op in domain.ops.iter().filter(|op| left < right || !op.commutes()) {
                let Some(result) = domain.step(op, &hand[left], &hand[right])? else { continue };
                let is_made = match other {
                    Some(other) => makes(&[result, hand[other]], steps - 1, target, domain)?,
                    None => result == *target,
                };
                if is_made {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}
