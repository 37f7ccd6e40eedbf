//! Splitting tokens into steps, and each step into the sides of its equations.

use std::ops::Range;

use super::lex::{Fixity, Kind, Token};
use super::{Fault, Reason};
use crate::Number;
use crate::numbers::rules::Op;

/// One step: one or more expressions with `=` between them.
pub struct Line {
    pub sides: Vec<Vec<Token>>,
    /// The numbers that it says are left.
    pub left: Option<Vec<Number>>,
}

pub fn span_of(tokens: &[Token]) -> Range<usize> {
    let end = tokens.iter().map(|token| token.span.end).max();
    tokens.first().map_or(0, |token| token.span.start)..end.unwrap_or(0)
}

/// The steps of an answer, each side of them well formed.
pub fn lines(tokens: Vec<Token>) -> Result<Vec<Line>, Fault> {
    let mut lines: Vec<Line> = Vec::new();
    let mut side = Vec::new();
    let mut continues = false;
    let last = tokens.iter().rposition(|token| token.kind != Kind::Break).unwrap_or(0);
    let tokens = tokens.into_iter().chain([Token { kind: Kind::Break, span: 0..0 }]);
    for (index, token) in tokens.enumerate() {
        if !token.kind.is_boundary() {
            side.push(token);
            continue;
        }
        let equals = token.kind == Kind::Equals;
        if !side.is_empty() {
            check_grammar(&side, (index <= last).then_some(&token.kind))?;
            let side = std::mem::take(&mut side);
            match lines.last_mut().filter(|_| continues) {
                Some(line) => line.sides.push(side),
                None => lines.push(Line { sides: vec![side], left: None }),
            }
        } else if continues && index <= last {
            // An `=` may open the answer, as in a spreadsheet, or close it, as on a calculator.
            return Err(Reason::Unreadable.because("one side of an `=` is empty"));
        }
        if let Kind::Left(numbers) = token.kind {
            let line = lines.last_mut().filter(|line| line.left.is_none());
            let fault = || Reason::Unreadable.because("a note of what is left follows no step");
            line.ok_or_else(fault)?.left = Some(numbers);
        }
        // A line that starts with `=` carries on the one above.
        continues = equals;
    }
    if lines.is_empty() {
        return Err(Reason::Unreadable.because("there is no arithmetic in it"));
    }
    Ok(lines)
}

/// `ender` is what ends the side, unless that is the end of the answer.
fn check_grammar(side: &[Token], ender: Option<&Kind>) -> Result<(), Fault> {
    let fault = |message| Err(Reason::Unreadable.because(message));
    let (mut open, mut previous) = (Vec::new(), None::<&Kind>);
    for Token { kind, .. } in side {
        let after_operand = previous.is_some_and(Kind::ends_operand);
        match kind {
            Kind::Number(_) if matches!(previous, Some(Kind::Number(_))) => {
                return fault("two numbers have no operation between them");
            }
            Kind::Open(bracket) => open.push(bracket),
            Kind::Close(bracket) if open.pop() != Some(bracket) => {
                return fault("a closing bracket has no partner of its kind");
            }
            Kind::Op(Op::Add | Op::Sub) | Kind::Forbidden(Fixity::Before) => {}
            _ if kind.starts_operand() => {}
            _ if !after_operand => return fault("a number is missing"),
            _ => {}
        }
        previous = Some(kind);
    }
    match previous {
        _ if !open.is_empty() => fault(match ender {
            Some(Kind::Equals) => "an `=` comes while a bracket is open: give each step on its own",
            Some(_) => "a step ends while a bracket is open",
            None => "a bracket is never closed",
        }),
        Some(last) if last.ends_operand() => Ok(()),
        _ => fault("a number is missing at the end"),
    }
}
