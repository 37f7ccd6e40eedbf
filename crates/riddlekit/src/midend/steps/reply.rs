//! Finding the one step in a model's whole reply.

use super::labeller::Ruling;
use super::{Kind, Labeller, line};
use crate::Budget;
use crate::base::answer::{BOX, Response, breaks_off, closing_brace, lone_number, retracts};
use crate::base::text::span_in;
use crate::midend::sets::Puzzle;

/// Only this many closing lines of a reply are tried as its step.
const MOST_LINES: usize = 20;

const LABEL: &str = "answer:";

/// The step of a reply, outside its thoughts: what the last `<step>` or `<action>` tags hold, or else
/// a final answer, or else the last line that is in the puzzle's notation.
///
/// The choice must not depend on whether an answer is right. If it did, a reply could offer "no
/// solution" beside a move, and pay nothing for a wrong guess.
pub fn step(response: &Response, labeller: &Labeller, budget: &Budget) -> (Kind, String) {
    let spoken = response.spoken().trim();
    if let Some(step) = in_step_tags(spoken) {
        return (line::kind(step), step.to_owned());
    }
    if claims_dead_end(response, labeller) {
        return (Kind::DeadEnd, spoken.to_owned());
    }
    let step = if response.is_marked() || response.gives_up() {
        let Some(step) = lone_step(spoken, labeller).filter(|_| !response.gives_up()) else {
            return (Kind::Answer, spoken.to_owned());
        };
        // One equation can be a whole answer. If it claims the target it is marked as one, unless
        // it is a legal move and no right answer, so a wrong guess is never free.
        let answer = format!("<answer>{step}</answer>");
        let is_right = || matches!(labeller.mark(&answer, budget), Ruling::Right(_));
        if claims_target(&step, labeller) && (labeller.fault_in(&step).is_some() || is_right()) {
            return (Kind::Answer, answer);
        }
        step
    } else {
        last_step(spoken, labeller).to_owned()
    };
    (line::keyword(&step).unwrap_or(Kind::Move), step)
}

pub fn in_step_tags(text: &str) -> Option<&str> {
    let text = Some(text).filter(|text| text.contains('<'))?;
    last_between(text, "<step>", "</step>").or(last_between(text, "<action>", "</action>"))
}

/// After some moves, an "impossible" that is not marked as the answer speaks of where they have led.
pub fn claims_dead_end(response: &Response, labeller: &Labeller) -> bool {
    response.gives_up() && !response.is_marked() && labeller.standing().next().is_some()
}

fn claims_target(step: &str, labeller: &Labeller) -> bool {
    let Puzzle::Numbers(puzzle) = labeller.puzzle() else { return false };
    let equation = step.split_once("(left").map_or(step, |(equation, _)| equation);
    let target = puzzle.target().to_string();
    equation.split('=').any(|side| lone_number(side).unwrap_or(side.trim()) == target)
}

/// The last line that reads as a step. It is empty if the reply takes that back or breaks off.
fn last_step<'a>(spoken: &'a str, labeller: &Labeller) -> &'a str {
    match closing_lines(spoken).take(MOST_LINES).find(|line| is_step(line, labeller)) {
        Some(step) => {
            let after = &spoken[span_in(spoken, step).end..];
            if retracts(after) || breaks_off(after) { "" } else { step }
        }
        None => closing_lines(spoken).next().unwrap_or_default(),
    }
}

/// The one step of a reply that seems to give an answer. Models put whatever they are asked for in a
/// box, in `<answer>` tags or after `Answer:`, and may speak of "the answer" before their step.
pub fn lone_step(spoken: &str, labeller: &Labeller) -> Option<String> {
    let mut lines = closing_lines(spoken);
    let last = lines.next()?;
    let is_alone = lines.next().is_none_or(|before| !is_step(before, labeller));
    let enclosed = last_between(spoken, "<answer>", "</answer>").or_else(|| last_box(spoken));
    let closing = match enclosed {
        // The box may hold just the step's result.
        Some(inside) => last.replace(&format!("{BOX}{inside}}}"), inside),
        None => {
            let label = last.to_ascii_lowercase().rfind(LABEL);
            label.map_or(last, |at| &last[at + LABEL.len()..]).to_owned()
        }
    };
    let closing = Some(closing.trim_matches([' ', '$', '*'])).filter(|_| is_alone);
    let is_one_step = |step: &&str| {
        let count = labeller.now().count_steps(line::without_marker(step));
        line::keyword(step).is_some() || count == Some(1) && is_step(step, labeller)
    };
    let unmarked = closing.filter(|step| line::kind(step) != Kind::Answer);
    enclosed.into_iter().chain(unmarked).find(is_one_step).map(str::to_owned)
}

/// Whether a line can be read as a step, legal or not.
fn is_step(line: &str, labeller: &Labeller) -> bool {
    line::keyword(line).is_some() || labeller.fault_in(line).is_none_or(|fault| fault.was_read())
}

/// From the last.
fn closing_lines(spoken: &str) -> impl Iterator<Item = &str> {
    spoken.lines().rev().map(str::trim).filter(|line| !line::is_frame(line))
}

fn last_between<'a>(text: &'a str, opening: &str, closing: &str) -> Option<&'a str> {
    let (before, _) = text.rsplit_once(closing)?;
    Some(before.rsplit_once(opening)?.1.trim())
}

fn last_box(text: &str) -> Option<&str> {
    let boxed = &text[text.rfind(BOX)?..];
    Some(boxed[BOX.len()..closing_brace(boxed)?].trim())
}
