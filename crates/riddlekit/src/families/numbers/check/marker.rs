//! Following an answer's steps, and keeping the gravest fault.

use super::lex::{Kind, Token};
use super::line::{Line, span_of};
use super::operands::{Pile, is_lone_number, join_divisors, take_numbers};
use super::{Fault, Reason, Verdict, running, step_opening};
use crate::Number;
use crate::base::text::{listed, quoted};
use crate::numbers::operation::Binding;
use crate::numbers::puzzle::Held;
use crate::numbers::rules::Op;
use crate::numbers::{Puzzle, Usage};

/// How many bits a value may have beyond what the dealt numbers could make. Bounding the values
/// keeps each operation's cost, and so the whole time, in proportion to the answer's length.
const SPARE_BITS: usize = 4096;

pub fn mark(puzzle: &Puzzle, text: &str, lines: &[Line]) -> Result<Verdict, Fault> {
    let verdict = mark_steps(puzzle, text, lines)?;
    if verdict.reason != Some(Reason::WrongNumbers) || lines.len() == 1 {
        return Ok(verdict);
    }
    // Steps are often summed up in one expression, which uses the numbers again. Both must be right.
    let (steps, summary) = lines.split_at(lines.len() - 1);
    if mark_steps(puzzle, text, steps)?.is_correct() {
        let summed_up = mark_steps(puzzle, text, summary)?;
        if summed_up.is_correct() {
            return Ok(summed_up);
        }
    }
    // One expression may also come first, and then true equations that check it.
    let (expression, checks) = lines.split_at(1);
    let checked = mark_steps(puzzle, text, expression)?;
    Ok(if checked.is_correct() && confirm(puzzle, text, checks)? { checked } else { verdict })
}

/// Whether some lines are all true equations, and end at the target.
fn confirm(puzzle: &Puzzle, text: &str, lines: &[Line]) -> Result<bool, Fault> {
    let mut marker = Marker::new(puzzle, text);
    let mut value = None;
    for line in lines {
        let sides =
            line.sides.iter().map(|side| marker.work_out(&join_divisors(side, text), false));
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
pub fn piles(puzzle: &Puzzle, text: &str, lines: &[Line]) -> Result<Vec<Vec<Held>>, Verdict> {
    let mut marker = Marker::new(puzzle, text);
    let held = |value: &Number| Held { value: value.clone(), binding: Binding::Dealt };
    let pile = |marker: &Marker| marker.pile.left().into_iter().map(held).collect();
    let mut piles = vec![pile(&marker)];
    for (step, line) in (1..).zip(lines) {
        marker.step = Some(step);
        let made = marker.follow(line, true)?;
        if let Some((fault, step)) = marker.running_total.take().or(marker.gravest.take()) {
            return Err(fault.in_step(step));
        }
        made.into_iter().for_each(|made| marker.pile.put(made));
        piles.push(pile(&marker));
    }
    Ok(piles)
}

fn mark_steps(puzzle: &Puzzle, text: &str, lines: &[Line]) -> Result<Verdict, Fault> {
    let mut marker = Marker::new(puzzle, text);
    let mut value = None;
    for (index, line) in lines.iter().enumerate() {
        marker.step = (lines.len() > 1).then_some(index + 1);
        if let Some(made) = value.take() {
            marker.pile.put(made);
        }
        value = marker.follow(line, index + 1 < lines.len())?;
    }
    marker.step = None;
    Ok(marker.conclude(value))
}

struct Marker<'a> {
    puzzle: &'a Puzzle,
    text: &'a str,
    most_bits: usize,
    pile: Pile,
    step: Option<usize>,
    /// The first fault of the gravest kind, and its step.
    gravest: Option<(Fault, Option<usize>)>,
    /// The first false step, which is named even if it leads to a graver fault.
    first_slip: Option<String>,
    /// The first running total, and its step. It explains why numbers seem to be left unused.
    running_total: Option<(Fault, Option<usize>)>,
    /// Whether the latest step is more than a lone number.
    has_worked: bool,
    /// Whether a number that is still at hand stands after an `=`, where it does no work.
    has_idle_number: bool,
}

/// An operation that waits for its right operand.
#[derive(Clone, Copy)]
enum Pending {
    Open,
    Negate,
    Step(Op),
}

impl<'a> Marker<'a> {
    fn new(puzzle: &'a Puzzle, text: &'a str) -> Self {
        let dealt_bits: usize = puzzle.numbers().iter().map(|number| number.bits() + 2).sum();
        Self {
            puzzle,
            text,
            most_bits: 2 * dealt_bits + SPARE_BITS,
            pile: Pile::new(puzzle.numbers()),
            step: None,
            gravest: None,
            first_slip: None,
            running_total: None,
            has_worked: false,
            has_idle_number: false,
        }
    }

    fn note(&mut self, reason: Reason, message: impl FnOnce(&Self) -> String) {
        if self.gravest.as_ref().is_none_or(|(fault, _)| reason < fault.reason) {
            self.gravest = Some((reason.because(message(self)), self.step));
        }
    }

    fn quote(&self, tokens: &[Token]) -> String {
        quoted(&self.text[span_of(tokens)])
    }

    /// Marks one step. Its result is the one that it states, so that a slip is named where it is
    /// made and not where it is used.
    fn follow(&mut self, line: &Line, more_follow: bool) -> Result<Option<Number>, Fault> {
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
        let working = take_numbers(sides[0], self.text, more_follow, &mut self.pile);
        if let Some(number) = working.missing {
            self.note(Reason::WrongNumbers, |marker| marker.describe_missing(&number));
        }
        self.has_worked =
            working.tokens.iter().filter(|token| matches!(token.kind, Kind::Number(_))).count() > 1;
        let mut value = self.work_out(&working.tokens, true)?;
        for pair in sides.windows(2) {
            let stated = self.work_out(&join_divisors(pair[1], self.text), false)?;
            if let (Some(actual), Some(claim)) = (&value, &stated) {
                let carried = running::carried(pair[1], actual, &self.pile, sides.len() > 2);
                if actual == claim {
                    self.has_idle_number |=
                        running::carried(pair[1], actual, &self.pile, false).is_some();
                } else if let Some(carried) = carried {
                    self.note_running_total(pair, actual, claim, &carried);
                } else {
                    self.note_slip(|marker| {
                        format!("{} is {actual}, not {claim}", marker.quote(pair[0]))
                    });
                }
            }
            value = stated;
        }
        if let Some((stated, made)) = line.left.as_ref().zip(value.as_ref()) {
            self.check_leftovers(stated, made);
        }
        Ok(value)
    }

    fn note_slip(&mut self, message: impl Fn(&Self) -> String) {
        self.note(Reason::FalseStep, &message);
        if self.first_slip.is_none() {
            self.first_slip =
                Some(self.step.map(step_opening).unwrap_or_default() + &message(self));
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
        self.running_total = Some((Reason::FalseStep.because(message), self.step));
    }

    fn check_leftovers(&mut self, stated: &[Number], made: &Number) {
        let mut left: Vec<Number> = self.pile.left().into_iter().chain([made]).cloned().collect();
        let mut stated = stated.to_vec();
        left.sort();
        stated.sort();
        if left != stated {
            let claim = if stated.is_empty() { "nothing".to_owned() } else { listed(&stated) };
            self.note_slip(|_| format!("what is left is {}, not {claim}", listed(&left)));
        }
    }

    fn describe_missing(&self, number: &Number) -> String {
        match (self.pile.had(number), self.step) {
            (true, _) => format!("{number} is used too often"),
            (false, None | Some(1)) => format!("{number} was not dealt"),
            (false, Some(_)) => format!("{number} was neither dealt nor made"),
        }
    }

    /// The value of a side, if it has one. The side that does the work must keep to the rules; one
    /// that only states a result need only be arithmetic.
    fn work_out(&mut self, side: &[Token], is_working: bool) -> Result<Option<Number>, Fault> {
        if let Some(token) = side.iter().find(|token| matches!(token.kind, Kind::Forbidden(_))) {
            let typed = self.quote(std::slice::from_ref(token));
            self.note(Reason::ForbiddenOperation, |_| {
                format!("{typed} is not an operation of the game")
            });
            return Ok(None);
        }
        let (mut values, mut pending) = (Vec::new(), Vec::new());
        let mut after_operand = false;
        for Token { kind, .. } in side.iter().chain([&Token { kind: Kind::Break, span: 0..0 }]) {
            let op = match kind {
                Kind::Op(op) if after_operand => Some(*op),
                Kind::Number(_) | Kind::Open(_) if after_operand => Some(Op::Mul),
                _ => None,
            };
            if op.is_some() || matches!(kind, Kind::Close(_) | Kind::Break) {
                let tight = op.is_some_and(Op::binds_tightly);
                let is_due = |waiting: &mut Pending| match waiting {
                    Pending::Open => false,
                    Pending::Negate => true,
                    Pending::Step(earlier) => earlier.binds_tightly() || !tight,
                };
                while let Some(waiting) = pending.pop_if(is_due) {
                    self.apply(waiting, &mut values, is_working)?;
                }
                pending.extend(op.map(Pending::Step));
            }
            match kind {
                Kind::Number(number) => values.push(Some(number.clone())),
                Kind::Open(_) => pending.push(Pending::Open),
                Kind::Close(_) => _ = pending.pop(),
                Kind::Op(sign) if !after_operand => {
                    if is_working {
                        self.note(Reason::ForbiddenOperation, |_| {
                            format!("`{}` needs a number on each side", sign.symbol())
                        });
                    }
                    pending.extend((*sign == Op::Sub).then_some(Pending::Negate));
                }
                _ => {}
            }
            after_operand = kind.ends_operand();
        }
        Ok(values.pop().flatten())
    }

    fn apply(
        &mut self,
        waiting: Pending,
        values: &mut Vec<Option<Number>>,
        is_working: bool,
    ) -> Result<(), Fault> {
        let right = values.pop().flatten();
        let Pending::Step(op) = waiting else {
            values.push(right.map(|number| number.negated()));
            return Ok(());
        };
        let (left, rules, symbol) = (values.pop().flatten(), self.puzzle.rules(), op.symbol());
        if is_working && !rules.ops.has(op) {
            self.note(Reason::ForbiddenOperation, |_| {
                format!("`{symbol}` is not allowed here, only `{}`", rules.ops)
            });
        }
        let Some((left, right)) = left.zip(right) else {
            values.push(None);
            return Ok(());
        };
        let result = op.apply(&left, &right);
        match &result {
            None => self.note(Reason::DivisionByZero, |_| format!("it divides {left} by zero")),
            Some(result) if result.bits() > self.most_bits => {
                return Err(Reason::TooLong.because("its values are far too large"));
            }
            Some(result) if is_working && !rules.steps.allows(result) => {
                self.note(Reason::ForbiddenStep, |_| rules.steps.refusal(result));
            }
            Some(_) => {}
        }
        values.push(result);
        Ok(())
    }

    fn conclude(mut self, value: Option<Number>) -> Verdict {
        let target = self.puzzle.target();
        if self.puzzle.rules().usage == Usage::All && !self.pile.left().is_empty() {
            self.note(Reason::WrongNumbers, |marker| {
                let unused = listed(marker.pile.left());
                match marker.has_idle_number {
                    true => format!("it leaves {unused} unused before the `=`: start a new step after each result"),
                    false => format!("it leaves {unused} unused"),
                }
            });
        }
        let gravest = self.gravest.as_ref().map(|(fault, _)| fault.reason);
        let works_the_hand =
            self.has_worked && gravest.is_none_or(|reason| reason > Reason::WrongNumbers);
        if let Some((fault, step)) =
            self.running_total.filter(|_| gravest != Some(Reason::ForbiddenOperation))
        {
            return Verdict { works_the_hand, ..fault.in_step(step) };
        }
        let Some((mut fault, step)) = self.gravest else {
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
