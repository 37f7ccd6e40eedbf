//! Finding the one step in a model's whole reply.

use super::labeller::Ruling;
use super::{Kind, Labeller, line};
use crate::Budget;
use crate::base::answer::Response;
use crate::midend::sets::Puzzle;

/// Only this many closing lines of a reply are tried as its step.
const MOST_LINES: usize = 20;

/// The step of a reply, outside its thoughts: what the last `<step>` or `<action>` tags hold, or else
/// a final answer, or else the last line that is in the puzzle's notation.
///
/// The choice must not depend on whether an answer is right. If it did, a reply could offer "no
/// solution" beside a move, and pay nothing for a wrong guess.
pub fn step(reply: &str, labeller: &Labeller, budget: &Budget) -> (Kind, String) {
    let response = Response::read(reply);
    let spoken = response.spoken().trim();
    let tagged = last_between(spoken, "<step>", "</step>");
    if let Some(step) = tagged.or(last_between(spoken, "<action>", "</action>")) {
        return (line::kind(step), step.to_owned());
    }
    let step = if response.is_marked() || response.gives_up() {
        let Some(step) = lone_step(spoken, labeller).filter(|_| !response.gives_up()) else {
            return (Kind::Answer, spoken.to_owned());
        };
        // One equation can be a whole answer. Any right one is a step from the start too, so to try
        // it as both gives nothing away.
        let answer = format!("<answer>{step}</answer>");
        let is_equation = matches!(labeller.puzzle(), Puzzle::Numbers(_));
        if is_equation && matches!(labeller.mark(&answer, budget), Ruling::Right(_)) {
            return (Kind::Answer, answer);
        }
        step
    } else {
        let found = closing_lines(spoken).take(MOST_LINES).find(|line| is_step(line, labeller));
        found.or(closing_lines(spoken).next()).unwrap_or_default()
    };
    (line::keyword(step).unwrap_or(Kind::Move), step.to_owned())
}

/// The one step of a reply that seems to give an answer. Models put whatever they are asked for in a
/// box or in `<answer>` tags, and may speak of "the answer" before their step.
fn lone_step<'a>(spoken: &'a str, labeller: &Labeller) -> Option<&'a str> {
    let closing = || {
        let mut lines = closing_lines(spoken);
        let last = lines.next().filter(|last| line::kind(last) != Kind::Answer)?;
        lines.next().filter(|before| !is_step(before, labeller)).map(|_| last)
    };
    let enclosed = last_between(spoken, "<answer>", "</answer>").or_else(|| last_box(spoken));
    enclosed.or_else(closing).filter(|step| {
        let count = labeller.now().count_steps(line::without_marker(step));
        line::keyword(step).is_some() || count == Some(1) && is_step(step, labeller)
    })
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
    let (_, rest) = text.rsplit_once(r"\boxed{")?;
    let mut open = 1;
    let end = rest.bytes().position(|byte| {
        open += isize::from(byte == b'{') - isize::from(byte == b'}');
        open == 0
    })?;
    Some(rest[..end].trim())
}
