//! Finding the one step in a model's whole reply.

use super::labeller::Ruling;
use super::{Kind, Labeller, line};
use crate::Budget;
use crate::base::answer::Response;

/// Only this many closing lines of a reply are tried as its step.
const MOST_LINES: usize = 20;

/// The step of a reply, outside its thoughts: what the last `<step>` or `<action>` tags hold, or else
/// a final answer, or else the last line that is in the puzzle's notation. Which line that is does
/// not depend on which is legal, or on which leads to the goal.
pub fn step(reply: &str, labeller: &Labeller, budget: &Budget) -> (Kind, String) {
    let response = Response::read(reply);
    let spoken = response.spoken().trim();
    let tagged = last_between(spoken, "<step>", "</step>");
    let step = match tagged.or(last_between(spoken, "<action>", "</action>")) {
        Some(step) => step,
        None if response.is_marked() || response.gives_up() => {
            match marked_step(spoken, labeller, budget) {
                Some(step) => step,
                None => return (Kind::Answer, spoken.to_owned()),
            }
        }
        None => last_step(spoken, labeller),
    };
    // A line among others that looks like an answer was passed over as one.
    let kind = if tagged.is_some() { Some(line::kind(step)) } else { line::keyword(step) };
    (kind.unwrap_or(Kind::Move), step.to_owned())
}

/// Models put whatever they are asked for in a box or in `<answer>` tags, and so a single step too.
fn marked_step<'a>(spoken: &'a str, labeller: &Labeller, budget: &Budget) -> Option<&'a str> {
    let inside = last_between(spoken, "<answer>", "</answer>").or_else(|| last_box(spoken))?;
    let is_one_move = || {
        labeller.now().count_steps(inside) == Some(1)
            && !matches!(labeller.mark(spoken, budget), Ruling::Right(_))
    };
    (line::keyword(inside).is_some() || is_one_move()).then_some(inside)
}

fn last_step<'a>(spoken: &'a str, labeller: &Labeller) -> &'a str {
    let lines = || spoken.lines().rev().map(str::trim).filter(|line| !line::is_frame(line));
    let is_step = |line: &&str| {
        line::keyword(line).is_some()
            || labeller.fault_in(line).is_none_or(|fault| fault.was_read())
    };
    lines().take(MOST_LINES).find(is_step).or(lines().next()).unwrap_or_default()
}

fn last_between<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    let (before, _) = text.rsplit_once(closing)?;
    Some(before.rsplit_once(opening)?.1.trim())
}

fn last_box(text: &str) -> Option<&str> {
    let (_, rest) = text.rsplit_once(r"\boxed{")?;
    let mut open = 1;
    let end = rest.bytes().position(|byte| {
        open += isize::from(byte == b'{') - isize::from(byte == b'}');
        open == 0
    })?;
    Some(rest[..end].trim())
}
