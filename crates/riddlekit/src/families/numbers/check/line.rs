//! Parting tokens into steps, and each step into the sides of its equations.

use std::ops::Range;

use super::lex::{Fixity, Kind, Token};
use super::{Fault, Reason};
use crate::numbers::rules::Op;

/// One step: one or more expressions with `=` between them.
pub struct Line {
    pub sides: Vec<Vec<Token>>,
}

pub fn span_of(tokens: &[Token]) -> Range<usize> {
    let end = tokens.iter().map(|token| token.span.end).max();
    tokens.first().map_or(0, |token| token.span.start)..end.unwrap_or(0)
}

/// The steps of an answer, each side of them well formed.
pub fn lines(tokens: Vec<Token>) -> Result<Vec<Line>, Fault> {
    let mut lines: Vec<Line> = Vec::new();
    let (mut side, mut continues) = (Vec::new(), false);
    for token in tokens.into_iter().chain([Token { kind: Kind::Break, span: 0..0 }]) {
        if !matches!(token.kind, Kind::Equals | Kind::Break) {
            side.push(token);
            continue;
        }
        let equals = token.kind == Kind::Equals;
        if side.is_empty() {
            // A line that starts with `=` carries on the one above.
            if continues || (equals && lines.is_empty()) {
                return Err(Reason::Unreadable.because("one side of an `=` is empty"));
            }
        } else {
            check_grammar(&side)?;
            match lines.last_mut().filter(|_| continues) {
                Some(line) => line.sides.push(std::mem::take(&mut side)),
                None => lines.push(Line { sides: vec![std::mem::take(&mut side)] }),
            }
        }
        continues = equals;
    }
    if lines.is_empty() {
        return Err(Reason::Unreadable.because("there is no arithmetic in it"));
    }
    Ok(lines)
}

fn check_grammar(side: &[Token]) -> Result<(), Fault> {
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
                return fault("a closing bracket has no partner");
            }
            Kind::Number(_) | Kind::Op(Op::Add | Op::Sub) | Kind::Forbidden(Fixity::Before) => {}
            _ if !after_operand => return fault("a number is missing"),
            _ => {}
        }
        previous = Some(kind);
    }
    match previous {
        _ if !open.is_empty() => fault("a bracket is never closed"),
        Some(last) if last.ends_operand() => Ok(()),
        _ => fault("a number is missing at the end"),
    }
}
