//! Following an answer's steps, and keeping the gravest fault.

use rustc_hash::FxHashSet;

use super::evaluate::{Evaluator, Form};
use super::lex::{Kind, Token};
use super::line::{Line, span_of};
use super::operands::{is_lone_number, join_divisors};
use super::supply::{Matched, Supply, best_try};
use super::{Fault, Reason, Verdict, running, shown, step_opening};
use crate::Number;
use crate::base::text::{listed, quoted};
use crate::numbers::puzzle::Held;
use crate::numbers::{Puzzle, Usage};

pub fn mark(puzzle: &Puzzle, text: &str, lines: &[Line]) -> Result<Verdict, Fault> {
    let verdict = mark_steps(puzzle, text, lines);
    if verdict.reason != Some(Reason::WrongNumbers) || lines.len() == 1 {
        return Ok(verdict);
    }
    // Steps are often summed up in one expression, which uses the numbers again. Both must be right.
    let (steps, summary) = lines.split_at(lines.len() - 1);
    if mark_steps(puzzle, text, steps).is_correct() {
        let summed_up = mark_steps(puzzle, text, summary);
        if summed_up.is_correct() {
            return Ok(summed_up);
        }
    }
    // One expression may also come first, and then true equations that check it.
    let (expression, checks) = lines.split_at(1);
    let checked = mark_steps(puzzle, text, expression);
    Ok(if checked.is_correct() && confirm(puzzle, text, checks)? { checked } else { verdict })
}

/// Whether some lines are all true equations, and end at the target.
fn confirm(puzzle: &Puzzle, text: &str, lines: &[Line]) -> Result<bool, Fault> {
    let mut evaluator = Evaluator::new(puzzle, text);
    let mut value = None;
    for line in lines {
        let sides = line.sides.iter().map(|side| evaluator.stated(&join_divisors(side, text)));
        let mut values = sides.collect::<Result<Vec<_>, _>>()?;
        value = values.pop().flatten();
        let is_true = !values.is_empty() && values.iter().all(|other| *other == value);
        if !is_true || value.is_none() || line.left.is_some() {
            return Ok(false);
        }
    }
    Ok(value.as_ref() == Some(puzzle.target()))
}

/// The numbers at hand at the start and after each step, if the steps are true and keep the rules.
/// Where they could leave several positions, the first that `is_wanted` is given, or else the first.
pub fn piles(
    puzzle: &Puzzle,
    text: &str,
    lines: &[Line],
    is_wanted: &mut dyn FnMut(&[Held]) -> bool,
) -> Result<Vec<Vec<Held>>, Verdict> {
    let follow = |supply: &mut dyn Supply| {
        let mut piles = vec![supply.held()];
        let mut marker = Marker::new(puzzle, text, supply);
        for (step, line) in (1..).zip(lines) {
            marker.evaluator.findings.step = Some(step);
            let made = marker.follow(line, true)?;
            let fault = marker.running_total.take().or(marker.evaluator.findings.take());
            if let Some((fault, step)) = fault {
                return Err(fault.in_step(step));
            }
            made.into_iter().for_each(|(value, form)| marker.supply.put(value, form));
            piles.push(marker.supply.held());
        }
        Ok(piles)
    };
    let first = best_try(puzzle, &mut |supply| follow(supply))?;
    if !puzzle.rules().are_for_digits() {
        return Ok(first);
    }
    let mut seen = FxHashSet::default();
    let wanted = best_try(puzzle, &mut |supply| {
        let piles: Vec<Vec<Held>> = follow(supply)?;
        let last = &piles[piles.len() - 1];
        match seen.insert(last.clone()) && is_wanted(last) {
            true => Ok(piles),
            false => Err(Reason::ForbiddenStep.because("another position is wanted").into()),
        }
    });
    Ok(wanted.unwrap_or(first))
}

fn mark_steps(puzzle: &Puzzle, text: &str, lines: &[Line]) -> Verdict {
    let outcome = best_try(puzzle, &mut |supply| {
        let mut marker = Marker::new(puzzle, text, supply);
        let mut made = None;
        for (index, line) in lines.iter().enumerate() {
            marker.evaluator.findings.step = (lines.len() > 1).then_some(index + 1);
            if let Some((value, form)) = made.take() {
                marker.supply.put(value, form);
            }
            made = marker.follow(line, index + 1 < lines.len())?;
        }
        marker.evaluator.findings.step = None;
        let verdict = marker.conclude(made.map(|(value, _)| value));
        if verdict.is_correct() { Ok(verdict) } else { Err(verdict) }
    });
    outcome.unwrap_or_else(|verdict| verdict)
}

struct Marker<'a> {
    puzzle: &'a Puzzle,
    text: &'a str,
    supply: &'a mut dyn Supply,
    evaluator: Evaluator<'a>,
    /// The first false step, which is named even if it leads to a graver fault.
    first_slip: Option<String>,
    /// The first running total, and its step. It explains why numbers seem to be left unused.
    running_total: Option<(Fault, Option<usize>)>,
    /// Whether the latest step works on two numbers, or on one after a step that did.
    has_worked: bool,
    /// Whether a number that is still at hand stands after an `=`, where it does no work.
    has_idle_number: bool,
}

impl<'a> Marker<'a> {
    fn new(puzzle: &'a Puzzle, text: &'a str, supply: &'a mut dyn Supply) -> Self {
        Self {
            puzzle,
            text,
            supply,
            evaluator: Evaluator::new(puzzle, text),
            first_slip: None,
            running_total: None,
            has_worked: false,
            has_idle_number: false,
        }
    }

    fn step(&self) -> Option<usize> {
        self.evaluator.findings.step
    }

    fn note(&mut self, reason: Reason, message: impl FnOnce(&Self) -> String) {
        if self.evaluator.findings.reason().is_none_or(|gravest| reason < gravest) {
            let message = message(self);
            self.evaluator.findings.note(reason, || message);
        }
    }

    fn quote(&self, tokens: &[Token]) -> String {
        quoted(&self.text[span_of(tokens)])
    }

    fn left(&self) -> Vec<Number> {
        self.supply.held().into_iter().map(|held| held.value).collect()
    }

    /// Marks one step. Its result is the one that it states, so that a slip is named where it is
    /// made and not where it is used.
    fn follow(&mut self, line: &Line, more_follow: bool) -> Result<Option<(Number, Form)>, Fault> {
        let mut sides: Vec<&[Token]> = line.sides.iter().map(Vec::as_slice).collect();
        let last = sides[sides.len() - 1];
        if is_lone_number(sides[0]) && (!is_lone_number(last) || sides[0].len() < last.len().min(2))
        {
            // The working is the fuller end of what follows the result.
            if sides.len() > 2 && sides[1].len() > last.len() {
                sides.rotate_left(1)
            } else {
                sides.reverse()
            }
        }
        let effort_before = self.evaluator.effort();
        self.supply.begin_step(self.step(), self.evaluator.findings.reason());
        let working = self.supply.take(sides[0], self.text, more_follow);
        if let Some(number) = &working.missing {
            self.note(Reason::WrongNumbers, |marker| marker.describe_missing(number, &working));
        }
        let kinds = || working.tokens.iter().map(|token| &token.kind);
        let operates =
            |kind: &Kind| !matches!(kind, Kind::Number(_) | Kind::Open(_) | Kind::Close(_));
        self.has_worked = kinds().filter(|kind| matches!(kind, Kind::Number(_))).count() > 1
            || self.has_worked && kinds().any(operates);
        let (mut value, form) = self.evaluator.working(&working.tokens, working.forms)?;
        for pair in sides.windows(2) {
            let stated = self.evaluator.stated(&join_divisors(pair[1], self.text))?;
            if let (Some(actual), Some(claim)) = (&value, &stated) {
                let carried = running::carried(pair[1], actual, self.supply, sides.len() > 2);
                if actual == claim {
                    self.has_idle_number |=
                        running::carried(pair[1], actual, self.supply, false).is_some();
                } else if let Some(carried) = carried {
                    self.note_running_total(pair, actual, claim, &carried);
                } else {
                    self.note_slip(|marker| {
                        format!(
                            "{} is {}, not {}",
                            marker.quote(pair[0]),
                            shown(actual),
                            shown(claim)
                        )
                    });
                }
            }
            value = stated;
        }
        if let Some((stated, made)) = line.left.as_ref().zip(value.as_ref()) {
            self.check_leftovers(stated, made);
        }
        let symbols: usize = sides.iter().map(|side| side.len() + span_of(side).len()).sum();
        self.supply.spend(symbols + self.evaluator.effort() - effort_before);
        Ok(value.map(|value| (value, form)))
    }

    fn note_slip(&mut self, message: impl Fn(&Self) -> String) {
        self.note(Reason::FalseStep, &message);
        if self.first_slip.is_none() {
            self.first_slip =
                Some(self.step().map(step_opening).unwrap_or_default() + &message(self));
        }
    }

    fn note_running_total(
        &mut self,
        pair: &[&[Token]],
        actual: &Number,
        claim: &Number,
        carried: &Number,
    ) {
        if self.running_total.is_some() {
            return;
        }
        let [left, right] = [pair[0], pair[1]].map(|side| self.quote(side));
        let slip = if carried == actual { String::new() } else { format!(", not {carried}") };
        let message = format!(
            "it keeps a running total, but `=` joins equal values: {left} is {actual}{slip}, and {right} is {claim}. Start a new step after each result"
        );
        self.running_total = Some((Reason::FalseStep.because(message), self.step()));
    }

    fn check_leftovers(&mut self, stated: &[Number], made: &Number) {
        let mut left = self.left();
        left.push(made.clone());
        self.supply.spend(left.len() + stated.len());
        let mut stated = stated.to_vec();
        left.sort();
        stated.sort();
        if left != stated {
            let claim = if stated.is_empty() { "nothing".to_owned() } else { listed(&stated) };
            self.note_slip(|_| format!("what is left is {}, not {claim}", listed(&left)));
        }
    }

    fn describe_missing(&self, number: &Number, working: &Matched) -> String {
        if let Some(advice) = self.supply.advice(working) {
            return advice;
        }
        match (self.supply.had(number), self.step()) {
            (true, _) => format!("{number} is used too often"),
            (false, _) if self.puzzle.is_under_way() => format!("{number} is not at hand"),
            (false, None | Some(1)) => format!("{number} was not dealt"),
            (false, Some(_)) => format!("{number} was neither dealt nor made"),
        }
    }

    fn conclude(mut self, value: Option<Number>) -> Verdict {
        let target = self.puzzle.target();
        if self.puzzle.rules().usage == Usage::All && !self.left().is_empty() {
            self.note(Reason::WrongNumbers, |marker| {
                let unused = listed(marker.left());
                match marker.has_idle_number {
                    true => format!("it leaves {unused} unused before the `=`: start a new step after each result"),
                    false => format!("it leaves {unused} unused"),
                }
            });
        }
        let findings = &mut self.evaluator.findings;
        let gravest = findings.reason();
        let works_the_hand = self.has_worked && findings.keeps_to_the_hand();
        if let Some((fault, step)) =
            self.running_total.filter(|_| gravest != Some(Reason::ForbiddenOperation))
        {
            return Verdict { works_the_hand, ..fault.in_step(step) };
        }
        let Some((mut fault, step)) = findings.take() else {
            let value = value.expect("only a fault leaves no value");
            return Verdict::on_value(value, target, works_the_hand);
        };
        if let Some(slip) = self.first_slip.filter(|_| fault.reason < Reason::FalseStep) {
            fault.message += &format!("; {slip}");
        }
        // A stated result is not to be trusted once something graver is wrong.
        let value = value.filter(|_| fault.reason > Reason::FalseStep);
        Verdict { value, works_the_hand, ..fault.in_step(step) }
    }
}
